"""The backups that a running office makes by itself, and what became of the last one."""

import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from threading import Event, Lock, Thread

from django.utils import timezone
from pydantic import AwareDatetime, BaseModel, ValidationError

from barnsite.core.errors import InputError, refusal
from barnsite.files.disk import write_bytes
from barnsite.office import folders
from barnsite.office.staff.safety import backups, database, stored_files
from barnsite.office.staff.safety.failures import as_refusals

KEPT_BACKUPS = 20
KEPT_MONTHS = 12
_RETRY_AFTER = timedelta(hours=1)
_SECONDS_BETWEEN_LOOKS = 60
_one_at_a_time = Lock()
_known: dict[Path, "DailyBackups"] = {}
"""By the office's folder. Every page asks, and must hear of a failure even if a full disk kept no record of it."""


class MadeBackup(BaseModel, frozen=True):
    file: Path
    at: AwareDatetime
    last_change: int
    """The newest line of the change log when it was begun."""


class FailedBackup(BaseModel, frozen=True):
    at: AwareDatetime
    reasons: tuple[str, ...]
    partly: bool = False
    """Whether it was written, but some of the office's files are damaged or missing. Trying again would not help."""


class DailyBackups(BaseModel, frozen=True):
    """It lies beside the database and not in it, so that restoring an old backup does not bring back an old place."""

    place: Path | None = None
    made: tuple[MadeBackup, ...] = ()
    """Oldest first. No file but these is ever removed."""
    failure: FailedBackup | None = None
    """Of the latest attempt."""

    @property
    def last(self) -> MadeBackup | None:
        return self.made[-1] if self.made else None

    def is_due(self, now: datetime) -> bool:
        if self.failure and not self.failure.partly:
            return abs(now - self.failure.at) >= _RETRY_AFTER
        return bool(self.place) and (not self.last or timezone.localdate(self.last.at) != timezone.localdate(now))


def of(folder: Path) -> DailyBackups:
    return _known.get(folder) or _known.setdefault(folder, recorded(folder))


def recorded(folder: Path) -> DailyBackups:
    try:
        return DailyBackups.model_validate_json((folder / folders.DAILY).read_bytes())
    except (OSError, ValidationError):
        return DailyBackups()


def choose(folder: Path, place: Path) -> DailyBackups:
    """Back up to `place` from now on, if a first backup there succeeds. Those made elsewhere stay where they are."""
    if place.resolve().is_relative_to(folder.resolve()):
        raise refusal(place, "This is the office's own folder, so the backups would be lost with it. Choose another.")
    with _one_at_a_time:
        known = of(folder)
        return _save(folder, _with_another(folder, place, known.made if known.place == place else ()))


def turn_off(folder: Path) -> None:
    with _one_at_a_time:
        _save(folder, DailyBackups())


def back_up(folder: Path) -> DailyBackups:
    """Make a backup now, if a place was chosen. A failure is recorded, not raised."""
    with _one_at_a_time:
        known = of(folder)
        if not known.place:
            return known
        try:
            return _save(folder, _with_another(folder, known.place, known.made))
        except InputError as error:
            reasons = tuple(map(str, error.problems))
        except Exception as error:  # nobody watches this thread, and backups must never stop unnoticed
            logging.getLogger(__name__).exception("The daily backup failed")
            reasons = (f"barnsite itself failed ({error!r}). Please report it.",)
        return _save(folder, known.model_copy(update={"failure": FailedBackup(at=timezone.now(), reasons=reasons)}))


def back_up_changes(folder: Path) -> DailyBackups:
    """For an office that closes, since it may not be opened again for weeks."""
    known = of(folder)
    with suppress(sqlite3.Error):
        if not known.place or (known.last and known.last.last_change == _last_change(folder)):
            return known
    return back_up(folder)


@contextmanager
def scheduled(folder: Path) -> Iterator[None]:
    """Make each backup that falls due meanwhile. One that is under way is finished before this ends."""
    ended = Event()

    def watch() -> None:
        while True:
            if of(folder).is_due(timezone.now()):
                back_up(folder)
            if ended.wait(_SECONDS_BETWEEN_LOOKS):
                return

    watcher = Thread(target=watch, name="daily backups", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        ended.set()
        watcher.join()


def worth_keeping(made: Sequence[MadeBackup]) -> set[MadeBackup]:
    last_of_month = {f"{timezone.localtime(backup.at):%Y-%m}": backup for backup in made}
    return {*made[-KEPT_BACKUPS:], *list(last_of_month.values())[-KEPT_MONTHS:]}


def _with_another(folder: Path, place: Path, earlier: Sequence[MadeBackup]) -> DailyBackups:
    with as_refusals(place):
        if not place.is_dir():
            raise refusal(place, "This folder cannot be found. If it is on a drive that is unplugged, plug that in.")
        now, last_change = timezone.now(), _last_change(folder)
        damage = tuple(stored_files.problems(database.of_office(folder)))
        target = backups.unused_name(place)
        backups.write(folder, target)
    made = (*earlier, MadeBackup(file=target, at=now, last_change=last_change))
    if damage:
        kept = "A backup of the rest was made. No earlier backup is removed, since those may hold what is lost."
        return DailyBackups(place=place, made=made, failure=FailedBackup(at=now, reasons=(*damage, kept), partly=True))
    _remove_unfinished(place, before=now - timedelta(days=1))
    keeping = worth_keeping(made)
    return DailyBackups(place=place, made=tuple(each for each in made if each in keeping or not _removed(each.file)))


def _removed(file: Path) -> bool:
    with suppress(OSError):
        file.unlink(missing_ok=True)
        return True
    return False


def _remove_unfinished(place: Path, before: datetime) -> None:
    """What an office left when it was killed in the middle of a backup."""
    with suppress(OSError):
        for file in place.glob(".barnsite-*.partial.zip"):
            if file.stat().st_mtime < before.timestamp():
                file.unlink()


def _last_change(folder: Path) -> int:
    with database.reading(folder / folders.DATABASE) as connection:
        return int(connection.execute("SELECT coalesce(max(id), 0) FROM staff_change").fetchone()[0])


def _save(folder: Path, state: DailyBackups) -> DailyBackups:
    _known[folder] = state
    with suppress(InputError):
        write_bytes(folder / folders.DAILY, state.model_dump_json(indent=1).encode())
    return state
