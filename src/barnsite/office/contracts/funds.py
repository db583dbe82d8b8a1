"""Each year's allocations, against what the contracts hold of them."""

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from barnsite.core.money import Money
from barnsite.costshare.balances import Balance, Pot
from barnsite.costshare.ledger import FundYear, fund_years
from barnsite.costshare.sums import ZERO
from barnsite.office.contracts.models import Allocation, PracticeBalance

_SUMS = ("committed", "paid", "claimed", "reimbursed", "extended", "unknown_awards")


def allocations() -> dict[Pot, Money]:
    return {allocation.pot: Money(allocation.cents) for allocation in Allocation.objects.all()}


def totals() -> dict[Pot, Balance]:
    rows = PracticeBalance.objects.values_list("year", "fund").annotate(*map(Sum, _SUMS))
    return {
        Pot(year, fund): Balance(*map(Money, cents), unknown_awards=unknown)  # type: ignore[misc,arg-type]
        for year, fund, *cents, unknown in rows
    }


def all_funds() -> tuple[FundYear, ...]:
    return fund_years(allocations(), totals(), timezone.localdate())


def left() -> dict[Pot, Money]:
    """What each allocated fund has uncommitted."""
    held = totals()
    return {pot: amount - (held[pot].committed if pot in held else ZERO) for pot, amount in allocations().items()}


def allocate(pot: Pot, amount: Money, *, note: str = "", token: str | None = None, by: str = "") -> bool:
    """Put `amount` in place of the fund's allocation, and say whether that changed anything."""
    with transaction.atomic():
        if allocations().get(pot) == amount or (token and Allocation.objects.filter(token=token).exists()):
            return False
        Allocation.objects.create(year=pot.year, fund=pot.fund, cents=amount.cents, note=note, token=token, by=by)
        return True
