"""The review's PDF against the review itself, each from a cold start."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bench._measure import BARNSITE, EXAMPLES, side_by_side, target

FILES = {
    "typed farm": EXAMPLES / "dairy" / "typed.yaml",
    "mapped farm": EXAMPLES / "dairy" / "farm.yaml",
    "mapped farm that fails": EXAMPLES / "hillside" / "farm.yaml",
    "contract": EXAMPLES / "county" / "contracts" / "2026-014.yaml",
}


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
    return all(met)
