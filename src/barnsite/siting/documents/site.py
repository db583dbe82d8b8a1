"""The map layers from which distances are measured. This only names them; `files.layers` reads them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from pathlib import PureWindowsPath
from typing import Annotated, Any, ClassVar, Literal, TypeAlias

from pydantic import model_validator

from barnsite.core.messages import choice, in_files, say
from barnsite.core.parsers import is_blank, parse_number, parse_text
from barnsite.core.schema import (
    Block,
    Choice,
    Conflict,
    Day,
    Feet,
    Flag,
    Maybe,
    OrNone,
    Parsed,
    Several,
    SquareFeet,
    Text,
    ask,
    require,
)
from barnsite.core.words import fold, listed, quoted
from barnsite.siting.documents.distances import Target

LAYER_OF: Mapping[Target, str] = {
    "property_line": "parcels",
    "road": "roads",
    "private_well": "private_wells",
    "community_well": "community_wells",
    "navigable_lake": "navigable_lakes",
    "navigable_stream": "navigable_streams",
    "neighbor": "neighbors",
}
"""The key of the layer on which each distance is measured."""
FOR_FIELDS = ("restrictions", "other_parcels")
"""The keys of the layers that serve only to measure the fields."""
DRAWING_CHANGES = ("redrawn", "not_in_drawing", "drawn_as", "removed")
"""The keys by which an application departs from a drawing of its structures, which itself stays as it was given."""


def _parse_crs(raw: object) -> str:
    text = parse_text(raw)
    if fold(text) == "wgs84":
        return "EPSG:4326"
    if not (match := re.fullmatch(r"(epsg|esri)?(\d{4,6})", fold(text), re.ASCII)):
        raise ValueError(f"{quoted(raw)} is not an EPSG code. Write it as in EPSG:3071.")
    return f"{(match[1] or 'epsg').upper()}:{match[2]}"


def _parse_point(raw: object) -> tuple[float, ...]:
    numbers = raw if isinstance(raw, list | tuple) else parse_text(raw).split(",")
    if len(numbers) != 2:
        raise ValueError("Give latitude and longitude, as in [43.6571, -90.8563], or the layer's own x and y.")
    return tuple(float(parse_number(number, signed=True)) for number in numbers)


def _parse_edges(raw: object) -> tuple[float, ...]:
    numbers = raw if isinstance(raw, list | tuple) else parse_text(raw).split(",")
    edges = tuple(float(parse_number(number, signed=True)) for number in numbers)
    if len(edges) != 4 or edges[0] >= edges[2] or edges[1] >= edges[3]:
        raise ValueError("Give four numbers: the west, south, east and north edges, in that order.")
    return edges


def _parse_geojson(raw: object) -> object:
    if not raw or not isinstance(raw, Mapping | str):
        raise ValueError("This takes a GeoJSON FeatureCollection, Feature or geometry.")
    return raw


Crs: TypeAlias = Annotated[str, Parsed(_parse_crs, {"type": ["string", "number"], "x-kind": "text"})]
Point: TypeAlias = Annotated[tuple[float, ...], Parsed(_parse_point, {"type": ["array", "string"], "x-kind": "text"})]
Edges: TypeAlias = Annotated[tuple[float, ...], Parsed(_parse_edges, {"type": ["array", "string"], "x-kind": "text"})]
GeoJson: TypeAlias = Annotated[object, Parsed(_parse_geojson, {"type": ["object", "string"], "x-kind": "geojson"})]
Selection: TypeAlias = dict[Text, Several[Text]]
"""The features that have, in any of these columns, one of its values."""

Treatment: TypeAlias = Literal["left_out", "moved", "same_owner", "other_owner", "residence", "high_use", "confirmed"]
_LEFT_OUT = ["not navigable", "excluded", "excluded by agreement", "owned by operator", "private", "filled and sealed"]
_GEOJSON_MEMBERS = ("type", "features", "geometry", "geometries", "coordinates", "properties", "bbox", "name", "id")


class Override(Block):
    """What the user knows of one feature better than its layer does."""

    feature: Text = require("The feature's name as the review gives it, or a parcel's number or owner.")
    treat_as: Annotated[Treatment, Choice(dict.fromkeys(_LEFT_OUT, "left_out"))] = require("How is it to be treated?")
    reason: Text = require("Why?", hint="The review shows this.")
    to: Point | None = ask("If it is moved: its true latitude and longitude, or the layer's own x and y.", None)
    at: Point | None = ask(
        "Where the layer shows it: its latitude and longitude, or the layer's own x and y.",
        None,
        hint="This keeps the correction from being applied to another feature if the layer is replaced.",
    )
    added: Flag = ask(
        "Is it of a feature that was added by hand?",
        False,
        hint="This matters where the layer has one of the same name, which is otherwise the one that is corrected.",
    )
    one_piece: Flag | None = ask(
        "Is it only of the piece at that place?",
        None,
        hint="If not, or if you do not say, it is of every piece of a road or a water that has this name.",
    )

    def conflicts(self) -> Iterator[Conflict]:
        if self.one_piece and self.at is None:
            yield ("at",), "A correction of one piece needs the place of that piece."
        if (self.treat_as == "moved") != (self.to is not None):
            yield ("to",), "A feature that is moved needs its true place, and only a moved feature may be given one."


class Provenance(Block):
    """Where a fetched layer came from."""

    on: Day = require("When was it fetched?")
    credit: Text = require("Whose data is it?")
    source: Several[Text] = ask("The addresses of the services that gave it.", ())
    within: Several[Edges] = ask(
        "The boxes in which it was asked for, each as west, south, east and north in EPSG:3071.",
        (),
        hint="The layer says nothing of the ground beyond them.",
    )


class Layer(Block):
    """What every layer takes. A path alone stands for `file`, and GeoJSON alone for `geojson`."""

    TREATMENTS: ClassVar[tuple[Treatment, ...]] = ()

    file: Text | None = ask("A GeoPackage, Shapefile, File Geodatabase, GeoJSON, KML, KMZ, DXF or zip file.", None)
    geojson: GeoJson | None = ask("In place of a file: the GeoJSON itself.", None)
    layer: Text | None = ask("Which layer, where the file holds several?", None)
    unused_layers: Several[Text] = ask("Which of the file's other layers show nothing that matters?", ())
    crs: Crs | None = ask("The EPSG code of its coordinate system, if the file does not say.", None)
    id_field: Text | None = ask("Which column names each feature?", None)
    only: Selection | None = ask(
        "Which features are to be kept?", None, hint=in_files("Give their values, as in {TYPE: [HOUSE]}.")
    )
    exclude: Selection | None = ask(
        "Which features are to be left out?", None, hint=in_files("Give their values, as in {ROAD_TYPE: [PRIVATE]}.")
    )
    accuracy_ft: Feet | None = ask("How far off may its features be drawn?", None, hint="Closer calls advise a survey.")
    fetched: Provenance | None = ask("Where it came from, if it was fetched from a public service.", None)

    @model_validator(mode="wrap")
    @classmethod
    def _spell_out(cls, raw: object, validate: Any) -> Any:
        return validate({"file": raw} if isinstance(raw, str) else _geojson_apart(raw))

    def conflicts(self) -> Iterator[Conflict]:
        sources = [source for source in (self.file, self.geojson) if source is not None]
        if len(sources) > 1 or not (sources or getattr(self, "added", None) or getattr(self, "parcels", None)):
            yield (), "Give the layer either a file or geojson."
        for position, override in enumerate(getattr(self, "overrides", ())):
            if override.treat_as not in self.TREATMENTS:
                yield (
                    ("overrides", position, "treat_as"),
                    say("In this layer, use ", listed(map(choice, self.TREATMENTS), "or"), "."),
                )
            if override.added and not getattr(self, "added", None):
                yield ("overrides", position, "added"), "Nothing was added to this layer by hand."


def _geojson_apart(raw: object) -> object:
    """A layer's keys, with any GeoJSON that stands among them or under `file` moved to `geojson`."""
    if not isinstance(raw, Mapping):
        return raw
    if isinstance(raw.get("file"), Mapping):
        return {"geojson" if key == "file" else key: value for key, value in raw.items()}
    if is_blank(raw.get("type")):
        return raw
    own = {key for key in raw if key in _GEOJSON_MEMBERS or (key == "crs" and isinstance(raw[key], Mapping))}
    return {key: raw[key] for key in raw if key not in own} | {"geojson": {key: raw[key] for key in own}}


