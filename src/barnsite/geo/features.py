"""Named things on the map, and the exact distance from a shape to each."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from barnsite.core.facts import UNKNOWN, Unknown
from barnsite.geo.systems import Shape, Shapes, as_array

XY: TypeAlias = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Feature:
    """A line, road, well, water or building. Pieces that share a name count as one."""

    name: str
    shape: Shape
    margin_ft: float = 0
    """How far it reaches beyond its shape: half the right-of-way, for a centreline."""
    marked: bool = False
    """Whether its layer singles it out, as a layer of neighbors does a high-use building, or one of wetlands a lake."""
    faces: str = ""
    """For a property line that is named for the owners beyond it: the way that it faces, which will do for its name."""
    unnamed: bool = False
    """Whether its name is made up, as `no. 12` is."""
    alias: str = ""
    """Another name that it answers to: the id of a home that goes by its address."""
    filed_as: str = ""
    """For a home that is named for where it stands: the name made from its id or its order, which will still do."""
    shared_name: str = ""
    """For one that is told apart from its namesakes by a number: the name that they share."""
    number: int = 0
    """Its place in its file, from 1. One that was added by hand has none."""
    added_number: int = 0
    """Its place among those that were added by hand, from 1."""
    width_ft: float = 0
    """For a road that is drawn as an outline: the most that its columns say that it is wide."""
    width_column: str = ""
    """For a road or a stream that is read another way: the column that gives it that width."""
    confirmed: bool = False
    """Whether a correction says that it counts."""
    seen: bool = False
    """Whether a correction says where it is, or that it is where its layer shows it."""
    remarks: tuple[str, ...] = ()
    """For something unlisted on a drawing: all its names, labels and cells."""
    owner: str = ""
    """For a home: the owner that its own layer names."""
    homes: int = 1
    """For a neighbor that is read another way: how many residences it may be."""

    @property
    def other_names(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.alias, self.filed_as)))

    @property
    def given_name(self) -> str:
        return self.shared_name or self.name

    @property
    def spot(self) -> shapely.Point:
        """A point on it to which a correction can be tied, away from the ends where a line meets others."""
        if isinstance(self.shape, shapely.LineString | shapely.MultiLineString):
            return self.shape.interpolate(0.5, normalized=True)
        return self.shape.point_on_surface()


@dataclass(frozen=True, slots=True)
class Gap:
    """The shortest way from a shape to a feature."""

    feature: Feature
    feet: float
    start: XY
    end: XY


def gap(shape: Shape, feature: Feature) -> Gap:
    start, end = shapely.get_coordinates(shapely.shortest_line(shape, feature.shape))
    whole = float(np.hypot(*(end - start)))
    feet = max(whole - feature.margin_ft, 0.0)
    end = start + (end - start) * (feet / whole if whole else 0)
    return Gap(feature, feet, (float(start[0]), float(start[1])), (float(end[0]), float(end[1])))


@dataclass(frozen=True)
class Features:
    """The features of one layer, with what is known of the layer's worth."""

    items: tuple[Feature, ...] = ()
    accuracy_ft: float = 0
    covers: Shape | None = None
    """Where the layer misses nothing. None is everywhere, and an empty shape nowhere."""
    question: Unknown = UNKNOWN
    """What must be settled before the layer can show a pass, if it has any needs."""
    unsorted: tuple[Feature, ...] = ()
    """Those that are not counted only because the column that picks which to keep is blank."""
    unpicked: tuple[Feature, ...] = ()
    """Those that it leaves out for a value which does not show that they cannot count."""
    half_excluded: tuple[Feature, ...] = ()
    """Those that are left out for matching only some of the columns under `exclude`."""
    swept_along: tuple[Feature, ...] = ()
    """The pieces that a correction leaves out though it is tied to another piece of their name."""
    otherwise: tuple[Feature, ...] = ()
    """Some as a column that is not used may have them: a wider road or stream, a community's well, several homes."""
    rough: tuple[Feature, ...] = ()
    """Wells that the layer says it has placed only roughly, each with how far off it may be as its margin."""

    def __iter__(self) -> Iterator[Feature]:
        return iter(self.items)

    @cached_property
    def shapes(self) -> Shapes:
        return as_array(feature.shape for feature in self.items)

    @cached_property
    def margins(self) -> NDArray[np.float64]:
        return np.array([feature.margin_ft for feature in self.items], dtype=float)

    def around(self, shape: Shape) -> dict[str, tuple[float, Feature]]:
        """Under each name, the nearest first, its distance from a shape and its nearest piece."""
        feet = np.maximum(shapely.distance(shape, self.shapes) - self.margins, 0)
        found: dict[str, tuple[float, Feature]] = {}
        for index in np.argsort(feet, kind="stable").tolist():
            found.setdefault(self.items[index].name, (float(feet[index]), self.items[index]))
        return found

    def within(self, window: Shape) -> "Features":
        """Those in a box, and any that were added by hand."""
        inside = set(shapely.STRtree(self.shapes).query(window).tolist())
        return replace(self, items=tuple(f for n, f in enumerate(self.items) if n in inside or not f.number))

    def complete_to(self, shape: Shape) -> float:
        """How far from a shape the layer misses nothing."""
        if self.covers is None:
            return float("inf")
        return float(self.covers.boundary.distance(shape)) if self.covers.contains(shape) else 0.0


def length_and_width(shape: Shape) -> tuple[float, float]:
    """Of the smallest rectangle around an area."""
    first, second, third = shapely.get_coordinates(shapely.oriented_envelope(shape))[:3]
    sides = float(np.hypot(*(second - first))), float(np.hypot(*(third - second)))
    return max(sides), min(sides)


def told_apart(names: Iterable[str]) -> list[str]:
    """The names, with a number after each that an earlier one has. No two come out alike."""
    seen: Counter[str] = Counter()
    given = list(names)
    taken, distinct = set(given), []
    for name in given:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct


def chained(count: int, links: Iterable[tuple[int, int]]) -> list[list[int]]:
    """The numbers below `count`, in the groups that the links join."""
    leader = list(range(count))

    def find(member: int) -> int:
        while leader[member] != member:
            leader[member] = leader[leader[member]]
            member = leader[member]
        return member

    for first, second in links:
        leader[find(first)] = find(second)
    groups: dict[int, list[int]] = {}
    for member in range(count):
        groups.setdefault(find(member), []).append(member)
    return list(groups.values())
