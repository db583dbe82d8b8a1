"""Exchange archives: a zip file that holds an application and every file that it names."""

import json
import re
import shutil
import weakref
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from typing import IO, Any, TypeAlias

from barnsite.core.errors import InputError, refusal
from barnsite.core.limits import DOCUMENT_BYTES, MEGABYTE
from barnsite.core.words import listed, quoted
from barnsite.files.disk import YAML_ENDINGS, Folder, decode, read_bytes
from barnsite.files.documents.validating import Loaded, validate
from barnsite.files.yaml.reading import read_yaml
from barnsite.files.zips import DAMAGE, UnfitZipError, open_member, open_zip
from barnsite.geo.mentions import layer_named

APPLICATION = "application.yaml"
UNPACKED_BYTES = 2_000 * MEGABYTE
MEMBERS = 10_000
COMPRESSION_RATIO = 200
"""Of an archive that unpacks to more than `_SMALL_BYTES`. Map layers shrink to a tenth or so."""
_SMALL_BYTES = 50 * MEGABYTE
_UNSAFE = re.compile(r"^/|(^|/)\.\.[. ]*(/|$)|[:\x00-\x1f]")
_DECLARES_APPLICATION = re.compile(r"format\W+barnsite\W*application", re.IGNORECASE)

Move: TypeAlias = Callable[[str, dict[str, Path]], str]
"""Takes a layer's name and its files by their names, and gives the layer's new path."""


class _Lease:
    """Something that a weak reference can watch."""


@dataclass(frozen=True, slots=True)
class ScratchFolder(Folder):
    """A confined folder that is deleted once nothing refers to it."""

    confined: bool = True
    lease: object = None
    """Shared by this folder's copies. The files last as long as it does."""

    @classmethod
    def new(cls) -> "ScratchFolder":
        scratch = cls(Path(mkdtemp(prefix="barnsite-")), lease=_Lease())
        weakref.finalize(scratch.lease, shutil.rmtree, scratch.path, ignore_errors=True)
        return scratch


def load_archive(path: Path, name: str) -> Loaded:
    """The application in an archive, which messages call `name`. It can read no file outside the archive."""
    scratch = ScratchFolder.new()
    _unpack(path, scratch.path, name)
    return load_from(scratch, f"{name}/")


def load_from(scratch: ScratchFolder, prefix: str = "") -> Loaded:
    """The one application among some files. In messages, `prefix` stands for the scratch folder."""

    def shown(place: str) -> str:
        inner = place.removeprefix(str(scratch.path))
        return place if inner == place else prefix + inner.replace("\\", "/").lstrip("/")

    try:
        file = _application_in(scratch.path, prefix.rstrip("/"))
        loaded = validate(read_yaml(file), replace(scratch, path=file.parent))
    except InputError as error:
        raise InputError(replace(problem, where=shown(problem.where)) for problem in error.problems) from None
    loaded.source.name = shown(loaded.source.name)
    loaded.source.places = {key: shown(place) for key, place in loaded.source.places.items()}
    return loaded


def _application_in(root: Path, name: str) -> Path:
    files = sorted(file for file in root.rglob("*") if _is_yaml(file))
    if named := [file for file in files if file.name.lower() == APPLICATION]:
        files = [file for file in named if len(file.parts) == min(len(other.parts) for other in named)]
    elif len(files) > 1:
        files = [f for f in files[:100] if _DECLARES_APPLICATION.search(decode(read_bytes(f, DOCUMENT_BYTES), f))]
    if not files:
        inner = next((file.name for file in root.rglob("*") if file.suffix.lower() == ".zip"), None)
        hint = f" If it is in {quoted(inner)}, take that file out and open it instead." if inner else ""
        raise refusal(name, f"It holds no application. An exchange archive has one, called {APPLICATION}.{hint}")
    if len(files) > 1:
        found = listed([file.relative_to(root).as_posix() for file in files[:5]])
        raise refusal(name, f"It holds several applications: {found}. Keep one.")
    return files[0]


def _is_yaml(file: Path) -> bool:
    """Notepad adds .txt to a name unasked, and Windows hides that it did."""
    return Path(file.name.lower().removesuffix(".txt")).suffix in YAML_ENDINGS and file.is_file()


