"""The Wisconsin county coordinate systems (WISCRS), in which a foot on the map is a foot on the ground."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import TypeAlias, TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray
from pyproj import CRS, Transformer, network
from pyproj.enums import TransformDirection
from pyproj.exceptions import ProjError
from shapely.geometry.base import BaseGeometry

from barnsite.geo.datums import nad83_shift_ft

# Whatever PROJ_NETWORK says, measuring fetches no grid.
network.set_network_enabled(False)  # type: ignore[attr-defined]

Shape: TypeAlias = BaseGeometry
Shapes: TypeAlias = NDArray[np.object_]
Bounds: TypeAlias = tuple[float, float, float, float]
_Moved = TypeVar("_Moved")

LONGITUDE_LATITUDE = "EPSG:4326"
_FEET_A_METRE = 3937 / 1200
_UNRATED_METRES = 30
"""What is allowed for a change of datum that PROJ cannot rate."""

# fmt: off
_EPSG = {
    "Adams": 8226, "Ashland": 8224, "Barron": 8220, "Bayfield": 8216, "Brown": 8213, "Buffalo": 8210,
    "Burnett": 8208, "Calumet": 8206, "Chippewa": 8204, "Clark": 8202, "Columbia": 8200, "Crawford": 8197,
    "Dane": 8193, "Dodge": 8189, "Door": 8185, "Douglas": 8182, "Dunn": 8180, "Eau Claire": 8093,
    "Florence": 8091, "Fond du Lac": 8206, "Forest": 8177, "Grant": 8172, "Green": 8170, "Green Lake": 8168,
    "Iowa": 8166, "Iron": 8164, "Jackson": 8162, "Jefferson": 8189, "Juneau": 8226, "Kenosha": 8160,
    "Kewaunee": 8158, "La Crosse": 8156, "Lafayette": 8170, "Langlade": 8154, "Lincoln": 8152, "Manitowoc": 8158,
    "Marathon": 8150, "Marinette": 8148, "Marquette": 8168, "Menominee": 8146, "Milwaukee": 8160, "Monroe": 8144,
    "Oconto": 8142, "Oneida": 8140, "Outagamie": 8206, "Ozaukee": 8160, "Pepin": 8138, "Pierce": 8138,
    "Polk": 8136, "Portage": 8134, "Price": 8132, "Racine": 8160, "Richland": 8130, "Rock": 8128,
    "Rusk": 8126, "Sauk": 8124, "Sawyer": 8122, "Shawano": 8120, "Sheboygan": 8158, "St. Croix": 8118,
    "Taylor": 8116, "Trempealeau": 8114, "Vernon": 8112, "Vilas": 8110, "Walworth": 8108, "Washburn": 8106,
    "Washington": 8104, "Waukesha": 8102, "Waupaca": 8100, "Waushara": 8098, "Winnebago": 8206, "Wood": 8096,
}
"""Each county's system on NAD83(HARN), in US survey feet, from the EPSG database. Some counties share one."""
# fmt: on
_WISCONSIN = (-92.89, 42.48, -86.25, 47.31)
_BORDER_DEGREES = 0.02
"""A farm may straddle the county line by about a mile."""


def county_system(county: str) -> str:
    return f"EPSG:{_EPSG[county]}"


@lru_cache(maxsize=256)
def _transformer(source: str, target: str) -> Transformer:
    return Transformer.from_crs(source, target, always_xy=True)


def _steps(source: str, target: str) -> list[tuple[Transformer, TransformDirection]]:
    """Between two kinds of NAD83, latitude and longitude stay as they are."""
    if source == target:
        return []
    shifts = nad83_shift_ft(source), nad83_shift_ft(target)
    if None in shifts:
        return [(_transformer(source, target), TransformDirection.FORWARD)]
    return [(_projection(source), TransformDirection.INVERSE), (_projection(target), TransformDirection.FORWARD)]


def reproject(shapes: _Moved, source: str, target: str) -> _Moved:
    """A shape, or an array of them, in another system. x is always east and y north."""
    if not (steps := _steps(source, target)):
        return shapes

    def move(x: NDArray[np.float64], y: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        for transformer, direction in steps:
            x, y = transformer.transform(x, y, direction=direction)
        return x, y

    return shapely.transform(shapes, move, interleaved=False)  # type: ignore[call-overload,no-any-return]


def reproject_bounds(bounds: Bounds, source: str, target: str) -> Bounds:
    """A box in another system that holds the whole of this one."""
    for transformer, direction in _steps(source, target):
        bounds = transformer.transform_bounds(*bounds, direction=direction)
    return bounds


@lru_cache(maxsize=256)
def datum_accuracy_ft(source: str, county: str) -> float:
    """How far off the change from a system's datum to a county's may be."""
    if (shift := nad83_shift_ft(source)) is not None:
        return shift
    transformer = _transformer(source, county_system(county))
    if (metres := transformer.accuracy) < 0:  # it picks among several operations, by the place
        west, south, east, north = _county_box(county)
        transformer.transform(*_projection(source).transform((west + east) / 2, (south + north) / 2))
        with suppress(ProjError):
            metres = transformer.get_last_used_operation().accuracy
    return (metres if metres >= 0 else _UNRATED_METRES) * _FEET_A_METRE


def is_wgs84(system: str) -> bool:
    base = CRS(system).geodetic_crs
    return base is not None and base.equals(LONGITUDE_LATITUDE, ignore_axis_order=True)


@cache
def _county_box(county: str) -> Bounds:
    area = CRS(county_system(county)).area_of_use
    assert area, "the EPSG database bounds every county system"
    return grown(area.bounds, _BORDER_DEGREES)


@lru_cache(maxsize=256)
def _projection(system: str) -> Transformer:
    """From degrees on a system's own datum, which spares a slow search for a change of datum."""
    return Transformer.from_crs(CRS(system).geodetic_crs, system, always_xy=True)


def reaches(bounds: Bounds, system: str, county: str | None = None) -> bool:
    """Whether a box touches the box around a county, or around the state."""
    around = _projection(system).transform_bounds(*(_county_box(county) if county else _WISCONSIN))
    return all(bounds[axis] <= around[axis + 2] and around[axis] <= bounds[axis + 2] for axis in (0, 1))


def counties_at(bounds: Bounds, system: str) -> list[str]:
    """The counties in which a box may lie."""
    degrees = reproject_bounds(bounds, system, LONGITUDE_LATITUDE)
    return [county for county in _EPSG if reaches(degrees, LONGITUDE_LATITUDE, county)]


def grown(bounds: Bounds, by: float) -> Bounds:
    west, south, east, north = bounds
    return west - by, south - by, east + by, north + by


def bounds_of(shapes: Iterable[Shape]) -> Bounds:
    west, south, east, north = map(float, shapely.total_bounds(as_array(shapes)))
    return west, south, east, north


def as_array(shapes: Iterable[Shape]) -> Shapes:
    return np.fromiter(shapes, dtype=object)
