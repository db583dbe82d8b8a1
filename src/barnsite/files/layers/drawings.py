"""A drawing of structures as it was given, and then with the changes that the application makes to it.

All else that it shows is judged beside the outlines as they were drawn, so no change can hide anything.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

from barnsite.core.accounts import InputAccount, LeftOut
from barnsite.core.words import listed, quoted, some_of, spaced, suggestion
from barnsite.files.layers.buildings import outlines_in
from barnsite.files.layers.coverage import misplaced
from barnsite.files.layers.datasets import LayerError
from barnsite.files.layers.footprints import FARMSTEAD_FT, read_footprints
from barnsite.files.layers.opener import LayerOpener
from barnsite.geo.site import Footprints, Misplaced
from barnsite.geo.systems import Shape
from barnsite.siting.documents.site import StructureLayer

_REDRAWN = "The application gives this structure another outline, which is measured instead."
_REMOVED = "This structure was removed from the application."


@dataclass(frozen=True, slots=True)
class Drawing:
    footprints: Footprints
    others: Sequence[str]
    """The names of whatever else is drawn."""
    accuracy_ft: float
    notes: tuple[str, ...]
    misplaced: tuple[Misplaced, ...] = ()


Recall: TypeAlias = Callable[[Sequence[object], Callable[[], Drawing]], Drawing]
"""Takes all that a reading depends on, and the work of reading. It may give an earlier result instead."""


def read_drawing(
    opener: LayerOpener,
    key: str,
    given: StructureLayer,
    ids: Sequence[str],
    today: Mapping[str, Shape],
    recall: Recall | None = None,
) -> Drawing:
    """Raises `LayerError`. For a drawing of earlier outlines, `today` has the present ones."""
    own_names, unchanged, sought = given.names_of(ids), given.unchanged, given.names_sought(ids)
    today = {own_names.get(id_, id_): shape for id_, shape in today.items()}

    def as_given(*, everywhere: bool) -> Drawing:
        read = partial(_as_given, opener, key, unchanged, sought, today, everywhere=everywhere)
        if not (recall and (given.file or given.is_changed)):
            return read()
        outlines = {name: shape.wkb_hex for name, shape in today.items()}
        return recall((opener.county, key, repr(unchanged), sought, outlines, everywhere), read)

    drawing = as_given(everywhere=False)
    if not given.is_changed:
        return drawing
    redrawn, searched = _redrawn(opener, key, given, ids), drawing.footprints.searched
    if searched is not None and not all(searched.covers(it.buffer(FARMSTEAD_FT / 2)) for it in redrawn.values()):
        drawing = as_given(everywhere=True)
    note = f"For {listed(map(quoted, redrawn))}, the outline is the application's own, not the {spaced(key)} layer's."
    footprints = _changed(drawing.footprints, own_names, redrawn)
    return replace(drawing, footprints=footprints, notes=(*drawing.notes, *[note] * bool(redrawn)))


def _as_given(
    opener: LayerOpener,
    key: str,
    given: StructureLayer,
    names: Sequence[str],
    today: Mapping[str, Shape],
    *,
    everywhere: bool,
) -> Drawing:
    layer = opener.apart(key, given)
    footprints, others = read_footprints(layer, given, names, today, everywhere=everywhere)
    footprints.outlines = tuple(outlines_in(layer, footprints)) if key == "structures" else ()
    if others:
        layer.notes.append(
            f"The {layer.title} layer also shows {listed(map(quoted, others[:10]))}, which the "
            "application does not list. Add any that is a livestock structure."
        )
    return Drawing(footprints, others, layer.accuracy_ft(0), tuple(layer.notes), tuple(misplaced(layer)))


def _redrawn(opener: LayerOpener, key: str, given: StructureLayer, ids: Sequence[str]) -> Mapping[str, Shape]:
    if not given.redrawn:
        return {}
    own = StructureLayer.model_construct(geojson=given.redrawn)
    try:
        outlines, others = read_footprints(opener.apart(key, own), own, ids, {})
    except LayerError as error:
        raise LayerError(str(error), "redrawn") from None
    if others:
        raise LayerError(f"No structure is called {quoted(others[0])}. {suggestion(others[0], ids)}", "redrawn")
    if any(account.left_out for account in outlines.accounts):
        raise LayerError("Give each redrawn structure a closed outline with its id, and nothing else.", "redrawn")
    return outlines


def _changed(drawn: Footprints, own_names: Mapping[str, str], redrawn: Mapping[str, Shape]) -> Footprints:
    """By the structures' ids, in place of the drawing's names for them."""
    names = {id_: name for id_, name in own_names.items() if name in drawn}
    as_drawn = {id_: drawn[name] for id_, name in names.items()}
    changed = drawn.with_outlines(as_drawn | dict(redrawn))
    changed.as_drawn, changed.redrawn = as_drawn, tuple(redrawn)
    changed.said_of = {id_: drawn.said_of[name] for id_, name in names.items()}
    changed.remarks_on = {id_: drawn.remarks_on[name] for id_, name in names.items()}
    reasons = dict.fromkeys((name for name in drawn if name not in names.values()), _REMOVED)
    reasons |= {name: _REDRAWN for id_, name in names.items() if id_ in redrawn}
    changed.accounts = tuple(_without(account, drawn.drawn_with, reasons) for account in drawn.accounts)
    return changed


def _without(account: InputAccount, rows: Mapping[str, frozenset[int]], reasons: Mapping[str, str]) -> InputAccount:
    """The account once some outlines are no longer used. Two outlines may share a wall."""
    counted = {number for name in rows if name not in reasons for number in rows[name]}
    used, left_out = len(counted), list(account.left_out)
    for why in dict.fromkeys(reasons.values()):
        names = [name for name, each in reasons.items() if each == why]
        if numbers := {number for name in names for number in rows[name]} - counted:
            left_out.append(LeftOut(some_of(names), why, could_matter=False, count=len(numbers)))
            counted |= numbers
    return replace(account, used=used, left_out=tuple(left_out))
