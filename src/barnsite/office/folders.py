"""An office's data folder: where it is, what lies in it, and who is using it."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path

from barnsite.core.errors import refusal
from barnsite.files.disk import replacing

DATABASE = "office.sqlite3"
FILES = "files"
BACKUPS = "backups"
SECRET = "secret.key"
SAMPLE = "sample"
"""An empty file, which marks an office of invented samples."""
PARTIAL = ".partial-"
"""How the name of a folder starts while it is being written."""
_LOCK = "office.lock"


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
                raise refusal(folder, "This office is running. Close it first, with Ctrl+C in its window.") from None
            raise
        for leftover in [*folder.glob(f"{PARTIAL}*"), *folder.glob(f"{FILES}/{PARTIAL}*")]:
            shutil.rmtree(leftover, ignore_errors=True)
        yield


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
