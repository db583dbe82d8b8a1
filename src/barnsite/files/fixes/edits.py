"""A fix, made in an application that is held as plain data."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from decimal import Decimal
from typing import Any

from barnsite.core.facts import Unknown
from barnsite.core.schema import Block
from barnsite.core.spans import AtLeast
from barnsite.core.words import fold, plain
from barnsite.files.fixes.outlines import redrawing
from barnsite.planner.changes import Amendment, Edit
from barnsite.planner.proposal import Proposal


def fixed_data(data: Mapping[str, Any], proposal: Proposal, change: Amendment) -> dict[str, Any]:
    """A copy with the change made."""
    moves = redrawing(proposal, change.footprints) if proposal.site and change.footprints else ()
    return with_edits(data, [*change.edits, *moves])


def with_edits(data: Mapping[str, Any], edits: Iterable[Edit]) -> dict[str, Any]:
    changed = _unshared(data)
    for edit in edits:
        *steps, last = edit.path
        block = changed
        for step in steps:
            key = spelled(block, step)
            if isinstance(block, dict) and isinstance(step, str) and not isinstance(block.get(key), dict | list):
                block[key] = {}
            block = block if isinstance(step, int) and isinstance(block, dict) else block[key]  # an item alone
        block[spelled(block, last)] = _as_written(edit)
    return dict(changed)


def _as_written(edit: Edit) -> Any:
    """A volume has its unit, since one without might be taken for gallons."""
    is_a_volume = edit.path[-1] == "volume_cuft" and isinstance(edit.value, Decimal)
    return f"{as_plain(edit.value)} cu ft" if is_a_volume else as_plain(edit.value)


def spelled(block: Any, step: str | int) -> str | int:
    """A key as the user wrote it."""
    keys = block if isinstance(block, dict) and isinstance(step, str) else ()
    return next((key for key in keys if fold(str(key)) == fold(str(step))), step)


def as_plain(value: object) -> Any:
    match value:
        case Decimal():
            return plain(value)
        case AtLeast():
            return str(value)
        case Unknown():
            return None
        case Block():
            return {key: as_plain(item) for key, item in value if not isinstance(item, Unknown)}
        case Mapping():
            return {key: as_plain(item) for key, item in value.items()}
        case tuple() | list():
            return [as_plain(item) for item in value]
    return value


def _unshared(data: Any) -> Any:
    """A deep copy in which what an alias repeats can be changed in one place alone."""
    if isinstance(data, Mapping):
        return {key: _unshared(value) for key, value in data.items()}
    return [_unshared(item) for item in data] if isinstance(data, list | tuple) else deepcopy(data)
