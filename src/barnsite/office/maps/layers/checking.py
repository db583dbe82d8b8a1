"""Trying a layer as a review will read it, so that what is wrong with it shows now and not in some farm's case."""

from collections.abc import Iterator
from dataclasses import dataclass

from barnsite.core.accounts import InputAccount
from barnsite.core.messages import in_words
from barnsite.core.words import counted
from barnsite.files.layers.datasets import LayerError
from barnsite.files.layers.features import read_features
from barnsite.office.maps.layers.opening import opened
from barnsite.office.maps.layers.parcels import ParcelFinder
from barnsite.office.maps.layers.queries import Query, idle_values, queries_about
from barnsite.office.paths import Data
from barnsite.reports.review.outline import left_out_in_words
from barnsite.siting.documents.site import ParcelLayer, SiteLayers

_SAMPLE = 50
_MOST_PARCELS = 60_000
"""A larger layer is not read whole. Each farm's review accounts for the part that is near it."""
_MOST_REMARKS = 3


@dataclass(frozen=True, slots=True)
class CheckedLayer:
    remarks: list[str]
    account: list[str]
    """What became of its features, in sentences."""
    queries: list[Query]


def check_layer(county: str, role: str, block: Data) -> CheckedLayer:
    """Raises `LayerError` if the layer cannot be used."""
    given = getattr(SiteLayers.model_validate({role: block}), role)
    queries, idle = list[Query](), list[str]()
    with opened(role, given, county) as layer:
        if not isinstance(given, ParcelLayer):
            idle += idle_values(layer, given.exclude)
            queries += queries_about(layer, given, read_features(layer, given, None))
        elif not (parcels := ParcelFinder(layer, given)).first(_SAMPLE):
            raise LayerError("The layer holds points or lines, and parcels are areas. Is it the right file?")
        elif layer.dataset.count <= _MOST_PARCELS:
            parcels.all()
    told = [line for account in layer.accounts for line in _told(account)]
    return CheckedLayer(idle + layer.notes[:_MOST_REMARKS], told + idle, queries)


def _told(account: InputAccount) -> Iterator[str]:
    yield f"{account.used:,} of {counted(account.given, account.noun)} can be used."
    yield from (in_words("Left out: " + left_out_in_words(item)) for item in account.left_out)
