"""Writing an application with its fixes made, always as a new file."""

import json
import os
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from barnsite.core import limits
from barnsite.core.errors import refusal
from barnsite.core.parsers import is_blank, is_none
from barnsite.core.schema import marks_of
from barnsite.core.words import fold
from barnsite.files.disk import decode, read_bytes
from barnsite.files.edits import drawing, redrawing, with_edits
from barnsite.files.new_file import write_new
from barnsite.files.yaml_out import yaml_text
from barnsite.files.yaml_splice import spliced
from barnsite.files.yaml_text import parse_yaml, read_yaml
from barnsite.planner.changes import Change
from barnsite.planner.fixes.proof import Fix
from barnsite.planner.proposal import Proposal
from barnsite.siting.documents.application import Application


def write_fixed(original: Path, out: Path, proposal: Proposal, fixes: Sequence[Fix]) -> list[Path]:
    """The files written: the application and, if a structure moves, a new drawing beside it."""
    change, sketch = sum((fix.change for fix in fixes), Change()), out.with_name(f"{out.stem}-structures.geojson")
    content = read_bytes(original, limits.DOCUMENT_BYTES)
    text = decode(content, original)
    data = with_edits(parse_yaml(text, str(original)).data, change.edits)
    for holder, key in _paths(data):
        holder[key] = _seen_from(out.parent, original.parent, holder[key])
    files = {}
    if proposal.site and change.footprints:
        data = with_edits(data, [redrawing(proposal, file=sketch.name)])
        files[sketch] = json.dumps(drawing(proposal.site.with_footprints(change.footprints)))
    changed = _heading(original, fixes) + (spliced(text, data) or yaml_text(data))
    files[out] = changed.replace("\n", "\r\n") if b"\r\n" in content else changed
    _write_all_or_none(files)
    return list(reversed(files))


def check_not_an_input(out: Path, application: Path) -> None:
    """Refuses to write over the application or any file that it names."""
    named = (holder[key].replace("\\", "/") for holder, key in _paths(read_yaml(application).data))
    inputs = [application, *(application.parent / name for name in named)]
    if out.exists() and any(path.exists() and out.samefile(path) for path in inputs):
        raise refusal(out, "The application is read from this file, so it was left as it is. Give another name.")


def _write_all_or_none(files: dict[Path, str]) -> None:
    written: list[Path] = []
    try:
        for path, text in reversed(files.items()):
            write_new(path, text.encode())
            written.append(path)
    except BaseException:
        for path in written:
            path.unlink()
        raise


def _heading(original: Path, fixes: Sequence[Fix]) -> str:
    lines = textwrap.wrap(f"Made by `barnsite plan` from {original.name}, with these changes:", 110)
    for fix in fixes:
        lines += textwrap.wrap(" ".join([fix.words, *fix.caveats]), 110, initial_indent="- ", subsequent_indent="  ")
    return "".join(f"# {line}\n" for line in lines) + "\n"


def _paths(data: dict[str, Any]) -> Iterator[tuple[Any, Any]]:
    """Each mapping or list that holds a path, with the key or the position."""
    included = {fold(key) for key, marks in marks_of(Application).items() if "file" in marks}
    spots: list[tuple[Any, Any]] = []
    for key, value in data.items():
        if fold(key) in included:
            spots += [(value, position) for position in range(len(value))] if isinstance(value, list) else [(data, key)]
        elif fold(key) == "site" and isinstance(value, dict):
            for name, layer in value.items():
                spots += (
                    [(layer, k) for k in layer if fold(k) == "file"] if isinstance(layer, dict) else [(value, name)]
                )
    for holder, key in spots:
        if isinstance(name := holder[key], str) and not is_blank(name) and not is_none(name):
            yield holder, key


def _seen_from(folder: Path, old_folder: Path, name: str) -> str:
    path, folder, old_folder = Path(name.replace("\\", "/")), folder.resolve(), old_folder.resolve()
    if path.is_absolute() or folder == old_folder:
        return name
    whole = (old_folder / path).parent.resolve() / path.name
    try:
        return Path(os.path.relpath(whole, folder)).as_posix()
    except ValueError:  # on another drive
        return whole.as_posix()
