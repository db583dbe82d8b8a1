"""The order and the words in which any review is shown to a person."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from barnsite.core.accounts import InputAccount, LeftOut
from barnsite.core.facts import Need
from barnsite.core.findings import Basis, Doubt, Evidence, Finding, Outcome, Review, Signature, Topic, Verdict, distinct
from barnsite.core.messages import say
from barnsite.core.words import counted, listed, lower_first

OUTCOME_WORDS = {
    Outcome.FAILS: "Fails",
    Outcome.NEEDS_FACTS: "Needs facts",
    Outcome.NEEDS_DECISION: "Needs a decision",
    Outcome.MEETS: "Meets",
    Outcome.EXEMPT: "Exempt",
    Outcome.NOT_APPLICABLE: "Does not apply",
}
VERDICT_WORDS = {
    Verdict.NOT_REQUIRED: "No approval required",
    Verdict.FAILS: "Fails",
    Verdict.OPEN: "Open",
    Verdict.MEETS: "Meets",
}
TOPIC_WORDS = {
    Topic.SIZE: "Size and need for approval",
    Topic.LOCAL_STANDARDS: "Local standards",
    Topic.LOCATION: "Location of structures",
    Topic.ODOR: "Odor",
    Topic.NUTRIENTS: "Nutrient management",
    Topic.STORAGE: "Waste storage",
    Topic.RUNOFF: "Runoff",
    Topic.APPLICATION: "Application and fees",
    Topic.PROCEDURE: "Procedure and decision",
    Topic.AFTER_APPROVAL: "After approval",
    Topic.RATES: "Rates and maximum grant",
    Topic.OTHER_ASSISTANCE: "Other assistance",
    Topic.PAYMENTS: "Payments",
    Topic.CONTRACT: "Contract and eligibility",
    Topic.REIMBURSEMENT: "Reimbursement",
    Topic.PRACTICES: "Practice standards",
}
EVIDENCE_MEANS = {
    Evidence.MEASURED: "barnsite measured it on the map",
    Evidence.COMPUTED: "barnsite worked it out from the facts given",
    Evidence.STATED: "an answer that is taken at its word",
    Evidence.CERTIFIED: "a signed certification that no given fact contradicts",
}
_TO_WEIGH = "an explanation for the board to weigh"
NO_EXPLANATION = "None is recorded."
IF_AS_ASSUMED = "the ordinance keeps to the state's limits"
ASSUMED_MEANS = "The ordinance has not been read, so it is assumed to go as far as the state allows and no farther"
RECALLED_MEANS = "model-recalled and not checked against the printed law"


@dataclass(frozen=True, slots=True)
class Outline:
    """A review's findings, sorted by what the reader has to do about them."""

    review: Review
    doubts: list[tuple[Finding, Doubt]]
    """The stated figures that are far from barnsite's own, the unexplained first. No other list has their findings."""
    failures: list[Finding]
    """The firm ones first."""
    decisions: list[Finding]
    needs: dict[Need, list[Finding]]
    """Under each missing fact, the findings that wait for it; the most useful fact first."""
    provisional: list[Finding]
    """Findings that would be settled but for recalled law or an assumption."""
    settled: list[Finding]
    recalled: tuple[Basis, ...]
    confirmed: dict[Signature, list[Basis]]

    @classmethod
    def of(cls, review: Review) -> "Outline":
        doubts = [(finding, finding.doubt) for finding in review.findings if finding.doubt]
        findings = [finding for finding in review.findings if not finding.doubt]
        needs: dict[Need, list[Finding]] = {}
        for finding in findings:
            for need in finding.needs:
                needs.setdefault(need, []).append(finding)
        confirmed: dict[Signature, list[Basis]] = {}
        for basis in review.sources:
            if basis.confirmed:
                confirmed.setdefault(basis.confirmed, []).append(basis)
        return cls(
            review,
            doubts=sorted(doubts, key=lambda pair: pair[1].explanation is not None),
            failures=sorted((f for f in findings if f.outcome is Outcome.FAILS), key=lambda f: not f.fails_firmly),
            decisions=[f for f in findings if f.outcome is Outcome.NEEDS_DECISION],
            needs=dict(sorted(needs.items(), key=lambda entry: -len(entry[1]))),
            provisional=[f for f in findings if f.outcome.ok and not f.settled],
            settled=[f for f in findings if f.settled],
            recalled=distinct(basis for basis in review.sources if not basis.firm),
            confirmed=confirmed,
        )

    @property
    def at_risk(self) -> list[Finding]:
        """The findings that wait for a fact only because it might excuse a figure that is beyond its limit."""
        return [each for each in self.review.findings if each.outcome is Outcome.NEEDS_FACTS and each.keys_at_fault]

    @property
    def to_check(self) -> tuple[Basis, ...]:
        """The recalled law on which the conditional verdict turns."""
        if (verdict := self.review.conditional_verdict) is Verdict.MEETS:
            return self.recalled
        deciding = self.failures if verdict is Verdict.FAILS else self._on_size
        return distinct(basis for finding in deciding for basis in finding.rests_on if not basis.firm)

    @property
    def _on_size(self) -> list[Finding]:
        return [finding for finding in self.review.findings if finding.topic is Topic.SIZE]

    @property
    def conditional(self) -> str:
        """The verdict with its conditions, where only assumptions and recalled law keep it open. Otherwise empty."""
        review, verdict = self.review, self.review.conditional_verdict
        if verdict is review.verdict or review.kind != "application":
            return ""
        deciding = self.failures if verdict is Verdict.FAILS else review.findings
        conditions = [IF_AS_ASSUMED] * any(finding.assumed for finding in deciding)
        conditions += [_match_the_print(self.to_check)] if self.to_check else []
        return f"{VERDICT_WORDS[verdict]}, if {listed(conditions)}"

    @property
    def headline(self) -> str:
        return self.conditional or VERDICT_WORDS[self.review.verdict]

    @property
    def summary(self) -> str:
        """The verdict, explained in a few sentences."""
        return f"{self.conditional}. {self.standing}" if self.conditional else self.standing

    @property
    def standing(self) -> str:
        """What stands in the way, and what is assumed."""
        assumed = counted(len(self.review.assumptions), "fact of the ordinance is", "facts of the ordinance are")
        return f"{self._tally} {assumed} assumed." if self.review.assumptions else self._tally

    @property
    def _tally(self) -> str:
        provisional = sum(finding.provisional for finding in self.review.findings)
        explained = sum(doubt.explanation is not None for _, doubt in self.doubts)
        counts = [
            (sum(finding.fails_firmly for finding in self.failures), "finding fails", "findings fail"),
            (sum(finding.assumed for finding in self.failures), "finding fails as assumed", "findings fail as assumed"),
            (len(self.doubts) - explained, "stated figure is in doubt", "stated figures are in doubt"),
            (len(self.needs), "fact is needed", "facts are needed"),
            (len(self.decisions), "question awaits a decision", "questions await a decision"),
            (provisional, "finding is provisional", "findings are provisional"),
            (explained, f"doubted figure has {_TO_WEIGH}", f"doubted figures have {_TO_WEIGH}"),
        ]
        standing = listed([counted(count, one, many) for count, one, many in counts if count])
        if self.review.verdict is Verdict.NOT_REQUIRED:
            size_is_recalled = any(each.provisional for each in self.review.highlighted("animal_units", "approval"))
            doubt = "This is provisional, since the count of animal units is. " if size_is_recalled else ""
            return f"{doubt}The standards were checked as advice only{': ' + standing if standing else ''}."
        if self.review.verdict is Verdict.MEETS and explained:
            return f"The standards are met only if the stated figures are right: {standing}."
        if self.review.assumptions and not standing:
            return "No finding fails, and none waits for an answer."
        return f"{standing}." if standing else "Every finding is met on the facts given."

    @property
    def evidence(self) -> str:
        """How many findings rest on each kind of evidence, in a sentence. Empty if there are no findings."""
        counts = Counter(finding.evidence for finding in self.review.findings)
        kinds = listed(f"{counts[evidence]:,} {evidence}" for evidence in Evidence)
        return f"Evidence for the {counted(counts.total(), 'finding')}: {kinds}." if counts else ""

    @property
    def left_out(self) -> list[tuple[str, LeftOut]]:
        """What the readers did not use, each with its source: what could matter, then the smallest omissions.

        Those are the ones that somebody chose, such as a sheet. The large ones are the far reaches of a layer.
        """
        items = [(account.source, item) for account in self.review.accounts for item in account.left_out]
        return sorted(items, key=lambda pair: (not pair[1].could_matter, pair[1].count))

    @property
    def left_out_could_matter(self) -> bool:
        return any(item.could_matter for _, item in self.left_out)


def _match_the_print(bases: Sequence[Basis]) -> str:
    figures = sum(basis.shown is not None for basis in bases)
    counts = {"figure": figures, "rule": len(bases) - figures}
    if len(bases) == 1:
        return f"one recalled {'figure' if figures else 'rule'} matches the state's print"
    return f"these {listed(counted(count, noun) for noun, count in counts.items() if count)} match the state's print"


def left_out_in_words(item: LeftOut) -> str:
    place = say(" (", item.where, ")") if item.where else ""
    return say(item.what, place, ". ", item.why, " It could change a result." * item.could_matter)


def used_whole(accounts: Iterable[InputAccount]) -> str:
    """One sentence for the inputs of which nothing was left out."""
    inputs = (say(_within_a_sentence(each.source), f" ({counted(each.given, each.noun)})") for each in accounts)
    return say("Used whole: ", listed(inputs), ".")


def _within_a_sentence(source: str) -> str:
    """A file's name keeps its capitals."""
    return lower_first(source) if source.startswith("The ") else source
