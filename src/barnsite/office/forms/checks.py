"""Checks that an app adds to every form, for answers that must agree with something that only that app can read."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:  # the apps load this at start-up, which should not wait for the documents
    from barnsite.office.paths import Data

AnswerCheck: TypeAlias = "Callable[[Data, Data], Data]"
"""From a document before and after a form was read, to the second with any answer that must not stand held back."""

ANSWER_CHECKS: list[AnswerCheck] = []

HistoryCheck: TypeAlias = "Callable[[Data, Callable[[], Iterable[Data]]], Data]"
"""From an application that is to be saved and its revisions, the latest first, to what must be saved."""

HISTORY_CHECKS: list[HistoryCheck] = []
