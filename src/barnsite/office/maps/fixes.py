"""The fixes that an application's pages offer."""

from barnsite.office.maps.survey import Survey
from barnsite.office.recent import RecentResults, key_of
from barnsite.planner.fixes.proof import Fix
from barnsite.planner.fixes.ranking import Remedies, remedies

_found: RecentResults[Remedies] = RecentResults(8)


def can_be_planned(survey: Survey) -> bool:
    """Not while an answer cannot be used, since no review could prove a fix. A structure may still lack a place."""
    return not survey.strays and survey.assessment.problems == survey.unplaced


def remedies_for(survey: Survey) -> Remedies:
    if not can_be_planned(survey):
        return Remedies((), ())
    return _found.get(key_of(survey.data, survey.as_of), lambda: remedies(survey.proposal))


def id_of(fix: Fix) -> str:
    """What a page sends to ask for a fix: a digest of the change that it makes."""
    return key_of(fix.change.edits, {id_: shape.wkb_hex for id_, shape in fix.change.footprints.items()})
