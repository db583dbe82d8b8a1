"""What is asked of each map service, and how its layer is then named in an application."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import shapely

from barnsite.sources import locating
from barnsite.sources.arcgis import ServedFeature
from barnsite.sources.client import NotMappedError, ServiceError


@dataclass(frozen=True, slots=True)
class LayerRecipe:
    dimensions: tuple[int, ...]
    """Of its shapes: 0 for points, 1 for lines and 2 for areas."""
    names: tuple[str, ...]
    """The columns that may name a feature. The first that is filled in becomes its `name`."""
    others: tuple[str, ...] = ()
    selections: Mapping[str, Mapping[str, Sequence[str]]] = field(default_factory=dict)
    """Such as what to `exclude`. Each is written into the application only for the values that occur."""
    excluded: str = ""
    """What those are that it excludes, to follow their number."""
    required: tuple[str, ...] = ()
    if_empty: str = ""
    """What is wrong if it has no feature, for a layer that has some wherever it is mapped."""

    @property
    def columns(self) -> tuple[str, ...]:
        return (*self.names, *self.others)

    def check(self, records: Sequence[ServedFeature]) -> None:
        """A service that numbers its layers anew gives another layer at the old address."""
        if self.if_empty and not records:
            raise NotMappedError(self.if_empty)
        kinds = {int(shapely.get_dimensions(record.shape)) for record in records if not record.shape.is_empty}
        if kinds and kinds.isdisjoint(self.dimensions):
            sent = ("points", "lines", "areas")[max(kinds)]
            raise ServiceError(
                f"It sent {sent}, which is the wrong kind of shape, so its address may now lead to a different layer.",
                has_moved=True,
            )

    def excludes(self, record: ServedFeature) -> bool:
        return any(record.cells.get(column) in values for column, values in self.selections.get("exclude", {}).items())

    def tidied(self, record: ServedFeature) -> ServedFeature:
        """With one column of names, whichever the service had."""
        name = next(filter(None, (record.cells.get(column, "") for column in self.names)), "")
        others = {column: record.cells[column] for column in self.others if column in record.cells}
        return ServedFeature(record.shape, ({"name": "" if name == "Unnamed" else name} if self.names else {}) | others)

    def settings(self, records: Sequence[ServedFeature]) -> dict[str, object]:
        settings: dict[str, object] = {}
        for key, selection in self.selections.items():
            occurring = {
                column: [value for value in values if any(record.cells.get(column) == value for record in records)]
                for column, values in selection.items()
            }
            if chosen := {column: values for column, values in occurring.items() if values}:
                settings[key] = chosen
        return settings


_WELLS = LayerRecipe((0,), ("WI_UNIQUE_WELL_NO", "NAME"), ("WELL_STATUS", "LOCATION_METHOD"))
RECIPES = {
    "parcels": LayerRecipe((2,), (), locating.COLUMNS, required=("PARCELID",), if_empty="It has no parcels there."),
    "roads": LayerRecipe(
        (1, 2),
        ("NAME", "FULLNAME", "ST_LABL_NM", "ROAD_NAME"),
        ("MTFCC", "ROAD_TYPE"),
        {"exclude": {"MTFCC": ["S1740"], "ROAD_TYPE": ["PRIVATE"]}},
        excluded="left out as private",
        if_empty="It has no roads there.",
    ),
    "navigable_lakes": LayerRecipe((1, 2), ("WATERBODY_NAME", "GNIS_NAME", "NAME")),
    "navigable_streams": LayerRecipe((1, 2), ("RIVER_SYS_NAME", "GNIS_NAME", "NAME")),
    "neighbors": LayerRecipe(
        (0, 2),
        ("PROP_ADDR", "ADDRESS", "FULLADDR", "NAME"),
        ("OCC_CLS", "PRIM_OCC"),
        {"exclude": {"OCC_CLS": ["Agriculture"]}, "high_use": {"OCC_CLS": ["Education"]}},
        excluded="left out as agricultural",
    ),
    "private_wells": _WELLS,
    "community_wells": _WELLS,
    "floodplains": LayerRecipe(
        (2,),
        ("FLD_ZONE", "NAME"),
        ("ZONE_SUBTY", "SFHA_TF"),
        {"exclude": {"SFHA_TF": ["F"]}},
        excluded="left out as outside the floodplain",
        if_empty="It has no flood map for this place.",
    ),
    "wetlands": LayerRecipe((0, 2), ("NAME",)),
}


FOR_SCREENING = tuple(key for key in RECIPES if key != "neighbors")
"""What is fetched of a whole county."""
FOR_FIELDS = tuple(key for key in FOR_SCREENING if key != "floodplains")
"""What is also fetched around a farm's fields."""
