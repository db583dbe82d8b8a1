"""Kills the server 1,000 times while four clerks save revisions, attachments and payments, and import sheets.

Each kill comes within 10 ms of a moment at which a transaction was seen open. Every import is a job. In every other
round a worker does it, and must end with the server.

Each round has its own case and contract, so that no later write could cover up half of an earlier one. A kill ends
the process and leaves the system running: this does not show what a power cut would do.
"""

import random
import sqlite3
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from functools import partial
from http.client import HTTPException
from pathlib import Path

from bench._desk import KINDS, Desk, audit, prepare, serving
from bench._imports import Importer, audit_imports
from bench._measure import target

KILLS = 1_000
_KILLS_AN_OFFICE = 50
_WORKING_SECONDS = 0.5
_TRANSACTION_SECONDS = 0.01
_LINGERING_SECONDS = 10

_Write = Callable[[], tuple[int, str]]


def _write(write: _Write) -> None:
    status, page = write()
    assert status == 302, f"a write was answered with {status}: {page}"


def _keep_writing(write: _Write) -> bool:
    """Until the server is gone. True if it went with this clerk's request in hand."""
    try:
        while True:
            _write(write)
    except (OSError, HTTPException) as error:
        return not isinstance(error, ConnectionRefusedError)


def _await_a_transaction(folder: Path) -> None:
    """Most of a request's time goes to its review, so a kill at a blind moment would seldom meet a write."""
    with closing(sqlite3.connect(folder / "office.sqlite3", timeout=0, isolation_level=None)) as probe:
        for _ in range(30_000):
            try:
                probe.executescript("BEGIN IMMEDIATE; ROLLBACK")
            except sqlite3.OperationalError:
                return
            time.sleep(0.001)
    raise TimeoutError("the server has stopped writing")


def _leaves_a_worker(server: "subprocess.Popen[str]") -> bool:
    """A worker holds the server's output open for as long as it lives."""
    try:
        server.communicate(timeout=_LINGERING_SECONDS)
    except subprocess.TimeoutExpired:
        return True
    return False


def _round(folder: Path, desk: Desk, importer: Importer, chance: random.Random) -> dict[str, int]:
    with ThreadPoolExecutor(len(KINDS) + 1) as clerks, serving(folder) as (server, port):
        writes = [*(partial(desk.write, port, kind) for kind in KINDS), partial(importer.write, port)]
        for write in writes:  # so that the kill finds the server warm, and writing rather than loading its code
            start = time.perf_counter()
            _write(write)
        an_import = time.perf_counter() - start  # on a slow machine too, the kill may then come at any stage of one
        writers = [clerks.submit(_keep_writing, write) for write in writes]
        time.sleep(chance.uniform(0, max(_WORKING_SECONDS, an_import)))
        _await_a_transaction(folder)
        time.sleep(chance.uniform(0, _TRANSACTION_SECONDS))
        server.kill()
        wait(writers)
        left = _leaves_a_worker(server)
    cut_off = sum(writer.result() for writer in writers)
    return {"kills": 1, "kills in a request": bool(cut_off), "cut off": cut_off, "workers left": left}


def _one_office(kills: int, chance: random.Random) -> Counter[str]:
    desks, seen = [Desk(number + 1) for number in range(kills)], Counter[str]()
    importers = [Importer(number, by_worker=number % 2 == 0) for number in range(kills)]
    with tempfile.TemporaryDirectory() as scratch:
        prepare(folder := Path(scratch, "office"), kills)
        for desk, importer in zip(desks, importers, strict=True):
            seen.update(_round(folder, desk, importer, chance))
        with serving(folder):
            found = audit(folder, desks)
            seen.update(audit_imports(folder, importers))
    seen.update({f"{kind}s": sum(len(desk.acknowledged[kind]) for desk in desks) for kind in KINDS})
    seen.update(lost=found.lost, halves=found.halves, objections=found.problems)
    return seen


def run(peers: Path, kills: int = KILLS) -> bool:
    chance, seen = random.Random(8), Counter[str]()
    while seen["kills"] < kills:
        seen.update(_one_office(min(_KILLS_AN_OFFICE, kills - seen["kills"]), chance))
        print(f"  so far: {', '.join(f'{name} {count:,}' for name, count in seen.items())}", flush=True)
    return all(
        [
            target("kills during a request", seen["kills in a request"], at_least=kills),
            target("acknowledged writes lost", seen["lost"], at_most=0),
            target("half writes", seen["halves"], at_most=0),
            target("jobs that say other than what was saved", seen["wrong jobs"], at_most=0),
            target("workers that outlived the server", seen["workers left"], at_most=0),
            target("objections of verify", seen["objections"], at_most=0),
        ]
    )
