"""The office's files. Each is kept once under the hash of its name and content, and never changes.

A stored name, such as `3fa9.../parcels.gpkg`, is what a document's `file` key or a record holds. So a revision
of an application fixes the very layers that it was measured on.
"""

import hashlib
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

from django.conf import settings
from django.core.files import File

from barnsite.core.errors import refusal
from barnsite.files.disk import Folder, sync_folders
from barnsite.office import folders

Content: TypeAlias = "bytes | Path | File[bytes]"
_HASH_LENGTH = 32
"""128 bits of SHA-256, which leaves room in a Windows path."""
_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"|?*\\/]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def folder() -> Folder:
    """Where the paths in the office's documents start. None leads out of it."""
    return Folder(settings.DATA_DIR / folders.FILES, confined=True)


def path(stored: str) -> Path:
    """A stored file, or a `ValueError` if it is gone."""
    return folder().file(stored)


def existing(stored: str) -> Path:
    """A stored file, or an `InputError` that says what to do if it is gone."""
    try:
        return path(stored)
    except ValueError:
        raise refusal(stored, "This is no longer in the office's data folder. Restore it from a backup.") from None


def put(name: str, content: Content) -> str:
    """Keep one file, and give its stored name."""
    name = safe_name(name)
    return f"{put_together({name: content})}/{name}"


def put_together(files: Mapping[str, Content]) -> str:
    """Keep files that must lie side by side, like a Shapefile's. Each is then `<result>/<its safe name>`."""
    root = folder().path
    root.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".partial-", dir=root) as scratch:
        draft = Path(scratch, "draft")
        for name, content in files.items():
            _write(draft.joinpath(*map(safe_name, name.split("/"))), content)
        digest = _digest(draft)
        try:
            draft.rename(root / digest)
        except OSError:
            if not (root / digest).is_dir():
                raise
    sync_folders(root / digest, root)
    return digest


def damaged() -> Iterator[str]:
    """The hashes whose files are no longer what was stored."""
    for entry in sorted(folder().path.glob("[0-9a-f]*")):
        if _digest(entry) != entry.name:
            yield entry.name


def safe_name(name: str) -> str:
    """A file's name as every system can hold it."""
    name = _UNSAFE.sub("_", name).strip(" .") or "file"
    stem, suffix = Path(name).stem, Path(name).suffix[:12]
    return ("_" if _DEVICE.match(name) else "") + stem.encode()[:90].decode(errors="ignore") + suffix


def _write(target: Path, content: Content) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as file:
        if isinstance(content, Path):
            with content.open("rb") as source:
                shutil.copyfileobj(source, file)
        else:
            chunks: Iterable[bytes] = [content] if isinstance(content, bytes) else content.chunks()
            file.writelines(chunks)
        file.flush()
        os.fsync(file.fileno())


def _digest(directory: Path) -> str:
    whole = hashlib.sha256()
    for name, file in sorted((p.relative_to(directory).as_posix(), p) for p in directory.rglob("*") if p.is_file()):
        with file.open("rb") as content:
            whole.update(name.encode() + b"\0" + hashlib.file_digest(content, "sha256").digest())
    return whole.hexdigest()[:_HASH_LENGTH]
