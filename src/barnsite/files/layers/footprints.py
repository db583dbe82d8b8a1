"""The outlines of the structures, each found by its id. Where a drawing allows two readings, the user is asked."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal

import shapely

from barnsite.core.accounts import InputAccount
from barnsite.core.messages import mention, say
from barnsite.core.words import counted, fold, listed, quoted, some_of, suggestion
from barnsite.files.layers import limits
from barnsite.files.layers.cut_names import uncut
from barnsite.files.layers.datasets import DRAWING_LAYER, LayerError, LayerRow, check_count
from barnsite.files.layers.excuses import is_no_livestock_structure, is_only_on_paper, may_describe
from barnsite.files.layers.flags import plainly
from barnsite.files.layers.layer import OpenLayer
from barnsite.files.layers.leftovers import Leftovers, is_telling, unclosed
from barnsite.files.layers.linework import Linework
from barnsite.files.layers.names import says_nothing
from barnsite.files.layers.outlines import GRID_FT, DrawnOutline, OutlineQuestion, around, closed_outlines
from barnsite.files.layers.shapes import as_area, lines_in, mended
from barnsite.files.layers.sifting import Sifted, sift
from barnsite.geo.features import Feature
from barnsite.geo.mentions import setting
from barnsite.geo.site import Footprints
from barnsite.geo.systems import Shape, bounds_of, grown
from barnsite.siting.documents.site import StructureLayer
from barnsite.siting.structure_names import as_said, without_status

_USUAL_COLUMNS = ("id", "name", "structure", "label", DRAWING_LAYER)
_CARRIED_OVER = re.compile(r"text_\d+")
_ONE_STRUCTURE_FT = 100
"""Outlines under one name that lie farther apart than this are taken for a mistake."""
FARMSTEAD_FT = 2640
_OVERSHOOT_FT = 1
"""A line may run this far past a corner."""
_ON_THE_MAP = mention("", " Answer under “Structures” beside the map.")
_STRAY_PIN = (
    "This point has a listed structure's name and stands far from its outline, so one of the two may be misplaced. "
    "Move whichever is wrong, or take the point out of the layer."
)
_UNLISTED_CURE = "Give it the id of its structure, list it as a structure of its own, or take it out of the layer."


def read_footprints(
    layer: OpenLayer, given: StructureLayer, ids: Sequence[str], today: Mapping[str, Shape], *, everywhere: bool = False
) -> tuple[Footprints, list[str]]:
    """The outline of each structure that is drawn, and the names of whatever else is.

    For a drawing of earlier outlines, `today` has the present ones. The folders that were not picked are looked at
    on the farmstead, or `everywhere`.
    """
    drawing = _drawing(layer, given, ids)
    drawing.looks_everywhere = everywhere
    outlines = drawing.outlines()
    if outlines:
        layer.check_in_county((outline.shape for outline in outlines.values()), "The structures are")
    footprints = drawing.footprints
    footprints.update({id_: outline.shape for id_, outline in outlines.items()})
    footprints.as_drawn, footprints.shares_its_file = dict(footprints), bool(layer.rest_of_file)
    footprints.drawn_with = {id_: frozenset(row.number for row in outline.rows) for id_, outline in outlines.items()}
    unmatched = {id_: now for id_, now in today.items() if id_ not in outlines}
    account, others = drawing.account_for(outlines, unmatched)
    footprints.accounts = (account,) if account.given else ()
    return footprints, others


def outline_questions(layer: OpenLayer, given: StructureLayer, ids: Sequence[str]) -> list[OutlineQuestion]:
    """What a drawing asks, whether or not it is answered."""
    drawing = _drawing(layer, given, ids)
    with suppress(LayerError):
        drawing.outlines()
    return list(drawing.questions.values())


def _drawing(layer: OpenLayer, given: StructureLayer, ids: Sequence[str]) -> "_Drawing":
    named = layer.column(given.id_field, "id_field")
    columns = [named] if named else layer.columns(_USUAL_COLUMNS)
    if not columns and layer.dataset.count:
        cure = "Add one that holds the ids, and name it under " + setting(layer.key, "id_field") + "."
        raise LayerError("No column says which structure is which. " + cure, "id_field")
    return _Drawing(layer, sift(layer, [*columns, *_describing(layer)], None), columns, ids, given.outline_sqft)


def _describing(layer: OpenLayer) -> list[str]:
    columns = () if layer.dataset.is_cad else layer.dataset.columns
    return [column for column in columns if column != DRAWING_LAYER and may_describe(column)]


class _Drawing:
    def __init__(
        self, layer: OpenLayer, sifted: Sifted, columns: list[str], ids: Sequence[str], answers: Mapping[str, Decimal]
    ) -> None:
        self._layer, self._sifted, self._columns, self._ids = layer, sifted, columns, ids
        self._wanted = {fold(id_): id_ for id_ in ids} | {id_: id_ for id_ in ids}
        for name in answers:
            if not self._id_among([name]):
                raise LayerError(f"No structure is called {quoted(name)}. {suggestion(name, ids)}", "outline_sqft")
        self._answers = {self._id_among([name]): area for name, area in answers.items()}
        self._wanted |= self._loosely_named()
        self._pieces: dict[str, list[LayerRow]] = {}
        for row in sifted.rows:
            self._pieces.setdefault(self._id_among(self._names(row)), []).append(row)
        self._labels = [(id_, row) for row in sifted.labels if (id_ := self._id_among([row.label]))]
        self._labels += self._loosely_labelled()
        self._asides = layer.asides()
        self._callouts = self._called_out()
        self._labels += self._callouts
        self._closed: list[DrawnOutline] | None = None
        self.questions: dict[str, OutlineQuestion] = {}
        self.footprints = Footprints()
        self.looks_everywhere = False
        self._describing = [column for column in _describing(layer) if column not in columns]

    def _loosely_named(self) -> dict[str, str]:
        """Outside CAD, the one name that is a structure's id with a word such as `proposed`, if none is just its id."""
        rows, found = () if self._layer.dataset.is_cad else self._sifted.rows, dict[str, set[str]]()
        named = {self._id_among(self._names(row)) for row in rows}
        for name in (name for row in rows if not self._id_among(self._names(row)) for name in self._own_names(row)):
            found.setdefault(self._id_among([without_status(name)]), set()).add(name)
        return {min(names): id_ for id_, names in found.items() if id_ and id_ not in named and len(names) == 1}

    def _loosely_labelled(self) -> list[tuple[str, LayerRow]]:
        """For a structure that nothing else names, the one text that is its id with a word such as `proposed`."""
        named, found = {*self._pieces, *(id_ for id_, _ in self._labels)}, dict[str, list[LayerRow]]()
        for row in (row for row in self._sifted.labels if not self._id_among([row.label])):
            found.setdefault(self._id_among([without_status(row.label)]), []).append(row)
        return [(id_, rows[0]) for id_, rows in found.items() if id_ and id_ not in named and len(rows) == 1]

    def _called_out(self) -> list[tuple[str, LayerRow]]:
        """For a structure that no layer and no plain text names, the callouts that do."""
        named = {"", *self._pieces, *(id_ for id_, row in self._labels if not row.has_leader)}
        callouts = (row for row in self._asides if not (row.is_annotation or row.shape.is_empty))
        found = [(self._id_among([it.label, without_status(it.label)]), it) for it in callouts if self._layer.keeps(it)]
        return [(id_, row) for id_, row in found if id_ not in named]

    def _names(self, row: LayerRow) -> list[str]:
        inner = row.folders if self._layer.dataset.is_cad else row.folders[:-1]  # KML's outermost is the file itself
        folders = inner if DRAWING_LAYER in self._columns else ()
        return [name for name in (*map(row.__getitem__, self._columns), *folders) if name]

    def _id_among(self, names: Sequence[str]) -> str:
        return next(filter(None, (self._wanted.get(name) or self._wanted.get(fold(name)) for name in names)), "")

    def outlines(self) -> dict[str, DrawnOutline]:
        """Raises one `LayerError` for all that is wrong."""
        found, errors = {}, []
        for id_ in self._ids:
            try:
                if outline := self._outline(id_):
                    found[id_] = outline
            except LayerError as error:
                errors.append(error)
        if errors:
            said, is_asked = say(*map(str, errors), between=" "), any(not q.answer for q in self.questions.values())
            raise LayerError(said + _ON_THE_MAP if is_asked else said, *errors[0].path)
        return found

    def _outline(self, id_: str) -> DrawnOutline | None:
        pieces = self._pieces.get(id_, [])
        is_drawn = any(shapely.get_dimensions(row.shape) for row in pieces)
        for row, why in self._sifted.unplaced:
            if self._id_among(self._names(row)) == id_ and (pieces or row.flaw):
                raise LayerError(f"A part of {quoted(id_)} cannot be used. {why} Draw that part again, or remove it.")
        if not is_drawn and (labelled := list(self._labelled(id_))):
            rows = tuple(row for outline in labelled for row in outline.rows)
            return DrawnOutline(_footprint(id_, [outline.shape for outline in labelled]), rows)
        return self._from_pieces(id_, pieces) if pieces else None

    def _chosen(self, id_: str, choices: Sequence[DrawnOutline], doubt: str) -> DrawnOutline:
        question = self.questions[id_] = OutlineQuestion(id_, doubt, choices, self._answers.get(id_))
        if not (answer := question.answer):
            raise question.error()
        return answer

    def _labelled(self, id_: str) -> Iterator[DrawnOutline]:
        """The closed outline around each text that is the structure's id."""
        for label in (row for named, row in self._labels if named == id_ and not row.has_leader):
            if self._closed is None:
                self._closed = list(closed_outlines(self._pieces.get("", [])))
            choices = around(label, self._closed, is_a_tip=(id_, label) in self._callouts)
            if len(choices) > 1:
                doubt = f"The label {quoted(id_)} stands inside {len(choices)} outlines."
                yield self._chosen(id_, choices, doubt)
            elif choices:
                inside = mended(choices[0].shape)[0].contains
                others = [
                    name for name, row in self._labels if name != id_ and not row.has_leader and inside(row.shape)
                ]
                doubt = f"The label {quoted(id_)} shares its outline with {some_of(others)}."
                yield self._chosen(id_, choices, doubt) if others else choices[0]

    def _from_pieces(self, id_: str, pieces: Sequence[LayerRow]) -> DrawnOutline:
        shape = _footprint(id_, [row.shape for row in pieces])
        whole = DrawnOutline(shape, tuple(row for row in pieces if not _is_a_stray_pin(row, shape)))
        parts = shapely.get_parts(shape)
        if self._layer.dataset.is_cad and len(parts) > 1:
            each = (DrawnOutline(part, tuple(row for row in pieces if row.shape.dwithin(part, 1))) for part in parts)
            choices = [*sorted(each, key=lambda part: -part.shape.area), whole]
            doubt = f"{quoted(id_)} is drawn as {len(parts)} separate outlines, which may be its parts or annotation."
            return self._chosen(id_, choices, doubt)
        lines = [line for row in pieces for line in lines_in(row.shape)]
        if lines and not shapely.covers(whole.shape.buffer(_OVERSHOOT_FT), lines).all():
            doubt = f"{quoted(id_)} has open lines outside its closed outline, which may be walls or annotation."
            return self._chosen(id_, [whole], doubt)
        return whole

    def account_for(
        self, outlines: Mapping[str, DrawnOutline], unmatched: Mapping[str, Shape]
    ) -> tuple[InputAccount, list[str]]:
        """The account, and the names of what is drawn and is no listed structure."""
        sifted, tally = self._sifted, self._sifted.tally
        used = {row.number for outline in outlines.values() for row in outline.rows}
        tally.use(len(used))
        sifted.leave_out_labels()
        rest = [row for row in sifted.rows if row.number not in used]
        suspects = self._suspects(rest, outlines, unmatched)
        for why in dict.fromkeys(why for _, why in suspects.values()):
            names = [name for name, each in suspects.values() if each == why]
            tally.leave_out(some_of(names), f"{why} {_UNLISTED_CURE}", could_matter=True, count=len(names))
        named = ((self._id_among(self._names(row)), row) for row in rest if row.number not in suspects)
        pins = [id_ for id_, row in named if id_ in outlines and _is_a_stray_pin(row, outlines[id_].shape)]
        tally.leave_out(some_of(pins), _STRAY_PIN, could_matter=True, count=len(pins))
        why, harmless = "No listed structure is drawn with this.", len(rest) - len(suspects) - len(pins)
        tally.leave_out(counted(harmless, tally.noun), why, could_matter=False, count=harmless)
        for why in dict.fromkeys(why for _, why in sifted.unplaced):
            names = [self._called(row) for row, each in sifted.unplaced if each == why]
            tally.leave_out(some_of(names), why, could_matter=False, count=len(names))
        self.footprints.shapeless = tuple(self._shapeless())
        self.footprints.references = tuple(dict.fromkeys(row.reference for row, _ in sifted.unplaced if row.reference))
        others = (self._names(row) for row in rest)
        return tally.close(), list(dict.fromkeys(names[0] for names in others if names and not self._id_among(names)))

    def _called(self, row: LayerRow) -> str:
        return row.reference or next(iter(self._names(row)), f"no. {row.number}")

    def _shapeless(self) -> Iterator[str]:
        """A blank row says nothing, and in CAD a name is only that of a layer."""
        for row, _ in () if self._layer.dataset.is_cad else self._sifted.unplaced:
            said, is_listed = list(filter(None, self._all_said(row))), self._id_among(self._names(row))
            if said and not (is_listed or is_no_livestock_structure(said, 0)):
                yield said[0]

    def _suspects(
        self, rest: Sequence[LayerRow], outlines: Mapping[str, DrawnOutline], unmatched: Mapping[str, Shape]
    ) -> dict[int, tuple[str, str]]:
        """By its number, each unused row that may be a livestock structure, with its name and the reason.

        Whatever else is drawn, and is not excused by its name, is kept with the footprints.
        """
        structures = [outline.shape for outline in outlines.values()]
        passed_over = self._passed_over(structures)
        texts = (row for row in (*self._sifted.labels, *passed_over) if row.label and not row.has_leader)
        leftovers = Leftovers(self._ids, structures, [*texts, *self._asides])
        unclaimed = [row for row in rest if not self._id_among(self._names(row))]  # the others were choices
        found: dict[int, tuple[str, str]] = {}
        unexcused = [row for row in unclaimed if not is_no_livestock_structure(self._all_said(row), math.inf)]
        built = [row for row in unclaimed if not is_only_on_paper(self._all_said(row))]
        traced = unclaimed if leftovers.may_be_among(map(self._own_names, unclaimed), unmatched) else built
        unlisted: list[Feature] = []
        for outline in (*closed_outlines(traced), *leftovers.additions(traced)):
            if outline.rows and (suspect := leftovers.suspect(outline, self._own_names(outline.rows[0]), unmatched)):
                found |= {row.number: suspect for row in outline.rows}
            elif outline.rows:
                unlisted += self._unlisted(leftovers, outline, is_closed=True)
        for outline in unclosed([row for row in unexcused if row.number not in found]):
            unlisted += self._unlisted(leftovers, outline, is_closed=False)
        unpicked = [row for row in passed_over if not row.label]
        beside = self.footprints
        beside.unlisted = (*unlisted, *self._unpicked(leftovers, unpicked), *leftovers.wells_in_words())
        beside.captions = tuple(leftovers.captions())
        beside.said_of = {id_: self._said_of(outline, leftovers) for id_, outline in outlines.items()}
        beside.remarks_on = {id_: self._remarks_on(id_, outline, leftovers) for id_, outline in outlines.items()}
        others = (row for row in (*unclaimed, *unpicked) if not leftovers.is_within_a_structure(row.shape))
        named = [(row, self._own_names(row)) for row in others if row.number not in found]
        beside.measures = tuple(leftovers.measures(named))
        endless = ((row, self._own_names(row)) for row in self._layer.endless_lines())
        guides = [(row, names) for row, names in endless if not self._id_among(names)]
        linework = Linework([*named, *guides], leftovers.loose_labels, structures)
        beside.lines, beside.long_lines = linework.by_kind(), tuple(linework.long_lines())
        beside.labelled_lines = tuple(linework.labelled_lines())
        beside.areas, beside.homes = tuple(linework.areas()), linework.homes()
        return found

    def _said_of(self, outline: DrawnOutline, leftovers: Leftovers) -> tuple[str, ...]:
        names = (name for row in outline.rows for name in self._names(row))
        own = ((uncut(column), row[column]) for row in outline.rows for column in self._describing)
        cells = (as_said(column, plainly(column, cell)) for column, cell in own)
        return tuple(filter(None, dict.fromkeys([*leftovers.labels_within(outline.shape), *cells, *names])))

    def _remarks_on(self, id_: str, outline: DrawnOutline, leftovers: Leftovers) -> tuple[tuple[str, str], ...]:
        """Without its name, and without the texts that barnsite itself carried over from an earlier drawing."""
        columns = [] if self._layer.dataset.is_cad else [*self._columns, *self._describing]
        own = (column for column in columns if column != DRAWING_LAYER and not _CARRIED_OVER.fullmatch(column))
        cells = [(column, row[column]) for column in own for row in outline.rows]
        texts = [("", text) for text in leftovers.labels_within(outline.shape)]
        return tuple(each for each in dict.fromkeys([*texts, *cells]) if each[1] and self._id_among([each[1]]) != id_)

    def _passed_over(self, structures: Sequence[Shape]) -> list[LayerRow]:
        """What the file has on the farmstead outside the folder, or the kinds, that were picked."""
        rows = self._layer.in_feet([row for row in self._sifted.passed_over if self._layer.passes_over(row)])
        if self.looks_everywhere:
            return rows
        around = shapely.box(*grown(bounds_of(structures), FARMSTEAD_FT)) if structures else shapely.Polygon()
        near = self._layer.within(rows, around) if structures else []
        self.footprints.searched = around if len(near) < len(rows) else None
        return near

    def _unpicked(self, leftovers: Leftovers, rows: Sequence[LayerRow]) -> Iterator[Feature]:
        """Their outlines and marks. A folder of fields, parcels or the like excuses all but a telling name."""
        rows = [
            row
            for row in rows
            if not is_no_livestock_structure([row[DRAWING_LAYER]], math.inf)
            or any(map(is_telling, self._own_names(row)))
        ]
        marks = (DrawnOutline(row.shape, (row,)) for row in rows if not shapely.get_dimensions(row.shape))
        for outline in (outline for outline in (*closed_outlines(rows), *marks) if outline.rows):
            yield from self._unlisted(leftovers, outline, is_closed=True)

    def _unlisted(self, leftovers: Leftovers, outline: DrawnOutline, *, is_closed: bool) -> list[Feature]:
        row = outline.rows[0]
        return leftovers.unlisted(outline, self._own_names(row), self._remarks(row), is_closed=is_closed)

    def _remarks(self, row: LayerRow) -> list[str]:
        return [row[column] for column in self._describing]

    def _all_said(self, row: LayerRow) -> list[str]:
        return [*self._own_names(row), *self._remarks(row)]

    def _own_names(self, row: LayerRow) -> list[str]:
        """Those that say what a row is. A CAD layer does, and a folder does not."""
        if self._layer.dataset.is_cad:
            return self._names(row)
        return [row[c] for c in self._columns if c != DRAWING_LAYER and not says_nothing(row[c])]


