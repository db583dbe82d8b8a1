"""A short name for exactly this input, by which a paper can be matched to the files that it came from."""

import hashlib
import json
import re
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path

from barnsite.core.errors import refusal
from barnsite.core.facts import Unknown
from barnsite.core.schema import Block
from barnsite.files.disk import Folder
from barnsite.files.documents.validating import Loaded

_DIGITS = 16
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d{1,20})?([eE][-+]?\d{1,2})?")
_SHAPEFILE_PARTS = (".shp", ".shx", ".dbf", ".prj", ".cpg")


def fingerprint(loaded: Loaded) -> str:
    """The start of a SHA-256 of what a document says and of the bytes of its map layers and attachments.

    How a value is spelled, the order of the keys and where a layer lies make no difference. So a file, its archive
    and every office that imports it agree.
    """
    document = loaded.document
    said = _said(document, loaded.folder)
    overruled = getattr(document, "other_filing_date", None)
    digits = hashlib.sha256(json.dumps([document.FORMAT, said, str(overruled)], sort_keys=True).encode()).hexdigest()
    return "-".join(digits[start : start + 4] for start in range(0, _DIGITS, 4))


def _said(value: object, folder: Folder) -> object:
    match value:
        case Block():
            return _keys_given(value, folder)
        case Mapping():
            return {str(key): _said(inner, folder) for key, inner in value.items()}
        case tuple() | list():
            return [_said(item, folder) for item in value]
        case Unknown() | None:
            return None
        case bool():
            return str(value).lower()
    text = str(value)  # inside GeoJSON, a number or a flag is text in a YAML file and itself in an office
    return f"{Decimal(text).normalize():f}" if _NUMBER.fullmatch(text) else text


def _keys_given(block: Block, folder: Folder) -> dict[str, object]:
    """A key that is left out counts for nothing, so that a format may gain keys."""
    given = {}
    for name, value in block:
        field = type(block).model_fields[name]
        is_left_out = isinstance(value, Unknown) or (not isinstance(field.default, Unknown) and value == field.default)
        if is_left_out or name == "format":
            continue
        said = _digests(value, folder) if name == "file" else _said(value, folder)
        if said or not field.default_factory:
            given[name] = said
    return given


def _digests(name: str, folder: Folder) -> list[str]:
    try:
        layer = folder.file(name)
    except ValueError:  # an attachment, which only the packet reads and so only the packet refuses
        return []
    if layer.is_dir():
        parts = [part for part in layer.rglob("*") if part.is_file() and part.suffix != ".lock"]
    elif layer.suffix.lower() in _SHAPEFILE_PARTS:
        parts = [p for p in layer.parent.iterdir() if p.stem == layer.stem and p.suffix.lower() in _SHAPEFILE_PARTS]
    else:
        parts = [layer]
    return sorted(map(_digest, parts))


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise refusal(path, f"The file cannot be read: {error.strerror}.") from None
