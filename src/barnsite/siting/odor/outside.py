"""The facts from which a typed odor score was worked out."""

from collections.abc import Iterator
from decimal import Decimal
from math import prod

from barnsite.core.facts import Unknown, given, known_or
from barnsite.core.words import spaced
from barnsite.siting.documents.distances import NOUNS
from barnsite.siting.documents.odor import PRACTICES, Cluster, OdorSource, Scoring
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm
from barnsite.siting.odor.charts import emits
from barnsite.siting.odor.worksheet import affected
from barnsite.siting.outside_figures import ADDED, Amount, Circumstance, Facts, OutsideFigure, stated_in
from barnsite.siting.setbacks.lines import BOUNDARIES


def figures(farm: Farm) -> Iterator[OutsideFigure]:
    for scoring in (farm.application.odor, *farm.application.odor.clusters):
        yield from score(farm, scoring)


def score(farm: Farm, scoring: Scoring) -> Iterator[OutsideFigure]:
    """The spreadsheet's or, without it, the one read from Chart 1."""
    of, within, scored = "", "odor", list(farm.structures)
    if isinstance(scoring, Cluster):
        of, within = scoring.id, f"odor.clusters.{scoring.id}"
        scored = [each for each in scored if each.id in scoring.structures]
    if isinstance(scoring.spreadsheet_score, Decimal):
        yield from stated_in(scoring, f"{within}.spreadsheet_score", _of_a_score(farm, scoring, scored), of)
    else:
        yield from stated_in(scoring, f"{within}.separation_score", _of_the_layout(farm, scoring, scored), of)


def _of_a_score(farm: Farm, scoring: Scoring, structures: list[Structure]) -> Facts:
    yield from _of_the_layout(farm, scoring, structures)
    for plan, is_included in farm.application.plans:
        yield ("", f"{spaced(plan)} plan"), Circumstance(f"the {spaced(plan)} plan was dropped", is_included, True)


def _of_the_layout(farm: Farm, scoring: Scoring, structures: list[Structure]) -> Facts:
    yield ("", "direction"), Circumstance("the neighbor's direction changed", scoring.direction)
    yield ("", "density"), Circumstance("the density of neighbors became high", scoring.density, "low")
    yield ("", "wind"), Amount("the wind multiplier", scoring.wind_multiplier, worse="less")
    for it in filter(emits, structures):
        nearby = affected(farm, it)
        nearest = nearby.nearest_known if nearby.known else nearby.at_least_ft or nearby.nearest
        yield (it.id, ADDED), Circumstance(f"{it.name} was added as a source of odor", True)
        yield (it.id, "kind"), Circumstance(f"{it.name} became another kind of structure", it.kind)
        yield (it.id, "area"), Amount(f"the area of {it.name}", it.top_area_sqft, " sq ft")
        yield (it.id, "neighbor"), Amount(f"the distance from {it.name} to a neighbor", nearest, " ft", "less")
        yield from _of_its_place(it) if isinstance(nearest, Unknown) else ()
        yield (it.id, "open"), Circumstance(f"{it.name} lost its cover", it.open, False)
        if isinstance(it.odor, OdorSource):
            yield from _of_a_source(it, it.odor)


def _of_its_place(it: Structure) -> Facts:
    """Where no neighbor is known, any move on the map may be toward one."""
    for target in BOUNDARIES:
        if (nearby := it.distances_ft.to(target)).accuracy_ft is not None:
            moved = f"the distance from {it.name} to the {NOUNS[target]} changed"
            yield (it.id, spaced(target)), Circumstance(moved, f"{nearby.nearest_known:.0f}")


def _of_a_source(it: Structure, source: OdorSource) -> Facts:
    multipliers = given(source.multipliers, lambda each: prod(each, start=Decimal(1)))
    others = prod((known_or(each.multiplier, Decimal(1)) for each in source.other_practices), start=Decimal(1))
    yield (it.id, "odor source"), Circumstance(f"the odor source of {it.name} changed", source.source)
    yield (it.id, "odor number"), Amount(f"the odor number of {it.name}", source.number)
    yield (it.id, "odor area"), Amount(f"the odor area of {it.name}", source.area_sqft, " sq ft")
    yield (it.id, "multipliers"), Amount(f"the multipliers of {it.name}", multipliers)
    yield (it.id, "other practices"), Amount(f"the multiplier for the other practices of {it.name}", others)
    for practice in PRACTICES[it.kind]:
        is_used = source.practices if isinstance(source.practices, Unknown) else practice in source.practices
        yield (
            (it.id, spaced(practice)),
            Circumstance(f"{it.name} lost its credit for {spaced(practice)}", is_used, True),
        )
