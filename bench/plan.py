"""A plan for one mapped farm with two structures to move, against its review. Both start cold."""

from pathlib import Path

from bench._measure import BARNSITE, EXAMPLES, side_by_side, target

FARM = EXAMPLES / "hillside" / "farm.yaml"


def run(peers: Path) -> bool:
    review, plan = side_by_side({name: [*BARNSITE, name, FARM] for name in ("check", "plan")}).values()
    return target("plan, times the review", plan.seconds / review.seconds, at_most=3)
