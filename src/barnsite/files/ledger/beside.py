"""The events that a county keeps beside a practice or a payment, in the same row: dates, checks and a status."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import count, takewhile

from barnsite.core.money import Money
from barnsite.core.parsers import parse_date, parse_flag, parse_money
from barnsite.core.words import fold
from barnsite.costshare.sums import ZERO, total
from barnsite.files.ledger.cells import PAYMENT_TYPES, day_in, dollars_in, flag_in
from barnsite.files.ledger.columns import nth
from barnsite.files.ledger.cut_offs import is_little_of
from barnsite.files.ledger.sources import Item, RowSource
from barnsite.files.ledger.statuses import RowStatus
from barnsite.files.ledger.tables import RecordRow

_DATED_DUTIES = {"bids_taken_on": "bids_taken", "recorded_on": "recorded"}
CLAIMS = {"claim": ("claimed_on", "claimed_usd"), "reimbursement": ("reimbursed_on", "reimbursed_usd")}
_OF_CLAIMS = frozenset(column for columns in CLAIMS.values() for column in columns)
_OF_PAYMENTS = frozenset({"paid_on", "paid_usd", "total_paid_usd", "final"})
_SIGNS = {"payment": 1, "repayment": -1}
_CALL_IT_FINAL = "It was taken for the final one. Call it final, or mark the practice as open."
_CANCELLED = "The spreadsheet marks it as cancelled, and gives no day for that"


def add_events_beside(source: RowSource, row: RecordRow, practice: str) -> None:
    texts = row.texts
    for column, type_ in _DATED_DUTIES.items():
        if column not in texts:
            continue
        if (is_done := flag_in(texts[column])) and type_ not in source.data.setdefault("untracked", []):
            source.data["untracked"].append(type_)  # without its day, it may have come too late
        elif is_done is None and is_day(row, column):
            source.add("events", row, {"date": texts[column], "type": type_}, {"": column})
    if not (row.status or _OF_CLAIMS & texts.keys() or _OF_PAYMENTS & row.table.columns.keys()):
        return
    problems = len(row.table.remarks.problems)
    if any(event["type"] == "payment" for event in standing_events(source, practice)):
        _check_against_the_list(row, net_paid(standing_events(source, practice)))
    else:
        _add_payments(source, row, practice)
    if len(row.table.remarks.problems) > problems:
        return
    events = standing_events(source, practice)
    if not any(event["type"] == "claim" for event in events):
        add_claims(source, row, practice, events)
    _apply_status(source, row, practice, events)


def standing_events(source: RowSource, practice: str | None) -> list[Item]:
    """The practice's events that no other reverses."""
    events = source.data["events"]
    undone = {event["reverses"] for event in events if "reverses" in event}
    standing = []
    for event in (event for event in events if event.get("practice") == practice):
        if (name := event.get("id") or event.get("check")) in undone:
            undone.remove(name)
        else:
            standing.append(event)
    return standing


def net_paid(events: Sequence[Item], until: date = date.max) -> Money:
    """The model tells of a bad amount or date, at its own cell."""
    moves = (event for event in events if event["type"] in _SIGNS and (day_in(event.get("date")) or until) <= until)
    return Money(sum(_SIGNS[event["type"]] * (dollars_in(event.get("amount_usd")) or ZERO).cents for event in moves))


def payment_columns(row: RecordRow) -> Iterator[tuple[str, str, str]]:
    """The day, the amount and the check of each payment that a row has room for."""
    columns = row.table.columns
    yield (
        "paid_on",
        "paid_usd" if "paid_usd" in columns or "total_paid_usd" not in columns else "total_paid_usd",
        "check",
    )
    for n in takewhile(lambda n: nth("paid_usd", n) in columns, count(1)):
        yield nth("paid_on", n), nth("paid_usd", n), nth("check", n)


def _check_against_the_list(row: RecordRow, net: Money) -> None:
    columns = ["total_paid_usd"] if "total_paid_usd" in row.texts else [each for _, each, _ in payment_columns(row)]
    amounts = [amount for column in columns if (amount := row.read(column, _signed)) is not None]
    if amounts and (paid := total(amounts)) != net:
        row.complain(columns[0], f"This is {paid}, but the practice's listed payments come to {net}.")


def _add_payments(source: RowSource, row: RecordRow, practice: str) -> None:
    texts, table = row.texts, row.table
    for day, amount, check in payment_columns(row):
        paid = row.read(amount, _signed)
        if paid and day not in texts:
            row.complain(day, f"Give the day on which the {paid} was paid.")
        elif day in texts and amount not in texts:
            row.complain(amount, "The row has the day of a payment. Give its amount.")
        elif paid and is_day(row, day):
            payment = {"date": texts[day], "type": "payment", "practice": practice, "amount_usd": str(paid.dollars)}
            payment |= {"check": texts[check]} if check in texts else {}
            payment |= _final_by(table.headings[table.columns[amount]])
            source.add("events", row, payment, {"": day, "amount_usd": amount, "check": check})
            as_repayment(source, row, payment, amount)
    stated = row.read("total_paid_usd", _signed) if "paid_usd" in table.columns else None
    if stated is not None and stated != (net := net_paid(standing_events(source, practice))):
        row.complain("total_paid_usd", f"This is {stated}, but the practice's payments come to {net}.")


