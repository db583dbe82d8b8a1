"""Roads, wells, waters and neighbors: read, accounted for, and judged for how far they reach."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import shapely

from barnsite.core.accounts import Tally
from barnsite.core.facts import Unknown, missing, unknown
from barnsite.core.messages import in_files
from barnsite.core.parsers import FEET, is_blank, parse_number
from barnsite.core.words import listed, quoted, some_of
from barnsite.files.layers.corrections import corrected
from barnsite.files.layers.coverage import astray, coverage_of
from barnsite.files.layers.cut_names import uncut
from barnsite.files.layers.datasets import LayerError, LayerRow
from barnsite.files.layers.dwellings import as_more_than_a_home
from barnsite.files.layers.excuses import A_WELL
from barnsite.files.layers.layer import OpenLayer
from barnsite.files.layers.names import Namer
from barnsite.files.layers.roughness import leeway_ft
from barnsite.files.layers.shapes import as_area, lines_in, mended, one_by_one, with_the_rest
from barnsite.files.layers.sifting import NO_SHAPE, Sifted, sift, without_labels
from barnsite.files.layers.well_kinds import is_said_to_be_no_private_well, may_be_a_community_well
from barnsite.files.layers.widths import is_scattered, may_be_another_width, widest_ft, widest_road_ft, widest_stream_ft
from barnsite.geo.features import Feature, Features, told_apart
from barnsite.geo.mentions import setting
from barnsite.geo.place_names import PlaceNames
from barnsite.geo.systems import Shape
from barnsite.siting.documents.site import FeatureLayer, NeighborLayer, RoadLayer, Selection

ACCURACY_FT = 10.0
"""What is assumed of a county's layer."""
_WATER_ACCURACY_FT = 40.0
"""The national standard for a 1:24,000 map, which is the scale of the state's hydrography."""

_WATERS = ("navigable_lakes", "navigable_streams")
_MEASURED_TO = ("roads", "private_wells", "community_wells", "neighbors", *_WATERS)
_DESCRIBED = ("private_wells", "roads", "navigable_streams")
_HIGH_USE: Selection = {"high_use": ("yes",)}
_WIDTH = "right_of_way_ft"
_ONLY_A_POINT = "The layer gives only a point, and a distance runs to an edge."
_OF_AN_OWNER = re.compile(r"(?i)(land|home|prop\w*)?own(er|ed)?[ _]?(by|name|nme|nm)?[ _]?1?")
_OF_A_KIND = re.compile(r"(?i)type|(?<![a-z])(ty|name|label)$|class|kind|desc")
_OF_DRAINAGE = re.compile(r"(?i)dr(ai)?n(age)?[ _]?cl|drclass")
"""A soil's class of drainage may be just "Well"."""
_A_LAKE = re.compile(
    r"(?i)^(?!.*\b(inlet|outlet|trib\w*)\b|.*\b(creek|river|brook|branch|run|ditch)$)"
    r"(lake\b|.*\b(lake|pond|flowage|reservoir)$)"
    r"|lacustrine"
)
_STRAYS = {"wetlands": _A_LAKE, "navigable_streams": _A_LAKE, "conduits": A_WELL, "restrictions": A_WELL}
"""What a layer may hold that belongs in another."""
_NEARLY_CLOSED = 0.1
"""The share of a line's length that the gap between its ends may be."""


