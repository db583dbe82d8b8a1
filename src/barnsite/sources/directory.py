"""Which service is asked for what."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias
from urllib.parse import urlsplit

import tomli

from barnsite.core.facts import Unknown
from barnsite.core.words import listed
from barnsite.geo.services import Services

TITLES = {
    "geocoder": "Addresses and towns",
    "parcels": "Parcels",
    "roads": "Roads",
    "navigable_lakes": "Lakes",
    "navigable_streams": "Streams",
    "neighbors": "Buildings",
    "private_wells": "Private wells",
    "community_wells": "Community wells",
    "floodplains": "Floodplains",
    "wetlands": "Wetlands",
    "soils": "Soils",
    "imagery": "Aerial photo",
    "elevation": "Elevation",
    "design_storm": "Design storm",
    "precipitation": "Monthly precipitation",
}
"""All that can be fetched, by its key in a services file."""
_USUAL = Path(__file__).with_name("usual.toml")


@dataclass(frozen=True, slots=True)
class Service:
    key: str
    addresses: tuple[str, ...]
    """A map layer is all of them together. For anything else, the first that answers is used."""
    credit: str
    accuracy_ft: int | None = None

    @property
    def title(self) -> str:
        return TITLES[self.key]

    @property
    def hosts(self) -> list[str]:
        return _hosts(self.addresses)


Directory: TypeAlias = dict[str, Service]
"""The services that may be asked, by their keys."""


def directory(services: Services | None = None) -> Directory:
    services = services or Services()
    usual = tomli.loads(_USUAL.read_text("utf-8")) if services.uses_defaults else {}
    found = {}
    for key in TITLES:
        named = getattr(services, key)
        if isinstance(named, Unknown) and key in usual:
            found[key] = Service(key, **usual[key] | {"addresses": tuple(usual[key]["addresses"])})
        elif not isinstance(named, Unknown) and named:
            found[key] = Service(key, named, credit=listed(_hosts(named)))
    return found


def who_learns_the_place(services: Directory) -> dict[str, list[str]]:
    """Each host that would be asked, with the titles of what it is asked for."""
    asked: dict[str, list[str]] = {}
    for service in services.values():
        for host in service.hosts:
            asked.setdefault(host, []).append(service.title)
    return asked


def _hosts(addresses: tuple[str, ...]) -> list[str]:
    return list(dict.fromkeys(urlsplit(address).hostname or "" for address in addresses))
