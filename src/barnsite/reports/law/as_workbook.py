"""The recalled law as a workbook, to check against the printed text."""

from collections.abc import Iterable, Iterator
from typing import Any, get_args

from barnsite.core.findings import Basis
from barnsite.core.words import number, spaced
from barnsite.files.tables.checked_law import BY, CHART, ID, MATCHES, ON, PRINTED, RECALLED
from barnsite.law.books import BookName, book
from barnsite.law.citations import printed_order
from barnsite.law.confirmations import Density, known_spans
from barnsite.law.entries import Value
from barnsite.reports.law.words import dated, period
from barnsite.reports.workbook import Cell, CellLink, SheetColumn, Tab

_SPARE_CHART_ROWS = 13
_MATCHES = SheetColumn(MATCHES, 13, entry=True, choices=("yes", "no"))

_START = Tab(
    "Start here",
    [SheetColumn(BY, 64, entry=True), SheetColumn(ON, 32, entry=True)],
    [(None, None)],
    "Check barnsite's recalled law against the printed text",
    [
        "The values and provisions in this workbook are model-recalled: the project has seen no source for them, "
        "and they may be wrong. A finding that rests on one stays provisional until somebody checks it.",
        "1. Get the printed law. Each citation is a link, and most of the values are in Appendix A of ch. ATCP 51. "
        "A row with a date needs the edition that was in force then.",
        "2. On the sheets that follow, fill in the shaded cells of each row that you check. Leave the rest empty: "
        "a part is useful too, and you can add to it later.",
        "3. Write your name and the date below. Reviews will show them beside what you confirmed.",
        "4. Save the workbook and run:  barnsite law import WORKBOOK --out confirmations.yaml",
        "5. Add this line to each application or contract:  confirmations: confirmations.yaml",
    ],
)


def recalled_tabs(names: Iterable[BookName]) -> list[Tab]:
    names = list(names)
    values = [value for name in names for value in _recalled(book(name).values)]
    provisions = [provision for name in names for provision in _recalled(book(name).provisions)]
    tabs = [_START, _values(values), _provisions(provisions), *([_chart()] if "siting" in names else [])]
    return [tab for tab in tabs if tab.rows]


def _recalled(entries: Iterable[Any]) -> list[Any]:
    return sorted((entry for entry in entries if not entry.firm), key=lambda entry: printed_order(entry.cite))


def _values(values: list[Value[Any]]) -> Tab:
    return Tab(
        "Values",
        [
            SheetColumn("Where to look", 30),
            SheetColumn("What it is", 56),
            SheetColumn("Test", 11),
            SheetColumn(RECALLED, 11),
            SheetColumn("Unit", 15),
            _MATCHES,
            SheetColumn(PRINTED, 14, entry=True),
            SheetColumn(ID, 34),
        ],
        [
            (
                CellLink(value.cite, value.url),
                dated(value),
                spaced(value.comparator or ""),
                value.amount,
                value.unit,
                None,
                None,
                value.id,
            )
            for value in values
        ],
        "Recalled values",
        ["Write yes where the printed law gives the same figure. Where it gives another, write no and that figure."],
    )


def _provisions(provisions: list[Basis]) -> Tab:
    return Tab(
        "Provisions",
        [
            SheetColumn(ID, 28),
            SheetColumn("Edition in force", 14),
            SheetColumn(RECALLED, 70),
            _MATCHES,
            SheetColumn(PRINTED, 40, entry=True),
        ],
        [(CellLink(entry.cite, entry.url), period(entry), entry.summary, None, None) for entry in provisions],
        "Recalled provisions",
        [
            "These are paraphrases. Write yes where the printed law means the same. Where it does not, write "
            "no and what it says. barnsite cannot change its logic to follow new wording, so a person must then decide."
        ],
    )


def _chart() -> Tab:
    density, *figures = CHART.values()
    starts = (f"{name} density from {number(known_spans(name)[-1][1] + 1)} ft" for name in get_args(Density))
    return Tab(
        "Chart 1 rows",
        [
            SheetColumn(density, 24, choices=get_args(Density)),
            *(SheetColumn(heading, 24, entry=True) for heading in figures),
        ],
        list(_missing_rows()),
        "Rows that barnsite lacks in Chart 1 of worksheet 2",
        [
            f"barnsite has no separation scores for {', or for '.join(starts)}. Copy them from the printed law, "
            "and change the distances below if it gives others. A row without a score is left out."
        ],
    )


def _missing_rows() -> Iterator[tuple[Cell, ...]]:
    """The columns share their distances, so the longer one suggests the rows that the other lacks."""
    spans = max(map(known_spans, get_args(Density)), key=len)
    for density in get_args(Density):
        yield from ((density, *span, None) for span in spans if span not in known_spans(density))
        yield density, spans[-1][1] + 1, None, None
        yield from [(density, None, None, None)] * (_SPARE_CHART_ROWS - 1)
