"""The ground of each field that may take manure, all year and in winter."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np
import shapely

from barnsite.core.facts import Unknown, unknown
from barnsite.core.findings import Note, Part
from barnsite.core.parsers import SQFT_PER_ACRE
from barnsite.core.words import quoted
from barnsite.geo.fields import Cropland, FieldSurroundings, SpreadingField, counted_once
from barnsite.geo.overlay import polygons_of, subtract_in_pairs
from barnsite.geo.systems import Shape, Shapes, as_array
from barnsite.law.in_force import Law
from barnsite.siting.documents.mapped_fields import MappedField
from barnsite.siting.documents.site import FieldLayer, SiteLayers
from barnsite.siting.land.acreage import Acreage, BlindSpot, LayerSource, land_part, mapped_fields
from barnsite.siting.land.exclusions import Exclusion, exclusions

_CHORDS = 16
"""To a quarter circle, which leaves a circle's area short by under two parts in a thousand."""
_LEAST_ACRES = 0.05


@dataclass(frozen=True, slots=True)
class FieldGround:
    field: SpreadingField
    spreadable: Shape
    winter: Shape


@dataclass(frozen=True, slots=True)
class MeasuredFields:
    grounds: tuple[FieldGround, ...]
    mapped: tuple[MappedField, ...]
    """What the rules judge, in the same order."""
    part: Part


_measured: WeakKeyDictionary[Cropland, dict[tuple[Exclusion, ...], MeasuredFields]] = WeakKeyDictionary()
"""The planner and the office review one site many times, and no move of a structure changes a field."""


def measure_fields(cropland: Cropland, given: SiteLayers, law: Law) -> MeasuredFields:
    known, barred = _measured.setdefault(cropland, {}), exclusions(law, given)
    if barred not in known:
        assert given.fields, "cropland is read from a layer of fields"
        known[barred] = _measure(cropland, given.fields, barred, law)
    return known[barred]


def built_on(fields: MeasuredFields, footprints: Mapping[str, Shape]) -> Iterator[Note]:
    """Tells of structures that stand on ground which is counted as spreadable."""
    tree = shapely.STRtree(as_array(ground.spreadable for ground in fields.grounds))
    for id_, footprint in footprints.items():
        for ground in (fields.grounds[position] for position in tree.query(footprint, "intersects")):
            if (acres := ground.spreadable.intersection(footprint).area / SQFT_PER_ACRE) >= _LEAST_ACRES:
                message = f"The field {quoted(ground.field.id)} is drawn over {quoted(id_)}"
                yield Note(f"{message}, so {acres:.2f} acres too many are counted. Draw it around.", "ATCP 51.16", id_)


def _measure(cropland: Cropland, given: FieldLayer, barred: Sequence[Exclusion], law: Law) -> MeasuredFields:
    drawn = as_array(field.shape for field in cropland.fields)
    stages = [drawn, counted_once(cropland.fields)]
    for exclusion in barred:
        stages.append(_without(stages[-1], cropland.layers.get(exclusion.layer), float(exclusion.feet)))
    acres = [[Decimal(f"{each:.2f}") for each in row] for row in (shapely.area(stages).T / SQFT_PER_ACRE).tolist()]
    fields = [
        Acreage(field.id, field.owner, whole, left[0], dict(zip(barred, _steps(left), strict=True)), spots)
        for field, (whole, *left), spots in zip(
            cropland.fields, acres, _blind_spots(cropland, given, barred), strict=True
        )
    ]
    spreadable, winter = stages[1 + sum(not exclusion.winter_only for exclusion in barred)], stages[-1]
    sources: dict[str, LayerSource] = {
        key: "none" if layer.is_stated_none else "mapped" for key, layer in cropland.layers.items()
    }
    return MeasuredFields(
        tuple(map(FieldGround, cropland.fields, spreadable, winter)),
        mapped_fields(fields, barred),
        land_part(law, fields, barred, sources),
    )


def _steps(left: Sequence[Decimal]) -> Iterator[Decimal]:
    return (before - after for before, after in pairwise(left))


def _without(lands: Shapes, layer: FieldSurroundings | None, feet: float) -> Shapes:
    shapes = as_array(feature.shape for feature in (layer.features if layer else ()))
    shapes = shapes if feet else as_array(map(polygons_of, shapes[shapely.area(shapes) > 0]))
    tree, boxes = shapely.STRtree(lands), shapely.box(*(shapely.bounds(shapes) + np.array([-1, -1, 1, 1]) * feet).T)
    near = shapes[np.unique(tree.query(boxes)[0])]
    zones = shapely.buffer(near, feet, quad_segs=_CHORDS) if feet else near
    zone, land = tree.query(zones, "intersects")
    return subtract_in_pairs(lands, zones, land, zone)


def _blind_spots(cropland: Cropland, given: FieldLayer, barred: Sequence[Exclusion]) -> list[tuple[BlindSpot, ...]]:
    """For each field, what a missing or incomplete layer may hide."""
    shapes = as_array(field.shape for field in cropland.fields)
    spots: list[list[BlindSpot]] = [[] for _ in shapes]
    for key, noun in {exclusion.layer: exclusion.noun for exclusion in barred}.items():
        layer, where = cropland.layers.get(key), np.ones(len(shapes), bool)
        if layer is None:
            hint = "Add a layer of them, or say that there are none."
            question = unknown(f"site.{key}", f"Which {noun} are on or near the fields?", hint)
        elif layer.question.needs:
            question = layer.question
        elif layer.covers is not None and given.far_fields_checked is not True:
            question, where = _asked("far_fields_checked"), ~shapely.covers(layer.covers, shapes)
        else:
            continue
        spot = BlindSpot(key, noun, question)
        for position in np.flatnonzero(where):
            spots[position].append(spot)
    uncropped = BlindSpot("fields", "uncropped parts of parcels", _asked("parcels_are_cropland"))
    return [
        (*own, *[uncropped] * (field.is_whole_parcel and given.parcels_are_cropland is not True))
        for field, own in zip(cropland.fields, spots, strict=True)
    ]


def _asked(name: str) -> Unknown:
    return unknown(f"site.fields.{name}", FieldLayer.model_fields[name].description or "")
