"""The columns that were not read. One that could change a result is asked about until the county says what it is."""

import re
from collections.abc import Iterator, Mapping

from barnsite.core.messages import mention
from barnsite.core.words import fold, listed, quoted
from barnsite.costshare.documents.event import EVENT_NOUNS, PAYEES
from barnsite.costshare.owner_names import is_short_for
from barnsite.costshare.rules.doubts import A_RUNOFF_GRANT
from barnsite.costshare.sums import ZERO, total
from barnsite.files.ledger.cells import cell_text, day_in, dollars_in, flag_in
from barnsite.files.ledger.columns import how_to_answer, mention_column
from barnsite.files.ledger.headings import TableKind
from barnsite.files.ledger.shares import keeps_to_its_percentage, leaves_the_award
from barnsite.files.ledger.statuses import RowStatus, find_status
from barnsite.files.ledger.tables import RecordRow, RecordTable

_AWARDS = {"grant_usd", "bond_usd", "seg_usd"}
_HARMLESS = re.compile(
    r"(?i)(?=.*[a-z#])(?![\W\d]*(reduction|reduced|saved)[\W\d]*$)([^\w$%]|\d|\b("
    r"no|number|id|code|row|line|year|fy|phone|cell|home|e-?mail|mailing|address|city|zip|"
    r"tax|parcels?|pin|town(ship)?|range|section|sec|watershed|huc\d*|lat(itude)?|long?(itude)?|nr(?=\W*$|\W*151)|"
    r"phosphorus|nitrogen|sediment|p|n|reduction|reduced|saved|lbs?|tons?|yr"
    r")\b)+"
)
"""A heading that is made of these words alone stands over names, places or results."""
_OF_HARMLESS_WORDS = re.compile(
    r"(?i)([^\w$%]|\b(notes?|comments?|remarks?|memo|first|last|farm|names?|contact|street|state|county|location|"
    r"staff|tech(nician)?|planner|engineer|designer|assigned( to)?|(designed|entered) by|initials)\b)+"
)
"""Words under such a heading are asked about only if they are telling. Figures and dates always are."""
_OF_A_NAME = re.compile(r"(?i)([^\w$%]|\b(first|last|farm|(land)?owner('?s)?|names?|contact)\b)+")
"""Beside a payment, such a heading stands over the landowner or over whoever was paid."""
_OF_NOTES = re.compile(r"(?i)\b(notes?|comments?|remarks?|memo)\b")
_OWN_SHARE = re.compile(r"(?i)(land)?owner('?s)? (share|cost|match)\W*")
_A_BALANCE = re.compile(r"(?i)((amount|award|contract|balance|remaining) )?(balance|remaining|left|unpaid|unspent)\W*")
"""Beside payments or allocations, it may be a contract's or a whole fund's."""
_A_PERCENTAGE = re.compile(r"(?i)%|\b(percent\w*|rate)\b")
_DUTIES = r"\b(bids?|bidding|deeds?|record(ed|ing)|certif\w+)\b"
_A_FIGURE = (
    r"(?<![\w#/.,-])(?<!check )(?<!ck )(?<!no\. )(?<!# )(?!(19|20)(?!00)\d\d\b)(\d{1,3}(,\d{3})+|\d{3,6})\b(?![/-])"
)
"""It is no year, no check's number, and no part of a date or a telephone number."""
_OF_A_SUM = r"\b(bill\w*|costs?|invoiced?|paid|pay|owe[sd]?|refund\w*|award|amount|price|quoted?|total|actual|came)\b"
_A_SUM = rf"\$ ?\d|\d ?(\$|dollars\b)|\b\d[\d.]*k\b|{_OF_A_SUM}.{{0,20}}{_A_FIGURE}|{_A_FIGURE}.{{0,12}}{_OF_A_SUM}"
_A_TELLING_REMARK = re.compile(rf"(?i){_A_SUM}|\d ?%|^\d[\d,.]* ?(ac|acres?)\b|{_DUTIES}")
_NOT_GRANTED = r"\b(request\w*|applied|pending|propos\w+|prelim\w*|tentative|estimated?|expected|draft|denied)\b"
_TAKEN_BACK = r"\b(rescind\w*|revoked|withdrawn|cancell?ed|returned|lapsed|expired|reduced|transferred|moved)\b"
_TELLING_OF_AN_ALLOCATION = re.compile(rf"(?i){_A_SUM}|{_A_FIGURE}|{_NOT_GRANTED}|{_TAKEN_BACK}")
_MOVES_MONEY = re.compile(r"(?i)\b(pay\w*|paid|pmt|refund\w*|repa\w+|change|amend\w*|revised|disburse\w*|releas\w+)\b")
_MOVES_NO_MONEY = re.compile(
    r"(?i)%|#|\b(balance|remaining|left|unpaid|unspent|(land)?owner|farmer|rate|per|percent|actual|final cost|bids?|"
    r"invoice\w*|no|number|date|year|eqip|nrcs)\b"
)
"""With `_MOVES_MONEY`, it tells only whether a question stops the ledger or keeps it open."""
_A_FUND = re.compile(r"(?i)(bond|seg)( funds?)?")
_A_YEAR = re.compile(r"(?i)20[1-9]\d|fy ?\d\d(\d\d)?")
_OF_A_STAFFING_GRANT = re.compile(rf"(?i)(?!.*({_TAKEN_BACK}|\b(to|transfer)\b)).*\bstaff")
_CURE = how_to_answer(
    "the column's meaning, or none, in its columns", "Choose what it holds, or that it is not to be read."
)
_LEAVE_IT_OUT = mention(
    "To do that, write none for it in this sheet's columns, under tables in the ledger file.",
    "To do that, choose that it is not to be read.",
)
_NOT_PAYMENTS = EVENT_NOUNS.keys() - {"payment"}


