"""The fields with their owners, and the layers that restrict spreading on them."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import shapely

from barnsite.core.facts import NONE, Unknown, missing, unknown
from barnsite.core.words import counted, quoted, some_of
from barnsite.files.layers.coverage import NETWORK_FEATURES, fetched_ground
from barnsite.files.layers.datasets import LayerError
from barnsite.files.layers.features import filled, read_features
from barnsite.files.layers.field_parcels import FieldParcels, whole_parcels
from barnsite.files.layers.fields import read_fields
from barnsite.files.layers.layer import OpenLayer
from barnsite.files.layers.opener import LayerOpener
from barnsite.files.layers.segments import joined_if_edges, joined_into_areas, with_whole_edges
from barnsite.geo.features import Feature, Features
from barnsite.geo.fields import Cropland, FieldSurroundings, SpreadingField, by_their_owners
from barnsite.geo.ground import is_an_open_line, may_enclose
from barnsite.geo.holding import Holding
from barnsite.geo.parcels import Parcel, owner_key
from barnsite.geo.systems import Shape, Shapes, as_array
from barnsite.siting.documents.site import FeatureLayer, FieldLayer, RestrictionLayer, SiteLayers

_LANDMARKS = {"roads": 2640.0}
"""Layers that take no ground, and how far around a field they are read so that a map can show where it is."""
_PAST_THE_EDGE_FT = 2640
"""A layer is taken to hold this far beyond its outermost features."""
_AREAS = ("navigable_lakes", "wetlands")
_PAST_A_FIELD_FT = 2640
"""How far around a field the edge of an area that may hold it is sought, in a layer that is drawn with lines."""
_SHOWN = 5
_WIDE_FT = 30


class CroplandReader:
    """Reads the fields at once, and is then handed each layer that the farmstead's reader opens."""

    def __init__(
        self, opener: LayerOpener, given: SiteLayers, fields: FieldLayer, reach_ft: Mapping[str, float]
    ) -> None:
        self._opener, self._given, self._reach_ft = opener, given, {**_LANDMARKS, **reach_ft}
        self._layers: dict[str, FieldSurroundings] = {}
        self._parcel_layers = [("parcels", given.parcels)] if given.parcels else []
        self._parcel_layers += [(f"other_parcels.{n}", layer) for n, layer in enumerate(given.other_parcels)]
        self._wider: dict[str, Shape] = {}
        self._notes: list[str] = []
        self._fields: list[SpreadingField] = []
        with opener.problems_of("fields", fields):
            layer = opener.open("fields", fields)
            self._notes = layer.notes
            self._fields = read_fields(layer, fields) + (self._from_parcels(fields.parcels) if fields.parcels else [])
        self._boxes = shapely.bounds(as_array(field.shape for field in self._fields))

    def _from_parcels(self, numbers: Sequence[str]) -> list[SpreadingField]:
        found = []
        for key, given in self._parcel_layers:
            with self._opener.problems_of(key, given):
                found.append(FieldParcels(self._opener.open(key, given), given).by_number(numbers))
        return list(whole_parcels(numbers, found)) if len(found) == len(self._parcel_layers) else []

    def window(self, key: str) -> Shape | None:
        """The boxes around the fields in which a layer's features can matter."""
        if key not in self._reach_ft or not self._fields:
            return None
        return self._wider.get(key) or self._around(self._reach_ft[key])

    def _widen_for_lines(self, layer: OpenLayer, given: FeatureLayer) -> None:
        """An area may hold a whole field, and then none of the lines of its edge is in the field's box."""
        if _is_of_areas(layer.key, given) and not given.fetched:
            wider = self._around(_PAST_A_FIELD_FT)
            if (shapely.get_dimensions(as_array(row.shape for row in layer.as_saved([], wider))) == 1).any():
                self._wider[layer.key] = with_whole_edges(layer, wider)

    @property
    def widest_window(self) -> Shape | None:
        """The boxes in which any layer can take ground from the fields."""
        reach = (feet for key, feet in self._reach_ft.items() if key not in _LANDMARKS)
        return self._around(max(reach, default=0)) if self._fields else None

    def _around(self, feet: float) -> Shape:
        return shapely.GeometryCollection(list(shapely.box(*(self._boxes + np.array([-1, -1, 1, 1]) * feet).T)))

    def take(self, layer: OpenLayer, given: FeatureLayer, features: Features, farm: Shape | None) -> None:
        """`farm` is the window around the farmstead, if the user's word for this layer may be about that alone."""
        is_restriction = isinstance(given, RestrictionLayer)
        question = features.question
        if given.complete is False or not (given.complete is True or is_restriction):
            asked = f"Does the {layer.title} layer show every one that is on or near the fields?"
            question = missing(question, unknown(f"site.{layer.key}.complete", asked))
        extent = layer.extent
        covers: Shape | None = None
        if asked_for := fetched_ground(layer, given):
            covers = asked_for.buffer(-self._reach_ft[layer.key])
        elif not is_restriction and (farm or layer.dataset.count >= NETWORK_FEATURES):
            covers = shapely.union_all([farm, extent and extent.convex_hull.buffer(_PAST_THE_EDGE_FT)])
        items = tuple(map(filled, features)) if is_restriction or layer.key in (*_AREAS, "conduits") else features.items
        if _is_of_areas(layer.key, given):
            items = joined_if_edges(layer.title, items) if is_restriction else tuple(joined_into_areas(items))
            fields = as_array(field.shape for field in self._fields)
            question = missing(question, _groundless(layer, items, fields, must=is_restriction))
        if layer.key == "navigable_streams":
            question = missing(question, _wide(features.otherwise, self._fields))
        self._layers[layer.key] = FieldSurroundings(items, question, covers)

    def take_none(self, key: str, farm: Shape | None) -> None:
        self._layers[key] = FieldSurroundings(covers=farm, is_stated_none=True)

    def finished(self, holding: Holding | None) -> Cropland:
        """With the layers that only the fields need, and with the owners."""
        restrictions = ((f"restrictions.{n}", layer) for n, layer in enumerate(self._given.restrictions))
        for key, given in (("wetlands", self._given.wetlands), ("conduits", self._given.conduits), *restrictions):
            if given is NONE:
                self.take_none(key, None)
            elif isinstance(given, FeatureLayer) and self.window(key):
                with self._opener.problems_of(key, given):
                    layer = self._opener.open(key, given)
                    self._widen_for_lines(layer, given)
                    self.take(layer, given, read_features(layer, given, None, self.window(key)), None)
        fields = list(by_their_owners(self._fields, self._parcels(holding))) if self._fields else []
        self._notes += self._on_owners(fields)
        return Cropland(tuple(fields), self._layers)

    def _parcels(self, holding: Holding | None) -> list[Parcel]:
        parcels, ours = [], holding.facility[0].owners if holding else ()
        for key, given in self._parcel_layers:
            with self._opener.problems_of(key, given):
                parcels += FieldParcels(self._opener.open(key, given), given).under(self._around(1), ours)
        return parcels

    def _on_owners(self, parts: Sequence[SpreadingField]) -> Iterator[str]:
        stated: dict[str, set[frozenset[str]]] = {}
        for field in (field for field in self._fields if field.owner):
            stated.setdefault(field.id, set()).add(_people(field.owner))
        others = [p for p in parts if p.id in stated and p.is_on_parcels and _people(p.owner) not in stated[p.id]]
        if others:
            some = "; ".join(f"{quoted(part.id)}, {part.owner}" for part in others[:_SHOWN])
            rest = f"; and {len(others) - _SHOWN:,} more" * (len(others) > _SHOWN)
            yield f"The parcel layer's owner is used where it differs from the one in the fields layer: {some}{rest}."
        if unchecked := list(dict.fromkeys(part.id for part in parts if not part.is_on_parcels)):
            yield (
                f"No parcel layer says who owns all of {counted(len(unchecked), 'field')}: {some_of(unchecked)}. "
                "Any owner that is named there is the application's own word."
            )


