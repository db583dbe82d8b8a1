"""A short name for exactly this input, by which a paper can be matched to the files that it came from."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from barnsite.core.errors import refusal
from barnsite.files.documents.validating import Loaded

_DIGITS = 16
_SHAPEFILE_PARTS = (".shp", ".shx", ".dbf", ".prj", ".cpg")


def fingerprint(loaded: Loaded) -> str:
    """The start of a SHA-256 of the document's values, the files read into it, and the bytes of its map layers."""
    digest = hashlib.sha256(json.dumps(loaded.source.data, default=str, skipkeys=True).encode())
    for path in _layer_files(loaded):
        try:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        except OSError as error:
            raise refusal(path, f"The file cannot be read: {error.strerror}.") from None
    digits = digest.hexdigest()
    return "-".join(digits[start : start + 4] for start in range(0, _DIGITS, 4))


def _layer_files(loaded: Loaded) -> Iterator[Path]:
    names = (getattr(layer, "file", None) for _, layer in getattr(loaded.document, "site", None) or ())
    for name in dict.fromkeys(filter(None, names)):
        path = loaded.folder.file(name)
        if path.is_dir():
            parts = [part for part in path.rglob("*") if part.is_file() and part.suffix != ".lock"]
        elif path.suffix.lower() in _SHAPEFILE_PARTS:
            parts = [p for p in path.parent.iterdir() if p.stem == path.stem and p.suffix.lower() in _SHAPEFILE_PARTS]
        else:
            parts = [path]
        yield from sorted(parts, key=Path.as_posix)
