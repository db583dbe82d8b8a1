"""What the page tells a neighbor, in plain words. It quotes no finding and no comment, since those may name people."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from barnsite.core.facts import known_or
from barnsite.core.words import long_date, number, sentence, upper_first
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.letters import Sender
from barnsite.reports.papers.proposal import herd_in_words, stated_units
from barnsite.siting.case.happenings import Hearing, standing
from barnsite.siting.documents.proceedings import ENDINGS
from barnsite.siting.documents.structure import Structure

Line = tuple[str, str]
"""A label and what stands beside it."""

_KINDS = {
    "housing": "animal housing",
    "milking_parlor": "milking parlor",
    "animal_lot": "outdoor animal lot",
    "waste_storage": "manure storage",
    "feed_storage": "feed storage",
    "manure_pile": "manure pile",
}
_STATUSES = {"new": "to be built", "altered": "to be altered", "existing": "already there", "closing": "to be closed"}
_ASK = "Ask the clerk to confirm that day."


@dataclass(frozen=True, slots=True)
class Deciding:
    """One town or county that decides, and how to be heard before it."""

    name: str
    standing: str
    being_heard: list[Line]
    last_day_to_appeal: str


def structure_in_words(structure: Structure) -> str:
    facts = (_KINDS[structure.kind], _STATUSES.get(known_or(structure.status, "")))
    return f"{upper_first(structure.id)} ({', '.join(filter(None, facts))})"


def opening(dossier: Dossier) -> str:
    application = dossier.application
    who = known_or(application.applicant.name, "") or known_or(application.name, "A farm")
    what = {"new": "start a livestock farm", "expanded": "expand a livestock farm"}.get(
        known_or(dossier.farm.kind, ""), "start or expand a livestock farm"
    )
    if dossier.review.figures["approval_required"] is False:
        return (
            f"{who} plans to {what}. On the facts given it needs no siting approval, "
            "so there may be no hearing and no decision to appeal."
        )
    has_applied = known_or(application.filed_on, None) or application.events
    return f"{who} {'has applied' if has_applied else 'is preparing to apply'} for approval to {what}."


def proposed(dossier: Dossier) -> Iterator[tuple[str, list[str]]]:
    application = dossier.application
    county = known_or(application.county, "")
    if place := ", ".join(filter(None, [known_or(application.location, ""), county and f"{county} County"])):
        yield "Where", [place]
    if animals := herd_in_words(application):
        yield "Animals, at full size", animals
    if size := _size(dossier):
        yield "Size", [f"{size} The state uses these units to compare farms with different animals."]
    for status, words in [*_STATUSES.items(), ("", "other structures")]:
        if structures := [each for each in dossier.farm.structures if known_or(each.status, "") == status]:
            yield upper_first(words), [_with_area(structure) for structure in structures]


def _size(dossier: Dossier) -> str:
    """The figure of the mailed notice comes first."""
    stated, units = stated_units(dossier.application), dossier.review.figures["animal_units"]
    applied = "" if stated is None else f"{number(stated, 4)} animal units"
    if units is None or (stated is not None and abs(stated - units) < 1):
        return applied and f"{applied}."
    about = "about " * any(each.provisional for each in dossier.review.highlighted("animal_units"))
    counted = f"{about}{number(units, 1)} animal units"
    return (
        f"The application is for {applied}. The animals that it lists come to {counted}."
        if applied
        else sentence(counted)
    )


def _with_area(structure: Structure) -> str:
    area = known_or(structure.top_area_sqft, None)
    return f"{upper_first(structure.id)}: {_KINDS[structure.kind]}" + (f", {number(area, 0)} sq ft" if area else "")


def deciding(sender: Sender) -> Deciding:
    """Of what is only planned, the page tells of nothing but a hearing."""
    name, so_far = sender.label or "Your town or county", sender.so_far
    return Deciding(name, _standing(so_far), list(_being_heard(so_far, sender.hearing)), _last_day_to_appeal(so_far))


def _standing(sender: Sender) -> str:
    stands, today = standing(sender.proceeding), sender.dossier.review.as_of
    if sender.round.last(*ENDINGS):
        return stands
    undecided = f"{stands} No new decision is recorded yet." if stands else "No decision is recorded yet."
    deadline = sender.deadline("decision", today)
    if not (deadline and deadline.day):
        return undecided
    verb = "was" if deadline.day < today else "is"
    if deadline.provisional:
        return f"{undecided} One {verb} expected by about {long_date(deadline.day)}. {_ASK}"
    return f"{undecided} One {verb} due by {long_date(deadline.day)}, unless the time is extended."


def _being_heard(sender: Sender, hearing: Hearing | None) -> Iterator[Line]:
    today, notice, contact = sender.dossier.review.as_of, sender.notice, sender.contact
    is_over = bool(sender.round.last(*ENDINGS))
    if hearing:
        yield "Hearing", sentence(("It was set for " if hearing.is_past(today) else "") + hearing.words)
    elif not is_over:
        yield "Hearing", "None is set yet. Ask the clerk whether and when there will be one."
    if notice.comments_due_on or not is_over:
        yield "Written comments", _comments_due(notice.comments_due_on, today)
    ways = [", ".join(filter(None, [contact.name, contact.title])), contact.address, contact.phone, contact.email]
    yield "Whom to contact", "\n".join(filter(None, ways)) or "The clerk of the town or county."
    yield "The application", sentence("Read it at " + (notice.inspect_at or contact.address or "the clerk's office"))


def _comments_due(day: date | None, today: date) -> str:
    if day is None:
        return "No last day is set. Send yours before the decision is made."
    return f"They were due by {long_date(day)}." if day < today else f"Send yours by {long_date(day)}."


def _last_day_to_appeal(sender: Sender) -> str:
    deadline = sender.deadline("appeal", sender.dossier.review.as_of)
    if not (deadline and deadline.day):
        return ""
    safe = deadline.safe_day or deadline.day
    if deadline.provisional:
        return f"The last day to appeal this decision appears to be {long_date(safe)}. {_ASK}"
    if deadline.day < sender.dossier.review.as_of:
        return f"The last day to appeal this decision was {long_date(deadline.day)}."
    return f"To appeal this decision, file by {long_date(safe)}."
