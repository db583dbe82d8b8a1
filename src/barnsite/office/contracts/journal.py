"""A contract's entries as its page lists them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import pairwise, starmap

from barnsite.core.errors import InputError
from barnsite.core.facts import known_or
from barnsite.core.findings import Finding, Outcome, Review
from barnsite.core.words import listed, long_date, lower_first, number, sentence
from barnsite.costshare.documents.event import Event as EventBlock
from barnsite.office.changes import Change, changes
from barnsite.office.contracts.models import Event, Terms
from barnsite.office.contracts.records import HARDSHIP_EVENT, Record, standing_of, without_remarks
from barnsite.office.contracts.wording import CERTIFIERS, EVENTS, INSPECTION_RESULTS, PAYEES, practice_title
from barnsite.office.paths import with_value


@dataclass(frozen=True, slots=True)
class JournalRow:
    event: Event
    date: date
    """The event's, unless it is a signing whose date was corrected."""
    name: str
    remarks: str
    reversal: Event | None
    flags: list[Finding]
    unchecked: bool
    """Whether a rule lacks a fact about it."""
    answers: list[Event]
    """The rows that gave it facts later."""
    check: str | None

    @property
    def number(self) -> str:
        """What the county's own books call it."""
        own = self.event.key if self.event.type in ("payment", "change_order") else ""
        return self.check or own

    @property
    def reversible(self) -> bool:
        return self.reversal is None and self.event.type not in ("signed", "reversal")


def is_confidential(event: Event, record: Record) -> bool:
    undone = event.details.get("reverses")
    return any(other.type == HARDSHIP_EVENT for other in record.events if other.key in (event.key, undone))


def rows(
    record: Record, review: Review | None, *, confidential: bool = False, with_costs: bool = True
) -> list[JournalRow]:
    """By date, either the entries about a hardship or all the others."""
    reversals = {event.details["reverses"]: event for event in record.events if event.type == "reversal"}
    findings = [finding for finding in review.findings if not finding.outcome.ok] if review else []
    blocks = {data["id"]: EventBlock.model_validate(data) for data in record.data["events"]}
    names = _practice_names(record)
    lines = [
        JournalRow(
            event,
            blocks[event.key].date,
            EVENTS[event.type].name,
            " ".join(map(sentence, _remarks(blocks[event.key], blocks, names, with_costs=with_costs))),
            reversals.get(event.key),
            [f for f in findings if f.subject == event.key and f.outcome is not Outcome.NEEDS_FACTS],
            any(f.subject == event.key and f.outcome is Outcome.NEEDS_FACTS for f in findings),
            [row for row in record.events if row.details.get("about") == event.key],
            record.check_of(event),
        )
        for event in record.entries
        if is_confidential(event, record) == confidential
    ]
    return sorted(lines, key=lambda line: line.date)


def _practice_names(record: Record) -> dict[str, str]:
    """Empty unless there are several to tell apart."""
    with suppress(InputError):
        if record.signed and len(accounts := standing_of(record.document).accounts) > 1:
            return {id_: lower_first(practice_title(account)) for id_, account in accounts.items()}
    return {}


def _remarks(
    event: EventBlock, events: Mapping[str, EventBlock], names: Mapping[str, str], *, with_costs: bool
) -> Iterator[str]:
    if event.practice and names:
        yield f"For the {names[event.practice]}"
    if event.lines and names:
        yield listed(f"{line.amount_usd} for the {names[line.practice]}" for line in event.lines)
    if isinstance(event.final, bool):
        yield "Final" if event.final else "Partial"
    if event.payee_name or known_or(event.payee, "landowner") != "landowner":
        yield f"To {event.payee_name or PAYEES[str(event.payee)].lower()}"
    if isinstance(event.certified_by, str):
        yield f"Certified by: {CERTIFIERS[event.certified_by].lower()}"
    if event.result:
        yield INSPECTION_RESULTS[event.result]
    costs = {"Actual cost": event.actual_cost_usd, "New eligible cost": event.eligible_cost_usd} if with_costs else {}
    others = {
        "New acres": event.acres,
        "New years": event.years,
        "New units": event.quantity,
        "Installed": event.units_installed and f"{number(event.units_installed)} {event.unit or 'units'}",
        "Inspector": event.inspector,
        "To be put right by": event.repair_by and long_date(event.repair_by),
    }
    yield from (f"{name}: {value}" for name, value in {**costs, **others}.items() if value is not None)
    if event.reverses:
        undone = events[event.reverses]
        what = f"payment {undone.check or undone.id}" if undone.type == "payment" else f"the {undone.noun}"
        yield f"Reverses {what} of {long_date(undone.date)}: {event.reason}".rstrip(".")
    yield from (text.rstrip(".") for text in (event.cite, event.note) if text)


def public_versions(record: Record) -> list[tuple[Terms, list[Change]]]:
    """Each version of the terms with what it changed, leaving out whatever only staff may see."""
    as_entered = next(({"signed_on": str(event.date)} for event in record.events if event.type == "signed"), {})
    public = [as_entered | without_remarks(with_value(terms.data, ("hardship",), None)) for terms in record.versions]
    later = zip(record.versions[1:], starmap(changes, pairwise(public)), strict=True)
    return [*((terms, []) for terms in record.versions[:1]), *((terms, changed) for terms, changed in later if changed)]
