"""The county's rate schedule."""

from barnsite.core.money import Money
from barnsite.core.words import fold
from barnsite.costshare.documents.fund import CountyFund
from barnsite.costshare.documents.schedule import RateSchedule, UnitCost
from barnsite.office.contracts import policy
from barnsite.office.contracts.models import Rate
from barnsite.office.paths import Data, items_at, value_at, with_value


def set_rate(cost: UnitCost) -> None:
    figures = {"cents": cost.cost_usd.cents, "per": cost.per}
    Rate.objects.update_or_create(practice=cost.practice, item=cost.item, defaults=figures)


def practices_in(terms: Data) -> list[Data]:
    practices = terms.get("practices")
    return practices if isinstance(practices, list) else []


def with_rates(terms: Data) -> Data:
    """The terms with the schedule's lines for their practices, their funds' terms and the county's period."""
    schedule = {"costs": _costs_of(_kinds_in(terms)), "maintenance_years": policy.current().get("maintenance_years")}
    return with_named_funds(in_the_schedule(with_value(terms, ("rate_schedule",), None), **schedule))


def with_rates_for_new_kinds(signed: Data, terms: Data) -> Data:
    """A practice that is corrected to another kind takes today's lines, since none were kept for that kind."""
    held = items_at(terms.get("rate_schedule") or {}, "costs")
    known = [*_kinds_in(signed), *(cost["practice"] for cost in held)]
    added = _costs_of([kind for kind in _kinds_in(terms) if kind not in known])
    return in_the_schedule(terms, costs=[*held, *added]) if added else terms


def _kinds_in(terms: Data) -> list[object]:
    return [value_at(practice, ("practice",)) for practice in practices_in(terms)]


def _costs_of(kinds: list[object]) -> list[Data]:
    return [
        {"practice": rate.practice, "item": rate.item, "cost_usd": str(Money(rate.cents).dollars), "per": rate.per}
        for rate in Rate.objects.filter(practice__in=kinds)
    ]


def with_named_funds(terms: Data) -> Data:
    """With the county's present terms for each fund that a practice names, unless the contract has its own copy."""
    held = items_at(terms.get("rate_schedule") or {}, "funds")
    named = {fold(str(practice.get("fund", ""))) for practice in practices_in(terms)}
    named -= {"", *(fold(fund["name"]) for fund in held)}
    added = [fund for fund in policy.fund_terms() if fold(fund["name"]) in named] if named else []
    return in_the_schedule(terms, funds=[*held, *added]) if added else terms


def with_source_of(terms: Data, fund: CountyFund) -> Data:
    """The contract's own copy of a fund's terms, with the present answer to whose money it is."""
    answer = {"source": fund.counted_as, "source_checked": fund.source_checked}
    held = items_at(terms.get("rate_schedule") or {}, "funds")
    stale = [it for it in held if it["name"] == fund.name and {"source_checked": False} | it != it | answer]
    return in_the_schedule(terms, funds=[it | answer if it in stale else it for it in held]) if stale else terms


def with_inspections(data: Data) -> Data:
    """How often the county inspects is no term of a contract, so it is always today's."""
    return in_the_schedule(data, inspect_every_years=policy.inspect_every_years())


def in_the_schedule(terms: Data, **keys: object) -> Data:
    """The terms with those of these keys of their rate schedule that hold something."""
    if not (given := {key: value for key, value in keys.items() if value}):
        return terms
    return terms | {"rate_schedule": {"format": RateSchedule.FORMAT, **(terms.get("rate_schedule") or {}), **given}}
