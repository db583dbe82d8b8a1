"""Where the tables of a sheet begin and end. Together they take in every row from the first title down."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import NamedTuple

from barnsite.core.words import fold
from barnsite.costshare.documents.ledger import TableChoices
from barnsite.files.ledger.captions import Caption, caption_of
from barnsite.files.ledger.cells import cell_text, day_in
from barnsite.files.ledger.columns import INSTRUCTIONS_SHEET
from barnsite.files.ledger.headings import Glossary, TableKind
from barnsite.files.ledger.remarks import Remarks
from barnsite.files.ledger.tables import RecordTable, sheet_name
from barnsite.files.tables.sheets import HEADER_SEARCH_ROWS, Sheet, cell_name

_WORDS_OR_A_YEAR = re.compile(r"[^\W\d_]|^20\d\d(\.0)?$|^[#%$]?$")
_ENOUGH_WITHOUT_A_NUMBER = 3
_MOST_TABLES = 500
_KINDS = {kind.value: kind for kind in TableKind}


class _Header(NamedTuple):
    rows: range
    headings: list[str]


def filled(cells: Sequence[object]) -> list[object]:
    return [cell for cell in cells if cell != ""]


def _could_be_headings(cells: Sequence[object]) -> bool:
    return all(map(_could_be_a_heading, cells))


@lru_cache(maxsize=4096)
def _could_be_a_heading(cell: object) -> bool:
    return isinstance(cell, str | float) and _WORDS_OR_A_YEAR.search(str(cell)) is not None


def _as_headings(cells: Sequence[object]) -> list[str]:
    return [" ".join((cell_text(cell) or "")[:200].split()) for cell in cells]


@dataclass(frozen=True, slots=True)
class TableFinder:
    glossary: Glossary
    choices: Sequence[TableChoices]
    columns: Mapping[str, str | None]
    """barnsite's column for each way in which `choices` spell one."""
    remarks: Remarks

    def tables(self, sheet: Sheet) -> list[RecordTable]:
        headers = list(self._headers(sheet))
        if sheet.name == INSTRUCTIONS_SHEET and not any(self._is_known(header.headings) for header in headers):
            return []
        if len(headers) > _MOST_TABLES:
            self.remarks.refuse(sheet.place(headers[-1].rows.start), f"A sheet may have {_MOST_TABLES} tables at most.")
            return []
        tops = [0, *(_top(sheet, above.rows.stop, header.rows.start) for above, header in pairwise(headers))]
        spans = pairwise([*tops, len(sheet.rows)])
        return [
            self._table(sheet, number, header, *span)
            for number, (header, span) in enumerate(zip(headers, spans, strict=False), 1)
        ]

    def _headers(self, sheet: Sheet) -> Iterator[_Header]:
        last, is_known = None, False
        for index, cells in enumerate(sheet.rows):
            is_early = not is_known and index < HEADER_SEARCH_ROWS
            if (
                not (is_early or _could_be_headings(cells))
                or (last and index < last.rows.stop)
                or len(filled(cells)) < 2
            ):
                continue
            header = self._with_second_row(sheet, index) or _Header(range(index, index + 1), _as_headings(cells))
            if last and header.headings == last.headings and not _has_a_title(sheet, index):
                continue
            if self._is_known(header.headings) and (
                "contract" in self.glossary.known(header.headings) or _could_be_headings(cells)
            ):
                is_known = True
            elif not self._starts_another(sheet, header, last):
                continue
            yield (last := header)

    def _is_known(self, headings: Sequence[str]) -> bool:
        known = self.glossary.known(headings)
        if len(known) >= (2 if "contract" in known else _ENOUGH_WITHOUT_A_NUMBER):
            return True
        of_funds = self.glossary.meanings(headings, TableKind.ALLOCATIONS, {})
        return len(of_funds) > 1 and "allocated_usd" in of_funds.values() and _names_no_single_fund(headings, of_funds)

    def _starts_another(self, sheet: Sheet, header: _Header, last: _Header | None) -> bool:
        """Whether headings that barnsite does not know stand over figures of their own."""
        index, rows = header.rows.start, sheet.rows
        below = rows[header.rows.stop : header.rows.stop + HEADER_SEARCH_ROWS]
        if not (_could_be_headings(rows[index]) and below and len(filled(below[0])) > 1):
            return False
        if last is None:
            return not self._is_known(_as_headings(below[0])) or not _could_be_headings(below[0])
        is_apart = len(filled(rows[index - 1])) < 2 and not any(map(str.isdigit, "".join(header.headings)))
        return is_apart and not _could_be_headings(below[0]) and not self._goes_on(last, below[0])

    def _goes_on(self, last: _Header, cells: Sequence[object]) -> bool:
        """Whether a row has its signing where the table above has them."""
        meanings = self.glossary.meanings(last.headings, TableKind.CONTRACTS, {})
        return any(day_in(cell_text(cells[at])) for at in meanings if meanings[at] == "signed_on" and at < len(cells))

    def _with_second_row(self, sheet: Sheet, index: int) -> _Header | None:
        """Headings in two rows, such as Payment over Date and Amount, if more of them are known that way."""
        pair = sheet.rows[index : index + 2]
        if len(pair) < 2 or len(filled(pair[1])) < 2 or not all(map(_could_be_headings, pair)):
            return None
        uppers, lowers = map(_as_headings, pair)
        joined, group = [], ""
        for upper, lower in zip_longest(uppers, lowers, fillvalue=""):
            group = upper or (group if lower else "")
            both = group if lower in ("", group) else f"{group} {lower}".strip()
            joined.append(
                lower
                if self.glossary.known([lower]) - {"date", "amount_usd"} and not self.glossary.known([both])
                else both
            )
        alone = max(len(self.glossary.known(headings)) for headings in (uppers, lowers))
        return _Header(range(index, index + 2), joined) if len(self.glossary.known(joined)) > max(alone, 1) else None

    def _table(self, sheet: Sheet, number: int, header: _Header, top: int, end: int) -> RecordTable:
        width = max(map(len, sheet.rows[header.rows.start : end]))
        names = _distinct([*header.headings, *[""] * (width - len(header.headings))])
        choices = _choices_for(sheet, number, self.choices)
        spelt = {heading.casefold(): self.columns[column] for heading, column in choices.columns.items()}
        chosen = {at: spelt[name.casefold()] for at, name in enumerate(names) if name.casefold() in spelt}
        caption = _caption(sheet, range(top, header.rows.start))
        kind = self.glossary.kind(header.headings, chosen)
        if choices.holds not in (None, "nothing"):
            kind = _KINDS.get(choices.holds, TableKind.EVENTS)
        meanings = self.glossary.meanings(header.headings, kind or TableKind.CONTRACTS, chosen)
        if (
            kind is TableKind.ALLOCATIONS
            and not choices.holds
            and not _are_allocations(sheet, header, caption, meanings)
        ):
            kind = None  # such a table may as well hold what was spent
        unread = {at for at, column in chosen.items() if column is None}
        table = RecordTable(
            sheet, number, top, header.rows, end, names, caption, choices, kind, meanings, unread, self.remarks
        )
        table.may_hold_contracts = bool({"grant_usd", "eligible_cost_usd"} & self.glossary.known(header.headings))
        return table


