"""The order and the words in which any review is shown to a person."""

from dataclasses import dataclass

from barnsite.core.facts import Need
from barnsite.core.findings import Basis, Evidence, Finding, Outcome, Review, Signature, Topic, Verdict, distinct
from barnsite.core.words import counted, listed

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
RECALLED_MEANS = "model-recalled and not checked against the printed law"


@dataclass(frozen=True, slots=True)
class Outline:
    """A review's findings, sorted by what the reader has to do about them."""

    review: Review
    failures: list[Finding]
    """The firm ones first."""
    decisions: list[Finding]
    needs: dict[Need, list[Finding]]
    """Under each missing fact, the findings that wait for it; the most useful fact first."""
    provisional: list[Finding]
    """Findings that would be settled but for recalled law."""
    settled: list[Finding]
    recalled: tuple[Basis, ...]
    confirmed: dict[Signature, list[Basis]]

    @classmethod
    def of(cls, review: Review) -> "Outline":
        findings = review.findings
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
            failures=sorted((f for f in findings if f.outcome is Outcome.FAILS), key=lambda f: f.provisional),
            decisions=[f for f in findings if f.outcome is Outcome.NEEDS_DECISION],
            needs=dict(sorted(needs.items(), key=lambda entry: -len(entry[1]))),
            provisional=[f for f in findings if f.outcome.ok and f.provisional],
            settled=[f for f in findings if f.settled],
            recalled=distinct(basis for basis in review.sources if not basis.firm),
            confirmed=confirmed,
        )

    @property
    def summary(self) -> str:
        """The verdict, explained in a sentence or two."""
        provisional = sum(finding.provisional for finding in self.review.findings)
        counts = [
            (sum(not finding.provisional for finding in self.failures), "finding fails", "findings fail"),
            (len(self.needs), "fact is needed", "facts are needed"),
            (len(self.decisions), "question awaits a decision", "questions await a decision"),
            (provisional, "finding is provisional", "findings are provisional"),
        ]
        standing = listed([counted(count, one, many) for count, one, many in counts if count])
        if self.review.verdict is Verdict.NOT_REQUIRED:
            size_is_recalled = any(each.provisional for each in self.review.highlighted("animal_units", "approval"))
            doubt = "This is provisional, since the count of animal units is. " if size_is_recalled else ""
            return f"{doubt}The standards were checked as advice only{': ' + standing if standing else ''}."
        return f"{standing}." if standing else "Every finding is met on the facts given."
