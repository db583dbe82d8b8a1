"""Joining the changes that two people made to one version of a document."""

from collections.abc import Callable, Hashable
from typing import Any

from barnsite.office.paths import Data, HeldAnswer, label_of


class JoinError(Exception):
    """The two sets of changes cannot both be kept."""

    def __init__(self) -> None:
        super().__init__(
            "Your changes cannot be added to theirs, because one of you removed or replaced something that the other "
            "changed. Note what you typed, drop it, and enter it again."
        )


def joined(base: Any, mine: Any, theirs: Any) -> Any:
    """`theirs` with what I changed since `base`. Where both changed the same answer, mine stands.

    Raises `JoinError` rather than lose anything else that either side changed.
    """
    if mine in (base, theirs):
        return theirs
    if theirs == base:
        return mine
    if isinstance(mine, dict) and isinstance(theirs, dict):
        base = base if isinstance(base, dict) else {}
        values = {key: joined(base.get(key), mine.get(key), theirs.get(key)) for key in theirs | mine}
        return {key: value for key, value in values.items() if value is not None}
    if all(_is_rows(side) or side in (None, []) for side in (mine, theirs)):
        return _joined_rows(base if _is_rows(base) else [], mine or [], theirs or []) or None
    if any(isinstance(side, dict) or _is_rows(side) for side in (mine, theirs)):
        raise JoinError
    return mine


def _is_rows(value: object) -> bool:
    return isinstance(value, list) and set(map(type, value)) == {dict} and not HeldAnswer.stored_in(value)


def _joined_rows(base: list[Data], mine: list[Data], theirs: list[Data]) -> list[Data]:
    """A row that both sides lack may live on, much changed, as one that seems new."""
    earlier, sides = dict(enumerate(base)), (_by_origin(mine, base, "mine"), _by_origin(theirs, base, "theirs"))
    kept = sides[0].keys() | sides[1].keys()
    if earlier.keys() - kept and kept - earlier.keys():
        raise JoinError
    return list(joined(earlier, *sides).values())


def _by_origin(rows: list[Data], base: list[Data], side: str) -> dict[Hashable, Data]:
    """Each row under its position in `base`. A new one goes by its name, since both sides may have added it."""
    origins, names = _origins(rows, base), _own_names(rows)
    return {origins.get(at, names[at] or (side, at)): row for at, row in enumerate(rows)}


def _origins(rows: list[Data], base: list[Data]) -> dict[int, int]:
    """The surest signs come first. A row that none of them finds counts as removed, and another as added."""
    names, earlier_names = _own_names(rows), _own_names(base)
    signs: tuple[Callable[[int, int], bool], ...] = (
        lambda at, was: bool(names[at]) and names[at] == earlier_names[was],
        lambda at, was: at == was and rows[at] == base[was],
        lambda at, was: rows[at] == base[was],
        lambda at, was: at == was and len(rows) >= len(base) and _is_edit(rows[at], base[was]),
    )
    origins, left = dict[int, int](), dict.fromkeys(range(len(base)))
    for is_same in signs:
        for at in range(len(rows)):
            if at not in origins and (was := next((each for each in left if is_same(at, each)), None)) is not None:
                origins[at] = was
                del left[was]
    return origins


def _own_names(rows: list[Data]) -> list[str]:
    """Empty for a row that shares its name."""
    names = list(map(label_of, rows))
    return [name if names.count(name) == 1 else "" for name in names]


def _is_edit(row: Data, earlier: Data) -> bool:
    """One answer may differ. If that is the name, only the other answers show that the row is not another's."""
    is_renamed = label_of(earlier) not in ("", label_of(row))
    differing = sum(row.get(key) != earlier.get(key) for key in (row | earlier if is_renamed else earlier))
    return differing <= 1 and not (is_renamed and len(earlier) == 1)
