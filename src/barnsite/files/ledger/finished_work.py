"""What a practice's row says of the finished work: its day, its actual cost, and the papers for paying it."""

from contextlib import suppress
from datetime import date

from barnsite.core.money import Money
from barnsite.core.parsers import parse_count, parse_money
from barnsite.core.words import fold, quoted
from barnsite.costshare.practices import ANNUAL_CROPPING
from barnsite.costshare.sums import ZERO
from barnsite.files.ledger.beside import is_day, net_paid, standing_events
from barnsite.files.ledger.cells import day_in, dollars_in, flag_in
from barnsite.files.ledger.columns import OF_THE_FINISHED_WORK
from barnsite.files.ledger.sources import Item, RowSource
from barnsite.files.ledger.statuses import RowStatus, says_finished, says_unfinished
from barnsite.files.ledger.tables import RecordRow

_PAPERS = {"work_certified": ("certified_by", None, "none"), "own_share_paid": ("landowner_paid", "yes", "no")}
"""The payment's key for each column, with its value for a yes and for a no. A yes does not say who certified."""
_READ_AS_PARTIAL = "A payment that is dated before the work was finished was read as a partial payment."
_RAISED_WITH_THE_COST = "The award was raised, so it was checked against the actual cost and not the lower estimate."
_BILLS_SO_FAR = "The work is marked as unfinished, so its actual cost was read as the bills so far."
_PAID_WITHOUT_PAPERS = (
    " says no, yet the practice has a payment. If that was for a part that was certified and paid for, call it a "
    "partial payment."
)
_DAYS = {"work_certified": "certified_on", "own_share_paid": "landowner_paid_on"}
"""The practice's key for each."""


def add_finished_work(source: RowSource, row: RecordRow, practice: Item) -> None:
    """What no entry can hold yet goes into the practice itself, where it binds the payments that are to come."""
    if row.texts.keys().isdisjoint(OF_THE_FINISHED_WORK):
        return
    events, cost = standing_events(source, practice["id"]), row.read("actual_cost_usd", parse_money)
    billed = {"actual_cost_usd": str(cost.dollars)} if cost else {}
    if "installed_on" in row.texts and is_day(row, "installed_on"):
        installed = {"date": row.texts["installed_on"], "type": "installed", "practice": practice["id"]}
        source.add("events", row, installed | billed, {"": "installed_on"})
    payments = [event for event in events if event["type"] == "payment"]
    last = max(reversed(payments), key=_day_of, default={})
    if cost:
        _keep_the_cost(source, row, practice, cost, last)
    _raise_the_estimate(source, row, practice, cost or ZERO)
    if cost == ZERO and payments:
        row.query("actual_cost_usd", "The actual cost is given as nothing, yet the practice has a payment. Correct it.")
    if cost and last and (listed := dollars_in(last.setdefault("actual_cost_usd", str(cost.dollars)))):
        is_of_a_part = listed < cost and not flag_in(last.get("final"))
        if listed != cost and not is_of_a_part:
            row.complain("actual_cost_usd", f"This is {cost}, but the practice's last payment gives {listed}.")
    award, is_final = dollars_in(practice.get("grant_usd")), flag_in(last.get("final"))
    is_partial = row.status is RowStatus.OPEN if is_final is None else not is_final
    if last and (not is_partial or (award and net_paid(events) >= award)):
        _add_papers(row, last)
    elif last and is_final is None:
        for column in (column for column in _PAPERS if flag_in(row.texts.get(column)) is False):
            row.query(column, quoted(row.table.headings[row.table.columns[column]]) + _PAID_WITHOUT_PAPERS)
    for column, key in _DAYS.items():
        if (day := day_in(row.texts.get(column))) and (day <= _day_of(last) or not flag_in(last.get("final"))):
            _keep_in_the_practice(source, row, practice, column, key, day.isoformat())


def _keep_the_cost(source: RowSource, row: RecordRow, practice: Item, cost: Money, last: Item) -> None:
    """Unless it is that of an installation, or of the `last` payment."""
    if "installed_on" in row.texts or flag_in(last.get("final")) or (last and _is_done_yearly(row)):
        return
    if _says_it_is_finished(row, last):
        source.finished_rows.append(row)
    if last and says_unfinished(_status_of(row)):
        row.table.remarks.note(_BILLS_SO_FAR, row.short_place("actual_cost_usd"))
    else:
        _keep_in_the_practice(source, row, practice, "actual_cost_usd", "actual_cost_usd", str(cost.dollars))


