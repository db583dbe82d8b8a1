"""The days by which a practice's work, or a part of it, was done, from every place that can give one."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from barnsite.costshare.accounts import PracticeAccount
from barnsite.costshare.documents.event import EVENT_NOUNS

_CLAUSES = {"installed": "The work was installed", "certified": "The work was certified"}


class SignOfWork(NamedTuple):
    day: date
    noun: str
    clause: str
    """It starts a sentence, and the day follows it."""
    is_sure: bool = True
    """A landowner may have paid in advance."""


def signs_of_work(account: PracticeAccount) -> list[SignOfWork]:
    """The earliest comes first."""
    return sorted(_signs(account), key=lambda sign: sign.day)


def _signs(account: PracticeAccount) -> Iterator[SignOfWork]:
    for event in account.work:
        yield SignOfWork(event.date, event.noun, _CLAUSES[event.type])
    if day := account.practice.certified_on:
        yield SignOfWork(day, EVENT_NOUNS["certified"], _CLAUSES["certified"])
    if day := account.practice.landowner_paid_on:
        yield SignOfWork(day, "landowner's payment", "The landowner paid for the work", is_sure=False)
