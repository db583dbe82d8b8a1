"""The review of a contract: replay its events under the law of its signing, and apply the rules."""

from datetime import date

from barnsite.core.facts import known_or
from barnsite.core.findings import Part, Review
from barnsite.core.words import listed
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.findings import all_findings, notes
from barnsite.costshare.rules.amounts import amount_findings
from barnsite.costshare.rules.eligibility import listed_practices
from barnsite.costshare.standing import law_for, replay
from barnsite.costshare.summary import estimate_summary, summary


def review_contract(contract: Contract, as_of: date) -> Review:
    """Events dated after `as_of` are judged too, so that a payment can be tried before it goes out."""
    law = law_for(contract, as_of)
    history = replay(contract, law)
    review = Review(kind="contract", title=_title(contract), as_of=as_of, law_date=law.on, findings=())
    return review.joined(Part(findings=tuple(all_findings(history)), notes=tuple(notes(history))), summary(history))


def review_estimate(contract: Contract, as_of: date) -> Review:
    """The part of a review that is about the maximum alone, for a contract with a practice and little else."""
    law = law_for(contract, as_of)
    history = replay(contract, law)
    names = listed(account.practice.name for account in history.now.accounts.values())
    findings = (*amount_findings(history), *listed_practices(history.now))
    review = Review(kind="estimate", title=f"Estimate: {names}", as_of=as_of, law_date=law.on, findings=findings)
    return review.joined(Part(notes=tuple(notes(history, conditions_asked=False))), estimate_summary(history.now))


def _title(contract: Contract) -> str:
    number = f"{'Contract' if contract.signing else 'Draft contract'} {known_or(contract.number, '')}".strip()
    return ", ".join(filter(None, [number, known_or(contract.landowner.name, "")]))
