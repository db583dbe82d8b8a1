"""Allocations, whether they are listed one a row, laid out across, or stated in a line above the contracts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from barnsite.core.money import Money
from barnsite.core.parsers import parse_money
from barnsite.core.words import quoted
from barnsite.costshare.balances import Pot
from barnsite.costshare.documents.values import parse_year
from barnsite.costshare.ledger import FundYear
from barnsite.files.ledger.captions import Caption, caption_of, is_only_a_caption
from barnsite.files.ledger.cells import Vocabulary, cell_text, dollars_in
from barnsite.files.ledger.columns import how_to_answer
from barnsite.files.ledger.layout import filled
from barnsite.files.ledger.sorting import OF_A_SUMMARY, REMARK, SUMMARY, has_a_figure
from barnsite.files.ledger.tables import RecordRow, RecordTable
from barnsite.files.tables.rows import SheetTable

_STAFFING = "A staffing grant pays for no practice."
_OF_STAFF = re.compile(r"(?i)\bstaff")
_DOLLARS = re.compile(r"\$ ?[\d,]+(?:\.\d\d)?")
_OWN_SUMS = ("committed_usd", "spent_usd", "left_usd")


@dataclass(frozen=True, slots=True)
class CountysSum:
    """What the spreadsheet itself says that a fund has committed, spent or left."""

    pot: Pot
    column: str
    heading: str
    amount: Money
    where: str

    def ours(self, fund: FundYear) -> Money | None:
        figures = (fund.balance.committed, fund.balance.paid, fund.left)
        return figures[_OWN_SUMS.index(self.column)]


@dataclass(slots=True)
class Allocations:
    vocabulary: Vocabulary
    amounts: dict[Pot, Money] = field(default_factory=dict)
    sums: list[CountysSum] = field(default_factory=list)
    _first: dict[Pot, RecordTable] = field(default_factory=dict)

    def read(self, table: RecordTable, grid: SheetTable) -> None:
        for index in table.body:
            row, cells = RecordRow(table, index, table.caption, table.texts(index)), filled(table.sheet.rows[index])
            words = " ".join(cell for cell in cells if isinstance(cell, str) and not dollars_in(cell))
            if not (cells or index in table.sheet.doubts):
                continue
            if _OF_STAFF.search(words) and not caption_of(words).fund:
                table.left_out[index] = _STAFFING
            elif OF_A_SUMMARY.search(words) and row.texts.get("fund") not in self.vocabulary.funds:
                table.left_out[index] = SUMMARY
            elif len(cells) == 1 and words and not has_a_figure(cells):
                table.left_out[index] = REMARK
            else:
                table.remarks.problems += grid.doubts(index)
                table.rows.append(row)
                self._row(row)

    def read_line(self, table: RecordTable, index: int) -> bool:
        """Takes a line such as "Bond allocation: $40,000", and says whether it was one."""
        found, said = list(_labelled_amounts(table, index)), caption_of(" ".join(map(str, table.sheet.rows[index])))
        captions = [caption_of(label).under(Caption(table.caption.year, table.caption.fund)) for label, _ in found]
        pots = [Pot(caption.year, caption.fund) for caption in captions if caption.year and caption.fund]
        is_plain = all(is_only_a_caption(label) for label, _ in found)
        if not (found and said.of_allocations and is_plain and len(pots) == len(found)):
            return False
        for pot, (_, amount) in zip(pots, found, strict=True):
            self._add(pot, amount, table, table.sheet.place(index))
        return True

    def _row(self, row: RecordRow) -> None:
        table, remarks = row.table, row.table.remarks
        problems, columns = (
            len(remarks.problems),
            [column for column in table.columns if column.startswith("allocated")],
        )
        labels = (
            cell_text(cell) or "" for at, cell in enumerate(table.sheet.rows[row.index]) if at not in table.meanings
        )
        beside = caption_of(" ".join(filter(is_only_a_caption, labels)))
        own_year = caption_of(row.texts.get("grant_year", "")).year or row.read("grant_year", parse_year)
        own = Caption(own_year, row.read("fund", self.vocabulary.parse_fund)).under(beside).under(row.caption)
        for column in columns:
            caption = caption_of(table.headings[table.columns[column]]).under(own)
            year = (
                int(answer)
                if (answer := table.choices.grant_year) not in (None, "signing") and not caption.year
                else caption.year
            )
            fund, amount = caption.fund or table.choices.fund, row.read(column, parse_money)
            if year and fund and amount is not None:
                self._add(pot := Pot(year, fund), amount, table, row.place(column))
                self.sums += self._own_sums(row, pot) if len(columns) == 1 else ()
            elif len(remarks.problems) == problems and (amount is not None or len(columns) == 1):
                table.asked |= {key for key, value in (("grant_year", year), ("fund", fund)) if not value}
                cure = " " + how_to_answer("its grant_year or its fund", "Choose above the table.") if amount else ""
                row.complain(column, "An allocation needs its year, its fund and its amount." + cure)
        table.asked |= {key for key in ("grant_year", "fund") if getattr(table.choices, key)}

    def _own_sums(self, row: RecordRow, pot: Pot) -> Iterator[CountysSum]:
        for column in _OWN_SUMS:
            if (amount := row.read(column, partial(parse_money, signed=True))) is not None:
                yield CountysSum(
                    pot, column, row.table.headings[row.table.columns[column]], amount, row.short_place(column)
                )

    def _add(self, pot: Pot, amount: Money, table: RecordTable, where: str) -> None:
        """Another table may repeat an allocation, but a second row of the same table may be an addition."""
        first = self._first.setdefault(pot, table)
        if pot in self.amounts and (first is table or self.amounts[pot] != amount):
            twice = f"{pot} is allocated twice, {self.amounts[pot]} in {first.title} and {amount} here."
            table.remarks.refuse(where, f"{twice} Keep one, or add the two amounts up.")
        self.amounts.setdefault(pot, amount)

    def differences(self, funds: Sequence[FundYear]) -> Iterator[str]:
        by_pot = {fund.pot: fund for fund in funds}
        for own in self.sums:
            if own.pot in by_pot and (ours := own.ours(by_pot[own.pot])) != own.amount:
                yield (
                    f"{own.where}: The spreadsheet has {own.amount} as {quoted(own.heading)} "
                    f"for {own.pot}, and its rows give {ours}."
                )


def _labelled_amounts(table: RecordTable, index: int) -> Iterator[tuple[str, Money]]:
    label = ""
    for text in filter(None, map(cell_text, table.sheet.rows[index])):
        pieces = re.split(f"({_DOLLARS.pattern})", text[:200])
        for piece in pieces:
            if (amount := dollars_in(piece)) is None or caption_of(piece).year:
                label += f" {piece}"
            else:
                yield label, amount
                label = ""
