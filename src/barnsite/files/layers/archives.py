"""Finding the one dataset in a zip file or a folder, however deep it lies."""

import re
import shutil
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from barnsite.core.messages import in_files
from barnsite.core.words import fold, listed, quoted, suggestion
from barnsite.files.layers import limits
from barnsite.files.layers.datasets import LayerError, check_size
from barnsite.files.zips import DAMAGE, UnfitZipError, open_member, open_zip
from barnsite.geo.mentions import setting

TEXT_SUFFIXES = (".geojson", ".json", ".kml", ".dxf")
_SUFFIXES = (".gpkg", ".shp", ".gdb", ".kmz", *TEXT_SUFFIXES)
_SIDECARS = {".shp": (".shx", ".dbf", ".prj", ".cpg"), ".dxf": (".prj",)}
GEODATABASE_FILE = re.compile(r"gdb|timestamps|a[0-9a-f]{8}(\.\w+)?\.(gdbtabl[ex]|gdbindexes|atx|spx|freelist|horizon)")


def belongs(file: PurePosixPath, dataset: PurePosixPath) -> bool:
    """Whether a file is one of those that a dataset is made of."""
    kind = dataset.suffix.lower()
    if kind == ".gdb":
        return file.parent == dataset and bool(GEODATABASE_FILE.fullmatch(file.name))
    same_name = file.parent == dataset.parent and file.stem.lower() == dataset.stem.lower()
    return same_name and file.suffix.lower() in (kind, *_SIDECARS.get(kind, ()))


def place_for(file: PurePosixPath, dataset: PurePosixPath, scratch: Path) -> Path:
    """Where a dataset's file is copied to: under a name of ours, so that no name of its own can lead elsewhere."""
    if dataset.suffix.lower() != ".gdb":
        return scratch / f"layer{file.suffix.lower()}"
    (scratch / "layer.gdb").mkdir(exist_ok=True)
    return scratch / "layer.gdb" / file.name


def datasets_among(files: Iterable[PurePosixPath]) -> dict[str, PurePosixPath]:
    """Each under the name by which the user picks it."""
    paths = {file.parent if file.parent.suffix.lower() == ".gdb" else file for file in _shown(files)}
    datasets = sorted(path for path in paths if path.suffix.lower() in _SUFFIXES)
    datasets = [path for path in datasets if path.suffix.lower() != ".json"] or datasets
    are_distinct = len({fold(path.stem) for path in datasets}) == len(datasets)
    return {path.stem if are_distinct else str(path): path for path in datasets}


def with_zips(datasets: Mapping[str, PurePosixPath], files: Iterable[PurePosixPath]) -> dict[str, PurePosixPath]:
    """With each zip file that lies beside them, unless its name shows that one of them came out of it."""
    stems = {fold(dataset.stem) for dataset in datasets.values()}
    zips = (file for file in _shown(files) if file.suffix.lower() == ".zip" and fold(file.stem) not in stems)
    return {**datasets, **{str(file): file for file in zips}}


def _shown(files: Iterable[PurePosixPath]) -> list[PurePosixPath]:
    return [file for file in files if not file.name.startswith(".") and "__MACOSX" not in file.parts]


def choose(datasets: Mapping[str, PurePosixPath], layer: str | None, role: str) -> PurePosixPath:
    """The only dataset, or the one that is named."""
    if not datasets:
        raise LayerError("It holds no GeoPackage, Shapefile, File Geodatabase, GeoJSON, KML or DXF.", "file")
    names = list(datasets)
    return datasets[names[0] if len(names) == 1 else one_layer(names, layer, role)]


def one_layer(names: list[str], layer: str | None, role: str) -> str:
    """The layer that the user names; else the only one, or the one whose name is `role`, its key in the site block."""
    if len(names) == 1 and not layer:
        return names[0]
    if match := next((name for name in names if fold(name) == fold(layer or role)), None):
        return match
    if layer:
        raise LayerError(f"The file has no layer {quoted(layer)}. {suggestion(layer, names)}", "layer")
    cure = "Say which under " + setting(role, "layer") + in_files(f", as in layer: {names[0]}") + "."
    raise LayerError(f"The file holds the layers {listed(names[:20])}. " + cure, "file")


def unpack(
    path: Path, scratch: Path, layer: str | None, role: str
) -> tuple[Path, PurePosixPath, dict[str, PurePosixPath]]:
    """Unpack a zip file's dataset, and nothing else of it. Gives its new path, its old one, and all the datasets."""
    try:
        with path.open("rb") as zipped, open_zip(zipped, limits.ARCHIVE_MEMBERS) as archive:
            members = _members(archive)
            is_kmz = path.suffix.lower() == ".kmz"
            maps = [file for file in members if is_kmz and file.suffix.lower() == ".kml"]
            if len(maps) > 1:
                cure = "Open it in Google Earth and save the places that you need as one KML file."
                raise LayerError(f"This KMZ holds {len(maps)} KML files, and only one could be read. {cure}", "file")
            datasets = {maps[0].stem: maps[0]} if maps else datasets_among(members)
            dataset = choose(datasets, layer, role)
            kind = dataset.suffix.lower()
            parts = {file: member for file, member in members.items() if belongs(file, dataset)}
            limit = limits.TEXT_BYTES if kind in (".kmz", *TEXT_SUFFIXES) else limits.UNPACKED_BYTES
            check_size(sum(member.file_size for member in parts.values()), limit, "Unpacked, the layer is")
            for file, member in parts.items():
                with open_member(archive, member) as packed, place_for(file, dataset, scratch).open("wb") as copy:
                    shutil.copyfileobj(packed, copy)
    except UnfitZipError as error:
        raise LayerError(str(error), "file") from None
    except DAMAGE:
        raise LayerError("The zip file is damaged or has a password. Unpack it and name the layer.", "file") from None
    return scratch / f"layer{kind}", dataset, with_zips(datasets, members)


def _members(archive: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    named = ((member.filename.replace("\\", "/"), member) for member in archive.infolist())
    return {PurePosixPath(name): member for name, member in named if not name.endswith("/")}
