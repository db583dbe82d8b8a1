"""A county's funds: each year's allocations against the balances of all its contracts."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from barnsite.core.accounts import InputAccount
from barnsite.core.facts import Unknown, known_or
from barnsite.core.findings import Finding, Outcome, Verdict
from barnsite.core.money import Money
from barnsite.costshare.balances import Balance, Pot, practice_balances, summed
from barnsite.costshare.batches import batches
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.findings import all_findings, contract_findings, event_findings
from barnsite.costshare.rules.amounts import above_ordinary_rates, beyond_the_facts_given
from barnsite.costshare.rules.claims import last_day_to_claim, last_day_to_spend
from barnsite.costshare.rules.double_payment import ENTERED_TWICE
from barnsite.costshare.rules.duties import DUTIES
from barnsite.costshare.screening import screening_law
from barnsite.costshare.standing import ContractHistory, PracticeAccount, Standing, law_for, replay
from barnsite.costshare.sums import ZERO, covers
from barnsite.law.books import book
from barnsite.law.in_force import Law

_FLAGGED = (Outcome.FAILS, Outcome.NEEDS_DECISION)


@dataclass(frozen=True, slots=True)
class FundShare:
    """One practice's part of a fund."""

    id: str
    name: str
    pot: Pot
    balance: Balance
    claim_by: date
    to_claim: Money = ZERO
    awaited_from_datcp: Money = ZERO
    owed_to_datcp: Money = ZERO


class Movement(NamedTuple):
    """Money that moved, by an event that was not reversed."""

    on: date
    type: str
    id: str | None
    practice: str
    amount: Money
    check: str | None = None


@dataclass(frozen=True, slots=True)
class ContractInLedger:
    """All that the ledger keeps of a contract. One that is not yet signed holds nothing."""

    number: str
    landowner: str
    signed_on: date | None
    fund_shares: tuple[FundShare, ...] = ()
    movements: tuple[Movement, ...] = ()
    flags: tuple[Finding, ...] = ()
    """What fails or needs a decision, and each sum above the ordinary rates for which no ground or fact is given."""
    awaits: tuple[str, ...] = ()
    """Of `recorded`, `bids_taken` and `datcp_approved`, the events that must come before its next payment."""
    unchecked_payments: int = 0
    """Payments for which a fact is missing."""
    unchecked_awards: int = 0
    """Awards that may or may not be within their maximum."""


@dataclass(frozen=True, slots=True)
class FundYear:
    pot: Pot
    allocated: Money | None
    balance: Balance
    spend_by: date
    claim_by: date
    lapsing: Money | None
    """What is lost at `spend_by` unless it is paid or extended, or was lost once that is past.

    Only DATCP's money lapses, and only that is claimed.
    """

    @property
    def left(self) -> Money | None:
        """What is not committed. It is negative in a fund that is overcommitted."""
        return None if self.allocated is None else self.allocated - self.balance.committed

    @property
    def overcommitted(self) -> bool:
        return self.left is not None and self.left < ZERO


@dataclass(frozen=True, slots=True)
class Ledger:
    county: str
    as_of: date
    funds: tuple[FundYear, ...]
    contracts: tuple[ContractInLedger, ...]
    notes: tuple[str, ...] = ()
    accounts: tuple[InputAccount, ...] = ()
    """What became of the rows of each sheet."""
    queries: tuple[str, ...] = ()
    """What was met in a spreadsheet that may make a total wrong."""

    @property
    def verdict(self) -> Verdict:
        flags = [flag for contract in self.contracts for flag in contract.flags]
        broken = any(flag.fails_firmly for flag in flags)
        if broken or any(fund.overcommitted for fund in self.funds):
            return Verdict.FAILS
        unknown = any(fund.allocated is None or fund.balance.unknown_awards for fund in self.funds)
        return Verdict.OPEN if flags or unknown or self.queries else Verdict.MEETS


def contract_in_ledger(contract: Contract, as_of: date) -> ContractInLedger:
    return next(contracts_in_ledger([contract], as_of))


def contracts_in_ledger(contracts: Iterable[Contract], as_of: date) -> Iterator[ContractInLedger]:
    for batch in batches(contracts):
        unflagged = screened(batch, as_of)
        yield from (unflagged.get(n) or ruled_in_full(contract, as_of) for n, contract in enumerate(batch))


def screened(contracts: Iterable[Contract], as_of: date) -> dict[int, ContractInLedger]:
    """What `ruled_in_full` gives for those that a first pass shows to have no flag, each under its position."""
    histories = {
        n: replay(contract, screening_law(signing), as_of)
        for n, contract in enumerate(contracts)
        if (signing := contract.signing) and signing <= as_of and not contract.confirmations
    }
    sound = {n: history for n, history in histories.items() if _is_sound_as_a_whole(history)}
    waiting = {n: subjects for n, history in sound.items() if (subjects := _events_waiting(history)) is not None}
    return {n: _in_ledger(histories[n], (), subjects) for n, subjects in waiting.items()}


