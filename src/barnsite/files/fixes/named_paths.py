"""The paths by which an application names its other files."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from barnsite.core.errors import refusal
from barnsite.core.parsers import is_blank, is_none
from barnsite.core.schema import marks_of
from barnsite.core.words import fold
from barnsite.files.yaml.reading import read_yaml
from barnsite.siting.documents.application import Application


def repoint(data: dict[str, Any], old_folder: Path, folder: Path) -> None:
    """Makes each relative path lead from another folder to the same file."""
    for holder, key in _paths(data):
        holder[key] = _seen_from(folder, old_folder, holder[key])


def check_not_an_input(out: Path, application: Path) -> None:
    """Refuses to write over the application or any file that it names."""
    named = (holder[key].replace("\\", "/") for holder, key in _paths(read_yaml(application).data))
    inputs = [application, *(application.parent / name for name in named)]
    if out.exists() and any(path.exists() and out.samefile(path) for path in inputs):
        raise refusal(out, "The application is read from this file, so it was left as it is. Give another name.")


def _paths(data: dict[str, Any]) -> Iterator[tuple[Any, Any]]:
    """Each mapping or list that holds a path, with the key or the position."""
    included = {fold(key) for key, marks in marks_of(Application).items() if "file" in marks}
    spots: list[tuple[Any, Any]] = []
    for key, value in data.items():
        if fold(key) in included:
            spots += [(value, position) for position in range(len(value))] if isinstance(value, list) else [(data, key)]
        elif fold(key) == "nutrients" and isinstance(value, dict):
            spots += [(value, name) for name in value if fold(name) == "spreadingland"]
        elif fold(key) == "site" and isinstance(value, dict):
            spots += [spot for name in value for spot in _layer_paths(value, name)]
    for holder, key in spots:
        if isinstance(name := holder[key], str) and not is_blank(name) and not is_none(name):
            yield holder, key


def _layer_paths(holder: Any, key: Any) -> list[tuple[Any, Any]]:
    """Of a layer, which may be its path alone, or of a list of layers."""
    if isinstance(layer := holder[key], list):
        return [spot for position in range(len(layer)) for spot in _layer_paths(layer, position)]
    return [(layer, name) for name in layer if fold(name) == "file"] if isinstance(layer, dict) else [(holder, key)]


def _seen_from(folder: Path, old_folder: Path, name: str) -> str:
    path, folder, old_folder = Path(name.replace("\\", "/")), folder.resolve(), old_folder.resolve()
    if path.is_absolute() or folder == old_folder:
        return name
    whole = (old_folder / path).parent.resolve() / path.name
    try:
        return Path(os.path.relpath(whole, folder)).as_posix()
    except ValueError:  # on another drive
        return whole.as_posix()
