"""Which service is asked for what."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias
from urllib.parse import urlsplit

import tomli

from barnsite.core.facts import Unknown
from barnsite.core.words import listed
from barnsite.geo.services import Services

TITLES = {
    "geocoder": "Location",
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
    "elevation": "Contours",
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
    usual = usual_services() if services.uses_defaults else {}
    found = {}
    for key in TITLES:
        named = getattr(services, key)
        if isinstance(named, Unknown) and key in usual:
            found[key] = usual[key]
        elif not isinstance(named, Unknown) and named:
            found[key] = _named(key, named)
    return found


def usual_services() -> Directory:
    entries = tomli.loads(_USUAL.read_text("utf-8")).items()
    return {key: Service(key, **entry | {"addresses": tuple(entry["addresses"])}) for key, entry in entries}


def _named(key: str, addresses: tuple[str, ...]) -> Service:
    """A service that has moved within its host is still the same people's, and as inexact."""
    usual = usual_services().get(key)
    if usual and usual.hosts == _hosts(addresses):
        return replace(usual, addresses=addresses)
    return Service(key, addresses, credit=listed(_hosts(addresses)))


def who_learns_the_place(services: Directory) -> dict[str, list[str]]:
    """Each host that would be asked, with the titles of what it is asked for."""
    asked: dict[str, list[str]] = {}
    for service in services.values():
        for host in service.hosts:
            asked.setdefault(host, []).append(service.title)
    return asked


def _hosts(addresses: tuple[str, ...]) -> list[str]:
    return list(dict.fromkeys(urlsplit(address).hostname or "" for address in addresses))