class StructureLayer(Layer):
    outline_sqft: dict[Text, SquareFeet] = ask(
        "Where the drawing allows several outlines for a structure: the area of the right one, under its id.", {}
    )
    redrawn: GeoJson | None = ask("GeoJSON of outlines to measure in place of the drawing's, each with its id.", None)
    not_in_drawing: Several[Text] = ask("The ids of structures that were added since, and are not sought in it.", ())
    drawn_as: dict[Text, Text] = ask("For a structure that was renamed: the drawing's name for it, under its id.", {})
    removed: Several[Text] = ask("The drawing's names for structures that were removed from the application.", ())
    typed_for_it: Several[Text] = ask(
        "The ids of structures whose typed distances were measured for this drawing.",
        (),
        hint="The office keeps an id here only until it has found that structure's outline.",
    )

    @property
    def is_changed(self) -> bool:
        return any(getattr(self, key) for key in DRAWING_CHANGES)

    @property
    def unchanged(self) -> "StructureLayer":
        return self.but(redrawn=None, not_in_drawing=(), drawn_as={}, removed=())

    def names_of(self, ids: Sequence[str]) -> dict[str, str]:
        """By its id, what the drawing calls each structure that it may show."""
        taken = {*self.not_in_drawing, *self.removed, *(self.drawn_as.get(id_) for id_ in ids)}
        return {id_: self.drawn_as.get(id_, id_) for id_ in ids if id_ in self.drawn_as or id_ not in taken}

    def names_sought(self, ids: Sequence[str]) -> list[str]:
        return list(dict.fromkeys([*self.names_of(ids).values(), *self.removed]))


