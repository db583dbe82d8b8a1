"""ATCP 51.30: what is drawn beside the structures, and is in no layer on which a distance is measured."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from barnsite.core.findings import Doubt, Finding
from barnsite.core.words import some_of, spaced
from barnsite.geo.features import Feature
from barnsite.geo.site import LabelledLine, Site
from barnsite.geo.systems import Shape, as_array
from barnsite.law.in_force import Law, Rule
from barnsite.law.registry import Rules
from barnsite.review.measure.farmstead import SYMBOL_SQFT, USUAL_ROAD_FT, Farmstead, PlacedStructure, named
from barnsite.review.measure.label_doubts import stray_captions
from barnsite.siting.documents.distances import NOUNS, Target
from barnsite.siting.documents.site import LAYER_OF
from barnsite.siting.doubts import CONSISTENCY
from barnsite.siting.setbacks.lines import BOUNDARIES
from barnsite.siting.setbacks.waters import WATERS, must_divert_near_water, water_zone
from barnsite.siting.setbacks.wells import WELLS
from barnsite.siting.structure_names import is_drawn_as_planned, words_of
from barnsite.siting.written_distances import distances_in, without_distances

RULES = Rules[Farmstead]()

_SAME_LINE_FT = 10
_STRAY_FT = 25
"""So short a stretch of a line may leave a mapped one at a corner or an end."""
_SAME_GROUND = 0.9
_BERM_TIMES = 4
"""The top of a pit is no more than this many times its floor."""
_OF_ANY_FARM = {"the", "llc", "inc", "farm", "farms", "dairy", "farmstead", "site"}
_STRIP_FT = (16, 300)
"""The least and the most that a parcel for a road or a stream is wide."""
_ALONG_FT = 200
_LABEL_FT = 50


@RULES.under(CONSISTENCY)
def unlisted(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    """Wherever on the farm it stands, a livestock structure has standards to meet."""
    if found := _unlisted_structures(farmstead):
        message = (
            f"The structures layer shows {named(found)}, which the application does not list. If that holds "
            "animals, manure or feed, it has not been checked."
        )
        cure = "List it if it is a livestock structure. If it is a part of a listed one, give it that one's id."
        yield farmstead.asked(rule, Doubt("unlisted outlines", "no livestock structure", named(found)), message, cure)
    if shapeless := some_of(farmstead.site.drawing.shapeless):
        message = (
            f"The structures layer has {shapeless} with no shape, and the application does not list that. If it "
            "holds animals, manure or feed, it has not been checked."
        )
        cure = "Draw it and list it if it is a livestock structure. If not, take it out of the layer or say what it is."
        yield farmstead.asked(
            rule, Doubt("structures with no shape", "no livestock structure", shapeless), message, cure
        )
    marks = [each for each in farmstead.site.drawing.unlisted if each.shape.area < SYMBOL_SQFT]
    near = farmstead.near(
        [it for it in marks if not _is_the_farm_itself(it, farmstead)], max(farmstead.reach[well] for well in WELLS)
    )
    unmapped = (
        each
        for each in near
        if not (farmstead.is_mapped_as(each, "neighbor", *WELLS) or _runs_to_a_mapped_well(each, farmstead))
    )
    conduits = farmstead.site.ground.conduits
    if found := [it for it in unmapped if not any(it.shape.dwithin(c.shape, _SAME_LINE_FT) for c in conduits)]:
        message = f"The structures layer marks {named(found)} near a structure, where no layer of wells shows one."
        cure = "If it is a well, add it to the wells. If it is a livestock structure, draw its outline and list it."
        doubt = Doubt("unlisted marks", "no well or structure", farmstead.named_and_placed(found, "private_well"))
        yield farmstead.asked(rule, doubt, message, cure)


@RULES.under(CONSISTENCY)
def called_a_community_well(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    """A mark that no layer shows at all is asked about as unlisted."""
    marks = (each for each in farmstead.site.drawing.unlisted if each.marked and each.shape.area < SYMBOL_SQFT)
    near = farmstead.near(marks, farmstead.reach["community_well"])
    mapped = (each for each in near if farmstead.is_mapped_as(each, "private_well", "neighbor"))
    if found := [each for each in mapped if not farmstead.is_mapped_as(each, "community_well")]:
        message = (
            f"The structures layer marks {named(found)}, which is not among the community wells. A community well "
            "there would be near enough to matter."
        )
        doubt = Doubt("kinds of well on the drawing", "private", farmstead.named_and_placed(found, "community_well"))
        yield farmstead.asked(rule, doubt, message, "If it serves a community, put it in the community wells layer.")


@RULES.under(CONSISTENCY)
def missing_drawings(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    """Whatever it is called, a drawing that cannot be seen may show anything."""
    if names := some_of(farmstead.site.drawing.references):
        message = (
            f"The structures layer refers to {names}, which its file does not hold. Any structure, well or line that "
            "is drawn there has not been checked."
        )
        cure = "Have the external references bound in the CAD program and the file saved again, or say what they show."
        yield farmstead.asked(rule, Doubt("missing drawings", "nothing that matters", names), message, cure)


def _unlisted_structures(farmstead: Farmstead) -> list[Feature]:
    site, structures, storages = farmstead.site, farmstead.as_drawn(), farmstead.as_drawn("waste_storage")
    drawing = site.drawing
    outlines = (
        each for each in drawing.unlisted if each.shape.area >= SYMBOL_SQFT and _may_be_the_farms(each, farmstead)
    )
    likely = (it for it in outlines if _may_be_a_structure(it.shape, structures, storages) and not _is_known(it, site))
    traced = [shape for id_, shape in site.footprints.items() if id_ not in drawing.as_drawn]
    untraced = (each for each in likely if not (_has_the_ground_of(each, traced) or _rings_a_mapped_well(each, site)))
    found = [each for each in untraced if not farmstead.is_mapped_as(each, "neighbor", "navigable_lake")]
    return [*found, *stray_captions(farmstead)]


def _may_be_the_farms(outline: Feature, farmstead: Farmstead) -> bool:
    """What a farm's own plan proposes is the farm's, on whoever's land it is drawn."""
    return any(map(is_drawn_as_planned, outline.remarks)) or farmstead.is_on_the_operators_land(outline.shape)


