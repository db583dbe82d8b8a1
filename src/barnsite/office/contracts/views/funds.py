"""Each year's allocations."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from barnsite.core.money import Money
from barnsite.costshare.balances import Pot
from barnsite.costshare.documents.ledger import Allocation as AllocationBlock
from barnsite.costshare.documents.ledger import LedgerFile
from barnsite.costshare.sums import ZERO
from barnsite.office.contracts import funds, policy
from barnsite.office.contracts.models import Allocation
from barnsite.office.contracts.views.shared import token_for
from barnsite.office.contracts.views.single import ItemForm
from barnsite.office.contracts.wording import fund_choices
from barnsite.office.forms.layout import Label, Layout
from barnsite.office.web import who

_LAYOUT = Layout(
    labels={
        "year": "Grant year",
        "fund": "Fund",
        "amount_usd": Label(
            "What is the whole allocation?", "Leave out funds that were extended from the year before."
        ),
    }
)


@require_http_methods(["GET", "HEAD", "POST"])
def show(request: HttpRequest) -> HttpResponse:
    layout, year = replace(_LAYOUT, choices={"fund": fund_choices()}), str(timezone.localdate().year)
    item = ItemForm("ledger", "allocations", layout, {"year": year}, {"funds": policy.fund_terms()})
    item.fill(request.POST if request.method == "POST" else request.GET)
    if request.method == "POST" and isinstance(ledger := item.document(), LedgerFile):
        _allocate(request, ledger.allocations[0])
        return redirect("contracts:funds")
    context = {
        "funds": sorted(funds.all_funds(), key=lambda fund: (-fund.pot.year, fund.pot.fund)),
        "history": [(allocation, Money(allocation.cents)) for allocation in Allocation.objects.reverse()],
        "form": item.form,
        "token": token_for(request),
    }
    return render(request, "contracts/funds.html", context)


def _allocate(request: HttpRequest, given: AllocationBlock) -> None:
    pot, note = Pot(given.year, given.fund), request.POST.get("note", "").strip()
    if not funds.allocate(pot, given.amount_usd, note=note, token=token_for(request), by=who(request)):
        messages.info(request, "That allocation was entered already, so nothing was added.")
    elif (left := funds.left()[pot]) < ZERO:
        messages.warning(request, f"It is entered, and {-left} less than the {pot.named} has committed.")
    else:
        messages.success(request, f"The {pot.named} now has {given.amount_usd}, with {left} left to commit.")
