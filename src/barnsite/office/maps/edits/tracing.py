"""Following structures back through an application's revisions, whatever they were called then."""

from collections.abc import Callable, Iterable, Iterator

from barnsite.core.words import fold
from barnsite.office.cases import changed_facts
from barnsite.office.paths import Data, earlier_position, items_at, label_of
from barnsite.office.recent import key_of


def traced_back(
    data: Data, sought: set[int], history: Callable[[], Iterable[Data]], *, past_removal: bool = False
) -> Iterator[tuple[Data, dict[int, int]]]:
    """Each revision, the latest first, with the position there of each structure by its position in `data`.

    The caller takes a position out of `sought` when it needs no more of that structure.
    With `past_removal`, a structure that was added continues one of its name that had been removed.
    """
    later, positions = items_at(data, "structures"), {position: position for position in sought}
    added_as = dict[str, int]()
    for revision in history() if sought else ():
        items = items_at(revision, "structures")
        steps = {now: earlier_position(later, last, items) for now, last in positions.items() if now in sought}
        if past_removal:
            added_as |= {fold(label_of(later[positions[now]])): now for now, at in steps.items() if at is None}
        for at in removed(items, later) if added_as else ():
            if (name := fold(label_of(items[at]))) in added_as:
                steps[added_as.pop(name)] = at
        later, positions = items, {now: at for now, at in steps.items() if at is not None}
        if not (positions or added_as):
            return
        yield revision, positions
        if not sought:
            return


def without_undone(history: Callable[[], Iterable[Data]]) -> Iterator[Data]:
    """The revisions, the latest first, but for those whose changes were all taken back."""
    oldest, resume = dict[str, int](), 0
    for age, revision in enumerate(history()):
        if age >= resume:
            yield revision
            oldest = oldest or {_key(each): at for at, each in enumerate(history())}
            resume = oldest.get(_key(revision), age) + 1


def _key(revision: Data) -> str:
    """Its answers alone. Going back may leave a note of what a fact was in between."""
    return key_of([(key, revision[key]) for key in sorted(revision) if key != changed_facts.KEY])


def removed(items: list[Data], later: list[Data]) -> list[int]:
    """The position of each structure that the next revision lacks."""
    return [at for at in range(len(items)) if earlier_position(items, at, later) is None]
