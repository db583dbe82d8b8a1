"""A distance to be kept, and a standard that sets one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Generic, TypeVar

from barnsite.core.facts import Truth, not_
from barnsite.core.findings import Basis
from barnsite.core.spans import Span
from barnsite.law.entries import Value
from barnsite.law.in_force import Law
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import Target
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm

_Target = TypeVar("_Target", bound=Target)


@dataclass(frozen=True, slots=True)
class Setback:
    """How far one structure must stay from one kind of feature, before any exception."""

    cite: str
    target: Target
    limit: Span[Decimal]
    compared_as: Value[Decimal]
    """The legal value whose comparator says whether a structure may stand at exactly that distance."""
    bases: tuple[Basis, ...] = ()
    presumed_ft: Decimal = Decimal(0)
    """What to plan by while missing facts leave the limit without any upper bound."""

    @classmethod
    def at(cls, value: Value[Decimal], cite: str, target: Target) -> "Setback":
        """One that is simply a legal value."""
        return cls(cite, target, Span.of(value.amount), value, (value,))

    def is_kept_at(self, distance: Decimal) -> Truth:
        holds = self.limit.test(lambda needed: self.compared_as.holds_for(distance, limit=needed))
        return holds if self.compared_as.is_minimum else not_(holds)

    @property
    def planning_ft(self) -> Decimal:
        """The most that it may come to, so that no missing fact can make a suggested site fail."""
        return self.limit.high if self.limit.high.is_finite() else max(self.limit.low, self.presumed_ft)


@dataclass(frozen=True, slots=True)
class SetbackStandard(Generic[_Target]):
    """A paragraph that keeps structures away from some kinds of feature."""

    cite: str
    targets: tuple[_Target, ...]
    setbacks: Callable[[Farm, Structure, _Target], Iterable[Setback]]
    """Those that it sets for a structure."""
    distances: Callable[[Law, Application, _Target], Iterable[object]]
    """Every distance that it may set for any structure, which tells how much of a map must be measured."""
