"""The floodplains, wetlands, soils and sinkholes at the farmstead."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

import shapely

from barnsite.core.parsers import FEET, flag_in, is_blank, parse_number
from barnsite.files.layers.datasets import LayerError, LayerRow
from barnsite.files.layers.excuses import kinds_named, may_describe
from barnsite.files.layers.features import filled_if_nearly_closed, read_features
from barnsite.files.layers.layer import OpenLayer
from barnsite.files.layers.opener import LayerOpener
from barnsite.files.layers.plain_values import is_no_well, is_plainly_private, is_rightly_left_out
from barnsite.files.layers.segments import joined_into_areas, with_whole_edges
from barnsite.files.layers.sifting import sift
from barnsite.geo.features import Feature
from barnsite.geo.ground import A_CONDUIT, MappedGround, Soil
from barnsite.geo.systems import Shape
from barnsite.siting.documents.site import FeatureLayer, SiteLayers

_DEPTHS = ("bedrock_ft", "water_table_ft")
_OF_A_DEPTH = re.compile(r"(?i)rock|water[ _]?t|ground[ _]?w|(?<![a-z])(wt|gw|dt[bw]|dep)|depth")
_UNIT = re.compile(r"(?i)(?<![a-z])(ft|feet|in|inches|m|meters)\W*$")
_IN_A_FOOT = {"f": Decimal(1), "i": Decimal(12), "m": Decimal("0.3048"), "c": Decimal("30.48")}
"""By a unit's first letter. The soil survey's own depths are in centimeters, and do not say so."""
_CALLED = {
    "floodplains": re.compile(r"(?i)flood[ _]?(plain|way|zone)"),
    "wetlands": re.compile(r"(?i)wetl|marsh(es)?\b|swamp"),
    "conduits": A_CONDUIT,
}
_OF_A_REGION = re.compile(r"(?i)\b(over|on) karst\b|karst[ _](bedrock|soils?|geology|terrain|region)")
"""An area that is called this is no single feature."""


def read_ground(
    opener: LayerOpener, given: SiteLayers, window: Shape, afield: Callable[[str], Shape | None]
) -> MappedGround:
    """`afield` tells where a layer was read for the fields, since a correction may name a feature there."""
    soils: tuple[Soil, ...] = ()
    if given.soils:
        with opener.problems_of("soils", given.soils):
            soils = _soils(opener.open("soils", given.soils), window)
    conduits = _areas(opener, "conduits", given.conduits, window, afield("conduits"))
    restricted = list(_restricted(opener, given, window, afield))
    wells = (well for title, features in restricted for well in _wells(features, title))
    sinkholes = (
        it for it in _called("conduits", restricted) if not any(it.shape.intersects(c.shape) for c in conduits)
    )
    return replace(
        read_wet_ground(opener, given, window),
        soils=soils,
        conduits=(*conduits, *sinkholes),
        wells={"conduits": tuple(_wells(conduits)), "restrictions": tuple(wells)},
        restricted={
            noun: tuple(joined_into_areas(_called(f"{noun}s", restricted))) for noun in ("floodplain", "wetland")
        },
    )


def _restricted(
    opener: LayerOpener, site: SiteLayers, window: Shape, afield: Callable[[str], Shape | None]
) -> Iterator[tuple[str, list[Feature]]]:
    """The title of each layer of restrictions, and its features with their cells as `remarks`."""
    for position, given in enumerate(site.restrictions):
        key = f"restrictions.{position}"
        if features := _areas(opener, key, given, window, afield(key)):
            with opener.problems_of(key, given):
                yield given.title, _with_their_cells(opener.open(key, given), features)


def _with_their_cells(layer: OpenLayer, features: Sequence[Feature]) -> list[Feature]:
    columns = list(filter(may_describe, layer.dataset.columns))
    rows = layer.numbered(columns, sorted({feature.number for feature in features} - {0}))
    cells = {row.number: tuple(c if flag_in(row[c]) else row[c] for c in columns) for row in rows}
    return [replace(feature, remarks=cells.get(feature.number, ())) for feature in features]


def _called(key: str, restricted: Iterable[tuple[str, Sequence[Feature]]]) -> Iterator[Feature]:
    """Those that their layer's title, their name or a cell calls by the kind of another layer."""
    for title, features in restricted:
        for each in features:
            said = (text for text in (title, each.name, *each.remarks) if not is_rightly_left_out(key, text))
            if any(_CALLED[key].search(_OF_A_REGION.sub("", text) if each.shape.area else text) for text in said):
                yield replace(each, name=f"{title}: {each.name}")


