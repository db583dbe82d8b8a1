"""Trying every service once, at a place that is nobody's farm, to learn which has moved."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import shapely

from barnsite.sources.client import Client, NotMappedError, ServiceError
from barnsite.sources.directory import Directory
from barnsite.sources.fetching import Area, Fetched, fetch_all

PLACE = "Capitol Square in Madison"
_CAPITOL = Area(shapely.box(570_000, 289_200, 570_200, 289_400), margin_m=300)


@dataclass(frozen=True, slots=True)
class ServiceTrial:
    key: str
    address: str
    works: bool
    verdict: str
    """In words, which follow the service's title."""


def try_each(client: Client, services: Directory) -> Iterator[ServiceTrial]:
    """One for each address."""
    singly = [replace(service, addresses=(address,)) for service in services.values() for address in service.addresses]
    return map(_trial, fetch_all(client, singly, _CAPITOL))


def _trial(tried: Fetched) -> ServiceTrial:
    key, (address,), error = tried.service.key, tried.service.addresses, tried.content
    if isinstance(error, NotMappedError) or not isinstance(error, ServiceError):
        return ServiceTrial(key, address, True, "answers")
    return ServiceTrial(
        key, address, False, f"{'seems to have moved' if error.has_moved else 'does not answer'}. {error}"
    )
