"""The nearest affected neighbor, its direction, the density of neighbors, and clusters of structures."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations
from typing import TypeVar

import shapely

from barnsite.core.facts import Unknown, known_or, missing, unknown
from barnsite.core.findings import Note
from barnsite.core.messages import say
from barnsite.core.words import closest, counted, feet, listed, quoted
from barnsite.geo.compass import POINTS, bearing, point_of
from barnsite.geo.features import Feature, chained
from barnsite.geo.holding import Holding
from barnsite.geo.mentions import add_correction
from barnsite.geo.parcels import owner_key
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.law.in_force import Law
from barnsite.review.measure.distances import Ruler
from barnsite.review.measure.result import hundredths
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import FAR, Nearby
from barnsite.siting.documents.odor import Odor, Scoring
from barnsite.siting.odor.worksheet import left_out
from barnsite.siting.review import farm_of

_S = TypeVar("_S", bound=Scoring)
_CITE = "ATCP 51.14"
_DRIVEWAY_FT = 25
"""How far beyond a line or a right-of-way an address point that marks a driveway may stray."""
_ANSWERS = say(
    "If it is a neighbor's home, ",
    add_correction("neighbors", "residence"),
    ". If it is a neighbor's high-use building, ",
    add_correction("neighbors", "high use"),
    ". If it is the farm's, ",
    add_correction("neighbors", "owned by operator"),
    ".",
)


@dataclass(frozen=True, slots=True)
class Outlook:
    """What lies around one group of structures."""

    nearest: Feature | None
    direction: str | Unknown
    density: str | Unknown
    residences: int
    high_use: int
    nearer: tuple[Feature, ...]
    """The points on the farm's own land that would be the nearest, if they were neighbors."""
    heading: float = 0
    """To the nearest, in degrees from north."""
    perhaps_more: tuple[Feature, ...] = ()
    """The neighbors that would make the density high, if they are all that their layer may say."""


