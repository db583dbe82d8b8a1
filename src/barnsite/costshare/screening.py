"""A first pass over a contract, which learns how each rule comes out and builds no finding.

A ledger shows only what fails or needs a decision, and most contracts have nothing of the kind. The rules themselves
are the usual ones: they are only handed a law whose paragraphs answer with a bare outcome. A contract for which that
outcome must be shown is then ruled on again, in full.
"""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from datetime import date, timedelta
from functools import cache, lru_cache
from types import MethodType
from typing import Any, ParamSpec, Unpack

from barnsite.core.facts import Need, Truth, Unknown
from barnsite.core.findings import Basis, Cure, Evidence, Finding, Outcome, Topic
from barnsite.law.books import book
from barnsite.law.in_force import Details, Law, Rule
from barnsite.law.registry import Applies, Rules

_Facts = ParamSpec("_Facts")
_DAYS_REMEMBERED = 4096


class BareOutcome(Finding):
    """It has no words, citation or subject, and takes on none."""

    __slots__ = ()

    def but(self, **changes: Any) -> Finding:
        return self

    def advising(self, *advice: str) -> Finding:
        return self

    def cured_by(self, *cures: Cure) -> Finding:
        return self


def _bare(outcome: Outcome, *needs: Need) -> Finding:
    return BareOutcome(cite="", url="", topic=Topic.CONTRACT, outcome=outcome, message="", needs=needs)


_BARE = {outcome: _bare(outcome) for outcome in Outcome}
_MEETS, _FAILS, _WAITING = _BARE[Outcome.MEETS], _BARE[Outcome.FAILS], _bare(Outcome.NEEDS_FACTS, Need(""))


class ScreeningRule(Rule):
    __slots__ = ()

    def using(self, *bases: Basis) -> Rule:
        return self

    def on(self, evidence: Evidence) -> Rule:
        return self

    def read(self, *reading_ids: str, when: bool = True) -> Rule:
        return self

    def meets(self, message: str, **details: Unpack[Details]) -> Finding:
        return _MEETS

    def needs(self, facts: Unknown, message: str, **details: Unpack[Details]) -> Finding:
        return _WAITING if facts.needs else _BARE[Outcome.NEEDS_FACTS]

    def judge(self, truth: Truth, *, meets: str, fails: str, unknown: str, **details: Unpack[Details]) -> Finding:
        return self.needs(truth, unknown) if isinstance(truth, Unknown) else _MEETS if truth else _FAILS

    def _finding(self, outcome: Outcome, message: str, details: Details) -> Finding:
        return _BARE[outcome]


class ScreeningLaw(Law):
    def __init__(self, on: date) -> None:
        super().__init__("costshare", on)
        self._rules: dict[str, Rule] = {}
        self.in_force: dict[object, list[Callable[..., Iterable[Finding]]]] = {}
        """For each registry, its functions whose paragraphs are in force, each bound to its paragraph."""

    def rule(self, cite: str, subject: str | None = None, *values: Basis) -> Rule:
        try:
            return self._rules[cite]
        except KeyError:
            return self._rules.setdefault(cite, ScreeningRule(self, self.provision(cite), None, ()))

    def on_another_day(self, on: date) -> "ScreeningLaw":
        law = copy(self)
        law.on, law._rules, law.in_force = on, {}, {}
        return law


class ContractRules(Rules[_Facts]):
    def __init__(self, *registered: tuple[str, Applies[_Facts, Finding]]) -> None:
        """Rules that lie in several modules are listed here, so that their order does not hang on that of imports."""
        super().__init__()
        self.registered += registered

    def apply(self, law: Law, subject: str | None, /, *facts: _Facts.args, **named: _Facts.kwargs) -> Iterator[Finding]:
        if type(law) is not ScreeningLaw:
            return super().apply(law, subject, *facts, **named)
        if (rules := law.in_force.get(self)) is None:
            rules = law.in_force[self] = self._bound(law)
        found = []
        for applies in rules:
            for finding in applies(*facts):
                found.append(finding)
        return iter(found)

    def _bound(self, law: Law) -> list[Callable[..., Iterable[Finding]]]:
        return [MethodType(applies, law.rule(cite)) for cite, applies in self.registered if cite in law]


@lru_cache(maxsize=_DAYS_REMEMBERED)
def screening_law(on: date) -> Law:
    """The days between two amendments have the same provisions, so those are looked up once."""
    return _law_after(bisect(_amendments(), on)).on_another_day(on)


@cache
def _amendments() -> list[date]:
    entries = (*book("costshare").provisions, *book("costshare").values)
    ends = (entry.until + timedelta(1) for entry in entries if entry.until)
    return sorted({date.min, *filter(None, (entry.since for entry in entries)), *ends})


@cache
def _law_after(amendments: int) -> ScreeningLaw:
    return ScreeningLaw(_amendments()[amendments - 1])


def is_screening(law: Law) -> bool:
    return type(law) is ScreeningLaw


def passes_unseen(rule: Rule, truth: Truth) -> bool:
    """Whether this is a first pass in which the rule cannot give a flag, so that it need not word its finding."""
    return truth is True and type(rule) is ScreeningRule
