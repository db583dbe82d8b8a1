"""What a map shows. Shapes are in ground feet with north up; widths and sizes are in points."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from shapely.geometry.base import BaseGeometry

from barnsite.geo.backdrop import Photo


@dataclass(frozen=True, slots=True)
class Style:
    """Areas take the fill and the stroke, lines the stroke, and points a marker of both."""

    fill: str = "none"
    stroke: str = "none"
    width: float = 0.6
    dashes: str = ""
    """Lengths of dash and gap, such as `4 2`."""
    opacity: float = 1
    """Of the fill."""
    marker: Literal["circle", "square", "triangle"] = "circle"


@dataclass(frozen=True, slots=True)
class MapLayer:
    legend: str
    """Its entry in the legend, which it gets if any of it is in view. Empty for none."""
    style: Style
    shapes: Sequence[BaseGeometry]
    labels: Sequence[str] = ()
    """One for each shape, or none at all. Shapes with the same label get it once."""
    prominent: bool = False
    """Whether its labels are bold and placed first, and other labels keep off its shapes."""


@dataclass(frozen=True, slots=True)
class Dimension:
    start: tuple[float, float]
    end: tuple[float, float]
    text: str
    alert: bool = False
    """Whether the distance is too short."""


@dataclass(frozen=True, slots=True)
class Map:
    alt: str
    """What the map shows, for a reader who cannot see it."""
    focus: tuple[float, float, float, float]
    """West, south, east and north of what must be in view. The scale is the largest round one that holds it."""
    layers: Sequence[MapLayer]
    """The lowest first."""
    dimensions: Sequence[Dimension] = ()
    title: str = ""
    """For a picture that stands alone."""
    width: float = 486
    height: float = 490
    """Of the frame, without the title and the legend."""
    photo: Photo | None = None
    """It lies under the layers."""
