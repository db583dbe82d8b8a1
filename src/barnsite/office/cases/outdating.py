"""Figures that somebody else worked out for the farm as it was. Once the farm has grown, they are asked for again."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from barnsite.core.schema import KeyPath
from barnsite.office.paths import Data, items_at, label_of, value_at, with_value
from barnsite.siting.documents.herd import parse_head
from barnsite.siting.documents.odor import SOURCES

Outdating = tuple[KeyPath, str]
"""An answer that a change leaves behind, and what to say of it. `{}` stands for the answer."""


def without_outdated(
    before: Data, after: Data, *more: Callable[[Data, Data], Iterator[Outdating]]
) -> tuple[Data, list[str]]:
    """`after` without the answers that were given for `before` and may no longer hold, and a remark on each."""
    remarks = []
    for path, remark in (each for find in (_figures, *more) for each in find(before, after)):
        if isinstance(answer := value_at(after, path), str | int | float) and answer == value_at(before, path):
            after = with_value(after, path, None)
            remarks.append(remark.format(answer))
    return after, remarks


def _figures(before: Data, after: Data) -> Iterator[Outdating]:
    if _odor_sources(after) - _odor_sources(before):
        yield (
            ("odor", "spreadsheet_score"),
            "The odor score of {} was given before this change to the structures. Give it again, for all of them.",
        )
    earlier = _heads(before)
    if earlier and any(head > earlier.get(animal, 0) for animal, head in _heads(after).items()):
        for key, figure in (("storage_need_cuft", "storage need"), ("manure_tons_per_year", "yearly tons of manure")):
            yield ("nutrients", key), f"You gave {{}} as the {figure} for fewer animals. Give it again, for this herd."


def _odor_sources(data: Data) -> set[str]:
    return {label_of(each) for each in items_at(data, "structures") if each.get("kind") in SOURCES}


def _heads(data: Data) -> dict[str, int]:
    herd, heads = data.get("herd"), {}
    for animal, typed in herd.items() if isinstance(herd, dict) else ():
        with suppress(ValueError):
            heads[animal] = parse_head(typed)
    return heads
