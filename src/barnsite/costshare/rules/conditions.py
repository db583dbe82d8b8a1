"""The known conditions of each practice's own section, in subch. VIII."""

from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from barnsite.core.facts import NONE, Truth, Unknown, any_of, given, known_or, missing, not_, unknown
from barnsite.core.findings import Basis, Evidence, Finding, Note
from barnsite.core.schema import marks_of
from barnsite.core.words import counted, listed, long_date, sentence
from barnsite.costshare.documents.conditions import PracticeConditions, conditions_of
from barnsite.costshare.documents.event import Event
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.practices import CITES
from barnsite.costshare.screening import is_screening
from barnsite.costshare.stacking import DATCP
from barnsite.costshare.standing import PracticeAccount, Standing
from barnsite.costshare.sums import covers, passes, span_of, span_share
from barnsite.law.in_force import Law

_ANSWERS = {
    "nutrient_plan": (True, "the farm follows a nutrient management plan"),
    "sized_for_the_plan": (True, "its capacity follows what the farm needs to meet its nutrient plan"),
    "ground_for_closing": (True, "there is a ground for closing the storage"),
    "routine_manure_removal": (False, "the cost leaves out routine removal of manure"),
    "wpdes_permit": (False, "the farm neither holds nor needs a WPDES permit"),
    "brings_compliance": (True, "it brings the barnyard into compliance"),
    "avoidable_discharge": (False, "the discharge was neither made worse on purpose nor easy to prevent"),
    "cheaper_way": (False, "the eligible cost is no more than that of an equally effective way"),
    "part_of_cropland": (True, "it covers no whole field, pasture or critical area"),
    "commercial_trees": (False, "the cost leaves out trees for sale"),
    "buildings_or_portable": (False, "the cost leaves out buildings, portable equipment and temporary storage"),
    "dnr_told": (True, "DNR was told of any structure by a navigable stream or a fishery"),
    "by_eligible_water": (True, "it lies along eligible water"),
    "crep_eligible": (False, "the land is not eligible for CREP"),
    "keeps_out": (True, "it protects erodible land, a practice or people"),
    "for_water_quality": (True, "it is for livestock only and is needed for water quality"),
    "mends_a_farm_hazard": (True, "all of it is built for a farm to correct a hazard"),
    "lasting_materials": (True, "its materials are lasting"),
    "lot_stays_as_it_is": (True, "the landowner agrees to keep the lots as they are"),
    "part_of_a_system": (True, "it is a needed part of a larger system"),
    "onto_bare_ground": (False, "it sends no water onto unprotected ground"),
    "safe_and_filtered": (True, "its outflow is filtered and it endangers no life or property"),
    "mends_a_violation": (False, "it does not correct a violation of another law"),
    "rubble_riprap": (False, "its riprap is of allowed material"),
    "in_silurian_area": (True, "the land is in an area under s. NR 151.075"),
}
"""For each plain question, the answer that meets its condition, and that condition."""
_GUIDANCE = {"manure_storage": ("nutrient_plan", "sized_for_the_plan"), "conservation_cover": ("nutrient_plan",)}
"""Conditions that are known from DATCP's own pages, and not from the rule's text."""


class SectionCondition(NamedTuple):
    holds: Truth
    words: str
    bases: tuple[Basis, ...] = ()
    only_guidance: bool = False


def condition_findings(standing: Standing, account: PracticeAccount) -> Iterator[Finding]:
    """One finding for each condition that is not met, and one for all the others."""
    practice, law = account.practice, standing.law
    if not has_conditions(standing, practice):
        return
    if is_screening(law) and not practice.conditions and practice.practice != "conservation_cover":
        return  # only an answer can fail a condition, except that a cover's acres and fund can
    rule, conditions = law.rule(CITES[str(practice.practice)], practice.id), list(_conditions(account, law))
    is_current = law.day("conditions_known_from").holds_for(law.on)
    for unmet in (condition for condition in conditions if condition.holds is False):
        message, judging = f"{practice.name} is paid for only if {unmet.words}.", rule.using(*unmet.bases)
        if not is_current:
            yield judging.needs_decision(f"{message} That is today's text. Ask DATCP whether it held at the signing.")
        elif unmet.only_guidance:
            yield judging.needs_decision(f"{message} That is DATCP's guidance, so ask DATCP.")
        else:
            yield judging.fails(message)
    if waiting := [condition for condition in conditions if isinstance(condition.holds, Unknown)]:
        words = listed(condition.words for condition in waiting)
        if certificate := _final_certificate(account):
            finding = rule.on(Evidence.CERTIFIED).meets(
                f"The finished work was certified to follow subch. VIII by {long_date(certificate.date)}."
            )
            yield finding.advising(f"The committee's file should also show that {words}.")
        elif is_current:
            message = f"{practice.name} is paid for only if {words}."
            yield rule.needs(missing(*(condition.holds for condition in waiting)), message)
    elif all(condition.holds for condition in conditions):
        met = listed(condition.words for condition in conditions)
        yield rule.meets(sentence(f"the conditions that barnsite knows are met: {met}"))


