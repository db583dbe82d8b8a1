"""Checking an office's database, files and ledger."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import connection
from django.db.models import Count, F, Max

from barnsite.core.words import counted
from barnsite.office import folders, startup
from barnsite.office.cases.models import Case
from barnsite.office.contracts import caches
from barnsite.office.contracts.models import Contract, Event
from barnsite.office.staff.models import Change
from barnsite.office.staff.safety import database, stored_files
from barnsite.office.staff.safety.failures import DAMAGED, failure_behind

_LOG_TRIGGERS = "SELECT count(*) FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'staff_change'"


def verify(folder: Path) -> tuple[list[str], str]:
    """What is wrong, and what was looked at. It works on a copy, so a running office is neither changed nor held up."""
    with TemporaryDirectory() as scratch:
        copy = Path(scratch, folders.DATABASE)
        try:
            source = database.of_office(folder)
            database.snapshot(source, copy)
        except sqlite3.DatabaseError as error:
            if failure_behind(error) is DAMAGED:
                return [f"{DAMAGED.title}: {error}."], ""
            raise
        if damage := list(database.problems(copy)):
            return damage, ""
        connection.close()
        connection.settings_dict["NAME"] = copy
        try:
            if database.age_of(copy) is database.Age.OLDER:
                startup.migrate()
                caches.rebuild(outdated_only=True)
            return [*stored_files.problems(copy), *_case_problems(), *caches.problems(), *_log_problems()], _extent()
        finally:
            connection.close()
            connection.settings_dict["NAME"] = source


def repair(folder: Path) -> None:
    database.of_office(folder)
    startup.join_office(folder)
    caches.rebuild()


def _case_problems() -> Iterator[str]:
    cases = Case.objects.annotate(kept=Count("revisions"), last=Max("revisions__number", default=0))
    for case in cases.exclude(kept=F("number"), last=F("number"), number__gt=0):
        yield f"Case {case.pk}, {case}, is at revision {case.number} but holds {counted(case.kept, 'revision')}."


def _log_problems() -> Iterator[str]:
    with connection.cursor() as cursor:
        if cursor.execute(_LOG_TRIGGERS).fetchone()[0] < 2:
            yield "The change log is no longer append-only: a trigger that guards it is gone."
    if gone := Change.objects.aggregate(last=Max("pk", default=0))["last"] - Change.objects.count():
        yield f"The change log lacks {counted(gone, 'line')}."


def _extent() -> str:
    counts = {"case": Case, "contract": Contract, "ledger event": Event, "logged change": Change}
    return ", ".join(counted(model._default_manager.count(), noun) for noun, model in counts.items())
