"""Small maps for a page, which `fetching/sketch.html` draws as SVG over the case's photo."""

from collections.abc import Iterable
from dataclasses import dataclass

import shapely

from barnsite.geo.backdrop import Photo
from barnsite.geo.systems import Bounds, Shape

SIDE = 1_000
"""Of a sketch's square, in its own units."""
_DOT = 14


@dataclass(frozen=True, slots=True)
class SketchMark:
    look: str
    path: str
    label: str
    label_at: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Sketch:
    marks: list[SketchMark]
    photo_matrix: str
    """What puts a picture of one unit square in its place. Empty if there is no photo of this ground."""


def sketch(around: Bounds, shapes: Iterable[tuple[Shape, str, str]], photo: Photo | None = None) -> Sketch:
    """Each shape comes with its look and its label, the lowest first."""
    west, south, east, north = around
    side = max(east - west, north - south)
    left, top, scale = (west + east - side) / 2, (south + north + side) / 2, SIDE / side

    def placed(shape: Shape) -> Shape:
        return shapely.transform(shape, lambda points: (points - (left, top)) * (scale, -scale))

    frame, marks = shapely.box(-_DOT, -_DOT, SIDE + _DOT, SIDE + _DOT), []
    for shape, look, label in shapes:
        if seen := shapely.make_valid(placed(shape)).intersection(frame):
            middle = seen.point_on_surface()
            marks.append(SketchMark(look, _path(seen.simplify(0.5)), label, (round(middle.x), round(middle.y))))
    return Sketch(marks, _matrix(placed(shapely.MultiPoint(photo.corners)), frame) if photo else "")


def _matrix(corners: Shape, frame: Shape) -> str:
    origin, right, down = shapely.get_coordinates(corners)
    if not shapely.Polygon([origin, right, right + down - origin, down]).intersects(frame.centroid):
        return ""
    return " ".join(f"{number:.2f}" for number in (*(right - origin), *(down - origin), *origin))


def _path(shape: Shape) -> str:
    if isinstance(shape, shapely.Point):
        return _path(shape.buffer(_DOT, quad_segs=4))
    if isinstance(shape, shapely.Polygon):
        return "".join(_path(ring) + "Z" for ring in shapely.get_rings(shape))
    if isinstance(shape, shapely.LineString):
        return "M" + " ".join(f"{x:.0f},{y:.0f}" for x, y in shapely.get_coordinates(shape))
    return "".join(map(_path, shapely.get_parts(shape)))