def _final_certificate(account: PracticeAccount) -> Event | None:
    """Under s. ATCP 50.40(11)(b) it attests to subch. VIII, so it settles whatever no answer contradicts."""
    events = filter(None, map(account.latest.get, ("certified", "payment")))
    signed = (event for event in events if event.certified_by in ("engineer", "practitioner"))
    return next((event for event in signed if event.is_final or account.finished_on), None)


def has_conditions(standing: Standing, practice: Practice) -> bool:
    """Of the practices that have any, only the buffer is paid as other assistance."""
    key = known_or(practice.practice, "")
    binds = key == "harvestable_buffer" or not standing.other_assistance
    return binds and bool(conditions_of(key)) and CITES[key] in standing.law


def condition_notes(practice: Practice) -> Iterator[Note]:
    if practice.conditions and isinstance(key := practice.practice, str):
        answered = {name for name, answer in practice.conditions if not isinstance(answer, Unknown)}
        if stray := answered.difference(conditions_of(key)):
            answers = counted(len(stray), "answer")
            yield Note(
                f"{practice.name}: {answers} about another practice's conditions went unused.", None, practice.id
            )


def _answer(practice: Practice, key: str) -> Any:
    if practice.conditions:
        return getattr(practice.conditions, key)
    return _unanswered(practice.tops_up or practice.id, key)


@lru_cache(maxsize=1024)
def _unanswered(practice: str, key: str) -> Unknown:
    marks = marks_of(PracticeConditions)[key]
    return unknown(f"practices.{practice}.conditions.{key}", marks["label"], marks.get("hint", ""))


def _conditions(account: PracticeAccount, law: Law) -> Iterator[SectionCondition]:
    practice = account.practice
    for key in conditions_of(kind := str(practice.practice)):
        if key in _ANSWERS and (kind, key) != ("barnyard_runoff", "nutrient_plan"):
            answer, (wanted, words) = _answer(practice, key), _ANSWERS[key]
            yield SectionCondition(answer if wanted else not_(answer), words, (), key in _GUIDANCE.get(kind, ()))
    if kind in _MEASURED:
        yield from _MEASURED[kind](account, law)


def _within(practice: Practice, key: str, law: Law, limit_id: str, words: str) -> SectionCondition:
    limit = law.number(limit_id)
    return SectionCondition(
        limit.holds_for(given(_answer(practice, key), Decimal)), words.format(limit.shown), (limit,)
    )


def _barnyard(account: PracticeAccount, law: Law) -> Iterator[SectionCondition]:
    most, years = law.number("barnyard_nutrient_plan"), law.number("barnyard_nutrient_plan_years")
    grant = sum((other.amount for other in account.partners if other.source == DATCP), account.award)
    if (large := passes(grant, most)) is not False:
        words = f"with a grant over {most.shown} the farm follows a nutrient management plan for {years.shown}"
        yield SectionCondition(any_of(not_(large), _answer(account.practice, "nutrient_plan")), words, (most, years))


def _cover(account: PracticeAccount, law: Law) -> Iterator[SectionCondition]:
    practice = account.practice
    if isinstance(practice.acres, Decimal) and practice.acres == practice.field_acres:
        yield SectionCondition(False, "the field is larger than the cover")
    if practice.fund == "bond":
        yield SectionCondition(False, "SEG funds pay for it", only_guidance=True)


def _basin(account: PracticeAccount, law: Law) -> Iterator[SectionCondition]:
    practice = account.practice
    yield _within(practice, "height_ft", law, f"{practice.practice}_height", "it is at most {} high")
    yield _within(practice, "storage_acre_ft", law, f"{practice.practice}_storage", "it holds at most {}")


def _grade_stabilization(account: PracticeAccount, law: Law) -> Iterator[SectionCondition]:
    yield from _basin(account, law)
    practice, height, storage = account.practice, law.number("approved_height"), law.number("approved_storage")
    large = any_of(
        height.holds_for(_answer(practice, "height_ft")), storage.holds_for(_answer(practice, "storage_acre_ft"))
    )
    if large is not False:
        words = f"DATCP has first approved a structure that reaches {height.shown} or {storage.shown}"
        yield SectionCondition(any_of(not_(large), _answer(practice, "design_approved")), words, (height, storage))


def _buffer(account: PracticeAccount, law: Law) -> Iterator[SectionCondition]:
    practice = account.practice
    yield _within(practice, "years_farmed", law, "buffer_years_farmed", "the land was farmed in {} of the last 6")
    yield _within(practice, "width_ft", law, "buffer_least_width", "it is at least {} wide")
    yield _within(practice, "width_ft", law, "buffer_most_width", "it is at most {} wide")


def _streambank(account: PracticeAccount, law: Law) -> Iterator[SectionCondition]:
    most, habitat = law.number("fish_habitat_share"), _answer(account.practice, "fish_habitat_usd")
    fits = habitat is NONE or covers(span_share(most, account.award), span_of(habitat))
    yield SectionCondition(fits, f"fish habitat takes at most {most.shown} of the grant", (most,))


_MEASURED = {
    "barnyard_runoff": _barnyard,
    "conservation_cover": _cover,
    "sediment_basin": _basin,
    "grade_stabilization": _grade_stabilization,
    "harvestable_buffer": _buffer,
    "streambank_protection": _streambank,
}
