"""Taking the office's current layers in place of a farm's own, and telling what went with the old ones."""

from barnsite.core.findings import Outcome
from barnsite.core.words import listed
from barnsite.office.maps.edits.corrections import with_all_tied
from barnsite.office.maps.edits.land import newer_layers, with_layer
from barnsite.office.maps.edits.layer_blocks import block_of, with_block
from barnsite.office.maps.edits.request import Edited, EditRequest
from barnsite.office.maps.survey import Survey, survey_of
from barnsite.review.measure.doubts import LEAST_GAP_FT
from barnsite.siting.documents.distances import FAR
from barnsite.siting.documents.site import LAYER_OF

_AGAINST = (Outcome.FAILS, Outcome.NEEDS_DECISION)


def update_layers(survey: Survey, typed: EditRequest) -> Edited:
    """A layer that shows less near the farm than the one before it is not taken as complete there."""
    data, layers, unchecked = survey.data, newer_layers(survey), []
    for layer in layers:
        data = with_layer(with_all_tied(survey, data, layer.role), layer)
    after = survey_of(data)
    remaining = set(_failures(after))
    gone = [key for key in _failures(survey) if key not in remaining]
    farther = _farther_off(survey, after) if gone else set()
    for layer in layers:
        if layer.role in farther:
            data = with_block(data, layer.role, block_of(data, layer.role) | {"complete": False})
        was_vouched_for = block_of(survey.data, layer.role).get("complete") and not layer.block.get("complete")
        if layer.role in farther or was_vouched_for:
            unchecked.append(layer.get_role_display().lower())
    remarks = [f"Check again that the map shows all {listed(unchecked)}."] * bool(unchecked)
    if cites := listed(dict.fromkeys(cite for cite, _ in gone)):
        remarks.append(
            f"With the earlier layers, the farm failed or needed a decision under {cites}, and now it does not. "
            "Choose Undo if those layers were right."
        )
    return Edited(data, "Took the office's current layers", remarks=tuple(remarks))


def _farther_off(before: Survey, after: Survey) -> set[str]:
    """The layers whose nearest feature to some structure was near enough to matter, and has drawn back or gone."""
    was, now = before.nearest_ft, after.nearest_ft
    near = ((key, feet) for key, feet in was.items() if key[1] != "property_line" and feet <= before.reach[key[1]])
    return {LAYER_OF[key[1]] for key, feet in near if now.get(key, FAR) > feet + LEAST_GAP_FT}


def _failures(survey: Survey) -> list[tuple[str, str | None]]:
    return [(finding.cite, finding.subject) for finding in survey.findings if finding.outcome in _AGAINST]
