"""The licence of everything in the package, in one folder with a list."""

import json
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from importlib.metadata import Distribution, distributions
from pathlib import Path

from tools.package.sources import install_conda_packages, pins

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|\bOFL\b", re.IGNORECASE)
_PUBLIC_DOMAIN = {"libsqlite"}
_TEXTS_ARE_UNDER = {
    "gdal": "pyogrio",
    "geos": "shapely",
    "geos_c": "shapely",
    "geotiff": "geotiff",
    "iconv-2": "libiconv",
    "jpeg62": "libjpeg-turbo",
    "json-c": "json-c",
    "Lerc": "lerc",
    "libcrypto-3-x64": "openssl",
    "libcurl": "libcurl",
    "libexpat": "libexpat",
    "liblzma": "liblzma",
    "libpng16": "libpng",
    "libscipy_openblas64_": "numpy",
    "libssl-3-x64": "openssl",
    "libxml2": "libxml2",
    "minizip": "libzlib",
    "msvcp140": "vc14_runtime",
    "proj_9": "pyproj",
    "qhull_r": "qhull",
    "spatialite": "libspatialite",
    "sqlite3": "libsqlite",
    "tiff": "libtiff",
    "z": "libzlib",
    "zlib1": "libzlib",
}
"""For each compiled library that a wheel brings along, the part that has its licence."""
_PREFACE = """\
What this package holds, and under which licences. Each part's own texts are in the folder of its name.
The source of a Python library is on PyPI, and that of the rest on conda-forge, under the name and version given here.
Some libraries bring compiled libraries of other makers along. Those are named, and can be replaced in their folder.
Where a library comes without those makers' texts, they are taken from conda-forge's build of the same software. Such a
part is marked "texts only", and its version may differ from the one in this package.
"""


@dataclass(frozen=True)
class Part:
    name: str
    version: str
    licence: str
    texts: dict[Path, Path]
    """Each file, by its place in the part's folder."""
    brings: list[str] = field(default_factory=list)


def gather(conda: Path, libraries: Path, target: Path, scratch: Path) -> None:
    install_conda_packages(pins("licences.txt"), scratch, platform="linux-64")
    parts = [
        *(replace(part, version=f"{part.version} (texts only)") for part in _conda_packages(scratch, "licences.txt")),
        *_conda_packages(conda, "windows.txt"),
        *map(_wheel, distributions(path=[str(libraries)])),  # last, so that a wheel's own text is the one kept
    ]
    if bare := _without_texts(parts):
        raise SystemExit(f"These come without a licence's text, so the package was not built: {', '.join(bare)}.")
    lines = [_PREFACE]
    for part in sorted(parts, key=lambda each: each.name.lower()):
        lines.append(f"{part.name} {part.version}: {part.licence}")
        lines += (f"    with {library}: see {_TEXTS_ARE_UNDER[library]}" for library in part.brings)
        for place, text in part.texts.items():
            (target / part.name / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(text, target / part.name / place)
    (target / "README.txt").write_text("\n".join([*lines, ""]), "utf-8", newline="\r\n")


def _without_texts(parts: Sequence[Part]) -> list[str]:
    covered = {part.name for part in parts if part.texts} | _PUBLIC_DOMAIN
    brought = (library for part in parts for library in part.brings if _TEXTS_ARE_UNDER.get(library) not in covered)
    return [*(part.name for part in parts if part.name not in covered), *brought]


def _conda_packages(conda: Path, requirements: str) -> Iterator[Part]:
    for pin in pins(requirements):
        package = json.loads((conda / "conda-meta" / f"{pin.replace('=', '-')}.json").read_text("utf-8"))
        home = Path(package["extracted_package_dir"], "info", "licenses")
        texts = {file.relative_to(home): file for file in home.rglob("*") if file.is_file()}
        yield Part(package["name"], package["version"], package["license"], texts)


def _wheel(wheel: Distribution) -> Part:
    files = wheel.files or []
    texts = [file for file in files if _LICENCE_FILE.search(file.name) and file.suffix != ".py"]
    places = {_place(Path(file)): Path(file.locate()) for file in texts}
    brings = sorted(re.sub(r"-[0-9a-f]{32}$", "", file.stem) for file in files if file.suffix == ".dll")
    return Part(wheel.name, wheel.version, _licence_named(wheel), places, brings)


def _place(file: Path) -> Path:
    """Short, since Windows limits the length of a path."""
    return Path(re.sub(r"^[^/]+\.dist-info/(licenses/)?", "", file.as_posix()))


def _licence_named(wheel: Distribution) -> str:
    about = wheel.metadata
    classified = [line.rpartition(" :: ")[2] for line in about.get_all("Classifier", []) if line.startswith("License")]
    typed = (about.get("License") or "see its folder").splitlines()[0]
    return about.get("License-Expression") or ", ".join(classified) or typed
