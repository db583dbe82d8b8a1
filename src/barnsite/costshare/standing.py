"""Where a contract stands after each of its events."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from barnsite.core.errors import InputError, Problem
from barnsite.core.facts import Nil, Truth, Unknown, all_of, known_or
from barnsite.core.money import Money
from barnsite.core.spans import Span
from barnsite.costshare.accounts import PracticeAccount
from barnsite.costshare.claim_lines import by_practice
from barnsite.costshare.copies import copied
from barnsite.costshare.documents.contract import Contract, Landowner, too_early
from barnsite.costshare.documents.event import Event
from barnsite.costshare.documents.fund import CountyFund
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.documents.schedule import UnitCost
from barnsite.costshare.event_order import in_order
from barnsite.costshare.hardship import hardship_conditions
from barnsite.costshare.maximum_span import Maximum, maximum_for
from barnsite.costshare.rate_facts import is_other_assistance
from barnsite.costshare.sizes import PracticeSize, in_both_measures
from barnsite.costshare.stacking import StackedMoney, whole_practices
from barnsite.costshare.sums import NO_MONEY, ZERO, changed_by, span_of, span_total, total
from barnsite.law.books import book
from barnsite.law.in_force import Law

_OF_THE_STATE = attrgetter("of_the_state")
_CHANGE_THE_TERMS = ("change_order", "hardship_invalidated")
_CHANGE_THE_AWARDS = (*_CHANGE_THE_TERMS, "installed")


__all__ = ["ContractHistory", "PracticeAccount", "ReplayedEvent", "Standing", "law_for", "replay"]


@dataclass(frozen=True)
class Standing:
    contract: Contract
    law: Law
    accounts: Mapping[str, PracticeAccount]
    first: Mapping[str, Event] = field(default_factory=dict)
    """The first event of each type."""
    partial: Span[Money] = NO_MONEY
    """What has gone out of DATCP's money in partial payments, less what was repaid of them."""
    before_cuts: Span[Money] | None = None
    """The highest that DATCP's part of the grant stood before any change to it."""

    @classmethod
    def at_signing(cls, contract: Contract, law: Law) -> "Standing":
        blank, schedule, accounts = cls(contract, law, {}), contract.rate_schedule, {}
        for practice, fund in whole_practices(contract):
            maximum = maximum_for(contract, PracticeSize(practice), law, blank.hardship, None)
            has_no_rate = fund is not None and not (fund.is_datcps or fund.rates)
            fixed = has_no_rate or not isinstance(practice.grant_usd, Unknown)
            accounts[practice.id] = PracticeAccount(
                practice,
                maximum,
                span_of(practice.grant_usd) if fixed else None,
                fund,
                schedule.period_for(practice) if schedule else None,
                actual_cost=practice.actual_cost_usd,
            )
        signed = cls(contract, law, blank._stacked(accounts))
        if any(account.practice.first_grant_usd for account in accounts.values()):
            return replace(signed, before_cuts=span_total([_first_award(each) for each in signed.state_accounts]))
        return signed

    @property
    def state_accounts(self) -> tuple[PracticeAccount, ...]:
        accounts = self.accounts.values()
        return tuple(filter(_OF_THE_STATE, accounts) if self.contract.rate_schedule else accounts)

    @property
    def _is_stacked(self) -> bool:
        return len(self.accounts) > 1 and any(account.practice.tops_up for account in self.accounts.values())

    @property
    def has_state_money(self) -> bool:
        """True too while no practice is listed."""
        return bool(self.state_accounts) or not self.accounts

    @cached_property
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

    @cached_property
    def state_grant(self) -> Span[Money]:
        """DATCP's part of the grant."""
        return self._total([account.award for account in self.state_accounts])

    @property
    def unreleased_state_grant(self) -> Span[Money]:
        """DATCP's part of the grant, without what has gone back to its funds."""
        return self._total([each.award if each.open else span_of(each.paid) for each in self.state_accounts])

    @property
    def highest_state_grant(self) -> Span[Money]:
        """The thresholds test this, since a later cut undoes no duty."""
        now, earlier = self.state_grant, self.before_cuts
        if earlier is None:
            return now
        return Span(max(now.low, earlier.low), max(now.high, earlier.high), (now + earlier).doubt)

    @property
    def maximum(self) -> Span[Money]:
        """Of funds that share a project, each counts at what is left when those before it pay their most."""
        if not self._is_stacked:
            return self._total([account.maximum.span for account in self.accounts.values()])
        stacked = self._stacked({id_: account.at_its_most() for id_, account in self.accounts.items()})
        return self._total([self.payable(account) for account in stacked.values()])

    @property
    def cost(self) -> Span[Money]:
        costs = {account.project: account.practice.eligible_cost_usd for account in self.accounts.values()}
        return self._total([span_of(cost) for cost in costs.values()])

    @property
    def paid(self) -> Money:
        return total(account.paid for account in self.accounts.values())

    def _total(self, parts: list[Span[Money]]) -> Span[Money]:
        practices = self.contract.practices
        return span_of(practices) if isinstance(practices, Unknown) else span_total(parts)

    def _maximum_for(self, account: PracticeAccount, practice: Practice, hardship: Truth) -> Maximum:
        size = PracticeSize(practice, account.first_years)
        return maximum_for(self.contract, size, self.law, hardship, account.installed_on, account.counted_first)

    def maximum_on(self, account: PracticeAccount, cost: Money | None, *, finished: bool = True) -> Maximum:
        """The maximum on what the work really cost, where that is known and is less than the estimate."""
        practice, estimate = account.practice, known_or(account.practice.eligible_cost_usd, None)
        if cost is None or (estimate is not None and cost >= estimate):
            return account.maximum
        if known := account.maximum.on_lower_costs.get((cost, finished)):
            return known
        project = practice.project_cost_usd or estimate
        if finished and project and estimate:
            project -= estimate - cost
        cheaper = practice.but(eligible_cost_usd=cost, project_cost_usd=project)
        maximum = account.maximum.on_lower_costs[cost, finished] = self._maximum_for(account, cheaper, self.hardship)
        return maximum

    def resized(self, account: PracticeAccount, size: PracticeSize) -> PracticeAccount:
        return self._recomputed(replace(account, practice=size.practice, first_years=size.first_years))

    def unit_cost(self, account: PracticeAccount) -> UnitCost | None:
        schedule = self.contract.rate_schedule
        return schedule.cost_of(account.practice) if schedule else None

    def maximum_in_hardship(self, account: PracticeAccount) -> Maximum:
        return self._maximum_for(account, account.practice, True)

    def payable(self, account: PracticeAccount) -> Span[Money]:
        """The most that may be paid for a practice in all: its award, or what the rates allow on its real cost."""
        award, allowed = account.award, self.maximum_on(account, account.actual_cost).span
        return Span(min(award.low, allowed.low), min(award.high, allowed.high), (award + allowed).doubt)

    def allows_less(self, account: PracticeAccount, *, landowner: Landowner | None = None, **facts: object) -> bool:
        """Whether less might be paid for a practice with this other landowner, or these other facts of its own."""
        supposed = replace(self, contract=self.contract.but(landowner=landowner or self.contract.landowner))
        changed = supposed._recomputed(replace(account, practice=account.practice.but(**facts)))
        now, then = self.payable(account), supposed.payable(changed)
        return then.low < now.low or then.high < now.high

    def lowered_by(self, fund: CountyFund, project: str) -> list[str]:
        """The practices of a project for which less might be paid, if these were the terms of one of its funds."""
        schedule = self.contract.rate_schedule
        supposed = replace(self, contract=self.contract.but(rate_schedule=schedule and schedule.with_fund(fund)))
        accounts = {
            id_: replace(account, fund=fund) if account.practice.fund == fund.name else account
            for id_, account in self.accounts.items()
            if account.project == project
        }
        stacked = supposed._stacked(accounts)
        return [id_ for id_, changed in stacked.items() if self.is_lowered(self.accounts[id_], supposed, changed)]

    def is_lowered(self, account: PracticeAccount, supposed: "Standing", changed: PracticeAccount) -> bool:
        """Whether the changed account might allow less than is still promised, or than was paid."""
        now, then = self.payable(account), supposed.payable(changed)
        return (then.low < now.low or then.high < now.high) and (changed.open or then.low < changed.paid)

    def account_of(self, event: Event) -> PracticeAccount:
        return self.accounts[event.practice or ""]

    def after(self, event: Event) -> "Standing":
        first, partial = {event.type: event, **self.first}, self._partial_after(event)
        if event.type not in _CHANGE_THE_AWARDS and not self._is_stacked:
            after = dict(self.accounts)
            for id_ in [event.practice] if event.practice else after:
                after[id_] = after[id_].after(event)
            return copied(self, first=first, partial=partial, accounts=after, state_grant=self.state_grant)
        standing = replace(self, first=first, partial=partial)
        if event.type == "change_order" and (cost := self.unit_cost(changed := self.account_of(event))):
            event = in_both_measures(event, changed.size, changed.after(event).size, cost)
        if event.type in _CHANGE_THE_TERMS:
            standing = replace(standing, before_cuts=self.highest_state_grant)
        project = self.account_of(event).project if event.practice else None
        touched = {id_: account for id_, account in self.accounts.items() if project in (None, account.project)}
        accounts = {id_: account.after(event) for id_, account in touched.items()}
        if event.type in _CHANGE_THE_AWARDS:
            accounts = {id_: standing._recomputed(account) for id_, account in accounts.items()}
        accounts = standing._stacked(accounts)
        if event.type not in _CHANGE_THE_TERMS:
            accounts = {id_: account.held_to(self.accounts[id_].award) for id_, account in accounts.items()}
        return replace(standing, accounts={**self.accounts, **accounts})

    def _partial_after(self, event: Event) -> Span[Money]:
        if event.type not in ("payment", "repayment") or not (account := self.account_of(event)).of_the_state:
            return self.partial
        if event.is_final:
            return self.partial
        if event.type == "payment":
            return _partial(event) if self.partial is NO_MONEY else self.partial + _partial(event)
        return self.partial if account.finished_on else changed_by(self.partial, -min(event.amount, account.paid))

    def _recomputed(self, account: PracticeAccount) -> PracticeAccount:
        return replace(account, maximum=self._maximum_for(account, account.practice, self.hardship))

    def _stacked(self, accounts: dict[str, PracticeAccount]) -> dict[str, PracticeAccount]:
        """The accounts, with those that share a project worked out in the order in which their funds are used."""
        for project in {account.practice.tops_up for account in accounts.values()} - {None}:
            stack = sorted((each for each in accounts.values() if each.project == project), key=lambda it: it.place)
            parts: list[StackedMoney] = []
            for position, account in enumerate(stack):
                paid_later = (later.putting_in(span_of(later.paid_of_its_award)) for later in stack[position + 1 :])
                account = stack[position] = self._recomputed(replace(account, counted_first=(*parts, *paid_later)))
                parts.append(account.putting_in(self._expected(account)))
            for position, account in enumerate(stack):
                partners = (*parts[:position], *parts[position + 1 :])
                accounts[account.practice.id] = replace(account, own_part=parts[position], partners=partners)
        return accounts

    def _expected(self, account: PracticeAccount) -> Span[Money]:
        """What a fund will have paid in the end."""
        if not account.open:
            return span_of(account.paid)
        if account.fixed_award is not None and account.maximum.span.known is None:
            return account.fixed_award
        payable = self.payable(account)
        return Span(max(account.paid, payable.low), max(account.paid, payable.high), payable.doubt)


