"""ATCP 51.30: signs that a right-of-way is wider than it is measured, where a setback could turn on that."""

from collections.abc import Iterator

import numpy as np
import shapely

from barnsite.core.findings import Doubt, Finding, Topic
from barnsite.core.messages import in_files
from barnsite.core.words import feet, quoted
from barnsite.geo.features import Feature, Features, Gap, gap
from barnsite.geo.mentions import setting
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape, as_array
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.review.measure.farmstead import (
    USUAL_ROAD_FT,
    WIDEST_MARGIN_FT,
    Farmstead,
    PlacedStructure,
    if_several,
    named,
)
from barnsite.review.measure.result import hundredths
from barnsite.siting.documents.site import RoadLayer
from barnsite.siting.doubts import CONSISTENCY

RULES = Rules[Farmstead](Topic.LOCATION)

_NARROWEST_ROAD_FT = 33
"""Two rods. A width in rods or in meters is mostly a smaller number."""
_WIDEST_PAVEMENT_FT = 48
"""An outline of three rods or more may be a right-of-way."""
_ACROSS_FT = 250
"""How far from a road its strip of land is looked for."""
_INSIDE_FT = 8
"""A road that is nearer than this to a parcel's far side runs along that parcel, and not in it."""
_NOISE_FT = 2


def _near_roads(farmstead: Farmstead) -> Iterator[tuple[PlacedStructure, Gap]]:
    roads = farmstead.site.layers.get("road", Features())
    for each in farmstead.standing:
        near = np.flatnonzero(shapely.dwithin(roads.shapes, each.shape, each.needs("road") + _ACROSS_FT))
        yield from ((each, gap(each.shape, roads.items[index])) for index in near)


