"""How findings combine when a question that steers them is unknown, or rests on recalled law."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from barnsite.core.facts import Truth, Unknown, all_of, missing, not_
from barnsite.core.findings import Basis, Finding, Outcome
from barnsite.core.messages import say
from barnsite.core.words import listed
from barnsite.law.in_force import Rule
from barnsite.siting.documents.structure import STATUSES, Structure

SURVEY_ADVICE = "This is within the map's accuracy of the limit. Have it surveyed."


@dataclass(frozen=True, slots=True)
class Answer:
    """A truth, with the recalled law without which it might be otherwise."""

    truth: Truth
    doubts: tuple[Basis, ...] = ()

    def __invert__(self) -> "Answer":
        return Answer(not_(self.truth), self.doubts)

    def __and__(self, other: "Answer") -> "Answer":
        if refutations := [answer for answer in (self, other) if answer.truth is False]:
            return min(refutations, key=lambda answer: len(answer.doubts))
        return Answer(all_of(self.truth, other.truth), self.doubts + other.doubts)

    def __or__(self, other: "Answer") -> "Answer":
        return ~(~self & ~other)

    def by(self, *bases: Basis) -> "Answer":
        """The same answer, as reached by these provisions and values."""
        return Answer(self.truth, self.doubts + tuple(basis for basis in bases if not basis.firm))


def flaws(tests: Mapping[str, Truth]) -> str:
    """What is known to be wrong. `tests` holds what must be true, each under the words for its being false."""
    return listed(flaw for flaw, holds in tests.items() if holds is False)


def pending(finding: Finding, question: Unknown, proviso: str) -> Finding:
    """A finding that would stand in the way, turned into a request for the facts that may lift it."""
    if finding.outcome.ok:
        return finding
    needs = missing(finding.waits_for, question).needs
    if finding.outcome is Outcome.NEEDS_FACTS:
        return finding.but(needs=needs)
    return finding.but(outcome=Outcome.NEEDS_FACTS, needs=needs, message=say(finding.message, " ", proviso))


def unless(lifted: Answer, instead: Finding, findings: Iterable[Finding], proviso: str) -> list[Finding]:
    """A standard's findings, or the one finding that it does not apply where an exemption lifts it.

    `proviso` is added to a failure while the exemption is unknown. An exemption that rests on recalled
    law is not used where the standard is firmly met anyway.
    """
    findings = list(findings)
    if isinstance(lifted.truth, Unknown):
        return [pending(finding, lifted.truth, proviso) for finding in findings]
    if not lifted.truth:
        return [finding if finding.outcome.ok else finding.resting_on(*lifted.doubts) for finding in findings]
    instead = instead.resting_on(*lifted.doubts)
    return findings if instead.provisional and findings and all(f.settled for f in findings) else [instead]


def only_if(applies: Truth, otherwise: Finding, findings: Iterable[Finding], proviso: str) -> list[Finding]:
    """The findings of a standard that applies only on a condition, or the one finding that it does not apply."""
    return unless(~Answer(applies), otherwise, findings, proviso)


def either(question: Answer, if_so: Finding, if_not: Finding, proviso: str) -> Finding:
    """The finding for the way a question falls. It depends on the question only where the two differ."""
    agree = if_so.outcome is if_not.outcome or (if_so.outcome.ok and if_not.outcome.ok)
    if not isinstance(question.truth, Unknown):
        chosen = if_so if question.truth else if_not
        return chosen if agree else chosen.resting_on(*question.doubts)
    if agree and if_so.outcome is not Outcome.NEEDS_FACTS:
        return if_so if if_so.outcome.ok else if_not
    worse = if_not if if_so.outcome.ok else if_so
    return pending(worse, missing(if_not.waits_for, question.truth), proviso)


def by_status(
    rule: Rule, structure: Structure, findings_for: Callable[[Structure], Iterable[Finding]]
) -> list[Finding]:
    """A structure's findings. An unknown status is asked for only if some status would not pass."""
    if not isinstance(structure.status, Unknown):
        return list(findings_for(structure))
    outcomes = {status: list(findings_for(structure.but(status=status))) for status in STATUSES}
    if all(finding.outcome.ok for findings in outcomes.values() for finding in findings):
        return min(outcomes.values(), key=lambda found: sum(f.outcome is not Outcome.MEETS for f in found))
    return [rule.needs(structure.status, f"This depends on whether {structure.name} is existing, new or altered.")]


def advising_a_survey(finding: Finding, *, when: bool) -> Finding:
    """Marks a finding that turns on a mapped distance very near its limit."""
    return finding.but(close_call=True).advising(SURVEY_ADVICE) if when else finding
