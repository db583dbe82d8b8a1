"""Finding, reading and writing files, with failures told in plain words."""

import codecs
import os
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from barnsite.core.errors import refusal
from barnsite.core.limits import DOCUMENT_BYTES, MEGABYTE
from barnsite.core.words import listed

YAML_ENDINGS = (".yaml", ".yml")
SPREADSHEET_ENDINGS = (".csv", ".xlsx", ".xlsm", ".xls", ".ods")
_QUOTES = '"\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}'


@dataclass(frozen=True, slots=True)
class Folder:
    """Where the paths in a document start. A `confined` folder lets none of them lead out of it."""

    path: Path
    confined: bool = False

    def file(self, name: str) -> Path:
        """The file that a document calls `name`, or a `ValueError` that says why not."""
        typed = name.strip(_QUOTES).replace("\\", "/")
        if "\0" in typed:
            raise ValueError("This is no file's name.")
        path = self.path / typed
        try:
            if self.confined and not _inside(path, self.path):
                raise ValueError(f'"{name}" is outside this application\'s own files.')
            if not path.exists() and not (path := self._spelled_otherwise(typed)).exists():
                raise ValueError(f'There is no file "{name}". Paths start at the folder of the file that names them.')
        except OSError as error:
            raise ValueError(f'"{name[:80]}" cannot be opened: {error.strerror}.') from None
        return path

    def _spelled_otherwise(self, name: str) -> Path:
        """Windows ignores a name's case and macOS stores its accents apart, and a folder may come from either."""
        path = self.path
        for part in Path(name).parts:
            alike = [entry for entry in path.iterdir() if _plain(entry.name) == _plain(part)] if path.is_dir() else []
            path = alike[0] if len(alike) == 1 else path / part
        return path if not self.confined or _inside(path, self.path) else self.path / name


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _inside(path: Path, folder: Path) -> bool:
    # Judged by name first, since merely resolving a Windows network path would contact its host.
    by_name = Path(os.path.normpath(path.absolute())).is_relative_to(os.path.normpath(folder.absolute()))
    return by_name and path.resolve().is_relative_to(folder.resolve())


def read_bytes(path: Path, limit: int) -> bytes:
    if path.is_dir():
        raise refusal(path, "This is a folder, not a file.")
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except FileNotFoundError:
        raise refusal(path, "There is no such file.") from None
    except OSError as error:
        raise refusal(path, f"The file cannot be read: {error.strerror}. Is it open in another program?") from None
    if len(content) > limit:
        raise refusal(path, f"The file is larger than the limit of {limit // MEGABYTE} MB.")
    return content


def decode(content: bytes, name: object) -> str:
    """Text in any encoding that Windows or a spreadsheet saves, with plain line ends."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif 0 in content[:2]:
        encodings = ["utf-16-be" if content[0] == 0 else "utf-16-le"]
    else:
        content, encodings = _in_one_encoding(content.removeprefix(codecs.BOM_UTF8)), ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    raise refusal(name, "This is not a text file. Save it as UTF-8 text.")


def _in_one_encoding(content: bytes) -> bytes:
    """A file that two programs have added to may have some lines in UTF-8 and others in Windows-1252."""
    if len(content) > DOCUMENT_BYTES or _is_utf8(content) or content.decode(errors="ignore").isascii():
        return content
    lines = content.splitlines(keepends=True)
    return b"".join(line if _is_utf8(line) else line.decode("cp1252", "replace").encode() for line in lines)


def _is_utf8(content: bytes) -> bool:
    return len(content.decode(errors="ignore").encode()) == len(content)


def check_ending(path: Path, endings: Sequence[str]) -> None:
    """Refuses a name for an output file that would misstate its format."""
    if path.suffix.lower() not in endings:
        raise refusal(path, f"End the name with {listed(endings, 'or')}.")


def write_bytes(path: Path, content: bytes) -> None:
    """The whole content or, if that fails, the file as it was."""
    with replacing(path) as scratch:
        scratch.write_bytes(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that becomes `path` only once it is wholly on the disk."""
    scratch = path.with_name(f".{path.stem}.{os.getpid()}.partial{path.suffix}")
    try:
        scratch.touch()
        yield scratch
        sync_file(scratch)
        scratch.replace(path)
        sync_folders(path.parent)
    except OSError as error:
        raise refusal(path, f"The file cannot be written: {error.strerror or error}.") from None
    finally:
        if scratch.exists():
            scratch.unlink()


def sync_file(path: Path) -> None:
    """Without this before a rename, a power cut can leave the new name on an empty file."""
    with path.open("r+b") as file:  # Windows syncs only a file that is open for writing
        os.fsync(file.fileno())


def sync_folders(*folders: Path) -> None:
    """Make new names outlast a power cut. Windows, and some network drives, offer no way to ask for that."""
    for folder in folders:
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def write_new(path: Path, content: bytes) -> None:
    if path.exists():
        raise refusal(path, "This exists already, and was left as it is. Give another name.")
    write_bytes(path, content)
