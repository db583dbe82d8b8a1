"""The form for one event, on the timeline and wherever a paper is issued."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.http import QueryDict
from django.utils import timezone

from barnsite.core.errors import Problem
from barnsite.core.words import fold
from barnsite.office.cases import layouts
from barnsite.office.cases.events import NEW
from barnsite.office.cases.models import Case
from barnsite.office.forms.document import DocumentForm
from barnsite.office.paths import Data, items_at, label_of, value_at
from barnsite.siting.case.dates import days_of, far_off, second_receipts
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.case import EVENT_KEYS, JOINT_EVENTS, CaseEvent

ALL_KEYS = ("type", "date", "authority", *EVENT_KEYS, "note")
_NOTES = {"comment": "What does it say?", "inspected": "What was found?", "extended": "What is the reason?"}


def authorities_of(case: Case) -> list[str]:
    """The towns and counties among which to choose. None, where there is only one."""
    names = [label_of(ordinance) for ordinance in items_at(case.latest.data, "ordinance")]
    return names if len(names) > 1 else []


def event_form(
    case: Case, event: Data, problems: Iterable[Problem] = (), keys: Sequence[str] = ALL_KEYS, **labels: str
) -> DocumentForm:
    type_, names, layout = event.get("type", ""), authorities_of(case), layouts.APPLICATION
    structures = [label_of(structure) for structure in items_at(case.latest.data, "structures")]
    choices = {
        "events.authority": {"": "Both" if type_ in JOINT_EVENTS else "Choose one"} | {name: name for name in names},
        "events.structure": {"": "All"} | {name: name for name in structures},
    }
    labels |= {"note": _NOTES[type_]} if type_ in _NOTES else {}
    labels |= {"date": "On what day?"} if type_ == "hearing" else {}
    own_labels = {f"events.{key}": label for key, label in labels.items()}
    layout = replace(layout, choices={**layout.choices, **choices}, labels={**layout.labels, **own_labels})
    spelled = [name for name in names if fold(name) == fold(event.get("authority", ""))]
    event = event | {"authority": spelled[0]} if spelled else event
    asked = [key for key in keys if key != "authority" or names]
    return DocumentForm("application", {"events": [event]}, asked, at=NEW, layout=layout, problems=problems)


def typed_event(case: Case, post: QueryDict, start: Data, keys: Sequence[str] = ALL_KEYS) -> Data:
    """`start` with what was posted, less what its type does not take."""
    event: Data = value_at(event_form(case, start, keys=keys).read(post), NEW)
    return {key: value for key, value in event.items() if key not in EVENT_KEYS or event.get("type") in EVENT_KEYS[key]}


def query_on(event: CaseEvent, application: Application | None = None) -> str:
    """What to ask about a day that lies years ahead, or about a second receipt in `application`. Empty if nothing."""
    queries = [far_off(day, timezone.localdate()) for day in days_of(event).values()]
    if application and event.type == "received":
        queries += second_receipts(application, event)
    return " ".join(filter(None, queries))


def open_query(event: CaseEvent, post: QueryDict, application: Application | None = None) -> str:
    """That query, unless the form answers it."""
    query = query_on(event, application)
    return "" if post.get("sure") == query else query
