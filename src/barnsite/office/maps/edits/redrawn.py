"""An existing structure that is drawn on the ground of one that was removed is an edit of that one."""

from functools import partial
from itertools import pairwise

from barnsite.geo.systems import Shape
from barnsite.office.cases.models import Case
from barnsite.office.maps.edits.request import Edited
from barnsite.office.maps.edits.standing import noting_edits
from barnsite.office.maps.edits.standing_sizes import is_existing
from barnsite.office.maps.edits.tracing import removed, without_undone
from barnsite.office.maps.survey import Survey, survey_of
from barnsite.office.paths import items_at, label_of


def noting_what_stood_there(case: Case, before: Survey, edited: Edited) -> Edited:
    """The edit, in which an existing structure that it first draws holds the outline that it replaces."""
    after = survey_of(edited.data)
    drawn = (id_ for id_ in after.footprints.keys() - before.footprints.keys() if id_ in after.structures)
    standing = [id_ for id_ in drawn if after.structures[id_].status == "existing"]
    outlines = {id_: old for id_ in standing if (old := _removed_under(case, after.footprints[id_]))}
    return noting_edits(after, outlines, edited)[0] if outlines else edited


def _removed_under(case: Case, footprint: Shape) -> Shape | None:
    history = case.revisions.order_by("-number").values_list("data", flat=True)
    for later, data in pairwise(without_undone(partial(history.iterator, chunk_size=4))):
        items = items_at(data, "structures")
        for gone in (items[at] for at in removed(items, items_at(later, "structures"))):
            outline = survey_of(data).footprints.get(label_of(gone)) if is_existing(gone) else None
            if outline and outline.intersection(footprint).area:
                return outline
    return None
