"""Rows of a census that name different animals, such as milking and dry cows, which worksheet 1 counts alike."""

from collections.abc import Sequence
from datetime import date
from typing import TypedDict

from barnsite.core.words import fold

CensusRow = TypedDict(
    "CensusRow", {"from": date | None, "to": date | None, "group": str | None, "herd": dict[str, int | None]}
)


def kept_apart(rows: Sequence[CensusRow], names: Sequence[object]) -> list[CensusRow]:
    """Where such rows overlap, each name is a group, so that they are added. One name twice is still refused."""
    called = [fold(str(name or "")).removesuffix("s") for name in names]
    until: dict[tuple[str | None, str], dict[str, date]] = {}
    shared = set()
    for row, name in sorted(zip(rows, called, strict=True), key=lambda pair: pair[0]["from"] or date.max):
        for animal in row["herd"]:
            ends = until.setdefault((row["group"], animal), {})
            if any(other != name and end >= (row["from"] or date.max) for other, end in ends.items()):
                shared.add((row["group"], animal))
            ends[name] = max(ends.get(name, date.min), row["to"] or date.min)
    spelling = dict(zip(called, names, strict=True))
    return [
        {**row, "group": f"{row['group'] or ''} {spelling[name]}".strip()}
        if any((row["group"], animal) in shared for animal in row["herd"])
        else row
        for row, name in zip(rows, called, strict=True)
    ]
