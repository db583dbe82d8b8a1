"""What a review is made of: findings, the law that they rest on, figures, notes and workings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Any

from barnsite.core.facts import Need, Unknown


class Grade(StrEnum):
    """How well a piece of law is known to the project."""

    OFFICIAL = "official"
    SECONDARY = "secondary"
    RECALLED = "recalled"


class Outcome(StrEnum):
    """What a finding says, worst first."""

    FAILS = "fails"
    NEEDS_FACTS = "needs_facts"
    NEEDS_DECISION = "needs_decision"
    MEETS = "meets"
    EXEMPT = "exempt"
    NOT_APPLICABLE = "not_applicable"

    @property
    def ok(self) -> bool:
        return self in (Outcome.MEETS, Outcome.EXEMPT, Outcome.NOT_APPLICABLE)


class Verdict(StrEnum):
    NOT_REQUIRED = "not_required"
    FAILS = "fails"
    OPEN = "open"
    MEETS = "meets"


@dataclass(frozen=True, slots=True)
class Signature:
    """Who checked a recalled piece of law against the printed text, and when."""

    by: str
    on: date
    corrected: bool = False


@dataclass(frozen=True, kw_only=True)
class Basis:
    """A provision or a legal value that a result rests on."""

    id: str
    cite: str
    summary: str
    grade: Grade
    url: str
    source: str = ""
    since: date | None = None
    until: date | None = None
    """The last day in force."""
    confirmed: Signature | None = None

    @property
    def firm(self) -> bool:
        return self.grade is not Grade.RECALLED or self.confirmed is not None

    def in_force(self, on: date) -> bool:
        return (self.since or on) <= on <= (self.until or on)

    @property
    def shown(self) -> str | None:
        """The value with its unit, if this is a value."""
        return None


@dataclass(frozen=True, slots=True)
class Shortfall:
    """A feature that a structure stands too near."""

    target: str
    feature: str
    feet: Decimal
    needed_ft: Decimal


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """What one paragraph of the law says of one subject."""

    cite: str
    url: str
    outcome: Outcome
    message: str
    subject: str | None = None
    needs: tuple[Need, ...] = ()
    measured: str | None = None
    limit: str | None = None
    rests_on: tuple[Basis, ...] = ()
    readings: tuple[str, ...] = ()
    """The project's readings of unclear text on which this finding turns."""
    advice: tuple[str, ...] = ()
    authority: str | None = None
    shortfalls: tuple[Shortfall, ...] = ()

    @property
    def provisional(self) -> bool:
        return not all(basis.firm for basis in self.rests_on)

    @property
    def settled(self) -> bool:
        """Whether this finding stands in nobody's way."""
        return self.outcome.ok and not self.provisional

    @property
    def fails_firmly(self) -> bool:
        return self.outcome is Outcome.FAILS and not self.provisional

    @property
    def waits_for(self) -> Unknown:
        """Its needs, as an unknown that another finding can wait for too."""
        return Unknown(self.needs)

    def but(self, **changes: Any) -> "Finding":
        return replace(self, **changes)

    def resting_on(self, *bases: Basis) -> "Finding":
        return self.but(rests_on=distinct([*self.rests_on, *bases])) if bases else self

    def advising(self, *advice: str) -> "Finding":
        return self.but(advice=tuple(dict.fromkeys([*self.advice, *advice]))) if advice else self


def distinct(bases: Iterable[Basis]) -> tuple[Basis, ...]:
    return tuple({basis.id: basis for basis in bases}.values())


@dataclass(frozen=True, slots=True)
class Note:
    """Something worth knowing that decides nothing."""

    message: str
    cite: str | None = None
    subject: str | None = None


@dataclass(frozen=True, slots=True)
class Working:
    """A table of arithmetic, already in words, that lets a reader recompute a figure."""

    id: str
    title: str
    cite: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    subject: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    """The answer for one document."""

    kind: str
    """`application`, `ordinance` or `contract`."""
    title: str
    as_of: date
    law_date: date
    """The day whose law was applied."""
    findings: tuple[Finding, ...]
    figures: Mapping[str, Any] = field(default_factory=dict)
    """Decimals, money, dates, flags and mappings of them. A figure that cannot be known is None."""
    highlights: tuple[tuple[str, str], ...] = ()
    """The figures to show first, each as a label and its value in words."""
    notes: tuple[Note, ...] = ()
    workings: tuple[Working, ...] = ()

    @property
    def verdict(self) -> Verdict:
        if self.figures.get("approval_required") is False:
            return Verdict.NOT_REQUIRED
        if any(f.fails_firmly for f in self.findings):
            return Verdict.FAILS
        return Verdict.MEETS if all(f.settled for f in self.findings) else Verdict.OPEN

    @property
    def sources(self) -> tuple[Basis, ...]:
        """Every provision and value that a finding rests on."""
        return distinct(basis for finding in self.findings for basis in finding.rests_on)

    def but(self, **changes: Any) -> "Review":
        return replace(self, **changes)

    def joined(self, *parts: "Part") -> "Review":
        """This review with what further rules found."""
        whole = Part.join([Part(self.findings, self.figures, self.highlights, self.notes, self.workings), *parts])
        return self.but(**{name: getattr(whole, name) for name in Part.__slots__})


@dataclass(frozen=True, slots=True)
class Part:
    """What one section of the law adds to a review."""

    findings: tuple[Finding, ...] = ()
    figures: Mapping[str, Any] = field(default_factory=dict)
    highlights: tuple[tuple[str, str], ...] = ()
    notes: tuple[Note, ...] = ()
    workings: tuple[Working, ...] = ()

    @classmethod
    def join(cls, parts: Iterable["Part"]) -> "Part":
        parts = list(parts)
        return cls(
            tuple(finding for part in parts for finding in part.findings),
            {name: figure for part in parts for name, figure in part.figures.items()},
            tuple(highlight for part in parts for highlight in part.highlights),
            tuple(note for part in parts for note in part.notes),
            tuple(working for part in parts for working in part.workings),
        )
