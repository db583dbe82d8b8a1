"""The facts from which BARNY predicted a lot's phosphorus."""

from collections.abc import Iterator

from barnsite.core.facts import known_or
from barnsite.core.words import fold
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm
from barnsite.siting.outside_figures import Amount, Circumstance, Facts, OutsideFigure, of_the_herd, stated_in


def figures(farm: Farm, lots: list[Structure]) -> Iterator[OutsideFigure]:
    for lot in lots:
        yield from stated_in(lot, f"structures.{lot.id}.barny_p_lb", _of_a_lot(farm, lot), lot.id)


def _of_a_lot(farm: Farm, lot: Structure) -> Facts:
    drained = [each for each in farm.application.nutrients.drainage if fold(each.id) == fold(lot.id)]
    yield (lot.id, "area"), Amount("its area", lot.top_area_sqft, " sq ft")
    yield (lot.id, "capacity"), Amount("its capacity", lot.capacity_au, " animal units")
    yield (lot.id, "paved"), Circumstance("its paving changed", lot.paved)
    yield (lot.id, "diverted"), Circumstance("runoff ceased to be diverted from it", lot.runoff_diverted, True)
    yield (lot.id, "collected"), Circumstance("it ceased to drain into storage", bool(drained), True)
    for each in drained:
        rest = lot.top_area_sqft - known_or(each.area_sqft, lot.top_area_sqft)
        yield (lot.id, "uncollected"), Amount("the part of it that does not drain into storage", rest, " sq ft")
    yield from of_the_herd(farm)
