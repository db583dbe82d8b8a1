"""Keeping what was typed of an existing structure, once its size or a distance is edited, until somebody says why."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import partial

from barnsite.core.schema import KeyPath
from barnsite.core.words import fold
from barnsite.office.maps.edits.tracing import traced_back, without_undone
from barnsite.office.paths import Data, earlier_position, items_at, value_at, with_value
from barnsite.siting.documents.distances import COMPARED, UNNAMED, Distances, Nearby, Target
from barnsite.siting.documents.structure import BeforeEdit

KEY = "before_edit"
FOOTPRINT: tuple[KeyPath, ...] = (("area_sqft",), *(("shape", key) for key in ("length_ft", "width_ft", "diameter_ft")))
_SIZES = (*FOOTPRINT, ("shape", "depth_ft"), ("shape", "side_slope"), ("volume_cuft",), ("capacity_au",))


def noting_sizes(before: Data, after: Data) -> Data:
    """`after`, in which each existing structure that has another size or a shorter distance holds what it was."""
    items, earlier = items_at(after, "structures"), items_at(before, "structures")
    for position, now in enumerate(items):
        if (at := earlier_position(items, position, earlier)) is None:
            continue
        was, kept = earlier[at], now.get(KEY)
        if not kept and was != now and is_existing(was) and is_existing(now):
            is_edited = any(not _is_being_typed(was, now, key) for key in changed_sizes(was, now))
            kept = as_it_was(was) if is_edited or any(shortened(was, now)) else None
        if kept and not value_at(kept, ("outline",)) and not any((*changed_sizes(kept, now), *shortened(kept, now))):
            kept = None
        if kept != now.get(KEY):
            after = with_value(after, ("structures", position, KEY), kept)
    return after


def returned(data: Data, history: Callable[[], Iterable[Data]]) -> list[tuple[int, Data, int]]:
    """For each structure that is existing again: its position, its last revision as such, and its position there."""
    sought = {position for position, each in enumerate(items_at(data, "structures")) if is_existing(each)}
    found = []
    traced = traced_back(data, sought, partial(without_undone, history), past_removal=True)
    for age, (revision, positions) in enumerate(traced):
        existing = {now: at for now, at in positions.items() if is_existing(items_at(revision, "structures")[at])}
        found += [(now, revision, at) for now, at in existing.items() if age]
        sought.difference_update(existing)
    return found


def is_existing(structure: Data) -> bool:
    return fold(str(structure.get("status"))) == "existing"


def as_it_was(structure: Data) -> Data:
    """Its sizes and its distances, but for those that cannot be read."""
    kept: Data = {}
    distances = structure.get("distances_ft")
    for key in (*_SIZES, *(("distances_ft", to) for to in (distances if isinstance(distances, dict) else ()))):
        if (typed := value_at(structure, key)) is not None:
            with suppress(ValueError):
                BeforeEdit.model_validate(more := with_value(kept, key, typed))
                kept = more
    return kept


def changed_sizes(was: Data, now: Data) -> Iterator[KeyPath]:
    """A size that is given for the first time is no change."""
    return (key for key in _SIZES if _figure(was, key) not in (None, _figure(now, key)))


def shortened(was: Data, now: Data) -> Iterator[Target]:
    """Each kind of feature to which a typed distance has become shorter, or is gone."""
    for target in COMPARED:
        old, new = (_around(each, target) for each in (was, now))
        least = new.nearest_known if new.known else new.complete_to_ft
        earlier = old.known or {UNNAMED: old.complete_to_ft}
        if any(new.known.get(name, least) < feet for name, feet in earlier.items()):
            yield target


def _around(structure: Data, target: Target) -> Nearby:
    with suppress(ValueError):
        return Distances.model_validate({target: value_at(structure, ("distances_ft", target))}).to(target)
    return Nearby(complete_to_ft=Decimal(0))


def _figure(structure: Data, key: KeyPath) -> Decimal | None:
    with suppress(ValueError):
        found: object = BeforeEdit.model_validate(with_value({}, key, value_at(structure, key)))
        for step in key:
            found = getattr(found, str(step), None)
        return found if isinstance(found, Decimal) else None
    return None


def _is_being_typed(was: Data, now: Data, key: KeyPath) -> bool:
    """A form saves at each pause, so 30 may be only the start of 300."""
    typed = value_at(now, key)
    return isinstance(typed, str) and typed.startswith(str(value_at(was, key)))
