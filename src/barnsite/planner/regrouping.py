"""The groups of a herd follow it when the planner makes it larger or smaller."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise

from barnsite.core.facts import known_or
from barnsite.planner.changes import Amendment, Edit
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.waste_sources import AnimalGroup


def with_groups(change: Amendment, application: Application, herd: Mapping[str, object]) -> Amendment:
    """The change, and if it replaces the herd, each group's share of the difference. The groups split `herd`."""
    own = known_or(application.herd, herd)
    for new in (edit.value for edit in change.edits if edit.path == ("herd",) and isinstance(edit.value, dict)):
        for animal, head in new.items():
            if isinstance(was := own.get(animal), int) and isinstance(whole := herd.get(animal), int) and head != was:
                change += Amendment(tuple(_scaled(application.nutrients.groups, animal, whole, whole + head - was)))
    return change


def _scaled(groups: Sequence[AnimalGroup], animal: str, before: int, after: int) -> Iterator[Edit]:
    """Running totals are rounded, so that groups which made up the herd still do."""
    heads = {at: g.head for at, g in enumerate(groups) if g.animal == animal and isinstance(g.head, int) and before}
    totals = [0, *(round(so_far * after / before) for so_far in accumulate(heads.values()))]
    for at, (start, end) in zip(heads, pairwise(totals), strict=True):
        yield Edit(("nutrients", "groups", at, "head"), end - start)
