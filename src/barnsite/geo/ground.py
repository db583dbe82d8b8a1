"""What a structure may stand on: floodplains, wetlands, soils and sinkholes."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

import shapely

from barnsite.geo.features import Feature
from barnsite.geo.overlay import polygons_of
from barnsite.geo.systems import Shape, Shapes, as_array

OF_THE_GROUND = ("floodplains", "wetlands", "soils", "conduits", "restrictions")
"""The keys of its layers."""
A_SINKHOLE = re.compile(r"(?i)sink[ _]?hole|karst(?!en)")
"""Karsten is a name."""
A_CONDUIT = re.compile(rf"{A_SINKHOLE.pattern}|(?<![a-z])(conduit|dry ?well)")
"""Where the ground is spoken of. On a plan, a conduit holds wires."""


@dataclass(frozen=True, slots=True)
class Soil:
    name: str
    shape: Shape
    bedrock_ft: Decimal | None
    """None where the survey found none."""
    water_table_ft: Decimal | None
    other_depths: tuple[tuple[str, Decimal], ...] = ()
    """Where it lacks one of those: each other column that may give a depth, and the least feet that it may mean."""


@dataclass(frozen=True, slots=True)
class MappedGround:
    floodplains: tuple[Feature, ...] = ()
    wetlands: tuple[Feature, ...] = ()
    soils: tuple[Soil, ...] = ()
    conduits: tuple[Feature, ...] = ()
    """Sinkholes and other direct conduits to groundwater."""
    wells: Mapping[str, tuple[Feature, ...]] = field(default_factory=dict)
    """What may be a well in the layers that serve for spreading, by their keys. A community's is `marked`."""
    restricted: Mapping[str, tuple[Feature, ...]] = field(default_factory=dict)
    """What the restrictions on spreading call a floodplain or a wetland, under those nouns."""

    @property
    def unbuildable(self) -> dict[str, tuple[Feature, ...]]:
        """The floodplains and the wetlands, each under its noun. A kind of which the map shows none is absent."""
        return {noun: found for noun, found in (("floodplain", self.floodplains), ("wetland", self.wetlands)) if found}

    @property
    def unbuildable_areas(self) -> Shapes:
        """The same as polygons, without any that are drawn as a point or an open line."""
        shapes = (polygons_of(feature.shape) for features in self.unbuildable.values() for feature in features)
        return as_array(part for shape in shapes for part in shapely.get_parts(shape))


def is_an_open_line(feature: Feature) -> bool:
    return bool(feature.shape.length and not feature.shape.area)


def may_enclose(features: Iterable[Feature], shape: Shape) -> list[Feature]:
    """The open lines that may be the edge of an area around a shape: those nearer to it than they are long in all."""
    lines = list(filter(is_an_open_line, features))
    length = sum(line.shape.length for line in lines)
    return [line for line in lines if line.shape.dwithin(shape, length)]
