"""Words in a practice's row that speak against its money. They may be loose or out of date, so they fail nothing."""

import re
from contextlib import suppress
from datetime import date

from barnsite.core.money import Money
from barnsite.core.parsers import ACRES, parse_number
from barnsite.core.words import fold, quoted
from barnsite.costshare.documents.values import FUNDS, parse_years
from barnsite.costshare.flat_rates import flat_rate_for
from barnsite.costshare.screening import screening_law
from barnsite.costshare.sums import ZERO, span_of, span_share, total
from barnsite.files.ledger.beside import net_paid, standing_events
from barnsite.files.ledger.cells import day_in, dollars_in, flag_in
from barnsite.files.ledger.columns import mention_column
from barnsite.files.ledger.cover_crops import seems_of_one_species
from barnsite.files.ledger.sources import Item, RowSource
from barnsite.files.ledger.statuses import RowStatus, may_be_finished, may_be_unsigned, was_never_granted
from barnsite.files.ledger.tables import RecordRow
from barnsite.law.books import book
from barnsite.law.in_force import Law

_AFTER_SIGNING = ("installed_on", "recorded_on", "work_certified")
_OF_A_PART = re.compile(r"(?i)^(?!.*\bfinal\b).*\b(partial|(part|progress|interim) (payment|pay|pmt))\b")


def query_row(source: RowSource, row: RecordRow, practice: Item, *, has_notes: bool) -> None:
    """`has_notes` says whether any of the contract's rows stands under a column of notes."""
    if "signed_on" not in source.data and _says_signed(row):
        _query_unsigned(source, row)
    if (column := _says_unfinished(row)) and (law := _state_law(source, practice)):
        _query_unfinished_work(source, row, practice, column, law)
    if row.status is RowStatus.CANCELLED and "status" in row.texts:
        _query_paid_though_denied(source, row, practice)
    if "bids_taken_on" in row.texts and len(source.data["practices"]) > 1:
        _query_late_bids(row)
    if has_notes:
        _query_noted_part(source, row, practice)
    if practice.get("practice") == "cover_crop" and "variant" not in practice and (law := _state_law(source, practice)):
        _query_one_species(row, practice, law)


def _says_signed(row: RecordRow) -> bool:
    if row.status is RowStatus.CANCELLED:
        return False
    if row.status is RowStatus.COMPLETE or any(
        day_in(text) or flag_in(text) for text in map(row.texts.get, _AFTER_SIGNING)
    ):
        return True
    typed = row.typed_at(row.table.columns["status"]) if "status" in row.texts else None
    return row.status is RowStatus.OPEN and not (may_be_unsigned(typed) if typed else row.caption.of_unsigned_work)


def _query_unsigned(source: RowSource, row: RecordRow) -> None:
    if not any(event["type"] == "signed" for event in source.data["events"]):
        row.query(
            "signed_on",
            "The sheet shows this contract as under way or finished, but gives no day of signing, so its award is not "
            "counted as committed. Give the day. If it is not signed yet, mark it as pending.",
            "contract " + row.texts["contract"],
        )


def _query_paid_though_denied(source: RowSource, row: RecordRow, practice: Item) -> None:
    is_denied = was_never_granted(row.typed_at(row.table.columns["status"]) or "")
    if is_denied and net_paid(standing_events(source, practice["id"])) > ZERO:
        row.query("status", "By its status this award was never made, yet it has a payment. Correct one of the two.")


def _query_late_bids(row: RecordRow) -> None:
    """Bids count for the whole contract, so another row's earlier day would hide this one."""
    bids = day_in(row.texts["bids_taken_on"]) or date.min
    if any((day_in(row.texts.get(column)) or bids) < bids for column in ("installed_on", "work_certified")):
        row.query("bids_taken_on", "This row's bids are dated after its work. Bids must come first, so check the days.")