def _unpack(path: Path, root: Path, name: str) -> None:
    try:
        with path.open("rb") as file, open_zip(file, MEMBERS) as archive:
            for inner, member in _members(archive, path.stat().st_size).items():
                (root / inner).parent.mkdir(parents=True, exist_ok=True)
                with open_member(archive, member) as packed, (root / inner).open("wb") as copy:
                    shutil.copyfileobj(packed, copy)
    except UnfitZipError as error:
        raise refusal(name, str(error)) from None
    except DAMAGE:
        raise refusal(name, "This is not a zip file, or it is damaged or has a password. Export it again.") from None
    except OSError as error:
        raise refusal(name, f"The archive cannot be unpacked: {error.strerror}.") from None


def _members(archive: zipfile.ZipFile, packed_bytes: int) -> dict[str, zipfile.ZipInfo]:
    every = archive.infolist()
    limit = min(UNPACKED_BYTES, max(_SMALL_BYTES, COMPRESSION_RATIO * packed_bytes))
    if sum(member.file_size for member in every) > limit:
        raise UnfitZipError(f"Unpacked, the archive is larger than its limit of {limit // MEGABYTE:,} MB.")
    members: dict[str, zipfile.ZipInfo] = {}
    for member in every:
        name = member.filename.replace("\\", "/")
        if _UNSAFE.search(name):
            raise UnfitZipError(f"{quoted(name)} would lie outside the archive's own folder.")
        if name in members:
            raise UnfitZipError(f"{quoted(name)} is in the archive twice.")
        if not (name.endswith("/") or name.startswith("__MACOSX/")):
            members[name] = member
    return members


def with_layers_moved(data: Mapping[str, Any], folder: Folder, move: Move) -> dict[str, Any]:
    """A document whose layers, and the files of its packet, lie where `move` has put them."""

    def moved(key: str, layer: Any) -> Any:
        if isinstance(layer, list):
            return [moved(key, each) for each in layer]
        if not (isinstance(layer, Mapping) and isinstance(layer.get("file"), str)):
            return layer
        try:
            path = folder.file(layer["file"]).resolve()
        except ValueError as error:
            raise refusal(layer_named(key), str(error)) from None
        return {**layer, "file": move(path.name, _files_of(path))}

    def attached(attachment: Any) -> Any:
        if not (isinstance(attachment, Mapping) and isinstance(attachment.get("file"), str)):
            return attachment
        try:
            path = folder.file(attachment["file"]).resolve()
        except ValueError as error:
            raise refusal("The packet's attachments", str(error)) from None
        if not path.is_file():
            raise refusal("The packet's attachments", f"{quoted(attachment['file'])} is a folder, not a file.")
        return {**attachment, "file": move(path.name, {path.name: path})}

    site = {key: moved(key, layer) for key, layer in (data.get("site") or {}).items()}
    data = {**data, "site": site} if site else dict(data)
    if isinstance(packet := data.get("packet"), Mapping) and isinstance(files := packet.get("attachments"), list):
        data["packet"] = {**packet, "attachments": [attached(each) for each in files]}
    return data


def _files_of(layer: Path) -> dict[str, Path]:
    """A layer's file with its companions, such as a Shapefile's, or all that is in its folder."""
    from barnsite.files.layers.archives import belongs

    if layer.is_dir():
        files = [file for file in layer.rglob("*") if file.is_file()]
    else:
        files = [f for f in layer.parent.iterdir() if belongs(PurePosixPath(f.name), PurePosixPath(layer.name))]
    return {file.relative_to(layer.parent).as_posix(): file for file in sorted(files)}


class ArchiveWriter:
    """Adds documents and files to a zip file. A layer that several documents name goes in once."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._layers: dict[tuple[Path, ...], str] = {}

    def add(self, name: str, content: bytes | Path) -> None:
        if isinstance(content, Path):
            self._archive.write(content, name)
        else:
            self._archive.writestr(name, content)

    def add_document(self, name: str, data: Mapping[str, Any], folder: Folder) -> None:
        """As YAML or, if the name ends in .json, as JSON, which is YAML too and far quicker to write."""
        from barnsite.files.yaml.writing import yaml_text

        up = "../" * name.count("/")
        data = with_layers_moved(data, folder, lambda layer, files: f"{up}{self._add_layer(files)}/{layer}")
        text = json.dumps(data, indent=1, ensure_ascii=False) if name.endswith(".json") else yaml_text(data)
        self.add(name, text.encode())

    def _add_layer(self, files: dict[str, Path]) -> str:
        paths = tuple(files.values())
        if paths not in self._layers:
            self._layers[paths] = f"layers/{len(self._layers) + 1}"
            for name, path in files.items():
                self.add(f"{self._layers[paths]}/{name}", path)
        return self._layers[paths]


@contextmanager
def writing_archive(target: IO[bytes]) -> Iterator[ArchiveWriter]:
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        yield ArchiveWriter(archive)
