"""The few SVG elements that a map is made of. All lengths are in points, from the top left."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

import shapely
from shapely.geometry.base import BaseGeometry

from barnsite import fonts
from barnsite.core.messages import in_words
from barnsite.reports.maps.model import Style

INK, QUIET, ALERT = "#1D2521", "#56615B", "#B3261E"
MARKER_RADIUS = 2.8
_NARROW, _WIDE = frozenset(" .,:;'|!()-/fijlrtI"), frozenset("mwMW%@")


def text_width(text: str, size: float) -> float:
    """A little more than the font needs."""
    ems = (0.31 if c in _NARROW else 0.87 if c in _WIDE else 0.63 if c.isupper() else 0.53 for c in text)
    return size * sum(ems)


def text(
    x: float, y: float, words: str, size: float, *, fill: str = INK, bold: bool = False, anchor: str = "middle"
) -> str:
    """Words whose letters are centred on the height `y`."""
    place = f'x="{x:.1f}" y="{y + size / 3:.1f}" text-anchor="{anchor}"'
    font = f'font-size="{size:g}" font-weight="{600 if bold else 400}" fill="{escape(fill)}"'
    return f"<text {place} {font}>{escape(fonts.printable(in_words(words)))}</text>"


def drawn(shapes: Iterable[BaseGeometry], style: Style) -> str:
    areas, lines = [], []
    for part in _parts(shapes):
        if isinstance(part, shapely.Polygon):
            areas += [_path(ring.coords[:-1]) + "Z" for ring in shapely.get_rings(shapely.orient_polygons(part))]
        elif isinstance(part, shapely.Point):
            areas.append(_marker(part.x, part.y, style.marker))
        else:
            lines.append(_path(part.coords[:]))
    pen = f'stroke="{escape(style.stroke)}" stroke-width="{style.width:g}" stroke-linejoin="round"'
    pen += f' stroke-dasharray="{escape(style.dashes)}"' if style.dashes else ""
    paint = f'fill="{escape(style.fill)}" fill-opacity="{style.opacity:g}"'
    paths = ((areas, paint), (lines, 'fill="none"'))
    return "".join(f'<path d="{"".join(pieces)}" {fill} {pen}/>' for pieces, fill in paths if pieces)


def _parts(shapes: Iterable[BaseGeometry]) -> Iterator[BaseGeometry]:
    for shape in shapes:
        if hasattr(shape, "geoms"):
            yield from _parts(shape.geoms)
        elif not shape.is_empty:
            yield shape


def _path(points: Sequence[Sequence[float]]) -> str:
    return "M" + " ".join(f"{point[0]:.1f},{point[1]:.1f}" for point in points)


def _marker(x: float, y: float, kind: str) -> str:
    r = MARKER_RADIUS
    if kind == "circle":
        return f"M{x - r:.1f},{y:.1f}a{r},{r} 0 1 0 {2 * r},0a{r},{r} 0 1 0 {-2 * r},0Z"
    square, triangle = [(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)], [(0, -1.3), (1.2, 1), (-1.2, 1)]
    return _path([(x + dx * r, y + dy * r) for dx, dy in (square if kind == "square" else triangle)]) + "Z"
