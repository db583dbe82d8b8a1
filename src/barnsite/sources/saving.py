"""What was fetched, as ordinary files and as the answers by which an application takes it in."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pyogrio.raw
import shapely
from pyogrio.errors import DataLayerError, DataSourceError

from barnsite.core.errors import refusal
from barnsite.core.words import counted, number
from barnsite.files.disk import replacing, write_bytes
from barnsite.geo.systems import as_array
from barnsite.sources.arcgis import SYSTEM, ServedFeature
from barnsite.sources.catalog import RECIPES
from barnsite.sources.directory import Service
from barnsite.sources.fetching import Area, Content, DesignStorm, Town
from barnsite.sources.images import AerialPhoto
from barnsite.sources.weather import Normals

Keep: TypeAlias = Callable[[Path], str]
"""Takes a file that was written, and gives the name by which an application finds it."""

_PLACES = {
    "geocoder": ("location",),
    "design_storm": ("nutrients", "storm_rain_in"),
    "precipitation": ("nutrients", "monthly_precipitation_in"),
    "elevation": ("site", "contours"),
}
_THE_USERS_OWN = ("facility", "overrides", "added", "right_of_way_ft", "sliver_ft")
"""The keys of a layer that outlast a new file. Its word that the layer is complete was about the old one."""


def place_of(key: str) -> tuple[str, ...]:
    """Where a service's answer goes in an application."""
    return _PLACES.get(key, ("site", key))


def answer_from(service: Service, content: Content, area: Area, folder: Path, keep: Keep, today: date) -> Any:
    """Plain data for that place. Any file is written into `folder`. A layer is never declared complete."""
    fetched = {"on": today.isoformat(), "credit": service.credit, "source": list(service.addresses)}
    match content:
        case Town():
            return ", ".join(filter(None, [area.address, content.name])) or None
        case DesignStorm():
            return float(content.inches)
        case Normals():
            return ", ".join(map(str, content.inches))
        case AerialPhoto():
            write_bytes(path := folder / f"imagery.{content.ending}", content.content)
            return {"file": keep(path), "crs": SYSTEM, "bounds": list(content.box), "fetched": fetched}
    write_records(path := folder / f"{place_of(service.key)[-1]}.gpkg", content)
    settings = {}
    if service.key in RECIPES:
        settings = RECIPES[service.key].settings(content)
        fetched["within"] = [",".join(f"{edge:.0f}" for edge in box) for box in area.boxes_for(service.key)]
    accuracy = {"accuracy_ft": service.accuracy_ft} if service.accuracy_ft else {}
    return {"file": keep(path), **settings, **accuracy, "fetched": fetched}


def renewed(old: object, new: Mapping[str, Any]) -> dict[str, Any]:
    """A layer's keys, with what its user has added to an earlier file."""
    return {key: old[key] for key in _THE_USERS_OWN if isinstance(old, Mapping) and key in old} | dict(new)


def summary(service: Service, content: Content) -> str:
    """What came, in a few words."""
    match content:
        case Town():
            return ", ".join(filter(None, [content.name, content.county and f"{content.county} County"])) or "No town"
        case DesignStorm():
            return f"{number(content.inches)} inches in the 25-year, 24-hour storm"
        case Normals():
            station = f"{content.station}, {counted(content.miles, 'mile')} away"
            return f"{number(sum(content.inches))} inches a year at {station}"
        case AerialPhoto():
            return "The farm and half a mile around it"
    if service.key == "elevation":
        return "A line for every 2 ft of height on the farm, and for every 10 ft around it"
    if not content:
        return "The service shows none here"
    recipe = RECIPES.get(service.key)
    left_out = sum(map(recipe.excludes, content)) if recipe else 0
    return counted(len(content) - left_out, "feature") + (
        f", and {left_out:,} {recipe.excluded}" if recipe and left_out else ""
    )


def write_records(path: Path, records: Sequence[ServedFeature]) -> None:
    names = list(dict.fromkeys(name for record in records for name in record.cells)) or ["name"]
    columns = [np.array([record.cells.get(name, "") for record in records], dtype=object) for name in names]
    shapes = as_array(None if record.shape.is_empty else record.shape for record in records)  # type: ignore[misc]
    with replacing(path) as scratch:
        try:
            options = {"layer": path.stem, "driver": "GPKG", "crs": SYSTEM, "geometry_type": "Unknown"}
            pyogrio.raw.write(scratch, shapely.to_wkb(shapes), columns, names, **options)
        except (DataSourceError, DataLayerError) as error:
            raise refusal(path, f"The layer cannot be written: {error}") from None
