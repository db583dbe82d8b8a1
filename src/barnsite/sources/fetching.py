"""Fetching every layer of an area side by side. One that fails is reported, and the others still come."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeAlias

import shapely

from barnsite.geo.systems import LONGITUDE_LATITUDE, Bounds, Shape, grown, reproject
from barnsite.sources import census, contours, images, soils, weather
from barnsite.sources.arcgis import SYSTEM, FeatureService, Headway, ServedFeature, within
from barnsite.sources.catalog import FOR_FIELDS, RECIPES
from barnsite.sources.client import Client, ServiceError, first_to_answer
from barnsite.sources.directory import Service
from barnsite.sources.images import AerialPhoto
from barnsite.sources.weather import Normals

_CLOSE_UP_M = 160
"""Soils and close contours are needed only on the farm's own land and just around it."""
_HALF_A_MILE_M = 805
"""No home that is farther off counts, and no well or water that is farther off bears on a field."""


@dataclass(frozen=True, slots=True)
class Area:
    land: Shape
    """The farm's own land, or a box around the county."""
    margin_m: float
    """How far beyond that any rule or map looks."""
    station: str = ""
    """The weather station whose normals are wanted, if not the nearest."""
    is_county: bool = False
    fields: tuple[Shape, ...] = ()
    address: str = ""
    """That of the farm's parcel, if it has one."""

    @property
    def box(self) -> Bounds:
        return grown(self.land.bounds, self.margin_m)

    @property
    def degrees(self) -> tuple[float, float]:
        """The longitude and latitude of its middle."""
        middle = reproject(self.land.representative_point(), SYSTEM, LONGITUDE_LATITUDE)
        return middle.x, middle.y

    def boxes_for(self, key: str) -> list[Bounds]:
        """Fields that lie close together share a box."""
        fields = self.fields if key in FOR_FIELDS else ()
        around = (shapely.box(*grown(field.bounds, _HALF_A_MILE_M)) for field in fields)
        afield = shapely.union_all([box for box in around if not shapely.box(*self.box).covers(box)])
        return [self.box, *(group.bounds for group in shapely.get_parts(afield))]


@dataclass(frozen=True, slots=True)
class Town:
    name: str
    county: str | None


@dataclass(frozen=True, slots=True)
class DesignStorm:
    inches: Decimal


Content: TypeAlias = list[ServedFeature] | AerialPhoto | Town | DesignStorm | Normals
Queries: TypeAlias = Callable[[FeatureService], Sequence[Mapping[str, object]]]


@dataclass(frozen=True, slots=True)
class Fetched:
    service: Service
    content: Content | ServiceError


def fetch_all(client: Client, services: Collection[Service], area: Area) -> Iterator[Fetched]:
    """Each as soon as it has come or failed."""
    return (fetched for batch in in_batches(client, services, area) for fetched in batch)


def in_batches(
    client: Client,
    services: Collection[Service],
    area: Area,
    gather_seconds: float = 0,
    headway: Callable[[Service], Headway] = lambda _: Headway(),
) -> Iterator[list[Fetched]]:
    """What has come or failed, with whatever follows within a moment. So no slow service holds up the rest."""
    with ThreadPoolExecutor(max(len(services), 1)) as pool:
        asked = [pool.submit(fetch_one, client, service, area, headway(service)) for service in services]
        while asked:
            wait(asked, return_when=FIRST_COMPLETED)
            ended = wait(asked, gather_seconds).done
            yield [each.result() for each in asked if each in ended]
            asked = [each for each in asked if each not in ended]


def fetch_one(client: Client, service: Service, area: Area, headway: Headway | None = None) -> Fetched:
    try:
        if service.key in RECIPES:
            boxes = area.boxes_for(service.key)
            return Fetched(service, map_layer(client, service, lambda _: list(map(within, boxes)), headway))
        return Fetched(service, first_to_answer(service.addresses, lambda url: _other(client, service.key, url, area)))
    except ServiceError as error:
        return Fetched(service, error)


def map_layer(
    client: Client, service: Service, queries: Queries, headway: Headway | None = None
) -> list[ServedFeature]:
    """All of a service's layers together. If one fails none is kept, or it might seem that nothing is near."""
    recipe = RECIPES[service.key]

    def part(address: str) -> list[ServedFeature]:
        layer = FeatureService(client, address, headway)
        for column in recipe.required:
            layer.require(column)
        return [recipe.tidied(record) for record in layer.records(queries(layer), recipe.columns)]

    with ThreadPoolExecutor(len(service.addresses)) as pool:
        records = [record for each in pool.map(part, service.addresses) for record in each]
    recipe.check(records)
    return records


def _other(client: Client, key: str, address: str, area: Area) -> Content:
    close_up = grown(area.land.bounds, _CLOSE_UP_M)
    match key:
        case "soils":
            return soils.soils(client, address, close_up)
        case "imagery":
            return images.aerial_photo(client, address, grown(area.land.bounds, _HALF_A_MILE_M))
        case "elevation":
            return contours.contours(client, address, close_up, area.box)
        case "geocoder":
            return Town(*census.town_and_county(client, address, *area.degrees))
        case "design_storm":
            return DesignStorm(weather.design_storm_in(client, address, *area.degrees))
        case _:
            return weather.normals(client, address, *area.degrees, area.station)
