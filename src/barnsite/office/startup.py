"""Pointing Django at an office's data folder, and opening it."""

import os
from pathlib import Path

import django
from django.conf import settings

from barnsite.office import folders
from barnsite.office.staff.safety import database, opening


def configure(folder: Path, *, url: str = "") -> None:
    """Point Django at an office, without touching its folder. `url` is its address on a network."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "barnsite.office.settings"
    os.environ["BARNSITE_DATA"] = str(folder.resolve())
    os.environ["BARNSITE_URL"] = url
    django.setup()


def open_office(folder: Path, *, demo: bool = False) -> Path | None:
    """Make the office in `folder`, or bring it up to this version and give the backup that was made first."""
    if not settings.configured:
        configure(folder)
    return opening.bring_up(folder, demo=demo)


def join_office(folder: Path) -> None:
    """Make sure that the office is up to date, whether or not a server has it open."""
    if database.age_of(folder / folders.DATABASE) is not database.Age.CURRENT:
        with folders.held(folder):
            open_office(folder)
