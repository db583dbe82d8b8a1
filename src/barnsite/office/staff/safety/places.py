"""The folders of the office's computer, among which an administrator picks the place for backups."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from string import ascii_uppercase

from platformdirs import user_documents_path

from barnsite.core.errors import refusal
from barnsite.core.words import quoted

MOST_SHOWN = 200
_LONGEST_PATH = 1_000


def typed_folder(typed: str) -> Path:
    """Windows puts quotes around a path that is copied with "Copy as path"."""
    name = typed.strip().strip('"')
    if len(name) > _LONGEST_PATH or not name.isprintable() or not Path(name).is_absolute():
        example = r"E:\Backups" if sys.platform == "win32" else "/mnt/backups"
        raise refusal("", f"Give the folder's whole path, such as {example}.")
    if not os.path.isdir(name):  # noqa: PTH112 - unlike Path.is_dir, it never raises
        raise refusal("", f"There is no folder {quoted(name)} on the office's computer.")
    return Path(name)


def starting_points() -> list[Path]:
    usual = [user_documents_path(), Path.home()]
    if sys.platform == "win32":
        usual += [Path(os.environ.get("ONEDRIVE") or Path.home())]
        usual += [Path(f"{letter}:\\") for letter in ascii_uppercase[2:]]
    else:
        usual += map(Path, ("/Volumes", "/media", "/mnt", "/"))
    return list(filter(os.path.isdir, dict.fromkeys(usual)))


def folders_in(place: Path) -> list[Path]:
    with suppress(OSError), os.scandir(place) as entries:
        return sorted((Path(entry) for entry in entries if _is_shown(entry)), key=lambda path: path.name.casefold())
    return []


def _is_shown(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError):
        hidden = (
            entry.name.startswith(".") or getattr(entry.stat(), "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
        )
        return entry.is_dir() and entry.name.isprintable() and not hidden
    return False


def shares_a_disk(place: Path, folder: Path) -> bool:
    with suppress(OSError):
        return place.stat().st_dev == folder.stat().st_dev
    return False
