"""The county's own funds and other grants, and its terms for any fund."""

from collections.abc import Iterator

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from barnsite.core.facts import known_or
from barnsite.core.words import fold, listed, number, sentence
from barnsite.costshare.documents.fund import CountyFund, FundRate
from barnsite.costshare.documents.schedule import RateSchedule
from barnsite.costshare.documents.values import fund_in_words
from barnsite.office.contracts import drafting, funds, policy
from barnsite.office.contracts.views.single import ItemForm
from barnsite.office.contracts.wording import GIVERS, PRACTICES, fund_choices
from barnsite.office.forms.fields import SelectField, as_text
from barnsite.office.forms.layout import Label, Layout
from barnsite.office.paths import Data
from barnsite.office.web import who

_FUND = Layout(
    labels={
        "name": Label("Name of the fund", "Such as Groundwater or TRM."),
        "source": Label("Whose money is it?", "TRM and NOD are DNR runoff grants. Leave this empty for bond and SEG."),
    },
    choices={"source": {"": "Choose one"} | GIVERS},
    omitted=("rates",),
)
_RATE = Layout(
    labels={
        "practice": "Practice",
        "percent": "Share of the eligible cost",
        "percent_with_other_grant": Label("Share if a state or federal grant pays too", "Only if it differs."),
        "per_acre_usd": "Amount for an acre, over all the years",
        "cap_usd": "Most for one project",
    },
    choices={"practice": {"": "Any practice"} | PRACTICES},
)


@require_http_methods(["GET", "HEAD", "POST"])
def show(request: HttpRequest) -> HttpResponse:
    answers, choices = request.POST if request.method == "POST" else request.GET, fund_choices()
    name = answers.get("fund", "")
    chosen = SelectField(path=("fund",), value=name, label="Fund", choices={"": "Choose one"} | choices)
    fund = ItemForm("rates", "funds", _FUND)
    rate = ItemForm("rates", "funds", _RATE, {"name": "any", "rates": [{}]}, within=("rates", 0))
    for form in (fund, rate):
        form.fill(answers)
    if "save_rate" in request.POST and name not in choices:
        chosen.errors = ["Choose the fund."]
    elif request.method == "POST" and _saved(request, name, fund, rate):
        return redirect("contracts:fund_terms")
    known = sorted(zip(policy.funds(), policy.fund_terms(), strict=True), key=lambda pair: pair[0].place)
    context = {"funds": [_described(*pair) for pair in known], "fund": fund.form, "rate": rate.form, "chosen": chosen}
    return render(request, "contracts/fund_terms.html", context)


def _saved(request: HttpRequest, name: str, fund: ItemForm, rate: ItemForm) -> bool:
    by = who(request)
    if "remove_fund" in request.POST:
        if any(pot.fund == name and not pot.is_datcps for pot in funds.allocations()):
            messages.error(request, "This fund has an allocation, so it stays. Its rates can be removed.")
            return True
        policy.change(lambda data: policy.without_fund(data, name), by=by)
    elif "remove_rate" in request.POST and name in fund_choices():
        policy.change(lambda data: policy.with_rate(data, name, request.POST["remove_rate"] or None, None), by=by)
    elif isinstance(read := (rate if "save_rate" in request.POST else fund).document(), RateSchedule):
        (given,) = read.funds
        if "save_rate" in request.POST:
            policy.change(lambda data: policy.with_rate(data, name, given.rates[0].practice, given.rates[0]), by=by)
        else:
            policy.change(lambda data: policy.with_fund(data, given), by=by)
            _tell_signed_contracts(request, given.name)
    else:
        return False
    messages.success(
        request, "That is saved. It applies to estimates and drafts, and signed contracts keep their rates."
    )
    return True


def _tell_signed_contracts(request: HttpRequest, name: str) -> None:
    fund = next(fund for fund in policy.funds() if fold(fund.name) == fold(name))
    if isinstance(fund.source, str) and (refused := drafting.adopt_source(fund, by=who(request))):
        numbers = listed(contract.number for contract in refused)
        messages.warning(
            request,
            f"The earlier answer to whose money this is still stands for {numbers}, since the new one could change an "
            "award. Check those awards yourself.",
        )


def _described(fund: CountyFund, typed: Data) -> dict[str, object]:
    own = {f"funds.0.{key}": as_text(value) for key, value in typed.items() if key != "rates"}
    rates = [
        {
            "practice": rate.practice or "",
            "name": PRACTICES.get(rate.practice or "", "Any other practice" if len(fund.rates) > 1 else "Any practice"),
            "terms": sentence(listed(_terms_of(rate))),
            "url": _filled(
                {"fund": fund.name} | {f"funds.0.rates.0.{key}": text for key, text in held.items()}, "rate"
            ),
        }
        for rate, held in zip(fund.rates, typed.get("rates", ()), strict=True)
    ]
    whose = (
        "DATCP's money"
        if fund.is_datcps
        else GIVERS.get(known_or(fund.source, ""), "Whose money it is has not been entered")
    )
    return {
        "fund": fund,
        "name": fund_in_words(fund.name),
        "whose": whose,
        "rates": rates,
        "url": _filled(own, "fund-form"),
    }


def _filled(answers: dict[str, str], anchor: str) -> str:
    return reverse("contracts:fund_terms", query=answers, fragment=anchor)


def _terms_of(rate: FundRate) -> Iterator[str]:
    if rate.percent is not None:
        yield f"{number(rate.percent, 4)}% of the cost"
    if rate.percent_with_other_grant is not None:
        yield f"{number(rate.percent_with_other_grant, 4)}% beside a state or federal grant"
    if rate.per_acre_usd is not None:
        yield f"{rate.per_acre_usd} an acre"
    if rate.cap_usd is not None:
        yield f"at most {rate.cap_usd} a project"
