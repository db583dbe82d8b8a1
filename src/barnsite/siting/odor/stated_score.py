"""ATCP 51.30: an odor score that the application states, beside the one that barnsite works out."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import UNKNOWN
from barnsite.core.findings import Doubt, Evidence, Finding
from barnsite.core.words import number
from barnsite.siting.documents.odor import Scoring
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.farm import Farm
from barnsite.siting.odor.worksheet import worksheet


def doubts(
    farm: Farm, structures: list[Structure], scoring: Scoring, stated: Decimal, cluster: str | None
) -> Iterator[Finding]:
    """The doubt on a score that reaches a limit which barnsite's own cannot, whatever facts are missing."""
    if CONSISTENCY not in farm.law:
        return
    own = worksheet(farm, structures, scoring.but(separation_score=UNKNOWN))
    limits = (farm.law.number("odor_score"), farm.law.number("odor_score_floor"))
    if missed := [each for each in limits if each.holds_for(stated) and not each.holds_for(own.score.high)]:
        limit, whose = missed[0], f" of {cluster}" if cluster else ""
        found = ("" if own.score.low == own.score.high else "at most ") + number(own.score.high, against=limit.amount)
        message = (
            f"The application's figures give an odor score{whose} of {number(stated)}, but barnsite works out {found} "
            f"from its structures and distances, which is under {limit.shown}."
        )
        rule = farm.law.rule(CONSISTENCY, cluster, limit, *own.bases).on(Evidence.COMPUTED)
        yield doubted(rule, farm.application, Doubt(f"odor score{whose}", number(stated), found), message)