def read_features(
    layer: OpenLayer,
    given: FeatureLayer,
    window: Shape | None,
    afield: Shape | None = None,
    place_names: PlaceNames | None = None,
) -> Features:
    """The features in the farmstead's window, and in the boxes around the fields. With neither, all of them."""
    both = afield and shapely.GeometryCollection([*shapely.get_parts(afield), *filter(None, [window])])
    own = _FileFeatures(layer, given, both or window)
    placed = Features(tuple(feature for feature in own.features if not feature.shape.is_empty))
    near = (placed.within(window) if window and afield else placed).items
    covers, first = coverage_of(layer, given, window, bool(near)), set(map(id, near))
    # Those by the farmstead come first, so that adding fields changes none of their names.
    by_hand = _added(layer, given)
    added = [replace(f, number=0, added_number=f.number) for f in (by_hand.features if by_hand else ())]
    features = [*near, *added, *(feature for feature in own.features if id(feature) not in first)]
    if _holds_separate_things(layer):
        features = _told_apart(features)
    if place_names and isinstance(given, NeighborLayer):
        features = place_names.named(features)
    kept, swept_along, lost = corrected(layer, features, given.overrides, both or window)
    question = missing(
        own.account_for(features, kept),
        lost,
        _unknown_width(layer, given, [*near, *added]),
        astray(layer, both or window),
    )
    accuracy_ft = layer.accuracy_ft(_WATER_ACCURACY_FT if layer.key in _WATERS else ACCURACY_FT)
    read_by = [(by_hand if by_hand and feature.added_number else own, feature) for feature in kept]
    return Features(
        tuple(feature for feature in kept if not feature.shape.is_empty),
        accuracy_ft,
        shapely.Polygon() if question.needs else covers,
        question,
        unsorted=own.unsorted,
        unpicked=own.unpicked,
        half_excluded=own.half_excluded,
        swept_along=tuple(swept_along),
        otherwise=(*filter(None, (by.otherwise(f) for by, f in read_by)), *_perhaps_private(layer, features, kept)),
        rough=tuple(filter(None, (by.roughly(feature, accuracy_ft) for by, feature in read_by))),
    )


def _perhaps_private(layer: OpenLayer, features: Sequence[Feature], kept: Sequence[Feature]) -> list[Feature]:
    """A well that a correction takes out of the community wells may still be a well."""
    if layer.key != "community_wells":
        return []
    numbers = {(feature.number, feature.added_number) for feature in kept}
    return [each for each in features if (each.number, each.added_number) not in numbers and not each.shape.is_empty]


def _unknown_width(layer: OpenLayer, given: FeatureLayer, roads: Sequence[Feature]) -> Unknown | None:
    """No public service gives a right-of-way. Until the user does, a centreline can show a failure and no pass."""
    if not (isinstance(given, RoadLayer) and given.fetched and given.right_of_way_ft is None):
        return None
    if not any(lines_in(road.shape) and not road.margin_ft for road in roads):
        return None
    layer.notes.append("The width of the right-of-way is not given, so each road is nearer than the distance shown.")
    hint = "Give the full width. The town or the county highway office knows it."
    return unknown(f"site.roads.{_WIDTH}", "How wide is the right-of-way, in feet?", hint)


def _holds_separate_things(layer: OpenLayer) -> bool:
    """Whether each feature is a thing of its own, and not a piece of a road or a water."""
    return layer.key not in ("roads", *_WATERS)


def _told_apart(features: Sequence[Feature]) -> list[Feature]:
    names, aliases = told_apart(f.name for f in features), told_apart(f.alias or f.name for f in features)
    return [
        f
        if f.name == name and not f.alias
        else replace(f, name=name, alias=f.alias and alias, shared_name=f.name if f.name != name else "")
        for f, name, alias in zip(features, names, aliases, strict=True)
    ]


def _columns_that_may_matter(
    layer: OpenLayer, given: FeatureLayer, window: Shape | None, *, by_hand: bool
) -> list[str]:
    """They raise doubts about one farm, so a whole county's are not read."""
    may_matter = layer.key == "neighbors" or (layer.key in _DESCRIBED and (by_hand or not given.fetched))
    return list(layer.dataset.columns) if may_matter and (by_hand or window is not None) else []


