"""ATCP 51.02(1): whether an ordinance may require approval at the size that it does."""

from barnsite.core.facts import Nil, Unknown, all_of, one_of
from barnsite.core.findings import Finding
from barnsite.core.messages import say
from barnsite.law.in_force import Details, Law, Rule
from barnsite.law.registry import Rules
from barnsite.siting.animal_units import factor
from barnsite.siting.documents.ordinance import Ordinance, Threshold
from barnsite.siting.logic import Answer, flaws, unless

RULES = Rules[Ordinance]()


@RULES.under("ATCP 51.02(1)")
def size_threshold(rule: Rule, ordinance: Ordinance) -> list[Finding]:
    law = rule.law
    state, threshold = law.number("state_threshold"), ordinance.threshold
    rule, cure = rule.using(state), f"The state's {state.shown} apply in its place."
    if isinstance(threshold, Unknown):
        return [rule.needs(threshold, "The size at which the ordinance requires approval is not known.")]
    if isinstance(threshold, Nil):
        message = (
            f"The ordinance requires approval at any size. Under {state.shown}, only an old, specific number counts."
        )
        return [rule.fails(message, limit=state.shown).advising(cure).but(compares=("threshold_au",))]
    high_enough = law.rule("ATCP 51.02(1)(a)", None, state).meets(
        f"The threshold ({threshold}) does not apply to any facility under {state.shown}.",
        measured=str(threshold),
        limit=state.shown,
    )
    lower = _lower(ordinance, threshold, law).but(compares=("threshold_au",))
    lower = lower if lower.outcome.ok or lower.needs else lower.advising(cure)
    checked = [each for animal in threshold.counted if threshold.head and (each := factor(law, animal)).confirmed]
    findings = unless(_spares_small_farms(threshold, law), high_enough, [lower], "")
    return [finding.resting_on(*checked) for finding in findings]


def _spares_small_farms(threshold: Threshold, law: Law) -> Answer:
    state = law.number("state_threshold")
    if not threshold.head:
        return Answer(state.holds_for(threshold.size))
    fewest = threshold.size + 1 if threshold.over else threshold.size
    spared = Answer(True)
    for animal in threshold.counted:
        spared &= Answer(state.holds_for(fewest * factor(law, animal).amount)).by(factor(law, animal))
    return spared


def _lower(ordinance: Ordinance, threshold: Threshold, law: Law) -> Finding:
    state, cutoff = law.number("state_threshold"), law.day("old_threshold_date")
    tests = {
        "it is not in a zoning ordinance": one_of(ordinance.kind, "zoning"),
        f"it was not adopted before {cutoff.shown}": cutoff.holds_for(ordinance.threshold_adopted_on),
    }
    reaches = f"The threshold ({threshold}) reaches facilities under {state.shown}"
    details: Details = {"measured": str(threshold), "limit": state.shown}
    finding = (
        law.rule("ATCP 51.02(1)(b)", None, state, cutoff)
        .read("threshold")
        .judge(
            all_of(*tests.values()),
            meets=f"{reaches}, which it may: it stood in a zoning ordinance before {cutoff.shown}.",
            fails=f"{reaches}, which it may not: {flaws(tests)}.",
            unknown=f"{reaches}, which it may only if it stood in a zoning ordinance before {cutoff.shown}.",
            **details,
        )
    )
    if finding.outcome.ok and not threshold.over:
        return finding.advising("A facility must exceed a lower threshold. One of exactly that size needs no approval.")
    if threshold.head and not threshold.animals and not finding.outcome.ok:
        return finding.advising(
            say(
                "The threshold is assumed to count every kind of animal. If it counts only some, list them under ",
                Ordinance.mention("threshold_animals"),
                ".",
            )
        )
    return finding