def query_unread_columns(table: RecordTable, landowners: Mapping[str, str]) -> None:
    """`landowners` has each name under its contract's number, in lower case."""
    passed_over = []
    for position in sorted(set(range(len(table.headings))) - table.meanings.keys()):
        cells = (table.sheet.rows[row.index][position : position + 1] for row in table.rows)
        if not (texts := {text for cell in {cell for one in cells for cell in one} if (text := cell_text(cell))}):
            continue
        heading = table.headings[position]
        passed_over.append(quoted(heading))
        if position in table.unread:
            continue
        if landowners and _names_payees(table, position):
            _query_other_names(table, position, landowners)
            continue
        if not (doubt := next(_doubts(table, position, texts), None)):
            continue
        table.open_columns.add(position)
        if _MOVES_MONEY.search(heading) and not _MOVES_NO_MONEY.search(heading) and any(map(dollars_in, texts)):
            table.remarks.refuse(table.place(position), f"The column {quoted(heading)} {doubt}. " + _CURE)
        else:
            where = table.short_place(table.header.start, position)
            table.remarks.query(f"The column {quoted(heading)} {doubt}, and was not read. " + _CURE, where)
    if passed_over:
        table.remarks.note(f"Columns of {table.title} that were not read: {listed(passed_over[:20])}.")


def query_comments(table: RecordTable) -> None:
    """A comment that is pinned to a cell is treated like a column of notes."""
    rows = {row.index for row in table.rows} if table.sheet.comments else ()
    for (index, position), text in table.sheet.comments.items():
        if index in rows and _is_telling(text):
            doubt = f"The comment {quoted(text)} was not read. Put what it says into a column, or delete it."
            table.remarks.query(doubt, table.short_place(index, position))
        elif index in rows:
            table.remarks.note("The cell has a comment, which was not read.", table.short_place(index, position))


def holds_notes(heading: str) -> bool:
    return _OF_NOTES.search(heading) is not None


def may_bear_on_a_payment(table: RecordTable, position: int) -> bool:
    """Of a column that was not read. No words show that a note is harmless."""
    heading = table.headings[position]
    is_asked_about = position in table.open_columns and not _names_payees(table, position)
    return is_asked_about or holds_notes(heading) or _A_BALANCE.fullmatch(heading) is not None


def _names_payees(table: RecordTable, position: int) -> bool:
    heading = table.headings[position]
    return fold(heading) == "payee" or (table.kind is TableKind.EVENTS and _OF_A_NAME.fullmatch(heading) is not None)