class ParcelLayer(Layer):
    TREATMENTS = ("same_owner", "other_owner")

    facility: Several[Text] = ask("The numbers of the facility's parcels.", ())
    owner_field: Text | None = ask("Which column names the owner?", None, hint="The statewide schema needs none.")
    address_field: Text | None = ask("Which column holds the owner's mailing address?", None)
    sliver_ft: Feet = ask("The widest gap between one owner's parcels that is only a flaw of the map.", Decimal(5))
    overrides: Several[Override] = ask("Parcels whose owner is not as the layer spells it.", ())


class FeatureLayer(Layer):
    TREATMENTS: ClassVar[tuple[Treatment, ...]] = ("left_out", "moved", "confirmed")

    complete: Maybe[Flag] = ask("Does the layer show every one that is near the farm, and near any mapped fields?")
    complete_to_ft: Feet | None = ask("If it was checked only so far from the structures: how far?", None)
    unplaced_checked: Maybe[Flag] = ask(
        "If some features have no shape: have you checked that nothing near the farm is missed because of that?"
    )
    added: GeoJson | None = ask("GeoJSON of features that the layer lacks, each with a name.", None)
    overrides: Several[Override] = ask("Features that the layer has wrong, each with the reason.", ())


class RoadLayer(FeatureLayer):
    TREATMENTS = ("left_out",)

    right_of_way_ft: Feet | None = ask("For centrelines: the full width of the right-of-way.", None)
    right_of_way_field: Text | None = ask("The column that gives that width in feet, where it is filled in.", None)


