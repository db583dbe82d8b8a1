"""The JSON Schema of a line of `barnsite check --format json`. Later releases may add keys, so others are allowed."""

from enum import StrEnum
from typing import Any

from barnsite.core.findings import Grade, Outcome, Verdict
from barnsite.files.json_schema import DIALECT
from barnsite.reports.as_json import FORMAT

_Schema = dict[str, Any]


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


_SUBJECT = _text_or_null("The id of the structure, practice or payment, or null for the whole document.")
_FINDING = _record(
    "cite subject outcome provisional message needs",
    cite=_text("The deciding paragraph, which for an exemption is the exempting one."),
    subject=_SUBJECT,
    outcome=_one_of("What the paragraph says of the subject.", Outcome),
    provisional=_typed("Whether it rests on recalled law that nobody has confirmed.", "boolean"),
    message=_text("The finding in a sentence."),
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
_WORKING = _record(
    "id title cite columns rows",
    id=_text("Which table this is."),
    title=_text("Its title."),
    cite=_text("The paragraph that asks for the arithmetic."),
    columns=_list("Its headings."),
    rows=_list("Its rows, already in words.", _list("The cells of a row.")),
    subject=_SUBJECT,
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
        figures=_typed("Decimals and money as strings, dates as ISO, and null for what cannot be known.", "object"),
        findings=_list("What each paragraph says of each subject.", _FINDING),
        notes=_list("Things worth knowing that decide nothing.", _NOTE),
        workings=_list("Tables from which a reader can recompute the figures.", _WORKING),
        sources=_list("Every provision and value that a finding rests on.", _SOURCE),
        errors=_list("In place of a review: why the file was refused.", _ERROR),
    )
    either = [{"required": ["verdict", "figures", "findings"]}, {"required": ["errors"]}]
    about = {"title": FORMAT, "description": "The review of one file, or its refusal."}
    return {"$schema": DIALECT, **about, **line, "oneOf": either}
