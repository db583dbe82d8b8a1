"""Other readings of how large a structure is, and of how much it holds."""

from decimal import Decimal

from barnsite.core.facts import UNKNOWN, Unknown, known_or
from barnsite.core.findings import Doubt
from barnsite.core.words import feet, number
from barnsite.engineering.measures import gallons
from barnsite.siting.documents.structure import BareVolume, Shape, Structure
from barnsite.siting.farm import Farm
from barnsite.siting.readings.other_sizes import (
    EARTHEN,
    STEEPEST_BANK,
    OtherSize,
    area_used,
    larger_area,
    larger_pile,
    smaller_storage,
)
from barnsite.siting.readings.trial import OtherReading
from barnsite.siting.structure_doubts import is_too_deep

_BANK_SLOPE = Decimal(2)
"""About the steepest that an earthen bank is built."""
USUAL_DEPTH_FT = 20
"""Few pits are deeper on average. Gallons that are taken for cubic feet make even one of 3 ft so."""
LENGTHS_TO_A_WIDTH = 6
"""Few barns are longer for their width."""


def in_gallons(farm: Farm, it: Structure) -> OtherReading | None:
    volume, area = it.full_volume_cuft, it.top_area_sqft
    if it.kind != "waste_storage" or not isinstance(volume, BareVolume) or is_too_deep(it):
        return None
    if isinstance(area, Unknown) or not area:
        sign = "No area is given to check that by"
    elif volume > area * USUAL_DEPTH_FT:
        sign = f"That makes it {number(volume / area, 0)} ft deep on average"
    else:
        return None
    figure = number(volume, 0)
    return OtherReading(
        it.but(volume_cuft=volume / gallons(Decimal(1))),
        Doubt(f"unit of the volume of {it.id}", f"{figure} cu ft", f"perhaps {figure} gal"),
        f"The volume of {it.name} has no unit, so it is read as {figure} cu ft. {sign}, and in gallons it would "
        "change a result",
        f'Write "{figure} cu ft" or "{figure} gal", whichever is meant.',
    )


def as_round(farm: Farm, it: Structure) -> OtherReading | None:
    """A pit under a barn is not round, and an outline on the map is held against the typed size elsewhere."""
    shape = it.shape
    if it.kind != "waste_storage" or it.under_housing is True or it.is_drawn or not isinstance(shape, Shape):
        return None
    if isinstance(side := shape.length_ft, Unknown) or side != shape.width_ft or shape.side_slope != 0:
        return None
    return OtherReading(
        it.but(shape=shape.but(length_ft=UNKNOWN, width_ft=UNKNOWN, diameter_ft=side)),
        Doubt(f"shape of {it.id}", f"{feet(side)} square", "perhaps round"),
        f"{it.name} is read as {feet(side)} square with upright walls. A round tank that is {feet(side)} across "
        "holds about a fifth less, which would change a result",
        "If it is round, give its diameter in place of its length and width. If it is square, record that.",
    )


def with_banks(farm: Farm, it: Structure) -> OtherReading | None:
    shape = it.shape
    if it.kind != "waste_storage" or it.construction not in EARTHEN or not isinstance(shape, Shape):
        return None
    if isinstance(slope := shape.side_slope, Unknown) or slope >= STEEPEST_BANK:
        return None
    return OtherReading(
        it.but(shape=shape.but(side_slope=max(1 / slope, _BANK_SLOPE) if slope else _BANK_SLOPE)),
        Doubt(f"side slope of {it.id}", f"{number(slope)} to 1", "perhaps flatter"),
        f"{it.name} is earthen, but its side slope of {number(slope)} to 1 is steeper than earth will stand. With "
        "flatter sides it holds less, which would change a result",
        "Give the slope as run over rise. A bank that goes out 3 ft for each foot of depth is 3.",
    )


def in_the_farms_storm(farm: Farm, it: Structure) -> OtherReading | None:
    own, farms = it.storm.rain_in, farm.application.nutrients.storm_rain_in
    if it.kind != "waste_storage" or isinstance(own, Unknown) or isinstance(farms, Unknown) or own >= farms:
        return None
    doubt = Doubt(f"storm at {it.id}", f"{number(own)} in", f"{number(farms)} in")
    return OtherReading(
        it.but(storm=it.storm.but(rain_in=farms)),
        doubt,
        f"The 25-year storm is given as {doubt.stated} of rain at {it.name}, but as {doubt.found} for the farm",
        "One storm falls on the whole farm, so give one figure.",
    )


def as_always_full(farm: Farm, it: Structure) -> OtherReading | None:
    if it.kind != "waste_storage" or not it.sealed_digester or not known_or(it.full_volume_cuft, 0):
        return None
    doubt = Doubt(f"room in {it.id}", f"{number(it.full_volume_cuft, 0)} cu ft", "perhaps none")
    return OtherReading(
        resized(it, it.top_area_sqft, Decimal(0)),
        doubt,
        f"All {doubt.stated} of {it.name} is counted as storage, but a digester usually runs full. Without that room, "
        "a result would change",
        "If it is drawn down and fills again between spreadings, record that. If not, the other storage must suffice.",
    )


def with_a_larger_area(farm: Farm, it: Structure) -> OtherReading | None:
    if not (other := larger_area(farm, it)):
        return None
    volume = it.full_volume_cuft if it.kind == "waste_storage" else it.volume_cuft
    return _by_another_figure(resized(it, other[0], volume), "area", area_used(it), other, "sq ft")


def with_only_its_addition(farm: Farm, it: Structure) -> OtherReading | None:
    """An earlier area is given for what grows, so a smaller one afterwards may be that of the new part alone."""
    now, before = it.area_sqft, it.previous_area_sqft
    if it.is_drawn or it.status == "new" or isinstance(now, Unknown) or isinstance(before, Unknown) or now >= before:
        return None
    share = farm.law.number("alteration_share")
    is_altered = share.holds_for(before + now, limit=before * (1 + share.amount / 100)) is True
    whole = it.but(area_sqft=before + now, status="altered" if is_altered else it.status)
    return _by_another_figure(whole, "whole area", now, (before + now, "adding it to its earlier area"), "sq ft")


def with_another_volume(farm: Farm, it: Structure) -> OtherReading | None:
    """Storage fares worse if it is smaller, and a pile if it is larger."""
    if it.kind == "waste_storage" and (other := smaller_storage(it)):
        used = it.full_volume_cuft
    elif it.kind == "manure_pile" and (other := larger_pile(it)):
        used = it.volume_cuft
    else:
        return None
    return _by_another_figure(resized(it, it.top_area_sqft, other[0]), "volume", used, other, "cu ft")


def resized(it: Structure, area: Decimal | Unknown, volume: Decimal | Unknown) -> Structure:
    return it.but(shape=UNKNOWN, area_sqft=area, volume_cuft=volume)


def _by_another_figure(it: Structure, what: str, used: Decimal | Unknown, other: OtherSize, unit: str) -> OtherReading:
    size, source = other
    stated, found = f"{number(used, 0, against=size)} {unit}", f"{number(size, 0, against=used)} {unit}"
    return OtherReading(
        it,
        Doubt(f"{what} used for {it.id}", stated, f"perhaps {found}"),
        f"The {what} of {it.name} is taken as {stated}, but by {source} it may be {found}, which would change a result",
        "Check each of its sizes, and write the unit after it.",
    )
