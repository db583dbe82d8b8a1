"""The change log. Saving or deleting a record of any model adds a line, within the same transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.apps import apps
from django.db.models import Model, QuerySet
from django.db.models.signals import post_delete, post_save
from django.http import HttpRequest, HttpResponse

from barnsite.core.words import spaced
from barnsite.office.cases import models as cases
from barnsite.office.contracts import models as contracts
from barnsite.office.middleware import Handler
from barnsite.office.models import CheckedLaw
from barnsite.office.staff.models import Account, Attempt, Change
from barnsite.office.web import who

_UNLOGGED = (cases.Deadline, *contracts.CACHES, Account, Attempt, Change)
"""Copies of other records, and this package's own. `accounts.py` words the changes to accounts itself."""
_MILESTONES = ("signed", "recorded", "installed", "certified", "reversal", "closed")
"""These and the events with an amount are named. Naming all the others would tell of a hardship."""
_author: ContextVar[str] = ContextVar("author", default="")


@contextmanager
def acting_as(name: str) -> Iterator[None]:
    token = _author.set(name)
    try:
        yield
    finally:
        _author.reset(token)


def authorship(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        with acting_as(who(request)):
            return respond(request)

    return middleware


def record(action: str, subject: str, *, link: str = "", by: str = "") -> None:
    Change.objects.create(by=_author.get() or by, action=action, subject=subject, link=link)


def watch() -> None:
    for model in apps.get_models():
        if model.__module__.startswith("barnsite.") and model not in _UNLOGGED:
            post_delete.connect(_deleted, model)
            if model is not cases.Case:  # it changes only with a revision or a decision, which is logged
                post_save.connect(_saved, model)


def _saved(instance: Model, created: bool, **signal: object) -> None:
    by = getattr(instance, "by", "") if created else ""
    record("Added" if created else "Changed", _subject(instance), link=_link(instance), by=by)


def _deleted(sender: type[Model], instance: Model, origin: object, **signal: object) -> None:
    """What goes along with a deleted record gets no line of its own."""
    if sender is (origin.model if isinstance(origin, QuerySet) else type(origin)):
        record("Removed", _subject(instance))


def _subject(row: Model) -> str:
    match row:
        case cases.Case():
            return f"Case {row.pk}, {row}"
        case cases.Revision():
            return f"{row} of {row.data.get('name') or row.case}" + (f": {row.note}" if row.note else "")
        case cases.Decision():
            return f"Decision on {row.case}: {row.outcome}"
        case cases.Attachment():
            return f"Attachment of {row.case}: {row}"
        case cases.Profile():
            return f"Ordinance: {row}"
        case CheckedLaw():
            return f"Confirmation of the law: {row}"
        case contracts.Event() if row.type in _MILESTONES:
            return f"Entry on contract {row.contract.number}: {row.type}"
        case contracts.Event() if row.amount is not None:
            return f"{spaced(row.type).capitalize()} of {row.amount} on contract {row.contract.number}"
        case contracts.Import():
            return f"{row}: contracts {row.contracts:,}, events {row.events:,}, allocations {row.allocations:,}"
    return str(row)


def _link(row: Model) -> str:
    page = getattr(row, "case", None) or getattr(row, "contract", None) or row
    return str(page.get_absolute_url()) if hasattr(page, "get_absolute_url") else ""
