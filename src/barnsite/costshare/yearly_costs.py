"""The costs that the installations give of a practice that is done anew in each of several years."""

from collections.abc import Iterable

from barnsite.core.facts import known_or
from barnsite.core.money import Money
from barnsite.costshare.documents.event import Event
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.practices import ANNUAL_CROPPING
from barnsite.costshare.sums import total


def is_done_yearly(practice: Practice) -> bool:
    return known_or(practice.years, 1) > 1 and practice.practice in ANNUAL_CROPPING


def costs_by_year(work: Iterable[Event]) -> dict[int, Money]:
    """What the last installation of each calendar year gives."""
    return {
        it.date.year: it.actual_cost_usd for it in work if it.type == "installed" and it.actual_cost_usd is not None
    }


def cost_of_all_the_work(practice: Practice, work: Iterable[Event]) -> Money | None:
    """By its installations. A yearly practice has none until each year has its cost, and then it is their sum."""
    costs = list(costs_by_year(work).values())
    if not is_done_yearly(practice):
        return costs[-1] if costs else None
    return total(costs) if len(costs) >= known_or(practice.years, 1) else None
