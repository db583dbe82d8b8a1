"""A fix, made in an application that is held as plain data."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from barnsite.core.facts import Unknown
from barnsite.core.schema import Block
from barnsite.core.spans import AtLeast
from barnsite.core.words import fold, plain
from barnsite.planner.changes import Amendment, Edit
from barnsite.planner.proposal import Proposal

if TYPE_CHECKING:
    from barnsite.geo.site import Site


def fixed_data(data: Mapping[str, Any], proposal: Proposal, change: Amendment) -> dict[str, Any]:
    """A copy with the change made. If anything moves, all the structures are drawn in place, as GeoJSON."""
    edits = list(change.edits)
    if proposal.site and change.footprints:
        moved = drawing(proposal.site.with_footprints(change.footprints), proposal.site.drawing.said_of)
        edits.append(redrawing(proposal, geojson=moved))
    return with_edits(data, edits)


def drawing(site: "Site", said_of: Mapping[str, Sequence[str]] | None = None) -> dict[str, Any]:
    """What the old drawing said of a structure goes with it, so that a move settles no doubt of its status or kind."""
    from barnsite.files.layers.writing import FeatureTable, as_geojson

    said = {id_: [text for text in (said_of or {}).get(id_, ()) if fold(text) != fold(id_)] for id_ in site.footprints}
    rows = [{"id": id_} | {f"text_{n}": text for n, text in enumerate(said[id_], 1)} for id_ in site.footprints]
    return as_geojson([FeatureTable("structures", list(site.footprints.values()), rows)], site.system)


def redrawing(proposal: Proposal, **layer: object) -> Edit:
    """The edit that puts another structures layer in place of the old one, which was no more accurate."""
    old = proposal.application.site and proposal.application.site.structures
    accuracy = {"accuracy_ft": old.accuracy_ft} if old and old.accuracy_ft is not None else {}
    return Edit(("site", "structures"), layer | accuracy)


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
