"""The town or county that sends a paper, and what all its letters share."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from barnsite.core.errors import refusal
from barnsite.core.facts import known_or
from barnsite.core.findings import Finding
from barnsite.core.words import listed, long_date, quoted, sentence, suggestion
from barnsite.law.entries import link
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.outgoing import recalled
from barnsite.reports.papers.parts import PROVISIONAL, joined, warning
from barnsite.reports.papers.tree import Blank, Block, Link, NewPage, Paragraph, Signatures, Strong, Text, Title
from barnsite.siting.case import happenings
from barnsite.siting.case.clocks import clocks
from barnsite.siting.case.deadline import Deadline
from barnsite.siting.documents.case import CaseEvent, Contact, Notice
from barnsite.siting.documents.proceedings import Proceeding, Round, is_for


@dataclass(frozen=True, slots=True)
class Sender:
    dossier: Dossier
    proceeding: Proceeding

    @property
    def label(self) -> str:
        return (self.proceeding.ordinance and self.proceeding.ordinance.label()) or ""

    @property
    def name(self) -> Text:
        return self.label or Blank("town or county", 28, self._key("name"))

    @property
    def in_a_sentence(self) -> Text:
        """With the article that English puts before `Town of Example`, and not before `Example County`."""
        return ("the ", self.name) if self.label.lower().split()[1:2] == ["of"] else self.name

    @property
    def contact(self) -> Contact:
        return self.proceeding.ordinance.contact if self.proceeding.ordinance else Contact()

    @property
    def address(self) -> Text:
        return self.contact.address or Blank("office's address", 40, self._key("contact.address"))

    def _key(self, name: str) -> str:
        """Of a fact in its ordinance."""
        return f"ordinance.{self.label or 1}.{name}" if self.proceeding.ordinance else "ordinance"

    @property
    def applicant(self) -> Text:
        return self.dossier.application.applicant.name or Blank("applicant's name", 40, "applicant.name")

    @property
    def location(self) -> Text:
        return self.dossier.application.location or Blank("facility's location", 50, "location")

    @property
    def round(self) -> Round:
        return self.proceeding.current

    @property
    def so_far(self) -> "Sender":
        """Without the events that are only planned."""
        proceedings = self.dossier.application.proceedings(self.dossier.review.as_of)
        return Sender(self.dossier, next(each for each in proceedings if each.authority == self.proceeding.authority))

    @property
    def notice(self) -> Notice:
        return happenings.notice_of(self.dossier.application, self.proceeding)

    @property
    def hearing(self) -> happenings.Hearing | None:
        return happenings.hearing(self.dossier.application, self.proceeding, self.dossier.review.as_of)

    @property
    def findings(self) -> list[Finding]:
        return [f for f in self.dossier.review.findings if f.authority in (None, self.proceeding.authority)]

    @property
    def unmet_elsewhere(self) -> list[Finding]:
        """What fails or is open under another town's or county's ordinance, and is not found so under this one."""
        own = {(f.cite, f.subject, f.outcome) for f in self.findings}
        return [
            f for f in self.dossier.review.findings if not f.outcome.ok and (f.cite, f.subject, f.outcome) not in own
        ]

    def others_warning(self) -> Iterator[Block]:
        return warning("Not met under another town's or county's ordinance", self.unmet_elsewhere)

    def latest(self, *event_types: str) -> CaseEvent | None:
        """The latest such event since the application was last filed."""
        for round_ in reversed(self.proceeding.rounds):
            if event := round_.last(*event_types):
                return event
            if round_.last("received"):
                break
        return None

    def day_of(self, event_type: str) -> date | None:
        return event.date if (event := self.latest(event_type)) else None

    @property
    def filed_on(self) -> date | None:
        """The day of its own receipt. Another's is never taken for it."""
        application = self.dossier.application
        if any(event.type == "received" for event in application.events):
            return self.proceeding.receipt.date if self.proceeding.receipt else None
        return known_or(application.filed_on, None)

    def hearing_as_of(self, day: date | None) -> str:
        """What a letter of that date says of the hearing, as a sentence. Empty if none is set."""
        day = day or self.dossier.review.as_of
        if not (hearing := happenings.hearing(self.dossier.application, self.proceeding, day)):
            return ""
        return sentence(f"A hearing {'was held on' if hearing.is_past(day) else 'is set for'} {hearing.words}")

    def hearing_points(self, day: date | None) -> Iterator[str]:
        day = day or self.dossier.review.as_of
        hearing = happenings.hearing(self.dossier.application, self.proceeding, day)
        if hearing and hearing.day and not hearing.is_past(day):
            if lacking := [what for what, given in (("time", hearing.time), ("place", hearing.place)) if not given]:
                yield f"The timeline gives no {listed(lacking, 'or')} for the hearing, so the letter gives none."
            if self.notice.hearing:
                yield f"The hearing is taken from the timeline. These words are not used: {self.notice.hearing}"

    def deadline(self, name: str, known_on: date | None = None) -> Deadline | None:
        """A deadline that has its day, as the events up to a letter's date leave it."""
        dossier = self.dossier
        events = tuple(event for event in dossier.application.events if event.date <= (known_on or date.max))
        found = clocks(dossier.application.but(events=events), dossier.farm.law, dossier.review.as_of)
        deadline = next(c for c in found if c.proceeding.authority == self.proceeding.authority).binding.get(name)
        return deadline if deadline and deadline.day else None

    def period(self, id_: str) -> Text:
        """A legal number in words, marked if it is only recalled."""
        value = self.dossier.farm.law.number(id_)
        return value.shown, "" if value.firm else PROVISIONAL

    def letterhead(self, title: str) -> Title:
        ways = [self.address, *filter(None, [self.contact.phone, self.contact.email])]
        return Title(title, self.name, joined(ways, " · "))

    def heading(self, day: date | None, *addressee: Text) -> Iterator[Block]:
        """A letter's date, the lines of its address, and its subject."""
        application = self.dossier.application
        yield Paragraph(dated(day, "date of mailing"))
        if addressee:
            yield Paragraph(joined(filter(None, addressee), "\n"))
        name, case = known_or(application.name, ""), application.case_number
        subject = "Re: Application for approval of a livestock facility" + f", {name}" * bool(name)
        yield Paragraph(Strong(subject + f" (case {case})" * bool(case)))

    def signature(self) -> Signatures:
        return Signatures([", ".join(filter(None, [self.contact.name, self.contact.title, self.label])) or "Signed"])