class _FileFeatures:
    """The features of the layer's own file. One that cannot be placed is kept without a shape, for an override."""

    def __init__(self, layer: OpenLayer, given: FeatureLayer, window: Shape | None, *, by_hand: bool = False) -> None:
        self._layer, self._given, self._is_whole = layer, given, window is None
        name_of = Namer(layer, given.id_field, by_address=isinstance(given, NeighborLayer) and not by_hand)
        high_use = layer.selection(given.high_use if isinstance(given, NeighborLayer) else None, "high_use")
        if high_use.columns and not layer.has(high_use):
            values = "the values given under " + setting(layer.key, "high_use")
            layer.notes.append("Nothing in the neighbors layer has " + values + ". Check their spelling.")
        width = layer.column(given.right_of_way_field, "right_of_way_field") if isinstance(given, RoadLayer) else None
        may_matter = _columns_that_may_matter(layer, given, window, by_hand=by_hand)
        self._unused = [column for column in may_matter if column != width or may_be_another_width(column)]
        self._sorted_by = {uncut(column) for column in high_use.columns}
        owners = [c for c in layer.dataset.columns if layer.key == "neighbors" and _OF_AN_OWNER.fullmatch(c)]
        stray = _STRAYS.get(layer.key.partition(".")[0])
        kinds = [c for c in layer.dataset.columns if stray and _OF_A_KIND.search(c) and not _OF_DRAINAGE.search(c)]
        sifted = sift(layer, [*name_of.columns, *high_use.columns, width, *self._unused, *owners, *kinds], window)
        self._rows = {row.number: row for row in sifted.rows}
        unpicked = [row for row in sifted.passed_over if layer.key in _MEASURED_TO and layer.unpicked_for(row)]
        self.unpicked = tuple(
            Feature(f"{name_of(row).text} ({layer.unpicked_for(row)})", row.shape)
            for row in layer.in_feet([] if given.fetched else unpicked)
        )
        half_excluded = [row for row in sifted.passed_over if not given.fetched and layer.is_half_excluded(row)]
        self.half_excluded = tuple(Feature(name_of(row).text, row.shape) for row in layer.in_feet(half_excluded))
        self._tally: Tally = sifted.tally
        self.unsorted = tuple(Feature(f"no. {row.number}", row.shape) for row in sifted.unsorted)
        rows, self._why = self._sorted_out(sifted)
        self.features: list[Feature] = []
        for row in rows:
            marked = high_use(row) if high_use.columns else any(stray and stray.search(row[c]) for c in kinds)
            owner = next(filter(None, map(row.__getitem__, owners)), "")
            name = name_of(row, high_use=marked)
            shape = shapely.Point() if row.number in self._why else _shape(layer, given, name.text, row.shape)
            self.features += (
                Feature(
                    name.text,
                    part,
                    marked=marked,
                    unnamed=name.made_up,
                    alias=name.alias,
                    number=row.number,
                    owner=owner,
                )
                for part in (one_by_one(shape) if _holds_separate_things(layer) else [shape])
            )
        if isinstance(given, RoadLayer):
            self.features = [self._as_wide(road, width) for road in _widened(layer, self.features, rows, given, width)]

    def _as_wide(self, road: Feature, chosen: str | None) -> Feature:
        """An outline with the width that its columns give it, whether or not one of them was chosen."""
        if not road.shape.area:
            return road
        row = self._rows[road.number]
        return replace(road, width_ft=max(self._widest_ft(self._unused_cells(row)), widest_ft({"width": row[chosen]})))

    def otherwise(self, feature: Feature) -> Feature | None:
        """A road, a stream, a well or a home as the columns that are not used may have it."""
        row = self._rows.get(feature.number or feature.added_number)
        if self._layer.key == "neighbors" and not (feature.confirmed or feature.marked):
            return as_more_than_a_home(feature, self._unused_cells(row) if row else {}, self._sorted_by)
        if row is None or feature.confirmed or not self._unused:
            return None
        cells = self._unused_cells(row)
        if self._layer.key == "private_wells":
            marked = is_said_to_be_no_private_well(cells)
            return replace(feature, marked=marked) if may_be_a_community_well(cells) else None
        width, column = max((self._widest_ft({column: cell}), column) for column, cell in cells.items())
        is_wider = lines_in(feature.shape) and feature.margin_ft < width / 2
        return replace(feature, margin_ft=width / 2, width_column=column) if is_wider else None

    def _widest_ft(self, cells: Mapping[str, str]) -> float:
        return widest_road_ft(cells, self._scattered) if self._layer.key == "roads" else widest_stream_ft(cells)

    @cached_property
    def _scattered(self) -> set[str]:
        return {uncut(c) for c in self._unused if is_scattered(c, (row[c] for row in self._rows.values()))}

    def roughly(self, feature: Feature, accuracy_ft: float) -> Feature | None:
        """A well with the leeway that its own columns give it, unless a correction says where it is."""
        row = self._rows.get(feature.number or feature.added_number)
        if row is None or feature.seen or self._layer.key != "private_wells":
            return None
        leeway = leeway_ft(self._unused_cells(row))
        return replace(feature, margin_ft=leeway) if leeway > accuracy_ft else None

    def _unused_cells(self, row: LayerRow) -> dict[str, str]:
        return {uncut(column): row[column] for column in self._unused}

    def _sorted_out(self, sifted: Sifted) -> tuple[list[LayerRow], dict[int, str]]:
        """The rows that are features, and why some of them cannot be placed."""
        unplaced, why = [row for row, _ in sifted.unplaced], {row.number: why for row, why in sifted.unplaced}
        if _holds_separate_things(self._layer):
            # Text that labels nothing may be the only mark of a well.
            alone = without_labels(sifted.labels, sifted.rows, sifted.tally)
            return [*sifted.rows, *alone, *unplaced], why
        sifted.leave_out_labels()
        is_drawn = shapely.get_dimensions([row.shape for row in sifted.rows]) > 0
        drawn = [row for row, has_edge in zip(sifted.rows, is_drawn, strict=True) if has_edge]
        points = [row for row, has_edge in zip(sifted.rows, is_drawn, strict=True) if not has_edge]
        if points and not drawn:
            raise LayerError("The layer holds only points, and a distance runs to an edge. Get its lines or polygons.")
        alone = without_labels(points, drawn, sifted.tally)
        return [*drawn, *alone, *unplaced], why | {row.number: _ONLY_A_POINT for row in alone}

    def account_for(self, read: Sequence[Feature], kept: Sequence[Feature]) -> Unknown | None:
        """Closes the account, given what the corrections left. Gives the question that the unplaced features raise."""
        layer, tally, checked = self._layer, self._tally, self._given.unplaced_checked is True
        ours = [feature for feature in kept if feature.number]
        numbers = {feature.number for feature in ours}
        dropped = {feature.number: feature.name for feature in read if feature.number and feature.number not in numbers}
        gone = some_of(dropped.values())
        tally.leave_out(gone, "A correction leaves this out.", could_matter=False, count=len(dropped))
        unplaced = [feature for feature in ours if feature.shape.is_empty]
        tally.use(len(numbers) - len(unplaced))
        answer = in_files(" with unplaced_checked: true")
        cure = " If nothing near the farm is missed because of that, say so" + answer + "."
        for why in dict.fromkeys(self._why[feature.number] for feature in unplaced):
            names = [feature.name for feature in unplaced if self._why[feature.number] == why]
            said = why + (" The application says that this was checked." if checked else cure)
            tally.leave_out(some_of(names), said, could_matter=not checked, count=len(names))
        if tally.given:
            layer.accounts.append(tally.close())
        if checked or not unplaced:
            return None
        lacks = f"The {layer.title} layer gives no usable place for {some_of([f.name for f in unplaced])}."
        if self._is_whole:
            layer.notes.append(lacks)
        question = f"{lacks} Have you checked that nothing near the farm is missed because of that?"
        return unknown(f"site.{layer.key}.unplaced_checked", question, "First add by hand any that is near.")


