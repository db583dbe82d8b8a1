"""ATCP 51.30: what a layer shows and does not count, or gives in a doubtful unit, where a setback could turn on it."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

import shapely

from barnsite.core.facts import known_or
from barnsite.core.findings import Doubt, Evidence, Finding
from barnsite.core.words import feet, some_of, spaced
from barnsite.geo.features import Feature, length_and_width
from barnsite.geo.mentions import setting
from barnsite.geo.site import Footprints, Site
from barnsite.geo.systems import Shape
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.review.measure.result import hundredths
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import Target
from barnsite.siting.documents.site import LAYER_OF
from barnsite.siting.doubts import CONSISTENCY, doubted

RULES = Rules[Application, Site, Mapping[Target, Decimal]]()
"""The last is how far each kind of feature can matter."""

_NARROWEST_ROAD_FT = 33
"""Two rods. A width in rods or in meters is mostly a smaller number."""
_WIDEST_MARGIN_FT = 100
_LARGE_SQFT, _NARROWEST_FT, _FILLED = 10_000, 30, 0.7
"""A block that may be a barn or a pit, and is no house, drive or contour line."""
_BERM_TIMES = 4
"""The top of a pit is no more than this many times its floor."""
_SET_BACK_FROM: tuple[Target, ...] = ("property_line", "road", "private_well", "community_well")


def _standing(application: Application, site: Site, kind: str | None = None) -> list[Shape]:
    drawn = (s for s in known_or(application.structures, ()) if s.is_livestock_structure and s.id in site.footprints)
    return [site.footprints[each.id] for each in drawn if kind in (None, each.kind)]


def _named(features: list[Feature]) -> str:
    return some_of(feature.name for feature in features)


@RULES.under(CONSISTENCY)
def narrow_roads(
    rule: Rule, application: Application, site: Site, reach: Mapping[Target, Decimal]
) -> Iterator[Finding]:
    structures, near = _standing(application, site), float(reach["road"]) + _WIDEST_MARGIN_FT
    narrow = (road for road in site.layers.get("road", ()) if 0 < 2 * road.margin_ft < _NARROWEST_ROAD_FT)
    if roads := [road for road in narrow if any(road.shape.dwithin(each, near) for each in structures)]:
        stated = feet(hundredths(2 * min(road.margin_ft for road in roads)))
        message = f"The right-of-way of {_named(roads)} is read as only {stated} wide, so it may be nearer than shown."
        doubt = Doubt("width of the right-of-way", stated, f"at least {_NARROWEST_ROAD_FT} ft")
        finding = doubted(rule.read("doubted_map").on(Evidence.MEASURED), application, doubt, message)
        cure = "If that is rods or meters, give feet under " + setting("roads", "right_of_way_ft") + " and no column."
        yield finding if finding.settled else finding.advising(cure)


@RULES.under(CONSISTENCY)
def unsorted(rule: Rule, application: Application, site: Site, reach: Mapping[Target, Decimal]) -> Iterator[Finding]:
    """Of the neighbors, only one that would be the nearest is worth a doubt."""
    for target, key in ((target, key) for target, key in LAYER_OF.items() if target in site.layers):
        layer, found = site.layers[target], list[Feature]()
        for footprint in _standing(application, site) if layer.unsorted else ():
            near = float(reach[target]) + _WIDEST_MARGIN_FT * (target == "road")
            if target == "neighbor":
                near = min([near, *(distance for distance, _ in layer.around(footprint).values())])
            found += [each for each in layer.unsorted if each.shape.dwithin(footprint, near)]
        if found:
            message = (
                f"The {spaced(key)} layer shows {_named(found)} near enough to matter. That is not counted, only "
                "because the column that picks which to keep is blank."
            )
            doubt = Doubt(f"blanks in the {spaced(key)} layer", "not counted", _named(found))
            yield doubted(rule.on(Evidence.MEASURED), application, doubt, message)


@RULES.under(CONSISTENCY)
def unlisted(rule: Rule, application: Application, site: Site, reach: Mapping[Target, Decimal]) -> Iterator[Finding]:
    outlines = site.footprints.unlisted if isinstance(site.footprints, Footprints) else ()
    structures, storages = _standing(application, site), _standing(application, site, "waste_storage")
    ours = (each for each in outlines if not site.holding or site.holding.shape.contains(each.shape.centroid))
    likely = (each for each in ours if _may_be_a_structure(each, structures, storages))
    if found := [each for each in likely if _is_within_a_setback(each.shape, site, reach)]:
        message = (
            f"The structures layer shows {_named(found)}, which the application does not list, near enough to a line, "
            "a road or a well to fail a setback."
        )
        doubt = Doubt("unlisted outlines", "no livestock structure", _named(found))
        finding = doubted(rule.read("doubted_map").on(Evidence.MEASURED), application, doubt, message)
        cure = "List it if it is a livestock structure. If it is the outer edge of a listed one, give it that one's id."
        yield finding if finding.settled else finding.advising(cure)


def _may_be_a_structure(outline: Feature, structures: list[Shape], storages: list[Shape]) -> bool:
    """One that surrounds a listed structure is a yard or a boundary, unless it may be the top of a pit."""
    shape = outline.shape
    if held := [each for each in structures if shape.contains(each.centroid)]:
        return all(each in storages for each in held) and shape.area <= _BERM_TIMES * shapely.union_all(held).area
    length, width = length_and_width(shape) if shape.area >= _LARGE_SQFT else (0, 0)
    return outline.marked or (width >= _NARROWEST_FT and shape.area >= _FILLED * length * width)


def _is_within_a_setback(shape: Shape, site: Site, reach: Mapping[Target, Decimal]) -> bool:
    layers = ((site.layers[target], reach[target]) for target in _SET_BACK_FROM if target in site.layers)
    return any(distance < far for layer, far in layers for distance, _ in layer.around(shape).values())
