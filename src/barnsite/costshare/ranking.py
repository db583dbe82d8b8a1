"""Landowners' inquiries in the order of the county's own scoring, against the money that is left.

The committee picks the landowners (s. ATCP 50.38), so a ranking only shows how far the money would reach.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from barnsite.core.money import Money
from barnsite.costshare.balances import Pot
from barnsite.costshare.documents.values import is_datcp_fund
from barnsite.costshare.estimates import ProjectEstimate
from barnsite.costshare.ledger import FundYear
from barnsite.costshare.sums import ZERO, total


@dataclass(frozen=True, slots=True)
class Mark:
    """What an inquiry scored on one of the county's criteria."""

    criterion: str
    most: int
    points: int | None

    @property
    def counts(self) -> bool:
        """Points above the most were given before the county lowered it."""
        return self.points is not None and self.points <= self.most


def score_of(marks: tuple[Mark, ...]) -> int | None:
    """None until every criterion is scored, since a blank is not a zero."""
    return sum(mark.points or 0 for mark in marks) if all(mark.counts for mark in marks) else None


class Holdup(StrEnum):
    """What keeps an inquiry from being ranked."""

    ESTIMATE = "estimate"
    SCORE = "score"


@dataclass(frozen=True, slots=True)
class Applicant:
    number: int
    landowner: str
    practices: str
    received_on: date
    visited_on: date | None
    estimate: ProjectEstimate | None
    """None if its answers cannot be read."""
    marks: tuple[Mark, ...] = ()

    @property
    def score(self) -> int | None:
        return score_of(self.marks)

    @property
    def asks(self) -> Mapping[Pot, Money]:
        return self.estimate.asks if self.estimate else {}

    @property
    def gaps(self) -> tuple[Holdup, ...]:
        lacks = {Holdup.ESTIMATE: not (self.estimate and self.estimate.complete), Holdup.SCORE: self.score is None}
        return tuple(gap for gap, lacking in lacks.items() if lacking)


class Reach(StrEnum):
    """Whether the money reaches an inquiry."""

    FITS = "fits"
    FITS_OUT_OF_TURN = "fits_out_of_turn"
    """It fits only because a higher one on the same fund is passed over."""
    SHORT = "short"
    UNKNOWN = "unknown"
    """One of its funds has no allocation."""


@dataclass(frozen=True, slots=True)
class RankedApplicant:
    rank: int
    applicant: Applicant
    tied: bool
    """Whether another has the same score, so that the order of arrival decided."""
    reach: Reach
    short: Mapping[Pot, Money]
    left_after: Mapping[Pot, Money]
    """In each allocated fund that it asks of."""


@dataclass(frozen=True, slots=True)
class Purse:
    """What one fund has to offer."""

    pot: Pot
    allocated: Money | None = None
    committed: Money = ZERO
    promised: Money = ZERO
    """Approved by the committee, and not yet signed."""
    unknown_awards: int = 0
    spend_by: date | None = None
    """None for a fund that DATCP's dates do not bind."""

    @property
    def left(self) -> Money | None:
        return None if self.allocated is None else self.allocated - self.committed - self.promised


@dataclass(frozen=True, slots=True)
class Ranking:
    year: int
    purses: tuple[Purse, ...]
    ranked: tuple[RankedApplicant, ...]
    unranked: tuple[Applicant, ...]


def rank(
    year: int, applicants: Iterable[Applicant], funds: Iterable[FundYear], approved: Iterable[ProjectEstimate] = ()
) -> Ranking:
    """The highest score comes first, and among equals the earliest. `approved` are drafts that are not yet signed."""
    by_arrival = sorted(applicants, key=lambda applicant: (applicant.received_on, applicant.number))
    ready = sorted((each for each in by_arrival if not each.gaps), key=lambda applicant: -(applicant.score or 0))
    purses = _purses(year, list(funds), list(approved), {pot for applicant in ready for pot in applicant.asks})
    left = {purse.pot: purse.left for purse in purses if purse.left is not None}
    return Ranking(year, purses, tuple(_in_turn(ready, left)), tuple(each for each in by_arrival if each.gaps))


def _purses(year: int, funds: list[FundYear], approved: list[ProjectEstimate], asked: set[Pot]) -> tuple[Purse, ...]:
    by_pot = {fund.pot: fund for fund in funds}

    def purse(pot: Pot) -> Purse:
        promised = total(draft.asks.get(pot, ZERO) for draft in approved)
        unknown = sum(draft.balances[pot].unknown_awards for draft in approved if pot in draft.balances)
        if not (fund := by_pot.get(pot)):
            return Purse(pot, promised=promised, unknown_awards=unknown)
        balance, spend_by = fund.balance, fund.spend_by if is_datcp_fund(pot.fund) else None
        return Purse(pot, fund.allocated, balance.committed, promised, unknown + balance.unknown_awards, spend_by)

    pots = {*by_pot, *asked, *(pot for draft in approved for pot in draft.asks)}
    return tuple(purse(pot) for pot in sorted(pots) if pot.year == year)


def _in_turn(applicants: list[Applicant], left: dict[Pot, Money]) -> Iterator[RankedApplicant]:
    """An inquiry takes all that it asks, or nothing."""
    scores, passed_over = Counter(applicant.score for applicant in applicants), set[Pot]()
    for position, applicant in enumerate(applicants, 1):
        asks = {pot: amount for pot, amount in applicant.asks.items() if pot in left}
        short = {pot: gap for pot, amount in asks.items() if (gap := amount - max(ZERO, left[pot])) > ZERO}
        if short:
            reach = Reach.SHORT
            passed_over |= asks.keys()
        else:
            reach = Reach.FITS_OUT_OF_TURN if passed_over & asks.keys() else Reach.FITS
            reach = reach if len(asks) == len(applicant.asks) else Reach.UNKNOWN
            left |= {pot: left[pot] - amount for pot, amount in asks.items()}
        tied = bool(applicant.marks) and scores[applicant.score] > 1
        yield RankedApplicant(position, applicant, tied, reach, short, {pot: left[pot] for pot in asks})
