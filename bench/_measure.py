"""Times whole processes side by side, and reports figures against their targets."""

import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

BARNSITE = [sys.executable, "-m", "barnsite"]
EXAMPLES = Path(__file__).parent.parent / "examples"
_LAUNCH = Path(__file__).with_name("_launch.py")
_REVIEWED = (0, 1, 3)


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float | None
    """The peak resident memory, where the system tells it."""


def once(command: Sequence[object]) -> Cost:
    words = [str(word) for word in command]
    launched = subprocess.run([sys.executable, _LAUNCH, *words], capture_output=True, check=True)
    status, seconds, megabytes = map(float, launched.stdout.split())
    if status not in _REVIEWED or b"Traceback" in launched.stderr:
        raise RuntimeError(f"{' '.join(words)} failed:\n{launched.stderr.decode(errors='replace')}")
    return Cost(seconds, megabytes or None)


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


def family_megabytes(pid: int) -> float:
    """What a process and all that it started hold at this moment. Zero where the system does not tell it."""
    with suppress(OSError, IndexError):  # or the process ended meanwhile
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        own = int(re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) * 1024 / 1e6
        return own + sum(family_megabytes(int(child)) for each in lists for child in each.read_text().split())
    return 0


def target(what: str, value: float | None, *, at_most: float | None = None, at_least: float | None = None) -> bool:
    if value is None:
        print(f"  {what}: not measured on this system")
        return True
    met = (at_most is None or value <= at_most) and (at_least is None or value >= at_least)
    bound = f"at most {at_most:g}" if at_most is not None else f"at least {at_least:g}"
    print(f"  {what}: {value:.2f} ({bound}: {'met' if met else 'MISSED'})")
    return met
