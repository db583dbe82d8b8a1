"""ATCP 51.10: which standards a town or a county may apply, and whether it may deny."""

from collections.abc import Iterator
from datetime import date

from barnsite.core.facts import Truth, Unknown, all_of, any_of, given, not_
from barnsite.core.findings import Finding, Note, Part
from barnsite.core.words import sentence
from barnsite.siting.approval import deciding
from barnsite.siting.documents.ordinance import Ordinance, StricterStandard
from barnsite.siting.farm import Farm
from barnsite.siting.logic import Answer, unless


def is_valid(standard: StricterStandard, filed_on: date) -> Truth:
    """The four tests of 51.10(3)."""
    in_time = given(standard.enacted_on, lambda enacted: enacted < filed_on)
    return all_of(standard.authorized, in_time, standard.findings_adopted, standard.findings_show_need)


def may_exceed_caps(ordinance: Ordinance, filed_on: date) -> Truth:
    """Whether the ordinance's setbacks hold even where they are stricter than the state allows."""
    standards = ordinance.stricter_standards
    if isinstance(standards, Unknown):
        return standards
    return any_of(*(is_valid(standard, filed_on) for standard in standards if standard.covers_setbacks))


def review(farm: Farm) -> Part:
    findings, notes = list[Finding](), list[Note]()
    for ordinance in deciding(farm):
        denial = _power_to_deny(farm, ordinance)
        found = [*([denial] if denial else []), *_stricter_standards(farm, ordinance)]
        findings += [finding.but(authority=farm.authority(ordinance)) for finding in found]
        if denial and ordinance.incorporates_state_standards is False:
            notes.append(Note(denial.message, denial.cite))
    return Part(findings=tuple(findings), notes=tuple(notes))


def _power_to_deny(farm: Farm, ordinance: Ordinance) -> Finding | None:
    start = farm.law.day("incorporation_date")
    if not start.holds_for(farm.filed_on):
        return None
    rule, who = farm.law.rule("ATCP 51.10(2)", None, start), ordinance.who
    incorporated = ordinance.incorporates_state_standards
    if isinstance(incorporated, Unknown):
        return rule.needs(incorporated, sentence(f"{who} may deny only if its ordinance incorporates the standards"))
    if incorporated:
        return rule.meets(sentence(f"{who} has incorporated the state standards, and decides by them"))
    message = f"{who} has not incorporated the state standards, so it may not deny approval, whatever fails"
    return rule.read("no_denial").not_applicable(sentence(message))


def _stricter_standards(farm: Farm, ordinance: Ordinance) -> Iterator[Finding]:
    rule, standards = farm.law.rule("ATCP 51.10(3)"), ordinance.stricter_standards
    if isinstance(standards, Unknown):
        yield rule.needs(standards, "It is not known whether any local standard is stricter than the state's.")
        return
    for standard in (standard for standard in standards if not standard.covers_setbacks):
        it = f'the stricter local standard on "{standard.covers}"'
        finding = rule.judge(
            standard.met,
            meets=f"The facility meets {it}.",
            fails=f"The facility does not meet {it}.",
            unknown=f"It is not known whether the facility meets {it}.",
        )
        void = rule.not_applicable(sentence(f"{it} misses one of the four tests, so it may not be applied"))
        invalid = Answer(not_(is_valid(standard, farm.filed_on)))
        yield from unless(invalid, void, [finding], "That counts only if the standard passes the four tests.")
