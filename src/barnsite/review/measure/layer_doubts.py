"""ATCP 51.30: what a layer shows and does not count, or gives in a doubtful unit, where a setback could turn on it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal

import shapely

from barnsite.core.facts import known_or
from barnsite.core.findings import Doubt, Evidence, Finding
from barnsite.core.messages import in_files
from barnsite.core.words import feet, some_of, spaced
from barnsite.geo.features import Feature, Features
from barnsite.geo.mentions import setting
from barnsite.geo.site import Footprints, Site
from barnsite.geo.systems import Shape
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.review.measure.result import hundredths
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import NOUNS, Target
from barnsite.siting.documents.site import LAYER_OF
from barnsite.siting.doubts import CONSISTENCY, doubted

RULES = Rules[Application, Site, Mapping[Target, Decimal]]()
"""The last is how far each kind of feature can matter."""

_NARROWEST_ROAD_FT = 33
"""Two rods. A width in rods or in meters is mostly a smaller number."""
_WIDEST_MARGIN_FT = 100
_SYMBOL_SQFT = 100
"""What is smaller marks a spot, as the sign for a well does."""
_SAME_SPOT_FT = 50
_SAME_LINE_FT = 10
_RIVER_SHORE = 200
"""A water whose shore, squared, is this many times its area is some fifty times as long as wide, and so no lake."""
_A_STREAM = re.compile(r"(?i)\b(river|creek|brook|branch|stream|run|ditch)$")
_BERM_TIMES = 4
"""The top of a pit is no more than this many times its floor."""
_ASTRIDE = 0.1
"""The share of an outline that may lie on the farm by a mere error of the map."""
_WATERS: tuple[Target, ...] = ("navigable_lake", "navigable_stream")
_WELLS: tuple[Target, ...] = ("private_well", "community_well")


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
        cure = "If that is rods or meters, give feet under " + setting("roads", "right_of_way_ft") + " and no column."
        yield _asked(rule, application, doubt, message, cure)


@RULES.under(CONSISTENCY)
def unsorted(rule: Rule, application: Application, site: Site, reach: Mapping[Target, Decimal]) -> Iterator[Finding]:
    structures = _standing(application, site)
    for target, key in ((target, key) for target, key in LAYER_OF.items() if target in site.layers):
        if found := _would_matter(site.layers[target].unsorted, target, site, structures, reach):
            message = (
                f"The {spaced(key)} layer shows {_named(found)} near enough to matter. That is not counted, only "
                "because the column that picks which to keep is blank."
            )
            doubt = Doubt(f"blanks in the {spaced(key)} layer", "not counted", _named(found))
            yield doubted(rule.on(Evidence.MEASURED), application, doubt, message)


@RULES.under(CONSISTENCY)
def unpicked(rule: Rule, application: Application, site: Site, reach: Mapping[Target, Decimal]) -> Iterator[Finding]:
    structures = _standing(application, site)
    for target, key in ((target, key) for target, key in LAYER_OF.items() if target in site.layers):
        near = _would_matter(site.layers[target].unpicked, target, site, structures, reach)
        if found := [each for each in near if not _is_counted_elsewhere(each, target, site)]:
            message = (
                f"The {spaced(key)} layer shows {_named(found)} near enough to matter, but that is not among the "
                "kinds that were picked to be kept."
            )
            doubt = Doubt(f"kinds left out of the {spaced(key)} layer", "not counted", _named(found))
            yield _asked(rule, application, doubt, message, "If it counts, keep that kind too.")


def _would_matter(
    features: Sequence[Feature], target: Target, site: Site, structures: list[Shape], reach: Mapping[Target, Decimal]
) -> list[Feature]:
    """Of the neighbors, only one that would be the nearest to a structure is worth a doubt."""

    def limit(structure: Shape) -> float:
        counted = site.layers[target].around(structure).values() if target == "neighbor" else ()
        return min([float(reach[target]) + _WIDEST_MARGIN_FT * (target == "road"), *(far for far, _ in counted)])

    limits = [(structure, limit(structure)) for structure in structures] if features else []
    return [each for each in features if any(each.shape.dwithin(*pair) for pair in limits)]


def _is_counted_elsewhere(feature: Feature, target: Target, site: Site) -> bool:
    """A building on the farm's own land is the operator's, and so no neighbor."""
    if target == "neighbor" and site.holding and site.holding.shape.contains(feature.shape):
        return True
    return target != "road" and _is_mapped_as(feature, site, *_WELLS, *_WATERS)


@RULES.under(CONSISTENCY)
def wider_roads(rule: Rule, application: Application, site: Site, reach: Mapping[Target, Decimal]) -> Iterator[Finding]:
    roads = site.layers.get("road", Features()).otherwise
    if found := _within(roads, _standing(application, site), reach["road"]):
        width = feet(hundredths(2 * max(road.margin_ft for road in found)))
        message = f"A column of the roads layer gives {_named(found)} a width of {width}, which is more than is used."
        cure = "If that is the right-of-way, choose it as the column of widths" + in_files(", right_of_way_field") + "."
        yield _asked(rule, application, Doubt("widths in the roads layer", "a narrower one", width), message, cure)


@RULES.under(CONSISTENCY)
def community_wells(
    rule: Rule, application: Application, site: Site, reach: Mapping[Target, Decimal]
) -> Iterator[Finding]:
    """A well on the farm's own land is taken to be private, unless the layer calls it public."""
    wells = site.layers.get("private_well", Features()).otherwise if "community_well" in site.layers else ()
    near = _within(wells, _standing(application, site), reach["community_well"])
    others = (well for well in near if well.marked or not (site.holding and site.holding.shape.intersects(well.shape)))
    if found := [well for well in others if not _is_mapped_as(well, site, "community_well")]:
        message = (
            f"The private wells layer shows {_named(found)}, and does not show that it is private. A community "
            "well there would be near enough to matter."
        )
        cure = "If it serves a community, put it in the community wells layer."
        yield _asked(rule, application, Doubt("kinds of well", "private", _named(found)), message, cure)


