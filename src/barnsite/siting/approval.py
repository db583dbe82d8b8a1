"""ATCP 51.02 and 51.06: whether a town or a county may require approval at all."""

import operator
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import reduce

from barnsite.core.facts import (
    NONE,
    UNKNOWN,
    Nil,
    Truth,
    Unknown,
    all_of,
    any_of,
    given,
    given_both,
    known_or,
    missing,
    one_of,
)
from barnsite.core.findings import Doubt, Evidence, Finding, Highlight, Outcome, Part, Topic
from barnsite.core.words import listed, long_date, number, sentence, spaced
from barnsite.siting import ordinance_doubts
from barnsite.siting.animal_units import Size, earlier_size, herd_size
from barnsite.siting.documents.facility import Facility
from barnsite.siting.documents.herd import Herd, head_of
from barnsite.siting.documents.ordinance import UNDER_OTHER_STATUTES, Ordinance, Threshold
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.farm import Farm
from barnsite.siting.logic import Answer
from barnsite.siting.size_doubts import LargerSize, larger_sizes

_APPROVED_BEFORE = "ATCP 51.06(1)(b)"


def review(farm: Farm) -> Part:
    findings = {o.label(): decide(farm, o).but(authority=farm.authority(o)) for o in farm.ordinances}
    required = any_of(*map(is_required, findings.values()))
    by = listed([name for name, finding in findings.items() if name and is_required(finding) is True])
    words = "unknown" if isinstance(required, Unknown) else "required" if required else "not required"
    provisional = any(finding.provisional for finding in findings.values())
    none = farm.law.rule("ATCP 51.02(1)").not_applicable("No town or county ordinance requires approval here.")
    doubts = (doubt for ordinance in farm.ordinances for doubt in _approved_yet_new(farm, ordinance))
    return Part(
        findings=(*findings.values(), *doubts) or (none,),
        figures={
            "approval_required": known_or(required, None),
            "approval_required_by": {name: known_or(is_required(f), None) for name, f in findings.items() if name},
        },
        highlights=(Highlight("approval", "Approval", f"{words} by {by}" if by else words, provisional),),
    )


def is_required(finding: Finding) -> Truth:
    """What a finding of `decide` comes to."""
    return finding.outcome is Outcome.MEETS if finding.outcome.ok else finding.waits_for


def deciding(farm: Farm) -> list[Ordinance]:
    """The siting ordinances that may require approval; all of them, for advice, where none does."""
    ordinances = [ordinance for ordinance in farm.ordinances if ordinance.governs_siting]
    if len(ordinances) < 2:
        return ordinances
    return [ordinance for ordinance in ordinances if is_required(decide(farm, ordinance)) is not False] or ordinances


def decide(farm: Farm, ordinance: Ordinance) -> Finding:
    """`meets` where the chapter applies and approval is required; `exempt` or `not_applicable` where not."""
    finding, claimed = by_the_herd(farm, ordinance), farm.application.claimed
    doubts = [*ordinance_doubts.on_the_requirement(farm, ordinance), *_approved_yet_new(farm, ordinance)]
    if is_required(finding) is False and finding.cite == _APPROVED_BEFORE:
        doubts += ordinance_doubts.on_the_earlier_approval(farm, ordinance)
    if not all(doubt.settled for doubt in doubts):
        message = f"Whether {ordinance.who} requires approval depends on a fact that is in doubt."
        return farm.law.rule("ATCP 51.02(1)").needs_decision(message)
    if is_required(finding) is False and claimed and isinstance(units := claimed.animal_units, Decimal):
        as_claimed = replace(farm, size=Size(units, farm.size.herd, floor=units))
        if is_required(by_the_herd(as_claimed, ordinance)) is not False:
            message = (
                f"The herd comes to {farm.size}, which need no approval by {ordinance.who}. But the application "
                f"states {as_claimed.size}, which may. Correct the herd or that figure."
            )
            return farm.law.rule("ATCP 51.02(1)").needs_decision(message)
    for larger in larger_sizes(farm) if is_required(finding) is False else ():
        if would_need_approval(farm, ordinance, larger) and not larger.finding(farm).settled:
            message = (
                f"The herd comes to {farm.size}, which need no approval by {ordinance.who}. But {larger.suspicion}. "
                f"Correct it, or explain the doubt about the {larger.id}."
            )
            return farm.law.rule("ATCP 51.02(1)").needs_decision(message)
    return finding


