"""ATCP 51.30: a structure whose facts may be meant another way is doubted, where that way would change a result."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.days import on_that_day
from barnsite.core.facts import UNKNOWN, Unknown, given_both, known_or
from barnsite.core.findings import Doubt, Finding, Outcome, Part
from barnsite.core.words import feet, listed, number, sentence, spaced
from barnsite.engineering.measures import gallons
from barnsite.siting.documents.distances import NOUNS, TARGETS, Target
from barnsite.siting.documents.odor import PRACTICES, OdorSource
from barnsite.siting.documents.structure import BareVolume, Shape, Structure
from barnsite.siting.doubts import CONSISTENCY, doubted, newly_unmet
from barnsite.siting.farm import Farm
from barnsite.siting.location import section as location
from barnsite.siting.location.separation import not_moved_toward
from barnsite.siting.odor import section as odor
from barnsite.siting.other_sizes import (
    EARTHEN,
    STEEPEST_BANK,
    UNDER_ITS_BARN,
    OtherSize,
    area_used,
    larger_area,
    larger_pile,
    smaller_storage,
)
from barnsite.siting.runoff import section as runoff
from barnsite.siting.setbacks.lines import BOUNDARIES
from barnsite.siting.structure_doubts import is_too_deep
from barnsite.siting.structure_names import (
    earth_called,
    is_called_open,
    is_called_unbuilt,
    may_be_new_work,
    words_of,
    years_in,
)
from barnsite.siting.waste import storage

_BANK_SLOPE = Decimal(2)
"""About the steepest that an earthen bank is built."""
_USUAL_DEPTH_FT = 20
"""Few pits are deeper on average. Gallons that are taken for cubic feet make even one of 3 ft so."""
_LENGTHS_TO_A_WIDTH = 6
"""Few barns are longer for their width."""
_ROUNDING_FT = 1
_PUMP_OUT_FT = 25
"""How far a pit may reach beyond the walls of its barn."""
_USUAL_BARN_SQFT = Decimal(15_000)
_OF_A_STRUCTURE = {"shed", "slab", "building", "bunker", "structure"}
_OF_THE_SURFACE = {name for name, code in PRACTICES["waste_storage"].items() if code.startswith("F")}


@dataclass(frozen=True, slots=True)
class OtherReading:
    structure: Structure
    """As it would be."""
    doubt: Doubt
    why: str
    """A sentence without its full stop."""
    advice: str
    only_if_it_fails: bool = False
    """Whether the sign is so weak that a further question about the structure is no reason to raise it."""


def review(farm: Farm) -> Part:
    if CONSISTENCY not in farm.law:
        return Part()
    return Part(tuple(finding for read in _READINGS for finding in _doubts(farm, read)))


def _doubts(farm: Farm, read: Callable[[Farm, Structure], OtherReading | None]) -> Iterator[Finding]:
    """A slip is apt to be made throughout, so all the structures are read the other way at once."""
    others = {it.id: other for it in farm.structures if it.status != "closing" and (other := read(farm, it))}
    return doubts_of(farm, others)


def doubts_of(farm: Farm, others: Mapping[str, OtherReading]) -> Iterator[Finding]:
    """A doubt for each of these readings, by its structure's id, that would change a result."""
    if not others or CONSISTENCY not in farm.law:
        return
    worse = _worse(farm, [other.structure for other in others.values()])
    for id_, other in others.items():
        outcomes = {finding.outcome for finding in worse if finding.subject == id_ or finding.subject not in others}
        if Outcome.FAILS in outcomes or (outcomes and not other.only_if_it_fails):
            rule = farm.law.rule(CONSISTENCY, id_).read("other_reading")
            yield doubted(rule, farm.application, other.doubt, sentence(other.why), other.advice)


def _worse(farm: Farm, structures: Sequence[Structure]) -> list[Finding]:
    """The findings that would newly fail or stay open, with these structures."""
    return newly_unmet(_of_the_structures(farm), _of_the_structures(farm.with_changed(*structures)))


def _of_the_structures(farm: Farm) -> list[Finding]:
    sections = {"ATCP 51.12": location, "ATCP 51.14": odor, "ATCP 51.20": runoff}
    parts = (section.review(farm) for cite, section in sections.items() if cite in farm.law)
    return [*Part.join(parts).findings, *storage.findings(farm)]


