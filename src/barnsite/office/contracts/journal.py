"""A contract's entries as its page lists them, and what is to be done next."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, starmap

from barnsite.core.facts import known_or
from barnsite.core.findings import Finding, Outcome, Review
from barnsite.core.money import Money
from barnsite.core.words import long_date, sentence, spaced
from barnsite.costshare.balances import practice_balances
from barnsite.costshare.documents.event import Event as EventBlock
from barnsite.costshare.rules.claims import last_day_to_claim
from barnsite.costshare.rules.duties import DUTIES
from barnsite.costshare.stages import awaits_certificate, is_under_way
from barnsite.costshare.standing import PracticeAccount, Standing
from barnsite.costshare.summary import left_to_pay
from barnsite.office.changes import Change, changes
from barnsite.office.contracts.models import Event, Terms
from barnsite.office.contracts.records import HARDSHIP_EVENT, Record, plain
from barnsite.office.contracts.wording import CERTIFIERS, EVENTS, PAYEES
from barnsite.office.paths import with_value


@dataclass(frozen=True, slots=True)
class JournalRow:
    event: Event
    name: str
    remarks: str
    reversal: Event | None
    flags: list[Finding]
    unchecked: bool
    """Whether a rule lacks a fact about it."""

    @property
    def reversible(self) -> bool:
        return self.reversal is None and self.event.type not in ("signed", "reversal")


def is_confidential(event: Event, record: Record) -> bool:
    undone = event.details.get("reverses")
    return any(other.type == HARDSHIP_EVENT for other in record.events if other.key in (event.key, undone))


def rows(record: Record, review: Review | None, *, confidential: bool = False) -> list[JournalRow]:
    """By date, either the entries about a hardship or all the others."""
    reversals = {event.details["reverses"]: event for event in record.events if event.type == "reversal"}
    findings = [finding for finding in review.findings if not finding.outcome.ok] if review else []
    return [
        JournalRow(
            event,
            EVENTS[event.type].name,
            " ".join(sentence(remark) for remark in _remarks(EventBlock.model_validate(plain(event)))),
            reversals.get(event.key),
            [f for f in findings if f.subject == event.key and f.outcome is not Outcome.NEEDS_FACTS],
            any(f.subject == event.key and f.outcome is Outcome.NEEDS_FACTS for f in findings),
        )
        for event in sorted(record.events, key=lambda event: event.date)
        if is_confidential(event, record) == confidential
    ]


def _remarks(event: EventBlock) -> Iterator[str]:
    if isinstance(event.final, bool):
        yield "Final" if event.final else "Partial"
    if event.payee_name or known_or(event.payee, "landowner") != "landowner":
        yield f"To {event.payee_name or PAYEES[str(event.payee)].lower()}"
    if isinstance(event.certified_by, str):
        yield f"Certified by: {CERTIFIERS[event.certified_by].lower()}"
    figures = {"Actual cost": event.actual_cost_usd, "New eligible cost": event.eligible_cost_usd}
    sizes = {"New acres": event.acres, "New years": event.years, "New units": event.quantity}
    yield from (f"{name}: {value}" for name, value in (figures | sizes).items() if value is not None)
    if event.reverses:
        yield f"Reverses {event.reverses}: {event.reason}".rstrip(".")
    yield from (text.rstrip(".") for text in (event.cite, event.note) if text)


def public_versions(record: Record) -> list[tuple[Terms, list[Change]]]:
    """Each version of the terms with what it changed, leaving out whatever is about a hardship."""
    public = [with_value(terms.data, ("hardship",), None) for terms in record.versions]
    later = zip(record.versions[1:], starmap(changes, pairwise(public)), strict=True)
    return [*((terms, []) for terms in record.versions[:1]), *((terms, changed) for terms, changed in later if changed)]


@dataclass(frozen=True, slots=True)
class Task:
    text: str
    type: str
    """Of the event that gets it done."""
    practice: str = ""
    amount: Money | None = None

    @property
    def action(self) -> str:
        return EVENTS[self.type].action


def tasks(standing: Standing) -> Iterator[Task]:
    """What a signed contract waits for, in the usual order."""
    if any(map(is_under_way, standing.accounts.values())):
        for duty in DUTIES:
            if duty.outstanding(standing):
                yield Task(f"Before any payment, {duty.action}.", duty.event)
    for id_, account in standing.accounts.items():
        yield from _practice_tasks(standing, id_, account)


def still_to_pay(standing: Standing, account: PracticeAccount) -> Money | None:
    """Nothing once the whole award is paid, whatever else is not known."""
    return left_to_pay(standing, account) if is_under_way(account) else Money()


def _claim_by(standing: Standing, account: PracticeAccount) -> str:
    year = next(pot.year for held, pot, _ in practice_balances(standing) if held is account)
    return long_date(last_day_to_claim(year, standing.law, extended=account.extended))


def _practice_tasks(standing: Standing, id_: str, account: PracticeAccount) -> Iterator[Task]:
    namesakes = sum(other.practice.name == account.practice.name for other in standing.accounts.values())
    name = f"the {account.practice.name.lower()}" + (f" ({spaced(id_)})" if namesakes > 1 else "")
    if awaits_certificate(standing, id_):
        yield Task(f"Have {name} certified in writing.", "certified", id_)
    if (left := still_to_pay(standing, account)) != Money():
        yield Task(f"Pay for {name}" + (f": up to {left} is left." if left else "."), "payment", id_)
    elif is_under_way(account):
        yield Task(f"No more may be paid for {name}. Release the rest of its award.", "closed", id_)
    if account.paid > account.claimed:
        if standing.other_assistance and "terms_met" not in account.latest:
            yield Task(f"Document that the terms for {name} are met, before claiming.", "terms_met", id_)
        due = account.paid - account.claimed
        yield Task(f"Claim {due} from DATCP for {name}, by {_claim_by(standing, account)}.", "claim", id_, due)
    if account.claimed > account.reimbursed:
        due = account.claimed - account.reimbursed
        yield Task(f"DATCP has yet to reimburse {due} for {name}.", "reimbursement", id_, due)
