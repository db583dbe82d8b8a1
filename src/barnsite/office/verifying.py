"""Checking an office's database, files and ledger."""

import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import connection

from barnsite.core.words import counted
from barnsite.office import folders, startup
from barnsite.office.sections import sections
from barnsite.office.staff.safety import database, opening, stored_files
from barnsite.office.staff.safety.failures import DAMAGED, failure_behind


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
                opening.migrate()
                for section in sections():
                    section.rebuild_copies(outdated_only=True)
            of_records = [problem for section in sections() for problem in section.problems()]
            return [*stored_files.problems(copy), *of_records], _extent()
        finally:
            connection.close()
            connection.settings_dict["NAME"] = source


def repair(folder: Path) -> None:
    database.of_office(folder)
    startup.join_office(folder)
    for section in sections():
        section.rebuild_copies()


def _extent() -> str:
    return ", ".join(counted(count, noun) for section in sections() for noun, count in section.counts().items())
