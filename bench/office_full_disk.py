"""Fills the disk under a running office, and goes on writing.

The disk is a small tmpfs where this user may mount one. Elsewhere a limit on the size of files stands in for it.
"""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from bench._desk import KINDS, Desk, ask, audit, prepare, serving
from bench._measure import BARNSITE, target

_DISK_MEGABYTES = 16
_FILE_LIMIT_BYTES = 1_000_000
_MOST_WRITES = 300
_REFUSALS = 10
_CLEAR = ("The disk is full", "It may be full")
_PAGES = ("/cases/", "/cases/1/", "/cost-share/", "/cost-share/contracts/1/", "/office/changes/")


@dataclass(frozen=True)
class Disk:
    path: Path
    is_mounted: bool

    @property
    def process_options(self) -> dict[str, Any]:
        """Scratch files land on it too, as on a machine with one disk."""
        if self.is_mounted:
            return {"env": os.environ | {"TMPDIR": str(self.path)}}
        import resource

        return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (_FILE_LIMIT_BYTES,) * 2)}

    @contextmanager
    def full(self) -> Iterator[None]:
        ballast = self.path / "ballast"
        with suppress(OSError):
            ballast.write_bytes(bytes(_DISK_MEGABYTES * 2**20 if self.is_mounted else 0))
        yield
        ballast.unlink()


@contextmanager
def _small_disk() -> Iterator[Disk]:
    with tempfile.TemporaryDirectory() as scratch:
        mount = ["mount", "-t", "tmpfs", "-o", f"size={_DISK_MEGABYTES}m", "tmpfs", scratch]
        mounted = bool(shutil.which("mount")) and subprocess.call(mount, stderr=subprocess.DEVNULL) == 0
        try:
            yield Disk(Path(scratch), mounted)
        finally:
            if mounted:
                subprocess.check_call(["umount", scratch])


def _until_refused(desk: Desk, port: int, kind: str) -> list[tuple[int, str]]:
    """Some writes still fit into space that the database holds already."""
    refusals: list[tuple[int, str]] = []
    for _ in range(_MOST_WRITES):
        if (answer := desk.write(port, kind))[0] != 302:
            refusals.append(answer)
        if len(refusals) == _REFUSALS:
            break
    return refusals


def _backup_is_refused(disk: Disk, folder: Path) -> bool:
    command = [*BARNSITE, "backup", "--data", str(folder), "--out", str(disk.path / "backup.zip")]
    done = subprocess.run(command, capture_output=True, text=True, check=False, **disk.process_options)
    print(f"  backup: {done.stderr.strip()}")
    return done.returncode == 2 and "Traceback" not in done.stderr and not any(disk.path.glob("*backup*"))


def _trial(disk: Disk) -> bool:
    folder, desk, large = disk.path / "office", Desk(1, file_bytes=600_000), Desk(2, file_bytes=3_000_000)
    prepare(folder, 2)
    with serving(folder, stderr=subprocess.DEVNULL, **disk.process_options) as (_, port):
        assert [desk.write(port, kind)[0] for kind in KINDS] == [302] * len(KINDS)
        with disk.full():
            refusals = [answer for kind in KINDS for answer in _until_refused(desk, port, kind)]
            refusals += _until_refused(large, port, "attachment")
            unread = sum(ask(port, page)[0] != 200 for page in _PAGES)
            backup_is_refused = _backup_is_refused(disk, folder)
        # A process cannot be rid of its limit, so only a real disk shows the same server going on.
        recovered = [desk.write(port, kind)[0] for kind in KINDS] if disk.is_mounted else []
    with serving(folder) as (_, port):
        recovered += [desk.write(port, kind)[0] for kind in KINDS]
    found = audit(folder, [desk, large])
    clear = sum(status == 507 and any(words in page for words in _CLEAR) for status, page in refusals)
    return all(
        [
            target(f"of {len(refusals)} refusals, those that name the disk", clear, at_least=4 * _REFUSALS),
            target("pages that could not be read meanwhile", unread, at_most=0),
            target("backups refused plainly, leaving no file", backup_is_refused, at_least=1),
            target("writes refused once there was room", len(recovered) - recovered.count(302), at_most=0),
            target("acknowledged writes lost", found.lost, at_most=0),
            target("refused writes kept, whole or in part", found.unacknowledged + found.halves, at_most=0),
            target("objections of verify", found.problems, at_most=0),
        ]
    )


def run(peers: Path) -> bool:
    with _small_disk() as disk:
        if not disk.is_mounted and not find_spec("resource"):
            return target("a full disk", None)
        limit = f"a limit of {_FILE_LIMIT_BYTES:,} bytes a file, since no tmpfs could be mounted"
        print(f"  the disk: {f'a tmpfs of {_DISK_MEGABYTES} MiB' if disk.is_mounted else limit}")
        return _trial(disk)
