"""The review's PDF against the review itself, each from a cold start, and the memory that the longest papers take."""

from pathlib import Path
from tempfile import TemporaryDirectory

from barnsite.core.limits import STRUCTURES
from barnsite.costshare.limits import EVENTS
from bench._measure import BARNSITE, EXAMPLES, once, side_by_side, target
from bench._oversized import events, structures

FILES = {
    "typed farm": EXAMPLES / "dairy" / "typed.yaml",
    "mapped farm": EXAMPLES / "dairy" / "farm.yaml",
    "mapped farm that fails": EXAMPLES / "hillside" / "farm.yaml",
    "contract": EXAMPLES / "county" / "contracts" / "2026-014.yaml",
}
LONGEST = {"payments": (events, EVENTS), "review": (events, EVENTS), "packet": (structures, STRUCTURES)}


def run(peers: Path) -> bool:
    met = []
    with TemporaryDirectory() as scratch:
        for name, file in FILES.items():
            commands = {
                f"{name}, review": [*BARNSITE, "check", file],
                f"{name}, PDF": [*BARNSITE, "report", file, "--out", Path(scratch) / "review.pdf"],
            }
            review, pdf = side_by_side(commands, rounds=7).values()
            met.append(target(f"{name}, PDF over review", pdf.seconds / review.seconds, at_most=2))
        for kind, (make, size) in LONGEST.items():
            file = make(Path(scratch), size)[-1]
            cost = once([*BARNSITE, "report", file, "--kind", kind, "--out", Path(scratch) / "long.pdf"])
            met.append(target(f"{kind} of {size:,} {make.__name__}, MB", cost.megabytes, at_most=800))
    return all(met)