class Neighborhood:
    """The neighbors that count, as seen from any group of structures."""

    def __init__(self, application: Application, site: Site, ruler: Ruler, law: Law) -> None:
        self._ruler, self._law, self._all = ruler, law, site.layers["neighbor"]
        self._names = {name: f.name for f in self._all for name in f.other_names} | {f.name: f.name for f in self._all}
        self._listed = [neighbor.id for neighbor in application.odor.neighbors]
        self.excluded = {self._names[id_] for id_ in left_out(farm_of(application, law)[0]) if id_ in self._names}
        ours = taken_for_the_farms(site, self._listed)
        self._own = [name for name, plainly in ours.items() if plainly]
        self._in_question = [name for name, plainly in ours.items() if not plainly]
        self._uncounted = {*self.excluded, *ours}
        self._otherwise = {feature.name: feature for feature in self._all.otherwise}

    def by_their_names(self, odor: Odor) -> Odor:
        """With each neighbor that is listed by its id in the layer under the name that the map gives it."""
        return odor.but(neighbors=tuple(each.but(id=self._names.get(each.id, each.id)) for each in odor.neighbors))

    def nearer_than(self, footprint: Shape, typed: Nearby) -> set[str]:
        """Those that count and that a typed distance could hide, though none of them is the nearest on the map."""
        farthest = max(typed.known.values(), default=FAR if typed.complete_to_ft == FAR else 0)
        around, within = self._ruler.around(footprint), min(farthest, self._ruler.reach)
        return {name for name, (distance, _) in around.items() if distance < within} - self._uncounted

    def outlook(self, footprints: Sequence[Shape]) -> Outlook:
        nearest_to: dict[str, tuple[float, Feature]] = {}
        for footprint in footprints:
            for name, (distance, feature) in self._ruler.around(footprint).items():
                if name not in nearest_to or distance < nearest_to[name][0]:
                    nearest_to[name] = distance, feature
        counting = [found for name, found in nearest_to.items() if name not in self._uncounted]
        radius, many = self._law.number("density_radius"), self._law.number("density_residences")
        close = [feature for distance, feature in counting if radius.holds_for(hundredths(distance))]
        high_use = sum(feature.marked for feature in close)
        complete_to = min(map(self._ruler.complete_to, footprints))
        doubt = self._ruler.doubt(complete_to)
        density: str | Unknown = "low" if complete_to >= radius.amount else doubt
        if high_use or many.holds_for(Decimal(len(close))):
            density = "high"
        asked = [nearest_to[name] for name in self._in_question]
        maybe = [feature for distance, feature in asked if radius.holds_for(hundredths(distance))]
        if density == "low" and (any(f.marked for f in maybe) or many.holds_for(Decimal(len(close) + len(maybe)))):
            density = whose(maybe)
        least = min((distance for distance, _ in counting), default=float("inf"))
        nearer = tuple(feature for distance, feature in asked if distance < least)
        if not counting:
            return Outlook(None, doubt, density, 0, 0, nearer)
        _, nearest = min(counting, key=lambda found: (hundredths(found[0]), found[1].name))
        together = shapely.GeometryCollection(footprints)
        building = min(shapely.get_parts(nearest.shape), key=together.distance)
        heading = bearing(together.centroid.coords[0], building.centroid.coords[0])
        more = () if density == "high" else self._perhaps_more([*close, *maybe])
        return Outlook(nearest, point_of(heading), density, len(close) - high_use, high_use, nearer, heading, more)

    def _perhaps_more(self, close: Sequence[Feature]) -> tuple[Feature, ...]:
        others = tuple(self._otherwise[each.name] for each in close if each.name in self._otherwise)
        homes = Decimal(len(close) + sum(each.homes - 1 for each in others))
        is_high = any(each.marked for each in others) or self._law.number("density_residences").holds_for(homes)
        return others if is_high else ()

    def scored(self, scoring: _S, outlook: Outlook) -> _S:
        """With the direction and the density filled in, where they are not typed."""
        direction = outlook.direction if outlook.nearest else scoring.direction
        return scoring.but(
            direction=known_or(scoring.direction, direction), density=known_or(scoring.density, outlook.density)
        )

    def describe(self, subject: str | None, scoring: Scoring, outlook: Outlook) -> Note:
        if not outlook.nearest or isinstance(outlook.direction, Unknown):
            return Note("The neighbors layer shows no affected neighbor near the farm.", _CITE, subject)
        radius = feet(self._law.number("density_radius").amount)
        typed = [
            f" The typed {key}, {value}, is used in place of the map's."
            for key, value, mapped in (
                ("direction", scoring.direction, outlook.direction),
                ("density", scoring.density, outlook.density),
            )
            if isinstance(value, str) and isinstance(mapped, str) and value != mapped
        ]
        nearest = f"{quoted(outlook.nearest.name)}, to the {POINTS[outlook.direction]}"
        return Note(
            f"The nearest affected neighbor{f' of cluster {subject}' if subject else ''} is {nearest}. "
            f"The map shows {counted(outlook.residences, 'residence')} "
            f"and {counted(outlook.high_use, 'high-use building')} within {radius} of a structure.{''.join(typed)}",
            _CITE,
            subject,
        )

    def notes(self) -> Iterator[Note]:
        if self._own:
            yield Note(
                f"What stands on the farm's own land is assumed to be the operator's, not a neighbor's: "
                f"{listed(map(quoted, self._own))}. If another owns it, "
                + add_correction("neighbors", "residence")
                + ".",
                "ATCP 51.01(2)",
            )
        if self._in_question:
            yield Note(
                f"On the farm's own land, but perhaps not the operator's: {listed(map(quoted, self._in_question))}. "
                "A point by a road or a property line may mark a neighbor's driveway. A building may be another's "
                "if the layers name another owner, if it is a high-use building, or if it was added by hand. "
                "It is not counted until you say whose it is. " + _ANSWERS,
                "ATCP 51.01(2)",
            )
        for name in self._listed:
            if name not in self._names:
                hint = f" Did you mean {likely}?" if (likely := closest(name, self._names)) else ""
                absent = f"The neighbor {quoted(name)}, listed under " + Odor.mention("neighbors", at="odor")
                yield Note(absent + f", is not on the map near the farm.{hint}", _CITE)


def whose(points: Sequence[Feature]) -> Unknown:
    """The question that points on the farm's own land raise."""
    questions = (f"{quoted(point.name)} is on the farm's own land. Does it mark a neighbor's home?" for point in points)
    return missing(*(unknown("site.neighbors.overrides", question, _ANSWERS) for question in questions))


