"""ATCP 51.10: which standards a town or a county may apply, and whether it may deny."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import Nil, Unknown, missing
from barnsite.core.findings import Finding, Note, Outcome, Part
from barnsite.core.words import sentence
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting import described_setbacks, unapplied_setbacks
from barnsite.siting.approval import deciding
from barnsite.siting.documents.local_standard import SETBACK_SUBJECTS, StricterStandard
from barnsite.siting.documents.ordinance import Ordinance
from barnsite.siting.farm import Farm
from barnsite.siting.logic import only_if
from barnsite.siting.setbacks.lines import BOUNDARIES, SUBJECT_OF, cap, is_valid, setbacks_in_force, written_setback

RULES = Rules[Farm, Ordinance]()
INCORPORATION = "ATCP 51.10(2)"


def review(farm: Farm) -> Part:
    findings = tuple(
        finding.but(authority=farm.authority(ordinance))
        for ordinance in deciding(farm)
        for finding in RULES.apply(farm.law, None, farm, ordinance)
    )
    may_not_deny = (f for f in findings if f.cite == INCORPORATION and f.outcome is Outcome.NOT_APPLICABLE)
    return Part(findings, notes=tuple(Note(finding.message, finding.cite) for finding in may_not_deny))


@RULES.under(INCORPORATION)
def power_to_deny(rule: Rule, farm: Farm, ordinance: Ordinance) -> Iterator[Finding]:
    start = farm.law.day("incorporation_date")
    if not start.holds_for(farm.filed_with(ordinance)):
        return
    rule, who, incorporated = rule.using(start), ordinance.who, ordinance.incorporates_state_standards
    if isinstance(incorporated, Unknown):
        yield rule.needs(incorporated, sentence(f"{who} may deny only if its ordinance incorporates the standards"))
    elif incorporated:
        yield rule.meets(sentence(f"{who} has incorporated the state standards, and decides by them"))
    else:
        message = f"{who} has not incorporated the state standards, so it may not deny approval, whatever fails"
        yield rule.read("no_denial").not_applicable(sentence(message))


@RULES.under("ATCP 51.10(3)")
def stricter_standards(rule: Rule, farm: Farm, ordinance: Ordinance) -> Iterator[Finding]:
    """A stricter setback that is given in feet is checked with the other setbacks. The rest are asked about."""
    standards = ordinance.stricter_standards
    if isinstance(standards, Unknown):
        yield rule.needs(standards, "It is not known whether any local standard is stricter than the state's.")
        return
    for standard in standards:
        met = farm.application.meets_local(ordinance, standard)
        is_checked = met is not False and _is_given_in_feet(farm, ordinance, standard)
        if (met is True or is_checked) and is_valid(standard, farm.filed_with(ordinance)) is not False:
            in_feet = [value for _, value in setbacks_in_force(farm, ordinance) if isinstance(value, Decimal)]
            described = list(described_setbacks.doubts(farm, standard, in_feet if is_checked else ()))
            yield from described
            if not described:
                yield from unapplied_setbacks.doubts(farm, ordinance, standard)
        if is_checked:
            continue
        it = f'the stricter local standard on "{standard.covers}"'
        finding = rule.judge(
            missing(standard.regulated, met) if isinstance(met, Unknown) else met,
            meets=f"The facility meets {it}.",
            fails=f"The facility does not meet {it}.",
            unknown=f"It is not known whether the facility meets {it}.",
        )
        if isinstance(met, Unknown) and standard.regulates(*SETBACK_SUBJECTS) is True:
            finding = finding.advising(
                "If this is a longer setback, give its distance among the ordinance's setbacks to have it checked."
            )
        void = rule.not_applicable(sentence(f"{it} misses one of the four tests, so it may not be applied"))
        proviso = "That counts only if the standard passes the four tests."
        yield from only_if(is_valid(standard, farm.filed_with(ordinance)), void, [finding], proviso)


def _is_given_in_feet(farm: Farm, ordinance: Ordinance, standard: StricterStandard) -> bool:
    """Whether a standard is about setbacks alone, and the ordinance's distances hold the stricter one."""
    subjects, setbacks = standard.regulated, setbacks_in_force(farm, ordinance)
    if isinstance(subjects, Unknown) or not set(subjects) <= set(SETBACK_SUBJECTS):
        return False
    beside_the_state = [
        (written_setback(setbacks, boundary, large=large), cap(farm.law, boundary, large=large))
        for boundary in BOUNDARIES
        for large in (False, True)
        if SUBJECT_OF[boundary] in subjects
    ]
    if "waste_storage_setback" in subjects:
        beside_the_state.append((setbacks.waste_storage_ft, farm.law.number("storage_setback")))
    return any(_may_be_longer(written, state.amount) for written, state in beside_the_state)


def _may_be_longer(written: Decimal | Nil | Unknown, state: Decimal) -> bool:
    """A distance that is not known is asked for by the setback's own finding."""
    return written > state if isinstance(written, Decimal) else isinstance(written, Unknown)
