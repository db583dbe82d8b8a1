"""A page of text for a terminal or a pipe."""

import re
import sys
from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

_WIDEST = 100
_PIPE_WIDTH = 80
_FIGURE = re.compile(r"[-+(]?\$?[\d,.]+\)?%?( ft| cu ft| sq ft)?|unknown|")


class Page:
    """Wrapped text for a terminal or a pipe. Users' text is never read as markup."""

    def __init__(self) -> None:
        self.console = Console(markup=False, emoji=False, highlight=False)
        self.console.width = min(self.console.width, _WIDEST) if sys.stdout.isatty() else _PIPE_WIDTH

    def line(self, text: str | Text = "", *, indent: int = 0, style: str = "") -> None:
        text = Text(text, style) if isinstance(text, str) else text
        for wrapped in text.wrap(self.console, self.console.width - indent):
            wrapped.rstrip()
            self.console.print(Text(" " * indent if wrapped else "") + wrapped)

    def link(self, url: str, *, indent: int = 0) -> None:
        """An address on one line, however long, so that it can be clicked or copied."""
        self.console.print(Text(" " * indent + url, "dim"), soft_wrap=True)

    def heading(self, text: str, style: str = "") -> None:
        self.line()
        self.line(text, style=f"bold {style}")

    def pairs(self, pairs: Iterable[tuple[str, str]]) -> None:
        grid = Table.grid(padding=(0, 2))
        grid.add_column(style="dim", overflow="fold")
        grid.add_column(overflow="fold")
        for pair in pairs:
            grid.add_row(*pair)
        self._indented(grid)

    def table(self, columns: Iterable[str], rows: Iterable[tuple[str, ...]]) -> None:
        table, rows = (Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True), list(rows))
        for position, column in enumerate(columns):
            numeric = all(_FIGURE.fullmatch(row[position]) for row in rows)
            table.add_column(column, justify="right" if numeric else "left", overflow="fold")
        for row in rows:
            table.add_row(*row)
        self._indented(table)

    def _indented(self, table: Table) -> None:
        for segments in self.console.render_lines(table, self.console.options.update_width(self.console.width - 2)):
            self.line(Text.assemble(*((segment.text, segment.style or "") for segment in segments)), indent=2)
