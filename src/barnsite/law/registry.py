"""Rules, each registered under the paragraph that it applies."""

from collections.abc import Callable, Iterable, Iterator
from typing import Concatenate, Generic, ParamSpec, TypeAlias, TypeVar

from barnsite.core.findings import Finding, Topic
from barnsite.law.in_force import Law, Rule

_Facts = ParamSpec("_Facts")
_Result = TypeVar("_Result")
Applies: TypeAlias = Callable[Concatenate[Rule, _Facts], Iterable[_Result]]
"""A function from a paragraph and the facts to what the paragraph makes of them."""


class Registry(Generic[_Facts, _Result]):
    """Functions that take the same facts. One whose paragraph is not in force on the day is skipped."""

    def __init__(self, *bears_on: Topic) -> None:
        """`bears_on` is for rules that doubt the facts of other standards."""
        self._bears_on = bears_on
        self.registered: list[tuple[str, Applies[_Facts, _Result]]] = []

    def under(self, cite: str) -> Callable[[Applies[_Facts, _Result]], Applies[_Facts, _Result]]:
        def register(applies: Applies[_Facts, _Result]) -> Applies[_Facts, _Result]:
            self.registered.append((cite, applies))
            return applies

        return register

    def apply(self, law: Law, subject: str | None, /, *facts: _Facts.args, **named: _Facts.kwargs) -> Iterator[_Result]:
        """Every result for one subject, in the order in which the functions were registered."""
        for cite, applies in self.registered:
            if cite in law:
                yield from applies(law.rule(cite, subject).bearing_on(*self._bears_on), *facts, **named)


class Rules(Registry[_Facts, Finding]):
    """Rules that give findings.

    RULES = Rules[Farm, Structure]()

    @RULES.under("ATCP 51.20(1)")
    def new_lot(rule: Rule, farm: Farm, lot: Structure) -> Iterator[Finding]: ...
    """
