"""An office's data folder: where it is, what lies in it, and who is using it."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from barnsite.core.errors import InputError, Problem, refusal
from barnsite.files.disk import replacing, write_bytes

DATABASE = "office.sqlite3"
FILES = "files"
BACKUPS = "backups"
RESULTS = "results"
"""The files that jobs made. They can be made again, so no backup holds them."""
DAILY = "daily-backups.json"
LOG = "office.log"
SECRET = "secret.key"
SAMPLE = "sample"
"""An empty file, which marks an office of invented samples."""
PARTIAL = ".partial-"
"""How the name of a folder starts while it is being written."""
_LOCK = "office.lock"
_ADDRESS = "office.address"


class RunningError(InputError):
    """Another process holds the office."""


def default(*, demo: bool = False) -> Path:
    return user_data_path("barnsite", appauthor=False) / ("demo" if demo else "office")


def make(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise refusal(folder, f"The office cannot keep its data here: {error.strerror}. Name another folder.") from None


@contextmanager
def held(folder: Path) -> Iterator[None]:
    """Keep other servers and restores out. SQLite's lock works on every system, and ends with its process."""
    make(folder)
    with closing(sqlite3.connect(folder / _LOCK, timeout=1, isolation_level=None)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise RunningError([Problem(str(folder), "This office is running. Close its window first.")]) from None
            raise
        withdraw_address(folder)
        for leftover in [*folder.glob(f"{PARTIAL}*"), *folder.glob(f"{FILES}/{PARTIAL}*")]:
            shutil.rmtree(leftover, ignore_errors=True)
        try:
            yield
        finally:
            withdraw_address(folder)


def publish_address(folder: Path, address: str) -> None:
    """Leave word for a second start. An office on a full disk goes without."""
    with suppress(InputError):
        write_bytes(folder / _ADDRESS, address.encode())


def withdraw_address(folder: Path) -> None:
    with suppress(OSError):
        (folder / _ADDRESS).unlink()


def address(folder: Path) -> str:
    """Where the process that holds the office serves it. Empty while that starts or closes."""
    try:
        return (folder / _ADDRESS).read_text("utf-8")
    except OSError:
        return ""


def has_files(folder: Path) -> bool:
    return any(folder.glob(f"{FILES}/*"))


def secret_key(folder: Path) -> str:
    try:
        return (folder / SECRET).read_text(encoding="ascii", errors="ignore").strip()
    except OSError:
        return ""


def keep_secret_key(folder: Path, key: str) -> None:
    if not secret_key(folder):
        with replacing(folder / SECRET) as scratch:
            scratch.chmod(0o600)
            scratch.write_text(key, encoding="ascii")
