"""Trying every service once, at a place that is nobody's farm, to learn which has moved."""

from collections.abc import Iterator
from dataclasses import replace

import shapely

from barnsite.sources.client import Client
from barnsite.sources.directory import Directory
from barnsite.sources.fetching import Area, Fetched, fetch_all

_CAPITOL = Area(shapely.box(570_000, 289_200, 570_200, 289_400), margin_m=100, station="USW00014837")
"""Capitol Square in Madison, and the weather station at the city's airport."""


def try_each(client: Client, services: Directory) -> Iterator[Fetched]:
    """One result for each address."""
    singly = [replace(service, addresses=(address,)) for service in services.values() for address in service.addresses]
    return fetch_all(client, singly, _CAPITOL)
