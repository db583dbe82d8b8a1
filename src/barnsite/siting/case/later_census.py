"""What a later census shows to have been kept since a day, and whether that may be kept without an approval."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import groupby

from barnsite.core.facts import UNKNOWN, Truth, Unknown, any_of, unknown
from barnsite.core.findings import Cure, Evidence, Finding, Outcome, Remedy
from barnsite.core.messages import say
from barnsite.core.words import long_date
from barnsite.law.in_force import Rule
from barnsite.siting.animal_units import Size, census_size, count
from barnsite.siting.approval import by_the_herd, is_required, never_approved
from barnsite.siting.documents.case import event_type
from barnsite.siting.documents.facility import Facility
from barnsite.siting.documents.herd import Period
from barnsite.siting.documents.proceedings import ENDINGS, Proceeding, Round
from barnsite.siting.farm import Farm

Census = tuple[Period, ...]


def from_the_day(census: Census, day: date) -> Census:
    return tuple(period.but(first=max(period.first, day)) for period in census if period.last >= day)


def by_what_stood(farm: Farm, proceeding: Proceeding, before: date, as_of: date) -> Iterator[tuple[Round, Census]]:
    """The later census under each approval, or lack of one, that dates from before a day."""

    def governing(day: date) -> Round:
        return next(p for p in farm.application.proceedings(day) if p.ordinance == proceeding.ordinance).governing

    days = sorted({date.min, *(event.date for round_ in proceeding.rounds for event in round_.events)})
    stood = ((day, governing(day)) for day in days)
    changes = [next(same) for _, same in groupby(stood, lambda e: e[1].approval and (e[1].approval, e[1].modification))]
    lasts = [*(day - timedelta(days=1) for day, _ in changes[1:]), as_of]
    for (first, round_), last in zip(changes, lasts, strict=True):
        since = from_the_day(farm.application.later_census, first)
        census = tuple(period.but(last=min(period.last, last)) for period in since if period.first <= last)
        if census and first < before:
            yield round_, census


def carried_on(census: Census, since: date, as_of: date) -> Census:
    """As if its first herd had been kept since a day, and its last until today."""
    start, end = min(period.first for period in census), max(period.last for period in census)
    return tuple(
        period.but(
            first=since if period.first == start else period.first,
            last=max(end, as_of) if period.last == end else period.last,
        )
        for period in census
    )


def sizes_kept(farm: Farm, census: Census) -> tuple[Size, Size]:
    """What a later census comes to with the animals of related facilities, and without them."""
    days = farm.law.number("census_days")
    question = f"It lists fewer than {days.shown} in any one year. What was kept on the other days?"
    own = census_size(farm.law, census, unknown("later_census", question))
    if farm.application.facility.others and not isinstance(own.units, Unknown):
        return count(farm.law, farm.application.but(herd=UNKNOWN, census=census))[0], own
    return own, own


def without_an_approval(farm: Farm, proceeding: Proceeding, as_of: date) -> Iterator[Finding]:
    """With no approval standing, a farm may keep only as many animals as need none."""
    if not (given := farm.application.later_census):
        return
    ended, days = ended_on(proceeding), farm.law.number("census_days")
    rule, none = farm.law.rule("ATCP 51.04", None, days), f"No approval by {proceeding.who} stands among the events"
    census = from_the_day(given, ended or date.min)
    if ended and not any(period.first <= as_of for period in census):
        message = f"{none}, and the later census lists no day from {long_date(ended)} to {long_date(as_of)}."
        yield rule.needs(unknown("later_census", f"What has been kept since {long_date(ended)}?"), message)
        return
    rule, kept = rule.read("census").on(Evidence.COMPUTED), sizes_kept(farm, census)[0]
    required = _needs_approval(farm, proceeding, kept)
    if required is False:
        longer = carried_on(census, ended or min(period.first for period in census), as_of)
        if _needs_approval(farm, proceeding, sizes_kept(farm, longer)[0]) is not False:
            required = unknown("later_census", "What was kept before its first day and after its last?")
    shows = f"{none}, and the later census shows {kept} kept on {days.shown} or more"
    uncounted = [f"The days before {long_date(ended)} are not counted."] if ended and census != given else []
    if isinstance(required, Unknown):
        yield rule.needs(required, f"{none}, and it is not known whether the animals that are kept need one.")
    elif not required and _leans_on_a_lost_approval(farm, proceeding, kept):
        message = f"{shows}. Only the facility's earlier approval covers them, and that may be one that has ended."
        cure = "If it is, write none under " + Facility.mention("approved_au", "facility") + "."
        yield rule.needs_decision(message, measured=str(kept)).advising(cure)
    elif not required:
        yield rule.meets(f"{shows}, which need none.", measured=str(kept)).advising(*uncounted)
    elif ended:
        message = f"{shows}. Keeping them needs an approval."
        finding = unless_ordered(rule, proceeding, rule.fails(message, measured=str(kept)))
        yield finding.advising(*uncounted)
    else:
        finding = rule.needs_decision(f"{shows}. Keeping them needs an approval.", measured=str(kept))
        advice = say("If one was given, add ", event_type("approved"), " to the events.")
        yield finding.advising(advice).cured_by(Cure(Remedy.RECORD_EVENT, "approved"))


def unless_ordered(rule: Rule, proceeding: Proceeding, finding: Finding) -> Finding:
    """A farm that may have won its appeal from a denial is asked for the approval before it is failed."""
    if finding.outcome is not Outcome.FAILS or not proceeding.result.may_be_owed_approval:
        return finding
    message = f"{finding.message} The denial may not stand after the appeal, and no new decision is recorded."
    advice = say("If an approval was ordered and given, add ", event_type("approved"), " to the events.")
    asked = rule.needs_decision(message, measured=finding.measured, limit=finding.limit)
    return asked.advising(advice).cured_by(Cure(Remedy.RECORD_EVENT, "approved"))


def ended_on(proceeding: Proceeding) -> date | None:
    """The day since which the events show that no approval stands. None before any decision or withdrawal."""
    events = (event for round_ in proceeding.rounds for event in round_.events)
    ends = (e for e in events if e.type in (*ENDINGS, "approval_withdrawn") or e.outcome in ("reversed", "reinstated"))
    return max((event.date for event in ends), default=None)


def may_need_approval(farm: Farm, proceeding: Proceeding, kept: Size) -> Truth:
    """Whether the animals need an approval, if none that these events tell of is counted."""
    required = _needs_approval(farm, proceeding, kept)
    return _leans_on_a_lost_approval(farm, proceeding, kept) if required is False else required


def _leans_on_a_lost_approval(farm: Farm, proceeding: Proceeding, kept: Size) -> bool:
    """A second application gives as the facility's earlier approval the one that the first application won."""
    first = next(filter(None, (round_.first("approved") for round_ in proceeding.rounds)), None)
    if not (first and any(round_.first("received") for round_ in proceeding.rounds_after(first))):
        return False
    return _needs_approval(never_approved(farm), proceeding, kept) is not False


def _needs_approval(farm: Farm, proceeding: Proceeding, kept: Size) -> Truth:
    ordinances = (proceeding.ordinance,) if proceeding.ordinance else farm.ordinances
    return any_of(*(is_required(by_the_herd(replace(farm, size=kept), each)) for each in ordinances))
