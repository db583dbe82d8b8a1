"""The Census Bureau's geocoder: where an address is, and in which town and county a point lies."""

import re
from dataclasses import dataclass

from barnsite.core.counties import parse_county
from barnsite.sources.client import Client, shown, unexpected_replies

_KIND_LAST = re.compile(r"^(.+) (town|village|city)$")
_CURRENT = {"benchmark": "Public_AR_Current", "format": "json"}


@dataclass(frozen=True, slots=True)
class Geocoded:
    """A point on the road in front of an address, which may be some way from the farm itself."""

    address: str
    longitude: float
    latitude: float


def geocode(client: Client, service: str, address: str) -> list[Geocoded]:
    with unexpected_replies():
        reply = client.json(f"{service}/locations/onelineaddress", {"address": address, **_CURRENT})
        return [
            Geocoded(shown(match.get("matchedAddress", address)), *(float(match["coordinates"][axis]) for axis in "xy"))
            for match in reply["result"]["addressMatches"]
        ]


def town_and_county(client: Client, service: str, longitude: float, latitude: float) -> tuple[str, str | None]:
    """The town as people name it, such as `Town of Coon`; empty if it has none."""
    query = {"x": f"{longitude:.6f}", "y": f"{latitude:.6f}", "vintage": "Current_Current", **_CURRENT}
    with unexpected_replies():
        found = client.json(f"{service}/geographies/coordinates", query)["result"]["geographies"]
        town, county = ((found.get(kind) or [{"NAME": ""}])[0]["NAME"] for kind in ("County Subdivisions", "Counties"))
        return _KIND_LAST.sub(lambda found: f"{found[2].title()} of {found[1]}", shown(town)), parse_county.find(
            shown(county)
        )
