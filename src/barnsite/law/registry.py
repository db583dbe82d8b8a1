"""Rules, each registered under the paragraph that it applies."""

from collections.abc import Callable, Iterable, Iterator
from typing import Concatenate, Generic, ParamSpec, TypeAlias

from barnsite.core.findings import Finding
from barnsite.law.in_force import Law, Rule

_Facts = ParamSpec("_Facts")
Applies: TypeAlias = Callable[Concatenate[Rule, _Facts], Iterable[Finding]]
"""A function from a paragraph and the facts to its findings."""


class Rules(Generic[_Facts]):
    """Rules that take the same facts. One whose paragraph is not in force on the day is skipped.

    RULES = Rules[Farm, Structure]()

    @RULES.under("ATCP 51.20(1)")
    def new_lot(rule: Rule, farm: Farm, lot: Structure) -> Iterator[Finding]: ...
    """

    def __init__(self) -> None:
        self.registered: list[tuple[str, Applies[_Facts]]] = []

    def under(self, cite: str) -> Callable[[Applies[_Facts]], Applies[_Facts]]:
        def register(applies: Applies[_Facts]) -> Applies[_Facts]:
            self.registered.append((cite, applies))
            return applies

        return register

    def apply(self, law: Law, subject: str | None, /, *facts: _Facts.args, **named: _Facts.kwargs) -> Iterator[Finding]:
        """Every finding on one subject, in the order in which the rules were registered."""
        for cite, applies in self.registered:
            if cite in law:
                yield from applies(law.rule(cite, subject), *facts, **named)
