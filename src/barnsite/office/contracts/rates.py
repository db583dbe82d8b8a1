"""The county's rate schedule."""

from barnsite.core.money import Money
from barnsite.costshare.documents.schedule import RateSchedule, UnitCost
from barnsite.office.contracts.models import Rate
from barnsite.office.paths import Data, value_at, with_value


def set_rate(cost: UnitCost) -> None:
    figures = {"cents": cost.cost_usd.cents, "per": cost.per}
    Rate.objects.update_or_create(practice=cost.practice, item=cost.item, defaults=figures)


def practices_in(terms: Data) -> list[Data]:
    practices = terms.get("practices")
    return practices if isinstance(practices, list) else []


def with_rates(terms: Data) -> Data:
    """The terms with the schedule's lines for their practices."""
    keys = [value_at(practice, ("practice",)) for practice in practices_in(terms)]
    costs = [
        {"practice": rate.practice, "item": rate.item, "cost_usd": str(Money(rate.cents).dollars), "per": rate.per}
        for rate in Rate.objects.filter(practice__in=keys)
    ]
    rated: Data = with_value(
        terms, ("rate_schedule",), {"format": RateSchedule.FORMAT, "costs": costs} if costs else None
    )
    return rated
