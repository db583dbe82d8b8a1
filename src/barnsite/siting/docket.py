"""A document's deadlines and where its case stands: what `barnsite deadlines`, the papers and the office show."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from barnsite.core.facts import known_or
from barnsite.core.messages import mention, say
from barnsite.core.words import counted, fold, long_date, sentence, upper_first
from barnsite.law.in_force import Law
from barnsite.siting.audit.filing import filings
from barnsite.siting.audit.review import law_on
from barnsite.siting.case import dates
from barnsite.siting.case.clocks import clocks
from barnsite.siting.case.deadline import Deadline, Status
from barnsite.siting.case.happenings import Hearing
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
    identity: str = ""
    """What tells this case from others, and stays the same as its events change."""

    @property
    def overdue(self) -> list[Deadline]:
        return [deadline for deadline in self.deadlines if deadline.status is Status.OVERDUE]


def case_docket(application: Application, as_of: date) -> Docket:
    law = law_for(application, as_of)
    every = [
        *(d for each in clocks(application, law, as_of) for d in each.deadlines),
        *_hearings(application, law, as_of),
    ]
    stages = tuple((proceeding.who, proceeding.stage) for proceeding in application.proceedings(as_of))
    names = (application.shown_name, known_or(application.county, ""), application.case_number)
    notes, identity = tuple(_notes(application, as_of)), "/".join(map(fold, names))
    return Docket(application.shown_name, as_of, _by_day(every), stages, notes, identity)


def _hearings(application: Application, law: Law, as_of: date) -> Iterator[Deadline]:
    """The hearings that are still to come. The law sets no day for them, but the town's own notice does."""
    notice = law.provision("ATCP 51 App. C")
    for proceeding in application.proceedings():
        heard = (event for round_ in proceeding.rounds for event in round_.events if event.type == "hearing")
        for number, event in enumerate(heard, 1):
            if event.date >= as_of and not proceeding.current.last("withdrawn"):
                yield Deadline(
                    name="hearing",
                    title="Hearing",
                    who=upper_first(proceeding.who),
                    what=sentence(f"Hold the hearing on {Hearing.of(event).words}"),
                    status=Status.RUNNING,
                    day=event.date,
                    safe_day=event.date,
                    cite=notice.cite,
                    url=notice.url,
                    rests_on=(notice,),
                    authority=proceeding.authority,
                    key="/".join(filter(None, [proceeding.authority, "hearing", str(number)])),
                    is_meeting=True,
                )


def ordinance_docket(ordinance: Ordinance, as_of: date) -> Docket:
    law = law_on(as_of)
    every = [filing.deadline for filing in filings(ordinance, law) if isinstance(filing.deadline, Deadline)]
    notes = (
        ()
        if every
        else (
            say(
                "No deadline runs until it is known when the ordinance was enacted. Fill in ",
                Ordinance.mention("enacted_on"),
                ".",
            ),
        )
    )
    return Docket(
        ordinance.shown_name, as_of, _by_day(every), notes=notes, identity=f"ordinance/{fold(ordinance.shown_name)}"
    )


def _by_day(deadlines: list[Deadline]) -> tuple[Deadline, ...]:
    return tuple(sorted(deadlines, key=lambda deadline: deadline.day or date.max))


def _notes(application: Application, as_of: date) -> Iterator[str]:
    if not application.events:
        day = known_or(application.filed_on, as_of)
        first = mention(f"events: [{{date: {day}, type: received}}]", "the day that the application was received.")
        yield "No deadline runs until an event is recorded. Start with " + first
    if later := sum(event.date > as_of for event in application.events):
        yield f"{counted(later, 'event is', 'events are')} dated after {long_date(as_of)}, and taken as planned."
    yield from (remark.message for remark in dates.remarks(application, as_of))