def _says_it_is_finished(row: RecordRow, last: Item) -> bool:
    """By its status, by the heading of its cost, or by a certificate that need not be for the `last` payment."""
    certified = row.texts.get("work_certified")
    return (
        row.status is RowStatus.COMPLETE
        or says_finished(_status_of(row))
        or "final" in fold(row.table.headings[row.table.columns["actual_cost_usd"]])
        or (day > _day_of(last) if (day := day_in(certified)) else bool(flag_in(certified)))
    )


def _status_of(row: RecordRow) -> str:
    """As it was typed."""
    return (row.typed_at(row.table.columns["status"]) or "") if "status" in row.texts else ""


def mark_partial_payments(source: RowSource) -> None:
    """A payment before the work was installed, or certified as finished, can be lawful only as a partial one."""
    practices = source.data["practices"]
    for work in (each for each in practices if "tops_up" not in each):
        ids = (each["id"] for each in practices if each is work or each.get("tops_up") == work["id"])
        events = [event for id_ in ids for event in standing_events(source, id_)]
        installed = min((_day_of(event) for event in events if event["type"] == "installed"), default=date.min)
        finished = max(installed, day_in(work.get("certified_on")) or date.min)
        for event in events if finished > date.min else ():
            if event["type"] == "payment" and "final" not in event and _day_of(event) < finished:
                event["final"] = "no"
                row, columns = source.origins["events", source.data["events"].index(event)]
                row.table.remarks.note(_READ_AS_PARTIAL, row.short_place(columns[""]))


def _was_raised(row: RecordRow, practice: Item) -> bool:
    first, award = dollars_in(row.texts.get("grant_usd")), dollars_in(practice.get("grant_usd"))
    return bool(first and award and award > first)


def _raise_the_estimate(source: RowSource, row: RecordRow, practice: Item, cost: Money) -> None:
    """A row has no place for the cost on which its award was raised. Every fund's row of the work must agree on it."""
    work = practice.get("tops_up", practice["id"])
    if (dollars_in(practice.get("eligible_cost_usd")) or cost) < cost and _was_raised(row, practice):
        for each in source.data["practices"]:
            if work in (each["id"], each.get("tops_up")) and "eligible_cost_usd" in each:
                each["eligible_cost_usd"] = str(cost.dollars)
        row.table.remarks.note(_RAISED_WITH_THE_COST, row.short_place("actual_cost_usd"))


def _is_done_yearly(row: RecordRow) -> bool:
    """Its cost beside a payment is then that of the years so far, and not of the finished work."""
    with suppress(ValueError):  # the contract's model tells of it
        return row.texts.get("practice") in ANNUAL_CROPPING and parse_count(row.texts.get("years", 1)) > 1
    return False


def _keep_in_the_practice(source: RowSource, row: RecordRow, practice: Item, column: str, key: str, text: str) -> None:
    """A second fund's part has no facts of its own about the work."""
    work = next(each for each in source.data["practices"] if each["id"] == practice.get("tops_up", practice["id"]))
    if (dollars_in(earlier := work.setdefault(key, text)) or earlier) != (dollars_in(text) or text):
        row.query(column, "Another fund's row for the same work says otherwise, and was taken. Correct one of the two.")


def _add_papers(row: RecordRow, payment: Item) -> None:
    for column, (key, yes, no) in _PAPERS.items():
        if (text := row.texts.get(column)) is None:
            continue
        in_time = day <= _day_of(payment) if (day := day_in(text)) else flag_in(text)
        if in_time is None:
            row.complain(column, f"{quoted(text)} is not yes, no or a date.")
        elif in_time and yes:
            payment.setdefault(key, yes)
        elif not in_time and flag_in(payment.setdefault(key, no)) is not False:
            row.complain(
                column, "By this, it was not done before the last payment. That payment's row says that it was."
            )


def _day_of(event: Item) -> date:
    return day_in(event.get("date")) or date.min
