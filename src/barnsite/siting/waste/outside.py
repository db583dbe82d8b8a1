"""The facts from which the figures of worksheet 3 were worked out."""

from collections.abc import Iterator

from barnsite.siting.farm import Farm
from barnsite.siting.outside_figures import Amount, Circumstance, Facts, OutsideFigure, of_the_herd, stated_in


def need(farm: Farm) -> Iterator[OutsideFigure]:
    return stated_in(farm.application.nutrients, "nutrients.storage_need_cuft", _of_the_need(farm))


def tons(farm: Farm) -> Iterator[OutsideFigure]:
    return stated_in(farm.application.nutrients, "nutrients.manure_tons_per_year", of_the_herd(farm))


def _of_the_need(farm: Farm) -> Facts:
    nutrients = farm.application.nutrients
    yield from of_the_herd(farm)
    yield ("", "days"), Amount("the days of storage", nutrients.storage_days)
    yield ("", "added waste"), Amount("the water and bedding of a day", nutrients.added_cuft_per_day, " cu ft")
    yield ("", "precipitation"), Amount("the rain and snow", nutrients.net_precipitation_in, " in")
    for it in farm.of_kind("waste_storage"):
        yield (it.id, "open"), Circumstance(f"{it.name} lost its cover", it.open, False)
        if it.open is not False:
            yield (it.id, "area"), Amount(f"the area of {it.name} that takes rain", it.top_area_sqft, " sq ft")
