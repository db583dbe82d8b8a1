"""Four clerks ask for one screening of 50,000 parcels at the same moment, while another goes on working."""

import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench._county import write_county
from bench._desk import Desk, ask, prepare, serving
from bench._measure import family_megabytes, target

CLERKS = 4
_PAUSE_SECONDS = 0.3


def _add_case(folder: Path, farm: Path) -> int:
    from barnsite.office import startup

    startup.open_office(folder)
    from barnsite.files.documents.loading import load
    from barnsite.office.cases.exchange import import_application

    return import_application(load(farm), note="Imported").pk


def _timed(act: Callable[[], tuple[int, str]], expected: int) -> float:
    start = time.perf_counter()
    status, page = act()
    assert status == expected, page
    return time.perf_counter() - start


def run(_peers: Path, parcels: int = 50_000) -> bool:
    with TemporaryDirectory() as scratch:
        prepare(folder := Path(scratch, "office"), 1)
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            case = pool.submit(_add_case, folder, write_county(Path(scratch, "county"), parcels)).result()
        with serving(folder) as (server, port), ThreadPoolExecutor(CLERKS) as clerks:
            save = partial(_timed, partial(Desk(1).write, port, "revision"), 302)
            screen = partial(_timed, partial(ask, port, f"/maps/screening/?of={case}%7Cpit"), 200)
            idle, waits, memory = [save() for _ in range(6)][1:], [], []
            _timed(partial(ask, port, "/maps/screening/"), 200)
            asked = [clerks.submit(screen) for _ in range(CLERKS)]
            while not all(each.done() for each in asked):
                waits.append(save())
                memory.append(family_megabytes(server.pid))
                time.sleep(_PAUSE_SECONDS)
            print(f"  the screenings: {max(each.result() for each in asked):.1f} s, and once more {screen():.2f} s")
        with closing(sqlite3.connect(folder / "office.sqlite3")) as database:
            (jobs,) = database.execute("SELECT count(*) FROM jobs_job").fetchone()
    print(f"  another clerk's save: a median of {median(waits):.2f} s, against {median(idle):.2f} s in an idle office")
    return all(
        [
            target("screenings worked out", jobs, at_most=1),
            target("the other clerk's longest wait, s", max(waits), at_most=1),
            target("the server and its worker, most memory seen, MB", max(memory) or None, at_most=1000),
        ]
    )
