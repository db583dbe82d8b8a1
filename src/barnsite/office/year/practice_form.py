"""The form for one practice of an inquiry: what its grant turns on, and its cost item by item."""

import re
from dataclasses import replace

from django.http import QueryDict

from barnsite.core.errors import InputError, Problem
from barnsite.core.money import Money
from barnsite.core.words import number, plain
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.documents.values import is_datcp_fund
from barnsite.costshare.estimates import CostLine, scheduled_line, size_keys
from barnsite.costshare.practices import VARIANTS
from barnsite.office.contracts import funds
from barnsite.office.contracts.models import Rate
from barnsite.office.contracts.rates import with_rates
from barnsite.office.contracts.records import read
from barnsite.office.contracts.wording import FUNDS, LAYOUT, SIZING_KEYS, VARIANT_NAMES, sizing_keys
from barnsite.office.forms.document import DocumentForm
from barnsite.office.forms.groups import Group, ItemList
from barnsite.office.forms.layout import Label, Layout
from barnsite.office.paths import Data, with_value
from barnsite.office.year.cost_forms import CostLines, TopUpForm, UnitCostForm, price_of
from barnsite.office.year.estimates import AT_THE_USUAL_RATES, parts_of
from barnsite.office.year.models import Inquiry, ProposedPractice

_AT = ("practices", 0)
_MONEY_KEYS = ("fund", "grant_usd", "other_funding")
_BUTTONS = ("add", "remove", "none")
"""Those that change a list of the form, and save nothing."""
_MOST_SOURCES = 20


