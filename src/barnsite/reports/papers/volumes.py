"""A paper of hundreds of pages, cut into pieces that typst can set one at a time in little memory."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from barnsite.reports.papers.tree import Block, Facts, Heading, Items, NewPage, Table

WHOLE_CELLS = 12_000
"""A paper of up to so many cells is set whole. typst holds about 25 kB for each."""
_ROWS = 500


def volumes(blocks: Sequence[Block]) -> list[list[Block]]:
    if sum(map(_cells, blocks)) <= WHOLE_CELLS:
        return [list(blocks)]
    found, cells = [list[Block]()], 0
    for piece in (piece for block in blocks for piece in _pieces(block)):
        may_start_a_page = isinstance(piece, Heading | NewPage | Table | Items)
        if cells > WHOLE_CELLS / 2 and may_start_a_page and not isinstance(found[-1][-1], Heading):
            found.append([])
            cells = 0
        found[-1].append(piece)
        cells += _cells(piece)
    return found


def _cells(block: Block) -> int:
    match block:
        case Table():
            return (len(block.rows) + 1) * len(block.columns)
        case Facts():
            return 2 * len(block.pairs)
        case Items():
            return len(block.items)
    return 1


def _pieces(block: Block) -> Iterator[Block]:
    if not isinstance(block, Table) or len(block.rows) <= _ROWS:
        yield block
        return
    for start in range(0, len(block.rows), _ROWS):
        is_last = start + _ROWS >= len(block.rows)
        yield replace(block, rows=block.rows[start : start + _ROWS], totals=block.totals if is_last else ())
