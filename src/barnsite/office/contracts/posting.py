"""The one way in which a clerk's event enters the ledger: ruled on and written in a single transaction."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from barnsite.core.errors import InputError, Problem
from barnsite.core.facts import known_or
from barnsite.core.findings import Finding
from barnsite.core.parsers import is_blank
from barnsite.costshare.documents.contract import Contract as Document
from barnsite.costshare.documents.event import KEYS
from barnsite.costshare.documents.event import Event as EventBlock
from barnsite.costshare.proposal import left_open, rule_on_last_event
from barnsite.costshare.requests import sent_requests
from barnsite.costshare.stages import Stage
from barnsite.costshare.standing import law_for, replay
from barnsite.costshare.sums import ZERO
from barnsite.office.contracts import caches, funds
from barnsite.office.contracts.alike import awards_beside
from barnsite.office.contracts.models import Contract, Event
from barnsite.office.contracts.rates import practices_in
from barnsite.office.contracts.records import SETTLING, Record, awards_at_signing, read, row_for
from barnsite.office.paths import Data, place_in_words

BEFORE_SIGNING = ("signed", "bids_taken", "datcp_approved", "waived", "closed", SETTLING, "reversal")
"""The types of event that a draft may have."""
_MOVE_MONEY = ("change_order", "payment", "claim", "reimbursement", "repayment", "returned")
_TICK = "Read what the spreadsheet said of this contract, below. If this entry is still right, tick the box."
HELD = "A correction of the terms has been typed, but not yet entered. Enter it or discard it first."


class RepeatError(Exception):
    """This form was entered before. Nothing was written."""


@dataclass(frozen=True, slots=True)
class Trial:
    """What the rules say of a proposed event."""

    problems: tuple[Problem, ...] = ()
    """What cannot be read. A path starts within the event, and is empty if no one key is at fault."""
    findings: tuple[Finding, ...] = ()
    obstacles: tuple[Finding, ...] = ()
    row: Event | None = None
    """Only if it is accepted."""
    document: Document | None = None

    @property
    def still_open(self) -> list[Finding]:
        """What keeps an accepted event from being called allowed."""
        return left_open(self.document, self.findings, timezone.localdate()) if self.row and self.document else []


def enter(contract: Contract, typed: Data, *, token: str | None = None, by: str = "", base: int | None = None) -> Trial:
    """Write an event if the rules accept it. `base` is the version of the terms that the clerk saw."""
    with transaction.atomic():  # it takes the database's write lock at once, so nothing changes after the ruling
        if token and Event.objects.filter(token=token).exists():
            raise RepeatError
        record = Record.latest(contract)
        if base not in (None, contract.version):
            return Trial((Problem("", "The terms changed after this page was opened. Look them over, and try again."),))
        trial = try_event(record, typed)
        if trial.row and trial.document:
            trial.row.token, trial.row.by = token, by
            trial.row.save()
            if trial.row.type == "signed":
                _fix_terms(record, trial.document, by)
            caches.refresh(contract)
    return trial


def try_event(record: Record, typed: Data) -> Trial:
    if is_held(record, typed["type"]):
        return Trial((Problem("", HELD),))
    if is_blank(typed.get("id")):
        typed = typed | {"id": record.free_key(typed["type"])}
    if problems := tuple(_out_of_place(record, typed)):
        return Trial(problems)
    data, today = record.data, timezone.localdate()
    data["events"].append(typed)
    try:
        document = read(data)
        event = known_or(document.events, ())[-1]
        if event.date > today:
            return Trial((Problem("", "This day has not come yet. Enter it once it has happened.", ("date",)),))
        if event.type != "payment" and event.amount_usd == ZERO:
            return Trial((Problem("", "This must be more than zero.", ("amount_usd",)),))
        ruling = rule_on_last_event(document, today, funds.left(), awards_beside(record.contract, document))
    except InputError as error:
        return Trial(tuple(_within_the_event(problem, data) for problem in error.problems))
    if problems := tuple(_unchecked_remarks(record, event)):
        return Trial(problems, ruling.findings, ruling.obstacles, None, document)
    if event.type == "claim" and ruling.accepted:
        typed = typed | {"covers": _covered_by(event, document)}
    row = row_for(record.contract, event.subject, event, typed) if ruling.accepted else None
    return Trial((), ruling.findings, ruling.obstacles, row, document)


def _unchecked_remarks(record: Record, event: EventBlock) -> Iterator[Problem]:
    """The count shows that the clerk saw them all, even if an import has added one since the form was opened."""
    may_be = (len(record.remarks),) if record.remarks_to_check(event.type) else (len(record.remarks), None)
    if event.remarks_checked not in may_be:
        yield Problem("", _TICK)


def _covered_by(claim: EventBlock, document: Document) -> list[str | None]:
    """The payments are named in the claim as it is entered, so that no later entry can change them."""
    requests = sent_requests(replay(document, law_for(document, claim.date)))
    return [payment.id for request in requests if request.claim is claim for payment in request.payments]


def may_have(record: Record, event_type: str) -> bool:
    return record.signed or event_type in BEFORE_SIGNING


def is_held(record: Record, event_type: str) -> bool:
    """Money must not move on terms that somebody has begun to correct."""
    return record.has_pending_correction and event_type in _MOVE_MONEY


def _out_of_place(record: Record, typed: Data) -> Iterator[Problem]:
    required, _ = ((), ()) if "lines" in typed else KEYS.get(typed["type"], ((), ()))
    if typed.get("lines") == []:
        yield Problem("", "Give an amount for at least one practice.")
    if typed["type"] == SETTLING and not record.unsettled_remarks:
        yield Problem("", "This contract has no difference to settle.")
        return
    for key in (key for key in ("date", *required) if is_blank(typed.get(key))):
        yield Problem("", _TICK if key == "remarks_checked" else "This must be given.", (key,))
    if record.signed:
        if typed["type"] == "signed":
            yield Problem("", "This contract is signed already.")
    elif typed["type"] not in BEFORE_SIGNING or "practice" in typed:
        yield Problem("", "The contract must be signed first.")
    elif typed["type"] == "signed":
        if not record.contract.summary.landowner or not practices_in(record.terms):
            yield Problem("", "The terms must name the landowner and at least one practice.")
        if record.contract.summary.stage == Stage.ENDED:
            yield Problem("", "This draft was closed. Reverse that first.")


def _within_the_event(problem: Problem, data: Data) -> Problem:
    message = problem.reason
    if problem.path[:2] == ("events", len(data["events"]) - 1):
        return Problem("", message, problem.path[2:])
    return Problem("", place_in_words(problem.path, data) + ": " + message)


def _fix_terms(record: Record, document: Document, by: str) -> None:
    """Keep the terms as signed. An award that was left at the maximum becomes that sum, whatever changes later."""
    awards = awards_at_signing(document).values()
    practices = [
        practice | ({} if award is None else {"grant_usd": str(award.dollars)})
        for practice, award in zip(practices_in(record.terms), awards, strict=True)
    ]
    contract = record.contract
    contract.terms.create(data=record.terms | {"practices": practices}, reason="As signed", by=by)
    contract.draft, contract.version = None, contract.version + 1
    contract.save()
