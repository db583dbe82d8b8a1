"""Answering the question of a site plan that allows two readings."""

from itertools import chain

from barnsite.core.words import fold
from barnsite.geo.systems import Shape
from barnsite.office.cases.models import Case
from barnsite.office.maps.edits.request import Edited, EditError, EditRequest
from barnsite.office.maps.site_plans import choices_of, questions_of
from barnsite.office.maps.survey import Survey, survey_of
from barnsite.office.paths import value_at, with_value

_LOOK_BACK = 20


def last_outlines(case: Case, latest: Survey) -> dict[str, Shape]:
    """While a plan has a question open it gives no outlines, so these are the ones that were last shown."""
    earlier = (survey_of(revision.data) for revision in case.revisions.order_by("-number")[1:_LOOK_BACK])
    settled = (each for each in chain([latest], earlier) if all(asked.answer for _, asked in questions_of(each)))
    return next((each.footprints for each in settled), {})


def choose_outline(survey: Survey, typed: EditRequest) -> Edited:
    key, id_ = typed["layer"], typed["id"]
    if not (question := next((each for at, each in questions_of(survey) if (at, each.id) == (key, id_)), None)):
        raise EditError("The site plan no longer asks this.")
    choice = typed.choice("area", {each.area_sqft: each for each in choices_of(question) if each.area_sqft})
    path = ("site", key, "outline_sqft")
    others = {name: area for name, area in (value_at(survey.data, path) or {}).items() if fold(name) != fold(id_)}
    structure = survey.structures.get(id_)  # the plan may know it by an earlier name
    note = f"Took the outline of {choice.words} for {structure.name if structure else id_}"
    return Edited(with_value(survey.data, path, others | {id_: choice.area_sqft}), note, f"structure|{id_}")
