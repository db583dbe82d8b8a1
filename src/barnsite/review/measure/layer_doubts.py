"""ATCP 51.30: what a layer shows and does not count, where a setback could turn on it."""

import re
from collections.abc import Iterable, Iterator, Sequence

import shapely

from barnsite.core.findings import Doubt, Evidence, Finding, Topic
from barnsite.core.messages import in_files
from barnsite.core.words import counted, feet, some_of, spaced
from barnsite.geo.features import Feature, Features, gap
from barnsite.geo.mentions import setting
from barnsite.geo.systems import Shape
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.review.measure.farmstead import WIDEST_MARGIN_FT, Farmstead, PlacedStructure, named
from barnsite.siting.documents.distances import Target
from barnsite.siting.documents.site import LAYER_OF
from barnsite.siting.doubts import CONSISTENCY, ON_THE_GROUND, TURNS_ON, doubted
from barnsite.siting.setbacks.waters import WATERS
from barnsite.siting.setbacks.wells import WELLS

RULES = Rules[Farmstead](Topic.LOCATION)
OF_THE_WATERS = Rules[Farmstead](Topic.LOCATION, Topic.RUNOFF)

_RIVER_SHORE = 200
"""A water whose shore, squared, is this many times its area is some fifty times as long as wide, and so no lake."""
_A_LAKES_PARCEL = re.compile(r"(?i)(\D* )?(lake|flowage|pond)( \D*)?")
_A_STREAM = re.compile(r"(?i)\b(river|creek|brook|branch|stream|run|ditch)$")


