"""The ground that NRCS 590 keeps manure from, all year or in winter."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from barnsite.law.in_force import Law
from barnsite.siting.documents.site import SiteLayers

CITE = "ATCP 51.16(1)(a)1."
_WELLS = ("private_wells", "community_wells")
WINTER_ONLY_LAYERS = ("conduits",)
"""What these may hide takes next to nothing from the acres of the whole year."""


@dataclass(frozen=True, slots=True)
class Exclusion:
    """The features of one layer, with a distance around them."""

    layer: str
    """Its key under `site`, such as `wetlands` or `restrictions.0`."""
    noun: str
    feet: Decimal = Decimal(0)
    winter_only: bool = False


def exclusions(law: Law, given: SiteLayers) -> tuple[Exclusion, ...]:
    """In the order in which they are taken out: those of the whole year first."""
    return tuple(sorted((*_of_the_standard(law), *_of_the_user(given)), key=lambda each: each.winter_only))


def _of_the_standard(law: Law) -> Iterator[Exclusion]:
    def named(layer: str, feet: Decimal = Decimal(0), *, winter_only: bool = False) -> Exclusion:
        noun = "sinkholes and other conduits" if layer == "conduits" else layer.replace("_", " ")
        return Exclusion(layer, noun, feet, winter_only)

    winter = {row: value.amount for row, value in law.table("winter_spreading_distance").items()}
    yield from map(named, ("navigable_lakes", "navigable_streams", "wetlands", "conduits"))
    yield from (named(wells, law.number("well_spreading_distance").amount) for wells in _WELLS)
    yield named("navigable_streams", winter["stream"], winter_only=True)
    yield named("navigable_lakes", winter["lake"], winter_only=True)
    yield from (named(layer, winter["conduit"], winter_only=True) for layer in (*_WELLS, "conduits"))


def _of_the_user(given: SiteLayers) -> Iterator[Exclusion]:
    for position, layer in enumerate(given.restrictions):
        yield Exclusion(f"restrictions.{position}", layer.title, layer.distance_ft, layer.winter_only)


def reach_by_layer(law: Law, given: SiteLayers) -> dict[str, float]:
    """How far from a field each layer's features can take ground from it."""
    by_distance = sorted(exclusions(law, given), key=lambda each: each.feet)
    return {each.layer: float(each.feet) for each in by_distance}
