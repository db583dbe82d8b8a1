"""Following structures back through an application's revisions, whatever they were called then."""

from collections.abc import Callable, Iterable, Iterator

from barnsite.office.paths import Data, earlier_position, items_at


def traced_back(
    data: Data, sought: set[int], history: Callable[[], Iterable[Data]]
) -> Iterator[tuple[Data, dict[int, int]]]:
    """Each revision, the latest first, with the position there of each structure by its position in `data`.

    The caller takes a position out of `sought` when it needs no more of that structure.
    """
    later, positions = items_at(data, "structures"), {position: position for position in sought}
    for revision in history() if sought else ():
        items = items_at(revision, "structures")
        steps = ((now, earlier_position(later, last, items)) for now, last in positions.items() if now in sought)
        later, positions = items, {now: at for now, at in steps if at is not None}
        if not positions:
            return
        yield revision, positions
