"""The county's own highest costs."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from barnsite.core.money import Money
from barnsite.costshare.documents.schedule import RateSchedule
from barnsite.office.contracts.models import Rate
from barnsite.office.contracts.rates import set_rate
from barnsite.office.contracts.views.single import ItemForm
from barnsite.office.contracts.wording import PRACTICES
from barnsite.office.forms.layout import Label, Layout
from barnsite.office.web import whole_number

_LAYOUT = Layout(
    labels={
        "practice": "Practice",
        "item": Label("Which item?", "Only where a practice has several, such as kinds of fence."),
        "cost_usd": "Highest cost of one unit",
        "per": Label("What is the unit?", "Such as acre, acre-year, foot or well."),
    },
    choices={"practice": PRACTICES},
)


@require_http_methods(["GET", "HEAD", "POST"])
def show(request: HttpRequest) -> HttpResponse:
    if "remove" in request.POST:
        Rate.objects.filter(pk=whole_number(request.POST["remove"])).delete()
        messages.success(request, "The rate is removed. Signed contracts keep theirs.")
        return redirect("contracts:rates")
    item = ItemForm("rates", "costs", _LAYOUT)
    item.fill(request.POST if request.method == "POST" else request.GET)
    if request.method == "POST" and isinstance(schedule := item.document(), RateSchedule):
        set_rate(schedule.costs[0])
        messages.success(request, "The rate is saved. It applies to estimates and drafts.")
        return redirect("contracts:rates")
    rates = sorted(
        ((PRACTICES[rate.practice], rate, Money(rate.cents)) for rate in Rate.objects.all()), key=lambda row: row[0]
    )
    return render(request, "contracts/rates.html", {"rates": rates, "form": item.form})
