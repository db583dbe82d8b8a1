"""The estimator: the most that the county may pay for one practice, and who pays the rest. It keeps nothing."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from barnsite.core.errors import InputError, Problem
from barnsite.core.parsers import is_none
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.practices import VARIANTS
from barnsite.costshare.shares import shares
from barnsite.office.contracts import charts, drafting, policy
from barnsite.office.contracts.models import Rate
from barnsite.office.contracts.rates import with_rates
from barnsite.office.contracts.records import read, standing_of
from barnsite.office.contracts.views.shared import token_for
from barnsite.office.contracts.wording import LAYOUT, SIZING_KEYS, VARIANT_NAMES, fund_choices, sizing_keys
from barnsite.office.forms.document import DocumentForm
from barnsite.office.forms.fields import SelectField, TextField
from barnsite.office.forms.groups import Group
from barnsite.office.forms.layout import Label
from barnsite.office.paths import Data, with_value
from barnsite.review.contract import review_estimate

_AT = ("practices", 0)
_SOURCES = {
    "government": "Federal or other government money, such as EQIP",
    "dnr_runoff": "A DNR runoff grant",
    "private": "Private money",
}


class EstimateForm:
    """Asks what the chosen practice needs, and makes a draft's terms of the answers."""

    def __init__(self, answers: QueryDict) -> None:
        self.hardship, self.local_government = "hardship" in answers, "local_government" in answers
        self._funding = {source: answers.get(source, "").strip() for source in _SOURCES}
        self._given = [source for source, typed in self._funding.items() if typed and not is_none(typed)]
        self.says_other_money = any(self._funding.values())
        self.practice = answers.get("practices.0.practice", "")
        rates = list(Rate.objects.filter(practice=self.practice))
        variants = {variant: VARIANT_NAMES[variant] for variant in VARIANTS.get(self.practice, ())}
        self._items = {rate.item: rate.item or "The usual kind" for rate in rates} if len(rates) > 1 else {}
        units = " or ".join(dict.fromkeys(rate.per for rate in rates))
        labels = {
            **LAYOUT.labels,
            "quantity": Label("How much of it is there?", f"The county's rate is by the {units}."),
        }
        funds = {"": "Any of DATCP's, at the state's rates"} | fund_choices()
        self._layout = replace(
            LAYOUT, labels=labels, choices={**LAYOUT.choices, "variant": variants, "fund": funds}, unasked=()
        )
        sizes = {*sizing_keys(self.practice), *["quantity"] * bool(rates), *["item"] * bool(self._items)}
        if answers.get("practices.0.variant") != "silurian_update":
            sizes.discard("silurian_area")
        county_funds = {fund.name: fund.rate_for(self.practice) for fund in policy.funds()}
        if (rate := county_funds.get(answers.get("practices.0.fund", ""))) and rate.per_acre_usd:
            sizes.add("acres")
        self._keys = ["practice", "eligible_cost_usd", *["fund"] * bool(county_funds)]
        self._keys += (key for key in SIZING_KEYS if key in sizes)
        typed = self._form({"practices": [{"id": self.practice.replace("_", " ") or "practice"}]}).read(answers)
        for key, offered in (("variant", variants), ("item", self._items)):  # left over from another practice
            if typed["practices"][0].get(key) not in offered:
                typed = with_value(typed, (*_AT, key), None)
        self.terms = with_rates(self._completed(typed))

    def _completed(self, typed: Data) -> Data:
        funding = [{"source": source, "amount_usd": self._funding[source]} for source in self._given]
        landowner = {"local_government": self.local_government} | ({"farmer": True} if self.hardship else {})
        hardship = {"accountant_certified": True, "affidavit": True} if self.hardship else "none"
        terms: Data = with_value(typed, (*_AT, "other_funding"), funding or "none")
        return terms | {"format": Contract.FORMAT, "landowner": landowner, "hardship": hardship}

    def _form(self, terms: Data, problems: tuple[Problem, ...] = ()) -> DocumentForm:
        return DocumentForm("contract", terms, self._keys, at=_AT, layout=self._layout, problems=problems)

    def work(self, problems: tuple[Problem, ...]) -> Group:
        root = self._form(self.terms, problems).root
        for position, node in enumerate(root.children):
            if node.path[-1] == "item":
                choices = {"": "Choose one"} | self._items
                root.children[position] = SelectField(
                    path=node.path, value=node.value, label=node.label, errors=node.errors, choices=choices
                )
        return root

    def money(self, problems: tuple[Problem, ...]) -> list[TextField]:
        errors = {self._given[int(p.path[3])]: [p.reason] for p in problems if p.path[2:3] == ("other_funding",)}
        return [
            TextField(
                path=(key,),
                value=self._funding[key],
                label=label,
                kind="number",
                unit="dollars",
                errors=errors.get(key, []),
            )
            for key, label in _SOURCES.items()
        ]


@require_http_methods(["GET", "HEAD", "POST"])
def show(request: HttpRequest) -> HttpResponse:
    form = EstimateForm(request.POST if request.method == "POST" else request.GET)
    answer, problems = dict[str, object](), tuple[Problem, ...]()
    try:
        answer = _answer(read(form.terms)) if form.practice else {}
    except InputError as error:
        problems = error.problems
    context = {"form": form, "work": form.work(problems), "money": form.money(problems), "problems": problems}
    return render(request, "contracts/estimate.html", context | answer | {"token": token_for(request)})


def _answer(document: Contract) -> dict[str, object]:
    review = review_estimate(document, timezone.localdate())
    (account,) = standing_of(document).accounts.values()
    return {
        "account": account,
        "grant": account.maximum.span.known,
        "landowner": shares(account)[-1].amount,
        "bar": charts.who_pays(account),
        "questions": [need.label for need in account.maximum.doubt.needs],
        "duties": next((highlight.words for highlight in review.highlighted("before_paying")), None),
        "cautions": [finding for finding in review.findings if not finding.outcome.ok and not finding.needs],
        "provisional": not all(basis.firm for basis in account.maximum.bases),
        "notes": review.notes,
    }


@require_POST
def start_contract(request: HttpRequest) -> HttpResponse:
    """What the estimate only assumed is asked again: a hardship's papers, the land's owner and other money."""
    form = EstimateForm(request.POST)
    terms = with_value(form.terms, (*_AT, "grant_year"), str(timezone.localdate().year))
    terms |= {"hardship": {}} if form.hardship else {}
    if not form.local_government:
        terms = with_value(terms, ("landowner", "local_government"), None)
    if not form.says_other_money:
        terms = with_value(terms, (*_AT, "other_funding"), None)
    return redirect("contracts:terms", drafting.start(terms, token=token_for(request)).pk)
