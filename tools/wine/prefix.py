"""A Windows of Wine's making, with what Wine 8 lacks. None of that belongs in the package."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.package import sources

USER = "Town Cl\N{LATIN SMALL LETTER E WITH ACUTE}rk"
"""Real names have spaces and accents, and so then has every path."""
_NEVER_STARTED = "mscoree,mshtml,winemenubuilder.exe,winebrowser.exe,winedbg.exe="
"""So Wine fetches neither Mono nor Gecko, and leaves this machine's menus and browser alone."""
_UCRT = "ucrt=10.0.26100.0"
_RANDOM_BYTES = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return SystemFunction036(bytes, count); }
"""


class Wine:
    def __init__(self, prefix: Path) -> None:
        self.drive = prefix / "drive_c"
        self.home = self.drive / "users" / USER
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(prefix.parent),
            "USER": USER,
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEARCH": "win64",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _NEVER_STARTED,
        }

    def named(self, path: Path) -> str:
        """What Windows calls a path."""
        inside = path.is_relative_to(self.drive)
        return (f"C:/{path.relative_to(self.drive)}" if inside else f"Z:{path}").replace("/", "\\")

    def start(self, *words: object, cwd: Path | None = None) -> "subprocess.Popen[str]":
        """With pipes, since Python does not start under Wine if its output goes straight to a file."""
        command = ["wine", *(self.named(word) if isinstance(word, Path) else str(word) for word in words)]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        text = {"encoding": "cp1252", "errors": "replace"}
        return subprocess.Popen(command, cwd=cwd or self.drive, env=self.environment, **text, **pipes)

    def run(self, *words: object, cwd: Path | None = None) -> "subprocess.CompletedProcess[str]":
        process = self.start(*words, cwd=cwd)
        output, errors = process.communicate(timeout=3600)
        return subprocess.CompletedProcess(process.args, process.returncode, output, errors)

    def serve(self, *options: str) -> None:
        """Wine's server holds whatever pipes it starts with, so it is started and ended by itself."""
        subprocess.run(["wineserver", *options], env=self.environment, check=False, **_SILENT)


_SILENT = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)


@contextmanager
def fresh_prefix(scratch: Path) -> Iterator[Wine]:
    wine = Wine(scratch / "wine")
    try:
        set_up(wine, scratch)
        yield wine
    finally:
        wine.serve("--kill")
        wine.serve("--wait")


def set_up(wine: Wine, scratch: Path) -> None:
    def quietly(*words: str) -> None:
        subprocess.run(["wine", *words], env=wine.environment, check=True, **_SILENT)

    quietly("wineboot", "--init")
    quietly("winecfg", "-v", "win10")
    quietly("reg", "add", r"HKCU\Software\Wine\Drivers", "/v", "Graphics", "/d", "null")  # windows without a screen
    wine.serve("--wait")
    system = wine.drive / "windows" / "system32"
    sources.install_conda_packages([_UCRT], scratch / "ucrt")  # Windows 10 has it, and numpy needs more than Wine's
    shutil.copy(scratch / "ucrt" / "ucrtbase.dll", system)
    wine.environment["WINEDLLOVERRIDES"] += ";ucrtbase=n,b"
    (scratch / "random.c").write_text(_RANDOM_BYTES, "ascii")  # libraries that are written in Rust ask for it
    sources.call("x86_64-w64-mingw32-gcc", "-shared", "-o", system / "bcryptprimitives.dll", scratch / "random.c")
    wine.serve("--persistent")
    quietly("wineboot")
