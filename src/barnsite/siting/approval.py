"""ATCP 51.02 and 51.06: whether a town or a county may require approval at all."""

import operator
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import reduce

from barnsite.core.facts import Nil, Truth, Unknown, all_of, any_of, given, given_both, known_or, missing, one_of
from barnsite.core.findings import Evidence, Finding, Highlight, Outcome, Part
from barnsite.core.words import listed, long_date, number, sentence, spaced
from barnsite.siting.documents.ordinance import UNDER_OTHER_STATUTES, Ordinance, Threshold
from barnsite.siting.farm import Farm
from barnsite.siting.logic import Answer


def review(farm: Farm) -> Part:
    findings = {o.label(): decide(farm, o).but(authority=farm.authority(o)) for o in farm.ordinances}
    required = any_of(*map(is_required, findings.values()))
    by = listed([name for name, finding in findings.items() if name and is_required(finding) is True])
    words = "unknown" if isinstance(required, Unknown) else "required" if required else "not required"
    provisional = any(finding.provisional for finding in findings.values())
    none = farm.law.rule("ATCP 51.02(1)").not_applicable("No town or county ordinance requires approval here.")
    return Part(
        findings=tuple(findings.values()) or (none,),
        figures={
            "approval_required": known_or(required, None),
            "approval_required_by": {name: known_or(is_required(f), None) for name, f in findings.items() if name},
        },
        highlights=(Highlight("approval", "Approval", f"{words} by {by}" if by else words, provisional),),
    )


def is_required(finding: Finding) -> Truth:
    """What a finding of `decide` comes to."""
    return finding.waits_for if finding.outcome is Outcome.NEEDS_FACTS else finding.outcome is Outcome.MEETS


def deciding(farm: Farm) -> list[Ordinance]:
    """The siting ordinances that may require approval; all of them, for advice, where none does."""
    ordinances = [ordinance for ordinance in farm.ordinances if ordinance.governs_siting]
    if len(ordinances) < 2:
        return ordinances
    return [ordinance for ordinance in ordinances if is_required(decide(farm, ordinance)) is not False] or ordinances


def decide(farm: Farm, ordinance: Ordinance) -> Finding:
    """`meets` where the chapter applies and approval is required; `exempt` or `not_applicable` where not."""
    grounds = [*_exclusions(farm, ordinance), _too_small(farm, ordinance), _not_enlarged_enough(farm, ordinance)]
    excused = reduce(operator.or_, (answer for answer, _ in grounds))
    if excused.truth is True:
        held = [finding.resting_on(*answer.doubts) for answer, finding in grounds if answer.truth is True]
        finding = min(held, key=lambda finding: finding.provisional)
    elif isinstance(excused.truth, Unknown):
        message = f"The facility has {farm.size}. It is not known whether that needs approval by {ordinance.who}."
        finding = farm.law.rule("ATCP 51.02(1)").needs(excused.truth, message)
    else:
        finding = _required(farm, ordinance).resting_on(*excused.doubts)
    if ordinance.kind == "operations":
        return finding.advising(
            "Whether an operations ordinance falls under the siting law is contested. Ask a lawyer."
        )
    return finding


def _required(farm: Farm, ordinance: Ordinance) -> Finding:
    law, size, local = farm.law, farm.size, ordinance.threshold_au
    state, cutoff = law.number("state_threshold"), law.day("old_threshold_date")
    if size.test(state.holds_for).truth is True:
        rule = law.rule("ATCP 51.02(1)(a)", None, state).read("threshold", when=size.units == state.amount)
        why, limit = "which reaches the threshold", state.shown
    else:
        rule = law.rule("ATCP 51.02(1)(b)", None, cutoff)
        why, limit = f"which is past a threshold from before {cutoff.shown}", str(local)
    if farm.kind == "expanded":
        rule, why = rule.using(law.provision("ATCP 51.06(2)")), f"{why} and is more than it may keep already"
    message = f"The facility has {size}, {why}, so approval by {ordinance.who} is required."
    return rule.on(Evidence.COMPUTED).meets(message, measured=str(size), limit=limit)


