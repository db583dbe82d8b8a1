"""Keeping what is typed of the structures in step with a site plan that replaces their outlines."""

from dataclasses import replace
from itertools import chain

from barnsite.files.fixes.edits import with_edits
from barnsite.geo.systems import Shape
from barnsite.office.cases.interview.places import with_pits_in_step
from barnsite.office.cases.models import Case
from barnsite.office.maps.edits.request import Edited
from barnsite.office.maps.edits.typed_facts import after_losing_its_outline, after_redrawing, is_same_outline
from barnsite.office.maps.site_plans import questions_of
from barnsite.office.maps.survey import Survey, survey_of

_LOOK_BACK = 20


def following_the_plan(case: Case, before: Survey, edited: Edited) -> Edited:
    """While a plan has a question open it gives no outlines, so nothing follows until the last is answered."""
    if not _is_settled(after := survey_of(edited.data)):
        return edited
    data, remarks = edited.data, list(edited.remarks)
    for id_, old in _last_outlines(case, before).items():
        if id_ not in after.structures or is_same_outline(old, new := after.footprints.get(id_)):
            continue
        structure = (survey := survey_of(data)).structures[id_]
        if new:
            edits, told = after_redrawing(survey, structure, old, new)
            data = with_edits(data, edits)
            remarks += [f"The plan draws {structure.name} differently.", *told] * bool(told)
        elif structure.status != "existing" and (cleared := after_losing_its_outline(survey, structure)):
            data = with_edits(data, cleared)
            remarks.append(f"The typed distances and volume of {structure.name} went with its earlier outline.")
    return replace(edited, data=with_pits_in_step(edited.data, data), remarks=tuple(remarks))


def _last_outlines(case: Case, latest: Survey) -> dict[str, Shape]:
    earlier = (survey_of(revision.data) for revision in case.revisions.order_by("-number")[1:_LOOK_BACK])
    return next((each.footprints for each in chain([latest], earlier) if _is_settled(each)), {})


def _is_settled(survey: Survey) -> bool:
    return all(question.answer for _, question in questions_of(survey))