def _rings_a_mapped_well(outline: Feature, site: Site) -> bool:
    """Whether it is called a well's setback, and has at its middle a well that a layer shows."""
    wells = (well.shape for target in WELLS for well in site.layers.get(target, ()))
    is_called_so = any(words_of(said) - {"ft"} == {"well", "setback"} for said in outline.remarks)
    return is_called_so and any(outline.shape.centroid.dwithin(well, _SAME_LINE_FT) for well in wells)


def _runs_to_a_mapped_well(mark: Feature, farmstead: Farmstead) -> bool:
    """Whether a text only gives the distance that a structure beside it has from a well on the map."""
    written = [each.feet for each in distances_in(mark.name) if "private_well" in each.targets]
    if not written or "well" in without_distances(mark.name).casefold():
        return False
    wells = [well.shape for target in WELLS for well in farmstead.site.layers.get(target, ())]
    beside = (each for each in farmstead.as_drawn() if each.dwithin(mark.shape, max(written)))
    mapped = [feet for each in beside for feet in shapely.distance(each, wells)]
    return all(any(abs(feet - each) <= _SAME_LINE_FT for each in mapped) for feet in written)


def _is_the_farm_itself(mark: Feature, farmstead: Farmstead) -> bool:
    """Whether a pin says nothing but the name of the farm or of its owner."""
    holding, said = farmstead.site.holding, words_of(" ".join(mark.remarks)) - _OF_ANY_FARM
    names = [farmstead.application.shown_name, *(parcel.owner for parcel in (holding.facility if holding else ()))]
    return bool(said) and any(said == words_of(name) - _OF_ANY_FARM for name in names)


def _may_be_a_structure(shape: Shape, structures: list[Shape], storages: list[Shape]) -> bool:
    """One that lies far around a listed structure is a yard or a boundary."""
    held = [each for each in structures if shape.contains(each.centroid)]
    is_one_kind = len(held) == 1 or all(each in storages for each in held)
    return not held or (is_one_kind and shape.area <= _BERM_TIMES * shapely.union_all(held).area)


def _is_known(outline: Feature, site: Site) -> bool:
    """Whether another layer has the same ground, as it does if one file serves for both."""
    fields, ground = site.cropland.fields if site.cropland else (), site.ground
    wet = (*ground.floodplains, *ground.wetlands)
    areas = as_array([*(p.shape for p in site.parcels), *(f.shape for f in fields), *(w.shape for w in wet)])
    others = [*areas[shapely.intersects(areas, outline.spot)], *site.previous_footprints.values()]
    whole = [site.holding.shape] if site.holding else []
    return _has_the_ground_of(outline, [*others, *whole])


