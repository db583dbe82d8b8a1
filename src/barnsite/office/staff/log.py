"""The change log. Saving or deleting a record of any model adds a line, within the same transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection
from django.db.models import Max, Model, QuerySet
from django.db.models.signals import post_delete, post_save
from django.http import HttpRequest, HttpResponse

from barnsite.core.words import counted
from barnsite.office.middleware import Handler
from barnsite.office.sections import Section, sections
from barnsite.office.staff.models import LogAction, LoggedChange
from barnsite.office.web import who

_TRIGGERS = "SELECT count(*) FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'staff_change'"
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


def record(action: LogAction, subject: str, *, link: str = "", by: str = "") -> None:
    LoggedChange.objects.create(by=_author.get() or by, action=action, subject=subject, link=link)


def watch() -> None:
    for section in sections():
        for model in section.logged_models():
            post_save.connect(_saved, model)
            post_delete.connect(_deleted, model)


def problems() -> Iterator[str]:
    with connection.cursor() as cursor:
        if cursor.execute(_TRIGGERS).fetchone()[0] < 2:
            yield "The change log is no longer append-only: a trigger that guards it is gone."
    if gone := LoggedChange.objects.aggregate(last=Max("pk", default=0))["last"] - LoggedChange.objects.count():
        yield f"The change log lacks {counted(gone, 'line')}."


def _saved(instance: Model, created: bool, **signal: object) -> None:
    if subject := _subject(instance, removed=False):
        by = getattr(instance, "by", "") if created else ""
        record(LogAction.ADDED if created else LogAction.CHANGED, subject, link=_link(instance), by=by)


def _deleted(sender: type[Model], instance: Model, origin: object, **signal: object) -> None:
    """What goes along with a deleted record gets no line of its own."""
    was_asked_for = sender is (origin.model if isinstance(origin, QuerySet) else type(origin))
    if was_asked_for and (subject := _subject(instance, removed=True)):
        record(LogAction.REMOVED, subject)


def _subject(row: Model, *, removed: bool) -> str | None:
    section = row._meta.app_config
    assert isinstance(section, Section), "only a section's models are watched"
    return section.log_subject(row, removed=removed)


def _link(row: Model) -> str:
    page = getattr(row, "case", None) or getattr(row, "contract", None) or row
    return str(page.get_absolute_url()) if hasattr(page, "get_absolute_url") else ""
