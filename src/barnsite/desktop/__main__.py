import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path

from barnsite.cli import spare_needless_work
from barnsite.core.errors import InputError
from barnsite.core.limits import MEGABYTE
from barnsite.desktop.launcher import Launcher
from barnsite.desktop.window import LauncherWindow
from barnsite.office import folders


def _keep_a_log(folder: Path) -> None:
    """A program without a console has nowhere else to tell of its faults."""
    with suppress(InputError, OSError):
        folders.make(folder)
        log = folder / folders.LOG
        if log.exists() and log.stat().st_size > MEGABYTE:
            log.write_bytes(b"")
        sys.stdout = sys.stderr = log.open("a", buffering=1, encoding="utf-8")
        os.environ["BARNSITE_LOG"] = str(log)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m barnsite.desktop")
    parser.add_argument("--data", type=Path, help="the office's folder")
    parser.add_argument("--demo", action="store_true", help="open the separate office of invented samples")
    arguments = parser.parse_args()
    folder = (arguments.data or folders.default(demo=arguments.demo)).resolve()
    spare_needless_work()
    if sys.stderr is None or not sys.stderr.isatty():
        _keep_a_log(folder)
    LauncherWindow(Launcher(folder, demo=arguments.demo)).show()


if __name__ == "__main__":
    main()
