"""Rows that wait in temporary tables, so that very many can enter the ledger under one short hold of its lock.

A temporary table belongs to one connection: filling it holds up nobody, and it is gone if the office is stopped.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from barnsite.office.contracts.models import CACHES, Contract, Event, Terms

_MODELS: tuple[type[Model], ...] = (Contract, Terms, Event, *CACHES)
_BUFFERED = 2_000


class Staging:
    """A contract that is new has a negative key until it is entered, and its rows refer to that."""

    def __init__(self) -> None:
        self._connection = connections[DEFAULT_DB_ALIAS]
        self._waiting = defaultdict[type[Model], list[list[Any]]](list)
        self._fields = {
            model: [field for field in model._meta.concrete_fields if field.column != "id" or model is Contract]
            for model in _MODELS
        }

    def add(self, rows: Iterable[Model]) -> None:
        for row in rows:
            fields, waiting = self._fields[type(row)], self._waiting[type(row)]
            waiting.append([field.get_db_prep_save(getattr(row, field.attname), self._connection) for field in fields])
            if len(waiting) >= _BUFFERED:
                self.flush()

    def flush(self) -> None:
        with self._connection.cursor() as cursor:
            cursor.execute("SAVEPOINT staging")  # unlike the office's transactions, this takes no write lock
            try:
                for model, rows in self._waiting.items():
                    marks = ", ".join(["%s"] * len(self._fields[model]))
                    cursor.executemany(f"INSERT INTO {_staged(model)} VALUES ({marks})", rows)
            finally:
                cursor.execute("RELEASE staging")
        self._waiting.clear()

    def withdraw(self, contracts: Collection[int]) -> None:
        """Take back all that waits for these contracts."""
        self.flush()
        for model in _MODELS:
            self._run(f"DELETE FROM {_staged(model)} WHERE {_key(model)} IN ({', '.join(map(str, contracts))})")

    def enter(self) -> dict[type[Model], range]:
        """Within a transaction, put it all into the ledger. Gives the keys that the records took."""
        self.flush()
        before = {model: self._last_key(model) for model in (Contract, Terms, Event)}
        changed = " UNION ".join(f"SELECT contract_id FROM {_staged(model)} WHERE contract_id > 0" for model in CACHES)
        for cache in CACHES:
            self._run(f"DELETE FROM {cache._meta.db_table} WHERE contract_id IN ({changed})")
        self._run(
            f"UPDATE {Contract._meta.db_table} SET version = version + 1, draft = NULL "
            f"WHERE id IN (SELECT contract_id FROM {_staged(Terms)})"
        )
        for model in _MODELS:
            key, columns = _key(model), self._columns(model)
            real_key = f"CASE WHEN {key} < 0 THEN {before[Contract]} - {key} ELSE {key} END"
            values = ", ".join(real_key if column == key else column for column in columns)
            self._run(
                f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) "
                f"SELECT {values} FROM {_staged(model)} ORDER BY rowid"
            )
        return {model: range(last + 1, self._last_key(model) + 1) for model, last in before.items()}

    def create(self) -> None:
        for model in _MODELS:
            columns = ", ".join(self._columns(model))
            self._run(f"CREATE TABLE {_staged(model)} AS SELECT {columns} FROM {model._meta.db_table} WHERE 0")

    def drop(self) -> None:
        for model in _MODELS:
            self._run(f"DROP TABLE IF EXISTS {_staged(model)}")

    def _columns(self, model: type[Model]) -> list[str]:
        return [f'"{field.column}"' for field in self._fields[model]]

    def _last_key(self, model: type[Model]) -> int:
        """The highest that was ever given, so that the address of a deleted draft never leads to another contract."""
        with self._connection.cursor() as cursor:
            cursor.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
            return int(cursor.fetchone()[0])

    def _run(self, statement: str) -> None:
        with self._connection.cursor() as cursor:
            cursor.execute(statement)


@contextmanager
def staging() -> Iterator[Staging]:
    stage = Staging()
    try:
        stage.create()
        yield stage
    finally:
        stage.drop()


def _staged(model: type[Model]) -> str:
    return f"temp.staged_{model._meta.db_table}"


def _key(model: type[Model]) -> str:
    return '"id"' if model is Contract else '"contract_id"'
