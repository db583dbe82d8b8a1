"""The forms on one page of the guided application."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from urllib.parse import urlencode

from django.http import QueryDict

from barnsite.core.schema import KeyPath
from barnsite.office.assessing import Assessment
from barnsite.office.cases import layouts, local_standards
from barnsite.office.cases.packet_layouts import PACKET
from barnsite.office.cases.steps import BY_NAME, FOR_THE_PACKET, GuideStep, own_keys
from barnsite.office.cases.waste_layouts import for_waste
from barnsite.office.forms.document import DocumentForm
from barnsite.office.forms.layout import Layout
from barnsite.office.paths import Data, items_at, label_of, value_at
from barnsite.office.references import FieldLinks

_ORDINANCE = BY_NAME["ordinance"]
_OF_THE_WASTE = (BY_NAME["manure"], BY_NAME["fields"])
_LIST_BUTTONS = ("add", "remove", "none")
_OF_A_FIELD = ("id", "acres", "whole_acres", "owner", "consent", "soil_p_ppm", "crops", "remarks")


@dataclass(frozen=True, slots=True)
class QuestionCard:
    """One card of questions."""

    title: str
    keys: Sequence[str] | None
    at: KeyPath
    layout: Layout

    def form(self, data: Data, assessment: Assessment | None = None, links: FieldLinks | None = None) -> DocumentForm:
        problems, review = (assessment.problems, assessment.review) if assessment else ((), None)
        return DocumentForm(
            "application",
            data,
            self.keys,
            at=self.at,
            layout=self.layout,
            problems=problems,
            review=review,
            links=links,
        )


def sheets_of(step: GuideStep, position: int | None, data: Data) -> Iterator[QuestionCard]:
    if position is not None:
        yield _item_sheet((*step.items_path, position), data)
        return
    if step is BY_NAME["law"]:
        yield QuestionCard("", step.keys, (), layouts.for_checked_law())
    elif step is _ORDINANCE:
        if (standards := local_standards.names_in(data)) or data.get(local_standards.KEY):
            layout = replace(layouts.APPLICATION, names={local_standards.KEY: standards})
            yield QuestionCard("Stricter local standards", step.keys, (), layout)
    elif step is BY_NAME["storage"]:
        if _has_storage(data) or any(value_at(data, tuple(key.split("."))) for key in step.keys):
            yield QuestionCard("The whole farm", step.keys, (), for_waste(data))
    elif step.worksheet == FOR_THE_PACKET:
        yield QuestionCard("", step.keys, (), PACKET)
    elif step in _OF_THE_WASTE:
        yield QuestionCard("", step.keys, (), for_waste(data))
    elif step.keys:
        layout = layouts.for_facility(value_at(data, ("facility", "kind")))
        names = {"claimed.distances_ft": [label_of(structure) for structure in items_at(data, "structures")]}
        yield QuestionCard("", step.keys, (), replace(layout, names=names))
    yield from _structure_sheets(step, data)


def _structure_sheets(step: GuideStep, data: Data) -> Iterator[QuestionCard]:
    """No work is done on an existing structure, so nothing is asked of it after the approval."""
    for position, structure in enumerate(items_at(data, "structures")):
        is_untouched = structure.get("status") == "existing" and "deviation" not in structure
        if (kind := structure.get("kind")) in step.kinds and not (step is BY_NAME["afterwards"] and is_untouched):
            layout = layouts.for_structure(kind, structure.get("status"))
            yield QuestionCard(label_of(structure), step.structure_keys, ("structures", position), layout)


def _has_storage(data: Data) -> bool:
    return any(structure.get("kind") == "waste_storage" for structure in items_at(data, "structures"))


def _item_sheet(at: KeyPath, data: Data) -> QuestionCard:
    if at[0] == "nutrients":
        return QuestionCard("", _OF_A_FIELD, at, for_waste(data))
    if at[0] == "ordinance":
        return QuestionCard("", None, at, layouts.ORDINANCE_IN_A_CASE)
    kind = value_at(data, (*at, "kind")) or ""
    return QuestionCard("", own_keys(kind), at, layouts.for_structure(kind, value_at(data, (*at, "status"))))


def as_asked(step: GuideStep, data: Data) -> Data:
    """The application with each answer at the key under which this step asks for it."""
    return local_standards.with_answers_by_name(data) if step is _ORDINANCE else data


def pressed_in(post: QueryDict) -> list[str]:
    """Each press of a list's button that is not saved yet. A page that could not be saved sends them again."""
    return [*post.getlist("pressed"), *(urlencode({name: post[name]}) for name in _LIST_BUTTONS if name in post)]


def as_shown(step: GuideStep, position: int | None, data: Data, post: QueryDict) -> Data:
    """With the rows that the posted page had, so that each answer is read into its own."""
    for press in post.getlist("pressed"):
        data = read_sheets(step, position, data, QueryDict(press))
    return data


def read_sheets(step: GuideStep, position: int | None, data: Data, post: QueryDict) -> Data:
    read = partial(_read, step, position, post)
    if step is _ORDINANCE and position is not None:
        return local_standards.keeping_answers(read, data)
    asked = as_asked(step, data)
    answered = read(asked)
    return data if answered == asked else answered


def _read(step: GuideStep, position: int | None, post: QueryDict, data: Data) -> Data:
    for sheet in list(sheets_of(step, position, data)):
        data = sheet.form(data).read(post)
    return data
