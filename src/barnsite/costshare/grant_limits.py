"""The limits on one practice's grant, as the arithmetic of `maximum.py` finds them."""

from dataclasses import dataclass
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from barnsite.core.findings import Basis
from barnsite.core.money import Money

_CENTS = attrgetter("amount.cents")


class LimitKind(Enum):
    """Which step of the arithmetic a limit is."""

    ELIGIBLE_COST = auto()
    COST_LESS_COUNTY_STAFF = auto()
    COUNTY_HIGHEST_COST = auto()
    LOW_BID = auto()
    COST_OF_ALLOWED_ACRES = auto()
    HABITAT_RATE = auto()
    USUAL_RATE = auto()
    HARDSHIP_RATE = auto()
    FLAT_RATE = auto()
    SOIL_RENTAL = auto()
    CREP_EQUIVALENT = auto()
    REDUCED_RATE = auto()
    LOCAL_GOVERNMENT_RATE = auto()
    OLD_SITE = auto()
    NEW_SITE = auto()
    ALL_GOVERNMENT_MONEY = auto()
    WITH_DNR_MONEY = auto()
    TOWARD_INSTALLATION = auto()
    FUND_RATE = auto()
    FUND_CAP = auto()
    LEFT_BY_OTHERS = auto()


class GrantLimit(NamedTuple):
    """The amount that one paragraph works out to."""

    kind: LimitKind
    cite: str
    words: str
    amount: Money
    bases: tuple[Basis, ...] = ()
    reading: str | None = None


@dataclass(frozen=True, slots=True)
class GrantLimits:
    """Every limit on a grant, and the three that each have a finding of their own."""

    steps: tuple[GrantLimit, ...]
    rates: GrantLimit
    """What s. ATCP 50.42 and the county's terms for the fund allow."""
    with_dnr: GrantLimit | None
    installation: GrantLimit | None

    @property
    def binding(self) -> GrantLimit:
        return lowest(self.rates, self.with_dnr, self.installation)

    def has(self, kind: LimitKind) -> bool:
        return any(step.kind is kind for step in self.steps)


def lowest(*limits: GrantLimit | None) -> GrantLimit:
    """The lowest of those that apply. Of equal ones, the first."""
    return min(filter(None, limits), key=_CENTS)


def highest(*limits: GrantLimit | None) -> GrantLimit | None:
    """The highest of those that apply. Of equal ones, the first."""
    return max(filter(None, limits), key=_CENTS, default=None)