def _wells(features: Iterable[Feature], title: str = "") -> Iterator[Feature]:
    """In a layer of restrictions, which has a `title`, any point may be one unless it is plainly something else."""
    for each in features:
        kinds = kinds_named(f"{title} {each.name}")
        is_a_point = bool(title) and isinstance(each.shape, shapely.Point)
        is_called_one = each.marked or "private_wells" in kinds
        if is_called_one:
            may_be_one = is_plainly_private(each.name) or not is_no_well(each.name)  # a well may be called "House"
        else:
            may_be_one = is_a_point and not (is_no_well(each.name) or is_no_well(title))
        if may_be_one:
            yield replace(each, name=f"{title}: {each.name}" if title else each.name, marked="community_wells" in kinds)


def read_wet_ground(opener: LayerOpener, given: SiteLayers, window: Shape | None) -> MappedGround:
    """The floodplains and wetlands alone, in a window or everywhere."""
    floodplains = joined_into_areas(_areas(opener, "floodplains", given.floodplains, window))
    wetlands = joined_into_areas(_areas(opener, "wetlands", given.wetlands, window))
    return MappedGround(tuple(floodplains), tuple(wetlands))


def _areas(
    opener: LayerOpener, key: str, given: object, window: Shape | None, afield: Shape | None = None
) -> tuple[Feature, ...]:
    if isinstance(given, FeatureLayer):
        with opener.problems_of(key, given):
            layer = opener.open(key, given)
            accounted = len(layer.accounts)
            if window and key in ("floodplains", "wetlands") and not given.fetched:
                afield = with_whole_edges(layer, window)
            features = read_features(layer, given, window, afield)
            if accounted:  # it was read for the fields too, and one account of a layer is enough
                del layer.accounts[accounted:]
            return tuple(map(filled_if_nearly_closed, features))
    return ()


def _soils(layer: OpenLayer, window: Shape) -> tuple[Soil, ...]:
    name, depths = layer.column(None, "", ["name"]), [layer.column(None, "", [column]) for column in _DEPTHS]
    if not any(depths):
        raise LayerError("The layer has no column of depths to bedrock or to the water table.")
    others = [column for column in layer.dataset.columns if column not in depths and _OF_A_DEPTH.search(column)]
    sifted = sift(layer, [name, *depths, *others], window)
    sifted.leave_out_labels()
    sifted.tally.use(len(sifted.rows))
    why = "A soil that has no place on the map cannot be checked."
    sifted.tally.leave_out("soils without a shape", why, could_matter=False, count=len(sifted.unplaced))
    layer.accounts.append(sifted.tally.close())
    return tuple(_soil(row, row[name] or "an unnamed soil", depths, others) for row in sifted.rows)


def _soil(row: LayerRow, name: str, depths: Sequence[str | None], others: Sequence[str]) -> Soil:
    bedrock, water_table = (_depth(row, column) for column in depths)
    shape = shapely.make_valid(filled_if_nearly_closed(Feature(name, row.shape)).shape)
    lacks_one = bedrock is None or water_table is None
    return Soil(name, shape, bedrock, water_table, tuple(_other_depths(row, others)) if lacks_one else ())


def _other_depths(row: LayerRow, columns: Sequence[str]) -> Iterator[tuple[str, Decimal]]:
    for column in columns:
        if figure := re.search(r"\d*\.?\d+", row[column]):
            unit = _UNIT.search(row[column]) or _UNIT.search(column)
            yield column, Decimal(figure[0]) / _IN_A_FOOT[unit[1][0].lower() if unit else "c"]


def _depth(row: LayerRow, column: str | None) -> Decimal | None:
    try:
        return None if is_blank(row[column]) else parse_number(row[column], FEET)
    except ValueError as error:
        raise LayerError(f"A depth of soil no. {row.number}: " + str(error)) from None