def _state_law(source: RowSource, practice: Item) -> Law | None:
    """None for a fund of the county's own. The contract's model tells of a bad date."""
    signed = day_in(source.data.get("signed_on"))
    binds = practice.get("fund", "bond") in FUNDS.names
    return screening_law(signed) if binds and signed and signed >= book("costshare").since else None


def _is_paid_as_finished(source: RowSource, practice: Item, law: Law) -> bool:
    events = standing_events(source, practice["id"])
    finals = {flag_in(event.get("final")) for event in events if event["type"] == "payment"}
    if finals <= {False} or fold(source.data.get("kind", "cost share")) != "costshare":
        return False
    most, award = law.number("partial_payments"), dollars_in(practice.get("grant_usd"))
    changes = total(dollars_in(event.get("change_usd")) or ZERO for event in events)
    return True in finals or bool(award and net_paid(events) > span_share(most, span_of(award + changes)).high)


def _query_unfinished_work(source: RowSource, row: RecordRow, practice: Item, column: str, law: Law) -> None:
    if _is_paid_as_finished(source, practice, law):
        row.query(
            column,
            "The sheet shows this practice as unfinished, but it is paid as finished work. Until the work is finished, "
            f"payments may not pass {law.number('partial_payments').shown} of the contract's grant. If it is finished, "
            "mark it as complete. If not, list its payments as partial ones.",
        )


def _query_noted_part(source: RowSource, row: RecordRow, practice: Item) -> None:
    """A note beside the last payment may call it a partial one. Beside a finished practice, it is of an earlier one."""
    events = enumerate(source.data["events"])
    payments = [(at, it) for at, it in events if it["type"] == "payment" and it.get("practice") == practice["id"]]
    if not payments:
        return
    at, last = max(reversed(payments), key=lambda pair: day_in(pair[1].get("date")) or date.min)
    beside = source.origins["events", at][0]
    if flag_in(last.get("final")) is False or (beside is row and flag_in(last.get("final")) and len(payments) > 1):
        return
    for position in beside.table.notes:
        note = beside.typed_at(position) or ""
        law = _state_law(source, practice) if _OF_A_PART.search(note[:500]) else None
        if law and _is_paid_as_finished(source, practice, law):
            beside.query_at(
                position,
                f"The note {quoted(note)} speaks of a partial payment, but the practice is paid as finished work. "
                f"Until the work is finished, payments may not pass {law.number('partial_payments').shown} of the "
                "contract's grant. If it is finished, correct the note. If not, list the payment as a partial one.",
            )


def _says_unfinished(row: RecordRow) -> str | None:
    """The column that does, which is that of its status if a title or a line across the table does."""
    if row.status is RowStatus.OPEN:
        typed = row.typed_at(row.table.columns["status"]) if "status" in row.texts else None
        if not may_be_finished(typed) if typed else row.caption.of_unfinished_work:
            return "status"
    return "final" if "final" in row.texts and flag_in(row.texts["final"]) is False else None


def _query_one_species(row: RecordRow, practice: Item, law: Law) -> None:
    """A cover crop of no stated kind is allowed the highest rate, which is for several species."""
    if not seems_of_one_species(row.typed_at(row.table.columns["practice"]) or ""):
        return
    rate, award = flat_rate_for("cover_crop", "single_terminated", law), dollars_in(practice.get("grant_usd"))
    if not (rate and award and "acres" in practice) or rate == flat_rate_for("cover_crop", "multi_species", law):
        return
    on_the_cost = span_share(law.number("usual_rate"), span_of(dollars_in(practice.get("eligible_cost_usd")) or ZERO))
    with suppress(ValueError):  # the contract's model tells of a bad figure
        by_the_acre = rate.amount * parse_number(practice["acres"], ACRES) * parse_years(practice.get("years", "1"))
        if award.dollars > by_the_acre and award > on_the_cost.high:
            row.query(
                "practice",
                f"By its name this cover crop is of a single species, but its award is more than the "
                f"{Money.floor(rate.amount)} an acre a year that one may be paid. Correct the award, or give its "
                + mention_column("variant")
                + " and its "
                + mention_column("years")
                + ".",
            )
