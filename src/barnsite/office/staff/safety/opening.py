"""Making an office in a folder, or bringing the one that is there up to this version."""

from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction

from barnsite import __version__
from barnsite.core.errors import refusal
from barnsite.office import folders
from barnsite.office.sections import sections
from barnsite.office.staff.safety import database
from barnsite.office.staff.safety.database import Age


def bring_up(folder: Path, *, demo: bool = False) -> Path | None:
    """Gives the backup that was made first, if the office was of an earlier version."""
    age = database.age_of(folder / folders.DATABASE)
    is_new = age is Age.EMPTY
    if is_new and folders.has_files(folder):
        raise refusal(folder, f"This office has files, but its {folders.DATABASE} is gone or empty. Restore a backup.")
    if demo and not is_new and not (folder / folders.SAMPLE).exists():
        raise refusal(folder, "This is not a sample office. Leave out --demo, or name a new folder.")
    backup = _back_up(folder) if age is Age.OLDER else None
    folders.make(folder)
    (folder / folders.FILES).mkdir(exist_ok=True)
    folders.keep_secret_key(folder, settings.SECRET_KEY)
    if demo:
        (folder / folders.SAMPLE).touch()
    settings.DEMO = (folder / folders.SAMPLE).exists()
    if age is not Age.CURRENT:
        migrate()
    with transaction.atomic():
        for section in sections():
            section.fill_demo() if demo and is_new else section.opened()
    return backup


def _back_up(folder: Path) -> Path:
    from barnsite.office.staff.safety import backups

    target = backups.own_name(folder, f"before-{__version__}")
    backups.write(folder, target)
    return target


def migrate() -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA application_id = {database.APPLICATION_ID}")
        cursor.execute(f"PRAGMA user_version = {database.VERSION_NUMBER}")
    call_command("migrate", verbosity=0)
