"""Any map as SVG or PNG: to a round scale, with its labels apart, a north arrow, a scale bar and a legend."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from barnsite import fonts
from barnsite.reports.maps import svg
from barnsite.reports.maps.labels import Lettering, MapLabel, place
from barnsite.reports.maps.margin import POINTS_PER_INCH, LegendEntry, margin, round_scale
from barnsite.reports.maps.model import Dimension, Map, MapLayer, Style

_PADDING, _TITLE_HEIGHT = 16, 26
_LEAST_SCALE = 20
_DETAIL = 0.15
"""In points. A smaller wobble of a line cannot be seen."""
_LABELS_A_LAYER, _POINTS_NAMED = 120, 25
_DIMENSIONS = {False: ("Measured distance", svg.INK), True: ("Distance that is too short", svg.ALERT)}


@dataclass(frozen=True, slots=True)
class View:
    """The way from feet on the ground to points on the page."""

    centre: tuple[float, float]
    feet_per_inch: float
    width: float
    height: float

    @classmethod
    def of(cls, map_: Map) -> "View":
        west, south, east, north = map_.focus
        feet = max((east - west) / (map_.width - 2 * _PADDING), (north - south) / (map_.height - 2 * _PADDING))
        scale = round_scale(max(feet * POINTS_PER_INCH, _LEAST_SCALE))
        return cls(((west + east) / 2, (south + north) / 2), scale, map_.width, map_.height)

    def in_points(self, places: NDArray[np.float64]) -> NDArray[np.float64]:
        factor = POINTS_PER_INCH / self.feet_per_inch
        return (places - self.centre) * (factor, -factor) + (self.width / 2, self.height / 2)

    def on_page(self, shapes: Sequence[BaseGeometry]) -> list[BaseGeometry]:
        """The shapes in points, cut off a little outside the frame."""
        moved = shapely.transform(np.fromiter(shapes, object), self.in_points)
        cut = shapely.clip_by_rect(moved, -4, -4, self.width + 4, self.height + 4)
        return list(shapely.simplify(cut, _DETAIL))


def svg_of(map_: Map) -> str:
    view, frame = View.of(map_), shapely.box(0, 0, map_.width, map_.height)
    layers = [(layer, view.on_page(layer.shapes)) for layer in map_.layers]
    lines = view.on_page([LineString([d.start, d.end]) if d.start != d.end else Point(d.end) for d in map_.dimensions])
    dimensions = [pair for pair in zip(map_.dimensions, lines, strict=True) if not pair[1].is_empty]
    under, under_height = margin(_legend(layers, dimensions), view.feet_per_inch, map_.width)
    pad, top = (_PADDING, _PADDING + _TITLE_HEIGHT) if map_.title else (0.5, 0.5)
    width, height = map_.width + 2 * pad, top + map_.height + under_height + pad
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}pt" height="{height:g}pt" role="img"',
        f""" viewBox="0 0 {width:g} {height:g}" font-family="'{fonts.FAMILY}', Calibri, Arial, sans-serif">""",
        f"<title>{escape(fonts.printable(map_.alt))}</title>",
        f'<rect width="{width:g}" height="{height:g}" fill="#FFFFFF"/>',
        svg.text(pad, pad + 8, map_.title, 14, bold=True, anchor="start") if map_.title else "",
        f'<g transform="translate({pad:g} {top:g})">',
        f'<clipPath id="frame"><rect width="{map_.width:g}" height="{map_.height:g}"/></clipPath>',
        '<g clip-path="url(#frame)">',
        _photo(map_, view),
        *(svg.drawn(shapes, layer.style) for layer, shapes in layers),
        *(_arrow(dimension, line) for dimension, line in dimensions),
        _lettering(frame, layers, dimensions).svg(),
        f"</g>{svg.drawn([frame], Style(stroke=svg.INK, width=0.8))}",
        f'<g transform="translate(0 {map_.height:g})">{under}</g></g></svg>',
    ]
    return "".join(elements)


def _photo(map_: Map, view: View) -> str:
    if not map_.photo:
        return ""
    from barnsite.reports.maps.photo import photo_svg

    return photo_svg(map_.photo, view.in_points(np.array(map_.photo.corners)).tolist(), map_.width, map_.height)


def png_of(map_: Map, pixels_per_inch: float = 200) -> bytes:
    from barnsite.reports.typesetter import compiler

    source = b'#set page(width: auto, height: auto, margin: 0pt)\n#image(bytes(sys.inputs.svg), format: "svg")'
    content = compiler().compile(source, format="png", ppi=pixels_per_inch, sys_inputs={"svg": svg_of(map_)})
    assert isinstance(content, bytes), "one page gives one picture"
    return content


_Layers = Sequence[tuple[MapLayer, list[BaseGeometry]]]
_Dimensions = Sequence[tuple[Dimension, BaseGeometry]]


def _legend(layers: _Layers, dimensions: _Dimensions) -> list[LegendEntry]:
    entries = {}
    for layer, shapes in reversed(layers):
        if layer.legend and (seen := [shape for shape in shapes if not shape.is_empty]):
            entries[layer.legend] = LegendEntry(layer.legend, layer.style, int(shapely.get_dimensions(seen[0])))
    kinds = (_DIMENSIONS[alert] for alert in sorted({dimension.alert for dimension, _ in dimensions}))
    return [*entries.values(), *(LegendEntry(text, Style(stroke=color, width=0.8), 1) for text, color in kinds)]


def _arrow(dimension: Dimension, line: BaseGeometry) -> str:
    """A dimension line, with a head at each end."""
    ends, heads = np.array([line.coords[0], line.coords[-1]]), []
    for tip, tail in (ends, ends[::-1]) if line.length else ():
        back = (tail - tip) * min(5 / math.dist(tip, tail), 0.4)
        side = back[::-1] * (0.28, -0.28)
        heads.append(Polygon([tip, tip + back + side, tip + back - side]))
    color = _DIMENSIONS[dimension.alert][1]
    return svg.drawn([line], Style(stroke=color, width=1 if dimension.alert else 0.55)) + svg.drawn(heads, Style(color))


def _lettering(frame: BaseGeometry, layers: _Layers, dimensions: _Dimensions) -> Lettering:
    points = [shape for _, shapes in layers for shape in shapes if isinstance(shape, Point) and not shape.is_empty]
    solid = [shape for layer, shapes in layers if layer.prominent for shape in shapes]
    markers = [point.buffer(svg.MARKER_RADIUS, quad_segs=1) for point in points]
    lettering = Lettering(frame, [*solid, *markers, *(line for _, line in dimensions)])
    for dimension, line in sorted(dimensions, key=lambda pair: (not pair[0].alert, pair[1].length)):
        place(
            lettering, MapLabel(dimension.text, 8, _DIMENSIONS[dimension.alert][1], dimension.alert), line, needed=True
        )
    by_importance = sorted(layers, key=lambda pair: pair[0].prominent)
    for layer, shapes in reversed(by_importance):
        size, color = (8.5, svg.INK) if layer.prominent else (7, svg.QUIET)
        placed = set[str]()
        for text, shape in _labelled(layer, shapes):
            label = MapLabel(text, size, color, layer.prominent)
            if text not in placed and place(lettering, label, shape, needed=layer.prominent):
                placed.add(text)
    return lettering


def _labelled(layer: MapLayer, shapes: list[BaseGeometry]) -> list[tuple[str, BaseGeometry]]:
    """The pieces in view that bear a label, the largest first. A crowd of points goes unnamed."""
    named = ((text, shape) for text, shape in zip(layer.labels, shapes, strict=False) if text and not shape.is_empty)
    pieces = [(text, piece) for text, shape in named for piece in getattr(shape, "geoms", [shape])]
    if not layer.prominent and sum(isinstance(piece, Point) for _, piece in pieces) > _POINTS_NAMED:
        return []
    return sorted(pieces, key=lambda pair: (-pair[1].area, -pair[1].length))[:_LABELS_A_LAYER]
