"""An area whose edge is drawn as separate lines."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely

from barnsite.files.layers.layer import OpenLayer
from barnsite.files.layers.outlines import GAP_FT, faces_of
from barnsite.files.layers.shapes import lines_in
from barnsite.geo.features import Feature
from barnsite.geo.ground import is_an_open_line
from barnsite.geo.systems import Shape, Shapes, as_array, grown

_ON_THE_EDGE_FT = 1
_FOLLOWED_FT = 3 * 5280
"""How far beyond a window the lines of an edge are followed."""
_A_CHANNEL = re.compile(
    r"(?i)ditch|waterway|channel|swale|gull(y|ies)|stream|creek|(?<![a-z])(tile|drains?|flow)(?![a-z])"
)


def with_whole_edges(layer: OpenLayer, window: Shape) -> Shape:
    """A window with boxes around the lines that join those in it, since an area that it cuts would seem open."""
    reached = _lines_in(layer, window)
    if not len(reached):
        return window
    lines = _lines_in(layer, shapely.box(*grown(window.bounds, _FOLLOWED_FT)))
    tree, found = shapely.STRtree(lines), np.zeros(len(lines), bool)
    while len(reached):
        touching = np.unique(tree.query(reached, "dwithin", GAP_FT)[1])
        reached = lines[touching[~found[touching]]]
        found[touching] = True
    boxes = shapely.box(*(shapely.bounds(lines[found]) + np.array([-1, -1, 1, 1]) * GAP_FT).T)
    return shapely.GeometryCollection([*shapely.get_parts(window), *boxes])


def _lines_in(layer: OpenLayer, window: Shape) -> Shapes:
    rows = [row for row in layer.as_saved(layer.needed([]), window) if shapely.get_dimensions(row.shape) == 1]
    lines = [row for row in rows if layer.keeps(row) and not (row.flaw or row.is_annotation)]
    return as_array(row.shape for row in layer.within(layer.in_feet(lines), window))


def joined_if_edges(title: str, features: Sequence[Feature]) -> tuple[Feature, ...]:
    """In a layer that may be of lines in their own right, such as ditches, which enclose ground only by chance."""
    joined = tuple(joined_into_areas(features))
    lines, given = list(filter(is_an_open_line, features)), set(map(id, features))
    if any(_A_CHANNEL.search(f"{title} {line.name}") for line in lines):
        return tuple(features)
    left = shapely.STRtree(as_array(each.shape for each in joined if is_an_open_line(each)))
    areas = as_array(each.shape for each in joined if id(each) not in given)
    return tuple(features) if left.query(areas, "dwithin", _ON_THE_EDGE_FT).size else joined


def joined_into_areas(features: Iterable[Feature]) -> Iterator[Feature]:
    """Lines that close become one area, under the name of the first. What is left of them stays a line."""
    loose = []
    for feature in features:
        if is_an_open_line(feature):
            loose.append(feature)
        else:
            yield feature
    if not loose:
        return
    shapes = as_array(feature.shape for feature in loose)
    tree = shapely.STRtree(shapes)

    def names_on(ring: Shape) -> set[str]:
        drawn_with = (loose[at] for at in tree.query(ring, "dwithin", _ON_THE_EDGE_FT))
        return {"" if each.unnamed else each.shared_name or each.name for each in drawn_with}

    faces = shapely.get_parts(faces_of([line for shape in shapes for line in lines_in(shape)]))
    joined: set[int] = set()
    for area in shapely.get_parts(shapely.union_all(list(_without_islands(faces, names_on)))):
        around = area.buffer(_ON_THE_EDGE_FT)
        joined.update(tree.query(around, "covers").tolist())
        yield replace(loose[min(tree.query(around, "intersects"))], shape=area)
    yield from (feature for at, feature in enumerate(loose) if at not in joined)


def _without_islands(faces: Iterable[shapely.Polygon], names_on: Callable[[Shape], set[str]]) -> Iterator[Shape]:
    """A ring within another of the same name is an island's shore. With another name or none, it may be a floodway."""
    holes: list[tuple[Shape, bool]] = []
    for face in sorted(faces, key=lambda face: -shapely.Polygon(face.exterior).area):
        spot = face.representative_point()
        is_dry = next((is_an_island for hole, is_an_island in reversed(holes) if hole.contains(spot)), False)
        for ring in face.interiors:
            names = names_on(ring) | names_on(face.exterior)
            holes.append((shapely.Polygon(ring), not is_dry and len(names) == 1 and all(names)))
        if not is_dry:
            yield face
