"""Making what a layer holds into sound areas and lines."""

import math
from collections.abc import Iterable

import shapely

from barnsite.geo.systems import Shape, as_array

_AREA, _LINE, _POINT = 2, 1, 0
_SAME_GROUND = 0.99
_BORDER_FT = 1
"""A closed line this near to a polygon is only its border, or that of a hole in it."""
_FLAW_WORDS = dict.fromkeys(["self-intersection", "ring self-intersection"], "its outline crosses itself")
"""Plain words for the reasons that Shapely gives."""


def _parts(shape: Shape, dimensions: int) -> list[Shape]:
    parts = shapely.get_parts(shape)
    while (shapely.get_type_id(parts) >= shapely.GeometryType.MULTIPOINT).any():
        parts = shapely.get_parts(parts)
    return list(parts[(shapely.get_dimensions(parts) == dimensions) & ~shapely.is_empty(parts)])


def lines_in(shape: Shape) -> list[Shape]:
    return _parts(shape, _LINE)


def one_by_one(shape: Shape) -> list[Shape]:
    """Each point of a shape that has only points, or else the whole shape."""
    if isinstance(shape, shapely.Point) or shapely.get_dimensions(shape) != _POINT:
        return [shape]
    return list(dict.fromkeys(_parts(shape, _POINT))) or [shape]


def as_area(shape: Shape) -> Shape | None:
    """A shape's polygons and, as a drawing has it, what its lines enclose. None if it encloses nothing."""
    if isinstance(shape, shapely.Polygon | shapely.MultiPolygon):
        return shape
    polygons = _parts(shape, _AREA)
    lines = shapely.get_parts(shapely.line_merge(shapely.GeometryCollection(lines_in(shape))))
    rings = [line for line in lines if line.is_closed and len(line.coords) > 3]
    hatched = [polygon.buffer(_BORDER_FT) for polygon in polygons] if rings else []
    enclosed = [shapely.Polygon(ring) for ring in rings if not any(each.covers(ring) for each in hatched)]
    polygons += enclosed
    if enclosed and len(polygons) > 1 and all(polygon.is_valid for polygon in polygons):
        return shapely.union_all(polygons)
    return shapely.multipolygons(polygons) if polygons else None  # type: ignore[return-value]


def has_nested_outlines(shapes: Iterable[Shape]) -> bool:
    """Whether one closed line lies inside another. Unlike a polygon's ring, it does not say that it is a hole."""
    rings = [line for shape in shapes for line in lines_in(shape) if line.is_closed and len(line.coords) > 3]
    areas = as_array(mended(shapely.Polygon(ring.coords))[0] for ring in rings)
    outer, inner = shapely.STRtree(areas).query(areas, "covers")
    return bool((shapely.area(areas[inner]) < _SAME_GROUND * shapely.area(areas[outer])).any())


def with_the_rest(area: Shape, shape: Shape) -> Shape:
    """The area that a shape encloses, with any of its lines and points that lie outside that."""
    if isinstance(shape, shapely.Polygon | shapely.MultiPolygon):
        return area
    rest = [part for part in (*_parts(shape, _LINE), *_parts(shape, _POINT)) if not area.covers(part)]
    return shapely.GeometryCollection([area, *rest]) if rest else area


def mended(area: Shape) -> tuple[Shape, str | None]:
    """A valid shape for an area, and what was wrong with it if mending had to change the land that it covers."""
    if area.is_valid:
        return area, None
    sound = shapely.make_valid(area, method="structure")
    if sound.area and math.isclose(sound.area, area.area, rel_tol=1e-4):
        return sound, None
    reason, _, _place = (shapely.is_valid_reason(area) or "").lower().partition("[")
    return sound, _FLAW_WORDS.get(reason, reason)
