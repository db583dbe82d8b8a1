"""Fetching every layer of an area side by side. One that fails is reported, and the others still come."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeAlias

from barnsite.geo.systems import LONGITUDE_LATITUDE, Bounds, Shape, grown, reproject
from barnsite.sources import census, images, soils, weather
from barnsite.sources.arcgis import SYSTEM, FeatureService, ServedFeature, within
from barnsite.sources.catalog import RECIPES
from barnsite.sources.client import Client, ServiceError, first_to_answer
from barnsite.sources.directory import Service
from barnsite.sources.images import Raster

_CLOSE_UP_M = 400
"""Soils, the photo and elevations are needed only on the farm's own land and just around it."""


@dataclass(frozen=True, slots=True)
class Area:
    land: Shape
    """The farm's own land, or a box around the county."""
    margin_m: float
    """How far beyond that any rule or map looks."""
    station: str = ""
    """The weather station whose normals are wanted."""
    is_county: bool = False

    @property
    def box(self) -> Bounds:
        return grown(self.land.bounds, self.margin_m)

    @property
    def degrees(self) -> tuple[float, float]:
        """The longitude and latitude of its middle."""
        middle = reproject(self.land.representative_point(), SYSTEM, LONGITUDE_LATITUDE)
        return middle.x, middle.y


@dataclass(frozen=True, slots=True)
class Town:
    name: str
    county: str | None


@dataclass(frozen=True, slots=True)
class DesignStorm:
    inches: Decimal


@dataclass(frozen=True, slots=True)
class Normals:
    inches: Sequence[Decimal]
    """Of precipitation, from January to December."""


Content: TypeAlias = list[ServedFeature] | Raster | Town | DesignStorm | Normals


@dataclass(frozen=True, slots=True)
class Fetched:
    service: Service
    content: Content | ServiceError


def fetch_all(client: Client, services: Collection[Service], area: Area) -> Iterator[Fetched]:
    """Each as soon as it has come or failed."""
    with ThreadPoolExecutor(max(len(services), 1)) as pool:
        asked = [pool.submit(fetch_one, client, service, area) for service in services]
        yield from (each.result() for each in as_completed(asked))


def fetch_one(client: Client, service: Service, area: Area) -> Fetched:
    try:
        if service.key in RECIPES:
            return Fetched(service, map_layer(client, service, lambda _: within(area.box)))
        return Fetched(service, first_to_answer(service.addresses, lambda url: _other(client, service.key, url, area)))
    except ServiceError as error:
        return Fetched(service, error)


def map_layer(
    client: Client, service: Service, query: Callable[[FeatureService], Mapping[str, object]]
) -> list[ServedFeature]:
    """All of a service's layers together. If one fails none is kept, or it might seem that nothing is near."""
    recipe = RECIPES[service.key]

    def part(address: str) -> list[ServedFeature]:
        layer = FeatureService(client, address)
        return [recipe.tidied(record) for record in layer.records(query(layer), recipe.columns)]

    with ThreadPoolExecutor(len(service.addresses)) as pool:
        records = [record for each in pool.map(part, service.addresses) for record in each]
    if service.key == "floodplains" and not records:  # where floods are mapped, land outside them has a zone too
        raise ServiceError("It has no flood map for this place.")
    return records


def _other(client: Client, key: str, address: str, area: Area) -> Content:
    close_up = grown(area.land.bounds, _CLOSE_UP_M)
    match key:
        case "soils":
            return soils.soils(client, address, close_up)
        case "imagery":
            return images.raster(client, address, close_up, "jpg")
        case "elevation":
            return images.raster(client, address, close_up, "tif")
        case "geocoder":
            return Town(*census.town_and_county(client, address, *area.degrees))
        case "design_storm":
            return DesignStorm(weather.design_storm_in(client, address, *area.degrees))
        case _:
            return Normals(weather.monthly_precipitation_in(client, address, area.station))
