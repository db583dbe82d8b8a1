"""The outlines of the spreading fields."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import shapely

from barnsite.core.parsers import SQFT_PER_ACRE
from barnsite.core.words import counted, quoted, some_of
from barnsite.files.land_remarks import Remark, UnreadColumn, suggests_no_manure
from barnsite.files.layers.datasets import DRAWING_LAYER, LayerError, LayerRow
from barnsite.files.layers.excuses import may_describe
from barnsite.files.layers.layer import OpenLayer
from barnsite.files.layers.shapes import as_area, has_nested_outlines, mended
from barnsite.files.layers.sifting import sift, without_labels
from barnsite.geo.fields import SpreadingField
from barnsite.geo.overlay import polygons_of
from barnsite.geo.systems import Shape, as_array
from barnsite.siting.documents.site import FieldLayer

_IDS = ("field", "field_id", "field_name", "field_no", "name", "id", "label")
_OWNERS = ("owner", "landowner", "owner_name", "OWNERNME1")
_SAME_GROUND = 0.99


class _Piece(NamedTuple):
    shape: Shape
    remark: Remark | None
    is_half_kept: bool


def read_fields(layer: OpenLayer, given: FieldLayer) -> list[SpreadingField]:
    """Pieces with one id and one owner are one field. A field that cannot be measured is refused."""
    named, owner = layer.column(given.id_field, "id_field"), layer.column(given.owner_field, "owner_field", _OWNERS)
    columns = [named] if named else layer.columns(_IDS)
    unused = (
        [] if layer.dataset.is_cad else [c for c in layer.dataset.columns if c not in (*columns, owner, DRAWING_LAYER)]
    )
    sifted = sift(layer, [*columns, owner, *unused], None)
    areas = {row.number: area for row in sifted.rows if (area := as_area(row.shape)) is not None}
    rows = [row.with_shape(areas[row.number]) for row in sifted.rows if row.number in areas]
    points = [row for row in sifted.rows if isinstance(row.shape, shapely.Point)]
    lines = [row for row in sifted.rows if row.number not in areas and not isinstance(row.shape, shapely.Point)]
    if lacking := [*(row for row, _ in sifted.unplaced), *without_labels(points, rows, sifted.tally), *lines]:
        names = some_of(_own_id(row, columns) or f"no. {row.number}" for row in lacking)
        raise LayerError(f"There is no closed outline for {names}. Draw each as an area, or remove it from the layer.")
    if not rows and not given.parcels:
        raise LayerError("The layer holds no field. Draw the fields, or leave the layer out and type the acres.")
    several = (row for row in sifted.rows if not isinstance(row.shape, shapely.Polygon | shapely.LineString))
    if nested := [_own_id(row, columns) or f"no. {row.number}" for row in several if has_nested_outlines([row.shape])]:
        cure = "Draw a field around woods as an area with a hole, and keep only outlines that are all cropland."
        raise LayerError(f"There is one closed line inside another in {some_of(nested)}. {cure}")
    ids = [_own_id(row, columns) for row in rows]
    shapes = [_sound(layer, id_ or f"no. {row.number}", row.shape) for id_, row in zip(ids, rows, strict=True)]
    if layer.dataset.is_cad and not named:
        ids = _from_a_drawing(rows, shapes, sifted.labels)
    pieces: dict[tuple[str, str], list[_Piece]] = {}
    unread = {c: UnreadColumn(c, (row[c] for row in rows)) for c in unused if may_describe(c)}
    for id_, row, shape in zip(ids, rows, shapes, strict=True):
        remark = _worst_remark(row, [id_, *map(row.__getitem__, columns)], unread, shape.area / SQFT_PER_ACRE)
        piece = _Piece(shape, remark, layer.is_half_kept(row))
        pieces.setdefault((id_ or f"no. {row.number}", row[owner]), []).append(piece)
    sifted.tally.use(len(rows))
    sifted.leave_out_labels()
    layer.accounts += [sifted.tally.close()] if sifted.tally.given else []
    return [_field(id_, owner, own) for (id_, owner), own in pieces.items()]


def _worst_remark(
    row: LayerRow, names: Sequence[str], unread: Mapping[str, UnreadColumn], acres: float
) -> Remark | None:
    """Of the names and the other columns of one outline, the one that leaves least of it."""
    called = (Remark(name) for name in (*names, row[DRAWING_LAYER]) if suggests_no_manure(name))
    blanks = (each for name, column in unread.items() if not row[name] for each in column.of_a_blank())
    cells = (each for name, column in unread.items() for each in column.remarks(row[name], acres))
    return min((*blanks, *called, *cells), key=lambda remark: remark.acres, default=None)


def _field(id_: str, owner: str, pieces: Sequence[_Piece]) -> SpreadingField:
    shapes, said = [it.shape for it in pieces], next((it.remark.text for it in pieces if it.remark), "")
    left_sqft = sum(remark.acres * SQFT_PER_ACRE if remark else shape.area for shape, remark, _ in pieces)
    whole = shapes[0] if len(shapes) == 1 else shapely.union_all(shapes)
    sqft, picked_sqft = sum(each.area for each in shapes), sum(it.shape.area for it in pieces if not it.is_half_kept)
    return SpreadingField(id_, whole, owner, remark=said, share_left=left_sqft / sqft, share_picked=picked_sqft / sqft)


def _own_id(row: LayerRow, columns: Sequence[str]) -> str:
    return next(filter(None, map(row.__getitem__, columns)), "")


def _sound(layer: OpenLayer, id_: str, area: Shape) -> Shape:
    sound, flaw = mended(area)
    if not sound.area:
        raise LayerError(f"The outline of the field {quoted(id_)} encloses no land. Draw it again, or remove it.")
    if flaw:
        layer.notes.append(
            f"The polygon of the field {quoted(id_)} is invalid: {flaw}. All that it encloses is counted. Check it."
        )
    return polygons_of(sound)


def _from_a_drawing(rows: Sequence[LayerRow], shapes: Sequence[Shape], labels: Sequence[LayerRow]) -> list[str]:
    """An outline goes by the text inside it, or by a CAD layer that it has to itself."""
    tree = shapely.STRtree(shapes)
    ids, on_layer = [""] * len(rows), Counter(row[DRAWING_LAYER] for row in rows)
    for label, outline in tree.query(as_array(row.shape for row in labels), "within").T.tolist():
        ids[outline] = ids[outline] or labels[label].label
    ids = [id_ or row[DRAWING_LAYER] * (on_layer[row[DRAWING_LAYER]] == 1) for id_, row in zip(ids, rows, strict=True)]
    pairs = tree.query(as_array(shapes), "covers").T.tolist()
    if holding := [outer for outer, inner in pairs if shapes[inner].area < _SAME_GROUND * shapes[outer].area]:
        on = some_of(rows[outer][DRAWING_LAYER] for outer in holding)
        raise LayerError(
            f"The drawing has {counted(len(set(holding)), 'outline')} with another inside, on the layer {on}. "
            "Is that a boundary around fields, or a field around woods? Keep only outlines that are all cropland."
        )
    return ids
