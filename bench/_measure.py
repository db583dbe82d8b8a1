"""Times whole processes side by side, and reports figures against their targets."""

import os
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

BARNSITE = [sys.executable, "-m", "barnsite"]
EXAMPLES = Path(__file__).parent.parent / "examples"
_REVIEWED = (0, 1, 3)


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float | None
    """The peak resident memory, where the system tells it."""


def once(command: Sequence[object]) -> Cost:
    start = time.perf_counter()
    words = [str(word) for word in command]
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert process.stderr
    complaints, megabytes = process.stderr.read(), None
    if hasattr(os, "wait4"):
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    if process.wait() not in _REVIEWED or b"Traceback" in complaints:
        raise RuntimeError(f"{' '.join(words)} failed:\n{complaints.decode(errors='replace')}")
    return Cost(time.perf_counter() - start, megabytes)


def side_by_side(commands: Mapping[str, Sequence[object]], rounds: int = 11) -> dict[str, Cost]:
    """Each command's median time and peak memory. They take turns, after one round that warms the disk cache."""
    runs = [{name: once(command) for name, command in commands.items()} for _ in range(rounds + 1)][1:]
    costs = {
        name: Cost(median(run[name].seconds for run in runs), max(run[name].megabytes or 0 for run in runs) or None)
        for name in commands
    }
    for name, cost in costs.items():
        print(f"  {name}: {cost.seconds:.3f} s" + (f", {cost.megabytes:.0f} MB" if cost.megabytes else ""))
    return costs


def target(what: str, value: float | None, *, at_most: float | None = None, at_least: float | None = None) -> bool:
    if value is None:
        print(f"  {what}: not measured on this system")
        return True
    met = (at_most is None or value <= at_most) and (at_least is None or value >= at_least)
    bound = f"at most {at_most:g}" if at_most is not None else f"at least {at_least:g}"
    print(f"  {what}: {value:.2f} ({bound}: {'met' if met else 'MISSED'})")
    return met
