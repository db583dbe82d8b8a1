"""Writing an application with its fixes made, always as a new file."""

import json
import textwrap
from collections.abc import Sequence
from pathlib import Path

from barnsite.core import limits
from barnsite.files.disk import decode, read_bytes, write_new
from barnsite.files.fixes.edits import fixed_data, with_edits
from barnsite.files.fixes.named_paths import repoint
from barnsite.files.fixes.outlines import can_be_written_anew, replacing, whole_drawing
from barnsite.files.yaml.reading import parse_yaml
from barnsite.files.yaml.splicing import spliced
from barnsite.files.yaml.writing import yaml_text
from barnsite.planner.changes import Amendment, Edit
from barnsite.planner.fixes.proof import Fix
from barnsite.planner.proposal import Proposal
from barnsite.siting.outdated_figures import newly_changed


def write_fixed(
    original: Path, out: Path, proposal: Proposal, fixes: Sequence[Fix], command: str = "plan"
) -> list[Path]:
    """The files written: the application and, if a move is made in a drawing of outlines alone, a new one."""
    change, sketch = sum((fix.change for fix in fixes), Amendment()), out.with_name(f"{out.stem}-structures.geojson")
    content = read_bytes(original, limits.DOCUMENT_BYTES)
    text = decode(content, original)
    is_sketched = bool(proposal.site and change.footprints) and can_be_written_anew(proposal)
    data = fixed_data(
        parse_yaml(text, str(original)).data, proposal, Amendment(change.edits) if is_sketched else change
    )
    data = with_edits(data, _outdating(proposal, change))
    repoint(data, original.parent, out.parent)
    files = {}
    if is_sketched:
        data = with_edits(data, [replacing(proposal, file=sketch.name)])
        files[sketch] = json.dumps(whole_drawing(proposal, change.footprints))
    changed = _heading(original, fixes, command) + (spliced(text, data) or yaml_text(data))
    files[out] = changed.replace("\n", "\r\n") if b"\r\n" in content else changed
    _write_all_or_none(files)
    return list(reversed(files))


def _outdating(proposal: Proposal, change: Amendment) -> list[Edit]:
    """The file must say which typed figures were worked out before the change. The office notes that as it saves."""
    changed = tuple(newly_changed(proposal.farm, proposal.changed(change).farm))
    entries = [
        {key: value for key, value in each if value != ""} for each in (*proposal.application.changed_since, *changed)
    ]
    return [Edit(("changed_since",), entries)] if changed else []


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


def _heading(original: Path, fixes: Sequence[Fix], command: str) -> str:
    lines = textwrap.wrap(f"Made by `barnsite {command}` from {original.name}, with these changes:", 110)
    for fix in fixes:
        lines += textwrap.wrap(" ".join([fix.words, *fix.caveats]), 110, initial_indent="- ", subsequent_indent="  ")
    return "".join(f"# {line}\n" for line in lines) + "\n"