def _people(owner: str) -> frozenset[str]:
    return owner_key((owner,))


def _is_of_areas(key: str, given: FeatureLayer) -> bool:
    return key in _AREAS or (isinstance(given, RestrictionLayer) and not given.distance_ft)


def _groundless(layer: OpenLayer, features: Sequence[Feature], fields: Shapes, *, must: bool) -> Unknown | None:
    """The question raised by what should be an area, and is a point on a field or an open line that may hold one.

    No field is in a lake, so a shore matters only where it crosses one.
    """
    flat, land = [feature for feature in features if not feature.shape.area], shapely.GeometryCollection(list(fields))
    touching, _ = shapely.STRtree(fields).query(as_array(feature.shape for feature in flat), "intersects")
    on_fields = [flat[position] for position in np.unique(touching)]
    if must and flat and len(flat) == len(features) and (on_fields or not any(map(is_an_open_line, flat))):
        raise LayerError(
            f"{_cover_no_ground(layer, flat)} Give the distance that manure must keep from them.", "distance_ft"
        )
    on_fields += may_enclose(flat, land) if layer.key != "navigable_lakes" else []
    if not on_fields:
        return None
    said = _cover_no_ground(layer, on_fields)
    layer.notes.append(f"{said} No acres are taken out for them.")
    hint = "Draw each as a closed outline, or leave it out with a correction."
    return unknown(f"site.{layer.key}", f"{said} How much of the fields do they take?", hint)


def _wide(streams: Sequence[Feature], fields: Sequence[SpreadingField]) -> Unknown | None:
    """The question raised by a stream on a field that is drawn as a line, though a column gives it a width."""
    wide = (each for each in streams if each.margin_ft >= _WIDE_FT / 2)
    if not (on_fields := [it for it in wide if any(it.shape.dwithin(each.shape, it.margin_ft) for each in fields)]):
        return None
    said = f"The navigable streams layer draws {some_of(it.name for it in on_fields)} as a line, but gives a width."
    hint = "Use a layer that draws the banks, or draw the fields up to the banks."
    return unknown("site.navigable_streams", f"{said} How much of the fields does the water take?", hint)


def _cover_no_ground(layer: OpenLayer, flat: Sequence[Feature]) -> str:
    names = some_of(feature.name for feature in flat)
    return f"The {layer.title} layer draws {names} with points or open lines, which cover no ground."
