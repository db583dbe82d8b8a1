"""What is typed of a planned structure that had an outline, and for which the latest site plan gives none."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from barnsite.core.words import feet, listed, upper_first
from barnsite.geo.systems import Shape
from barnsite.office.cases.models import Case
from barnsite.office.maps.edits.request import Edited, EditQuestion, EditRequest
from barnsite.office.maps.edits.revised_plans import (
    DRAWING,
    TYPED_FOR_IT,
    last_outlines,
    said_to_be_measured,
    without_distances,
)
from barnsite.office.maps.edits.typed_facts import is_same_outline
from barnsite.office.maps.site_plans import questions_of
from barnsite.office.maps.survey import Survey, survey_of
from barnsite.office.paths import value_at, with_value
from barnsite.review.measure.farmstead import SYMBOL_SQFT
from barnsite.siting.documents.distances import NOUNS, TARGETS
from barnsite.siting.documents.structure import Structure


def without_what_is_lost(before: Survey, outlines: Mapping[str, Shape], edited: Edited) -> Edited:
    """For each that a new plan may show elsewhere under another name. What is typed of it next is for that plan."""
    after = survey_of(edited.data)
    if not all(question.answer for _, question in questions_of(after)):
        return edited
    data, remarks = edited.data, list(edited.remarks)
    for structure in _omitted(after, outlines):
        path = after.proposal.as_typed(structure.id)[0]
        cleared = with_value(without_distances(data, path), (*path, "volume_cuft"), None)
        if cleared != data and _may_be_elsewhere(outlines[structure.id], before, after):
            data = with_value(cleared, TYPED_FOR_IT, [*said_to_be_measured(data), structure.id])
            remarks.append(
                f"The typed distances and volume of {structure.name} were cleared, since the plan may show it "
                "elsewhere under another name."
            )
    return replace(edited, data=data, remarks=tuple(remarks))


def _omitted(survey: Survey, outlines: Mapping[str, Shape]) -> Iterator[Structure]:
    unvouched = outlines.keys() - survey.footprints.keys() - set(said_to_be_measured(survey.data))
    return (each for each in survey.structures.values() if each.id in unvouched and each.status != "existing")


def _may_be_elsewhere(outline: Shape, before: Survey, after: Survey) -> bool:
    """Whether the plan holds something that cannot be seen, or a new outline that no structure takes."""
    if not after.site or after.site.drawing.references or after.site.drawing.shapeless:
        return True
    known = [outline, *_unclaimed(before)]
    return any(not any(is_same_outline(old, new) for old in known) for new in _unclaimed(after))


def _unclaimed(survey: Survey) -> list[Shape]:
    unlisted = survey.site.drawing.unlisted if survey.site else ()
    return [each.shape for each in unlisted if each.shape.envelope.area >= SYMBOL_SQFT]


def ask_before_clearing(case: Case, survey: Survey, typed: EditRequest) -> None:
    """A plan that is taken away before it could be read may have moved any of them."""
    if survey.footprints or not value_at(survey.data, DRAWING):
        return
    if lacking := tuple(filter(None, map(typed_in_words, _omitted(survey, last_outlines(case, survey))))):
        text = "These typed distances were never compared with the latest site plan. Do they still hold?"
        typed.affirm(EditQuestion(text, lacking, yes="They hold, so clear the map"))


def typed_in_words(structure: Structure) -> str:
    """Its name, with its shortest typed distance to each kind of feature. Empty if none is typed."""
    typed = {target: structure.distances_ft.to(target) for target in TARGETS}
    if not any(each.known or each.complete_to_ft for each in typed.values()):
        return ""
    nearest = listed(f"{feet(each.nearest_known)} to a {NOUNS[to]}" for to, each in typed.items() if each.known)
    return upper_first(structure.name) + f": {nearest}" * bool(nearest)