def _has_the_ground_of(outline: Feature, others: Sequence[Shape]) -> bool:
    shape = outline.shape
    return any(shape.intersection(other).area > _SAME_GROUND * max(shape.area, other.area) for other in others)


@RULES.under(CONSISTENCY)
def drawn_nearer(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    """The drawing may call something a line or a water that the layers put farther off, or lack."""
    for target, found in _called_and_nearer(farmstead).items():
        layer = f"{spaced(LAYER_OF[target])} layer"
        message = (
            f"The structures layer shows {named(found)} nearer to a structure than any {NOUNS[target]} in the "
            f"{layer}, on which the distances are measured."
        )
        doubt = Doubt(
            f"{NOUNS[target]} on the drawing", f"as in the {layer}", farmstead.named_and_placed(found, target)
        )
        yield farmstead.asked(rule, doubt, message, f"If the drawing is right, correct the {layer}.")


def _called_and_nearer(farmstead: Farmstead) -> dict[Target, list[Feature]]:
    site, found = farmstead.site, dict[Target, list[Feature]]()
    for target in LAYER_OF:
        for line in site.drawing.lines.get(target, ()):
            near = (each for each in farmstead.outlines() if line.shape.dwithin(each, float(farmstead.reach[target])))
            if any(_is_nearer(line, each, site, target) for each in near):
                found.setdefault(target, []).append(line)
    return found


def _is_nearer(line: Feature, structure: Shape, site: Site, target: Target) -> bool:
    """A line between two of the farm's own parcels is in the parcels layer, and so is no news."""
    if target == "property_line":
        spot = shapely.get_point(shapely.shortest_line(line.shape, structure), 0)
        is_mapped = any(parcel.shape.boundary.dwithin(spot, _SAME_LINE_FT) for parcel in site.parcels)
        return bool(site.holding) and not is_mapped
    if target not in site.layers:
        return False
    kinds: tuple[Target, ...] = WATERS if target == "navigable_stream" else (target,)
    layers = (site.layers[each] for each in kinds if each in site.layers)
    mapped = (feet - layer.accuracy_ft for layer in layers for feet, _ in layer.around(structure).values())
    return all(line.shape.distance(structure) < feet for feet in mapped)


@RULES.under(CONSISTENCY)
def other_lines(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    """Whatever it is called, a long line may be a boundary, a road or a stream, and an area may be a floodplain."""
    drawing, site = farmstead.site.drawing, farmstead.site
    labelled = [each.line for each in drawing.labelled_lines if not _labels_what_is_mapped(each, site)]
    if not (drawing.long_lines or labelled or drawing.areas):
        return
    called = (line for lines in _called_and_nearer(farmstead).values() for line in lines)
    told = [*_unlisted_structures(farmstead), *called]
    built = [each.shape for each in farmstead.standing if each.structure.status != "existing"]
    under = _untold([area for area in drawing.areas if any(map(area.shape.intersects, built))], told)
    if areas := [area for area in under if not _is_known(area, site)]:
        message = (
            f"The structures layer shows {named(areas)} on ground that is to be built on. If that is a floodplain or "
            "a wetland, zoning may not allow the work (s. ATCP 51.12(3) and (4))."
        )
        doubt = Doubt("areas on the drawing", "no floodplain or wetland", named(areas))
        yield farmstead.asked(rule, doubt, message, "If it is neither, say what it is.")
    lines = _untold([*drawing.long_lines, *labelled], [*told, *areas])
    if found := list(dict.fromkeys(line for it in farmstead.standing for line in _unmapped(lines, it, site, rule.law))):
        message = (
            f"The structures layer shows {named(found)} near a structure, where no other layer has a line. If that is "
            "a property line, a road or a navigable stream, the distance to it has not been checked."
        )
        cure = "If it is one of those, correct that layer or type the distance. If not, say what it is."
        doubt = Doubt(
            "lines on the drawing", "no property line, road or stream", farmstead.named_and_placed(found, *BOUNDARIES)
        )
        yield farmstead.asked(rule, doubt, message, cure)


def _labels_what_is_mapped(labelled: LabelledLine, site: Site) -> bool:
    """The label of a mapped road or water may happen to stand by a contour or a fence."""
    ways = (way for target in ("road", *WATERS) for way in site.layers.get(target, ()))
    beside = (way for way in ways if way.shape.dwithin(labelled.label_at, way.margin_ft + _LABEL_FT))
    names = ((way, {word.removesuffix("s") for word in words_of(way.name)}) for way in beside)
    return any(way.unnamed or labelled.proper_words <= words for way, words in names)


def _untold(features: Sequence[Feature], told: Sequence[Feature]) -> list[Feature]:
    """Without those that another doubt names, or follows all the way."""
    names, edges = {each.name for each in told}, shapely.union_all([_edge(each).buffer(1) for each in told])
    return [each for each in features if each.name not in names and not edges.covers(_edge(each))]


def _edge(feature: Feature) -> Shape:
    return feature.shape.boundary if feature.shape.area else feature.shape


def _reach(each: PlacedStructure, law: Law) -> float:
    """How near a line matters. One that is a road's middle has half of the right-of-way on this side."""
    is_open_to_runoff = must_divert_near_water(each.structure) is not False
    water = float(water_zone(law, "navigable_stream").amount) if is_open_to_runoff else 0
    return max(each.needs("property_line"), each.needs("road") and each.needs("road") + USUAL_ROAD_FT / 2, water)


def _unmapped(lines: list[Feature], each: PlacedStructure, site: Site, law: Law) -> Iterator[Feature]:
    """The lines that are near enough to matter, and there follow no mapped line and lie at no typed distance."""
    zone = each.shape.buffer(_reach(each, law))
    if not (near := [line for line in lines if line.shape.intersects(zone)]):
        return
    around = zone.buffer(_STRIP_FT[1])
    mapped = [(p.shape.boundary, float(_SAME_LINE_FT)) for p in site.parcels if p.shape.intersects(around)]
    for layer in (site.layers[target] for target in ("road", *WATERS) if target in site.layers):
        slack = max(layer.accuracy_ft, _SAME_LINE_FT)
        mapped += [(it.shape, it.margin_ft + slack) for it in layer if it.shape.intersects(around)]
    known = shapely.union_all([shape.intersection(around).buffer(slack) for shape, slack in mapped])
    typed = [float(ft) for to in (*BOUNDARIES, *WATERS) for ft in each.structure.distances_ft.to(to).known.values()]
    for line in near:
        rest = line.shape.intersection(zone).difference(known)
        if rest.length > _STRAY_FT and all(abs(rest.distance(each.shape) - ft) > _SAME_LINE_FT for ft in typed):
            yield line


@RULES.under(CONSISTENCY)
def strips_of_no_owner(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    """A parcel layer gives a road or a water neither a number nor an owner."""
    site = farmstead.site
    strips = [p for p in site.parcels if not (p.owner_key or any(map(str.isdigit, p.id)))] if site.holding else []
    found = [
        Feature(strip.id or "a parcel with no number", strip.shape)
        for each in (farmstead.standing if strips else ())
        for strip in strips
        if strip.shape.dwithin(each.shape, _reach(each, rule.law)) and _is_an_empty_strip(strip.shape, each, site)
    ]
    if found:
        message = (
            f"The parcels layer shows {named(found)} near a structure, as a strip with no owner. It may be a "
            "right-of-way or a water, but no layer has a road or a water in it."
        )
        cure = "If it is a public right-of-way or a navigable water, add it to that layer."
        doubt = Doubt("strips in the parcels layer", "no road or water", named(found))
        yield farmstead.asked(rule, doubt, message, cure)


def _is_an_empty_strip(shape: Shape, each: PlacedStructure, site: Site) -> bool:
    """Whether a parcel is narrow where it is nearest, and has no mapped or typed road or water there."""
    spot = shapely.get_point(shapely.shortest_line(shape, each.shape), 0)
    stretch, (least, most) = shape.intersection(spot.buffer(_ALONG_FT)), _STRIP_FT
    middle = stretch.buffer(-least / 2)
    if middle.is_empty or not shape.intersection(spot.buffer(2 * most)).buffer(-most / 2).is_empty:
        return False
    targets: tuple[Target, ...] = ("road", *WATERS)
    typed = (float(ft) for target in targets for ft in each.structure.distances_ft.to(target).known.values())
    waters = (site.layers[target] for target in WATERS if target in site.layers)
    is_mapped = any(np.any(shapely.dwithin(layer.shapes, stretch, layer.accuracy_ft)) for layer in waters)
    is_mapped = is_mapped or any(road.shape.intersects(middle) for road in site.layers.get("road", ()))
    return not is_mapped and all(abs(spot.distance(each.shape) - ft) > _SAME_LINE_FT for ft in typed)
