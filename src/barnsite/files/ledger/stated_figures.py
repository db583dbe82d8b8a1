"""What a row states of its payments and its balance, set beside the entries that barnsite has for it."""

import re
from collections.abc import Sequence

from barnsite.core.money import Money
from barnsite.costshare.sums import ZERO, total
from barnsite.files.ledger.beside import CLAIMS, net_paid, payment_columns, standing_events
from barnsite.files.ledger.cells import day_in, dollars_in, flag_in
from barnsite.files.ledger.cut_offs import is_beyond_rounding
from barnsite.files.ledger.sources import Item, RowSource
from barnsite.files.ledger.statuses import RowStatus
from barnsite.files.ledger.tables import RecordRow

_NO_SUCH_PAYMENT = "This speaks of a payment that barnsite does not have. Give its day and its amount, or clear this."
_OTHER_BALANCE = (
    "The spreadsheet's balance differs from what its award and its payments leave. A payment, a change or a status "
    "may be missing. If the column is not each award's own balance, have it left out."
)


def query_stated_figures(source: RowSource, row: RecordRow, practice: Item) -> None:
    events, texts = standing_events(source, practice["id"]), row.texts
    _query_payments(row, [event for event in events if event["type"] in ("payment", "repayment")])
    query_claims(row, events)
    if "left_usd" in texts:
        _query_balance(row, practice, events)
    if "revised_usd" in texts and (change := dollars_in(texts.get("change_usd"))):
        first, revised = dollars_in(texts.get("grant_usd")), dollars_in(texts["revised_usd"])
        if first is not None and revised not in (None, first + change):
            message = "The revised award was taken, but it differs from the award with its change. Correct one of them."
            row.query("revised_usd", message, f"{revised} against {first + change}")


def _query_payments(row: RecordRow, payments: Sequence[Item]) -> None:
    texts = row.texts
    for day, amount, check in payment_columns(row):
        if "total_paid_usd" in texts and payments and not _has_amount(payments, dollars_in(texts.get(amount))):
            row.query(amount, _NO_SUCH_PAYMENT)
        if day in texts and all(day_in(each.get("date")) != day_in(texts[day]) for each in payments):
            row.query(day, _NO_SUCH_PAYMENT)
        if check in texts and flag_in(texts[check]) is not False and not _has_check(payments, texts[check]):
            row.query(check, _NO_SUCH_PAYMENT)
    is_final = flag_in(texts.get("final"))
    if "final" in texts and is_final is not False and not payments:
        row.query("final", _NO_SUCH_PAYMENT)
    elif is_final is False and payments and row.status is RowStatus.COMPLETE:
        row.query("final", "The practice is marked as complete, but its payment as not final. Correct one of the two.")


def _has_amount(payments: Sequence[Item], amount: Money | None) -> bool:
    if not amount or amount == net_paid(payments):
        return True
    return any(dollars_in(each.get("amount_usd")) in (amount, -amount) for each in payments)


def _has_check(payments: Sequence[Item], text: str) -> bool:
    """One cell may list several checks, and a list of payments may give none."""
    checks = {str(each.get("check", each.get("id", ""))).casefold() for each in payments}
    return not checks.isdisjoint({"", text.casefold(), *re.split(r"[\s,;/&#]+", text.casefold())})


def query_claims(row: RecordRow, events: Sequence[Item]) -> None:
    """A row's claim is not entered if the claims are listed elsewhere, or if the row is not that of a payment."""
    for type_, (day, dollars) in CLAIMS.items():
        if day not in row.texts and dollars not in row.texts:
            continue
        alike = [event for event in events if event["type"] == type_]
        amounts = [dollars_in(event.get("amount_usd")) or ZERO for event in alike]
        message = f"This speaks of a {type_} that barnsite does not have. List it as an entry, or clear this."
        if day in row.texts and all(day_in(event.get("date")) != day_in(row.texts[day]) for event in alike):
            row.query(day, message)
        if dollars in row.texts and dollars_in(row.texts[dollars]) not in (ZERO, total(amounts), *amounts):
            row.query(dollars, message)


def _query_balance(row: RecordRow, practice: Item, events: Sequence[Item]) -> None:
    """Of a practice that is finished or cancelled, a county may show the part that it released, or nothing."""
    stated, award = dollars_in(row.texts["left_usd"]), dollars_in(practice.get("grant_usd"))
    if stated is None or award is None:
        row.query("left_usd", "The balance could not be checked. Give it and the award, or have it left out.")
        return
    left = award + total(dollars_in(event.get("change_usd")) or ZERO for event in events) - net_paid(events)
    is_over = any(event["type"] == "closed" or flag_in(event.get("final")) for event in events)
    fair: list[Money] = [left, ZERO] if is_over else [left]
    if all(is_beyond_rounding(abs((stated - each).dollars)) for each in fair):
        row.query("left_usd", _OTHER_BALANCE, f"{stated} against barnsite's {fair[-1]}")