def _approved_yet_new(farm: Farm, ordinance: Ordinance) -> Iterator[Finding]:
    """The approval holds if the facility was never built. But it may have stood idle, or the answer may be stale."""
    approved, _ = _earlier_sizes(farm, ordinance)
    if farm.kind != "new" or _stood_idle(farm) is not False or not isinstance(approved, Decimal):
        return
    never = never_approved(farm)
    if is_required(by_the_herd(farm, ordinance)) is False and is_required(by_the_herd(never, ordinance)) is not False:
        stated = f"{number(approved, 3)} animal units"
        doubt = Doubt(f"approval of a new facility by {ordinance.who}", stated, "a new facility")
        message = (
            f"The facility is called new, yet {ordinance.who} is said to have approved it already for {stated}. "
            "Only that spares it another approval."
        )
        cure = (
            "If it was never approved, correct " + Facility.mention("approved_au", "facility") + ". If it once kept "
            "livestock, answer " + Facility.mention("idle_since", "facility") + ". If it was approved and never "
            "built, record that as the explanation."
        )
        finding = doubted(farm.law.rule(CONSISTENCY).bearing_on(Topic.SIZE), farm.application, doubt, message, cure)
        yield finding.but(authority=farm.authority(ordinance))


def never_approved(farm: Farm) -> Farm:
    facility = farm.application.facility.but(approved_au=NONE, by_authority=())
    return replace(farm, application=farm.application.but(facility=facility))


def would_need_approval(farm: Farm, ordinance: Ordinance, larger: LargerSize) -> bool:
    """Whether the herd needs none, and the larger size may."""
    if larger.ordinance not in (None, ordinance):
        return False
    as_listed, as_larger = (by_the_herd(each, ordinance) for each in (farm, larger.supposed(farm)))
    return is_required(as_listed) is False and is_required(as_larger) is not False


def by_the_herd(farm: Farm, ordinance: Ordinance) -> Finding:
    """As `decide`, with the farm's size and every other fact taken at its word."""
    grounds = [*_exclusions(farm, ordinance), _too_small(farm, ordinance), _not_enlarged_enough(farm, ordinance)]
    excused = reduce(operator.or_, (answer for answer, _ in grounds))
    if excused.truth is True:
        held = [finding.resting_on(*answer.doubts) for answer, finding in grounds if answer.truth is True]
        finding = min(held, key=lambda finding: finding.provisional)
    elif isinstance(excused.truth, Unknown):
        message = f"The facility has {farm.size}. It is not known whether that needs approval by {ordinance.who}."
        finding = farm.law.rule("ATCP 51.02(1)").needs(excused.truth, message)
    else:
        finding = (_outlived(farm, ordinance) or _required(farm, ordinance)).resting_on(*excused.doubts)
    if ordinance.kind == "operations":
        return finding.advising(
            "Whether an operations ordinance falls under the siting law is contested. Ask a lawyer."
        )
    return finding


def _required(farm: Farm, ordinance: Ordinance) -> Finding:
    law, size, local = farm.law, farm.size, ordinance.threshold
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
    approved, baseline = _earlier_sizes(farm, ordinance)
    if farm.kind == "expanded" and isinstance(approved, Nil) and isinstance(baseline.units, Decimal):
        message += " " + _allowance_words(farm, baseline)
    return rule.on(Evidence.COMPUTED).meets(message, measured=str(size), limit=limit)


def _too_small(farm: Farm, ordinance: Ordinance) -> tuple[Answer, Finding]:
    law, size, local = farm.law, farm.size, ordinance.threshold
    state, cutoff = law.number("state_threshold"), law.day("old_threshold_date")
    if isinstance(local, Threshold):
        reached, exceeded = (_against(farm, local, over=over) for over in (local.over, True))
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


def _against(farm: Farm, threshold: Threshold, *, over: bool) -> Answer:
    compare, size = operator.gt if over else operator.ge, farm.size
    if threshold.head or threshold.animals:
        if isinstance(size.herd, Unknown):
            return Answer(size.herd)
        herd = {animal: head for animal, head in size.herd.items() if animal in threshold.counted}
        size = _in_head(herd) if threshold.head else herd_size(farm.law, herd)
    return size.test(lambda units: given(units, lambda known: bool(compare(known, threshold.size))))


def _in_head(herd: Herd) -> Size:
    known, doubt = Decimal(sum(known_or(head, 0) for head in herd.values())), missing(*herd.values())
    return Size(doubt if doubt.needs else known, herd, floor=known)