def _is_sound_as_a_whole(history: ContractHistory) -> bool:
    """A waiver needs the findings' citations, which a first pass does not have."""
    if history.waivers or any(finding.outcome in _FLAGGED for finding in contract_findings(history)):
        return False
    return not any(_questions_that_flag(history.now))


def _events_waiting(history: ContractHistory) -> set[str | None] | None:
    """The events for which a fact is missing. None if an event has a flag."""
    waiting: set[str | None] = set()
    for step in history.steps:
        for finding in event_findings(step, history):
            if finding.outcome in _FLAGGED:
                return None
            if finding.needs:
                waiting.add(step.event.subject)
    return waiting


def ruled_in_full(contract: Contract, as_of: date) -> ContractInLedger:
    if not contract.signing or contract.signing > as_of:
        return ContractInLedger(known_or(contract.number, ""), known_or(contract.landowner.name, ""), None)
    history = replay(contract, law_for(contract, as_of), as_of)
    findings = list(all_findings(history))
    flags = (*(finding for finding in findings if finding.outcome in _FLAGGED), *_questions_that_flag(history.now))
    return _in_ledger(history, flags, {finding.subject for finding in findings if finding.needs})


def _questions_that_flag(standing: Standing) -> Iterator[Finding]:
    """Most missing facts flag nothing. These are missing where the facts that are given look wrong."""
    if len(standing.accounts) > 1:
        yield from (finding for finding in ENTERED_TWICE.apply(standing.law, None, standing) if finding.needs)
    for account in standing.accounts.values():
        yield from list(above_ordinary_rates(standing, account)) or beyond_the_facts_given(standing, account)


def _in_ledger(history: ContractHistory, flags: tuple[Finding, ...], waiting: set[str | None]) -> ContractInLedger:
    """`waiting` are the subjects for which a fact is missing."""
    standing, contract = history.now, history.now.contract
    money = [step.event for step in history.steps if step.event.amount_usd is not None]
    still_open = any(account.open for account in standing.accounts.values())
    return ContractInLedger(
        known_or(contract.number, ""),
        known_or(contract.landowner.name, ""),
        contract.signing,
        _fund_shares(standing),
        tuple(
            [Movement(each.date, each.type, each.id, each.practice or "", each.amount, each.check) for each in money]
        ),
        flags,
        tuple(duty.event for duty in DUTIES if duty.outstanding(standing)) if still_open else (),
        sum(event.type == "payment" and event.subject in waiting for event in money) if waiting else 0,
        sum(map(_is_unchecked, standing.accounts.values())),
    )


def _is_unchecked(account: PracticeAccount) -> bool:
    return account.fixed_award is not None and isinstance(covers(account.maximum.span, account.award), Unknown)


def _fund_shares(standing: Standing) -> tuple[FundShare, ...]:
    return tuple(
        FundShare(
            account.practice.id,
            account.practice.name,
            pot,
            balance,
            last_day_to_claim(pot.year, standing.law, extended=account.extended),
            account.to_claim,
            account.awaited_from_datcp,
            account.owed_to_datcp,
        )
        for account, pot, balance in practice_balances(standing)
    )


def fund_years(allocations: Mapping[Pot, Money], totals: Mapping[Pot, Balance], as_of: date) -> tuple[FundYear, ...]:
    law = Law("costshare", max(as_of, book("costshare").since))
    pots = sorted(allocations.keys() | totals.keys())
    return tuple(_fund_year(pot, allocations.get(pot), totals.get(pot, Balance()), law) for pot in pots)


def _fund_year(pot: Pot, allocated: Money | None, balance: Balance, law: Law) -> FundYear:
    kept = balance.extended if law.on <= last_day_to_spend(pot.year, law, extended=True) else ZERO
    lapsing = None if allocated is None or not pot.is_datcps else max(ZERO, allocated - balance.paid - kept)
    spend_by, claim_by = (last(pot.year, law, extended=False) for last in (last_day_to_spend, last_day_to_claim))
    return FundYear(pot, allocated, balance, spend_by, claim_by, lapsing)


def ledger_of(
    contracts: Iterable[ContractInLedger],
    allocations: Mapping[Pot, Money],
    as_of: date,
    *,
    county: str = "",
    year: int | None = None,
    notes: Iterable[str] = (),
) -> Ledger:
    """The ledger of every year, or of one and the contracts that draw on it."""
    kept = tuple(
        contract
        for contract in contracts
        if year is None or any(held.pot.year == year for held in contract.fund_shares)
    )
    totals = summed((held.pot, held.balance) for contract in kept for held in contract.fund_shares)
    funds = tuple(fund for fund in fund_years(allocations, totals, as_of) if year in (None, fund.pot.year))
    return Ledger(county, as_of, funds, kept, tuple(notes))
