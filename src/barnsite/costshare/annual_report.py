"""What was paid and installed in one calendar year, whichever year's grant paid for it (s. ATCP 50.18)."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import TypeVar

from barnsite.core.facts import Unknown, known_or
from barnsite.core.money import Money
from barnsite.costshare.balances import Pot, practice_balances
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.documents.schedule import UnitCost
from barnsite.costshare.standing import ContractHistory, PracticeAccount
from barnsite.costshare.sums import total
from barnsite.costshare.units import unit_called

POLLUTANTS = ("phosphorus_lb", "nitrogen_lb", "sediment_tons")
_Key = TypeVar("_Key", str, Pot)


@dataclass(frozen=True, slots=True)
class Installation:
    on: date
    units: Decimal | None
    unit: str
    as_contracted: bool
    """Whether the units are the contract's size, because nobody recorded what was installed."""
    reductions: Mapping[str, Decimal]
    """Those of `POLLUTANTS` that are given."""


@dataclass(frozen=True, slots=True)
class YearsWork:
    """One fund's part of one practice. Only the part that describes the work has its installation."""

    contract: str
    landowner: str
    practice: str
    pot: Pot
    watershed: str
    nr151_code: str
    paid: Money
    """In the year, less what was repaid in it."""
    installation: Installation | None
    unfinished: bool
    tops_up: bool


@dataclass(frozen=True, slots=True)
class PartialSum:
    """A sum over the practices that give the figure. It is None if there are practices and none gives it."""

    known: Decimal | None
    lacking: int


@dataclass(frozen=True, slots=True)
class YearTotal:
    contracts: int
    installed: int
    paid: Money
    units: Mapping[str, Decimal]
    without_units: int
    reductions: Mapping[str, PartialSum]


@dataclass(frozen=True, slots=True)
class AnnualReport:
    work: tuple[YearsWork, ...]
    by_practice: Mapping[str, YearTotal]
    by_fund: Mapping[Pot, YearTotal]
    by_watershed: Mapping[str, YearTotal]
    """Practices without a watershed are under the empty name."""
    total: YearTotal


def work_in(year: int, history: ContractHistory) -> Iterator[YearsWork]:
    contract = history.now.contract
    number, landowner = known_or(contract.number, ""), known_or(contract.landowner.name, "")
    for account, pot, _ in practice_balances(history.now):
        practice, done_on = account.practice, _done_on(account.project, history)
        moved = [
            step.event.amount if step.event.type == "payment" else -step.event.amount
            for step in history.of_type("payment", "repayment")
            if step.event.practice == practice.id and step.event.date.year == year
        ]
        done = _installation(account, done_on, history) if done_on and done_on.year == year else None
        done, unfinished = (None, False) if practice.tops_up else (done, done_on is None)
        if moved or done:
            yield YearsWork(
                contract=number,
                landowner=landowner,
                practice=practice.name,
                pot=pot,
                watershed=practice.watershed or "",
                nr151_code=practice.nr151_code or "",
                paid=total(moved),
                installation=done,
                unfinished=unfinished,
                tops_up=bool(practice.tops_up),
            )


def _done_on(project: str, history: ContractHistory) -> date | None:
    """The day of its installation or, where none is entered, the day on which a fund had paid in full.

    Work that was closed with nothing paid was not cost-shared.
    """
    accounts = {id_: account for id_, account in history.now.accounts.items() if account.project == project}
    last_paid = {step.event.practice: step.event.date for step in history.of_type("payment")}
    paid = {id_: account for id_, account in accounts.items() if id_ in last_paid}
    if not paid and not any(account.open for account in accounts.values()):
        return None
    in_full = (
        account.finished_on or last_paid[id_]
        for id_, account in paid.items()
        if account.finished_on or account.paid >= account.award.high
    )
    return accounts[project].installed_on or min(in_full, default=None)


def _installation(account: PracticeAccount, on: date, history: ContractHistory) -> Installation:
    practice, schedule = account.practice, history.now.contract.rate_schedule
    reductions = {name: amount for name in POLLUTANTS if (amount := getattr(practice, name)) is not None}
    rate = schedule.cost_of(practice) if schedule else None
    size, unit = _contracted_size(practice, rate)
    if practice.units_installed is not None:
        return Installation(on, practice.units_installed, _unit(practice.unit or unit), False, reductions)
    return Installation(on, size, _unit(unit), size is not None, reductions)


def _contracted_size(practice: Practice, rate: UnitCost | None) -> tuple[Decimal | None, str]:
    if rate and not isinstance(practice.quantity, Unknown):
        return practice.quantity, rate.per
    return (None, "") if isinstance(practice.acres, Unknown) else (practice.acres, "acres")


def _unit(typed: str) -> str:
    return unit_called(typed) or typed.casefold()


def annual_report(work: Iterable[YearsWork]) -> AnnualReport:
    every = tuple(work)
    return AnnualReport(
        every,
        _totals(every, lambda each: each.practice),
        _totals(every, lambda each: each.pot),
        _totals(every, lambda each: each.watershed.upper()),
        _total(every),
    )


def _totals(work: Sequence[YearsWork], key: Callable[[YearsWork], _Key]) -> dict[_Key, YearTotal]:
    groups: dict[_Key, list[YearsWork]] = defaultdict(list)
    for each in work:
        groups[key(each)].append(each)
    return {name: _total(groups[name]) for name in sorted(groups, key=lambda name: (not name, name))}


def _total(work: Sequence[YearsWork]) -> YearTotal:
    installed = [each.installation for each in work if each.installation]
    units: dict[str, Decimal] = defaultdict(Decimal)
    for each in installed:
        if each.units is not None:
            units[each.unit] += each.units

    def reduction(name: str) -> PartialSum:
        given = [each.reductions[name] for each in installed if name in each.reductions]
        return PartialSum(sum(given, Decimal()) if given or not installed else None, len(installed) - len(given))

    return YearTotal(
        contracts=len({(each.contract, each.landowner) for each in work}),
        installed=len(installed),
        paid=total(each.paid for each in work),
        units=dict(sorted(units.items())),
        without_units=sum(each.units is None for each in installed),
        reductions={name: reduction(name) for name in POLLUTANTS},
    )
