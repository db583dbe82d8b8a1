"""One practice's account: its award from one fund, and what each event does to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any

from barnsite.core.facts import known_or
from barnsite.core.money import Money
from barnsite.core.spans import Span
from barnsite.costshare.copies import copied
from barnsite.costshare.documents.event import CHANGEABLE, Event
from barnsite.costshare.documents.fund import DATCP_ORDER, CountyFund
from barnsite.costshare.documents.practice import RESULTS, Practice
from barnsite.costshare.maximum_span import Maximum
from barnsite.costshare.sizes import PracticeSize, years_kept
from barnsite.costshare.stacking import DATCP, StackedMoney
from barnsite.costshare.sums import ZERO, changed_by
from barnsite.costshare.yearly_costs import cost_of_all_the_work, costs_by_year

_FACTS_OF_THE_WORK = {"installed": RESULTS, "change_order": CHANGEABLE}
_WORK_DONE = ("installed", "certified")
_SHOW_WORK = (*_WORK_DONE, "payment")
_ABOUT_THE_WORK = frozenset({*_WORK_DONE, "terms_met", "inspected", "breach", "breach_cured"})
"""These hold for every fund that pays for the project."""


@dataclass(frozen=True)
class PracticeAccount:
    """One practice, as its change orders have left it, and the money that has moved for it."""

    practice: Practice
    maximum: Maximum
    fixed_award: Span[Money] | None
    fund: CountyFund | None = None
    """The county's terms for its fund, where the county has set any."""
    county_period: int | None = None
    """The years of maintenance that the county asks where no other period is known."""
    counted_first: tuple[StackedMoney, ...] = ()
    """What its maximum must allow for: the earlier funds' whole parts, and what the later funds have paid."""
    partners: tuple[StackedMoney, ...] = ()
    """The whole part of each of the project's other funds."""
    own_part: StackedMoney | None = None
    """Its own, worked out like theirs."""
    paid: Money = ZERO
    """Less what the landowner has repaid of it."""
    over_repaid: Money = ZERO
    """The part of the repayments that is more than was ever paid. It does not raise what may still be paid."""
    claimed: Money = ZERO
    """Like `reimbursed`, less what the county has returned to DATCP."""
    reimbursed: Money = ZERO
    actual_cost: Money | None = None
    """What the finished practice cost."""
    finished_on: date | None = None
    """The day of its final payment."""
    latest: Mapping[str, Event] = field(default_factory=dict)
    """The last event of each type that still holds for it."""
    work: tuple[Event, ...] = ()
    """Every installation and certification of its project, in order."""
    begun: int | None = None
    """The year of its project's first installation, certification or payment."""
    first_years: tuple[Decimal, ...] = ()
    """The acres of the years that were done before a change order gave it others."""

    @property
    def size(self) -> PracticeSize:
        return PracticeSize(self.practice, self.first_years)

    @property
    def award(self) -> Span[Money]:
        return self.fixed_award or self.maximum.span

    @property
    def paid_of_its_award(self) -> Money:
        """What is paid beyond the award is this fund's fault, and lowers no other fund's maximum."""
        return min(self.paid, self.award.high)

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

    @property
    def of_the_state(self) -> bool:
        """Whether DATCP's money pays for it, so that ch. ATCP 50 binds it."""
        return self.fund is None or self.fund.is_datcps

    @property
    def project(self) -> str:
        """The id of the practice that describes the work."""
        return self.practice.tops_up or self.practice.id

    @property
    def place(self) -> int:
        """Its fund's, in the order of use."""
        return self.fund.place if self.fund else DATCP_ORDER

    @property
    def to_claim(self) -> Money:
        """Nothing of a grant that the committee has demanded back."""
        return max(ZERO, self.paid - self.claimed) if self.of_the_state and not self.owed_by_landowner else ZERO

    @property
    def awaited_from_datcp(self) -> Money:
        return max(ZERO, min(self.claimed, self.paid) - self.reimbursed)

    @property
    def owed_to_datcp(self) -> Money:
        """What DATCP has reimbursed of money that no longer stands paid."""
        return max(ZERO, self.reimbursed - self.paid)

    @property
    def overclaimed(self) -> Money:
        """What was claimed, is not reimbursed yet, and no longer stands paid."""
        return max(ZERO, self.claimed - max(self.paid, self.reimbursed))

    @property
    def owed_by_landowner(self) -> Money:
        return self.paid if "repayment_demanded" in self.latest else ZERO

    def at_its_most(self) -> "PracticeAccount":
        """Before any money has moved, and with the maximum for its award. A fund without rates has only its award."""
        has_no_rate = not (self.of_the_state or (self.fund and self.fund.rates))
        award = self.fixed_award if has_no_rate and self.award.known is not None else None
        work = {type_: event for type_, event in self.latest.items() if type_ in _ABOUT_THE_WORK}
        return PracticeAccount(self.practice, self.maximum, award, self.fund, latest=work, first_years=self.first_years)

    def held_to(self, earlier: Span[Money]) -> "PracticeAccount":
        """An award that was left empty does not grow because another fund on the project pays less than it promised."""
        has_grown = self.partners and self.fixed_award is None and self.award.low > earlier.high
        return copied(self, fixed_award=earlier) if has_grown else self

    def putting_in(self, amount: Span[Money]) -> StackedMoney:
        source = self.fund.counted_as if self.fund and not self.of_the_state else DATCP
        return StackedMoney(source, known_or(self.practice.fund, ""), amount)

    def after(self, event: Event) -> "PracticeAccount":
        """With an event of its own or, as far as it is about the work, one of another fund on the same project."""
        changes = _changes_to_the_work(self, event) if event.type in _FACTS_OF_THE_WORK or event.final is True else {}
        if event.practice in (None, self.practice.id):
            changes |= {"latest": _latest(self, event), **_changes_to_the_money(self, event)}
        elif event.type in _ABOUT_THE_WORK:
            changes["latest"] = _latest(self, event)
        if event.type in _WORK_DONE:
            changes["work"] = (*self.work, event)
        if self.begun is None and event.type in _SHOW_WORK:
            changes["begun"] = event.date.year
        return copied(self, **changes)


