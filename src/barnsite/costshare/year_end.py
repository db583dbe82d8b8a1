"""The end of a grant year: what is still to be claimed, paid, extended or transferred, and the year's totals."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from barnsite.core.facts import known_or
from barnsite.core.money import Money
from barnsite.costshare.annual_report import AnnualReport, YearsWork, annual_report, work_in
from barnsite.costshare.balances import Balance, Pot, practice_balances, summed
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.documents.values import is_datcp_fund
from barnsite.costshare.ledger import FundYear, fund_years
from barnsite.costshare.rules.differences import unsettled_differences
from barnsite.costshare.stages import is_under_way
from barnsite.costshare.standing import PracticeAccount, Standing, law_for, replay
from barnsite.costshare.sums import ZERO
from barnsite.costshare.year_dates import DueDay, Occasion, last_days
from barnsite.law.in_force import Law


class Errand(StrEnum):
    CLAIM = "claim"
    EXTEND = "extend"
    """Pay it in the grant year, or have DATCP extend it."""
    FINISH = "finish"
    """Pay it in the extra year, since it is extended already."""
    TRANSFER = "transfer"
    LAPSED = "lapsed"
    """It was never committed, and its year is over."""
    RETURN = "return"
    """DATCP has reimbursed money that no longer stands paid."""


@dataclass(frozen=True, slots=True)
class LooseEnd:
    """Money of DATCP's on which the county must act. What is uncommitted names no contract."""

    errand: Errand
    pot: Pot
    amount: Money | None
    by: DueDay | None
    late: bool
    contract: str = ""
    landowner: str = ""
    practice: str = ""


@dataclass(frozen=True, slots=True)
class YearEnd:
    county: str
    year: int
    as_of: date
    last_days: tuple[DueDay, ...]
    funds: tuple[FundYear, ...]
    loose_ends: tuple[LooseEnd, ...]
    """Of this grant year and of earlier ones, the most urgent first."""
    report: AnnualReport
    unsigned: int
    notes: tuple[str, ...] = ()
    queries: tuple[str, ...] = ()
    """What was met in a spreadsheet that may make a total wrong."""

    def to_do(self, errand: Errand) -> list[LooseEnd]:
        return [end for end in self.loose_ends if end.errand is errand]

    @property
    def settled(self) -> bool:
        """Whether nothing is left to do or to find out."""
        waiting = any(end.errand is not Errand.LAPSED for end in self.loose_ends)
        doubtful = any(f.allocated is None or f.overcommitted or f.balance.unknown_awards for f in self.funds)
        return bool(self.funds) and not (waiting or doubtful or self.queries)


def year_end(
    contracts: Iterable[Contract], allocations: Mapping[Pot, Money], year: int, law: Law, *, county: str = ""
) -> YearEnd:
    """As it stands on the day of `law`."""
    ends, work, held, unsigned = list[LooseEnd](), list[YearsWork](), list[tuple[Pot, Balance]](), 0
    disputed = []
    for contract in contracts:
        if not contract.signing or contract.signing > law.on:
            unsigned += 1
            continue
        history = replay(contract, law_for(contract, law.on), law.on)
        disputed += [known_or(contract.number, "")] if unsettled_differences(contract) else []
        work += work_in(year, history)
        for account, pot, balance in practice_balances(history.now):
            held.append((pot, balance))
            if account.of_the_state and pot.year <= year:
                ends += _loose_ends(history.now, account, pot, law)
    funds = tuple(fund for fund in fund_years(allocations, summed(held), law.on) if fund.pot.year == year)
    days = last_days(year, law)
    ends += _uncommitted(funds, days, law.on)
    ends.sort(key=lambda end: (end.by.day if end.by else date.min, end.contract))
    report, queries = annual_report(work), tuple(map(_in_dispute, disputed))
    return YearEnd(county, year, law.on, tuple(days.values()), funds, tuple(ends), report, unsigned, queries=queries)


def _in_dispute(number: str) -> str:
    return (
        f"Contract {number} differs from the county's spreadsheet, so its figures here may be wrong. Settle the "
        "difference before you claim or report them."
    )


def _loose_ends(standing: Standing, account: PracticeAccount, pot: Pot, law: Law) -> Iterator[LooseEnd]:
    contract = standing.contract
    about = known_or(contract.number, ""), known_or(contract.landowner.name, ""), account.practice.name

    def end(errand: Errand, amount: Money | None, occasion: Occasion | None) -> LooseEnd:
        by = last_days(pot.year, law, extended=account.extended)[occasion] if occasion else None
        return LooseEnd(errand, pot, amount, by, by is not None and by.day < law.on, *about)

    if account.to_claim:
        yield end(Errand.CLAIM, account.to_claim, Occasion.CLAIM)
    if account.owed_to_datcp:
        yield end(Errand.RETURN, account.owed_to_datcp, None)
    award = account.award.known
    if is_under_way(account) and (award is None or award > account.paid):
        unpaid = None if award is None else award - account.paid
        yield end(Errand.FINISH if account.extended else Errand.EXTEND, unpaid, Occasion.SPEND)


def _uncommitted(funds: Iterable[FundYear], days: Mapping[Occasion, DueDay], as_of: date) -> Iterator[LooseEnd]:
    """What is not committed is not known while an award of the fund, or the fund of an award, is not."""
    is_over = days[Occasion.SPEND].day < as_of
    errand, by = (Errand.LAPSED, days[Occasion.SPEND]) if is_over else (Errand.TRANSFER, days[Occasion.TRANSFER])
    of_datcp = [fund for fund in funds if is_datcp_fund(fund.pot.fund)]
    unplaced = any(not f.pot.fund and (f.balance.committed or f.balance.unknown_awards) for f in of_datcp)
    for fund in of_datcp:
        if fund.left is not None and fund.left > ZERO:
            amount = None if unplaced or fund.balance.unknown_awards else fund.left
            yield LooseEnd(errand, fund.pot, amount, by, by.day < as_of)
