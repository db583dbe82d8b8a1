"""Taking the office's current layers in place of a farm's own."""

from collections.abc import Iterator
from dataclasses import replace

from django.urls import reverse

from barnsite.core.words import listed
from barnsite.office.cases.models import Case
from barnsite.office.maps.edits.corrections import with_all_tied
from barnsite.office.maps.edits.dropped import drawn_back, dropped
from barnsite.office.maps.edits.land import COMPLETENESS, newer_layers, unused, with_layer
from barnsite.office.maps.edits.layer_blocks import block_of, with_block
from barnsite.office.maps.edits.request import Edited, EditQuestion, EditRequest
from barnsite.office.maps.models import layers_of
from barnsite.office.maps.survey import Survey, survey_of
from barnsite.office.paths import Data, value_at
from barnsite.office.sections import OfficeCopy
from barnsite.siting.documents.site import LAYER_OF


def as_an_office_copy(case: int, data: Data) -> Iterator[OfficeCopy]:
    """The farm is measured only if its county has some layer that it does not use."""
    county = Case.objects.get(pk=case).county
    if unused(layers_of(county), data) and (layers := newer_layers(survey := survey_of(data))):
        names = listed(layer.get_role_display().lower() for layer in layers)
        text = f"This review does not use the office's current layers of {names}."
        updated = _updated(survey).data
        for layer in layers:
            updated = _checked_as_in(data, updated, layer.role)
        yield OfficeCopy(text, "Open the map", reverse("maps:case", args=[case]), updated)


def _checked_as_in(own: Data, updated: Data, role: str) -> Data:
    """A layer counts against the farm for what it shows, and not because nobody has checked it there."""
    checked = {key: value for key, value in block_of(own, role).items() if key in COMPLETENESS}
    if value_at(own, ("site", role)) == "none":
        checked = {"complete": True}
    shown = {key: value for key, value in block_of(updated, role).items() if key not in COMPLETENESS}
    return with_block(updated, role, shown | checked) if checked else updated


def update_layers(survey: Survey, typed: EditRequest) -> Edited:
    return _updated(survey)


def _updated(survey: Survey) -> Edited:
    """A layer that shows less near the farm than the one before it is not taken as complete there."""
    data, layers, unchecked = survey.data, newer_layers(survey), []
    for layer in layers:
        data = with_layer(with_all_tied(survey, data, layer.role), layer)
    after = survey_of(data)
    drawn_off = drawn_back(survey, after) if dropped(survey, after) else ()
    farther = {LAYER_OF[target] for _, target in drawn_off if target != "property_line"}
    for layer in layers:
        if layer.role in farther:
            data = with_block(data, layer.role, block_of(data, layer.role) | {"complete": False})
        was_vouched_for = block_of(survey.data, layer.role).get("complete") and not layer.block.get("complete")
        if layer.role in farther or was_vouched_for:
            unchecked.append(layer.get_role_display().lower())
    remarks = (f"Check again that the map shows all {listed(unchecked)}.",) * bool(unchecked)
    return Edited(data, "Took the office's current layers", remarks=remarks)


def with_its_reason(before: Survey, after: Survey, typed: EditRequest, edited: Edited) -> Edited:
    """A newer layer is not always a better one, so somebody must answer for what goes with the old."""
    if not (gone := dropped(before, after)):
        return edited
    question = EditQuestion(
        "Are the office's layers right? With them, the review would no longer find this:",
        tuple(gone),
        yes="Use the office's layers",
        why="How do you know? The history keeps the reason.",
    )
    return replace(edited, note=f"{edited.note}: {typed.affirm(question).rstrip('.')}")
