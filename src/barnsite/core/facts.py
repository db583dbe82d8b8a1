"""Facts that may be unknown, and the three-valued logic over them.

An absent key becomes an `Unknown` that remembers the key. It passes through arithmetic and logic,
gathering the keys that would settle the result, and refuses to be read as true or false. So no rule
can take a missing fact for zero or for no.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import NoReturn, TypeAlias, TypeVar

from barnsite.core.messages import in_words, mention, say

_A = TypeVar("_A")
_B = TypeVar("_B")
_R = TypeVar("_R")


class Nil(Enum):
    """The word `none`: somebody looked, and there is none."""

    NONE = "none"


NONE = Nil.NONE


@dataclass(frozen=True, slots=True)
class Need:
    """A missing fact: its dotted key, such as `structures.pit.open`, and the question that asks for it."""

    key: str
    label: str = ""
    """The question alone, as a form's field has it."""
    hint: str = ""
    """How to write the answer."""

    @property
    def question(self) -> str:
        return with_hint(self.label, self.hint)

    @property
    def mention(self) -> str:
        """A reference to it, for a message."""
        words = f"\N{LEFT DOUBLE QUOTATION MARK}{in_words(self.label)}\N{RIGHT DOUBLE QUOTATION MARK}"
        return mention(self.key, words, self.key)


def with_hint(question: str, hint: str) -> str:
    return say(question, " ", hint) if hint else question


@dataclass(frozen=True, slots=True)
class Unknown:
    """A value that cannot be known until `needs` are given."""

    needs: tuple[Need, ...] = ()

    def __bool__(self) -> NoReturn:
        raise TypeError(f"an unknown fact is neither true nor false: {[need.key for need in self.needs]}")

    def _absorb(self, other: object) -> "Unknown":
        return missing(self, other)

    __add__ = __radd__ = __sub__ = __rsub__ = _absorb
    __mul__ = __rmul__ = __truediv__ = __rtruediv__ = _absorb


UNKNOWN = Unknown()
Truth: TypeAlias = bool | Unknown


def unknown(key: str, question: str, hint: str = "") -> Unknown:
    """The unknown that one key would settle."""
    return Unknown((Need(key, question, hint),))


def missing(*facts: object) -> Unknown:
    """One unknown that needs whatever the unknown ones among `facts` need."""
    needs = (need for fact in facts if isinstance(fact, Unknown) for need in fact.needs)
    return Unknown(tuple(dict.fromkeys(needs)))


def any_missing(*facts: object) -> bool:
    return any(isinstance(fact, Unknown) for fact in facts)


def all_of(*truths: Truth) -> Truth:
    """One false settles it, whatever else is unknown."""
    if any(truth is False for truth in truths):
        return False
    return missing(*truths) if any_missing(*truths) else True


def any_of(*truths: Truth) -> Truth:
    """One true settles it, whatever else is unknown."""
    if any(truth is True for truth in truths):
        return True
    return missing(*truths) if any_missing(*truths) else False


def not_(truth: Truth) -> Truth:
    return truth if isinstance(truth, Unknown) else not truth


def one_of(fact: _A | Unknown, *choices: _A) -> Truth:
    return fact if isinstance(fact, Unknown) else fact in choices


def given(fact: _A | Unknown, then: Callable[[_A], _R]) -> _R | Unknown:
    """`then(fact)`, once the fact is known."""
    return fact if isinstance(fact, Unknown) else then(fact)


def given_both(first: _A | Unknown, second: _B | Unknown, then: Callable[[_A, _B], _R]) -> _R | Unknown:
    """`then(first, second)`, once both are known."""
    if isinstance(first, Unknown) or isinstance(second, Unknown):
        return missing(first, second)
    return then(first, second)


def known_or(fact: _A | Unknown, fallback: _B) -> _A | _B:
    return fallback if isinstance(fact, Unknown) else fact
