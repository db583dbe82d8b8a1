"""An area whose edge is drawn as separate lines."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import shapely

from barnsite.files.layers.outlines import faces_of
from barnsite.files.layers.shapes import lines_in
from barnsite.geo.features import Feature
from barnsite.geo.ground import is_an_open_line
from barnsite.geo.systems import as_array

_ON_THE_EDGE_FT = 1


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
    faces = shapely.get_parts(faces_of([line for shape in shapes for line in lines_in(shape)]))
    joined: set[int] = set()
    for area in shapely.get_parts(shapely.union_all(faces)):
        around = area.buffer(_ON_THE_EDGE_FT)
        joined.update(tree.query(around, "covers").tolist())
        yield replace(loose[min(tree.query(around, "intersects"))], shape=area)
    yield from (feature for at, feature in enumerate(loose) if at not in joined)
