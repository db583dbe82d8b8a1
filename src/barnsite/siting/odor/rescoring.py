"""ATCP 51.30: an entry of worksheet 2 that other facts belie is doubted, if the score would miss a limit without it."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from barnsite.core.facts import known_or
from barnsite.core.findings import Finding, Topic
from barnsite.core.words import number, sentence
from barnsite.siting.documents.odor import OdorSource, Scoring
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.farm import Farm
from barnsite.siting.odor.ceiling import highest_score
from barnsite.siting.odor.charts import limits_reached
from barnsite.siting.odor.other_entries import OtherEntry, other_entries
from barnsite.siting.odor.worksheet import worksheet


def doubts(farm: Farm, structures: list[Structure], scoring: Scoring, cluster: str | None) -> Iterator[Finding]:
    """Each entry is tried alone and with all the others, since several small ones may add up."""
    if CONSISTENCY not in farm.law or not (entries := list(other_entries(farm, structures, scoring))):
        return
    as_given, together = (_score(farm, structures, scoring, each) for each in ((), entries))
    reached = limits_reached(farm.law, as_given)
    for entry in entries:
        lowest = min(together, _score(farm, structures, scoring, [entry]))
        if missed := [limit for limit in reached if not limit.holds_for(lowest)]:
            rule = (
                farm.law.rule(CONSISTENCY, entry.structure or cluster, missed[0])
                .bearing_on(Topic.ODOR)
                .read("other_odor_entry")
            )
            result = f"Going by the other facts, the odor score could be {number(lowest, against=missed[0].amount)}"
            message = f"{sentence(entry.why)} {result}, which is under {missed[0].shown}."
            yield doubted(rule, farm.application, entry.doubt, message)


def _score(farm: Farm, structures: list[Structure], scoring: Scoring, entries: Sequence[OtherEntry]) -> Decimal:
    """With these entries. A typed score counts only as far as the charts could bear it out."""
    changed = {each.id: each for each in structures}
    for entry in entries:
        if entry.structure is None:
            scoring = scoring.but(**entry.keys)
        elif isinstance(odor := changed[entry.structure].odor, OdorSource):
            changed[entry.structure] = changed[entry.structure].but(odor=odor.but(**entry.keys))
    supposed = list(changed.values())
    score = known_or(scoring.spreadsheet_score, worksheet(farm, supposed, scoring).score.low)
    return min(score, highest_score(farm, supposed, scoring))