class PracticeForm:
    def __init__(self, inquiry: Inquiry, row: ProposedPractice, post: QueryDict | None) -> None:
        self._post, self._key, self.name = post, row.data["practice"], row.name
        self.problems: tuple[Problem, ...] = ()
        self._terms = AT_THE_USUAL_RATES | inquiry.terms | {"practices": [row.data]}
        self._year, self._funds = inquiry.year, _other_funds(row)
        self.rates = list(Rate.objects.filter(practice=self._key))
        sizes = {*sizing_keys(self._key), *(key for rate in self.rates for key in size_keys(rate.per))}
        sizes |= {"acres"} if self._funds else set()  # a county's fund may pay by the acre
        sizes |= {"item"} if len(self.rates) > 1 else set()
        self._sizes = [key for key in SIZING_KEYS if key in sizes]
        self._layout = self._own_layout()
        if "item" not in sizes:
            self._terms = with_value(self._terms, (*_AT, "item"), None)
        if post is not None:
            self._terms = self._with_lists_as_shown(post)
            self._terms = self._form([*self._sizes, *_MONEY_KEYS]).read(post)
            for node in self._lists() if "remove" in post else ():  # removing the last one says that there is none
                self._terms = with_value(self._terms, node.path, node.value or "none")
        unit_cost = None if row.unit_cents is None else Money(row.unit_cents).dollars
        self.unit_cost = UnitCostForm(post, initial={"unit_cost": unit_cost})
        own = [
            line for line, item in zip(row.lines, row.items, strict=True) if not (self.rates and "scheduled" in item)
        ]
        others = list(Rate.objects.exclude(pk__in=[r.pk for r in self.rates]))
        initial = None if post is not None else list(map(_as_typed, own))
        self.items = CostLines(post, prefix="items", initial=initial, form_kwargs={"rates": others})
        self.top_ups = [TopUpForm(fund, row.top_ups, post) for fund in self._funds]
        self.has_other_rates = bool(others)

    def _own_layout(self) -> Layout:
        units = " or ".join(dict.fromkeys(rate.per for rate in self.rates))
        priced = {r.item: f"{r.item or 'The usual kind'}: {price_of(r)}" for r in self.rates}
        labels = {
            "quantity": Label("How much of it is there?", f"Counted by the {units}."),
            "item": Label("Which kind?", "For two kinds, add the practice twice."),
        }
        variants = {variant: VARIANT_NAMES[variant] for variant in VARIANTS.get(self._key, ())}
        every_fund = {"": "Not chosen yet"} | FUNDS | {name: name for name in self._funds}
        choices = {**LAYOUT.choices, "variant": variants, "item": {"": "Choose one"} | priced, "fund": every_fund}
        return replace(LAYOUT, labels={**LAYOUT.labels, **labels}, choices=choices, unasked=(), folded=())

    def _form(self, keys: list[str]) -> DocumentForm:
        return DocumentForm("contract", self._terms, keys, at=_AT, layout=self._layout, problems=self.problems)

    def _with_lists_as_shown(self, post: QueryDict) -> Data:
        """Nothing is kept between two showings of the form, so the post says how long each list was."""
        terms: Data = self._terms
        for node in self._lists():
            field = re.compile(rf"{re.escape(node.name)}\.(\d+)\.")
            shown = {match[1] for name in post if (match := field.match(name))}
            empty = None if node.name in post.getlist("unknown") else "none"
            terms = with_value(terms, node.path, [{} for _ in shown][:_MOST_SOURCES] or empty)
        return terms

    def _lists(self) -> list[ItemList]:
        return [node for node in self.money.children if isinstance(node, ItemList)]

    @property
    def only_rate(self) -> str:
        return price_of(self.rates[0])

    @property
    def unknown_lists(self) -> list[str]:
        return [node.name for node in self._lists() if node.value is None]

    @property
    def sizes(self) -> Group:
        return self._form(self._sizes).root

    @property
    def money(self) -> Group:
        root = self._form(list(_MONEY_KEYS)).root
        for node in root.children:
            node.needed = isinstance(node, ItemList) and node.value is None
        return root

    @property
    def elsewhere(self) -> list[str]:
        """The problems that belong to none of its fields."""
        asked = {*self._sizes, *_MONEY_KEYS}
        return [
            problem.reason
            for problem in self.problems
            if problem.path[:2] != _AT or not asked.intersection(problem.path[2:3])
        ]

    @property
    def only_changes_a_list(self) -> bool:
        return any(button in (self._post or ()) for button in _BUTTONS)

    def values(self) -> dict[str, object] | None:
        """For the practice's row. None if an answer cannot be used, and then the form shows why."""
        row = ProposedPractice(data=self._terms["practices"][0], items=[], top_ups=[])
        document = self._read(row)
        sound = [self.unit_cost.is_valid(), self.items.is_valid(), *(form.is_valid() for form in self.top_ups)]
        if document is None or not all(sound):
            return None
        for form in self.top_ups:
            if form.part and form.fund == row.data.get("fund"):
                form.add_error("award", "This is the practice's own fund already. Untick it.")
                return None
        unit_cost = self.unit_cost.cleaned_data["unit_cost"] if self.rates else None
        scheduled = scheduled_line(document, unit_cost)
        typed = (form.cleaned_data for form in self.items)
        own = [CostLine(r["description"], r["quantity"], r["per"], r["cost"]) for r in typed if r and not r["DELETE"]]
        row.items = [*([_stored(scheduled) | {"scheduled": True}] if scheduled else []), *map(_stored, own)]
        row.top_ups = [form.part for form in self.top_ups if form.part]
        row.unit_cents = None if unit_cost is None else unit_cost.cents
        return (
            {name: getattr(row, name) for name in ("data", "items", "top_ups", "unit_cents")}
            if self._read(row)
            else None
        )

    def _read(self, row: ProposedPractice) -> Contract | None:
        try:
            return read(with_rates(self._terms | {"practices": parts_of(row, self.name, self._year)}))
        except InputError as error:
            self.problems = error.problems
            return None


def _other_funds(row: ProposedPractice) -> list[str]:
    """The funds beside DATCP's that have an allocation, and any that the practice names already."""
    names = {*(pot.fund for pot in funds.allocations()), *(part["fund"] for part in row.top_ups)}
    return sorted(name for name in names if not is_datcp_fund(name))


def _as_typed(line: CostLine) -> dict[str, str]:
    figures = {"quantity": number(line.quantity, 6), "cost": f"{line.unit_cost.dollars:,}"}
    return {"description": line.description, "per": line.per, **figures}


def _stored(line: CostLine) -> Data:
    figures = {"quantity": plain(line.quantity), "cents": line.unit_cost.cents}
    return {"description": line.description, "per": line.per, **figures}
