"""Keeping what is typed of the structures in step when their outlines are replaced, or are given again."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from barnsite.core.spans import AtLeast
from barnsite.core.words import sentence
from barnsite.files.fixes.edits import with_edits
from barnsite.geo.systems import Shape
from barnsite.office.cases.interview.places import with_pits_in_step
from barnsite.office.cases.models import Case
from barnsite.office.maps.edits.request import Edited
from barnsite.office.maps.edits.tracing import traced_back
from barnsite.office.maps.edits.typed_facts import after_losing_its_outline, after_redrawing, is_same_outline
from barnsite.office.maps.site_plans import questions_of
from barnsite.office.maps.survey import Survey, survey_of
from barnsite.office.paths import items_at, label_of, value_at
from barnsite.planner.changes import Edit

_MOST_DRAWINGS = 20
_SAME_SIZE = 0.01
"""Two drawings of one design may differ by this share."""


def last_outlines(case: Case, latest: Survey) -> dict[str, Shape]:
    """Each structure's, even if it was renamed since, or the map was cleared or holds a plan that is not read yet."""
    outlines, seen = latest.footprints, [value_at(latest.data, ("site", "structures"))]
    ids = list(map(label_of, items_at(latest.data, "structures")))
    sought = {position for position, id_ in enumerate(ids) if id_ not in outlines}
    history = case.revisions.order_by("-number").values_list("data", flat=True)
    for data, positions in traced_back(latest.data, sought, history.iterator):
        if len(seen) > _MOST_DRAWINGS or data.get("county") != latest.data.get("county"):
            break
        if (drawing := value_at(data, ("site", "structures"))) and drawing not in seen:
            seen.append(drawing)
            drawn, items = survey_of(data).footprints, items_at(data, "structures")
            found = {now: drawn[id_] for now, at in positions.items() if (id_ := label_of(items[at])) in drawn}
            outlines |= {ids[now]: outline for now, outline in found.items()}
            sought.difference_update(found)
    return outlines


def without_what_is_lost(outlines: Mapping[str, Shape], edited: Edited) -> Edited:
    """For each planned structure that a new plan leaves out, since it may be there under another name."""
    after = survey_of(edited.data)
    if not all(question.answer for _, question in questions_of(after)):
        return edited
    data, remarks = edited.data, list(edited.remarks)
    for id_, structure in after.structures.items():
        is_lost = id_ in outlines and id_ not in after.footprints and structure.status != "existing"
        if is_lost and (cleared := after_losing_its_outline(after, structure)):
            data = with_edits(data, cleared)
            remarks.append(f"The typed distances and volume of {structure.name} were cleared, since the plan lacks it.")
    return replace(edited, data=data, remarks=tuple(remarks))


def following_new_outlines(outlines: Mapping[str, Shape], edited: Edited) -> Edited:
    """`outlines` are those for which the distances and sizes were typed."""
    data, remarks = edited.data, list(edited.remarks)
    for id_, new in survey_of(data).footprints.items():
        if id_ in outlines and not is_same_outline(outlines[id_], new):
            structure = (survey := survey_of(data)).structures[id_]
            edits, told = after_redrawing(survey, structure, outlines[id_], new, slack=_SAME_SIZE)
            data = with_edits(data, map(_as_a_bound, edits))
            remarks += [sentence(f"{structure.name} was drawn differently before"), *told] * bool(told)
    return replace(edited, data=with_pits_in_step(edited.data, data), remarks=tuple(remarks))


def _as_a_bound(edit: Edit) -> Edit:
    """A new drawing may only be a better one, so a shortened distance cannot fail. Named ones take no bound."""
    if edit.path[2:3] == ("distances_ft",) and isinstance(edit.value, Decimal):
        return Edit(edit.path, AtLeast(edit.value))
    return edit
