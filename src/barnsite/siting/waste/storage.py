"""ATCP 51.18: waste storage facilities."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from barnsite.core.days import BareYear, add_years, days_between, on_that_day
from barnsite.core.facts import Nil, Truth, Unknown, all_of, known_or, not_, one_of
from barnsite.core.findings import Cure, Evidence, Finding, Part, Remedy
from barnsite.core.words import sentence
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.deviations import deviation
from barnsite.siting.documents.structure import Certification, Shape, Status, Structure
from barnsite.siting.farm import Farm, for_any_status
from barnsite.siting.logic import Answer, by_status, flaws
from barnsite.siting.setbacks.wells import UNLINED_STORAGE
from barnsite.siting.waste import capacity
from barnsite.siting.waste.susceptible import is_susceptible

RULES = Rules[Farm, Structure]()
"""Each is applied to every waste storage."""
_CERTIFICATIONS = Rules[Farm, Structure]()


def review(farm: Farm) -> Part:
    return replace(capacity.figures(farm), findings=tuple(findings(farm)))


def findings(farm: Farm) -> list[Finding]:
    return farm.unless_wpdes("ATCP 51.18(7)", "waste storage standards", _standards(farm))


def _standards(farm: Farm) -> Iterator[Finding]:
    for storage in farm.of_kind("waste_storage"):
        yield from RULES.apply(farm.law, storage.id, farm, storage)
    yield from capacity.RULES.apply(farm.law, None, farm)


@RULES.under(UNLINED_STORAGE.cite)
@for_any_status
def soundness(rule: Rule, farm: Farm, storage: Structure) -> list[Finding]:
    """Integrity is presumed from the certification, so only a contrary fact gives a finding."""
    name = storage.name
    if storage.status == "closing":
        return [rule.not_applicable(sentence(f"{name} is being closed"))]
    barred_kind = "unlined earthen storage on a site susceptible to groundwater contamination"
    susceptible = is_susceptible(farm.law, storage)
    barred = Answer(one_of(storage.construction, "earthen_unlined")) & susceptible
    # The certification answers for the site too, until half of what is barred is a stated fact.
    unsuspected = isinstance(storage.construction, Unknown) and susceptible.truth is not True
    presumed = unsuspected and all(
        finding.settled for finding in _CERTIFICATIONS.apply(farm.law, storage.id, farm, storage)
    )
    siting = (
        rule.using(*barred.doubts)
        .on(Evidence.CERTIFIED if presumed else Evidence.STATED)
        .judge(
            presumed or not_(barred.truth),
            meets=sentence(
                f"{name} {'is certified, and so presumed not to be' if presumed else 'is not'} {barred_kind}"
            ),
            fails=sentence(f"{name} is {barred_kind}, which is not allowed"),
            unknown=f"It is not known whether {name} is unlined earthen storage on a susceptible site.",
        )
        .cured_by(Cure(Remedy.MOVE_STRUCTURE))
    )
    unsound = flaws(
        {
            "lacks structural integrity": storage.structurally_sound,
            "leaks significantly": not_(storage.significant_leakage),
        }
    )
    return [siting, rule.fails(sentence(f"{name} {unsound}"))] if unsound else [siting]


@RULES.under("ATCP 51.18")
def certifications(rule: Rule, farm: Farm, storage: Structure) -> list[Finding]:
    """Subs. (2) to (4), of which the storage's status picks one."""
    asking = farm.law.rule("ATCP 51.18(2)", storage.id) if "ATCP 51.18(2)" in farm.law else rule
    return by_status(asking, storage, partial(_CERTIFICATIONS.apply, farm.law, storage.id, farm))


@RULES.under("ATCP 51.18(6)")
def deviations(rule: Rule, farm: Farm, storage: Structure) -> Iterator[Finding]:
    return deviation(rule, storage)


@_CERTIFICATIONS.under("ATCP 51.18(2)")
def existing_storage(rule: Rule, farm: Farm, storage: Structure) -> Iterator[Finding]:
    yield _certification(rule, farm, storage, ["existing"], "existing", _existing)


@_CERTIFICATIONS.under("ATCP 51.18(3)")
def new_storage(rule: Rule, farm: Farm, storage: Structure) -> Iterator[Finding]:
    yield _certification(rule, farm, storage, ["new", "altered"], "new or substantially altered", _designed)


