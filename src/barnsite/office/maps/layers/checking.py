"""Trying a layer as a review will read it, so that what is wrong with it shows now and not in some farm's case."""

from barnsite.files.layers.datasets import LayerError
from barnsite.files.layers.features import read_features
from barnsite.office.maps.layers.opening import opened
from barnsite.office.maps.layers.parcels import ParcelFinder
from barnsite.office.paths import Data
from barnsite.siting.documents.site import ParcelLayer, SiteLayers

_SAMPLE = 50
_MOST_REMARKS = 3


def check_layer(county: str, role: str, block: Data) -> list[str]:
    """What there is to remark on. Raises `LayerError` if the layer cannot be used."""
    given = getattr(SiteLayers.model_validate({role: block}), role)
    with opened(role, given, county) as layer:
        if not isinstance(given, ParcelLayer):
            read_features(layer, given, None)
        elif not ParcelFinder(layer, given).first(_SAMPLE):
            raise LayerError("The layer holds points or lines, and parcels are areas. Is it the right file?")
    return layer.notes[:_MOST_REMARKS]