def short_of(nearby: Nearby, footprint: Shape, points: Sequence[Feature]) -> Nearby:
    """The neighbors of a structure, which are known only as far as the first point that is in question."""
    first = min((hundredths(footprint.distance(point.shape)) for point in points), default=FAR)
    return replace(nearby, complete_to_ft=first, rest=whose(points)) if first < nearby.complete_to_ft else nearby


def taken_for_the_farms(site: Site, listed_ids: Collection[str]) -> dict[str, bool]:
    """The buildings on the farm's own land that nobody has spoken for, and whether each is plainly the farm's."""
    spoken_for = {f.name for f in site.layers["neighbor"] if f.confirmed or {f.name, f.alias} & {*listed_ids}}
    return {name: plainly for name, plainly in _on_own_land(site) if name not in spoken_for}


def _on_own_land(site: Site) -> Iterator[tuple[str, bool]]:
    """Each building on the holding, and whether it plainly is. A point by a line or a road may be a driveway."""
    if not site.holding:
        return
    neighbors = site.layers["neighbor"]
    edges = [site.layers[key] for key in ("property_line", "road") if key in site.layers]
    for feature, inside in zip(neighbors, shapely.contains(site.holding.shape, neighbors.shapes), strict=True):
        gaps = (distance for edge in edges for distance, _ in edge.around(feature.shape).values())
        if inside:
            is_undisputed = site.layers["property_line"].complete_to(feature.shape) > 0
            is_clear = is_undisputed and min(gaps) > _DRIVEWAY_FT + neighbors.accuracy_ft
            yield feature.name, is_clear and not _may_be_anothers(feature, site.holding, site.footprints)


def _may_be_anothers(building: Feature, holding: Holding, footprints: Mapping[str, Shape]) -> bool:
    """A farm seldom owns a school, or adds its own house to its neighbors. It may well list a parcel that it rents."""
    if building.marked or not building.number:
        return True
    built_on = [parcel for parcel in holding.parcels if any(map(parcel.shape.intersects, footprints.values()))]
    ours = {parcel.held_by for parcel in built_on if parcel.held_by}
    others = {parcel.held_by for parcel in holding.facility if ours and parcel.held_by} - ours
    under = [parcel for parcel in holding.parcels if parcel.shape.intersects(building.shape)]
    if any(parcel.held_by in others for parcel in under):
        return True
    is_the_lands = any(_name_words(building.owner) <= _name_words(parcel.owner) for parcel in (*built_on, *under))
    return bool(owner_key((building.owner,))) and not is_the_lands


def _name_words(owner: str) -> set[str]:
    """`Ken Olson` is `OLSON, KEN A`."""
    return set(re.findall(r"[^\W_]{2,}", owner.casefold())) - {"and", "llc", "inc"}


def separations(odor: Odor, footprints: Mapping[str, Shape]) -> dict[str, Decimal]:
    """Each cluster's distance from the others, if all their structures are drawn."""
    if not all(c.structures and all(member in footprints for member in c.structures) for c in odor.clusters):
        return {}
    drawn = {c.id: shapely.GeometryCollection([footprints[member] for member in c.structures]) for c in odor.clusters}
    return {
        id_: hundredths(min(own.distance(shape) for other, shape in drawn.items() if other != id_))
        for id_, own in drawn.items()
    }


def with_separations(odor: Odor, footprints: Mapping[str, Shape]) -> Odor:
    if not (apart := separations(odor, footprints)):
        return odor
    return odor.but(clusters=tuple(c.but(separation_ft=known_or(c.separation_ft, apart[c.id])) for c in odor.clusters))


def possible_clusters(footprints: Mapping[str, Shape], law: Law) -> Iterator[Note]:
    apart, ids = law.number("cluster_separation"), list(footprints)
    links = (
        (first, second)
        for (first, one), (second, other) in combinations(enumerate(footprints.values()), 2)
        if not apart.holds_for(hundredths(one.distance(other)))
    )
    if len(groups := chained(len(ids), links)) > 1:
        named = "; ".join(listed(ids[member] for member in group) for group in groups)
        yield Note(
            f"The structures fall into {len(groups)} clusters at least {feet(apart.amount)} apart ({named}). "
            "To score their odor apart, list them under " + Odor.mention("clusters", at="odor") + ".",
            apart.cite,
        )
