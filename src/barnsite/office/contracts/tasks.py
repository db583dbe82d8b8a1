"""What a signed contract waits for."""

from collections.abc import Iterator
from dataclasses import dataclass

from barnsite.core.money import Money
from barnsite.core.words import listed, long_date, lower_first
from barnsite.costshare.balances import practice_balances
from barnsite.costshare.inspections import awaited_repair, standing_breach
from barnsite.costshare.requests import to_request
from barnsite.costshare.rules.claims import last_day_to_claim
from barnsite.costshare.rules.differences import unsettled_differences
from barnsite.costshare.rules.duties import BIDDING, DUTIES
from barnsite.costshare.stages import awaits_certificate, is_under_way
from barnsite.costshare.standing import PracticeAccount, Standing
from barnsite.costshare.summary import left_to_pay
from barnsite.costshare.sums import ZERO, total
from barnsite.office.contracts.wording import EVENTS, practice_title


@dataclass(frozen=True, slots=True)
class Task:
    text: str
    types: tuple[str, ...]
    """Of the events that would get it done."""
    practice: str = ""
    amount: Money | None = None

    @property
    def actions(self) -> list[tuple[str, str]]:
        return [(type_, EVENTS[type_].action) for type_ in self.types]


def tasks(standing: Standing) -> Iterator[Task]:
    """In the usual order."""
    if unsettled_differences(standing.contract):
        yield Task("A later import differs from this contract. Find out which is right.", ("difference_settled",))
    if any(map(is_under_way, standing.state_accounts)):
        for duty in (duty for duty in DUTIES if duty.outstanding(standing)):
            when = "Before the work begins" if duty is BIDDING else "Before any payment"
            yield Task(f"{when}, {duty.action_for(standing)}.", (duty.event,))
    for account in standing.accounts.values():
        yield from (*_trouble(standing, account), *_payment(standing, account))
    yield from _with_datcp(standing)


def still_to_pay(standing: Standing, account: PracticeAccount) -> Money | None:
    """Nothing once the whole award is paid, whatever else is not known."""
    return left_to_pay(standing, account) if is_under_way(account) else ZERO


def _named(standing: Standing, account: PracticeAccount) -> str:
    namesakes = sum(other.practice.name == account.practice.name for other in standing.accounts.values())
    return "the " + lower_first(practice_title(account) if namesakes > 1 else account.practice.name)


def _trouble(standing: Standing, account: PracticeAccount) -> Iterator[Task]:
    id_, name = account.practice.id, _named(standing, account)
    if owed := account.owed_by_landowner:
        yield Task(f"The landowner still owes {owed} for {name}.", ("repayment",), id_, owed)
    elif breach := standing_breach(account, standing.law):
        by = f" by {long_date(breach.repair_by)}" if breach.repair_by else ""
        text = f"A breach on {name} was found on {long_date(breach.date)}. Have it cured{by}, or demand repayment."
        yield Task(text, ("breach_cured", "repayment_demanded"), id_)
    elif (inspection := awaited_repair(account)) and account.paid and not account.practice.tops_up:
        by = f" by {long_date(inspection.repair_by)}" if inspection.repair_by else ""
        yield Task(f"Have {name} repaired{by}, and inspect it again.", ("inspected",), id_)
    if owed := account.owed_to_datcp:
        yield Task(f"The county owes DATCP {owed} for {name}.", ("returned",), id_, owed)
    if excess := account.overclaimed:
        yield Task(f"{excess} that was claimed for {name} is repaid. Tell DATCP, and reverse the claim below.", ())


def _payment(standing: Standing, account: PracticeAccount) -> Iterator[Task]:
    id_, name = account.practice.id, _named(standing, account)
    if awaits_certificate(standing, id_):
        yield Task(f"Have {name} certified in writing.", ("certified",), id_)
    if (left := still_to_pay(standing, account)) != ZERO:
        yield Task(f"Pay for {name}" + (f": up to {left} is left." if left else "."), ("payment",), id_)
    elif is_under_way(account):
        yield Task(f"No more may be paid for {name}. Release the rest of its award.", ("closed",), id_)
    if account.to_claim and standing.other_assistance and "terms_met" not in account.latest:
        yield Task(f"Document that the terms for {name} are met, before claiming.", ("terms_met",), id_)
    if excess := account.to_claim - to_request(standing, account):
        yield Task(f"{excess} too much was paid for {name}, and cannot be claimed.", ("repayment",), id_, excess)


def _with_datcp(standing: Standing) -> Iterator[Task]:
    due = [
        (amount, _named(standing, account), last_day_to_claim(pot.year, standing.law, extended=account.extended))
        for account, pot, _ in practice_balances(standing)
        if (amount := to_request(standing, account))
    ]
    if due:
        amounts, names, days = zip(*due, strict=True)
        yield Task(f"Claim {total(amounts)} from DATCP for {listed(names)}, by {long_date(min(days))}.", ("claim",))
    if awaited := total(account.awaited_from_datcp for account in standing.state_accounts):
        yield Task(f"DATCP has yet to reimburse {awaited}.", ("reimbursement",))
