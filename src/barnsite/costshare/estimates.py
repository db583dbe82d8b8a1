"""What a project would cost, item by item, and what it would ask of each fund."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from barnsite.core.facts import Need, Unknown, known_or, missing
from barnsite.core.findings import Finding, Outcome
from barnsite.core.money import Money
from barnsite.core.schema import name_unknowns
from barnsite.costshare.balances import Balance, Pot, practice_balances, summed
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.documents.schedule import UnitCost
from barnsite.costshare.rules.amounts import amount_findings
from barnsite.costshare.shares import Share, shares
from barnsite.costshare.standing import PracticeAccount, law_for, replay
from barnsite.costshare.sums import total


@dataclass(frozen=True, slots=True)
class CostLine:
    description: str
    quantity: Decimal
    per: str
    unit_cost: Money

    @property
    def amount(self) -> Money:
        """Rounded down, as the county's highest cost is."""
        return Money.floor(self.unit_cost.dollars * self.quantity)


def cost_of(lines: Sequence[CostLine]) -> Money | None:
    """None until something is itemized."""
    return total(line.amount for line in lines) if lines else None


def size_keys(per: str) -> tuple[str, ...]:
    """The keys of a practice that say how many of a rate schedule's units it comes to."""
    bare = name_unknowns(Practice.model_construct(id=""))
    units = UnitCost.model_construct(per=per).units_in(bare)
    return tuple(need.key for need in missing(units).needs)


def scheduled_line(draft: Contract, unit_cost: Money | None = None) -> CostLine | None:
    """A draft's first practice at the county's rate, or at a cost of its own. None without a rate or a quantity."""
    practice, *_ = known_or(draft.practices, ())
    rate = draft.rate_schedule.cost_of(practice) if draft.rate_schedule else None
    if rate is None or isinstance(units := rate.units_in(practice), Unknown):
        return None
    description = ", ".join(filter(None, [practice.name, rate.item]))
    return CostLine(description, units, rate.per, rate.cost_usd if unit_cost is None else unit_cost)


@dataclass(frozen=True, slots=True)
class PracticeEstimate:
    account: PracticeAccount
    top_ups: tuple[PracticeAccount, ...]
    """The parts that further funds pay of the same work."""
    lines: tuple[CostLine, ...]
    cautions: tuple[Finding, ...]
    """What fails or needs a decision."""

    @property
    def cost(self) -> Money | None:
        return cost_of(self.lines)

    @property
    def shares(self) -> tuple[Share, ...]:
        return shares(self.account)

    @property
    def needs(self) -> tuple[Need, ...]:
        """The facts without which a fund's award, or the most that it may be, is not known."""
        return missing(*(span.exact for each in self.accounts for span in (each.maximum.span, each.award))).needs

    @property
    def accounts(self) -> tuple[PracticeAccount, ...]:
        return self.account, *self.top_ups

    @property
    def names_its_fund(self) -> bool:
        return not isinstance(self.account.practice.fund, Unknown)

    @property
    def provisional(self) -> bool:
        return not all(basis.firm for basis in self.account.maximum.bases)


@dataclass(frozen=True, slots=True)
class ProjectEstimate:
    contract: Contract
    """The draft that the project would become."""
    as_of: date
    practices: tuple[PracticeEstimate, ...]
    balances: Mapping[Pot, Balance]

    @property
    def asks(self) -> dict[Pot, Money]:
        return {pot: balance.committed for pot, balance in self.balances.items()}

    @property
    def cost(self) -> Money | None:
        costs = [practice.cost for practice in self.practices]
        return total(filter(None, costs)) if costs and None not in costs else None

    @property
    def grant(self) -> Money | None:
        known = self.practices and not any(balance.unknown_awards for balance in self.balances.values())
        return total(self.asks.values()) if known else None

    @property
    def names_its_funds(self) -> bool:
        return all(pot.fund for pot in self.balances)

    @property
    def complete(self) -> bool:
        """Whether the committee can rely on it: each award is known, allowed, and has its fund."""
        sound = not any(each.needs or any(f.fails_firmly for f in each.cautions) for each in self.practices)
        return sound and self.grant is not None and self.names_its_funds


def estimate(draft: Contract, as_of: date, lines: Mapping[str, Sequence[CostLine]]) -> ProjectEstimate:
    """`lines` holds the items of each practice, under its id."""
    history = replay(draft, law_for(draft, as_of))
    cautions = [f for f in amount_findings(history) if f.outcome in (Outcome.FAILS, Outcome.NEEDS_DECISION)]
    accounts = history.now.accounts.values()

    def of_practice(main: PracticeAccount) -> PracticeEstimate:
        top_ups = tuple(each for each in accounts if each.practice.tops_up == main.project)
        about = {each.practice.id for each in (main, *top_ups)}
        own = tuple(finding for finding in cautions if finding.subject in about)
        return PracticeEstimate(main, top_ups, tuple(lines.get(main.project, ())), own)

    practices = tuple(of_practice(account) for account in accounts if not account.practice.tops_up)
    balances = summed((pot, balance) for _, pot, balance in practice_balances(history.now))
    return ProjectEstimate(draft, as_of, practices, balances)