def _latest(account: PracticeAccount, event: Event) -> dict[str, Event]:
    latest = {**account.latest, event.type: event}
    found_by_inspection = "breach" in latest and latest["breach"].type == "inspected"
    if event.result == "not_maintained" and (found_by_inspection or "breach" not in latest):
        latest["breach"] = event
    elif event.type == "breach_cured" or (event.result == "maintained" and found_by_inspection):
        latest.pop("breach", None)
    if event.type == "payment" and "certified" in latest and not latest["certified"].is_final:
        del latest["certified"]  # the certificate of a part serves one payment
    return latest


def _changes_to_the_work(account: PracticeAccount, event: Event) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    keys = _FACTS_OF_THE_WORK.get(event.type)
    if keys and (facts := {key: value for key in keys if (value := getattr(event, key)) is not None}):
        project, estimate = account.practice.project_cost_usd, known_or(account.practice.eligible_cost_usd, None)
        if project and estimate is not None and event.eligible_cost_usd is not None:  # the rest of the project stays
            facts["project_cost_usd"] = project - estimate + event.eligible_cost_usd
        changes["practice"] = account.practice.but(**facts)
    if event.acres is not None:
        changes["first_years"] = years_kept(account.size, event, account.work, account.begun)
    gives_a_cost, changes_the_years = event.actual_cost_usd is not None, event.years and not account.finished_on
    if gives_a_cost and event.is_final:
        changes["actual_cost"] = event.actual_cost_usd
    elif gives_a_cost or (changes_the_years and costs_by_year(account.work)):
        practice = changes.get("practice", account.practice)
        if (cost := cost_of_all_the_work(practice, (*account.work, event))) is None:
            cost = account.actual_cost if gives_a_cost else practice.actual_cost_usd
        changes["actual_cost"] = cost
    return changes


def _changes_to_the_money(account: PracticeAccount, event: Event) -> dict[str, Any]:
    match event.type:
        case "payment" if event.is_final:
            return {"paid": account.paid + event.amount, "finished_on": event.date}
        case "payment":
            return {"paid": account.paid + event.amount}
        case "repayment":
            repaid = min(event.amount, account.paid)
            return {"paid": account.paid - repaid, "over_repaid": account.over_repaid + event.amount - repaid}
        case "claim":
            return {"claimed": account.claimed + event.amount}
        case "reimbursement":
            return {"reimbursed": account.reimbursed + event.amount}
        case "returned":
            return {"claimed": account.claimed - event.amount, "reimbursed": account.reimbursed - event.amount}
        case "change_order" if event.change_usd is not None:
            return {"fixed_award": changed_by(account.award, event.change_usd)}
    return {}
