"""What a county's status column says of a row."""

from enum import StrEnum

from barnsite.core.parsers import Choices
from barnsite.core.words import fold


class RowStatus(StrEnum):
    OPEN = "open"
    """The award is still promised."""
    COMPLETE = "complete"
    """The last payment was the final one, so the rest of the award is released."""
    CANCELLED = "cancelled"
    """Whatever is not paid of the award is released."""
    VOID = "void"
    """The row is a mistake, and is left out."""


_SPELLINGS = {
    RowStatus.OPEN: "active, in progress, under way, ongoing, signed, approved, pending, extended, installed, partial, "
    "partially paid, partial payment, under construction, in design, committed, encumbered, not started, unpaid, "
    "on hold",
    RowStatus.COMPLETE: "completed, closed, done, finished, final, paid, paid in full, cleared, reimbursed",
    RowStatus.CANCELLED: "canceled, cancel, withdrawn, withdrew, dropped, terminated, denied, declined",
    RowStatus.VOID: "voided, duplicate, entered in error, stop payment",
}
STATUSES = Choices(
    [status.value for status in RowStatus],
    {spelling: status.value for status, spellings in _SPELLINGS.items() for spelling in spellings.split(", ")},
)
_MAY_BE_FINISHED = {"open", "active", "signed", "approved", "committed", "encumbered", "extended", "installed"}


def may_be_finished(text: str) -> bool:
    """Whether a contract may still have this open status once its work is done."""
    return fold(text) in _MAY_BE_FINISHED


def is_on_hold(text: str) -> bool:
    """The award is still promised, but somebody has wanted its payment to wait."""
    return fold(text) == "onhold"


def find_status(text: str) -> RowStatus | None:
    return RowStatus(name) if (name := STATUSES.find(text)) else None
