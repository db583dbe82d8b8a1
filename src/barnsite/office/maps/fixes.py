"""The fixes that an application's pages offer."""

from barnsite.office.maps.memo import Memo, key_of
from barnsite.office.maps.survey import Survey
from barnsite.planner.fixes.ranking import Remedies, remedies

_found: Memo[Remedies] = Memo(8)


def remedies_for(survey: Survey) -> Remedies:
    """None are offered while an answer cannot be used, since no review could prove them."""
    if survey.assessment.problems:
        return Remedies((), ())
    return _found.get(key_of(survey.data, survey.as_of), lambda: remedies(survey.proposal))
