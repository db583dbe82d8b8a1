"""Bars of money, for `contracts/bar.html`. Each has a legend with its figures, so that colour alone says nothing."""

from collections.abc import Iterable
from dataclasses import dataclass

from barnsite.core.money import Money
from barnsite.costshare.ledger import FundYear
from barnsite.costshare.shares import shares
from barnsite.costshare.standing import PracticeAccount
from barnsite.costshare.sums import ZERO, total

_SHADES = {
    "grant": "grant",
    "landowner": "landowner",
    "dnr_runoff": "dnr",
    "private": "private",
    "county": "county",
    "datcp": "promised",
}


@dataclass(frozen=True, slots=True)
class Segment:
    name: str
    amount: Money
    shade: str
    start: float
    width: float
    """In percent of the bar, like `start`."""

    @property
    def share(self) -> str:
        return f"{self.width:.1f}".removesuffix(".0") + "%"


@dataclass(frozen=True, slots=True)
class Bar:
    title: str
    segments: tuple[Segment, ...]

    @property
    def in_words(self) -> str:
        return f"{self.title}: " + "; ".join(f"{segment.name}, {segment.amount}" for segment in self.segments)


def _bar(title: str, parts: Iterable[tuple[str, Money, str]]) -> Bar:
    parts = [(name, max(ZERO, amount), shade) for name, amount, shade in parts]
    whole, start, segments = total(amount for _, amount, _ in parts).cents or 1, 0.0, []
    for name, amount, shade in parts:
        segments.append(Segment(name, amount, shade, start, 100 * amount.cents / whole))
        start += segments[-1].width
    return Bar(title, tuple(segments))


def who_pays(account: PracticeAccount) -> Bar | None:
    """None while somebody's share is not known."""
    every = shares(account)
    parts = [(s.name, s.amount, _SHADES.get(s.source, "other")) for s in every if s.amount is not None]
    return _bar("Who pays", parts) if len(parts) == len(every) else None


def fund_bar(fund: FundYear) -> Bar:
    balance, left = fund.balance, fund.left
    parts = [("Paid", balance.paid, "grant"), ("Committed, not yet paid", balance.unpaid, "promised")]
    return _bar(f"The {fund.pot.named}", parts if left is None else [*parts, ("Remaining", left, "left")])