def _final_by(heading: str) -> Item:
    """A heading that says both, as "Partial or final payment" does, says neither."""
    said = {final for word, final in PAYMENT_TYPES.items() if word in fold(heading)}
    return {"final": said.pop()} if len(said) == 1 else {}


def as_repayment(source: RowSource, row: RecordRow, payment: Item, column: str) -> None:
    """A negative payment is money that came back, if so much had gone out."""
    text = payment.get("amount_usd", "")
    if text[:1].isdigit() or (amount := dollars_in(text)) is None or amount.cents >= 0:
        return
    day = day_in(payment.get("date")) or date.max
    if net_paid(standing_events(source, payment.get("practice")), day) < ZERO:
        row.complain(column, f"This is negative, as a repayment would be, but the rows before it do not pay {-amount}.")
    row.table.remarks.note("A negative payment was read as a repayment by the landowner.", row.short_place(column))
    kept: Item = {key: payment[key] for key in ("date", "id", "practice", "check", "note") if key in payment}
    payment.clear()
    payment.update(kept, type="repayment", amount_usd=str((-amount).dollars))


def add_claims(source: RowSource, row: RecordRow, practice: str | None, events: Sequence[Item]) -> None:
    """A claim is for what was paid by its day, unless the row gives its amount. A reimbursement implies a claim."""
    if _OF_CLAIMS.isdisjoint(row.texts):
        return
    days = [column for column, _ in CLAIMS.values() if column in row.texts and is_day(row, column)]
    amount = None
    for type_, (day, dollars) in CLAIMS.items():
        stated = row.read(dollars, parse_money)
        if stated and day not in row.texts:
            row.complain(day, f"Give the day of the {type_} of {stated}.")
        if not days or (type_ == "reimbursement" and day not in days):
            continue
        day = day if day in days else days[0]
        if is_earlier := (day_in(row.texts[day]) or date.max) < (day_in(row.texts[days[0]]) or date.min):
            amount = None  # it answers an earlier claim, whose day was overwritten
        amount = stated or amount or net_paid(events, day_in(row.texts[day]) or date.max) or net_paid(events)
        if amount <= ZERO:
            if not any(dollars_in(event.get("amount_usd")) is None for event in events if event["type"] == "payment"):
                column = "amount_usd" if "amount_usd" in row.table.columns else "paid_usd"
                row.complain(column, "The row has the day of a claim or a reimbursement. Give the amount paid.")
            return
        event = {"date": row.texts[day], "type": type_, "practice": practice, "amount_usd": str(amount.dollars)}
        if is_earlier and not stated:
            source.of_earlier_claims.add(len(source.data["events"]))
        source.add("events", row, event, {"": day, "practice": "practice"})


def _apply_status(source: RowSource, row: RecordRow, practice: str, events: Sequence[Item]) -> None:
    dated = [(day, event) for event in events if (day := day_in(event.get("date")))]
    payments = sorted((pair for pair in dated if pair[1]["type"] == "payment"), key=lambda pair: pair[0])
    if row.status is RowStatus.CANCELLED:
        signed = day_in(source.data.get("signed_on"))
        if signed and not any(event["type"] == "closed" for event in events):
            given, last = day_in(row.texts.get("cancelled")), max([signed, *(day for day, _ in payments)])
            closing = {"date": max(given or last, last).isoformat(), "type": "closed", "practice": practice}
            source.add("events", row, closing | ({} if given else {"note": _CANCELLED}), {"": "status"})
            if given and payments and given < last:
                row.query("cancelled", "A payment is dated after the contract was cancelled. Check that it was owed.")
    elif payments and (row.status is RowStatus.COMPLETE or row.read("final", parse_flag)):
        if not any(fold(event.get("final", "")) in ("yes", "y", "true", "x") for _, event in payments):
            if flag_in(payments[-1][1].get("final")) is False and row.status is RowStatus.COMPLETE:
                row.query(
                    "status",
                    "The practice is marked as complete, but its last payment is called partial. " + _CALL_IT_FINAL,
                )
            payments[-1][1]["final"] = "yes"
        if is_little_of(net_paid(events), dollars_in(row.texts.get("grant_usd")) or ZERO):
            message = "The practice is marked as complete with much of its award unpaid. The rest was released."
            row.table.remarks.note(message, row.short_place("status"))
    elif row.status is RowStatus.COMPLETE and "signed_on" in source.data:
        message = "The practice is marked as complete but has no payment, so its whole award is still committed."
        row.query("status", f"{message} Give the payment, or mark it as cancelled or open.")


def _signed(text: object) -> Money:
    return ZERO if fold(str(text)) == "none" else parse_money(text, signed=True)


def is_day(row: RecordRow, column: str) -> bool:
    """If not, the row is told so under this column, which the contract's model would call `date`."""
    return (day_in(row.texts[column]) or row.read(column, parse_date)) is not None