def _too_small(farm: Farm, ordinance: Ordinance) -> tuple[Answer, Finding]:
    law, size, local = farm.law, farm.size, ordinance.threshold_au
    state, cutoff = law.number("state_threshold"), law.day("old_threshold_date")
    if isinstance(local, Threshold):
        reached, exceeded = (_against(farm, ordinance, local, over=over) for over in (local.over, True))
    elif isinstance(local, Nil):  # approval at any size is no number that a small facility could exceed
        reached, exceeded = Answer(True), Answer(False)
    else:
        reached = exceeded = Answer(local)
    is_old = Answer(all_of(one_of(ordinance.kind, "zoning"), cutoff.holds_for(ordinance.threshold_adopted_on)))
    large_enough = (reached & size.test(state.holds_for)) | (exceeded & is_old)
    if isinstance(local, Threshold) and (reached.truth is False or is_old.truth is True):
        why, limit = f"which falls short of the local threshold ({local})", str(local)
    else:
        why, limit = f"which is under {state.shown}, and no lower threshold counts here", state.shown
    message = f"The facility has {size}, {why}, so no approval by {ordinance.who} is required."
    rule = law.rule("ATCP 51.02(1)", None, state).read("threshold").on(Evidence.COMPUTED)
    return ~large_enough, rule.not_applicable(message, measured=str(size), limit=limit)


def _against(farm: Farm, ordinance: Ordinance, threshold: Threshold, *, over: bool) -> Answer:
    compare = operator.gt if over else operator.ge
    if not threshold.head:
        return farm.size.test(lambda units: given(units, lambda known: bool(compare(known, threshold.size))))
    herd = farm.size.herd
    if isinstance(herd, Unknown):
        return Answer(herd)
    counts = [head for animal, head in herd.items() if animal in (ordinance.threshold_animals or herd)]
    if compare(sum(known_or(head, 0) for head in counts), threshold.size):
        return Answer(True)
    doubt = missing(*counts)
    return Answer(doubt if doubt.needs else False)


def _exclusions(farm: Farm, ordinance: Ordinance) -> Iterator[tuple[Answer, Finding]]:
    """The grounds on which the ordinance itself is outside this chapter."""
    law, who = farm.law, ordinance.who
    if isinstance(ordinance.effective_on, date) and ordinance.effective_on > farm.filed_on:
        message = f"{who} requires approval only from {long_date(ordinance.effective_on)}, after the filing date"
        yield Answer(True), law.rule("ATCP 51.02(1)").not_applicable(sentence(message))
    if ordinance.kind in UNDER_OTHER_STATUTES:
        message = (
            f"This chapter does not govern a {spaced(str(ordinance.kind))} approval, which {who} may still require"
        )
        yield Answer(True), law.rule("ATCP 51.02(2)(b)").exempt(sentence(message))
    if ordinance.kind == "building_code":
        message = "This chapter does not govern approval under a building code that is consistent with the state's."
        yield Answer(ordinance.consistent_with_state_code), law.rule("ATCP 51.02(2)(c)").exempt(message)


def _not_enlarged_enough(farm: Farm, ordinance: Ordinance) -> tuple[Answer, Finding]:
    law, size, facility = farm.law, farm.size, farm.application.facility
    approved, baseline = facility.approved_au, facility.baseline_au
    for earlier in facility.by_authority:
        if earlier.authority == ordinance.label():
            approved, baseline = known_or(earlier.approved_au, approved), known_or(earlier.baseline_au, baseline)
    expanded = Answer(one_of(farm.kind, "expanded"))
    no_approval = f"so {ordinance.who} may not require another approval."
    if not isinstance(approved, Nil):
        within = size.test(lambda units: given_both(units, approved, Decimal.__le__))
        message = f"The facility's {size} are within the {number(approved)} already approved, {no_approval}"
        rule = law.rule("ATCP 51.06(1)(b)").on(Evidence.COMPUTED)
        finding = rule.exempt(message, measured=str(size), limit=number(approved))
        # An approval lasts though nothing was built, but a facility that has stood idle for long starts afresh.
        lapsed = farm.kind == "new" and not isinstance(facility.idle_since, Unknown)
        return (Answer(not lapsed) if isinstance(approved, Decimal) else expanded) & within, finding
    share = law.number("expansion_share")
    most = baseline * (1 + share.amount / 100)
    message = (
        f"The facility's {size} are within {number(most, 3)}, which is {share.shown} over the {number(baseline, 3)} "
        f"kept before approval was required, so {ordinance.who} may not require approval."
    )
    rule = law.rule("ATCP 51.06(2)(b)", None, share).read("expansion").on(Evidence.COMPUTED)
    beyond = size.test(lambda units: share.holds_for(units, limit=most))
    return expanded & ~beyond, rule.exempt(message, measured=str(size), limit=number(most, 3))
