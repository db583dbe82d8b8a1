"""From a file's name to its dataset.

GDAL picks a driver by what a file holds, and some of its drivers open further files and network addresses. So it
is shown only files that are known to be what their names say, at paths that it cannot take for anything else.
"""

import re
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from typing import TypeAlias

from barnsite.core.errors import InputError
from barnsite.core.words import fold
from barnsite.files.disk import Folder, decode
from barnsite.files.layers import archives, limits
from barnsite.files.layers.datasets import Dataset, LayerError, check_size
from barnsite.files.layers.dxf import open_dxf
from barnsite.files.layers.geojson import read_geojson
from barnsite.files.layers.geopackage import tables_in
from barnsite.files.layers.kml import read_kml
from barnsite.files.layers.shapefiles import check_whole, encoding_of

_FORMATS = "GeoPackage, Shapefile, File Geodatabase, GeoJSON, KML, KMZ or DXF"
_SIGNATURES = {".gpkg": b"SQLite format 3\0", ".shp": b"\0\0\x27\x0a"}
_SPECIAL_IN_PATHS = re.compile(r"[!;?\t\r\n]|^/vsi|^//")

Address: TypeAlias = tuple[str, ...]
"""The steps of a file's path, and then those to a dataset and a table in it."""


@dataclass(frozen=True, slots=True)
class UnreadPart:
    """A table of a file, or a dataset of a zip file or a folder, besides the one that was picked."""

    name: str
    address: Address
    datasets: Callable[[], list[Dataset]]
    """Raises `LayerError`."""


@dataclass(frozen=True, slots=True)
class Picked:
    dataset: Dataset
    address: Address = ()
    rest: tuple[UnreadPart, ...] = ()


def open_dataset(name: str, layer: str | None, role: str, folder: Folder, scratch: Path) -> Picked:
    """The dataset in the file `name`. `role` is its key in the site block; `scratch` must outlive the dataset."""
    with _told_plainly():
        path, address, layer, rest = _reach(name, layer, role, folder, scratch)
        if not (tables := _tables(path)):
            return Picked(_open(path, None, scratch), address, tuple(rest))
        table = archives.one_layer(tables, layer, role)
        others = (each for each in tables if each != table)
        rest += [UnreadPart(each, (*address, each), partial(_opened, path, [each], scratch)) for each in others]
        return Picked(_open(path, table, scratch), (*address, table), tuple(rest))


def _reach(
    name: str, layer: str | None, role: str, folder: Folder, scratch: Path
) -> tuple[Path, Address, str | None, list[UnreadPart]]:
    """A file that is safe to open, its address, the layer still to pick in it, and what lay beside it."""
    scratch, path = Path(mkdtemp(dir=scratch)), _find(name, folder)
    address, rest = path.resolve().parts, list[UnreadPart]()

    def step_into(chosen: PurePosixPath, datasets: Mapping[str, PurePosixPath]) -> Address:
        for called, dataset in (each for each in datasets.items() if each[1] != chosen):
            is_zip = dataset.suffix.lower() == ".zip"
            opening = _not_unpacked if is_zip else partial(_all_of, name, called, folder, scratch)
            rest.append(UnreadPart(called, (*address, *dataset.parts), opening))
        return (*address, *chosen.parts)

    if path.is_dir() and path.suffix.lower() != ".gdb":
        files = [PurePosixPath(file.name) for file in path.iterdir()]
        datasets = archives.datasets_among(files)
        chosen = archives.choose(datasets, layer, role)
        path, address = _find(f"{name}/{chosen}", folder), step_into(chosen, archives.with_zips(datasets, files))
        layer = None if fold(layer or "") == fold(path.stem) else layer
    if path.suffix.lower() == ".zip":
        path, chosen, datasets = archives.unpack(path, scratch, layer, role)
        address = step_into(chosen, datasets)
        layer = None if fold(layer or "") in (fold(chosen.stem), fold(chosen.name)) else layer
    elif path.suffix.lower() != ".kmz":
        path = _vetted(path, folder, scratch)
    if path.suffix.lower() == ".kmz":
        path, *_ = archives.unpack(path, scratch, None, role)
    return path, address, layer, rest


def _all_of(name: str, dataset: str, folder: Folder, scratch: Path) -> list[Dataset]:
    with _told_plainly():
        path, *_ = _reach(name, dataset, "", folder, scratch)
        return _opened(path, _tables(path) or [None], scratch)