def _query_other_names(table: RecordTable, position: int, landowners: Mapping[str, str]) -> None:
    for row in table.rows:
        name, landowner = row.typed_at(position), landowners.get(row.texts["contract"].casefold())
        is_paid = (row.texts.get("type") or table.entry_type) not in _NOT_PAYMENTS
        is_explained = PAYEES.find(row.texts.get("payee", "")) not in ("landowner", None)
        name = None if PAYEES.find(name or "") == "landowner" else name
        if name and landowner and name != landowner and is_paid and not (is_explained or is_short_for(name, landowner)):
            table.open_columns.add(position)
            message = (
                f"The name under {quoted(table.headings[position])} is not the contract's landowner. A payment may go "
                "to someone else only by a multi-party check, or to an assignee named in writing. If it did go to "
                "someone else, say how in a column " + mention_column("payee") + ". If not, correct the name, or have "
                "the column left out. " + _LEAVE_IT_OUT
            )
            row.query_at(position, message)


def _doubts(table: RecordTable, position: int, texts: set[str]) -> Iterator[str]:
    """The likeliest comes first."""
    heading, of_contracts = table.headings[position], table.kind is TableKind.CONTRACTS
    if of_contracts:
        yield from _missing_columns(table, texts)
    if _is_worked_out(table, position) or (_HARMLESS.fullmatch(heading) and not any("$" in text for text in texts)):
        return
    if table.kind is TableKind.ALLOCATIONS:
        if any(map(dollars_in, texts)) and not _leaves_the_allocations(table, position):
            yield "holds amounts of money"
        sums = (text for text in texts if not dollars_in(text) and _TELLING_OF_AN_ALLOCATION.search(text))
        if remark := min(sums, default=None):
            yield f"says {quoted(remark)}"
        return
    if (
        of_contracts
        and _A_PERCENTAGE.search(heading)
        and all(keeps_to_its_percentage(row, position) for row in table.rows)
    ):
        return
    if any(map(dollars_in, texts)):
        lacks_awards = of_contracts and not _AWARDS & table.columns.keys()
        yield "may hold the awards" if lacks_awards else "holds amounts of money or other figures"
    if any(map(day_in, texts)):
        yield "holds dates"
    if any(flag_in(text) is not None for text in texts):
        yield "holds answers of yes or no"
    if remark := min(filter(_is_telling, texts), default=None):
        yield f"says {quoted(remark)}"
    if not _OF_HARMLESS_WORDS.fullmatch(heading):
        yield f"says {quoted(min(texts))}"


def _leaves_the_allocations(table: RecordTable, position: int) -> bool:
    """Whether a column is the staffing grant, or a total that is nowhere less than the allocations beside it."""

    def covers(row: RecordRow) -> bool:
        parts = (dollars_in(text) or ZERO for column, text in row.texts.items() if column.startswith("allocated"))
        return (whole := dollars_in(row.typed_at(position))) is None or whole >= total(parts)

    heading = table.headings[position]
    is_a_total = "total" in heading.casefold() and all(map(covers, table.rows))
    return bool(is_a_total or _OF_A_STAFFING_GRANT.match(heading))


def _is_telling(text: str) -> bool:
    return bool(_A_TELLING_REMARK.search(text) or A_RUNOFF_GRANT.search(text))


def _is_worked_out(table: RecordTable, position: int) -> bool:
    """Whether it is a sum that follows from the other columns."""
    if _OWN_SHARE.fullmatch(heading := table.headings[position]):
        return all(leaves_the_award(row, position) for row in table.rows)
    return table.kind is not TableKind.CONTRACTS and _A_BALANCE.fullmatch(heading) is not None


def _missing_columns(table: RecordTable, texts: set[str]) -> Iterator[str]:
    if "fund" not in table.columns and any(map(_A_FUND.fullmatch, texts)):
        yield "names funds"
    if "status" not in table.columns and RowStatus.COMPLETE in {find_status(text[:200]) for text in texts}:
        yield "may hold statuses"
    if "grant_year" not in table.columns and all(map(_A_YEAR.fullmatch, texts)):
        yield "may hold grant years"
