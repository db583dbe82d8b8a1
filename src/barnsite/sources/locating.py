"""From an address, a point or a parcel number to the parcels that may be the farm."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import shapely

from barnsite.core.counties import parse_county
from barnsite.core.errors import InputError, Problem
from barnsite.core.words import fold, quoted
from barnsite.geo.systems import LONGITUDE_LATITUDE, Shape, grown, reaches, reproject
from barnsite.sources.arcgis import SYSTEM, FeatureService, ServedFeature, sql_text, within
from barnsite.sources.census import geocode
from barnsite.sources.client import Client, ServiceError, first_to_answer
from barnsite.sources.directory import TITLES, Directory, Service

COLUMNS = ("PARCELID", "OWNERNME1", "OWNERNME2", "PSTLADRESS", "SITEADRESS", "PLACENAME", "CONAME", "PROPCLASS")
_AROUND_AN_ADDRESS_M = 400
"""A geocoder places an address along its road by its number, and in the country that can be far off."""
_AROUND_A_POINT_M = 30
"""Enough to step off a road."""
_OFFERED = 8


class NotFoundError(InputError):
    """The farm was not found. The message says what to try."""

    def __init__(self, message: str) -> None:
        super().__init__([Problem("", message)])


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """What a user typed to find a farm or, with a county alone, a whole county."""

    address: str | None = None
    point: tuple[float, float] | None = None
    """Latitude and longitude."""
    parcel: str | None = None
    county: str | None = None

    @property
    def is_a_county(self) -> bool:
        return self.county is not None and self == Whereabouts(county=self.county)

    @property
    def is_plain(self) -> bool:
        """Whether it gives just one way to find the place."""
        ways = [way for way in (self.address, self.point, self.parcel) if way]
        return self.is_a_county or (len(ways) == 1 and (self.county is not None or not self.parcel))

    @property
    def found_through(self) -> tuple[str, ...]:
        """The keys of the services that finding it takes."""
        return ("geocoder", "parcels") if self.address else ("parcels",)


@dataclass(frozen=True, slots=True)
class Candidate:
    """A parcel for the user to confirm."""

    number: str
    county: str | None
    owner: str
    address: str
    town: str
    shape: Shape

    @classmethod
    def of(cls, record: ServedFeature) -> "Candidate":
        cell = {name: record.cells.get(name, "") for name in COLUMNS}
        county = parse_county.find(cell["CONAME"])
        return cls(cell["PARCELID"], county, cell["OWNERNME1"], cell["SITEADRESS"], cell["PLACENAME"], record.shape)

    def __str__(self) -> str:
        return ", ".join(filter(None, [f"Parcel {self.number}", self.owner, self.address, self.town]))


class Locator:
    def __init__(self, client: Client, services: Directory) -> None:
        self._client, self._services = client, services

    @property
    def parcel_service(self) -> Service:
        return self._service("parcels", "a farm")

    def find(self, place: Whereabouts) -> list[Candidate]:
        """The parcels that may be the farm's, the likeliest first."""
        if place.address:
            return self._by_address(place.address)[:_OFFERED]
        if place.point:
            return self._near(*place.point, _AROUND_A_POINT_M)[:_OFFERED]
        assert place.parcel and place.county, "the place is plain"
        return [self._by_number(place.parcel.strip(), place.county)]

    def _by_address(self, address: str) -> list[Candidate]:
        """A parcel with that house number comes first, and then the nearest."""
        service = self._service("geocoder", "an address")
        try:
            matches = first_to_answer(service.addresses, lambda url: geocode(self._client, url, address))
        except ServiceError as error:
            raise NotFoundError(f"The address could not be looked up. {error} Try the parcel number.") from None
        if not matches:
            raise NotFoundError(f"{quoted(address)} was not found. Add the city and WI, or try the parcel number.")
        near = self._near(matches[0].latitude, matches[0].longitude, _AROUND_AN_ADDRESS_M)
        return sorted(near, key=lambda parcel: _house_number(parcel.address) != _house_number(address))

    def _by_number(self, number: str, county: str) -> Candidate:
        """As it was typed or, failing that, without its punctuation. Numbers repeat from county to county."""
        spellings = ", ".join(map(sql_text, dict.fromkeys([number, re.sub(r"[\W_]", "", number)])))
        found = self._parcels(lambda layer: {"where": f"{layer.require('PARCELID')} IN ({spellings})"})
        ours = [each for each in found if fold(each.number) == fold(number) and _lies_in(each, county)]
        if not ours:
            raise NotFoundError(
                f"{county} County has no parcel {quoted(number)}. Type it as it is on the tax bill, or try the address."
            )
        return replace(ours[0], county=county, shape=shapely.GeometryCollection([each.shape for each in ours]))

    def _near(self, latitude: float, longitude: float, metres: float) -> list[Candidate]:
        in_range = abs(latitude) <= 90 and abs(longitude) <= 180
        point = reproject(shapely.Point(longitude, latitude), LONGITUDE_LATITUDE, SYSTEM) if in_range else None
        if point is None or not reaches(point.bounds, SYSTEM):
            raise NotFoundError(
                f"{latitude:g}, {longitude:g} is not in Wisconsin. Latitude comes first, and longitude is negative."
            )
        found = self._parcels(lambda _: within(grown(point.bounds, metres)))
        # The state's layer labels roads, waters and gaps with a word in place of a number.
        if not (parcels := [each for each in found if any(map(str.isdigit, each.number))]):
            raise NotFoundError("No tax parcel is mapped there. Try a point inside the farm, or its parcel number.")
        distinct: dict[tuple[str, str | None], Candidate] = {}
        for parcel in sorted(parcels, key=lambda parcel: parcel.shape.distance(point)):
            distinct.setdefault((parcel.number, parcel.county), parcel)  # a road may cut a parcel into pieces
        return list(distinct.values())

    def _parcels(self, query: Callable[[FeatureService], Mapping[str, object]]) -> list[Candidate]:
        try:
            layers = [FeatureService(self._client, url) for url in self.parcel_service.addresses]
            for layer in layers:
                layer.require("PARCELID")
            records = [record for layer in layers for record in layer.records([query(layer)], COLUMNS)]
        except ServiceError as error:
            raise NotFoundError(f"The parcel service did not send the farm's parcel. {error}") from None
        return [Candidate.of(record) for record in records if record.shape.area]

    def _service(self, key: str, to_find: str) -> Service:
        if key not in self._services:
            raise NotFoundError(f"No service is named for {TITLES[key].lower()}, so {to_find} cannot be found.")
        return self._services[key]


def _lies_in(parcel: Candidate, county: str) -> bool:
    return parcel.county == county if parcel.county else reaches(parcel.shape.bounds, SYSTEM, county)


def _house_number(address: str) -> str:
    """Such as `E7410`, which is how most Wisconsin counties number their rural roads."""
    return fold(next(iter(address.split()), ""))
