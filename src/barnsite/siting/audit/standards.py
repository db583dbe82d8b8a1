"""ATCP 51.10(2) and (3): whether an ordinance takes in the state's standards, and may go beyond them."""

from collections.abc import Iterator

from barnsite.core.facts import Unknown
from barnsite.core.findings import Finding, Outcome
from barnsite.core.words import long_date, sentence
from barnsite.law.in_force import Law, Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.local_standard import StricterStandard
from barnsite.siting.documents.ordinance import Ordinance

RULES = Rules[Ordinance]()


@RULES.under("ATCP 51.10(2)")
def incorporation(rule: Rule, ordinance: Ordinance) -> Iterator[Finding]:
    yield _incorporation(rule, ordinance)


@RULES.under("ATCP 51.10(3)")
def stricter_standards(rule: Rule, ordinance: Ordinance) -> Iterator[Finding]:
    standards = ordinance.stricter_standards
    if isinstance(standards, Unknown):
        yield rule.needs(standards, "It is not known whether any local standard is stricter than the state's.")
    elif not standards:
        yield rule.not_applicable("The ordinance claims no standard that is stricter than the state's.")
    else:
        yield from (finding for standard in standards for finding in _four_tests(standard, rule.law))


def _incorporation(rule: Rule, ordinance: Ordinance) -> Finding:
    start = rule.law.day("incorporation_date")
    rule = rule.using(start)
    if not start.holds_for(rule.law.on):
        return rule.not_applicable(f"The state standards need not be incorporated until {start.shown}.")
    finding = rule.judge(
        ordinance.incorporates_state_standards,
        meets="The ordinance incorporates the state's standards and application requirements.",
        fails="The ordinance does not incorporate the state standards, so no application may be denied under it.",
        unknown="An application may be denied only under an ordinance that incorporates the state standards.",
    )
    cure = "Amend it to incorporate subchs. II and III of ch. ATCP 51. A reference to them is enough."
    return finding.advising(cure) if finding.outcome is Outcome.FAILS else finding


def _four_tests(standard: StricterStandard, law: Law) -> Iterator[Finding]:
    it, subject = f'the stricter standard on "{standard.covers}"', standard.covers
    for letter, holds, has in (
        ("a", standard.authorized, "authority in other law"),
        ("c", standard.findings_adopted, "reasonable, scientifically defensible findings adopted by the board"),
        ("d", standard.findings_show_need, "findings that clearly show a need for public health or safety"),
    ):
        yield law.rule(f"ATCP 51.10(3)({letter})", subject).judge(
            holds,
            meets=sentence(f"{it} has {has}"),
            fails=sentence(f"{it} lacks {has}, so it may not be applied"),
            unknown=sentence(f"{it} needs {has}"),
        )
    rule = law.rule("ATCP 51.10(3)(b)", subject)
    if isinstance(standard.enacted_on, Unknown):
        yield rule.needs(standard.enacted_on, sentence(f"{it} must be enacted before an application is filed"))
    else:
        yield rule.meets(sentence(f"{it} can apply only to applications filed after {long_date(standard.enacted_on)}"))
