"""What the functions that each work out one paragraph's limit on a grant have in common."""

from collections.abc import Callable
from decimal import Decimal
from functools import wraps
from typing import TypeAlias

from barnsite.core.money import Money
from barnsite.costshare.grant_limits import GrantLimit, LimitKind
from barnsite.costshare.rate_facts import RateFacts
from barnsite.costshare.sums import ZERO, share
from barnsite.law.entries import Value
from barnsite.law.in_force import Law

RateParagraph: TypeAlias = Callable[[RateFacts, Money, Law], GrantLimit | None]


def paragraph(cite: str) -> Callable[[RateParagraph], RateParagraph]:
    """A paragraph gives no amount on a day when it is not in force."""

    def while_in_force(amount: RateParagraph) -> RateParagraph:
        return wraps(amount)(lambda facts, cost, law: amount(facts, cost, law) if cite in law else None)

    return while_in_force


def percent_of(
    kind: LimitKind, rate: Value[Decimal], cost: Money, why: str = "", reading: str | None = None
) -> GrantLimit:
    return GrantLimit(kind, rate.cite, f"{rate.shown} of {cost}{why}", share(rate, cost), (rate,), reading)


def of_the_project(
    kind: LimitKind, rate: Value[Decimal], facts: RateFacts, reading: str, others: Money = ZERO, whose: str = ""
) -> GrantLimit:
    """A percentage of the project's whole cost, less what others pay of it."""
    project = max(facts.cost, facts.project_cost)
    words = f"{rate.shown} of the project's {project}" + (f", less {others} of {whose} money" if others else "")
    return GrantLimit(kind, rate.cite, words, max(ZERO, share(rate, project) - others), (rate,), reading)