def _first_award(account: PracticeAccount) -> Span[Money]:
    first = account.practice.first_grant_usd
    return span_of(first) if first and first > account.award.high else account.award


def _partial(payment: Event) -> Span[Money]:
    if isinstance(payment.final, Unknown):
        return Span(ZERO, payment.amount, payment.final)
    return span_of(ZERO if payment.final else payment.amount)


class ReplayedEvent(NamedTuple):
    event: Event
    """A claim or a reimbursement for several practices is replayed as one event for each."""
    before: Standing
    after: Standing
    entry: Event
    """The event as it was entered."""


@dataclass(frozen=True, slots=True)
class ContractHistory:
    """A contract replayed. A reversed event counts as if it had never been entered."""

    steps: tuple[ReplayedEvent, ...]
    now: Standing
    reversed: tuple[tuple[Event, Event], ...]
    """Each reversed event, with its reversal."""
    waivers: tuple[Event, ...]

    @property
    def at_signing(self) -> Standing:
        return self.steps[0].before if self.steps else self.now

    def of_type(self, *types: str) -> Iterator[ReplayedEvent]:
        return iter([step for step in self.steps if step.event.type in types])

    def before(self, day: date) -> Standing:
        """Where the contract stood as that day began."""
        return next((step.before for step in self.steps if step.event.date >= day), self.now)

    def on_the_project(self, account: PracticeAccount, *types: str) -> Iterator[Event]:
        """The events of these types that name a practice of the account's project, or no practice at all."""
        events = (step.event for step in self.of_type(*types))
        return (it for it in events if not it.practice or self.now.account_of(it).project == account.project)


def law_for(contract: Contract, as_of: date) -> Law:
    """The law of the signing or, for a draft, of the day."""
    if not contract.signing and as_of < book("costshare").since:
        raise InputError([Problem("", too_early(), ("signed_on",))])
    return Law("costshare", contract.signing or as_of, contract.confirmations)


def replay(contract: Contract, law: Law, until: date = date.max) -> ContractHistory:
    events = [event for event in known_or(contract.events, ()) if event.date <= until]
    reversals = {event.reverses: event for event in events if event.reverses}
    standing, steps = Standing.at_signing(contract, law), []
    for entry in in_order([event for event in events if event.type != "reversal" and event.id not in reversals]):
        for event in by_practice(entry, events):
            before, standing = standing, standing.after(event)
            steps.append(ReplayedEvent(event, before, standing, entry))
    undone = tuple((event, reversals[event.id]) for event in events if event.id in reversals)
    return ContractHistory(
        tuple(steps), standing, undone, tuple(step.event for step in steps if step.event.type == "waived")
    )