@RULES.under(CONSISTENCY)
def lakes(rule: Rule, application: Application, site: Site, reach: Mapping[Target, Decimal]) -> Iterator[Finding]:
    streams = site.layers.get("navigable_stream", ()) if "navigable_lake" in site.layers else ()
    near = _within(streams, _standing(application, site), reach["navigable_lake"])
    if found := [each for each in near if _may_be_a_lake(each) and not _is_mapped_as(each, site, "navigable_lake")]:
        message = (
            f"The navigable streams layer shows {_named(found)}, which is shaped like a lake or a pond. As a lake it "
            f"would count within {feet(reach['navigable_lake'])}, and it is that near."
        )
        cure = "If it is a lake, a pond or a flowage, put it in the navigable lakes layer."
        yield _asked(rule, application, Doubt("lakes in the streams layer", "a stream", _named(found)), message, cure)


def _may_be_a_lake(water: Feature) -> bool:
    shape = water.shape
    area = shape.area or (shapely.is_closed(shape) and shape.convex_hull.area)
    return bool(area) and shape.length**2 < _RIVER_SHORE * area and not _A_STREAM.search(water.name)


@RULES.under(CONSISTENCY)
def unlisted(rule: Rule, application: Application, site: Site, reach: Mapping[Target, Decimal]) -> Iterator[Finding]:
    """Wherever on the farm it stands, a livestock structure has standards to meet."""
    drawn = site.footprints.unlisted if isinstance(site.footprints, Footprints) else ()
    structures, storages = _standing(application, site), _standing(application, site, "waste_storage")
    outlines = (each for each in drawn if each.shape.area >= _SYMBOL_SQFT and _is_on_the_farm(each, site))
    likely = (each for each in outlines if _may_be_a_structure(each.shape, structures, storages))
    if found := [each for each in likely if not _is_mapped_as(each, site, "neighbor", "navigable_lake")]:
        message = (
            f"The structures layer shows {_named(found)}, which the application does not list. If that holds "
            "animals, manure or feed, it has not been checked."
        )
        cure = "List it if it is a livestock structure. If it is a part of a listed one, give it that one's id."
        doubt = Doubt("unlisted outlines", "no livestock structure", _named(found))
        yield _asked(rule, application, doubt, message, cure)
    marks = [each for each in drawn if each.shape.area < _SYMBOL_SQFT]
    near = _within(marks, structures, max(reach[well] for well in _WELLS))
    if found := [each for each in near if not _is_mapped_as(each, site, "neighbor", *_WELLS)]:
        message = f"The structures layer marks {_named(found)} near a structure, where no layer of wells shows one."
        cure = "If it is a well, add it to the wells. If it is a livestock structure, draw its outline and list it."
        yield _asked(rule, application, Doubt("unlisted marks", "no well or structure", _named(found)), message, cure)


