"""The questions that a site plan raises when it allows two readings, each choice with a sketch."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import shapely
from django.utils.html import format_html
from django.utils.safestring import SafeString

from barnsite.files.layers.datasets import LayerError
from barnsite.files.layers.footprints import outline_questions
from barnsite.files.layers.outlines import DrawnOutline, OutlineQuestion
from barnsite.office.cases.sites import DRAWINGS
from barnsite.office.maps.layers.opening import opened
from barnsite.office.maps.survey import Survey
from barnsite.office.paths import Data, value_at
from barnsite.office.recent import RecentResults, key_of
from barnsite.reports.maps import svg
from barnsite.reports.maps.model import Style
from barnsite.siting.documents.site import StructureLayer

_SKETCH_PX = 56
_MOST_CHOICES = 12
_OTHERS, _THIS_ONE = Style(stroke="#7B857F", width=1), Style("#F4B860", "#7A4A00", 1.5)
_questions: RecentResults[list[OutlineQuestion]] = RecentResults(4)


@dataclass(frozen=True, slots=True)
class OutlineChoice:
    words: str
    area_sqft: str
    """What answers with it. Empty if another choice has the same area."""
    is_chosen: bool
    sketch: SafeString


def questions_of(survey: Survey) -> Iterator[tuple[str, OutlineQuestion]]:
    """Each with its layer's key. They come from the data, since a review sets a drawing aside until it is answered."""
    ids = list(survey.structures)
    for key in DRAWINGS:
        if survey.county and value_at(survey.data, ("site", key, "file")) and (given := _layer(survey.data, key)):
            names, unchanged = given.names_sought(ids), given.unchanged
            read = partial(_read, key, unchanged, survey.county, names)
            asked = _questions.get(key_of(repr(unchanged), survey.county, names), read)
            redrawn = survey.site.drawing_at(key).redrawn if survey.site else ()
            measured = {name for id_, name in given.names_of(ids).items() if id_ not in redrawn}
            yield from ((key, question) for question in asked if question.id in measured or not question.answer)


def _layer(data: Data, key: str) -> StructureLayer | None:
    with suppress(ValueError):
        return StructureLayer.model_validate(data["site"][key])
    return None


def choices_of(question: OutlineQuestion) -> Iterator[OutlineChoice]:
    for outline in question.choices[:_MOST_CHOICES]:
        area = f"{outline.shape.area:.1f}" if question.can_choose(outline) else ""
        yield OutlineChoice(outline.described, area, outline is question.answer, _sketch(outline, question))


def _read(key: str, given: StructureLayer, county: str, ids: list[str]) -> list[OutlineQuestion]:
    with suppress(LayerError, ValueError), opened(key, given, county) as layer:
        return outline_questions(layer, given, ids)
    return []  # the review says what else is wrong with the drawing


def _sketch(outline: DrawnOutline, question: OutlineQuestion) -> SafeString:
    """One outline filled in, among all the lines in question, with north up."""
    drawn = [outline.shape, *(row.shape for choice in question.choices for row in choice.rows)]
    west, south, east, north = shapely.total_bounds(drawn)
    scale, middle = (_SKETCH_PX - 4) / max(east - west, north - south), ((west + east) / 2, (south + north) / 2)
    own, *others = shapely.transform(drawn, lambda points: (points - middle) * (scale, -scale) + _SKETCH_PX / 2)
    paths = SafeString(svg.drawn([own], _THIS_ONE) + svg.drawn(others, _OTHERS))
    return format_html('<svg class="sketch" viewBox="0 0 {0} {0}" aria-hidden="true">{1}</svg>', _SKETCH_PX, paths)
