"""Kills the server 100 times while three clerks save revisions, attachments and payments.

Each kill comes within 10 ms of a moment at which a transaction was seen open.

Each round has its own case and contract, so that no later write could cover up half of an earlier one. A kill ends
the process and leaves the system running: this does not show what a power cut would do.
"""

import random
import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from http.client import HTTPException
from pathlib import Path

from bench._desk import KINDS, Desk, audit, prepare, serving
from bench._measure import target

KILLS = 100
_WORKING_SECONDS = 0.5
_TRANSACTION_SECONDS = 0.01


def _write(desk: Desk, port: int, kind: str) -> None:
    status, page = desk.write(port, kind)
    assert status == 302, f"a {kind} was answered with {status}: {page}"


def _keep_writing(desk: Desk, port: int, kind: str) -> bool:
    """Until the server is gone. True if it went with this clerk's request in hand."""
    try:
        while True:
            _write(desk, port, kind)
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


def _round(folder: Path, desk: Desk, chance: random.Random) -> int:
    with ThreadPoolExecutor(len(KINDS)) as clerks, serving(folder) as (server, port):
        for kind in KINDS:  # so that the kill finds the server warm, and writing rather than importing
            _write(desk, port, kind)
        writers = [clerks.submit(_keep_writing, desk, port, kind) for kind in KINDS]
        time.sleep(chance.uniform(0, _WORKING_SECONDS))
        _await_a_transaction(folder)
        time.sleep(chance.uniform(0, _TRANSACTION_SECONDS))
        server.kill()
        wait(writers)
    return sum(writer.result() for writer in writers)


def run(peers: Path, kills: int = KILLS) -> bool:
    chance, desks = random.Random(8), [Desk(number + 1) for number in range(kills)]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "office")
        prepare(folder, kills)
        cut_off = [_round(folder, desk, chance) for desk in desks]
        found = audit(folder, desks)
    counts = (f"{sum(len(desk.acknowledged[kind]) for desk in desks):,} {kind}s" for kind in KINDS)
    print(f"  acknowledged: {', '.join(counts)}")
    print(f"  cut off: {sum(cut_off)} requests, of which {found.unacknowledged} had been saved whole")
    return all(
        [
            target("kills during a request", sum(map(bool, cut_off)), at_least=kills),
            target("acknowledged writes lost", found.lost, at_most=0),
            target("half writes", found.halves, at_most=0),
            target("objections of verify", found.problems, at_most=0),
        ]
    )
