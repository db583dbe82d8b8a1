"""Backup archives: a zip file of the database at one moment, the stored files, and a list of their checksums."""

import hashlib
import json
import re
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from django.utils import timezone
from pydantic import AwareDatetime, BaseModel, ValidationError

from barnsite import __version__
from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.limits import MEGABYTE
from barnsite.core.words import quoted
from barnsite.files.disk import replacing
from barnsite.office import folders
from barnsite.office.staff.safety import database

FORMAT = "barnsite-backup/1"
MANIFEST = "manifest.json"
_MANIFEST_BYTES = 100 * MEGABYTE
_STORED_FILE = re.compile(rf"{folders.FILES}/[0-9a-f]{{32}}(/(?![. ]*(/|$))[^/\\:\x00-\x1f]+)+")


class BackupManifest(BaseModel):
    format: str
    version: str
    made_at: AwareDatetime
    sha256: dict[str, str]
    """The checksum of every other file in the archive, by its name."""

    @property
    def stored_files(self) -> int:
        return len(self.sha256) - 1


def dated_name(prefix: str = "barnsite", suffix: str = ".zip") -> str:
    return f"{prefix}-{timezone.localtime():%Y-%m-%d-%H%M%S}{suffix}"


def unused_name(place: Path, prefix: str = "barnsite") -> Path:
    endings = chain([".zip"], (f"-{number}.zip" for number in count(2)))
    return next(path for ending in endings if not (path := place / dated_name(prefix, ending)).exists())


def own_name(folder: Path, prefix: str) -> Path:
    """For a backup that is kept in the office's own folder."""
    (folder / folders.BACKUPS).mkdir(exist_ok=True)
    return unused_name(folder / folders.BACKUPS, prefix)


def write(folder: Path, target: Path) -> BackupManifest:
    """Back up the office in `folder`. `target` appears, or is replaced, only once the archive has been read back."""
    with replacing(target) as scratch:
        with suppress(PermissionError):  # a USB drive may know no owners
            scratch.chmod(0o600)
        with scratch.open("wb") as file:
            pack(folder, file)
        return check(scratch, target)


def pack(folder: Path, target: IO[bytes]) -> None:
    """A file is stored before any record names it and is never removed, so listing them last misses none."""
    source = database.of_office(folder)
    with TemporaryDirectory() as scratch, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        copy = Path(scratch, folders.DATABASE)
        database.snapshot(source, copy)
        _require_sound(copy, source)
        _forget_sessions(copy)
        members = {folders.DATABASE: copy} | dict(_stored_files(folder))
        sha256 = {name: _add(archive, name, path) for name, path in members.items()}
        manifest = BackupManifest(format=FORMAT, version=__version__, made_at=timezone.now(), sha256=sha256)
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))


def _forget_sessions(copy: Path) -> None:
    """A backup keeps no sessions, since whoever read one could pass for a signed-in user of the running office."""
    with closing(sqlite3.connect(copy, isolation_level=None)) as connection:
        if connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_session'").fetchall():
            connection.executescript("DELETE FROM django_session; VACUUM")


def _stored_files(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted(folder.glob(f"{folders.FILES}/[0-9a-f]*/**/*")):
        name = path.relative_to(folder).as_posix()
        if _STORED_FILE.fullmatch(name) and path.is_file():
            yield name, path


def _add(archive: zipfile.ZipFile, name: str, path: Path) -> str:
    with path.open("rb") as content:
        digest = hashlib.file_digest(content, "sha256").hexdigest()
        content.seek(0)
        with archive.open(name, "w", force_zip64=True) as member:
            shutil.copyfileobj(content, member)
    return digest


def is_backup(path: Path) -> bool:
    try:
        with opened(path, path):
            return True
    except InputError:
        return False


def check(path: Path, name: Path) -> BackupManifest:
    """Read all of an archive, which messages call `name`, and refuse it unless it can be restored."""
    with opened(path, name) as (archive, manifest), TemporaryDirectory() as scratch:
        if problems := [Problem(str(name), fault) for fault in _faults(archive, manifest)]:
            raise InputError(problems)
        _require_sound(extract_database(archive, Path(scratch), name), name)
    return manifest


def extract_database(archive: zipfile.ZipFile, scratch: Path, name: Path) -> Path:
    """Refuses one that this version cannot open."""
    if folders.DATABASE not in archive.namelist():
        raise refusal(name, f"{folders.DATABASE} is missing from the backup.")
    require_room(scratch, archive.getinfo(folders.DATABASE).file_size)
    copy = Path(archive.extract(folders.DATABASE, scratch))
    if database.age_of(copy, name) is database.Age.EMPTY:
        raise refusal(name, "The database in this backup is empty.")
    return copy


@contextmanager
def opened(path: Path, name: Path) -> Iterator[tuple[zipfile.ZipFile, BackupManifest]]:
    if not path.is_file():
        raise refusal(name, "There is no such file.")
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive, _manifest(archive, name)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError):
        raise refusal(name, "This is not a barnsite backup, or it is damaged or cut short.") from None


def _manifest(archive: zipfile.ZipFile, name: Path) -> BackupManifest:
    try:
        with archive.open(MANIFEST) as member:
            data = json.loads(member.read(_MANIFEST_BYTES))
        if data["format"] != FORMAT and data["format"].startswith("barnsite-backup/"):
            raise refusal(name, f"A newer version of barnsite made this, and {__version__} cannot restore it.")
        return BackupManifest.model_validate(data)
    except (KeyError, TypeError, AttributeError, json.JSONDecodeError, ValidationError):
        raise refusal(name, "This zip file is not a barnsite backup.") from None


def _faults(archive: zipfile.ZipFile, manifest: BackupManifest) -> Iterator[str]:
    present = set(archive.namelist())
    for name in sorted({folders.DATABASE, *manifest.sha256}):
        if name != folders.DATABASE and not _STORED_FILE.fullmatch(name):
            yield f"{quoted(name)} has no place in an office."
        elif name not in present:
            yield f"{name} is missing from the backup."
        else:
            with archive.open(name) as member:
                if hashlib.file_digest(member, "sha256").hexdigest() != manifest.sha256.get(name):  # type: ignore[call-overload]
                    yield f"{name} is not what was backed up."


def _require_sound(copy: Path, name: Path) -> None:
    if problems := [Problem(str(name), problem) for problem in database.problems(copy)]:
        raise InputError(problems)


def require_room(folder: Path, size: int) -> None:
    if size > (free := shutil.disk_usage(folder).free):
        raise refusal(
            folder, f"The disk is too full: {size / MEGABYTE:,.1f} MB are needed, {free / MEGABYTE:,.1f} free."
        )
