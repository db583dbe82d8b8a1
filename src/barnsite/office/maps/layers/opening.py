"""Opening one stored layer by itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from barnsite.files.disk import Folder
from barnsite.files.layers.layer import OpenLayer
from barnsite.office import store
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
