"""Every total that a herd list gives must agree with the rows as barnsite reads them."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from barnsite.core.errors import Problem
from barnsite.core.parsers import is_blank
from barnsite.core.words import number
from barnsite.files.tables.herds.headings import HerdStage, is_a_place, is_of_units, says_what_its_numbers_are
from barnsite.files.tables.herds.lists import HerdList
from barnsite.files.tables.herds.remarks import figure_in
from barnsite.files.tables.rows import Row


def at_odds(herd_list: HerdList, head: int | None, *, is_read: bool) -> Iterator[Problem]:
    """`head` is the size of the herd. A total is that, or the sum of the rows just above or below it."""
    table, sheet = herd_list.table, herd_list.table.sheet
    labels = {at: _total_label(herd_list, at) for at in herd_list.rows}
    totals = [at for at, label in labels.items() if label and not is_of_units(label)]
    for column in range(max((len(sheet.rows[at]) for at in totals), default=0) if head is not None else 0):
        if any(says_what_its_numbers_are(each) and not is_a_place(each) for each in table.headings[column:][:1]):
            continue
        figures = (0 if labels[at] else _figure(sheet.rows[at], column) for at in herd_list.rows)
        so_far = dict(zip(herd_list.rows, accumulate(figures), strict=True))
        sums, whole = {0, *so_far.values()}, so_far[herd_list.rows[-1]]
        is_counted = is_read and column in table.columns.values()
        for at in totals:
            if (total := _figure(sheet.rows[at], column)) < 2 or total == head:
                continue
            if total >= whole + 1 or (is_counted and sums.isdisjoint({so_far[at] - total, so_far[at] + total})):
                yield Problem(sheet.place(at, column), _trouble(total, whole or head or 0, is_counted=is_counted))


def short_of_the_additions(read: HerdList, rows: Sequence[Row], lists: Sequence[HerdList]) -> Iterator[Problem]:
    """Proposed counts that are less than the existing and the added animals of their own rows."""
    animals = read.table.columns.get("animal")
    beside = [each for each in lists if each.shares_rows_with(read) and each.table.columns.get("animal") == animals]
    for row in rows if read.stage is HerdStage.PROPOSED else ():
        counts = [(each.stage, figure_in(Row(each.table, row.index)["head"])) for each in beside]
        added = sum(head for stage, head in counts if stage is HerdStage.ADDED)
        existing = max((head for stage, head in counts if stage in (HerdStage.EXISTING, None)), default=0)
        if added and existing + added > (proposed := figure_in(row["head"])) and not is_blank(row["head"]):
            message = (
                f"This count is {number(proposed)}, but the existing and the added animals come to "
                f"{number(existing + added)}. Give all that will be kept, old and new. If some of today's will go, "
                "delete the column of additions."
            )
            yield Problem(row.place("head"), message)


def is_the_sum_of_each_row(read: HerdList, column: int) -> bool:
    """In a list with a column for each animal."""
    counts = [at for name, at in read.table.columns.items() if name not in ("from", "to", "group")]
    rows = (read.table.sheet.rows[at] for at in read.rows)
    return all(_figure(cells, column) == sum(_figure(cells, at) for at in counts) for cells in rows)


def _total_label(herd_list: HerdList, at: int) -> object:
    filled = [cell for cell in herd_list.table.sheet.rows[at] if cell != ""]
    return filled[0] if filled and herd_list.table.is_total(at, filled) else ""


def _figure(cells: Sequence[object], column: int) -> float:
    return figure_in(cells[column]) if column < len(cells) else 0


def _trouble(total: float, rows: float, *, is_counted: bool) -> str:
    message = f"This total is {number(total)}, but the rows come to {number(rows)}."
    if is_counted:
        return f"{message} Add any row that is missing, or correct the total."
    return f"{message} If it is the size of the herd, put old and new animals in one count. If not, delete it."
