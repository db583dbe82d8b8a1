"""What is asked of each map service, and how its layer is then named in an application."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from barnsite.sources import locating
from barnsite.sources.arcgis import ServedFeature


@dataclass(frozen=True, slots=True)
class LayerRecipe:
    names: tuple[str, ...]
    """The columns that may name a feature. The first that is filled in becomes its `name`."""
    others: tuple[str, ...] = ()
    selections: Mapping[str, Mapping[str, Sequence[str]]] = field(default_factory=dict)
    """Such as what to `exclude`. Each is written into the application only for the values that occur."""

    @property
    def columns(self) -> tuple[str, ...]:
        return (*self.names, *self.others)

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


_WELLS = LayerRecipe(("WI_UNIQUE_WELL_NO", "NAME"), ("WELL_STATUS", "LOCATION_METHOD"))
RECIPES = {
    "parcels": LayerRecipe((), locating.COLUMNS),
    "roads": LayerRecipe(
        ("NAME", "FULLNAME", "ST_LABL_NM", "ROAD_NAME"),
        ("MTFCC", "ROAD_TYPE"),
        {"exclude": {"MTFCC": ["S1740"], "ROAD_TYPE": ["PRIVATE"]}},
    ),
    "navigable_lakes": LayerRecipe(("WATERBODY_NAME", "GNIS_NAME", "NAME")),
    "navigable_streams": LayerRecipe(("RIVER_SYS_NAME", "GNIS_NAME", "NAME")),
    "neighbors": LayerRecipe(
        ("PROP_ADDR", "ADDRESS", "FULLADDR", "NAME"),
        ("OCC_CLS", "PRIM_OCC"),
        {"exclude": {"OCC_CLS": ["Agriculture"]}, "high_use": {"OCC_CLS": ["Education"]}},
    ),
    "private_wells": _WELLS,
    "community_wells": _WELLS,
    "floodplains": LayerRecipe(("FLD_ZONE", "NAME"), ("ZONE_SUBTY", "SFHA_TF"), {"exclude": {"SFHA_TF": ["F"]}}),
    "wetlands": LayerRecipe(("NAME",)),
}


FOR_SCREENING = tuple(key for key in RECIPES if key != "neighbors")
"""What is fetched of a whole county."""
