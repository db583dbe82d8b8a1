"""A document's deadlines and where its case stands: what `barnsite deadlines`, the papers and the office show."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from barnsite.core.facts import known_or
from barnsite.core.messages import mention, say
from barnsite.core.words import counted, long_date
from barnsite.siting.audit.filing import filings
from barnsite.siting.audit.review import law_on
from barnsite.siting.case.clocks import clocks
from barnsite.siting.case.deadline import Deadline, Status
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.ordinance import Ordinance
from barnsite.siting.farm import law_for


@dataclass(frozen=True, slots=True)
class Docket:
    title: str
    as_of: date
    deadlines: tuple[Deadline, ...]
    """By their days; those that have none yet come last."""
    stages: tuple[tuple[str, str], ...] = ()
    """Each town or county, and where the case stands there."""
    notes: tuple[str, ...] = ()

    @property
    def overdue(self) -> list[Deadline]:
        return [deadline for deadline in self.deadlines if deadline.status is Status.OVERDUE]


def case_docket(application: Application, as_of: date) -> Docket:
    every = [d for each in clocks(application, law_for(application, as_of), as_of) for d in each.deadlines]
    stages = tuple((proceeding.who, proceeding.stage) for proceeding in application.proceedings(as_of))
    return Docket(application.shown_name, as_of, _by_day(every), stages, tuple(_notes(application, as_of)))


def ordinance_docket(ordinance: Ordinance, as_of: date) -> Docket:
    law = law_on(as_of)
    every = [filing.deadline for filing in filings(ordinance, law) if isinstance(filing.deadline, Deadline)]
    notes = (
        ()
        if every
        else (
            say(
                "No clock runs until it is known when the ordinance was enacted. Fill in ",
                Ordinance.mention("enacted_on"),
                ".",
            ),
        )
    )
    return Docket(ordinance.shown_name, as_of, _by_day(every), notes=notes)


def _by_day(deadlines: list[Deadline]) -> tuple[Deadline, ...]:
    return tuple(sorted(deadlines, key=lambda deadline: deadline.day or date.max))


def _notes(application: Application, as_of: date) -> Iterator[str]:
    if not application.events:
        day = known_or(application.filed_on, as_of)
        first = mention(f"events: [{{date: {day}, type: received}}]", "the day that the application was received.")
        yield "No clock runs until an event is recorded. Start with " + first
    if later := sum(event.date > as_of for event in application.events):
        yield f"{counted(later, 'event is', 'events are')} dated after {long_date(as_of)}, and taken as planned."
