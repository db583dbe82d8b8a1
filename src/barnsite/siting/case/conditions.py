"""ATCP 51.10: whether each proposed permit condition rests on a standard that may be applied.

A condition is the town's or the county's act, so a bad one is a question for its board and never fails the farm.
"""

from collections.abc import Iterator, Sequence

from barnsite.core.facts import Nil, Unknown, any_of, known_or, missing
from barnsite.core.findings import Finding, Outcome
from barnsite.core.words import fold, listed, quoted
from barnsite.law.books import book
from barnsite.law.citations import find, is_within
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.case import Condition
from barnsite.siting.documents.ordinance import Ordinance
from barnsite.siting.documents.proceedings import is_for
from barnsite.siting.farm import Farm
from barnsite.siting.setbacks.lines import is_valid

RULES = Rules[Farm, Sequence[Finding]]()
_SECTIONS = tuple(f"ATCP 51.{section}" for section in ("04", "08", "12", "14", "16", "18", "20"))
"""The standards of subchapter II, with the authorized size and the two-year start."""
_CURE = "Drop it or narrow it: a condition that no standard supports can be struck on appeal."


def subject_of(position: int) -> str:
    """The subject of the findings on the condition at a position in the file's list."""
    return f"condition {position + 1}"


@RULES.under("ATCP 51.10(1)")
def permit_conditions(rule: Rule, farm: Farm, standards: Sequence[Finding]) -> Iterator[Finding]:
    for position, condition in enumerate(farm.application.conditions):
        for ordinance in (o for o in farm.siting_ordinances if is_for(condition.authority, o)):
            finding = _judge(farm, rule.about(subject_of(position)), condition, ordinance, standards)
            finding = finding.advising(_CURE) if finding.outcome is Outcome.NEEDS_DECISION else finding
            yield finding.but(authority=farm.authority(ordinance))


def _judge(
    farm: Farm, rule: Rule, condition: Condition, ordinance: Ordinance | None, standards: Sequence[Finding]
) -> Finding:
    it, basis = f"The condition {quoted(condition.text)}", condition.rests_on
    if isinstance(basis, Unknown):
        return rule.needs(basis, f"{it} must rest on a state standard or a valid local one.")
    if isinstance(basis, Nil):
        return rule.needs_decision(f"{it} rests on no state standard and no valid local one.")
    if condition.goes_further:
        return rule.needs_decision(f"{it} asks more than {basis} does, and no standard supports the extra part.")
    cite = find(basis, (provision.cite for provision in book("siting").provisions if provision.id in farm.law))
    section = next((section for section in _SECTIONS if cite and is_within(cite, section)), None)
    if not cite or not section:
        return _local(farm, farm.law.rule("ATCP 51.10(3)", rule.subject), it, basis, ordinance)
    rule = rule.using(farm.law.provision(cite))
    applied = [finding for finding in standards if is_within(finding.cite, section)]
    if applied and all(finding.outcome is Outcome.EXEMPT for finding in applied) and section != "ATCP 51.12":
        exemption = rule.using(*applied[0].rests_on)
        return exemption.needs_decision(f"{it} rests on {cite}, from which {applied[0].cite} exempts this facility.")
    return rule.meets(f"{it} rests on {cite}.").advising("It may ask no more than that standard does.")


def _local(farm: Farm, rule: Rule, it: str, basis: str, ordinance: Ordinance | None) -> Finding:
    local = ordinance.stricter_standards if ordinance else ()
    named = [standard for standard in known_or(local, ()) if fold(standard.covers) == fold(basis)]
    filed_on = farm.filed_with(ordinance)
    valid = missing(local) if isinstance(local, Unknown) else any_of(*(is_valid(s, filed_on) for s in named))
    rests = f"{it} rests on the local standard {quoted(basis)}"
    if isinstance(valid, Unknown):
        return rule.needs(valid, f"{rests}, which may not pass the four tests.")
    if valid:
        return rule.meets(f"{rests}, which passes the four tests.")
    if named:
        return rule.needs_decision(f"{rests}, which misses one of the four tests and may not be applied.")
    others = listed([quoted(standard.covers) for standard in known_or(local, ())])
    message = f"{it} rests on {quoted(basis)}, which is not known as a state siting standard or as a local one."
    finding = rule.needs_decision(message)
    return finding.advising(f"The ordinance's own standards cover {others}.") if others else finding