def senders(dossier: Dossier) -> list[Sender]:
    """Every town or county that decides the case, or the one that was asked for."""
    everyone = [Sender(dossier, proceeding) for proceeding in dossier.application.proceedings()]
    asked = [sender for sender in everyone if is_for(dossier.authority or "", sender.proceeding.ordinance)]
    if not asked:
        hint = suggestion(dossier.authority or "", [sender.label for sender in everyone])
        raise refusal(dossier.loaded.source.name, f"No siting ordinance is named {quoted(dossier.authority)}. {hint}")
    return asked


def from_each(dossier: Dossier, write: Callable[[Sender], Iterable[Block]]) -> list[Block]:
    return apart(write(sender) for sender in senders(dossier))


def apart(parts: Iterable[Iterable[Block]]) -> list[Block]:
    """Each part on pages of its own."""
    return [block for part in parts for block in (NewPage(), *part)][1:]


def due(deadline: Deadline | None) -> Text:
    if deadline is None or deadline.day is None:
        return Blank("date", 18)
    return Strong(long_date(deadline.day)), PROVISIONAL if deadline.provisional else ""


def dated(day: date | None, prompt: str) -> Text:
    """The day of an event, or a blank that the timeline would fill."""
    return long_date(day) if day else Blank(prompt, 26, "events")


def decision_day(deadline: Deadline | None) -> Text:
    """A sentence for the public on when the decision is due. A day that rests on recalled law is only expected."""
    if deadline is None or deadline.day is None:
        return ""
    lead = " We expect to decide by " if deadline.provisional else " In this case, that is by "
    return lead, Strong(long_date(deadline.day)), "."


def deadline_points(what: str, deadline: Deadline | None) -> Iterator[str]:
    if deadline and deadline.day:
        so = "It is therefore given as the day that is expected, not as a certain one."
        yield from recalled(f"{what}, {long_date(deadline.day)},", deadline.rests_on, so)
        for provision in deadline.reworded:
            yield f"{what} does not follow {provision.cite}, which was found to say: {sentence(provision.summary)} {so}"


def under(cite: str) -> Text:
    return " (", Link(cite, link(cite)), ")"
