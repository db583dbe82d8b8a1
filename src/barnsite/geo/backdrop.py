"""What a map shows beneath the farm: an aerial photo and contour lines. Nothing is measured on them."""

from dataclasses import dataclass, field

from barnsite.geo.features import XY
from barnsite.geo.systems import Shape


@dataclass(frozen=True, slots=True)
class Photo:
    content: bytes = field(repr=False)
    media_type: str
    width: int
    """In pixels, as the height is."""
    height: int
    corners: tuple[XY, XY, XY]
    """Its upper left, upper right and lower left. It is seldom square to the county's north."""
    credit: str = ""


@dataclass(frozen=True, slots=True)
class Contour:
    elevation_ft: float
    shape: Shape


@dataclass(frozen=True, slots=True)
class Backdrop:
    photo: Photo | None = None
    contours: tuple[Contour, ...] = ()
    contours_credit: str = ""
