"""Getting Windows builds of Python and of the pinned wheels."""

import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[2]
PYTHON = "3.11"
_WINDOWS = {
    "os_name": "nt",
    "sys_platform": "win32",
    "platform_system": "Windows",
    "platform_machine": "AMD64",
    "python_version": PYTHON,
    "python_full_version": f"{PYTHON}.0",
}


def require_programs(sources: Mapping[str, str]) -> None:
    """`sources` tells where each program comes from."""
    if missing := [f"{program} ({source})" for program, source in sources.items() if not shutil.which(program)]:
        sys.exit(f"Install these first: {', '.join(missing)}.")


def call(*words: object) -> None:
    """Its output is shown only if it fails."""
    command = [str(word) for word in words]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    if done.returncode:
        sys.exit(f"{done.stdout}\nThis failed: {' '.join(command)}")


def pins(name: str) -> list[str]:
    lines = (ROOT / "requirements" / name).read_text("utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]


def pinned_wheels(name: str) -> set[str]:
    """pip would judge the markers by the machine that it runs on."""
    wanted = (each for each in map(Requirement, pins(name)) if not each.marker or each.marker.evaluate(_WINDOWS))
    return {f"{each.name}{each.specifier}" for each in wanted}


def install_conda_packages(packages: Iterable[str], prefix: Path, platform: str = "win-64") -> None:
    channel = ["--override-channels", "--channel", "conda-forge", "--platform", platform]
    call("micromamba", "create", "--yes", "--no-deps", "--prefix", prefix, *channel, *packages)


def install_wheels(wheels: Iterable[str], target: Path) -> None:
    platform = ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:"]
    call(sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", "--target", target, *platform, *wheels)


def own_wheel(scratch: Path) -> Path:
    call(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", scratch, ROOT)
    [wheel] = scratch.glob("barnsite-*.whl")
    return wheel
