"""ATCP 51.30: typed distances that cannot all be so, or that may not run from edge to edge."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import Unknown, known_or
from barnsite.core.findings import Doubt, Evidence, Finding, Part, Topic
from barnsite.core.words import feet, listed, quoted, sentence
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.siting.documents.distances import COMPARED, NOUNS, Target
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import CONSISTENCY, TURNS_ON, doubted
from barnsite.siting.farm import Farm
from barnsite.siting.feature_names import MISTAKEN_FOR, may_be_other, says_how_it_was_measured
from barnsite.siting.odor.worksheet import affected
from barnsite.siting.road_names import is_only_a_road
from barnsite.siting.setbacks.every import longest_setback
from barnsite.siting.setbacks.wells import WELLS

_HALF_A_HIGHWAY_FT = 100
_MEASURED_TO: tuple[Target, ...] = ("property_line", *WELLS, "navigable_lake", "navigable_stream")
_OF_EACH = Rules[Farm, Structure](Topic.LOCATION)


def review(farm: Farm) -> Part:
    return Part(tuple(finding for it in farm.structures for finding in _OF_EACH.apply(farm.law, it.id, farm, it)))


@_OF_EACH.under(CONSISTENCY)
def named_like_another_kind(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    """It matters where the other kind reaches that far, and none of that kind is given as near."""
    for target, other in MISTAKEN_FOR.items() if it.status != "closing" else ():
        typed, reach = it.distances_ft.to(target), longest_setback(farm.law, farm.application, other)
        for name, distance in typed.known.items() if typed.accuracy_ft is None else ():
            if distance <= reach and distance < it.distances_ft.to(other).nearest_known and may_be_other(target, name):
                message = (
                    f"{quoted(name)}, {feet(distance)} from {it.name}, is given as a {NOUNS[target]}, but may be a "
                    f"{NOUNS[other]}. As that, it would be near enough to matter."
                )
                doubt = Doubt(f"kind of {name} near {it.id}", f"a {NOUNS[target]}", f"perhaps a {NOUNS[other]}")
                cure = f"If it is a {NOUNS[other]}, give its distance as one."
                own = rule.read("doubted_structure").bearing_on(*TURNS_ON[other])
                yield doubted(own, farm.application, doubt, message, cure)


@_OF_EACH.under(CONSISTENCY)
def neighbor_inside_the_lines(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    """A neighbor stands on another's land, so a line or a road lies between. It matters only within a setback."""
    around = [affected(farm, it), it.distances_ft.to("property_line"), it.distances_ft.to("road")]
    neighbor, line, road = (nearby.nearest for nearby in around)
    if not it.is_livestock_structure or any(nearby.accuracy_ft is not None for nearby in around):
        return
    if isinstance(neighbor, Unknown) or isinstance(line, Unknown) or isinstance(road, Unknown):
        return
    if neighbor < min(line, road, farm.law.number("storage_setback").amount):
        message = sentence(
            f"{it.name} is {feet(neighbor)} from a neighbor, but is said to be farther than that from every property "
            "line and road"
        )
        doubt = Doubt(f"distance from {it.id} to its neighbor's land", "no line or road so near", feet(neighbor))
        yield doubted(rule.read("doubted_structure"), farm.application, doubt, message)


@_OF_EACH.under(CONSISTENCY)
def no_property_line(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    if it.is_livestock_structure and it.status != "closing" and it.distances_ft.says_none("property_line"):
        message = sentence(f"{it.name} is said to have no property line near it, but all land has a boundary")
        doubt = Doubt(f"distance from {it.id} to the property line", "none", "some distance")
        yield doubted(
            rule.read("doubted_none"), farm.application, doubt, message, "Give the distance, however far it is."
        )


@_OF_EACH.under(CONSISTENCY)
def to_a_part_of_the_road(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    """A name that is more than a road's may say that the tape ran to its middle or its pavement."""
    roads = it.distances_ft.to("road")
    near = longest_setback(farm.law, farm.application, "road") + _HALF_A_HIGHWAY_FT
    is_judged = it.is_livestock_structure and it.status != "closing" and roads.evidence() is Evidence.STATED
    for name, distance in roads.known.items() if is_judged and roads.accuracy_ft is None else ():
        if name and distance < near and not is_only_a_road(name):
            message = (
                f"The distance from {it.name} to a road is given as {feet(distance)} to {quoted(name)}. A setback "
                "runs to the edge of the right-of-way, which may be nearer."
            )
            doubt = Doubt(f"distance from {it.id} to {name}", feet(distance), "perhaps less")
            cure = 'Give the distance to that edge, under a name such as "Elm Rd" or "Elm right-of-way".'
            yield doubted(rule.read("doubted_road"), farm.application, doubt, message, cure)


@_OF_EACH.under(CONSISTENCY)
def not_from_edge_to_edge(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    """A tape from the middle of a structure may add as much as the side of a square of its area."""
    slack = max(known_or(it.top_area_sqft, Decimal(0)).sqrt(), Decimal(_HALF_A_HIGHWAY_FT))
    for target in _MEASURED_TO if it.is_livestock_structure else ():
        typed = it.distances_ft.to(target)
        for name, distance in typed.known.items() if typed.accuracy_ft is None else ():
            if (
                says_how_it_was_measured(name)
                and distance < longest_setback(farm.law, farm.application, target) + slack
            ):
                message = (
                    f"The distance from {it.name} to a {NOUNS[target]} is given as {feet(distance)}, under the name "
                    f"{quoted(name)}. A setback runs between the nearest edges, which may be nearer."
                )
                doubt = Doubt(f"distance from {it.id} to {name}", feet(distance), "perhaps less")
                cure = 'Give the distance between those edges, under a plain name such as "north".'
                own = rule.read("doubted_road").bearing_on(*TURNS_ON[target])
                yield doubted(own, farm.application, doubt, message, cure)


@_OF_EACH.under(CONSISTENCY)
def no_well_separation(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    for well in WELLS if it.is_livestock_structure and it.status in ("new", "altered") else ():
        if getattr(it.well_separation_ft, well) == 0 and it.distances_ft.to(well).known:
            id_ = f"separation of {it.id} from a {NOUNS[well]}"
            message = f"The well code is said to allow {it.name} at any distance from a {NOUNS[well]}."
            yield doubted(rule.read("doubted_none"), farm.application, Doubt(id_, "0 ft", "some distance"), message)


@_OF_EACH.under(CONSISTENCY)
def named_only_before(rule: Rule, farm: Farm, it: Structure) -> Iterator[Finding]:
    """What a structure may have grown toward is judged only if its distance afterwards is given."""
    for target in COMPARED if it.is_livestock_structure else ():
        before, after = getattr(it.previous_distances_ft, target), getattr(it.distances_ft, target)
        if isinstance(before, dict) and isinstance(after, dict) and (gone := [n for n in before if n not in after]):
            names = listed(map(quoted, gone))
            message = f"The distance from {it.name} to the {NOUNS[target]} {names} is given only for before it grows."
            doubt = Doubt(f"distances from {it.id} to each {NOUNS[target]}", "none afterwards", f"{names} before")
            yield doubted(rule, farm.application, doubt, message)
