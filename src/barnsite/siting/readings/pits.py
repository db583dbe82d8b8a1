"""Other readings of a pit that is listed as under housing."""

from collections.abc import Collection
from decimal import Decimal

from barnsite.core.facts import Unknown, given_both, known_or
from barnsite.core.findings import Doubt
from barnsite.core.words import feet, listed, number
from barnsite.siting.documents.distances import NOUNS, TARGETS, Target
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm
from barnsite.siting.readings.other_sizes import UNDER_ITS_BARN
from barnsite.siting.readings.sizes import LENGTHS_TO_A_WIDTH, USUAL_DEPTH_FT, resized
from barnsite.siting.readings.trial import OtherReading
from barnsite.siting.setbacks.lines import BOUNDARIES

_PUMP_OUT_FT = 25
"""How far a pit may reach beyond the walls of its barn."""
_USUAL_BARN_SQFT = Decimal(15_000)


def where_its_barn_is(farm: Farm, it: Structure) -> OtherReading | None:
    """Nothing says which barn is over a pit, so it is doubted only if those that it fits have no room for it."""
    if it.kind != "waste_storage" or it.under_housing is not True:
        return None
    fitting = _barns_that_fit(farm, it)
    if not (others := [barn for barn in _may_be_over(farm, it) if barn.id not in fitting]):
        return None
    rivals = [pit for pit in _pits_under_housing(farm) if set() < _barns_that_fit(farm, pit).keys() <= fitting.keys()]
    if fitting and _have_room(fitting.values(), rivals):
        return None
    targets = _too_far_for(barn := min(others, key=lambda each: len(_too_far_for(each, it))), it)
    near = listed(f"{feet(barn.distances_ft.to(each).nearest_known)} from a {NOUNS[each]}" for each in targets)
    return OtherReading(
        it.but(distances_ft=it.distances_ft.but(**{each: getattr(barn.distances_ft, each) for each in targets})),
        Doubt(f"place of {it.id}", "farther off than any barn", f"perhaps {near}"),
        f"{it.name} lies under housing, and {barn.name} is {near}. The distance that is given for {it.name} is more "
        "than a pit under that barn is likely to keep",
        "Measure from the nearest edge of the pit, and give its area. If it lies under another barn, list that barn.",
    )


def _pits_under_housing(farm: Farm) -> list[Structure]:
    return [each for each in farm.of_kind("waste_storage") if each.under_housing is True and each.status != "closing"]


def _barns_that_fit(farm: Farm, pit: Structure) -> dict[str, Structure]:
    return {barn.id: barn for barn in _may_be_over(farm, pit) if not _too_far_for(barn, pit)}


def _have_room(barns: Collection[Structure], pits: Collection[Structure]) -> bool:
    """For one pit each, or for more if their areas show it."""
    roofs, tops = (sum((each.top_area_sqft for each in group), Decimal(0)) for group in (barns, pits))
    return len(pits) <= len(barns) or given_both(roofs, tops * UNDER_ITS_BARN, Decimal.__ge__) is True


def _may_be_over(farm: Farm, pit: Structure) -> list[Structure]:
    """A new pit goes with new work, if there is any."""
    barns = [each for each in farm.of_kind("housing") if each.status != "closing"]
    return [each for each in barns if pit.status == "new" and each.status != "existing"] or barns


def _too_far_for(barn: Structure, pit: Structure) -> list[Target]:
    """A pit may be farther from something than its barn, by the length of the part that it is not under.

    One whose area is not given may lie under all of it.
    """
    area = known_or(barn.area_sqft, _USUAL_BARN_SQFT) or _USUAL_BARN_SQFT
    slack = (area * LENGTHS_TO_A_WIDTH).sqrt() * max(1 - known_or(pit.top_area_sqft, area) / area, Decimal(0))
    typed = {each: pit.distances_ft.to(each) for each in TARGETS if each != "neighbor"}
    return [
        target
        for target, own in typed.items()
        if own.accuracy_ft is None
        and min(own.nearest_known, own.complete_to_ft) > barn.distances_ft.to(target).nearest_known + slack
    ]


def outside_every_barn(farm: Farm, it: Structure) -> OtherReading | None:
    """One that is drawn is held against the barns on the map."""
    if it.kind != "waste_storage" or it.under_housing is not True or it.is_drawn:
        return None
    barns = [each for each in farm.of_kind("housing", "milking_parlor") if each.status != "closing"]
    for target in BOUNDARIES if barns else ():
        own = it.distances_ft.to(target).nearest_known
        if all(own + _PUMP_OUT_FT < known_or(barn.distances_ft.to(target).nearest, own) for barn in barns):
            return OtherReading(
                it.but(under_housing=False),
                Doubt(f"barn over {it.id}", f"{feet(own)} from a {NOUNS[target]}", "no barn so near"),
                f"{it.name} is listed as a pit under housing, but it is {feet(own)} from a {NOUNS[target]}, and every "
                "barn is farther off. Storage that is not under housing has more standards to meet",
                "If it is not under a barn, do not list it so. If it is, correct the distances or list that barn.",
            )
    return None


def beyond_its_barn(farm: Farm, it: Structure) -> OtherReading | None:
    """Pits share the barns that may be over them. One that is drawn is held against the barns on the map."""
    if it.kind != "waste_storage" or it.under_housing is not True or it.is_drawn:
        return None
    barns = _may_be_over(farm, it)
    pits = [each for each in _pits_under_housing(farm) if all(barn in barns for barn in _may_be_over(farm, each))]
    roofs = sum((barn.top_area_sqft for barn in barns), Decimal(0))
    tops = (known_or(pit.top_area_sqft, pit.full_volume_cuft / USUAL_DEPTH_FT) for pit in pits)
    covered = sum((known_or(top, Decimal(0)) for top in tops), Decimal(0))
    if not farm.of_kind("housing", "animal_lot") or isinstance(roofs, Unknown) or roofs >= covered * UNDER_ITS_BARN:
        return None
    doubt = Doubt(f"housing over {it.id}", f"{number(covered, 0)} sq ft of pit", f"{number(roofs, 0)} sq ft of housing")
    return OtherReading(
        resized(it, it.top_area_sqft, it.full_volume_cuft * roofs / covered).but(under_housing=False),
        doubt,
        f"{it.name} is listed as a pit under housing, but there is {doubt.stated} and only {doubt.found} to cover it. "
        "A smaller pit holds less, and storage that is not under housing has more standards to meet",
        "If it reaches beyond its barn, do not list it as under housing. If another barn is over it, list that barn.",
    )
