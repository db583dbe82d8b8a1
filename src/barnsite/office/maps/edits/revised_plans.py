"""Keeping what is typed of the structures in step when their outlines are replaced, or are given again."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from barnsite.core.schema import KeyPath
from barnsite.core.spans import AtLeast
from barnsite.core.words import sentence
from barnsite.files.fixes.edits import with_edits
from barnsite.geo.systems import Shape
from barnsite.office.cases.interview.places import with_pits_in_step
from barnsite.office.cases.models import Case
from barnsite.office.cases.outlines import ids_in
from barnsite.office.maps.edits import layer_blocks
from barnsite.office.maps.edits.request import Edited
from barnsite.office.maps.edits.standing import noting_edits
from barnsite.office.maps.edits.tracing import traced_back
from barnsite.office.maps.edits.typed_facts import after_redrawing, is_same_outline
from barnsite.office.maps.survey import Survey, survey_of
from barnsite.office.paths import Data, items_at, label_of, value_at, with_value
from barnsite.planner.changes import Edit
from barnsite.planner.fixes.surveyed import distances_after
from barnsite.siting.documents.distances import TARGETS, Target
from barnsite.siting.documents.structure import Structure

DRAWING = ("site", "structures")
TYPED_FOR_IT = (*DRAWING, "typed_for_it")
_DISTANCES: tuple[KeyPath, ...] = (
    ("distances_ft",),
    ("beside", "distance_ft"),
    ("ground", "upslope_of_karst_ft"),
    ("ground", "downslope_of_karst_ft"),
)
_MOST_DRAWINGS = 20
_SAME_SIZE = 0.01
"""Two drawings of one design may differ by this share."""


def last_outlines(case: Case, latest: Survey) -> dict[str, Shape]:
    """Each structure's, even if it was renamed since, or the map was cleared or holds a plan that is not read yet."""
    outlines, seen = latest.footprints, list[object]()
    ids = list(map(label_of, items_at(latest.data, "structures")))
    sought = {position for position, id_ in enumerate(ids) if id_ not in outlines}
    history = case.revisions.order_by("-number").values_list("data", flat=True)
    for data, positions in traced_back(latest.data, sought, history.iterator):
        if len(seen) > _MOST_DRAWINGS or data.get("county") != latest.data.get("county"):
            break
        names = {now: label_of(items_at(data, "structures")[at]) for now, at in positions.items()}
        if (drawing := _as_it_bears_on(value_at(data, DRAWING), set(names.values()))) and (drawing, names) not in seen:
            seen.append((drawing, names))
            drawn = survey_of(data).footprints
            found = {now: drawn[name] for now, name in names.items() if name in drawn}
            outlines |= {ids[now]: outline for now, outline in found.items()}
            sought.difference_update(found)
    return outlines


def _as_it_bears_on(drawing: object, ids: set[str]) -> object:
    """The same for two drawings that differ only in how other structures were placed or moved."""
    if not isinstance(drawing, dict):
        return drawing
    written = {key: ids.intersection(ids_in(drawing, key)) for key in ("geojson", "redrawn")}
    return {key: value for key, value in (drawing | written).items() if value and key != "not_in_drawing"}


def following_new_outlines(outlines: Mapping[str, Shape], edited: Edited) -> Edited:
    """`outlines` are those for which the distances and sizes were typed, unless they are said to be for the new."""
    data, remarks, drawn = edited.data, list(edited.remarks), survey_of(edited.data)
    measured = said_to_be_measured(data)
    for id_, new in drawn.footprints.items():
        if id_ in outlines and not is_same_outline(outlines[id_], new):
            stale = survey_of(without_distances(data, drawn.proposal.as_typed(id_)[0]) if id_ in measured else data)
            structure = stale.structures[id_]
            edits, told = after_redrawing(stale, structure, outlines[id_], new, slack=_SAME_SIZE)
            nearer = _nearer_than_mapped(stale, structure, outlines[id_])
            data = with_edits(data, [_as_a_bound(edit, nearer) for edit in edits])
            remarks += [sentence(f"{structure.name} was drawn differently before"), *told] * bool(told)
    if measured:
        data = with_value(data, TYPED_FOR_IT, [id_ for id_ in measured if id_ not in drawn.footprints] or None)
    return replace(edited, data=with_pits_in_step(edited.data, data), remarks=tuple(remarks))


def without_distances(data: Data, structure: KeyPath) -> Data:
    typed = (path for key in _DISTANCES if value_at(data, path := (*structure, *key)) is not None)
    return with_edits(data, [Edit(path, None) for path in typed])


def said_to_be_measured(data: Data) -> list[str]:
    return layer_blocks.items_at(data, *TYPED_FOR_IT)


def after_renaming(case: Case, renamed: Data, old: str, new: str) -> Edited:
    """A structure that the plan seemed to lack may take an outline with its new name."""
    outlines = {new if id_ == old else id_: it for id_, it in last_outlines(case, survey_of(case.latest.data)).items()}
    if old in (waiting := said_to_be_measured(renamed)):
        renamed = with_value(renamed, TYPED_FOR_IT, [new if id_ == old else id_ for id_ in waiting])
    return noting_edits(survey_of(renamed), outlines, following_new_outlines(outlines, Edited(renamed, "")))[0]


def _nearer_than_mapped(survey: Survey, structure: Structure, old: Shape) -> set[Target]:
    """Each kind of feature that is typed as nearer to the old outline than its layer shows any."""
    if not survey.site:
        return set()
    site = replace(survey.site, footprints={structure.id: old})
    return {to for to in TARGETS if to in site.layers and distances_after(site, structure, to, None) is None}


def _as_a_bound(edit: Edit, nearer: set[Target]) -> Edit:
    """A new drawing may only be a better one, so a shortened distance cannot fail. Named ones take no bound.

    Nor do those that were `nearer` than the map's, since the map's figure would take the place of a bound.
    """
    if edit.path[2:3] == ("distances_ft",) and edit.path[-1] not in nearer and isinstance(edit.value, Decimal):
        return Edit(edit.path, AtLeast(edit.value))
    return edit
