"""What a reader left out keeps a review open, if it could matter."""

from collections.abc import Iterator, Sequence

from barnsite.core.accounts import InputAccount
from barnsite.core.facts import unknown
from barnsite.core.findings import Finding, Note, Part, Review
from barnsite.core.messages import say
from barnsite.law.in_force import Law

_WORKSHEET = "ATCP 51 App. A, worksheet 1"


def with_accounts(review: Review, accounts: Sequence[InputAccount]) -> Review:
    findings = [finding for account in accounts for finding in _unread(review, account)]
    notes = tuple(Note(say(each.source, ": ", each.reading), _WORKSHEET) for each in accounts if each.read_as)
    return review.joined(Part(tuple(findings), notes=notes, accounts=tuple(accounts))) if accounts else review


def _unread(review: Review, account: InputAccount) -> Iterator[Finding]:
    """Only an application names herd lists and map layers, so the finding is on its completeness."""
    for item in account.left_out:
        if item.could_matter:
            need = unknown(account.key, say(account.source, ": can you correct or remove ", item.what, "?"))
            message = say(account.source, ": ", item.what, " could not be used, and might change a result. ", item.why)
            yield Law("siting", review.law_date).rule("ATCP 51.30").needs(need, message)
