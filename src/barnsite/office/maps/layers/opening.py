"""Opening one stored layer by itself."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from barnsite.core.words import fold
from barnsite.files.disk import Folder
from barnsite.files.layers.datasets import LayerError
from barnsite.files.layers.layer import OpenLayer
from barnsite.office import store
from barnsite.office.maps.models import CountyLayer
from barnsite.siting.documents.site import Layer


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="barnsite-", ignore_cleanup_errors=True) as scratch:
        yield Path(scratch)


@contextmanager
def opened(role: str, given: Layer, county: str, folder: Folder | None = None) -> Iterator[OpenLayer]:
    """Raises `LayerError`."""
    with scratch_folder() as scratch:
        yield OpenLayer(role, given, county, folder or store.folder(), scratch)


def others_in_its_file(layer: CountyLayer) -> list[str]:
    """The names of the file's layers that the office does not use for this county."""
    alike = CountyLayer.objects.filter(county=layer.county, block__file=layer.block["file"]).exclude(role=layer.role)
    used = {fold(each.block.get("layer") or each.role) for each in alike}
    given = Layer.model_validate({key: layer.block.get(key) for key in ("file", "layer", "crs")})
    if not (given.file or "").lower().endswith((".gpkg", ".zip")):
        return []
    with suppress(LayerError), opened(layer.role, given, layer.county) as it:
        return [part.name for part in it.rest_of_file if fold(part.name) not in used]
    return []  # saving the form says what is wrong with the file