@_CERTIFICATIONS.under("ATCP 51.18(4)")
def closed_storage(rule: Rule, farm: Farm, storage: Structure) -> Iterator[Finding]:
    yield _certification(rule, farm, storage, ["closing"], "being closed", _closing)


def _certification(
    rule: Rule,
    farm: Farm,
    storage: Structure,
    statuses: list[Status],
    in_words: str,
    check: Callable[[Farm, Rule, Structure, Certification], Finding],
) -> Finding:
    certification = storage.certification
    if storage.status not in statuses:
        return rule.not_applicable(sentence(f"{storage.name} is not {in_words}"))
    if isinstance(certification, Nil):
        message = f"{storage.name} has no certification by an engineer or practitioner, and needs one"
        return rule.read("certification").fails(sentence(message))
    if isinstance(certification, Unknown):
        return rule.needs(
            certification, sentence(f"{storage.name} needs a certification by an engineer or practitioner")
        )
    return check(farm, rule, storage, certification)


def _existing(farm: Farm, rule: Rule, storage: Structure, certification: Certification) -> Finding:
    basis = certification.basis
    if isinstance(basis, Unknown):
        return _certified(rule, storage, certification, {"it names no basis": basis}, "is sound")
    rule = farm.law.rule(f"ATCP 51.18(2)({basis})", storage.id).read("certification")
    claims: dict[str, Truth] = {
        "it shows signs of structural failure": storage.structurally_sound,
        "it leaks significantly": not_(storage.significant_leakage),
    }
    undecided: dict[str, Truth] = {}
    if basis == "a":
        claims["it is not of concrete or steel"] = one_of(storage.construction, "concrete", "steel")
    if basis in ("a", "b"):
        age = farm.law.number(f"certified_age_{basis}")
        most, rule = days_between(add_years(farm.filed_on, -age.amount), farm.filed_on), rule.using(age)
        is_young = on_that_day(
            storage.built_on, lambda day: age.holds_for(days_between(day, farm.filed_on), limit=most)
        )
        claims[f"it was built more than {age.shown} before filing"] = is_young
        if isinstance(storage.built_on, BareYear) and isinstance(is_young, Unknown):
            undecided = {"it may be too old": is_young}  # a year that may contradict the basis is not silent on it
    if basis in ("a", "b", "c"):
        claims["it was not built to NRCS standards"] = storage.built_to_nrcs_standards
    if basis in ("c", "d", "e"):
        claims["it is not in good repair"] = storage.good_repair
    if basis == "e":
        claims["it is not entirely above ground"] = storage.above_ground
        if _seems_dug(storage) and isinstance(storage.above_ground, Unknown):
            undecided = {"it may lie partly below ground": storage.above_ground}
    uncontradicted: dict[str, Truth] = {flaw: holds is not False for flaw, holds in claims.items()}
    return _certified(rule, storage, certification, uncontradicted | undecided, f"is sound on basis ({basis})")


def _seems_dug(storage: Structure) -> bool:
    """Banks can be built on top of the ground, so these signs raise the question and do not answer it."""
    has_banks = isinstance(storage.shape, Shape) and bool(known_or(storage.shape.side_slope, 0))
    return has_banks or storage.construction in ("earthen_lined", "earthen_unlined") or storage.under_housing is True


def _designed(farm: Farm, rule: Rule, storage: Structure, certification: Certification) -> Finding:
    tests = {"the design specifications are not in the application": certification.design_attached}
    return _certified(rule, storage, certification, tests, "is designed to NRCS standards 313 and 634")


def _closing(farm: Farm, rule: Rule, storage: Structure, certification: Certification) -> Finding:
    tests = {"the closure plan is not in the application": certification.closure_plan_attached}
    return _certified(rule, storage, certification, tests, "will be closed to NRCS standard 360")


def _certified(
    rule: Rule, storage: Structure, certification: Certification, tests: dict[str, Truth], says: str
) -> Finding:
    """A certification's finding, by its certifier and by further `tests`, as `flaws` takes them."""
    tests = {
        "the certifier is not an engineer or practitioner": one_of(certification.by, "engineer", "practitioner")
    } | tests
    in_order = all_of(*tests.values())
    return rule.on(Evidence.CERTIFIED if in_order is True else Evidence.STATED).judge(
        in_order,
        meets=f"An engineer or practitioner certifies that {storage.name} {says}, and no fact says otherwise.",
        fails=f"The certification of {storage.name} does not hold: {flaws(tests)}.",
        unknown=f"It is not known whether the certification of {storage.name} is in order.",
    )
