"""The way in for a document, whether it is a YAML file, an exchange archive or the plain data of a form."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from barnsite.files.disk import Folder
from barnsite.files.documents.validating import Loaded, validate
from barnsite.files.source import Source
from barnsite.files.yaml.reading import read_yaml


def load(path: Path, *, confined: bool = False) -> Loaded:
    """A YAML file, or by its suffix the application in an exchange archive."""
    if path.suffix.lower() == ".zip":
        from barnsite.files.documents.archive import load_archive

        return load_archive(path, str(path))
    return validate(read_yaml(path), Folder(path.parent, confined))


def load_data(data: Mapping[str, Any], folder: Folder, name: str = "") -> Loaded:
    """The same as `load`, for a document that is held as plain data."""
    return validate(Source(name, dict(data)), folder)