def _in_gallons(farm: Farm, it: Structure) -> OtherReading | None:
    volume, area = it.full_volume_cuft, it.top_area_sqft
    if it.kind != "waste_storage" or not isinstance(volume, BareVolume) or is_too_deep(it):
        return None
    if isinstance(area, Unknown) or not area:
        sign = "No area is given to check that by"
    elif volume > area * _USUAL_DEPTH_FT:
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


def _as_round(farm: Farm, it: Structure) -> OtherReading | None:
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


def _with_banks(farm: Farm, it: Structure) -> OtherReading | None:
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


def _in_the_farms_storm(farm: Farm, it: Structure) -> OtherReading | None:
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


def _as_open(farm: Farm, it: Structure) -> OtherReading | None:
    practices = known_or(it.odor.practices, ()) if isinstance(it.odor, OdorSource) else ()
    if not it.is_storage_structure or it.open is not False or "impermeable_cover" in practices:
        return None
    signs = [f"its odor control is {spaced(each)}" for each in practices if each in _OF_THE_SURFACE]
    signs += ["it is earthen"] * (it.construction in EARTHEN)
    signs += ["its name suggests an open one"] * is_called_open(it.id)
    signs += ["storm water runs into it"] * bool(known_or(it.storm.outside_runoff_cuft, 0))
    if not signs:
        return None
    return OtherReading(
        it.but(open=True),
        Doubt(f"cover of {it.id}", "covered", "perhaps open to the rain"),
        f"{it.name} is listed as not open to the rain, so it keeps no reserve, but {signs[0]}",
        "Unless a roof or a watertight cover keeps the rain out, list it as open.",
    )


def _as_unlined(farm: Farm, it: Structure) -> OtherReading | None:
    if it.kind != "waste_storage" or isinstance(it.construction, Unknown):
        return None
    if not (word := earth_called(it.id, it.construction)):
        return None
    return OtherReading(
        it.but(construction="earthen_unlined"),
        Doubt(f"construction of {it.id}", spaced(it.construction), "perhaps unlined earth"),
        f'{it.name} is listed as {spaced(it.construction)}, but its name says "{word}"',
        "Correct what it is built of or, if that is right, rename it.",
    )


def _as_new(farm: Farm, it: Structure) -> OtherReading | None:
    """An old barn may well be called the new one, so this is asked only where it owes its place to its age."""
    if it.status != "existing" or is_called_unbuilt(it.id):
        return None
    built, year = known_or(it.built_on, farm.filed_on), max(years_in(it.id), default=0)
    if not (may_be_new_work(it.id) or on_that_day(built, lambda day: day.year < year) is True):
        return None
    return OtherReading(
        it.but(status="new"),
        Doubt(f"status of {it.id}", "existing", "perhaps new"),
        f"{it.name} is listed as existing, but its name suggests newer work, which would not meet the standards",
        "List new work as new or altered. If all of it was built when you say, rename it.",
        only_if_it_fails=True,
    )


def _as_altered(farm: Farm, it: Structure) -> OtherReading | None:
    """A small addition may come nearer to something, but no farther than its own length."""
    if it.status != "existing" or not it.is_livestock_structure:
        return None
    added = max(known_or(it.top_area_sqft - it.previous_area_sqft, Decimal(0)), Decimal(0))
    length = (added * _LENGTHS_TO_A_WIDTH).sqrt() + _ROUNDING_FT
    nearer = {
        target: distance
        for target in TARGETS
        for nearby in [it.distances_ft.to(target)]
        for name, distance in sorted(nearby.known.items(), key=lambda each: -each[1])
        if not_moved_toward(it, target)(name, distance + length + (nearby.accuracy_ft or 0)) is False
    }
    if not nearer:
        return None
    places = listed(f"{feet(distance)} from a {NOUNS[target]}" for target, distance in nearer.items())
    return OtherReading(
        it.but(status="altered"),
        Doubt(f"alteration of {it.id}", "existing", f"perhaps altered, at {places}"),
        f"{it.name} is listed as existing, but will be {places}, which is nearer than it was. No small addition "
        "accounts for that",
        "If it is moved or rebuilt, list it as new or altered. If it grows, give its area before and after.",
    )


def _where_its_barn_is(farm: Farm, it: Structure) -> OtherReading | None:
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
    slack = (area * _LENGTHS_TO_A_WIDTH).sqrt() * max(1 - known_or(pit.top_area_sqft, area) / area, Decimal(0))
    typed = {each: pit.distances_ft.to(each) for each in TARGETS if each != "neighbor"}
    return [
        target
        for target, own in typed.items()
        if own.accuracy_ft is None
        and min(own.nearest_known, own.complete_to_ft) > barn.distances_ft.to(target).nearest_known + slack
    ]


