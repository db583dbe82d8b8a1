"""Where a contract stands after each of its events."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any

from barnsite.core.errors import InputError, Problem
from barnsite.core.facts import Nil, Truth, Unknown, all_of, known_or
from barnsite.core.money import Money
from barnsite.core.spans import Span
from barnsite.costshare.documents.contract import Contract, too_early
from barnsite.costshare.documents.event import CHANGEABLE, Event
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.hardship import hardship_conditions
from barnsite.costshare.maximum_span import Maximum, maximum_for
from barnsite.costshare.rate_facts import is_other_assistance
from barnsite.costshare.sums import ZERO, changed_by, span_of, span_total, total
from barnsite.law.books import book
from barnsite.law.in_force import Law

# Events have dates but no times. Within one day, what clears the way for a payment comes first, and claims last.
_CLEARING = ("signed", "bids_taken", "recorded", "datcp_approved", "waived", "certified", "terms_met", "extended")
_PLACE_IN_THE_DAY = dict.fromkeys(_CLEARING, -1) | {"claim": 1, "reimbursement": 2}


@dataclass(frozen=True, slots=True)
class PracticeAccount:
    """One practice, as its change orders have left it, and the money that has moved for it."""

    practice: Practice
    maximum: Maximum
    fixed_award: Span[Money] | None
    paid: Money = ZERO
    """Less what the landowner has repaid of it."""
    over_repaid: Money = ZERO
    """The part of the repayments that is more than was ever paid. It does not raise what may still be paid."""
    claimed: Money = ZERO
    reimbursed: Money = ZERO
    actual_cost: Money | None = None
    """What the finished practice cost."""
    finished_on: date | None = None
    """The day of its final payment."""
    latest: Mapping[str, Event] = field(default_factory=dict)
    """The last event of each type that still holds for it."""

    @property
    def award(self) -> Span[Money]:
        return self.fixed_award or self.maximum.span

    @property
    def installed_on(self) -> date | None:
        return self.latest["installed"].date if "installed" in self.latest else None

    @property
    def extended(self) -> bool:
        return "extended" in self.latest

    @property
    def open(self) -> bool:
        """Whether what is left of the award is still promised."""
        return not (self.finished_on or "closed" in self.latest or "repayment_demanded" in self.latest)


@dataclass(frozen=True)
class Standing:
    contract: Contract
    law: Law
    accounts: Mapping[str, PracticeAccount]
    first: Mapping[str, Event] = field(default_factory=dict)
    """The first event of each type."""
    partial: Span[Money] = field(default_factory=lambda: span_of(ZERO))
    """What has gone out in partial payments, less what was repaid of them."""

    @classmethod
    def at_signing(cls, contract: Contract, law: Law) -> "Standing":
        blank, accounts = cls(contract, law, {}), {}
        for practice in known_or(contract.practices, ()):
            award = None if isinstance(practice.grant_usd, Unknown) else span_of(practice.grant_usd)
            accounts[practice.id] = PracticeAccount(practice, blank.maximum_for(practice, None), award)
        return cls(contract, law, accounts)

    @property
    def other_assistance(self) -> bool:
        return is_other_assistance(self.contract, self.law)

    @property
    def hardship(self) -> Truth:
        papers = self.contract.hardship
        if isinstance(papers, Nil) or self.hardship_invalidation or "ATCP 50.42(4)" not in self.law:
            return False
        return all_of(*(each.holds for each in hardship_conditions(self.contract.landowner, papers, self.law)))

    @property
    def hardship_invalidation(self) -> Event | None:
        return self.first.get("hardship_invalidated") if "ATCP 50.42(5)" in self.law else None

    @cached_property
    def grant(self) -> Span[Money]:
        return self._total([account.award for account in self.accounts.values()])

    @property
    def maximum(self) -> Span[Money]:
        return self._total([account.maximum.span for account in self.accounts.values()])

    @property
    def cost(self) -> Span[Money]:
        costs = (account.practice.eligible_cost_usd for account in self.accounts.values())
        return self._total([span_of(cost) for cost in costs])

    @property
    def paid(self) -> Money:
        return total(account.paid for account in self.accounts.values())

    def _total(self, parts: list[Span[Money]]) -> Span[Money]:
        practices = self.contract.practices
        return span_of(practices) if isinstance(practices, Unknown) else span_total(parts)

    def maximum_for(self, practice: Practice, done_on: date | None) -> Maximum:
        return maximum_for(self.contract, practice, self.law, self.hardship, done_on)

    def maximum_on(self, account: PracticeAccount, cost: Money | None, *, finished: bool = True) -> Maximum:
        """The maximum on what the work really cost, where that is known and is less than the estimate."""
        practice, estimate = account.practice, known_or(account.practice.eligible_cost_usd, None)
        if cost is None or (estimate is not None and cost >= estimate):
            return account.maximum
        project = practice.project_cost_usd or estimate
        if finished and project and estimate:
            project -= estimate - cost
        return self.maximum_for(practice.but(eligible_cost_usd=cost, project_cost_usd=project), account.installed_on)

    def maximum_in_hardship(self, account: PracticeAccount) -> Maximum:
        return maximum_for(self.contract, account.practice, self.law, True, account.installed_on)

    def payable(self, account: PracticeAccount) -> Span[Money]:
        """The most that may be paid for a practice in all: its award, or what the rates allow on its real cost."""
        award, allowed = account.award, self.maximum_on(account, account.actual_cost).span
        return Span(min(award.low, allowed.low), min(award.high, allowed.high), (award + allowed).doubt)

    def account_of(self, event: Event) -> PracticeAccount:
        return self.accounts[event.practice or ""]

    def after(self, event: Event) -> "Standing":
        standing = replace(self, first={event.type: event, **self.first}, partial=self._partial_after(event))
        touched = [event.practice] if event.practice else self.accounts
        accounts = {id_: standing._posted(self.accounts[id_], event) for id_ in touched}
        return replace(standing, accounts={**self.accounts, **accounts})

    def _partial_after(self, event: Event) -> Span[Money]:
        if event.type == "repayment" and not (account := self.account_of(event)).finished_on:
            return changed_by(self.partial, -min(event.amount, account.paid))
        return self.partial + _partial(event) if event.type == "payment" else self.partial

    def _posted(self, account: PracticeAccount, event: Event) -> PracticeAccount:
        account = replace(account, latest=_latest(account, event), **_changes(account, event))
        if event.type in ("change_order", "hardship_invalidated", "installed"):
            return replace(account, maximum=self.maximum_for(account.practice, account.installed_on))
        return account


def _partial(payment: Event) -> Span[Money]:
    if isinstance(payment.final, Unknown):
        return Span(ZERO, payment.amount, payment.final)
    return span_of(ZERO if payment.final else payment.amount)


def _latest(account: PracticeAccount, event: Event) -> dict[str, Event]:
    latest = {**account.latest, event.type: event}
    if event.type == "breach_cured":
        latest.pop("breach", None)
    if event.type == "payment" and "certified" in latest and not latest["certified"].is_final:
        del latest["certified"]  # the certificate of a part serves one payment
    return latest


def _changes(account: PracticeAccount, event: Event) -> dict[str, Any]:
    cost = account.actual_cost if event.actual_cost_usd is None else event.actual_cost_usd
    match event.type:
        case "payment" if event.is_final:
            return {"paid": account.paid + event.amount, "finished_on": event.date, "actual_cost": cost}
        case "payment":
            return {"paid": account.paid + event.amount}
        case "repayment":
            repaid = min(event.amount, account.paid)
            return {"paid": account.paid - repaid, "over_repaid": account.over_repaid + event.amount - repaid}
        case "claim":
            return {"claimed": account.claimed + event.amount}
        case "reimbursement":
            return {"reimbursed": account.reimbursed + event.amount}
        case "installed":
            return {"actual_cost": cost}
        case "change_order":
            changed = {key: value for key in CHANGEABLE if (value := getattr(event, key)) is not None}
            change = event.change_usd
            award = account.fixed_award if change is None else changed_by(account.award, change)
            return {"practice": account.practice.but(**changed), "fixed_award": award}
    return {}


@dataclass(frozen=True, slots=True)
class ReplayedEvent:
    event: Event
    before: Standing
    after: Standing


@dataclass(frozen=True, slots=True)
class ContractHistory:
    """A contract replayed. A reversed event counts as if it had never been entered."""

    steps: tuple[ReplayedEvent, ...]
    now: Standing
    reversed: tuple[tuple[Event, Event], ...]
    """Each reversed event, with its reversal."""
    waivers: tuple[Event, ...]

    def of_type(self, *types: str) -> Iterator[ReplayedEvent]:
        return (step for step in self.steps if step.event.type in types)


def law_for(contract: Contract, as_of: date) -> Law:
    """The law of the signing or, for a draft, of the day."""
    if not contract.signing and as_of < book("costshare").since:
        raise InputError([Problem("", too_early(), ("signed_on",))])
    return Law("costshare", contract.signing or as_of, contract.confirmations)


def replay(contract: Contract, law: Law, until: date = date.max) -> ContractHistory:
    events = [event for event in known_or(contract.events, ()) if event.date <= until]
    reversals = {event.reverses: event for event in events if event.reverses}
    standing, steps = Standing.at_signing(contract, law), []
    for event in sorted(events, key=lambda event: (event.date, _PLACE_IN_THE_DAY.get(event.type, 0))):
        if event.type != "reversal" and event.id not in reversals:
            before, standing = standing, standing.after(event)
            steps.append(ReplayedEvent(event, before, standing))
    undone = tuple((event, reversals[event.id]) for event in events if event.id in reversals)
    return ContractHistory(
        tuple(steps), standing, undone, tuple(step.event for step in steps if step.event.type == "waived")
    )
