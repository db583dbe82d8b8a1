"""The town or county that sends a paper, and what all its letters share."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from barnsite.core.errors import refusal
from barnsite.core.facts import known_or
from barnsite.core.findings import Finding
from barnsite.core.words import long_date, quoted, suggestion
from barnsite.law.entries import link
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.parts import PROVISIONAL, joined, or_blank
from barnsite.reports.papers.tree import Blank, Block, Link, NewPage, Paragraph, Signatures, Strong, Text, Title
from barnsite.siting.case import happenings
from barnsite.siting.case.clocks import clocks
from barnsite.siting.case.deadline import Deadline
from barnsite.siting.documents.case import Contact, Notice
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
        return or_blank(self.label, "town or county", 28)

    @property
    def in_a_sentence(self) -> Text:
        """With the article that English puts before `Town of Example`, and not before `Example County`."""
        return ("the ", self.name) if self.label.lower().split()[1:2] == ["of"] else self.name

    @property
    def contact(self) -> Contact:
        return self.proceeding.ordinance.contact if self.proceeding.ordinance else Contact()

    @property
    def round(self) -> Round:
        return self.proceeding.current

    @property
    def notice(self) -> Notice:
        return happenings.notice_of(self.dossier.application, self.proceeding)

    @property
    def hearing(self) -> happenings.Hearing | None:
        return happenings.hearing(self.dossier.application, self.proceeding, self.dossier.review.as_of)

    @property
    def findings(self) -> list[Finding]:
        return [f for f in self.dossier.review.findings if f.authority in (None, self.proceeding.authority)]

    def day_of(self, event_type: str) -> date | None:
        """The latest such event since the application was last filed."""
        for round_ in reversed(self.proceeding.rounds):
            if event := round_.last(event_type):
                return event.date
            if round_.last("received"):
                break
        return None

    def deadline(self, name: str, known_on: date | None = None) -> Deadline | None:
        """A deadline that has its day, as the events up to a letter's date leave it."""
        dossier = self.dossier
        events = tuple(event for event in dossier.application.events if event.date <= (known_on or date.max))
        found = clocks(dossier.application.but(events=events), dossier.farm.law, dossier.review.as_of)
        deadline = next(c for c in found if c.proceeding.authority == self.proceeding.authority).current.get(name)
        return deadline if deadline and deadline.day else None

    def period(self, id_: str) -> Text:
        """A legal number in words, marked if it is only recalled."""
        value = self.dossier.farm.law.number(id_)
        return value.shown, "" if value.firm else PROVISIONAL

    def letterhead(self, title: str) -> Title:
        contact = self.contact
        ways = [or_blank(contact.address, "address", 40), *filter(None, [contact.phone, contact.email])]
        return Title(title, self.name, joined(ways, " · "))

    def heading(self, day: date | None, addressee: Contact) -> Iterator[Block]:
        """A letter's date, its addressee and its subject."""
        application = self.dossier.application
        yield Paragraph(or_blank(day, "date of mailing"))
        lines = [or_blank(addressee.name, "name", 40), addressee.title, or_blank(addressee.address, "address", 40)]
        yield Paragraph(joined(filter(None, lines), "\n"))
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


def under(cite: str) -> Text:
    return " (", Link(cite, link(cite)), ")"
