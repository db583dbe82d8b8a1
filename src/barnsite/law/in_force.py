"""The law of one day, and the findings that cite it."""

from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, TypedDict, Unpack

from barnsite.core.facts import Truth, Unknown
from barnsite.core.findings import Basis, Evidence, Finding, Outcome, Topic, distinct
from barnsite.law.books import BookName, book
from barnsite.law.confirmations import Confirmations
from barnsite.law.entries import Provision, Value


class Law:
    """One book as it stood on one day, with a user's confirmations laid over it."""

    def __init__(self, name: BookName, on: date, confirmations: Confirmations | None = None) -> None:
        self.on = on
        self.confirmations = confirmations
        self._readings = _readings(name)
        self._tables: dict[str, dict[str, Value[Decimal]]] = {}
        self._entries: dict[str, Any] = dict(_in_force(name, on))
        for confirmation in confirmations.confirmed if confirmations else ():
            if (entry := self._entries.get(confirmation.id)) and not entry.firm:
                self._entries[entry.id] = confirmation.applied_to(entry)

    def __contains__(self, id_: str) -> bool:
        return id_ in self._entries

    def provision(self, cite: str) -> Provision:
        entry: Provision = self._entries[cite]
        return entry

    def number(self, id_: str) -> Value[Decimal]:
        entry: Value[Decimal] = self._entries[id_]
        return entry

    def day(self, id_: str) -> Value[date]:
        entry: Value[date] = self._entries[id_]
        return entry

    def table(self, name: str) -> dict[str, Value[Decimal]]:
        """A table's values, by row."""
        if name not in self._tables:
            rows = ((id_.partition("."), entry) for id_, entry in self._entries.items() if id_.startswith(name))
            self._tables[name] = {row: entry for (table, _, row), entry in rows if table == name}
        return self._tables[name]

    def reading(self, id_: str) -> str:
        return self._readings[id_]

    def rule(self, cite: str, subject: str | None = None, *values: Basis) -> "Rule":
        """A paragraph, ready to be applied to one subject with the values that it uses."""
        provision = self.provision(cite)
        return Rule(self, provision, subject, (provision, *values))


@cache
def _readings(name: BookName) -> dict[str, str]:
    return {reading.id: reading.text for reading in book(name).readings}


@lru_cache(maxsize=64)
def _in_force(name: BookName, on: date) -> dict[str, Basis]:
    entries = (*book(name).provisions, *book(name).values)
    return {entry.id: entry for entry in entries if entry.in_force(on)}


class Details(TypedDict, total=False):
    measured: str | None
    limit: str | None


@dataclass(frozen=True, slots=True)
class Rule:
    """A paragraph applied to a subject. Its findings carry its citation and all that they rest on."""

    law: Law
    provision: Provision
    subject: str | None
    bases: tuple[Basis, ...]
    readings: tuple[str, ...] = ()
    evidence: Evidence = Evidence.STATED
    bears_on: tuple[Topic, ...] = ()

    def using(self, *bases: Basis) -> "Rule":
        return replace(self, bases=(*self.bases, *bases))

    def about(self, subject: str | None) -> "Rule":
        return replace(self, subject=subject)

    def on(self, evidence: Evidence) -> "Rule":
        """The same rule, with findings that rest on something other than a stated answer."""
        return replace(self, evidence=evidence)

    def bearing_on(self, *topics: Topic) -> "Rule":
        """The same rule, with findings that call the facts of these standards into question."""
        return self if topics == self.bears_on else replace(self, bears_on=topics)

    def read(self, *reading_ids: str, when: bool = True) -> "Rule":
        """The same rule, with findings that say which of the project's readings they turn on."""
        return replace(self, readings=(*self.readings, *map(self.law.reading, reading_ids))) if when else self

    def meets(self, message: str, **details: Unpack[Details]) -> Finding:
        return self._finding(Outcome.MEETS, message, details)

    def fails(self, message: str, **details: Unpack[Details]) -> Finding:
        return self._finding(Outcome.FAILS, message, details)

    def exempt(self, message: str, **details: Unpack[Details]) -> Finding:
        return self._finding(Outcome.EXEMPT, message, details)

    def not_applicable(self, message: str, **details: Unpack[Details]) -> Finding:
        return self._finding(Outcome.NOT_APPLICABLE, message, details)

    def needs_decision(self, message: str, **details: Unpack[Details]) -> Finding:
        return self._finding(Outcome.NEEDS_DECISION, message, details)

    def needs(self, facts: Unknown, message: str, **details: Unpack[Details]) -> Finding:
        return self._finding(Outcome.NEEDS_FACTS, message, details).but(needs=facts.needs)

    def judge(self, truth: Truth, *, meets: str, fails: str, unknown: str, **details: Unpack[Details]) -> Finding:
        if isinstance(truth, Unknown):
            return self.needs(truth, unknown, **details)
        return self.meets(meets, **details) if truth else self.fails(fails, **details)

    def _finding(self, outcome: Outcome, message: str, details: Details) -> Finding:
        return Finding(
            cite=self.provision.cite,
            url=self.provision.url,
            topic=self.provision.topic,
            evidence=self.evidence,
            subject=self.subject,
            outcome=outcome,
            message=message,
            rests_on=distinct(self.bases),
            readings=self.readings,
            bears_on=self.bears_on,
            **details,
        )