def _is_a_stray_pin(row: LayerRow, outline: Shape) -> bool:
    return not shapely.get_dimensions(row.shape) and not outline.dwithin(row.shape, _ONE_STRUCTURE_FT)


def _footprint(id_: str, pieces: Sequence[Shape]) -> Shape:
    check_count(int(shapely.get_num_coordinates(pieces).sum()), limits.STRUCTURE_VERTICES, "vertices in one structure")
    areas = [area for piece in pieces if (area := as_area(piece)) is not None]
    if any(as_area(piece) is None and lines_in(piece) for piece in pieces):
        lines = [line for piece in pieces for line in lines_in(piece)]  # an addition may close on an outline
        areas += shapely.get_parts(shapely.polygonize([shapely.union_all(lines, grid_size=GRID_FT)])).tolist()
    if not areas:
        raise LayerError(f"{quoted(id_)} is drawn as a point or an open line. Draw its whole outline, closed.")
    sound, flaws = zip(*map(mended, areas), strict=True)
    if any(flaws):
        said = listed(dict.fromkeys(filter(None, flaws)))
        raise LayerError(f"The polygon of {quoted(id_)} is invalid: {said}. Draw its corners again, in order.")
    footprint = sound[0] if len(sound) == 1 else shapely.union_all(sound)
    if len(sound) > 1 and len(shapely.get_parts(footprint.buffer(_ONE_STRUCTURE_FT / 2))) > 1:
        raise LayerError(f"{quoted(id_)} is drawn more than once, in different places. Give each its own id.")
    parts = shapely.get_parts(footprint)
    return parts[0] if len(parts) == 1 else footprint
