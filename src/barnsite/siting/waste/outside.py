"""The facts from which the figures of worksheet 3 were worked out."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from barnsite.core.facts import Unknown, given
from barnsite.engineering.measures import ZERO, product, total
from barnsite.engineering.storage import days_filled
from barnsite.siting.documents.animals import ANIMAL_NAMES
from barnsite.siting.documents.waste_sources import MonthName
from barnsite.siting.farm import Farm
from barnsite.siting.outside_figures import ADDED, Amount, Circumstance, Facts, OutsideFigure, of_the_herd, stated_in
from barnsite.siting.waste.inflow import drained_sqft, months_of, wash_water_shares
from barnsite.siting.waste.manure import stocks
from barnsite.siting.waste.places import Destination, is_stored, named


def need(farm: Farm) -> Iterator[OutsideFigure]:
    return stated_in(farm.application.nutrients, "nutrients.storage_need_cuft", _of_the_need(farm))


def tons(farm: Farm) -> Iterator[OutsideFigure]:
    return stated_in(farm.application.nutrients, "nutrients.manure_tons_per_year", _of_the_tons(farm))


def of_group(id_: str) -> str:
    """What a group's facts are about. A structure may have the same name."""
    return f"groups.{id_}"


def _of_the_tons(farm: Farm) -> Facts:
    yield from _of_the_animals(farm)
    if farm.application.nutrients.groups:
        made = total(product(stock.head, stock.manure_lb) for stock in stocks(farm)).exact
        yield ("", "manure"), Amount("the manure that the groups make in a day", made, " lb")


def _of_the_animals(farm: Farm) -> Facts:
    yield from of_the_herd(farm)
    for animal, pounds in farm.application.nutrients.manure_lb_per_day.items():
        name = ANIMAL_NAMES[animal]
        yield ("", f"manure of {name}"), Amount(f"the daily manure from each of the {name}", pounds, " lb")


def _of_the_need(farm: Farm) -> Facts:
    nutrients = farm.application.nutrients
    yield from _of_the_animals(farm)
    yield ("", "density"), Amount("the weight of a cubic foot of manure", nutrients.manure_lb_per_cuft, " lb", "less")
    yield ("", "days"), Amount("the days of storage", nutrients.storage_days)
    yield ("", "wait"), Amount("the longest wait between emptyings", _longest_wait(nutrients.emptied_in), " days")
    yield ("", "added waste"), Amount("the water and bedding of a day", nutrients.added_cuft_per_day, " cu ft")
    yield ("", "precipitation"), Amount("the rain and snow", nutrients.net_precipitation_in, " in")
    for it in farm.of_kind("waste_storage"):
        yield (it.id, "open"), Circumstance(f"{it.name} lost its cover", it.open, False)
        if it.open is not False:
            yield (it.id, "area"), Amount(f"the area of {it.name} that takes rain", it.top_area_sqft, " sq ft")
    yield from _of_the_groups(farm) if nutrients.groups else ()
    yield from _of_the_drainage(farm)
    yield from _of_each_storage(farm)


def _of_the_groups(farm: Farm) -> Facts:
    """The sums show animals that change groups. A group's own figures count even while a blank leaves a sum unknown."""
    manure, besides = [], []
    for stock in stocks(farm):
        stored = _stored(stock.shares)
        manure.append(product(stock.head, stock.manure_lb, stored))
        if not (group := stock.group):
            besides.append(product(stock.head, stored))
            continue
        wash = product(group.wastewater_cuft_per_day, _stored(wash_water_shares(farm, stock)))
        bedding = product(group.bedding_cuft_per_day, stored)
        besides += [product(stock.head, each.exact) for each in (wash, bedding)]
        for what, value, unit in (
            ("manure", product(stock.manure_lb, stored), " lb"),
            ("wash water", wash, " cu ft"),
            ("bedding", bedding, " cu ft"),
        ):
            words = f"the {what} that is stored for each animal in the group {group.id}"
            yield (of_group(group.id), what), Amount(words, value.exact, unit)
    yield ("", "stored manure"), Amount("all the manure that is stored in a day", total(manure).exact, " lb")
    yield ("", "stored water"), Amount("all the wash water and bedding of a day", total(besides).exact, " cu ft")


def _stored(shares: Mapping[Destination, Decimal] | Unknown) -> Decimal | Unknown:
    return given(shares, lambda each: sum((share for place, share in each.items() if is_stored(place)), ZERO))


def _of_the_drainage(farm: Farm) -> Facts:
    for area in farm.application.nutrients.drainage:
        id_ = (named(farm, area.id) or area).id
        yield (id_, ADDED), Circumstance(f"{id_} was listed as draining into storage", True)
        yield (id_, "drained area"), Amount(f"the area that drains from {id_}", drained_sqft(farm, area), " sq ft")
        yield (id_, "runoff"), Amount(f"the runoff from {id_}", area.runoff_in, " in")


def _of_each_storage(farm: Farm) -> Facts:
    for use in farm.application.nutrients.storages:
        id_ = (named(farm, use.id) or use).id
        yield (id_, "days"), Amount(f"the days of storage in {id_}", use.days)
        yield (id_, "wait"), Amount(f"the longest wait to empty {id_}", _longest_wait(use.emptied_in), " days")
        yield (id_, "solids"), Amount(f"the solids that stay in {id_}", use.solids_cuft, " cu ft")
        yield (id_, "added waste"), Amount(f"the other daily inflow to {id_}", use.added_cuft_per_day, " cu ft")


def _longest_wait(emptied: Sequence[MonthName] | Unknown) -> int | Unknown:
    return max(days_filled(months)) if (months := months_of(emptied)) else Unknown()
