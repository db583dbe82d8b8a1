"""What stood against a farm on its earlier layers, and would go unseen with new ones."""

from collections import Counter
from collections.abc import Iterator

from barnsite.core.findings import Finding, Outcome, Topic
from barnsite.core.messages import in_words
from barnsite.core.words import feet, sentence
from barnsite.office.maps.survey import Survey
from barnsite.review.measure.doubts import LEAST_GAP_FT
from barnsite.siting.documents.distances import FAR, Target


def dropped(before: Survey, after: Survey) -> list[str]:
    """Each in a sentence: a failure or a doubt that goes, and a line that draws back from an unsettled structure."""
    gone = Counter(map(_key, _against(before))) - Counter(map(_key, _against(after)))
    still_said = {finding.message for finding in after.findings}
    lifted = [finding for finding in _against(before) if _key(finding) in gone and finding.message not in still_said]
    unsettled = {each.subject for each in before.findings if each.topic is Topic.LOCATION and not each.outcome.ok}
    lines = (
        sentence(f"{before.structures[id_].name} is {feet(before.nearest_ft[id_, to])} from a property line")
        for id_, to in drawn_back(before, after)
        if to == "property_line" and id_ in unsettled - {finding.subject for finding in lifted}
    )
    return list(dict.fromkeys([*(in_words(finding.message) for finding in lifted), *lines]))


def drawn_back(before: Survey, after: Survey) -> Iterator[tuple[str, Target]]:
    """Each structure and kind of feature of which the nearest was near enough to matter, and is now farther or gone."""
    for (id_, target), was in before.nearest_ft.items():
        if was <= before.reach[target] and after.nearest_ft.get((id_, target), FAR) > was + LEAST_GAP_FT:
            yield id_, target


def _against(survey: Survey) -> list[Finding]:
    return [finding for finding in survey.findings if finding.outcome in (Outcome.FAILS, Outcome.NEEDS_DECISION)]


def _key(finding: Finding) -> tuple[str | None, ...]:
    return finding.cite, finding.subject, finding.authority, finding.doubt.id if finding.doubt else None
