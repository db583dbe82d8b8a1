"""The totals that a spreadsheet states, each set beside the rows that it should add up."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from barnsite.core.money import Money
from barnsite.core.words import quoted
from barnsite.costshare.sums import ZERO, total
from barnsite.files.ledger.cells import dollars_in, flag_in
from barnsite.files.ledger.columns import OTHER_MONEY, PAPERS_FOR_PAYING
from barnsite.files.ledger.layout import filled
from barnsite.files.ledger.sorting import TOTAL
from barnsite.files.ledger.statuses import RowStatus
from barnsite.files.ledger.tables import RecordRow, RecordTable

_ADDED_UP = ("grant_usd", "bond_usd", "seg_usd", "paid_usd", "total_paid_usd", "amount_usd")
_OF_ONE_PRACTICE = ("actual_cost_usd", "low_bid_usd", "change_usd", *OTHER_MONEY)
"""Such a figure may be typed only on the line that totals a contract, where no rule would see it."""


@dataclass(frozen=True, slots=True)
class SheetTotal:
    where: str
    heading: str
    stated: Money
    of_the_rows: Money

    @property
    def agrees(self) -> bool:
        return self.stated == self.of_the_rows


def checked_totals(table: RecordTable) -> Iterator[SheetTotal]:
    """A total that its rows do not bear out is queried, since a row may have been missed on either side."""
    indexes, start = [row.index for row in table.rows], 0
    columns = [column for column in table.columns if column.partition(" ")[0] in _ADDED_UP]
    for index in (index for index, why in table.left_out.items() if why == TOTAL):
        end, texts = bisect(indexes, index), table.texts(index)
        near = table.rows[start:end] or table.rows[:end] or table.rows
        _query_facts_of_its_own(table, index, near, is_last=end == len(table.rows))
        for column, stated in ((column, dollars_in(texts.get(column))) for column in columns):
            if stated is None:
                continue
            adds_up = _adds_up(stated, column, (near, table.rows[:end], table.rows))
            position = table.columns[column]
            checked = SheetTotal(
                table.short_place(index, position),
                table.headings[position],
                stated,
                stated if adds_up else _sum(near, column),
            )
            if not checked.agrees:
                _query(table, index, column, checked)
            yield checked
        start = end


def _query_facts_of_its_own(table: RecordTable, index: int, near: Sequence[RecordRow], *, is_last: bool) -> None:
    """Beneath one contract, the doubt stays with its rows."""
    is_of_one = len({row.texts["contract"] for row in near}) == 1
    spans = (near,) if is_of_one and not is_last else (near, table.rows)
    for column, text in table.texts(index).items():
        stated = dollars_in(text) if column.partition(" ")[0] in _OF_ONE_PRACTICE else None
        says_no = column in PAPERS_FOR_PAYING and not text.isdigit() and flag_in(text) is False
        if says_no or (stated and not _adds_up(stated, column, spans)):
            message = (
                f"A total has {quoted(text)} under {quoted(table.headings[table.columns[column]])}, which its rows do "
                "not bear out. A total is not read, so put that into each practice's own row."
            )
            if is_of_one:
                for row in near:
                    row.query_at(None, message)
            else:
                table.remarks.query(message, table.short_place(index, table.columns[column]))


def _adds_up(stated: Money, column: str, spans: Sequence[Sequence[RecordRow]]) -> bool:
    return any(abs(sum_.cents - stated.cents) <= slack for rows in spans for sum_, slack in _sums(rows, column))


def _sum(rows: Sequence[RecordRow], column: str) -> Money:
    return total(dollars_in(row.texts.get(column)) or ZERO for row in rows)


def _sums(rows: Sequence[RecordRow], column: str) -> Iterator[tuple[Money, int]]:
    """What a total of these rows may fairly be, and by how many cents their rounding can have moved it."""
    groups = defaultdict[object, list[RecordRow]](list)
    for row in rows:
        groups[None].append(row)
        groups["fund", row.texts.get("fund") or row.caption.fund].append(row)
    groups["contract"] = [row for row in rows if row.texts["contract"] == rows[-1].texts["contract"]]
    for group in groups.values():
        rounded = sum(row.index in row.table.sheet.rounded for row in group)
        yield _sum(group, column), rounded
        yield _sum([row for row in group if row.status is not RowStatus.CANCELLED], column), rounded


def _query(table: RecordTable, index: int, column: str, checked: SheetTotal) -> None:
    message = (
        f"The total of {quoted(checked.heading)} is {checked.stated}, but the "
        f"rows that count come to {checked.of_the_rows}."
    )
    if any(isinstance(cell, str) and not dollars_in(cell) for cell in filled(table.sheet.rows[index])):
        table.remarks.query(f"{message} Check which rows its formula includes.", checked.where)
    else:
        where = table.sheet.place(index, table.columns[column])
        cure = "If it is an entry, give its contract and its date. If it is a total, write Total beside it."
        table.remarks.refuse(
            where, f"{checked.stated} stands alone, and the rows above come to {checked.of_the_rows}. {cure}"
        )