@RULES.under(CONSISTENCY)
def misplaced(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    for layer in farmstead.site.misplaced:
        if topics := _served_by(layer.key.partition(".")[0], farmstead):
            message = f"The {layer.title} layer {layer.sign}. If it is misplaced, it may hide something near the farm."
            cure = "Check the file, its units and " + setting(layer.key, "crs") + "."
            doubt = Doubt(f"place of the {layer.title} layer", "it is in its place", f"it {layer.sign}")
            yield farmstead.asked(rule.bearing_on(*topics), doubt, message, cure)


def _served_by(key: str, farmstead: Farmstead) -> tuple[Topic, ...]:
    """The standards that could turn on a layer at this farm."""
    structures = [each.structure for each in farmstead.standing]
    of_work = (Topic.LOCATION,) * any(it.status != "existing" for it in structures)
    of_storage = (Topic.STORAGE,) * any(it.construction == "earthen_unlined" for it in structures)
    of_lots = (Topic.RUNOFF,) * any(it.kind == "animal_lot" for it in structures)
    of_feed = (Topic.RUNOFF,) * any(it.kind == "feed_storage" for it in structures)
    of_fields = (Topic.NUTRIENTS,) * bool(farmstead.site.cropland)
    served: dict[str, tuple[Topic, ...]] = {
        **{layer: TURNS_ON[target] for target, layer in LAYER_OF.items()},
        **dict.fromkeys(("fields", "other_parcels"), of_fields),
        "neighbors": (Topic.ODOR,) * farmstead.minds_neighbors,
        "floodplains": of_work,
        "wetlands": (*of_work, *of_fields),
        "soils": (*of_storage, *of_feed),
        "conduits": (*of_storage, *of_lots, *of_fields),
        "restrictions": (*of_work, *of_storage, *of_lots, *of_fields),
    }
    return served.get(key, ON_THE_GROUND)


@RULES.under(CONSISTENCY)
def unsorted(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    for target, key, layer in _layers(farmstead):
        if found := _would_matter(layer.unsorted, target, farmstead):
            message = (
                f"The {spaced(key)} layer shows {named(found)} near enough to matter. That is not counted, only "
                "because the column that picks which to keep is blank."
            )
            doubt = Doubt(f"blanks in the {spaced(key)} layer", "not counted", named(found))
            yield doubted(
                rule.on(Evidence.MEASURED).bearing_on(*TURNS_ON[target]), farmstead.application, doubt, message
            )


@RULES.under(CONSISTENCY)
def unpicked(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    for target, key, layer in _layers(farmstead):
        if found := _uncounted(layer.unpicked, target, farmstead):
            message = (
                f"The {spaced(key)} layer shows {named(found)} near enough to matter, but that is not among the "
                "kinds that were picked to be kept."
            )
            doubt = Doubt(f"kinds left out of the {spaced(key)} layer", "not counted", named(found))
            cure = "If it counts, keep that kind too. If not, say so" + in_files(", or name it under exclude") + "."
            yield farmstead.asked(rule.bearing_on(*TURNS_ON[target]), doubt, message, cure)


@RULES.under(CONSISTENCY)
def half_excluded(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    for target, key, layer in _layers(farmstead):
        if found := _uncounted(layer.half_excluded, target, farmstead):
            message = (
                f"The {spaced(key)} layer is told to leave out features by several columns, and a match in any one "
                f"is enough. So {named(found)} is left out where it matches only some, and is near enough to matter."
            )
            doubt = Doubt(f"columns that exclude from the {spaced(key)} layer", "not counted", named(found))
            cure = "If it counts, leave features out by one column, and use a correction for the rest."
            yield farmstead.asked(rule, doubt, message, cure)


@RULES.under(CONSISTENCY)
def swept_along(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    for target, key, layer in _layers(farmstead):
        if found := _would_matter(layer.swept_along, target, farmstead):
            message = (
                f"A correction that is tied to one piece of {named(found)} also leaves out the other pieces of that "
                f"name in the {spaced(key)} layer. Another piece is near enough to matter."
            )
            pieces = f"{counted(len(found), 'other piece')} of {named(found)}"
            cure = "Make the correction again, and say whether it is of one piece or of them all"
            cure += in_files(", with one_piece: true or false") + "."
            yield farmstead.asked(
                rule, Doubt(f"pieces left out of the {spaced(key)} layer", "all", pieces), message, cure
            )


def _layers(farmstead: Farmstead) -> list[tuple[Target, str, Features]]:
    """Each that is given, with what it is of and its key."""
    layers = farmstead.site.layers
    return [(target, key, layers[target]) for target, key in LAYER_OF.items() if target in layers]


def _uncounted(left_out: Sequence[Feature], target: Target, farmstead: Farmstead) -> list[Feature]:
    near = _would_matter(left_out, target, farmstead)
    return [each for each in near if not _is_counted_elsewhere(each, target, farmstead)]


def _would_matter(features: Sequence[Feature], target: Target, farmstead: Farmstead) -> list[Feature]:
    """Of the neighbors, only one that would be the nearest to a structure is worth a doubt."""
    site, reach = farmstead.site, farmstead.reach

    def limit(structure: Shape) -> float:
        counted = site.layers[target].around(structure).values() if target == "neighbor" else ()
        return min([float(reach[target]) + WIDEST_MARGIN_FT * (target == "road"), *(far for far, _ in counted)])

    limits = [(structure, limit(structure)) for structure in farmstead.outlines()] if features else []
    return [each for each in features if any(each.shape.dwithin(*pair) for pair in limits)]


def _is_counted_elsewhere(feature: Feature, target: Target, farmstead: Farmstead) -> bool:
    """A building on the farm's own land is the operator's, and so no neighbor."""
    holding = farmstead.site.holding
    if target == "neighbor" and holding and holding.shape.contains(feature.shape):
        return True
    return target != "road" and farmstead.is_mapped_as(feature, *WELLS, *WATERS)


@RULES.under(CONSISTENCY)
def community_wells(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    """A well on the farm's own land is taken to be private, unless the layer gives it another use."""
    site, reach = farmstead.site, farmstead.reach
    wells = site.layers.get("private_well", Features()).otherwise if "community_well" in site.layers else ()
    near = farmstead.near(wells, reach["community_well"])
    others = (well for well in near if well.marked or not (site.holding and site.holding.shape.intersects(well.shape)))
    if found := [well for well in others if not farmstead.is_mapped_as(well, "community_well")]:
        message = (
            f"The private wells layer shows {named(found)}, and does not show that it is private. A community "
            "well there would be near enough to matter."
        )
        cure = "If it serves a community, put it in the community wells layer."
        yield farmstead.asked(rule, Doubt("kinds of well", "private", named(found)), message, cure)


@RULES.under(CONSISTENCY)
def wells_that_serve_no_community(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    left_out = farmstead.site.layers.get("community_well", Features()).otherwise
    near = farmstead.near(left_out, farmstead.reach["private_well"])
    if found := [each for each in near if not farmstead.is_mapped_as(each, "private_well")]:
        message = f"A correction takes {named(found)} out of the community wells, and the private wells lack it."
        doubt = Doubt("wells that are left out", "no well", farmstead.named_and_placed(found, "private_well"))
        yield farmstead.asked(rule, doubt, message, "If it is a private well, add it to the private wells.")


@RULES.under(CONSISTENCY)
def wells_in_other_layers(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    for key, wells in farmstead.site.ground.wells.items():
        if found := [each for each in wells if _is_an_unmeasured_well(each, farmstead)]:
            message = (
                f"The {key} layer shows {named(found)} near a structure. That may be a well, and no layer of wells "
                "shows one there, so no setback is measured to it."
            )
            doubt = Doubt(f"wells in the {key} layer", "no well", farmstead.named_and_placed(found, "private_well"))
            yield farmstead.asked(rule, doubt, message, "If it is a well that is not filled, add it to the wells.")


def _is_an_unmeasured_well(well: Feature, farmstead: Farmstead) -> bool:
    """An area may be the ground around a well."""
    targets: Sequence[Target] = ("community_well",) if well.marked else WELLS
    is_near = bool(farmstead.near([well], farmstead.reach["community_well" if well.marked else "private_well"]))
    layers = (farmstead.site.layers[target] for target in targets if target in farmstead.site.layers)
    holds_one = any(shapely.intersects(layer.shapes, well.shape).any() for layer in layers)
    return is_near and not (holds_one or farmstead.is_mapped_as(well, *targets))


@RULES.under(CONSISTENCY)
def rough_wells(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    def matters(well: Feature) -> bool:
        measured = ((each, each.shape.distance(well.shape)) for each in farmstead.standing)
        return any(each.turns_on("private_well", feet - well.margin_ft, feet) for each, feet in measured)

    if found := list(filter(matters, farmstead.site.layers.get("private_well", Features()).rough)):
        message = (
            f"The private wells layer says that it places {named(found)} only roughly. The true place may be too near "
            "a structure."
        )
        cure = "Find the well, and then confirm its place or move it with a correction."
        yield farmstead.asked(rule, Doubt("places of wells", "as mapped", named(found)), message, cure)


@OF_THE_WATERS.under(CONSISTENCY)
def wide_streams(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    def matters(stream: Feature, it: PlacedStructure) -> bool:
        bank, middle = gap(it.shape, stream).feet, it.shape.distance(stream.shape)
        zone = farmstead.matters_within(it.structure.id, "navigable_stream")
        return bank <= zone < middle or it.turns_on("navigable_stream", bank, middle)

    streams = farmstead.site.layers.get("navigable_stream", Features()).otherwise
    if found := [stream for stream in streams if any(matters(stream, it) for it in farmstead.standing)]:
        message = (
            f"The navigable streams layer draws {named(found)} as a line, but one of its columns may give a width. "
            "The bank may be near enough to a structure to matter."
        )
        cure = "Use a layer that draws the banks, or type the distance to the bank."
        yield farmstead.asked(rule, Doubt("widths in the streams layer", "a line", named(found)), message, cure)


@OF_THE_WATERS.under(CONSISTENCY)
def lakes(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    site, reach = farmstead.site, farmstead.reach
    streams = site.layers.get("navigable_stream", ()) if "navigable_lake" in site.layers else ()
    near = farmstead.near(streams, reach["navigable_lake"])
    if found := [each for each in near if _may_be_a_lake(each) and not farmstead.is_mapped_as(each, "navigable_lake")]:
        message = (
            f"The navigable streams layer shows {named(found)}, which is shaped or named like a lake. As a lake it "
            f"would count within {feet(reach['navigable_lake'])}, and it is that near."
        )
        cure = "If it is a lake, a pond or a flowage, put it in the navigable lakes layer."
        yield farmstead.asked(rule, Doubt("lakes in the streams layer", "a stream", named(found)), message, cure)


@OF_THE_WATERS.under(CONSISTENCY)
def lakes_among_the_wetlands(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    if found := _unmapped_lakes((each for each in farmstead.site.ground.wetlands if each.marked), farmstead):
        doubt = Doubt("lakes in the wetlands layer", "a wetland", named(found))
        yield _asked_of_a_lake(rule, farmstead, doubt, f"The wetlands layer calls {named(found)} a lake or a pond.")


@OF_THE_WATERS.under(CONSISTENCY)
def lakes_among_the_parcels(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    called = (Feature(each.id, each.shape) for each in farmstead.site.parcels if _A_LAKES_PARCEL.fullmatch(each.id))
    if found := _unmapped_lakes(called, farmstead):
        doubt = Doubt("lakes in the parcels layer", "no lake", named(found))
        yield _asked_of_a_lake(rule, farmstead, doubt, f"The parcels layer marks an area as {named(found)}.")


def _unmapped_lakes(called: Iterable[Feature], farmstead: Farmstead) -> list[Feature]:
    """Those that are near enough to count as lakes, and that the lakes layer does not show."""
    if "navigable_lake" not in farmstead.site.layers:
        return []
    near = farmstead.near(called, farmstead.reach["navigable_lake"])
    return [each for each in near if not _overlaps_a_lake(each, farmstead)]


def _asked_of_a_lake(rule: Rule, farmstead: Farmstead, doubt: Doubt, sign: str) -> Finding:
    reach = feet(farmstead.reach["navigable_lake"])
    message = f"{sign} As a navigable lake it would count within {reach}, and it is that near."
    return farmstead.asked(rule, doubt, message, "If it is navigable, put it in the navigable lakes layer.")


def _overlaps_a_lake(water: Feature, farmstead: Farmstead) -> bool:
    """Two layers never draw one shore alike."""
    return bool(shapely.intersects(farmstead.site.layers["navigable_lake"].shapes, water.shape).any())


def _may_be_a_lake(water: Feature) -> bool:
    shape = water.shape
    area = shape.area or (shapely.is_closed(shape) and shape.convex_hull.area)
    return water.marked or (bool(area) and shape.length**2 < _RIVER_SHORE * area and not _A_STREAM.search(water.name))


@RULES.under(CONSISTENCY)
def several_owners(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    """No line is measured between the facility's parcels, so it matters where a structure is near one."""
    site, reach = farmstead.site, farmstead.reach
    parcels = [parcel for parcel in site.holding.facility if parcel.held_by] if site.holding else []
    structures, near = farmstead.outlines(), float(reach["property_line"])
    close = [parcel for parcel in parcels if any(parcel.shape.dwithin(each, near) for each in structures)]
    if len({parcel.held_by for parcel in close}) > 1 and len({parcel.id for parcel in close}) > 1:
        owners = some_of(parcel.owner for parcel in close)
        message = (
            f"The facility's parcels {some_of(parcel.id for parcel in close)} have different owners, {owners}. The "
            "line between them is not taken for a property line."
        )
        cure = "If one of them is a neighbor's, take it off the facility's parcels."
        yield farmstead.asked(rule, Doubt("owners of the facility's parcels", "one owner", owners), message, cure)
