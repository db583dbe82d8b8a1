"""Who pays what for a practice."""

from dataclasses import dataclass

from barnsite.core.facts import Unknown, known_or
from barnsite.core.money import Money
from barnsite.costshare.documents.values import fund_phrase
from barnsite.costshare.standing import PracticeAccount
from barnsite.costshare.sums import ZERO, total

_SOURCES = {
    "dnr_runoff": "DNR runoff grant",
    "government": "Other government money",
    "state_program": "State program",
    "private": "Private money",
    "county": "County money",
}


@dataclass(frozen=True, slots=True)
class Share:
    source: str
    """`grant`, `datcp`, `county_staff`, a source of other funding, or `landowner`."""
    name: str
    amount: Money | None


def shares(account: PracticeAccount) -> tuple[Share, ...]:
    """Each source's part of the project's cost, and last the landowner's, which is never below nothing.

    After the final payment these are the real sums, and until then the award and the estimate. Where several funds
    pay, they are the real sums as soon as the cost is known.
    """
    parts = _given(account)
    rest = _rest(account, parts)
    return (*parts, Share("landowner", "The landowner", None if rest is None else max(ZERO, rest)))


def beyond_the_cost(account: PracticeAccount) -> Money:
    """By how much the sources together are known to pay more than the project costs."""
    return max(ZERO, -(_rest(account, _given(account)) or ZERO))


def _given(account: PracticeAccount) -> list[Share]:
    practice = account.practice
    promised = account.own_part.amount if account.own_part and account.actual_cost is not None else account.award
    parts = [Share("grant", "This grant", account.paid if account.finished_on else promised.known)]
    parts += (Share(it.source, f"The {fund_phrase(it.fund)}", it.amount.known) for it in account.partners)
    if practice.county_staff_usd:
        parts.append(Share("county_staff", "County staff time", practice.county_staff_usd))
    for other in known_or(practice.other_funding, ()):
        parts.append(Share(other.source, other.name or _SOURCES[other.source], known_or(other.amount_usd, None)))
    return parts


def _rest(account: PracticeAccount, parts: list[Share]) -> Money | None:
    practice = account.practice
    amounts, cost = [part.amount for part in parts if part.amount is not None], practice.eligible_cost_usd
    if isinstance(cost, Unknown) or isinstance(practice.other_funding, Unknown) or len(amounts) < len(parts):
        return None
    is_real = account.finished_on or account.own_part
    saved = cost - account.actual_cost if is_real and account.actual_cost is not None else ZERO
    return max(cost, practice.project_cost_usd or ZERO) - saved - total(amounts)
