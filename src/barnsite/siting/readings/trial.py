"""Whether another reading of a structure would change a result."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from barnsite.core.findings import STANDARDS, Doubt, Finding, Outcome, Part
from barnsite.core.words import sentence
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import CONSISTENCY, doubted, newly_unmet
from barnsite.siting.farm import Farm
from barnsite.siting.location import section as location
from barnsite.siting.odor import section as odor
from barnsite.siting.runoff import section as runoff
from barnsite.siting.waste import storage


@dataclass(frozen=True, slots=True)
class OtherReading:
    structure: Structure
    """As it would be."""
    doubt: Doubt
    why: str
    """A sentence without its full stop."""
    advice: str
    only_if_it_fails: bool = False
    """Whether the sign is so weak that a further question about the structure is no reason to raise it."""


@dataclass(frozen=True)
class ReadingTrial:
    """Tries readings against one farm, whose own findings are worked out only once."""

    farm: Farm

    def doubts_of(self, others: Mapping[str, OtherReading]) -> Iterator[Finding]:
        """A doubt for each of these readings, by its structure's id, that would change a result."""
        farm = self.farm
        if not others or CONSISTENCY not in farm.law:
            return
        supposed = farm.with_changed(*(other.structure for other in others.values()))
        newly = newly_unmet(self._as_given, _of_the_structures(supposed))
        for id_, other in others.items():
            worse = [finding for finding in newly if finding.subject == id_ or finding.subject not in others]
            if any(finding.outcome is Outcome.FAILS or not other.only_if_it_fails for finding in worse):
                topics = (topic for topic in STANDARDS if any(finding.concerns(topic) for finding in worse))
                rule = farm.law.rule(CONSISTENCY, id_).read("other_reading").bearing_on(*topics)
                yield doubted(rule, farm.application, other.doubt, sentence(other.why), other.advice)

    @cached_property
    def _as_given(self) -> list[Finding]:
        return _of_the_structures(self.farm)


def _of_the_structures(farm: Farm) -> list[Finding]:
    sections = {"ATCP 51.12": location, "ATCP 51.14": odor, "ATCP 51.20": runoff}
    parts = (section.review(farm) for cite, section in sections.items() if cite in farm.law)
    return [*Part.join(parts).findings, *storage.findings(farm)]
