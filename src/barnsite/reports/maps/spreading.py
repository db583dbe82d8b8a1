"""The map of where waste will be applied to land, which the Note to ATCP 51.16(2) lists as a part of worksheet 3."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
import shapely

from barnsite.core.words import counted, listed
from barnsite.geo.features import Feature
from barnsite.geo.site import Site
from barnsite.geo.systems import Bounds, Shape, bounds_of, grown
from barnsite.reports.maps.model import Map, MapLayer, Style
from barnsite.review.measure.fields import FieldGround, MeasuredFields

_WATER, _EDGE = "#2F77AE", "#3B443F"
_SHEET_FT = 18_800
"""The most ground that one sheet shows while a forty still has room for its name."""
_MARGIN_FT = 400
_NAMED_IN_ALT = 30
_SURROUNDINGS = {
    "wetlands": ("Wetland", Style("#BFE0DA", "#3C8C7E", 0.5, "2 1.5")),
    "navigable_lakes": ("Lake", Style("#CFE5F5", _WATER)),
    "navigable_streams": ("Stream", Style("#CFE5F5", _WATER, 1.1)),
    "roads": ("Road", Style("#E4E1DA", "#8A857A", 1)),
    "private_wells": ("Private well", Style(_WATER, "#FFFFFF")),
    "community_wells": ("Community well", Style(_WATER, "#FFFFFF", marker="triangle")),
    "conduits": ("Sinkhole or other conduit", Style("#7A4A00", "#FFFFFF", marker="square")),
}
_SHADES = {"No manure": "#C4553F", "Manure, but not in winter": "#FBE3A0", "Manure all year": "#9CCB8E"}
_LABELLED = ("roads", "navigable_lakes", "navigable_streams")


def spreading_maps(
    name: str, site: Site, fields: MeasuredFields, refused: Collection[tuple[str, str]] = ()
) -> list[Map]:
    """All the fields on one map and, if they lie too far apart to be read there, a sheet for each group of them.

    `refused` holds the id and the owner of each field whose owner has refused consent.
    """
    grounds, farmstead = fields.grounds, list(site.footprints.values())
    taken = [ground for ground in grounds if (ground.field.id, ground.field.owner) not in refused]
    whole = grown(bounds_of([*(ground.field.shape for ground in grounds), *farmstead]), _MARGIN_FT)
    if _longer_side(whole) <= _SHEET_FT:
        return [Map(_alt(f"Map of where {name} will spread waste", taken), whole, _layers(site, grounds, taken, True))]
    groups, detailed = list(_groups(grounds)), _layers(site, grounds, taken, True)
    frames = [_frame(group) for group in groups]
    boxes, numbers = [shapely.box(*frame) for frame in frames], [str(n) for n in range(1, len(frames) + 1)]
    index = MapLayer("Sheet, with its number", Style(stroke=_EDGE, width=0.8, dashes="4 3"), boxes, numbers, True)
    alt = f"Map of where {name} will spread waste, with the places of the {counted(len(frames), 'sheet')} that follow."
    sheets = (
        Map(_alt(f"Sheet {number} of the map of where {name} will spread waste", group), frame, detailed)
        for number, group, frame in zip(numbers, groups, frames, strict=True)
    )
    return [Map(alt, whole, [*_layers(site, grounds, taken, False), index]), *sheets]


def _longer_side(box: Bounds) -> float:
    return max(box[2] - box[0], box[3] - box[1])


def _frame(grounds: Sequence[FieldGround]) -> Bounds:
    return grown(bounds_of(ground.field.shape for ground in grounds), _MARGIN_FT)


def _groups(grounds: Sequence[FieldGround]) -> Iterator[Sequence[FieldGround]]:
    """Cut across the longer side, at the widest gap near its middle, until each group fits a sheet."""
    west, south, east, north = frame = _frame(grounds)
    if len(grounds) == 1 or _longer_side(frame) <= _SHEET_FT:
        yield grounds
        return
    centres = shapely.get_coordinates(shapely.centroid([ground.field.shape for ground in grounds]))
    along = centres[:, 0] if east - west > north - south else -centres[:, 1]
    order = np.argsort(along, kind="stable")
    places, middle = along[order], (along.min() + along.max()) / 2
    off_the_middle = np.abs((places[1:] + places[:-1]) / 2 - middle)
    cut = 1 + int(np.argmax(2 * np.diff(places) - off_the_middle))
    for half in (order[:cut], order[cut:]):
        yield from _groups([grounds[position] for position in half])


def _alt(what: str, grounds: Sequence[FieldGround]) -> str:
    ids = list(dict.fromkeys(ground.field.id for ground in grounds))
    return f"{what}, showing {counted(len(ids), 'field')}" + (
        f": {listed(ids)}." if 0 < len(ids) <= _NAMED_IN_ALT else "."
    )


def _layers(site: Site, grounds: Sequence[FieldGround], taken: Sequence[FieldGround], detailed: bool) -> list[MapLayer]:
    def outlines(some: Sequence[FieldGround]) -> list[Shape]:
        return [ground.field.shape for ground in some]

    counting = set(map(id, taken))
    refused = outlines([ground for ground in grounds if id(ground) not in counting])
    ids = [ground.field.id for ground in grounds] if detailed else ()
    farmstead = [shapely.GeometryCollection(list(site.footprints.values())).centroid] if site.footprints else []
    return [
        MapLayer("Owner has refused", Style("#EDEDEA", "#9C978C", dashes="2 1.5"), refused),
        *_shading(taken, see_through=bool(site.backdrop.photo or site.backdrop.contours)),
        *_surroundings(site, detailed),
        MapLayer(
            "Field", Style(stroke=_EDGE, width=0.7 if detailed else 0.3), outlines(grounds), ids, prominent=detailed
        ),
        MapLayer(
            "The facility", Style("#1B211E", "#FFFFFF", marker="square"), farmstead, ["Facility"] * len(farmstead), True
        ),
    ]


def _shading(grounds: Sequence[FieldGround], *, see_through: bool) -> Iterator[MapLayer]:
    """Each colour lies on the one before. Where a backdrop shows through, each keeps to its own ground instead."""
    nested = [[ground.field.shape for ground in grounds], [g.spreadable for g in grounds], [g.winter for g in grounds]]
    for (legend, color), shapes, above in zip(_SHADES.items(), nested, [*nested[1:], None], strict=True):
        own = shapely.difference(shapes, above).tolist() if see_through and above else shapes
        yield MapLayer(legend, Style(color, opacity=0.7 if see_through else 1), own)


def _surroundings(site: Site, detailed: bool) -> Iterator[MapLayer]:
    """Small things are left off a map of many miles."""
    layers = site.cropland.layers if site.cropland else {}
    for key, (legend, style) in _SURROUNDINGS.items():
        if key in layers and (detailed or key in _LABELLED):
            features: Sequence[Feature] = layers[key].features
            names = ["" if each.unnamed else each.name for each in features] if detailed and key in _LABELLED else ()
            yield MapLayer(legend, style, [feature.shape for feature in features], names)