def _added(layer: OpenLayer, given: FeatureLayer) -> _FileFeatures | None:
    """The features that the user adds, whose columns have fixed names."""
    if given.added is None:
        return None
    try:
        own = layer.in_place(given.added)
        high_use = own.selection(_HIGH_USE if own.columns(_HIGH_USE) else None, "added")
        keys = {"id_field": None, "high_use": _HIGH_USE if own.has(high_use) else None}
        how = given.but(**keys, right_of_way_field=own.column(None, "", [_WIDTH]))
        added = _FileFeatures(own, how, None, by_hand=True)
        if shapeless := [feature.name for feature in added.features if feature.shape.is_empty]:
            raise LayerError(f"Draw {some_of(shapeless)}. {NO_SHAPE}")
    except LayerError as error:
        raise LayerError("In " + setting(layer.key, "added") + ": " + str(error), "added") from None
    if added.features:
        names = listed(quoted(feature.name) for feature in added.features)
        layer.notes += [*own.notes, f"Added by hand to the {layer.title} layer: {names}."]
    return added


def filled(feature: Feature) -> Feature:
    """With the ground inside it, if it is drawn as a closed line."""
    if not lines_in(feature.shape) or (area := as_area(feature.shape)) is None:
        return feature
    return replace(feature, shape=with_the_rest(mended(area)[0], feature.shape))