def _not_unpacked() -> list[Dataset]:
    raise LayerError("A zip file inside a zip file or a folder is not opened.", "file")


def _opened(path: Path, tables: Sequence[str | None], scratch: Path) -> list[Dataset]:
    return [_open(path, table, scratch) for table in tables]


@contextmanager
def _told_plainly() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LayerError(f"The file cannot be read: {error.strerror}. Is it open in another program?", "file") from None
    except InputError as error:
        raise LayerError(error.problems[0].message, "file") from None


def _find(name: str, folder: Folder) -> Path:
    if re.match(r"\w{2,}://|/vsi", name):
        raise LayerError("barnsite opens no network address. Download the layer and name its file.", "file")
    try:
        path = folder.file(name).absolute()
    except ValueError as error:
        raise LayerError(str(error), "file") from None
    if not (path.is_file() or path.is_dir()):
        raise LayerError("This is not an ordinary file.", "file")
    check_size(path.stat().st_size, limits.FILE_BYTES)
    return path


def _vetted(path: Path, folder: Folder, scratch: Path) -> Path:
    """The dataset where it lies or, if GDAL could be led astray there, a copy of just its own files."""
    dataset = PurePosixPath(path.name)
    if path.is_dir():
        beside = {dataset / file.name: file for file in path.iterdir()}
    else:
        kin = (file for file in path.parent.iterdir() if file.name.lower().startswith(path.stem.lower()))
        beside = {PurePosixPath(file.name): file for file in kin}
    own = {name: file for name, file in beside.items() if archives.belongs(name, dataset)}
    for file in own.values() if folder.confined else ():
        if file.is_symlink():
            _find(str(file), folder)
    check_size(sum(file.stat().st_size for file in own.values()), limits.FILE_BYTES)
    strays = (path.is_dir() and len(own) < len(beside)) or any(
        beside[name].is_symlink() for name in beside - own.keys()
    )
    odd_case = any(file.stem != path.stem or not file.suffix.islower() for file in own.values()) and path.is_file()
    if not (strays or odd_case or _SPECIAL_IN_PATHS.search(str(path))):
        return path
    for name, file in own.items():
        shutil.copyfile(file, archives.place_for(name, dataset, scratch))
    return scratch / f"layer{path.suffix.lower()}"


def _tables(path: Path) -> list[str]:
    """Those of a GeoPackage or a File Geodatabase. Any other format has none."""
    kind = path.suffix.lower()
    if kind not in (".gdb", *_SIGNATURES, *archives.TEXT_SUFFIXES):
        cure = {".dwg": "Save the drawing as DXF.", ".dbf": "Name the .shp file.", ".shx": "Name the .shp file."}
        raise LayerError(f"This is no {_FORMATS} file. {cure.get(kind, 'Export it as one of those.')}", "file")
    if kind not in archives.TEXT_SUFFIXES and not _is_genuine(path):
        raise LayerError(f"This is not really a {kind} file, or it is damaged. Export it again.", "file")
    if kind not in (".gpkg", ".gdb"):
        return []
    from barnsite.files.layers.gdal import layer_names

    if not (tables := tables_in(path) if kind == ".gpkg" else layer_names(path)):
        raise LayerError("The file holds no map layer.", "file")
    return tables


def _open(path: Path, table: str | None, scratch: Path) -> Dataset:
    """`_tables` has made sure that the file is what its name says."""
    kind = path.suffix.lower()
    if kind in archives.TEXT_SUFFIXES:
        check_size(path.stat().st_size, limits.TEXT_BYTES)
        if kind == ".dxf":
            return open_dxf(path, Path(mkdtemp(dir=scratch)))
        text = decode(path.read_bytes(), path)
        return read_kml(text) if kind == ".kml" else read_geojson(text)
    from barnsite.files.layers.gdal import Indexed

    if kind == ".shp":
        check_whole(path)
        return Indexed(path, encoding=encoding_of(path))
    return Indexed(path, table)


def _is_genuine(path: Path) -> bool:
    if not (signature := _SIGNATURES.get(path.suffix.lower())):
        return (path / "a00000001.gdbtable").is_file()
    with path.open("rb") as file:
        return file.read(len(signature)) == signature
