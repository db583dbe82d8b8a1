"""Run barnsite from a checkout, with nothing installed but Python.

    python run.py check FILE   or any other barnsite command
    python run.py test         ruff, mypy, import-linter and the tests; further arguments go to pytest
    python run.py bench        the benchmarks; name one to run it alone
    python run.py mutate       mutation testing of the rules and the law data
    python run.py package      the Windows installer and zip, built on Linux
    python run.py wine         that package, installed and tried under Wine

The first use makes the environment `.venv` from the pinned requirements.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
OLDEST_PYTHON = (3, 11)
TOOLS = ("mutate", "package", "wine")


def environment(folder: str, requirements: str, *, with_barnsite: bool = True) -> Path:
    """The Python of an environment that holds the pinned requirements, made or brought up to date."""
    home = ROOT / folder
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    lock, stamp = ROOT / "requirements" / requirements, home / f"{requirements}.installed"
    wanted = hashlib.sha256(lock.read_bytes() + bytes(ROOT)).hexdigest()
    if python.exists() and stamp.exists() and stamp.read_text("ascii") == wanted:
        return python
    print(f"Setting up {folder}. This happens once, and takes a minute or two.", file=sys.stderr)
    install: list[str | Path] = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    steps: list[list[str | Path]] = [[sys.executable, "-m", "venv", home], [*install, "-r", lock]]
    if with_barnsite:
        steps += [[*install, "--no-deps", "--editable", ROOT], [python, "-m", "compileall", "-q", ROOT / "src"]]
    if any(subprocess.call(step, stdout=sys.stderr) for step in steps):
        sys.exit(f"{folder} could not be set up. Mend what is reported above, or the network, and run this again.")
    stamp.write_text(wanted, "ascii")
    return python


def test(arguments: list[str]) -> int:
    python = environment(".venv", "dev.txt")
    checks: list[list[str | Path]] = [
        [python, "-m", "ruff", "check"],
        [python, "-m", "ruff", "format", "--check"],
        [python, "-m", "mypy"],
        [python.with_name("lint-imports")],
        [python, "-m", "tests.browser"],
    ]
    pytest: list[str | Path] = [python, "-m", "pytest", *(arguments or ["--numprocesses=auto"])]
    statuses = [subprocess.call(step, cwd=ROOT) for step in ([pytest] if arguments else [*checks, pytest])]
    return 1 if any(statuses) else 0


def bench(arguments: list[str]) -> int:
    python, peers = (environment(".venv", "dev.txt"), environment(".venv-peers", "peers.txt", with_barnsite=False))
    return subprocess.call([python, "-m", "bench", "--peers", peers, *arguments], cwd=ROOT)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("barnsite needs Python 3.11 or later, from https://www.python.org/downloads/")
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    if arguments[:1] == ["bench"]:
        return bench(arguments[1:])
    if arguments and arguments[0] in TOOLS:
        tool = f"tools.{arguments[0]}"
        return subprocess.call([environment(".venv", "dev.txt"), "-m", tool, *arguments[1:]], cwd=ROOT)
    command = [str(environment(".venv", "runtime.txt")), "-m", "barnsite", *arguments]
    if os.name == "posix":
        os.execv(command[0], command)  # so that signals reach barnsite itself
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