@RULES.under(CONSISTENCY)
def drawn_nearer(
    rule: Rule, application: Application, site: Site, reach: Mapping[Target, Decimal]
) -> Iterator[Finding]:
    """The drawing of the structures may show a line or a water that the layers put farther off, or lack."""
    drawn = site.footprints.lines if isinstance(site.footprints, Footprints) else {}
    for target, key in ((target, key) for target, key in LAYER_OF.items() if target in drawn):
        pairs = ((line, each) for line in drawn[target] for each in _standing(application, site))
        near = ((line, each) for line, each in pairs if line.shape.dwithin(each, float(reach[target])))
        if found := list(dict.fromkeys(line.name for line, each in near if _is_nearer(line, each, site, target))):
            message = (
                f"The structures layer shows {some_of(found)} nearer to a structure than any {NOUNS[target]} in the "
                f"{spaced(key)} layer, on which the distances are measured."
            )
            doubt = Doubt(f"{NOUNS[target]} on the drawing", f"as in the {spaced(key)} layer", some_of(found))
            yield _asked(
                rule, application, doubt, message, f"If the drawing is right, correct the {spaced(key)} layer."
            )


def _is_nearer(line: Feature, structure: Shape, site: Site, target: Target) -> bool:
    """A line between two of the farm's own parcels is in the parcels layer, and so is no news."""
    if target == "property_line":
        spot = shapely.get_point(shapely.shortest_line(line.shape, structure), 0)
        is_mapped = any(parcel.shape.boundary.dwithin(spot, _SAME_LINE_FT) for parcel in site.parcels)
        return bool(site.holding) and not is_mapped
    if target not in site.layers:
        return False
    layers = (
        site.layers[each] for each in (_WATERS if target == "navigable_stream" else [target]) if each in site.layers
    )
    mapped = (feet - layer.accuracy_ft for layer in layers for feet, _ in layer.around(structure).values())
    return all(line.shape.distance(structure) < feet for feet in mapped)


@RULES.under(CONSISTENCY)
def several_owners(
    rule: Rule, application: Application, site: Site, reach: Mapping[Target, Decimal]
) -> Iterator[Finding]:
    """No line is measured between the facility's parcels, so it matters where a structure is near one."""
    parcels = [parcel for parcel in site.holding.facility if parcel.held_by] if site.holding else []
    structures, near = _standing(application, site), float(reach["property_line"])
    close = [parcel for parcel in parcels if any(parcel.shape.dwithin(each, near) for each in structures)]
    if len({parcel.held_by for parcel in close}) > 1 and len({parcel.id for parcel in close}) > 1:
        owners = some_of(parcel.owner for parcel in close)
        message = (
            f"The facility's parcels {some_of(parcel.id for parcel in close)} have different owners, {owners}. The "
            "line between them is not taken for a property line."
        )
        cure = "If one of them is a neighbor's, take it off the facility's parcels."
        yield _asked(rule, application, Doubt("owners of the facility's parcels", "one owner", owners), message, cure)


def _is_on_the_farm(outline: Feature, site: Site) -> bool:
    return not site.holding or site.holding.shape.intersection(outline.shape).area > _ASTRIDE * outline.shape.area


def _may_be_a_structure(shape: Shape, structures: list[Shape], storages: list[Shape]) -> bool:
    """One that lies far around a listed structure is a yard or a boundary."""
    held = [each for each in structures if shape.contains(each.centroid)]
    is_one_kind = len(held) == 1 or all(each in storages for each in held)
    return not held or (is_one_kind and shape.area <= _BERM_TIMES * shapely.union_all(held).area)


def _within(features: Iterable[Feature], structures: list[Shape], far: Decimal) -> list[Feature]:
    return [it for it in features if any(it.shape.dwithin(each, float(far) + it.margin_ft) for each in structures)]


def _is_mapped_as(feature: Feature, site: Site, *targets: Target) -> bool:
    """Whether another layer has something on the same spot."""
    spot, layers = feature.spot, (site.layers[target] for target in targets if target in site.layers)
    slack = _SAME_SPOT_FT if feature.shape.area < _SYMBOL_SQFT else 0
    return any(shapely.dwithin(layer.shapes, spot, slack).any() for layer in layers)


def _asked(rule: Rule, application: Application, doubt: Doubt, message: str, cure: str) -> Finding:
    finding = doubted(rule.read("doubted_map").on(Evidence.MEASURED), application, doubt, message)
    return finding if finding.settled else finding.advising(cure)