def filled_if_nearly_closed(feature: Feature) -> Feature:
    """An area that is traced as a path often ends short of where it began."""
    points = list(feature.shape.coords) if isinstance(feature.shape, shapely.LineString) else []
    if len(points) > 3 and 0 < math.dist(points[0], points[-1]) <= _NEARLY_CLOSED * feature.shape.length:
        feature = replace(feature, shape=shapely.LineString([*points, points[0]]))
    return filled(feature)


def _shape(layer: OpenLayer, given: FeatureLayer, name: str, shape: Shape) -> Shape:
    """Polygons made sound, and closed lines made polygons where they can be nothing else."""
    if isinstance(shape, shapely.Point) or (isinstance(shape, shapely.LineString) and not layer.dataset.is_drawing):
        return shape
    widthless = isinstance(given, RoadLayer) and given.right_of_way_ft is None and not given.right_of_way_field
    outlines = layer.dataset.is_drawing and (widthless or layer.key in (*_WATERS, "neighbors"))
    area = as_area(shape) if outlines or shapely.get_dimensions(shape) == 2 else None
    if area is None:
        return shape
    sound, flaw = mended(area)
    if flaw:
        layer.notes.append(
            f"In the {layer.title} layer, the polygon of {quoted(name)} is invalid: {flaw}. "
            "All that it encloses is counted. Ask the layer's maker to fix it."
        )
    return with_the_rest(sound, shape)


def _widened(
    layer: OpenLayer, roads: Sequence[Feature], rows: Sequence[LayerRow], given: RoadLayer, column: str | None
) -> Iterator[Feature]:
    lacking, widthless = [], False
    for road, row in zip(roads, rows, strict=True):
        if not (isinstance(road.shape, shapely.LineString) or lines_in(road.shape)):
            yield road
            continue
        try:
            width = (None if is_blank(row[column]) else parse_number(row[column], FEET)) or given.right_of_way_ft
        except ValueError as error:
            raise LayerError(f"The width of {road.name}: " + str(error), "right_of_way_field") from None
        if width is None:
            lacking.append(road.name)
        widthless |= width == 0
        yield replace(road, margin_ft=float(width or 0) / 2)
    if lacking and not given.fetched:
        which = (
            f"{column} gives no width for {listed(list(dict.fromkeys(lacking))[:5])}"
            if column
            else "These are centrelines"
        )
        cure = "Give its full width under " + setting("roads", _WIDTH) + "."
        raise LayerError(f"{which}, and setbacks run to the right-of-way. " + cure, _WIDTH)
    if widthless:
        layer.notes.append(
            "The right-of-way is given as 0 ft wide, so the lines of the roads layer are taken for its edges. "
            "If they are centrelines, every distance to a road is too long."
        )
