"""ATCP 51.30: entries of an ordinance that look like slips, and that would let a farm off."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from barnsite.core.days import add_years
from barnsite.core.facts import given_both
from barnsite.core.findings import Doubt, Finding, Part, Topic
from barnsite.core.words import feet, listed, long_date, number
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.facility import Facility
from barnsite.siting.documents.ordinance import Ordinance, Setbacks
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.farm import Farm

_OF_THEM_ALL = Rules[Farm](Topic.SIZE)
_OF_THE_REQUIREMENT = Rules[Farm, Ordinance](Topic.SIZE)
_OF_THE_SETBACKS = Rules[Farm, Ordinance, Setbacks](Topic.LOCATION)


def review(farm: Farm) -> Part:
    of_each = (f.but(authority=farm.authority(each)) for each in farm.ordinances for f in _doubts(farm, each))
    return Part((*of_each, *_OF_THEM_ALL.apply(farm.law, None, farm)))


def on_the_requirement(farm: Farm, ordinance: Ordinance) -> Iterator[Finding]:
    """The doubts on whether the ordinance requires approval yet, or still."""
    return _OF_THE_REQUIREMENT.apply(farm.law, None, farm, ordinance)


def on_the_earlier_approval(farm: Farm, ordinance: Ordinance) -> Iterator[Finding]:
    """The doubt on whether it was this town or county that gave it."""
    if not farm.application.facility.has_an_answer_for(ordinance.label()):
        yield from _OF_THEM_ALL.apply(farm.law, None, farm)


def _doubts(farm: Farm, ordinance: Ordinance) -> Iterator[Finding]:
    yield from on_the_requirement(farm, ordinance)
    if ordinance.governs_siting and isinstance(ordinance.setbacks, Setbacks):
        yield from _OF_THE_SETBACKS.apply(farm.law, None, farm, ordinance, ordinance.setbacks)


@_OF_THEM_ALL.under(CONSISTENCY)
def one_approval_for_several(rule: Rule, farm: Farm) -> Iterator[Finding]:
    """A town's approval is not the county's, so each that shares the number must be said to have given it."""
    facility, approved = farm.application.facility, farm.application.facility.approved_au
    counted = [
        each for each in farm.ordinances if each.governs_siting and facility.approved_by(each.label()) == approved
    ]
    sharing = [each.who for each in counted]
    if len(sharing) < 2 or not isinstance(approved, Decimal) or not approved:
        return
    if all(facility.has_an_answer_for(each.label()) for each in counted):
        return
    if farm.size.test(lambda units: given_both(units, approved, Decimal.__le__)).truth is not False:
        doubt = Doubt("approved number", f"{number(approved, 3)} animal units", f"{len(sharing)} ordinances")
        message = f"One earlier approval of {doubt.stated} is counted under {listed(sharing)}."
        cure = "Answer " + Facility.mention("by_authority", "facility") + " for each, with none where it gave none."
        yield doubted(rule, farm.application, doubt, message, cure)


@_OF_THE_REQUIREMENT.under(CONSISTENCY)
def requirement_far_off(rule: Rule, farm: Farm, ordinance: Ordinance) -> Iterator[Finding]:
    if ordinance.governs_siting:
        yield from _far_off(rule, farm, f"approval requirement of {ordinance.who}", ordinance.effective_on)


@_OF_THE_REQUIREMENT.under(CONSISTENCY)
def own_approval_as_earlier(rule: Rule, farm: Farm, ordinance: Ordinance) -> Iterator[Finding]:
    """A herd that an earlier approval covers would not have been approved again."""
    application, approved = farm.application, farm.application.facility.approved_by(ordinance.label())
    if not (application.events and isinstance(approved, Decimal) and approved):
        return
    rounds = (round_ for each in application.proceedings() if each.ordinance == ordinance for round_ in each.rounds)
    own = next(filter(None, (round_.first("approved") for round_ in rounds)), None)
    if own and farm.size.test(lambda units: given_both(units, approved, Decimal.__le__)).truth is not False:
        stated = f"{number(approved, 3)} animal units"
        doubt = Doubt(f"earlier approval by {ordinance.who}", stated, f"approved {long_date(own.date)}")
        message = (
            f"An earlier approval of {stated} would cover this herd, yet {ordinance.who} approved this application "
            f"on {long_date(own.date)}. The two may be the same approval."
        )
        cure = "Under " + Facility.mention("approved_au", "facility") + ", give only what came before this application."
        yield doubted(rule, application, doubt, message, cure)


@_OF_THE_SETBACKS.under(CONSISTENCY)
def setbacks_far_off(rule: Rule, farm: Farm, ordinance: Ordinance, setbacks: Setbacks) -> Iterator[Finding]:
    return _far_off(rule, farm, f"setbacks of {ordinance.who}", setbacks.effective_on)


def _far_off(rule: Rule, farm: Farm, what: str, day: object) -> Iterator[Finding]:
    if isinstance(day, date) and day > add_years(farm.filed_on, 1):
        message = f"The {what} would take effect on {long_date(day)}, more than a year after the filing date."
        doubt = Doubt(f"date of the {what}", long_date(day), f"filed {long_date(farm.filed_on)}")
        yield doubted(rule.read("doubted_ordinance"), farm.application, doubt, message)


@_OF_THE_SETBACKS.under(CONSISTENCY)
def shorter_for_the_larger(rule: Rule, farm: Farm, ordinance: Ordinance, setbacks: Setbacks) -> Iterator[Finding]:
    large = farm.law.number("large_facility")
    if farm.size.test(large.holds_for).truth is False:
        return
    for what, usual, when_large in (
        ("property line", setbacks.property_line_ft, setbacks.property_line_1000au_ft),
        ("road", setbacks.road_ft, setbacks.road_1000au_ft),
    ):
        if isinstance(usual, Decimal) and isinstance(when_large, Decimal) and when_large < usual:
            id_ = f"{what} setback of {ordinance.who}"
            message = (
                f"The {id_} is given as {feet(when_large)} at {large.shown} or more, but as {feet(usual)} for a "
                "smaller farm. If there is no other setback at that size, the answer is none."
            )
            doubt = Doubt(id_, feet(when_large), feet(usual))
            yield doubted(rule.read("doubted_ordinance"), farm.application, doubt, message)