def _names_no_single_fund(headings: Sequence[str], meanings: Mapping[int, str]) -> bool:
    """A year and a fund side by side, as in 2026 and Bond, are a row of a table rather than its headings."""
    captions = [caption_of(headings[at]) for at, column in meanings.items() if column == "allocated_usd"]
    return not (any(not each.fund and each.year for each in captions) and any(each.fund for each in captions))


def _are_allocations(sheet: Sheet, header: _Header, caption: Caption, meanings: Mapping[int, str]) -> bool:
    labels = [*header.headings, *(str(cell) for cells in sheet.rows[header.rows.stop :][:1] for cell in cells)]
    is_said = caption.of_allocations or any(caption_of(label).of_allocations for label in labels)
    return is_said or {"grant_year", "fund"} <= set(meanings.values())


def _has_a_title(sheet: Sheet, header: int) -> bool:
    return _caption_of_rows(sheet, range(_top(sheet, 0, header), header)) != Caption()


def _top(sheet: Sheet, earliest: int, header: int) -> int:
    """The first of the lines of text that stand above a header."""
    top = header
    for index in range(header - 1, earliest - 1, -1):
        cells = filled(sheet.rows[index])
        is_text = len(cells) < 2 and _could_be_headings(cells)
        is_an_allocation = len(cells) == 2 and caption_of(str(cells[0])).of_allocations
        if not (is_text or is_an_allocation) or (not cells and top < header):
            break
        top = index if cells else top
    return top


def _caption(sheet: Sheet, titles: range) -> Caption:
    return _caption_of_rows(sheet, titles).under(caption_of(sheet.name or Path(sheet.file).stem))


def _caption_of_rows(sheet: Sheet, titles: range) -> Caption:
    """The nearest title outranks the others. One that gives a sum is about that sum alone."""
    lines = (" ".join(_as_headings(sheet.rows[index])) for index in titles if _could_be_headings(sheet.rows[index]))
    return reduce(
        lambda outer, line: caption_of(line).under(outer), (line for line in lines if "$" not in line), Caption()
    )


def _distinct(headings: Sequence[str]) -> list[str]:
    names, seen = [], Counter[str]()
    for position, heading in enumerate(headings):
        seen[heading.casefold()] += 1
        count = seen[heading.casefold()]
        names.append(
            f"Column {cell_name(0, position)[:-1]}"
            if not heading
            else heading
            if count == 1
            else f"{heading} ({count})"
        )
    return names


def is_about(choices: TableChoices, sheet: Sheet, number: int) -> bool:
    is_its_file = choices.file is None or fold(choices.file) == fold(Path(sheet.file).name)
    return is_its_file and choices.sheet.casefold() == sheet_name(sheet).casefold() and choices.table in (None, number)


def _choices_for(sheet: Sheet, number: int, every: Sequence[TableChoices]) -> TableChoices:
    """What is said of this very table outranks what is said of its whole sheet."""
    about = (choices for choices in every if is_about(choices, sheet, number))
    return max(
        about, key=lambda choices: choices.table or 0, default=TableChoices.model_construct(sheet=sheet_name(sheet))
    )