class NeighborLayer(FeatureLayer):
    TREATMENTS = ("left_out", "moved", "residence", "high_use", "confirmed")

    high_use: Selection | None = ask(
        "Which are high-use buildings?",
        None,
        hint=in_files("Give their values, as in {TYPE: [SCHOOL]}. ") + "The rest are homes.",
    )


class FieldLayer(Layer):
    owner_field: Text | None = ask("Which column names the owner?", None, hint="A parcel layer's owner comes first.")
    parcels: Several[Text] = ask("The numbers of whole parcels that are fields, besides or instead of a layer.", ())
    parcels_are_cropland: Maybe[Flag] = ask(
        "Is all of each parcel that is taken for a field cropland or pasture?", hint="If not, draw its fields."
    )
    far_fields_checked: Maybe[Flag] = ask(
        "Does what the map says of wells, waters and wetlands hold for the fields far from the farm too?"
    )


class RestrictionLayer(FeatureLayer):
    name: Text | None = ask("What does it show, such as steep slopes?", None)
    winter_only: Flag = ask("Does it bar spreading only in winter?", False)
    distance_ft: Feet = ask("How far must manure keep from its features?", Decimal(0))

    @property
    def title(self) -> str:
        return self.name or self.layer or PureWindowsPath(self.file or "restricted ground").stem


class ContourLayer(Layer):
    elevation_field: Text | None = ask("Which column gives each line's elevation in feet?", None)


class PhotoLayer(Block):
    """An aerial photo, with north up in its own coordinate system."""

    file: Text = require("A JPEG or PNG file.")
    crs: Crs = require("The EPSG code of its coordinate system.")
    bounds: Edges = require("Its west, south, east and north edges in that system.")
    fetched: Provenance | None = ask("Where it came from, if it was fetched from a public service.", None)


class SiteLayers(Block):
    """The `site` block. A layer that is left out measures nothing, and `none` says that there is none near."""

    MOST: ClassVar[Mapping[str, int]] = dict.fromkeys(("restrictions", "other_parcels"), 50)

    structures: StructureLayer | None = ask("The outlines of the structures, each named by its id.", None)
    previous_structures: StructureLayer | None = ask("The outlines of altered structures before the alteration.", None)
    parcels: ParcelLayer | None = ask("The tax parcels, with their owners.", None)
    roads: OrNone[RoadLayer] = ask("Public roads, as centrelines or as right-of-way polygons.")
    private_wells: OrNone[FeatureLayer] = ask("Private wells, on anyone's land.")
    community_wells: OrNone[FeatureLayer] = ask("Community wells.")
    navigable_lakes: OrNone[FeatureLayer] = ask("Navigable lakes.")
    navigable_streams: OrNone[FeatureLayer] = ask("Navigable streams.")
    neighbors: OrNone[NeighborLayer] = ask("Residences and high-use buildings.")
    fields: FieldLayer | None = ask("The fields on which manure will be spread.", None)
    wetlands: OrNone[FeatureLayer] = ask("Wetlands that are not farmed, at the farmstead and on the fields.")
    floodplains: OrNone[FeatureLayer] = ask("Mapped floodplains.")
    soils: Layer | None = ask(
        "Soils, with their depths.", None, hint=in_files("Their columns are bedrock_ft and water_table_ft.")
    )
    imagery: PhotoLayer | None = ask("An aerial photo, which is drawn under the maps.", None)
    contours: ContourLayer | None = ask("Contour lines, which are drawn on the maps.", None)
    conduits: OrNone[FeatureLayer] = ask(
        "Sinkholes and other direct conduits to groundwater, near the farm or its fields."
    )
    restrictions: Several[RestrictionLayer] = ask("Other ground that may take no manure, all year or in winter.", ())
    other_parcels: Several[ParcelLayer] = ask("Other counties' parcels, which say who owns the fields there.", ())

    def conflicts(self) -> Iterator[Conflict]:
        for position in (position for position, layer in enumerate(self.other_parcels) if layer.facility):
            yield ("other_parcels", position, "facility"), "The facility's parcels belong in the main parcel layer."
