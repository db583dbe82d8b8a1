"""Answering the question of a site plan that allows two readings."""

from barnsite.core.words import fold
from barnsite.office.maps.edits.request import Edited, EditError, EditRequest
from barnsite.office.maps.site_plans import choices_of, questions_of
from barnsite.office.maps.survey import Survey
from barnsite.office.paths import value_at, with_value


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
