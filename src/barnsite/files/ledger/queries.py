"""Whatever makes a table's meaning doubtful. barnsite asks, and never settles it by a guess."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date

from barnsite.core.messages import mention, say
from barnsite.core.words import counted, listed, quoted, upper_first
from barnsite.costshare.sums import ZERO
from barnsite.files.ledger.cells import day_in, dollars_in
from barnsite.files.ledger.columns import OF_A_PAYMENT, OTHER_MONEY, how_to_answer, mention_column, nth
from barnsite.files.ledger.headings import REQUIRED, TableKind
from barnsite.files.ledger.tables import RecordRow, RecordTable
from barnsite.files.tables.rows import OTHER_SCALE

NAME_THE_HEADINGS = mention(
    "Name the county's own headings under columns in a ledger file.", "Choose what each column holds, below."
)
_SAY_WHAT_IT_HOLDS = "Choose what it holds, above the table."


def place_columns(table: RecordTable) -> None:
    """Gives each column its one position, or refuses the table for lacking a column or for having it twice."""
    assert table.kind
    found = defaultdict[str, list[int]](list)
    for position, column in table.meanings.items():
        found[column].append(position)
    payments = len(found.get("paid_usd", ())) if len(found.get("paid_usd", ())) == len(found.get("paid_on", ())) else 1
    for column, positions in found.items():
        may_repeat = column in ("allocated_usd", *OTHER_MONEY) or (
            column in OF_A_PAYMENT and len(positions) == payments
        )
        table.columns |= {nth(column, count): position for count, position in enumerate(positions)}
        if column in OTHER_MONEY:
            table.other_money |= {nth(column, count): OTHER_MONEY[column] for count in range(len(positions))}
        first = quoted(table.headings[positions[0]])
        if len(positions) > 1 and not may_repeat:
            both = f"{first} and {quoted(table.headings[positions[1]])} could both be " + mention_column(column) + ". "
            table.remarks.refuse(table.place(positions[1]), both + mention("Rename one.", "Choose which it is, below."))
        elif OTHER_SCALE.search(table.headings[positions[0]]):
            message = f"{first} is on another scale than " + mention_column(column) + ". Convert it, or rename it."
            table.remarks.refuse(table.place(positions[0]), message)
    if lacking := [column for column in REQUIRED[table.kind] if column not in found]:
        refuse_for_lack_of(table, table.kind, lacking)


def refuse_for_lack_of(table: RecordTable, kind: TableKind, columns: Iterable[str]) -> None:
    lacks = say(
        f"This table lacks a column. It seems to hold {kind.value}, but has no ",
        listed(map(mention_column, columns)),
        ". ",
    )
    table.remarks.refuse(table.place(), lacks + NAME_THE_HEADINGS)


def query_other_entries(table: RecordTable) -> None:
    """A list of claims or of refunds has the same three columns as a list of payments."""
    if table.caption.of_other_entries and "type" not in table.columns and table.choices.holds is None:
        table.in_doubt = True
        doubt = f"By its name or title, {table.title} may hold something other than payments to landowners. "
        answer = "holds: payments, claims, reimbursements, repayments, change_orders or nothing"
        table.remarks.refuse(table.place(), doubt + how_to_answer(answer, _SAY_WHAT_IT_HOLDS))


def _substance(row: RecordRow) -> tuple[object, ...]:
    texts = row.texts
    if row.table.kind is TableKind.CONTRACTS:
        return (
            texts["contract"].casefold(),
            texts.get("practice_id"),
            texts.get("practice"),
            texts.get("fund") or row.caption.fund,
        )
    type_ = texts.get("type") or row.table.entry_type
    return texts["contract"].casefold(), type_, day_in(texts.get("date")), dollars_in(texts.get("amount_usd"))


def query_copies(tables: Sequence[RecordTable]) -> None:
    """Of tables of one kind, those that repeat another's rows, and the payments that one table has twice."""
    first: dict[tuple[object, ...], RecordRow] = {}
    for table in tables:
        copied: dict[RecordTable, RecordRow] = {}
        counts = Counter[RecordTable]()
        for row in table.rows:
            if (earlier := first.setdefault(_substance(row), row)) is row:
                continue
            if earlier.table is not table:
                copied.setdefault(earlier.table, row)
                counts[earlier.table] += 1
            elif table.kind is TableKind.EVENTS and "amount_usd" in row.texts and earlier.texts == row.texts:
                message = (
                    "This entry is the same as an earlier row, and both were counted. "
                    "Delete one, or tell them apart by a note."
                )
                row.query("", message)
        for other, row in copied.items() if table.kind is TableKind.CONTRACTS or table.choices.holds is None else ():
            table.in_doubt = True
            repeats = (
                f"{upper_first(table.title)} repeats {counted(counts[other], 'row')} of {other.title}, "
                "such as this one, which would count twice. "
            )
            answer = "holds: nothing" + (
                " (or holds: payments, if both are real)" if table.kind is TableKind.EVENTS else ""
            )
            cure = how_to_answer(answer, "Choose above the table whether it is to be read.")
            table.remarks.refuse(row.place("contract"), repeats + "Delete the copy, or have it left out. " + cure)


def refuse_half_voided(tables: Sequence[RecordTable]) -> None:
    """A void row with a negative amount may undo a payment that still counts, or may be a refund that fell through."""
    voids = [row for table in tables for row in table.negative_voids]
    counted_rows = defaultdict[tuple[object, ...], list[RecordRow]](list)
    for row in (row for table in tables for row in table.rows) if voids else ():
        counted_rows[row.texts["contract"].casefold(), dollars_in(row.texts.get("amount_usd"))].append(row)
    for void in voids:
        amount, day = -(dollars_in(void.texts["amount_usd"]) or ZERO), day_in(void.texts.get("date")) or date.max
        for row in counted_rows[void.texts["contract"].casefold(), amount]:
            checks = {each.texts.get("check") for each in (void, row)} - {None}
            is_a_payment = (row.texts.get("type") or row.table.entry_type) == "payment"
            if is_a_payment and len(checks) < 2 and (day_in(row.texts.get("date")) or day) <= day:
                void.complain(
                    "amount_usd",
                    f"This seems to void the payment of {amount} at {row.short_place()}, which is not marked as void. "
                    "If that payment is void, mark it so too. If it stands, delete this row.",
                )
                break
