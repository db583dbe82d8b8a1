"""What the county sets for itself: the terms of its funds, and its rules for maintenance."""

from collections.abc import Callable

from django.db import transaction

from barnsite.core.facts import Unknown
from barnsite.core.money import Money
from barnsite.core.words import fold
from barnsite.costshare.documents.fund import CountyFund, FundRate
from barnsite.costshare.documents.schedule import RateSchedule
from barnsite.costshare.documents.values import is_datcp_fund
from barnsite.office.contracts.models import Allocation, Policy
from barnsite.office.paths import Data, items_at


def current() -> Data:
    """As the keys of a rate schedule."""
    return Policy.objects.values_list("data", flat=True).last() or {}


def change(how: Callable[[Data], Data], *, by: str = "") -> None:
    with transaction.atomic():
        if (data := how(before := current())) != before:
            Policy.objects.create(data=data, by=by)


def fund_terms() -> list[Data]:
    """The funds with terms and, without any, those that an import gave only an allocation."""
    funds = items_at(current(), "funds")
    named = {fold(fund["name"]) for fund in funds}
    allocated = Allocation.objects.values_list("fund", flat=True).order_by("fund").distinct()
    return [*funds, *({"name": name} for name in allocated if not is_datcp_fund(name) and fold(name) not in named)]


def funds() -> tuple[CountyFund, ...]:
    return RateSchedule.model_validate({"funds": fund_terms()}).funds


def inspect_every_years() -> int | None:
    years: int | None = current().get("inspect_every_years")
    return years


def with_fund(data: Data, fund: CountyFund) -> Data:
    """A fund that is there already keeps its rates, the spelling of its name and, if none is given, its source."""
    held = _fund_in(data, fund.name)
    keys = ("source", "source_checked", "order", "pays_for_earlier_work")
    terms = {key: value for key, value in fund if key in keys and not isinstance(value, Unknown)}
    return _replacing(data, held | terms)


def with_rate(data: Data, name: str, practice: str | None, rate: FundRate | None) -> Data:
    """With the fund's rate for a practice put in place or, given None, taken away."""
    held = _fund_in(data, name)
    rates = [each for each in items_at(held, "rates") if each.get("practice") != practice]
    if rate:
        rates.append({key: _plain(value) for key, value in rate if value is not None})
    return _replacing(data, held | {"rates": rates})


def without_fund(data: Data, name: str) -> Data:
    return data | {"funds": [fund for fund in items_at(data, "funds") if fold(fund["name"]) != fold(name)]}


def _plain(value: object) -> str:
    """A rate holds dollars, percentages and the key of a practice."""
    return str(value.dollars) if isinstance(value, Money) else value if isinstance(value, str) else f"{value:f}%"


def _fund_in(data: Data, name: str) -> Data:
    known = (*items_at(data, "funds"), *fund_terms())
    return next((fund for fund in known if fold(fund["name"]) == fold(name)), {"name": name})


def _replacing(data: Data, fund: Data) -> Data:
    funds = {fold(each["name"]): each for each in (*items_at(data, "funds"), fund)}
    return data | {"funds": list(funds.values())}
