"""The parts of a practice's form that a contract has no keys for: its items, and the funds that top it up."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from barnsite.core.money import Money
from barnsite.core.parsers import parse_money, parse_number
from barnsite.core.words import fold
from barnsite.costshare.documents.values import fund_phrase
from barnsite.costshare.practices import NAMES
from barnsite.office.contracts.models import Rate
from barnsite.office.paths import Data
from barnsite.office.year.forms import ParsedField, PlainForm, WordsField, short_field

_MOST_ITEMS, _SPARE_ITEMS = 60, 3


def _rate_name(rate: Rate) -> str:
    if rate.practice == "other" and rate.item:
        return rate.item
    return ", ".join(filter(None, [NAMES[rate.practice], rate.item]))


def price_of(rate: Rate) -> str:
    return f"{Money(rate.cents)} per {rate.per}"


class CostLineForm(PlainForm):
    rate = forms.ChoiceField(
        label="County's unit cost", required=False, error_messages={"invalid_choice": "This unit cost was removed."}
    )
    description = WordsField("Item")
    quantity = ParsedField(parse_number, "Quantity", required=False)
    per = WordsField("Unit")
    cost = ParsedField(parse_money, "Cost of one", required=False)

    def __init__(self, *args: Any, rates: list[Rate], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._rates = {str(rate.pk): rate for rate in sorted(rates, key=_rate_name)}
        priced = [(pk, f"{_rate_name(r)}: {price_of(r)}") for pk, r in self._rates.items()]
        self.fields["rate"].choices = [("", "None: I will type it"), *priced]  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        """What is typed stands, and a chosen unit cost fills in the rest. An emptied row is no item."""
        typed = {key: value for key, value in self.cleaned_data.items() if key != "DELETE" and value not in (None, "")}
        if not (typed or self.errors):
            return {}
        if rate := self._rates.get(typed.get("rate", "")):
            typed = {"description": _rate_name(rate), "per": rate.per, "cost": Money(rate.cents)} | typed
        for key in ("description", "quantity", "cost"):
            if key not in typed and key not in self.errors:
                self.add_error(key, "This must be given.")
        return {"per": "each", **typed, "DELETE": self.cleaned_data.get("DELETE")}


class UnitCostForm(PlainForm):
    unit_cost = short_field(
        parse_money, "What will one unit cost?", "Leave it empty for the county's figure.", required=False
    )


CostLines = forms.formset_factory(
    CostLineForm, extra=_SPARE_ITEMS, max_num=_MOST_ITEMS, validate_max=True, can_delete=True, can_delete_extra=False
)


class TopUpForm(PlainForm):
    """Whether one further fund pays too."""

    pays = forms.BooleanField(required=False)
    award = short_field(parse_money, "Its award", "Leave it empty for the most that the fund allows.", required=False)

    def __init__(self, fund: str, chosen: Sequence[Data], post: QueryDict | None) -> None:
        own = next((part for part in chosen if part["fund"] == fund), {})
        super().__init__(
            post, prefix=f"top-up-{fold(fund)}", initial={"pays": bool(own), "award": own.get("grant_usd")}
        )
        self.fund, self.fund_words = fund, fund_phrase(fund)
        self.fields["award"].label = f"Award from the {self.fund_words}"

    def clean(self) -> None:
        if self.cleaned_data.get("award") is not None and not self.cleaned_data.get("pays"):
            self.add_error("award", f"Tick that the {self.fund_words} pays too, or empty this box.")

    @property
    def part(self) -> Data | None:
        award = self.cleaned_data["award"]
        awarded = {} if award is None else {"grant_usd": f"{award.dollars:,}"}
        return {"fund": self.fund, **awarded} if self.cleaned_data["pays"] else None
