"""ATCP 51.18: waste storage facilities."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from barnsite.core.days import add_years, days_between
from barnsite.core.facts import Nil, Truth, Unknown, all_of, given, known_or, not_, one_of
from barnsite.core.findings import Finding, Part
from barnsite.core.words import sentence
from barnsite.law.in_force import Rule
from barnsite.siting.deviations import deviation
from barnsite.siting.documents.structure import Certification, Structure
from barnsite.siting.farm import Farm
from barnsite.siting.logic import Answer, by_status, flaws
from barnsite.siting.waste import capacity
from barnsite.siting.waste.susceptible import is_susceptible


def review(farm: Farm) -> Part:
    findings = farm.unless_wpdes("ATCP 51.18(7)", "waste storage standards", _standards(farm))
    return replace(capacity.figures(farm), findings=tuple(findings))


def _standards(farm: Farm) -> Iterator[Finding]:
    for storage in farm.of_kind("waste_storage"):
        rule = farm.law.rule("ATCP 51.18(1)", storage.id)
        yield from by_status(rule, storage, partial(_soundness, farm))
        yield from by_status(farm.law.rule("ATCP 51.18(2)", storage.id), storage, partial(_certifications, farm))
        yield from deviation(farm.law.rule("ATCP 51.18(6)", storage.id), storage)
    yield from capacity.findings(farm)


def _soundness(farm: Farm, storage: Structure) -> list[Finding]:
    """Sub. (1). Integrity is presumed from the certification, so only a contrary fact gives a finding."""
    rule, name = farm.law.rule("ATCP 51.18(1)", storage.id), storage.name
    if storage.status == "closing":
        return [rule.not_applicable(sentence(f"{name} is being closed"))]
    barred_kind = "unlined earthen storage on a site susceptible to groundwater contamination"
    susceptible = is_susceptible(farm.law, storage)
    barred = Answer(one_of(storage.construction, "earthen_unlined")) & susceptible
    # The certification answers for the site too, until half of what is barred is a stated fact.
    unsuspected = isinstance(storage.construction, Unknown) and susceptible.truth is not True
    presumed = unsuspected and all(finding.settled for finding in _certifications(farm, storage))
    siting = rule.using(*barred.doubts).judge(
        presumed or not_(barred.truth),
        meets=sentence(f"{name} {'is certified, and so presumed not to be' if presumed else 'is not'} {barred_kind}"),
        fails=sentence(f"{name} is {barred_kind}, which is not allowed"),
        unknown=f"It is not known whether {name} is unlined earthen storage on a susceptible site.",
    )
    unsound = flaws(
        {
            "lacks structural integrity": storage.structurally_sound,
            "leaks significantly": not_(storage.significant_leakage),
        }
    )
    return [siting, rule.fails(sentence(f"{name} {unsound}"))] if unsound else [siting]


def _certifications(farm: Farm, storage: Structure) -> list[Finding]:
    findings = []
    for cite, statuses, what, check in (
        ("ATCP 51.18(2)", ["existing"], "existing", _existing),
        ("ATCP 51.18(3)", ["new", "altered"], "new or substantially altered", _designed),
        ("ATCP 51.18(4)", ["closing"], "being closed", _closing),
    ):
        rule, certification = farm.law.rule(cite, storage.id), storage.certification
        if storage.status not in statuses:
            findings.append(rule.not_applicable(sentence(f"{storage.name} is not {what}")))
        elif isinstance(certification, Nil):
            message = f"{storage.name} has no certification by an engineer or practitioner, and needs one"
            findings.append(rule.read("certification").fails(sentence(message)))
        elif isinstance(certification, Unknown):
            message = f"{storage.name} needs a certification by an engineer or practitioner"
            findings.append(rule.needs(certification, sentence(message)))
        else:
            findings.append(check(farm, rule, storage, certification))
    return findings


def _existing(farm: Farm, rule: Rule, storage: Structure, certification: Certification) -> Finding:
    basis = certification.basis
    if isinstance(basis, Unknown):
        return _certified(rule, storage, certification, {"it names no basis": basis}, "is sound")
    rule = farm.law.rule(f"ATCP 51.18(2)({basis})", storage.id).read("certification")
    claims: dict[str, Truth] = {
        "it shows signs of structural failure": storage.structurally_sound,
        "it leaks significantly": not_(storage.significant_leakage),
    }
    if basis == "a":
        claims["it is not of concrete or steel"] = one_of(storage.construction, "concrete", "steel")
    if basis in ("a", "b"):
        age = farm.law.number(f"certified_age_{basis}")
        most, rule = days_between(add_years(farm.filed_on, -age.amount), farm.filed_on), rule.using(age)
        days_old = given(storage.built_on, lambda day: days_between(day, farm.filed_on))
        claims[f"it was built more than {age.shown} before filing"] = age.holds_for(days_old, limit=most)
    if basis in ("a", "b", "c"):
        claims["it was not built to NRCS standards"] = storage.built_to_nrcs_standards
    if basis in ("c", "d", "e"):
        claims["it is not in good repair"] = storage.good_repair
    if basis == "e":
        claims["it is not entirely above ground"] = storage.above_ground
    uncontradicted: dict[str, Truth] = {flaw: holds is not False for flaw, holds in claims.items()}
    return _certified(rule, storage, certification, uncontradicted, f"is sound on basis ({basis})")


def _designed(farm: Farm, rule: Rule, storage: Structure, certification: Certification) -> Finding:
    tests = {"the design specifications are not in the application": certification.design_attached}
    return _certified(rule, storage, certification, tests, "is designed to NRCS standards 313 and 634")


def _closing(farm: Farm, rule: Rule, storage: Structure, certification: Certification) -> Finding:
    plan = certification.closure_plan_attached
    tests = {
        "the closure plan is not in the application": known_or(plan, known_or(certification.design_attached, plan))
    }
    return _certified(rule, storage, certification, tests, "will be closed to NRCS standard 360")


def _certified(
    rule: Rule, storage: Structure, certification: Certification, tests: dict[str, Truth], says: str
) -> Finding:
    """A certification's finding, by its certifier and by further `tests`, as `flaws` takes them."""
    tests = {
        "the certifier is no engineer or practitioner": one_of(certification.by, "engineer", "practitioner")
    } | tests
    return rule.judge(
        all_of(*tests.values()),
        meets=f"An engineer or practitioner certifies that {storage.name} {says}, and no fact says otherwise.",
        fails=f"The certification of {storage.name} does not hold: {flaws(tests)}.",
        unknown=f"It is not known whether the certification of {storage.name} is in order.",
    )