def _outside_every_barn(farm: Farm, it: Structure) -> OtherReading | None:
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


def _beyond_its_barn(farm: Farm, it: Structure) -> OtherReading | None:
    """Pits share the barns that may be over them. One that is drawn is held against the barns on the map."""
    if it.kind != "waste_storage" or it.under_housing is not True or it.is_drawn:
        return None
    barns = _may_be_over(farm, it)
    pits = [each for each in _pits_under_housing(farm) if all(barn in barns for barn in _may_be_over(farm, each))]
    roofs = sum((barn.top_area_sqft for barn in barns), Decimal(0))
    tops = (known_or(pit.top_area_sqft, pit.full_volume_cuft / _USUAL_DEPTH_FT) for pit in pits)
    covered = sum((known_or(top, Decimal(0)) for top in tops), Decimal(0))
    if not farm.of_kind("housing", "animal_lot") or isinstance(roofs, Unknown) or roofs >= covered * UNDER_ITS_BARN:
        return None
    doubt = Doubt(f"housing over {it.id}", f"{number(covered, 0)} sq ft of pit", f"{number(roofs, 0)} sq ft of housing")
    return OtherReading(
        _resized(it, it.top_area_sqft, it.full_volume_cuft * roofs / covered).but(under_housing=False),
        doubt,
        f"{it.name} is listed as a pit under housing, but there is {doubt.stated} and only {doubt.found} to cover it. "
        "A smaller pit holds less, and storage that is not under housing has more standards to meet",
        "If it reaches beyond its barn, do not list it as under housing. If another barn is over it, list that barn.",
    )


def _as_a_structure(farm: Farm, it: Structure) -> OtherReading | None:
    if it.kind != "manure_pile" or it.temporary is True or not (words := sorted(words_of(it.id) & _OF_A_STRUCTURE)):
        return None
    return OtherReading(
        it.but(kind="waste_storage", under_housing=False, sealed_digester=False),
        Doubt(f"kind of {it.id}", "a manure pile", f"a {words[0]}"),
        f"{it.name} is listed as a manure pile, which has no setbacks, but its name speaks of something that is built",
        "If it is built to store manure, list it as waste storage.",
        only_if_it_fails=True,
    )


def _as_always_full(farm: Farm, it: Structure) -> OtherReading | None:
    if it.kind != "waste_storage" or not it.sealed_digester or not known_or(it.full_volume_cuft, 0):
        return None
    doubt = Doubt(f"room in {it.id}", f"{number(it.full_volume_cuft, 0)} cu ft", "perhaps none")
    return OtherReading(
        _resized(it, it.top_area_sqft, Decimal(0)),
        doubt,
        f"All {doubt.stated} of {it.name} is counted as storage, but a digester usually runs full. Without that room, "
        "a result would change",
        "If it is drawn down and fills again between spreadings, record that. If not, the other storage must suffice.",
    )


def _with_a_larger_area(farm: Farm, it: Structure) -> OtherReading | None:
    if not (other := larger_area(farm, it)):
        return None
    volume = it.full_volume_cuft if it.kind == "waste_storage" else it.volume_cuft
    return _by_another_figure(_resized(it, other[0], volume), "area", area_used(it), other, "sq ft")


def _with_another_volume(farm: Farm, it: Structure) -> OtherReading | None:
    """Storage fares worse if it is smaller, and a pile if it is larger."""
    if it.kind == "waste_storage" and (other := smaller_storage(it)):
        used = it.full_volume_cuft
    elif it.kind == "manure_pile" and (other := larger_pile(it)):
        used = it.volume_cuft
    else:
        return None
    return _by_another_figure(_resized(it, it.top_area_sqft, other[0]), "volume", used, other, "cu ft")


def _resized(it: Structure, area: Decimal | Unknown, volume: Decimal | Unknown) -> Structure:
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


_READINGS = (
    _in_gallons,
    _as_round,
    _with_banks,
    _in_the_farms_storm,
    _as_open,
    _as_unlined,
    _as_new,
    _as_altered,
    _where_its_barn_is,
    _outside_every_barn,
    _beyond_its_barn,
    _as_a_structure,
    _as_always_full,
    _with_a_larger_area,
    _with_another_volume,
)
