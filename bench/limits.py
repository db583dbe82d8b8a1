"""Past each stated limit, a refusal in 2 s under a 1 GB cap. Below them, ten times the input in ten times the time."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import date
from pathlib import Path

from barnsite import api
from bench._measure import BARNSITE, target
from bench._oversized import GROWING, PAST_A_LIMIT, Command

_CAP_BYTES = 1_000_000_000
_REFUSED = 2


def _cap_memory() -> None:
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (_CAP_BYTES, _CAP_BYTES))


def refuses_quickly(name: str, make: Callable[[Path], Command]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        words = [*BARNSITE, *map(str, make(Path(folder)))]
        cap, start = _cap_memory if sys.platform == "linux" else None, time.perf_counter()
        done = subprocess.run(words, capture_output=True, preexec_fn=cap, env=os.environ | {"BARNSITE_DEBUG": "1"})
        seconds = time.perf_counter() - start
    if done.returncode != _REFUSED or b"limit" not in done.stderr:
        print(f"  {name}: NOT REFUSED for its limit, after {seconds:.1f} s: {done.stderr[-200:]!r}")
        return False
    return target(f"{name}, s to refuse", seconds, at_most=2)


def review_seconds(make: Callable[[Path, int], Command], size: int) -> float:
    """From the file to its JSON, in this process, so that the start-up hides nothing. The quicker of two runs."""
    with tempfile.TemporaryDirectory() as folder:
        path, seconds = str(make(Path(folder), size)[-1]), []
        for _ in range(2):
            start = time.process_time()
            api.to_json(api.check(path, as_of=date(2026, 12, 1)))
            seconds.append(time.process_time() - start)
    return min(seconds)


def grows_evenly(name: str, make: Callable[[Path, int], Command], size: int) -> bool:
    small, large = review_seconds(make, size // 10), review_seconds(make, size)
    return target(f"{size:,} {name} in {large:.2f} s, times as long as a tenth", large / small, at_most=15)


def run(peers: Path) -> bool:
    if sys.platform != "linux":
        print("  The memory cap is set only on Linux.")
    results = [refuses_quickly(name, make) for name, make in PAST_A_LIMIT.items()]
    results += [grows_evenly(name, make, size) for name, (make, size) in GROWING.items()]
    return all(results)
