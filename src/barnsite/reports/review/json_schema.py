"""The JSON Schema of a line of `barnsite check --format json`. Later releases may add keys, so others are allowed."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from enum import StrEnum
from types import NoneType
from typing import Annotated, Any, get_args, get_origin, get_type_hints, is_typeddict

from barnsite.core.figures import Figures
from barnsite.core.findings import Evidence, Grade, Outcome, Remedy, Topic, Verdict
from barnsite.core.money import Money
from barnsite.files.documents.json_schema import DIALECT
from barnsite.reports.review.as_json import FORMAT

_Schema = dict[str, Any]
_JSON_TYPES = {bool: "boolean", int: "integer", NoneType: "null"} | dict.fromkeys([str, Decimal, Money, date], "string")


def _typed(description: str, *types: str) -> _Schema:
    return {"description": description, "type": list(types)}


def _text(description: str) -> _Schema:
    return _typed(description, "string")


def _text_or_null(description: str) -> _Schema:
    return _typed(description, "string", "null")


def _day(description: str) -> _Schema:
    return _text(description) | {"format": "date"}


def _one_of(description: str, choices: type[StrEnum]) -> _Schema:
    return _text(description) | {"enum": [choice.value for choice in choices]}


def _list(description: str, items: _Schema | None = None) -> _Schema:
    return _typed(description, "array") | {"items": items or {"type": "string"}}


def _record(required: str, **keys: _Schema) -> _Schema:
    return {"type": "object", "properties": keys, "required": required.split()}


def _of_type(kind: Any) -> _Schema:
    """The schema of what `jsonable` makes of a value of this type."""
    if get_origin(kind) is Annotated:
        inner, description = get_args(kind)
        return {"description": description} | _of_type(inner)
    if is_typeddict(kind):
        keys = get_type_hints(kind, include_extras=True)
        return {"type": "object", "properties": {key: _of_type(inner) for key, inner in keys.items()}}
    if get_origin(kind) is Mapping:
        return {"type": "object", "additionalProperties": _of_type(get_args(kind)[1])}
    members = get_args(kind) or (kind,)
    schema: _Schema = {"type": list(dict.fromkeys(_JSON_TYPES[member] for member in members))}
    return schema | {"format": "date"} if date in members else schema


_FIGURES = "Decimals and money as strings, dates as ISO, and null for what cannot be known."
_SUBJECT = _text_or_null("The id of the structure, practice or payment, or null for the whole document.")
_CURE = _record(
    "remedy",
    remedy=_one_of("The kind of step.", Remedy),
    what=_text_or_null("The type of the event to record, or the cost-shared practice to install."),
)
_DOUBT = _record(
    "id stated found",
    id=_text("What an explanation calls it by."),
    stated=_text("The stated figure, with its unit."),
    found=_text("barnsite's own."),
    explanation=_text_or_null("What somebody recorded to account for the gap."),
)
_FINDING = _record(
    "cite subject outcome provisional message needs",
    cite=_text("The deciding paragraph, which for an exemption is the exempting one."),
    subject=_SUBJECT,
    outcome=_one_of("What the paragraph says of the subject.", Outcome),
    provisional=_typed("Whether it rests on recalled law that nobody has confirmed.", "boolean"),
    assumed=_typed("Whether it holds only if the review's assumptions do.", "boolean"),
    message=_text("The finding in a sentence."),
    topic=_one_of("What its paragraph is about.", Topic),
    evidence=_one_of("Where the deciding fact comes from.", Evidence),
    cures=_list("The steps that can put it right.", _CURE),
    doubt=_DOUBT | _typed("The stated figure that is far from barnsite's own, if there is one.", "object", "null"),
    needs=_list("The keys that would settle a needs_facts finding."),
    url=_text("The paragraph on the Legislature's site."),
    measured=_text_or_null("The fact that was tested, with its unit."),
    limit=_text_or_null("What it was tested against."),
    authority=_text_or_null("The ordinance's name, where a farm stands under more than one."),
    advice=_list("What to do about it, or to bear in mind."),
    readings=_list("The project's readings of unclear text on which it turns."),
    rests_on=_list("The ids, among the sources, of the law that it rests on."),
    recalled=_list("Those of them that are recalled and not confirmed."),
)
_NOTE = _record(
    "message", message=_text("The note."), cite=_text_or_null("The paragraph that it is about."), subject=_SUBJECT
)
_ASSUMPTION = _record(
    "key words question",
    key=_text("The key whose answer would replace it."),
    words=_text("What is assumed."),
    question=_text("What to ask of the town or county."),
    authority=_text_or_null("The ordinance's name, where a farm stands under more than one."),
)
_WORKING = _record(
    "id title cite columns rows",
    id=_text("Which table this is."),
    title=_text("Its title."),
    cite=_text("The paragraph that asks for the arithmetic."),
    columns=_list("Its headings."),
    rows=_list("Its rows, already in words.", _list("The cells of a row.")),
    subject=_SUBJECT,
)
_LEFT_OUT = _record(
    "what why could_matter",
    what=_text("What was left out."),
    why=_text("Why."),
    could_matter=_typed("Whether it might change a result, so that it keeps the review open.", "boolean"),
    where=_text("Its line or cell, if it has one."),
    count=_typed("How many items it stands for.", "integer"),
)
_ACCOUNT = _record(
    "source given used left_out",
    source=_text("The file or the layer."),
    key=_text("The key that names it."),
    noun=_text("What was counted, such as row or feature."),
    given=_typed("How many it holds.", "integer"),
    used=_typed("How many of them were used.", "integer"),
    left_out=_list("All the rest.", _LEFT_OUT),
    read_as=_list("For a herd or a census, the row of worksheet 1 that each name was taken for, in words."),
)
_SIGNATURE = _record(
    "by on corrected",
    by=_text("Who checked it."),
    on=_day("When."),
    corrected=_typed("Whether the print differed from what was recalled.", "boolean"),
)
_SOURCE = _record(
    "id cite summary grade",
    id=_text("A provision's citation, or a value's id."),
    cite=_text("Its paragraph."),
    summary=_text("What it says, in the project's words."),
    value=_text_or_null("A value with its unit; null for a provision."),
    grade=_one_of("How well the project knows it.", Grade),
    url=_text("Its paragraph on the Legislature's site."),
    confirmed=_SIGNATURE | _typed("Who checked it against the printed text, if anybody has.", "object", "null"),
)
_ERROR = _record(
    "where message", where=_text("The file, with its line or cell."), message=_text("What is wrong, and the cure.")
)


def review_schema() -> _Schema:
    line = _record(
        "format file",
        format={"description": "The format and its version.", "const": FORMAT},
        file=_text_or_null("The file that was reviewed, as it was named."),
        version=_text("The version of barnsite."),
        kind=_text("What was reviewed: application, ordinance, contract or estimate."),
        title=_text("The document's name."),
        as_of=_day("The day from which it was judged."),
        law_date=_day("The day whose law was applied."),
        verdict=_one_of("The answer for the whole document.", Verdict),
        conditional_verdict=_one_of("The verdict if the assumptions hold and the recalled law is right.", Verdict),
        assumptions=_list("What is taken in place of facts of an ordinance that were not given.", _ASSUMPTION),
        figures=_typed(_FIGURES, "object") | _of_type(Figures),
        findings=_list("What each paragraph says of each subject.", _FINDING),
        notes=_list("Things worth knowing that decide nothing.", _NOTE),
        workings=_list("Tables from which a reader can recompute the figures.", _WORKING),
        accounts=_list("What became of the rows and features of each file that was read.", _ACCOUNT),
        sources=_list("Every provision and value that a finding rests on.", _SOURCE),
        errors=_list("In place of a review: why the file was refused.", _ERROR),
    )
    either = [{"required": ["verdict", "figures", "findings"]}, {"required": ["errors"]}]
    about = {"title": FORMAT, "description": "The review of one file, or its refusal."}
    return {"$schema": DIALECT, **about, **line, "oneOf": either}
