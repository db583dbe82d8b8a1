"""From a file's name to its dataset.

GDAL picks a driver by what a file holds, and some of its drivers open further files and network addresses. So it
is shown only files that are known to be what their names say, at paths that it cannot take for anything else.
"""

import re
import shutil
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp

from barnsite.core.errors import InputError
from barnsite.core.words import fold
from barnsite.files.disk import Folder, decode
from barnsite.files.layers import archives, limits
from barnsite.files.layers.datasets import Dataset, LayerError, check_size
from barnsite.files.layers.dxf import open_dxf
from barnsite.files.layers.geojson import read_geojson
from barnsite.files.layers.geopackage import tables_in
from barnsite.files.layers.kml import read_kml

_FORMATS = "GeoPackage, Shapefile, File Geodatabase, GeoJSON, KML, KMZ or DXF"
_SIGNATURES = {".gpkg": b"SQLite format 3\0", ".shp": b"\0\0\x27\x0a"}
_SPECIAL_IN_PATHS = re.compile(r"[!;?\t\r\n]|^/vsi|^//")
_UNDECODABLE = "\N{REPLACEMENT CHARACTER}"


def open_dataset(name: str, layer: str | None, role: str, folder: Folder, scratch: Path) -> Dataset:
    """The dataset in the file `name`. `role` is its key in the site block; `scratch` must outlive the dataset."""
    scratch = Path(mkdtemp(dir=scratch))
    try:
        path = _find(name, folder)
        if path.is_dir() and path.suffix.lower() != ".gdb":
            path = path / archives.choose((PurePosixPath(file.name) for file in path.iterdir()), layer, role)
            path = _find(f"{name}/{path.name}", folder)
            layer = None if fold(layer or "") == fold(path.stem) else layer
        if path.suffix.lower() == ".zip":
            path, stem = archives.unpack(path, scratch, layer, role)
            layer = None if fold(layer or "") in (fold(stem), fold(stem + path.suffix)) else layer
        elif path.suffix.lower() != ".kmz":
            path = _vetted(path, folder, scratch)
        if path.suffix.lower() == ".kmz":
            path, _ = archives.unpack(path, scratch, None, role)
        return _open(path, layer, role, scratch)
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


def _open(path: Path, layer: str | None, role: str, scratch: Path) -> Dataset:
    kind = path.suffix.lower()
    if kind in archives.TEXT_SUFFIXES:
        check_size(path.stat().st_size, limits.TEXT_BYTES)
        if kind == ".dxf":
            return open_dxf(path, scratch)
        text = decode(path.read_bytes(), path)
        return read_kml(text) if kind == ".kml" else read_geojson(text)
    if kind not in (".gdb", *_SIGNATURES):
        cure = {".dwg": "Save the drawing as DXF.", ".dbf": "Name the .shp file.", ".shx": "Name the .shp file."}
        raise LayerError(f"This is no {_FORMATS} file. {cure.get(kind, 'Export it as one of those.')}", "file")
    if not _is_genuine(path):
        raise LayerError(f"This is not really a {kind} file, or it is damaged. Export it again.", "file")
    from barnsite.files.layers.gdal import Indexed, layer_names

    if kind == ".shp":
        return Indexed(path, encoding=_shapefile_encoding(path))
    return Indexed(path, archives.one_layer(tables_in(path) if kind == ".gpkg" else layer_names(path), layer, role))


def _is_genuine(path: Path) -> bool:
    if not (signature := _SIGNATURES.get(path.suffix.lower())):
        return (path / "a00000001.gdbtable").is_file()
    with path.open("rb") as file:
        return file.read(len(signature)) == signature


def _shapefile_encoding(path: Path) -> str | None:
    """Checks that the Shapefile is whole. Without a .cpg file, its text is UTF-8 if it can be."""
    if lacking := [suffix for suffix in (".shx", ".dbf") if not path.with_suffix(suffix).is_file()]:
        raise LayerError(
            f"A Shapefile is several files, and its {lacking[0]} file is missing. Ask for all of them.", "file"
        )
    if path.with_suffix(".cpg").is_file():
        return None
    with path.with_suffix(".dbf").open("rb") as table:
        table.seek(int.from_bytes(table.read(10)[8:], "little"))
        while block := table.read(1 << 20):
            if not block.isascii() and _UNDECODABLE in block.decode(errors="replace").strip(_UNDECODABLE):
                return "cp1252"
    return "utf-8"
