"""A contract's plain data while it is put together from rows, with the cell that each value came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from barnsite.core.schema import KeyPath
from barnsite.files.ledger.tables import RecordRow
from barnsite.files.source import Source

Item = dict[str, Any]


@dataclass(slots=True)
class RowSource(Source):
    """A place is worked out only when a problem asks for it."""

    origins: dict[KeyPath, tuple[RecordRow, Mapping[str, str]]] = field(default_factory=dict)
    """The row of each block or value, and the columns of the keys that are not named for theirs."""
    finished_rows: list[RecordRow] = field(default_factory=list)
    """The rows of practices that give a cost, and say that it is that of the finished work."""
    of_earlier_claims: set[int] = field(default_factory=set)
    """The positions of the reimbursements that give no amount, and answer a claim whose day was overwritten."""

    def add(self, key: str, row: RecordRow, item: Item, columns: Mapping[str, str]) -> None:
        items = self.data[key]
        self.origins[key, len(items)] = row, columns
        items.append(item)

    def events_beside_practices(self) -> set[int]:
        """The positions of the events that stand in a practice's own row, whose cells a county overwrites."""
        rows = {id(row) for path, (row, _) in self.origins.items() if path[:1] == ("practices",)}
        return {int(path[1]) for path, (row, _) in self.origins.items() if path[:1] == ("events",) and id(row) in rows}

    def finished_practices(self) -> set[str]:
        """The ids of the work that `finished_rows` are about, whichever fund's rows they are."""
        rows = set(map(id, self.finished_rows))
        practices = enumerate(self.data["practices"])
        return {it.get("tops_up", it["id"]) for at, it in practices if id(self.origins["practices", at][0]) in rows}

    def where(self, path: KeyPath) -> str:
        for length in (2, 1, 0):
            if origin := self.origins.get(path[:length]):
                row, columns = origin
                key = str(path[length]) if len(path) > length else "id"
                return row.place(columns.get(key) or (key if key in row.table.columns else columns.get("", "")))
        return self.name