@RULES.under(CONSISTENCY)
def narrow_roads(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    structures, near = farmstead.outlines(), float(farmstead.reach["road"]) + WIDEST_MARGIN_FT
    narrow = (road for road in farmstead.site.layers.get("road", ()) if 0 < 2 * road.margin_ft < _NARROWEST_ROAD_FT)
    if roads := [road for road in narrow if any(road.shape.dwithin(each, near) for each in structures)]:
        stated = feet(hundredths(2 * min(road.margin_ft for road in roads)))
        message = f"The right-of-way of {named(roads)} is read as only {stated} wide, so it may be nearer than shown."
        doubt = Doubt(
            "width of the right-of-way",
            stated + if_several(road.name for road in roads),
            f"at least {_NARROWEST_ROAD_FT} ft",
        )
        cure = "If that is rods or meters, give feet under " + setting("roads", "right_of_way_ft") + " and no column."
        yield farmstead.asked(rule, doubt, message, cure)


@RULES.under(CONSISTENCY)
def widthless_roads(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    """A width of 0 is right for lines that are the edges of a right-of-way, and for no others."""
    given = farmstead.application.site and farmstead.application.site.roads
    if not (isinstance(given, RoadLayer) and given.right_of_way_ft == 0):
        return
    lines = (pair for pair in _near_roads(farmstead) if not (pair[1].feature.margin_ft or pair[1].feature.shape.area))
    if roads := [way.feature for it, way in lines if it.turns_on("road", way.feet - WIDEST_MARGIN_FT, way.feet)]:
        message = (
            f"The right-of-way of {named(roads)} is given as 0 ft wide, so its line is taken for the edge. If that is "
            "a centerline, the right-of-way may be too near."
        )
        cure = "For centerlines, give the full width under " + setting("roads", "right_of_way_ft") + "."
        doubt = Doubt("lines of the roads", "edges" + if_several(road.name for road in roads), "centerlines")
        yield farmstead.asked(rule, doubt, message, cure)


@RULES.under(CONSISTENCY)
def wider_roads(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    roads = farmstead.site.layers.get("road", Features()).otherwise
    if found := [r for r in roads if any(gap(it.shape, r).feet < it.needs("road") for it in farmstead.standing)]:
        widest = max(found, key=lambda road: road.margin_ft)
        width = feet(hundredths(2 * widest.margin_ft))
        message = (
            f"The column {quoted(widest.width_column)} of the roads layer may give {named(found)} a width of {width}, "
            "which is more than is used."
        )
        cure = (
            "If that is the right-of-way, give its full width in feet, or choose a column that holds that"
            + in_files(" under right_of_way_field")
            + "."
        )
        doubt = Doubt("widths in the roads layer", "a narrower one", width + if_several(road.name for road in found))
        yield farmstead.asked(rule, doubt, message, cure)


@RULES.under(CONSISTENCY)
def narrower_than_typed(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    """The chosen column comes before the typed width, though it may be of the pavement."""
    given = farmstead.application.site and farmstead.application.site.roads
    if not (isinstance(given, RoadLayer) and given.right_of_way_field and given.right_of_way_ft):
        return
    half = float(given.right_of_way_ft) / 2
    lines = ((it, way) for it, way in _near_roads(farmstead) if way.feature.number and way.feature.margin_ft)
    roads = [way.feature for it, way in lines if it.turns_on("road", way.feet + way.feature.margin_ft - half, way.feet)]
    if roads:
        used, typed = feet(hundredths(2 * min(road.margin_ft for road in roads))), feet(given.right_of_way_ft)
        message = (
            f"The column {quoted(given.right_of_way_field)} makes {named(roads)} only {used} wide, and that is used in "
            f"place of the {typed} that is typed. At {typed}, the right-of-way would be too near."
        )
        cure = "If that column is not of the whole right-of-way, choose another or none."
        doubt = Doubt("column of widths in the roads layer", used + if_several(road.name for road in roads), typed)
        yield farmstead.asked(rule, doubt, message, cure)


@RULES.under(CONSISTENCY)
def outlines_narrower_than_said(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    found: list[tuple[Feature, float]] = []
    for each, way in (pair for pair in _near_roads(farmstead) if pair[1].feature.width_ft):
        width, said = _width_at(way, way.feature.width_ft), way.feature.width_ft
        if width < said - _NOISE_FT and each.turns_on("road", way.feet - (said - width) / 2, way.feet):
            found.append((way.feature, width))
    if found:
        drawn, stated = min(width for _, width in found), feet(hundredths(max(road.width_ft for road, _ in found)))
        roads = [road for road, _ in found]
        message = (
            f"The outline of {named(roads)} is {drawn:.0f} ft wide, but a column of the roads layer may give it a "
            f"width of {stated}. At that width, the right-of-way would be too near."
        )
        cure = "If that is the right-of-way, use a layer that draws it, or one of centerlines with their width."
        doubt = Doubt("widths of the roads' outlines", f"{drawn:.0f} ft", stated + if_several(r.name for r in roads))
        yield farmstead.asked(rule, doubt, message, cure)


@RULES.under(CONSISTENCY)
def pavements(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    """A road's outline is taken for its right-of-way, though many a map draws only the pavement."""
    given = farmstead.application.site and farmstead.application.site.roads
    usual = float(given.right_of_way_ft or USUAL_ROAD_FT) if isinstance(given, RoadLayer) else USUAL_ROAD_FT
    found: list[tuple[Feature, float]] = []
    for each, way in (pair for pair in _near_roads(farmstead) if pair[1].feature.shape.area):
        width = _width_at(way, usual)
        widest = 2 * WIDEST_MARGIN_FT if width <= min(_WIDEST_PAVEMENT_FT, usual - _NOISE_FT) else usual
        if width < widest - _NOISE_FT and each.turns_on("road", way.feet - (widest - width) / 2, way.feet):
            found.append((way.feature, width))
    if found:
        stated = f"{min(width for _, width in found):.0f} ft"
        message = (
            f"The outline of {named(road for road, _ in found)} is only {stated} wide, so it may be the pavement. "
            "A setback runs to the right-of-way, which may be too near."
        )
        cure = "Use a layer of rights-of-way, or one of centerlines with their width."
        doubt = Doubt(
            "outlines of the roads", stated + if_several(road.name for road, _ in found), "a wider right-of-way"
        )
        yield farmstead.asked(rule, doubt, message, cure)


def _width_at(way: Gap, up_to: float) -> float:
    """Of a road's outline, where it is nearest."""
    parts = shapely.get_parts(way.feature.shape.intersection(shapely.Point(way.end).buffer(2 * up_to)))
    return max((2 * shapely.maximum_inscribed_circle(part, 0.1).length for part in parts if part.area), default=up_to)


@RULES.under(CONSISTENCY)
def wider_in_the_parcels(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    """A parcel layer often shows a right-of-way, as a strip of its own or as a gap between the parcels."""
    found: list[tuple[float, PlacedStructure, Gap]] = []
    for each, way in _near_roads(farmstead) if farmstead.site.holding else ():
        edge = _to_its_strip(each.shape, way.feature, farmstead.site)
        if edge is not None and edge < way.feet - _NOISE_FT and each.turns_on("road", edge, way.feet):
            found.append((edge, each, way))
    if found:
        edge, each, way = min(found, key=lambda entry: entry[0])
        stated, nearer = feet(hundredths(way.feet)), feet(hundredths(edge))
        roads = if_several(way.feature.name for *_, way in found)
        doubt = Doubt("right-of-way in the parcels layer", stated, nearer + roads)
        message = (
            f"The parcels layer shows a strip of land for {named(way.feature for *_, way in found)} that is wider than "
            f"the right-of-way that is measured. It is {nearer} from {each.structure.name}, not {stated}."
        )
        cure = "If that strip is the right-of-way, give its full width under " + setting("roads", "right_of_way_ft")
        yield farmstead.asked(rule, doubt, message, cure + ".")


def _to_its_strip(structure: Shape, road: Feature, site: Site) -> float | None:
    """How far a structure is from the narrow parcel, or the gap between parcels, in which a road runs."""
    start, end = shapely.get_coordinates(shapely.shortest_line(structure, road.shape))
    if not (whole := float(np.hypot(*(end - start)))):
        return None
    step, spot = (end - start) / whole, shapely.Point(end)
    before, beyond = (shapely.LineString([end, end + way * _ACROSS_FT * step]) for way in (-1, 1))
    shapes = as_array(parcel.shape for parcel in site.parcels)
    under = [site.parcels[index] for index in np.flatnonzero(shapely.intersects(shapes, spot))]
    strips = [parcel.shape for parcel in under if not (site.holding and parcel in site.holding.parcels)]
    if not under:
        crossed = shapes[shapely.dwithin(shapes, spot, _ACROSS_FT)]
        strips = [spot.buffer(_ACROSS_FT + 1).difference(shapely.union_all(shapely.make_valid(crossed)))]
    for strip in strips:
        near, far = (_run_within(strip, line, spot) for line in (before, beyond))
        if near < _ACROSS_FT - 1 and far >= _INSIDE_FT and (far < _ACROSS_FT - 1 or not under):
            return max(whole - near, 0)
    return None


def _run_within(strip: Shape, line: Shape, start: Shape) -> float:
    outside = line.difference(strip)
    return line.length if outside.is_empty else start.distance(outside)