def _exclusions(farm: Farm, ordinance: Ordinance) -> Iterator[tuple[Answer, Finding]]:
    """The grounds on which the ordinance itself is outside this chapter."""
    law, who = farm.law, ordinance.who
    if isinstance(ordinance.effective_on, date) and ordinance.effective_on > farm.filed_with(ordinance):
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


def baseline_of(farm: Farm) -> Size:
    return earlier_size(farm.law, farm.application.facility)


def _earlier_sizes(farm: Farm, ordinance: Ordinance) -> tuple[Decimal | Nil | Unknown, Size]:
    """The number that was approved, of which 0 is none, and the baseline."""
    facility = farm.application.facility
    approved, baseline = facility.approved_by(ordinance.label()), baseline_of(farm)
    for earlier in facility.by_authority:
        if earlier.authority == ordinance.label() and isinstance(units := earlier.baseline_au, Decimal):
            baseline = Size(units, UNKNOWN, floor=units)
    return NONE if approved == 0 else approved, baseline


def _stood_idle(farm: Farm) -> Truth:
    """Whether it stood idle for long enough to be new again."""
    return not isinstance(farm.application.facility.idle_since, Unknown) and one_of(farm.kind, "new")


def _outlived(farm: Farm, ordinance: Ordinance) -> Finding | None:
    """The open question where an earlier approval would cover the facility, had it not stood idle."""
    approved, _ = _earlier_sizes(farm, ordinance)
    if _stood_idle(farm) is not True or isinstance(approved, Nil):
        return None
    within = farm.size.test(lambda units: given_both(units, approved, Decimal.__le__))
    idle = farm.law.number("idle_years")
    rule = farm.law.rule(_APPROVED_BEFORE, None, idle, *within.doubts).read("idle_approval")
    if isinstance(within.truth, Unknown):
        return rule.needs(within.truth, "It is not known whether an earlier approval covers the idle facility.")
    message = (
        f"The facility's {farm.size} are within the {number(approved)} once approved, but after {idle.shown} idle it "
        f"counts as new. The law does not say whether the approval still holds, so {ordinance.who} must decide."
    )
    return rule.needs_decision(message).advising("Ask a lawyer.") if within.truth else None


def _not_enlarged_enough(farm: Farm, ordinance: Ordinance) -> tuple[Answer, Finding]:
    law, size = farm.law, farm.size
    approved, baseline = _earlier_sizes(farm, ordinance)
    expanded = Answer(one_of(farm.kind, "expanded"))
    no_approval = f"so {ordinance.who} may not require another approval."
    if not isinstance(approved, Nil):
        within = size.test(lambda units: given_both(units, approved, Decimal.__le__))
        message = f"The facility's {size} are within the {number(approved)} already approved, {no_approval}"
        rule = law.rule(_APPROVED_BEFORE).on(Evidence.COMPUTED)
        finding = rule.exempt(message, measured=str(size), limit=number(approved))
        if len(farm.siting_ordinances) > 1 and not farm.application.facility.has_an_answer_for(ordinance.label()):
            finding = finding.advising(f"This assumes that {ordinance.who} itself approved that number.")
        if farm.application.facility.kind == "new":
            finding = finding.advising("This assumes that the facility was approved and never built, not left idle.")
        # An approval lasts though nothing was built. Whether it outlives long idleness is for `_outlived`.
        return (~Answer(_stood_idle(farm)) if isinstance(approved, Decimal) else expanded) & within, finding
    share = law.number("expansion_share")
    most = baseline.units * (1 + share.amount / 100)
    message = (
        f"The facility's {size} are within {number(most, 3)}, so {ordinance.who} may not require approval. "
        + _allowance_words(farm, baseline)
    )
    rule = law.rule("ATCP 51.06(2)(b)", None, share).read("expansion").on(Evidence.COMPUTED)
    beyond = size.test(lambda units: share.holds_for(units, limit=most))
    return expanded & ~beyond.by(*baseline.bases), rule.exempt(message, measured=str(size), limit=number(most, 3))


def _allowance_words(farm: Farm, baseline: Size) -> str:
    """The sum by which a facility that was never approved may grow without approval."""
    share, herd = farm.law.number("expansion_share"), known_or(baseline.herd, {})
    animals = listed(head_of(head, animal) for animal, head in herd.items() if isinstance(head, int) and head)
    growth = baseline.units * share.amount / 100
    return (
        f"Before approval was required it kept {f'{animals}, or ' if animals else ''}{baseline}. Adding {share.shown} "
        f"gives {number(baseline.units, 3)} + {number(growth, 3)} = {number(baseline.units + growth, 3)}."
    )
