"""The two files that users are given."""

import shutil
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from barnsite import __version__
from tools.package import sources
from tools.package.folder import assemble, files_in, size_of

INSTALLER = f"barnsite-{__version__}-setup.exe"
ZIP = f"barnsite-{__version__}-windows.zip"


def build(out: Path, *, quick: bool = False) -> None:
    sources.require_programs({"makensis": "Debian's nsis", "micromamba": "from conda-forge"})
    if sys.version_info[:2] != tuple(map(int, sources.PYTHON.split("."))):
        sys.exit(f"The package holds Python {sources.PYTHON} and code compiled for it. Build it with that version.")
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "barnsite")
        assemble(folder, Path(scratch))
        print(f"Installed, with its compiled code: {size_of(folder)}", flush=True)
        _write_zip(folder, Path(scratch, ZIP), quick)
        _write_installer(folder, Path(scratch, INSTALLER), quick)
        for name in (INSTALLER, ZIP):
            print(f"{shutil.move(Path(scratch, name), out / name)}: {size_of(out / name)}")


def _write_zip(folder: Path, target: Path, quick: bool) -> None:
    compression = zipfile.ZIP_STORED if quick else zipfile.ZIP_DEFLATED
    with zipfile.ZipFile(target, "w", compression, strict_timestamps=False) as archive:
        for file in files_in(folder):
            archive.write(file, file.relative_to(folder.parent))


def _write_installer(folder: Path, target: Path, quick: bool) -> None:
    kilobytes = sum(file.stat().st_size for file in files_in(folder)) // 1024
    given = {"VERSION": __version__, "FOLDER": folder, "TARGET": target, "KILOBYTES": kilobytes, "QUICK": int(quick)}
    definitions = (f"-D{name}={value}" for name, value in given.items())
    sources.call("makensis", "-V2", "-WX", *definitions, Path(__file__).with_name("installer.nsi"))
