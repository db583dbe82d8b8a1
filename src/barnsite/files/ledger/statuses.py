"""What a county's status column says of a row."""

from enum import StrEnum

from barnsite.core.parsers import Choices
from barnsite.core.words import fold, quoted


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
    "on hold, not complete, not completed, incomplete, unfinished",
    RowStatus.COMPLETE: "completed, closed, done, finished, final, paid, paid in full, cleared, reimbursed",
    RowStatus.CANCELLED: "canceled, cancel, withdrawn, withdrew, dropped, terminated, denied, declined",
    RowStatus.VOID: "voided, duplicate, entered in error, stop payment",
}
_ALIASES = {spelling: status.value for status, spellings in _SPELLINGS.items() for spelling in spellings.split(", ")}
_ONLY_IN_A_COLUMN = (
    *("under contract", "carryover", "carried over", "certified", "constructed", "construction complete"),
    *("complete, not paid", "completed, not paid"),
)
"""Open statuses, since none says that the last payment is made. In a title these words may mean something else."""
_ANYWHERE = Choices([status.value for status in RowStatus], _ALIASES)
STATUSES = Choices(_ANYWHERE.names, _ALIASES | dict.fromkeys(_ONLY_IN_A_COLUMN, RowStatus.OPEN.value))
_MAY_BE_FINISHED = {"open", "active", "signed", "approved", "committed", "encumbered", "extended", "installed"}
_MAY_BE_FINISHED.update(map(fold, _ONLY_IN_A_COLUMN))
_FINISHED = {"installed", "certified", "constructed", "constructioncomplete", "completenotpaid", "completednotpaid"}
_UNFINISHED = {"inprogress", "underway", "underconstruction", "notcomplete", "notcompleted", "incomplete", "unfinished"}
_MAY_BE_UNSIGNED = {"pending", "approved", "indesign", "notstarted", "unpaid", "onhold"}


def parse_status(text: object) -> RowStatus:
    """It suggests no status that is spelt alike, since "nearly complete" would then release an award."""
    if name := STATUSES.find(text):
        return RowStatus(name)
    raise ValueError(
        f"{quoted(text)} is not a status that barnsite knows. A practice is open as long as any more may be paid on "
        "it. It is complete or cancelled only if the rest of its award is to go back to the fund. A payment is paid "
        "or void."
    )


def may_be_finished(text: str) -> bool:
    """Whether a contract may still have this open status once its work is done."""
    return fold(text) in _MAY_BE_FINISHED


def says_finished(text: str) -> bool:
    """Whether this open status says that the work is done, so that only its money is still open."""
    return fold(text) in _FINISHED


def says_unfinished(text: str) -> bool:
    """Whether this open status is about the work itself, and not only about its money."""
    return fold(text) in _UNFINISHED


def may_be_unsigned(text: str) -> bool:
    """Whether a project may have this open status before its contract is signed."""
    return fold(text) in _MAY_BE_UNSIGNED


def was_never_granted(text: str) -> bool:
    """Whether this cancelled status says that no award was ever made."""
    return fold(text) in ("denied", "declined")


def is_on_hold(text: str) -> bool:
    """The award is still promised, but somebody has wanted its payment to wait."""
    return fold(text) == "onhold"


def find_status(text: str) -> RowStatus | None:
    """Of words that stand outside a column of statuses."""
    return RowStatus(name) if (name := _ANYWHERE.find(text)) else None
