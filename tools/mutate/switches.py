"""What stands in the wired code wherever it can be mutated.

A switch acts as the original until a mutant throws it to one of its rivals. While it is watched, it notes each rival
that would have given another value. Only a test in which that happens can kill that mutant.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from typing import Any, ClassVar, TypeAlias

from tools.mutate.mutant import touched

Forms: TypeAlias = Sequence[Callable[..., Any]]
"""Functions of the operands: the original, and then its rivals, which are numbered from 1."""


@dataclass(eq=False)
class Switch:
    watched: ClassVar[bool] = False
    file: str
    thrown: int = 0
    _well_typed: dict[int, bool] = field(default_factory=dict)

    def apply(self, forms: Forms, *operands: Any) -> Any:
        """For an operator that needs all of its operands."""
        if not self.watched:
            return forms[self.thrown](*operands)
        operands = tuple(list(operand) if isinstance(operand, Iterator) else operand for operand in operands)
        self._compare(forms, operands)
        return forms[0](*operands)

    def function(self, forms: Forms) -> Callable[..., Any]:
        """For an operator that is passed on, to be called later."""
        return partial(self.apply, forms)

    def assigning(self, forms: Forms, target: Any, operand: Any) -> Any:
        """For the right side of `+=` and its like."""
        if self.watched:
            self._compare(forms, (target, operand))
        return operand

    def is_thrown(self, rival: int, noted_elsewhere: bool) -> bool:
        """For a rival that is written out in full, because it may skip an operand."""
        if self.watched:
            touched.update((self, self.file) if noted_elsewhere else (self, self.file, (self, rival)))
        return self.thrown == rival

    def operand(self, rival: int, idle: bool, last: bool, value: Any) -> Any:
        """For the operand of an `and` or an `or` that a rival drops. It matters only if it is not `idle`."""
        if self.watched and (value if last else bool(value)) is not idle:
            touched.add((self, rival))
        return value

    def is_ill_typed(self, rival: int) -> bool:
        return self._well_typed.get(rival) is False

    def _compare(self, forms: Forms, operands: tuple[Any, ...]) -> None:
        touched.update((self, self.file))
        for rival in range(1, len(forms)):
            if (self, rival) in touched and not self.is_ill_typed(rival):
                continue
            other = _outcome(forms[rival], operands)
            self._well_typed[rival] = self._well_typed.get(rival) or not isinstance(other, TypeError)
            if not _same(other, _outcome(forms[0], operands)):
                touched.add((self, rival))


SWITCHES: list[Switch] = []


@contextmanager
def watching_the_code() -> Iterator[None]:
    Switch.watched = True
    try:
        yield
    finally:
        Switch.watched = False


def _outcome(form: Callable[..., Any], operands: tuple[Any, ...]) -> Any:
    try:
        return form(*operands)
    except Exception as error:
        return error


def _same(one: Any, other: Any) -> bool:
    """In any doubt they differ, which only costs time."""
    if type(one) is not type(other):
        return False
    if isinstance(one, Decimal | float | dict):
        return one is other or repr(one) == repr(other)
    return one is other or _outcome(lambda: bool(one == other), ()) is True
