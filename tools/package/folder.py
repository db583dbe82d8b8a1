"""The folder that the installer and the zip both hold."""

import compileall
import shutil
import struct
from pathlib import Path
from py_compile import PycInvalidationMode

import typst

from tools.package import licences, sources, trimming
from tools.package.sources import ROOT

_BESIDE_PYTHON = ("python*.exe", "python3*.dll", "vcruntime140.dll", "vcruntime140_1.dll", "msvcp140.dll", "zlib.dll")
_BESIDE_ITS_MODULES = ("ffi-*.dll", "lib*.dll", "sqlite3.dll", "t*86t.dll", "zlib1.dll")
"""Windows looks there for what a module needs, so nothing has to be on the PATH."""
_TCL = ("tcl8", "tcl8.6", "tk8.6")
_MODULE_PATH = "Lib\nDLLs\nLib\\site-packages\n"
"""With a `._pth` file, Python heeds no registry key and no variable that another Python, such as a GIS's, has set."""
_ICON_SIZES = (16, 24, 32, 48, 64, 256)


def assemble(folder: Path, scratch: Path) -> None:
    conda, python = scratch / "conda", folder / "python"
    libraries = python / "Lib" / "site-packages"
    sources.install_conda_packages(sources.pins("windows.txt"), conda)
    _lay_out_python(conda, python)
    sources.install_wheels([*sorted(sources.pinned_wheels("runtime.txt")), str(sources.own_wheel(scratch))], libraries)
    licences.gather(conda, libraries, folder / "licences", scratch / "licences")
    print(f"Before trimming: {size_of(folder)}")
    trimming.trim(python)
    print(f"After trimming: {size_of(folder)}")
    _compile(python)
    for text in Path(__file__).with_name("beside").iterdir():
        (folder / text.name).write_text(text.read_text("ascii"), "ascii", newline="\r\n")
    (folder / "barnsite.ico").write_bytes(_icon())


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def size_of(path: Path) -> str:
    files = files_in(path) if path.is_dir() else [path]
    size = f"{sum(file.stat().st_size for file in files) / 1e6:.0f} MB"
    return f"{size} in {len(files):,} files" if path.is_dir() else size


def _lay_out_python(conda: Path, python: Path) -> None:
    for part in ("DLLs", "Lib"):
        shutil.copytree(conda / part, python / part, ignore=shutil.ignore_patterns("__pycache__", "site-packages"))
    for part in _TCL:
        shutil.copytree(conda / "Library" / "lib" / part, python / "Lib" / part)
    _copy(conda, _BESIDE_PYTHON, python)
    _copy(conda / "Library" / "bin", _BESIDE_ITS_MODULES, python / "DLLs")
    (python / f"python{sources.PYTHON.replace('.', '')}._pth").write_text(_MODULE_PATH, "ascii")


def _copy(source: Path, patterns: tuple[str, ...], target: Path) -> None:
    for pattern in patterns:
        files = list(source.glob(pattern))
        assert files, f"conda-forge's Python has no {pattern}"
        for file in files:
            shutil.copy(file, target)


def _compile(python: Path) -> None:
    """So that the first start is as quick as any. Unpacking changes the files' times, so those are not compared."""
    mode = PycInvalidationMode.UNCHECKED_HASH
    assert compileall.compile_dir(python / "Lib", quiet=1, stripdir=str(python), invalidation_mode=mode)


def _icon() -> bytes:
    """An .ico file is a table of pictures, followed by the pictures."""
    page = b'#set page(width: 1in, height: 1in, margin: 0pt, fill: none)\n#image("icon.svg", width: 100%)'
    files = {"main.typ": page, "icon.svg": (ROOT / "src/barnsite/office/static/office/icon.svg").read_bytes()}
    table, pictures = struct.pack("<3H", 0, 1, len(_ICON_SIZES)), b""
    for size in _ICON_SIZES:
        picture = typst.compile(files, format="png", ppi=size)
        offset = 6 + 16 * len(_ICON_SIZES) + len(pictures)
        table += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        pictures += picture
    return table + pictures
