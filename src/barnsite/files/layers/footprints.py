"""The outlines of the structures, each found by its id."""

from collections.abc import Iterator, Sequence

import shapely

from barnsite.core.words import fold, listed, quoted
from barnsite.files.layers import limits
from barnsite.files.layers.datasets import DRAWING_LAYER, LayerError, LayerRow, check_count
from barnsite.files.layers.layer import OpenLayer
from barnsite.files.layers.shapes import as_area, lines_in, mended
from barnsite.geo.mentions import setting
from barnsite.geo.systems import Shape

_USUAL_COLUMNS = ("id", "name", "structure", "label", DRAWING_LAYER)
_LABEL = "Text"
_ONE_STRUCTURE_FT = 100
"""Outlines under one name that lie farther apart than this are taken for a mistake."""


def read_footprints(layer: OpenLayer, id_field: str | None, ids: Sequence[str]) -> tuple[dict[str, Shape], list[str]]:
    """The outline of each structure that is drawn, and the names of whatever else is."""
    named = layer.column(id_field, "id_field")
    columns = [named] if named else layer.columns(_USUAL_COLUMNS)
    if not columns and layer.dataset.count:
        cure = "Add one that holds the ids, and name it under " + setting(layer.key, "id_field") + "."
        raise LayerError("No column says which structure is which. " + cure, "id_field")
    rows = [row for row in layer.rows([*columns, *layer.columns([_LABEL])]) if not row.shape.is_empty]
    wanted = {fold(id_): id_ for id_ in ids} | {id_: id_ for id_ in ids}
    pieces: dict[str, list[Shape]] = {}
    others: list[str] = []
    for row in rows:
        names = [row[column] for column in columns if row[column]]
        if id_ := next(filter(None, (wanted.get(name) or wanted.get(fold(name)) for name in names)), None):
            pieces.setdefault(id_, []).append(row.shape)
        elif names and not row[_LABEL]:
            others.append(names[0])
    for id_, outline in _labelled(rows, wanted):
        if not any(shapely.get_dimensions(shape) for shape in pieces.get(id_, ())):
            pieces[id_] = [outline]
    footprints = {id_: _footprint(id_, pieces[id_]) for id_ in ids if id_ in pieces}
    if footprints:
        layer.check_in_county(footprints.values(), "The structures are")
    return footprints, list(dict.fromkeys(others))


def _labelled(rows: Sequence[LayerRow], wanted: dict[str, str]) -> Iterator[tuple[str, Shape]]:
    """In a drawing, the smallest closed outline around each text that is a structure's id."""
    labels = [row for row in rows if fold(row[_LABEL]) in wanted]
    outlines = [area for row in (rows if labels else ()) if (area := as_area(row.shape)) is not None]
    for label in labels:
        if around := [area for area in outlines if mended(area)[0].contains(label.shape)]:
            yield wanted[fold(label[_LABEL])], min(around, key=lambda area: area.area)


def _footprint(id_: str, pieces: Sequence[Shape]) -> Shape:
    check_count(int(shapely.get_num_coordinates(pieces).sum()), limits.STRUCTURE_VERTICES, "vertices in one structure")
    areas = [area for piece in pieces if (area := as_area(piece)) is not None]
    loose = [line for piece in pieces if as_area(piece) is None for line in lines_in(piece)]
    if loose:
        areas += shapely.get_parts(shapely.polygonize([shapely.union_all(loose, grid_size=0.001)])).tolist()
    if not areas:
        raise LayerError(f"{quoted(id_)} is drawn as a point or an open line. Draw its whole outline, closed.")
    sound, flaws = zip(*map(mended, areas), strict=True)
    if any(flaws):
        said = listed(dict.fromkeys(filter(None, flaws)))
        raise LayerError(f"The polygon of {quoted(id_)} is invalid: {said}. Draw its corners again, in order.")
    footprint = sound[0] if len(sound) == 1 else shapely.union_all(sound)
    if len(sound) > 1 and len(shapely.get_parts(footprint.buffer(_ONE_STRUCTURE_FT / 2))) > 1:
        raise LayerError(f"{quoted(id_)} is drawn more than once, in different places. Give each its own id.")
    parts = shapely.get_parts(footprint)
    return parts[0] if len(parts) == 1 else footprint
