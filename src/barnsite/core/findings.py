"""What a review is made of: findings, the law that they rest on, figures, notes and workings."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Any

from barnsite.core.accounts import InputAccount
from barnsite.core.facts import Need, Unknown
from barnsite.core.figures import Figures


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


class Topic(StrEnum):
    """What a provision is about, in the order in which papers take the topics up."""

    SIZE = "size"
    LOCAL_STANDARDS = "local_standards"
    LOCATION = "location"
    ODOR = "odor"
    NUTRIENTS = "nutrients"
    STORAGE = "storage"
    RUNOFF = "runoff"
    APPLICATION = "application"
    PROCEDURE = "procedure"
    AFTER_APPROVAL = "after_approval"
    RATES = "rates"
    OTHER_ASSISTANCE = "other_assistance"
    PAYMENTS = "payments"
    CONTRACT = "contract"
    REIMBURSEMENT = "reimbursement"
    PRACTICES = "practices"


STANDARDS = (Topic.SIZE, Topic.LOCATION, Topic.ODOR, Topic.NUTRIENTS, Topic.STORAGE, Topic.RUNOFF)
"""The topics on which an application gives figures."""


class Evidence(StrEnum):
    """Where the fact that decides a finding comes from."""

    MEASURED = "measured"
    """barnsite measured it on a map."""
    COMPUTED = "computed"
    """barnsite worked it out from other facts, as it does animal units and a maximum grant."""
    STATED = "stated"
    """It is somebody's answer, taken at its word."""
    CERTIFIED = "certified"
    """It stands on a signed certification, which no given fact contradicts."""


class Remedy(StrEnum):
    """A kind of step that can put a finding right."""

    MOVE_STRUCTURE = "move_structure"
    REDUCE_ODOR = "reduce_odor"
    ADD_STORAGE = "add_storage"
    ADD_LAND = "add_land"
    RECORD_EVENT = "record_event"
    FIND_FUNDS = "find_funds"
    INSTALL_PRACTICE = "install_practice"


@dataclass(frozen=True, slots=True)
class Cure:
    """One step that can put a finding right, for a program to act on. The finding's words say it to people."""

    remedy: Remedy
    what: str | None = None
    """The type of the event to record, or the cost-shared practice to install."""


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


@dataclass(frozen=True, slots=True)
class Doubt:
    """A stated figure that is far from barnsite's own."""

    id: str
    """What an explanation calls it by, such as `odor score` or `size of pit`."""
    stated: str
    found: str
    explanation: str | None = None
    """What somebody recorded to account for the gap."""

    @property
    def figures(self) -> str:
        return f"{self.stated} against {self.found}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """What one paragraph of the law says of one subject."""

    cite: str
    url: str
    topic: Topic
    outcome: Outcome
    message: str
    evidence: Evidence = Evidence.STATED
    subject: str | None = None
    needs: tuple[Need, ...] = ()
    measured: str | None = None
    limit: str | None = None
    rests_on: tuple[Basis, ...] = ()
    readings: tuple[str, ...] = ()
    """The project's readings of unclear text on which this finding turns."""
    advice: tuple[str, ...] = ()
    authority: str | None = None
    cures: tuple[Cure, ...] = ()
    shortfalls: tuple[Shortfall, ...] = ()
    compares: tuple[str, ...] = ()
    """The keys of the given answers that it holds against a limit."""
    doubt: Doubt | None = None
    bears_on: tuple[Topic, ...] = ()
    """The standards whose facts it calls into question. None of them is shown as met while it is open."""
    close_call: bool = False
    """Whether a mapped distance is so near its limit that only a survey can tell."""
    assumed: bool = False
    """Whether it holds only if the review's assumptions do."""

    @property
    def provisional(self) -> bool:
        return not all(basis.firm for basis in self.rests_on)

    @property
    def settled(self) -> bool:
        """Whether this finding stands in nobody's way."""
        return self.outcome.ok and not (self.provisional or self.assumed)

    @property
    def fails_firmly(self) -> bool:
        return self.outcome is Outcome.FAILS and not (self.provisional or self.assumed)

    @property
    def keys_at_fault(self) -> tuple[str, ...]:
        """The answers that make it fail, or will unless a missing fact excuses them."""
        return () if self.outcome.ok else self.compares

    @property
    def waits_for(self) -> Unknown:
        """Its needs, as an unknown that another finding can wait for too."""
        return Unknown(self.needs)

    def concerns(self, topic: Topic) -> bool:
        return topic is self.topic or topic in self.bears_on

    def but(self, **changes: Any) -> "Finding":
        return replace(self, **changes)

    def resting_on(self, *bases: Basis) -> "Finding":
        return self.but(rests_on=distinct([*self.rests_on, *bases])) if bases else self

    def advising(self, *advice: str) -> "Finding":
        return self.but(advice=tuple(dict.fromkeys([*self.advice, *advice]))) if advice else self

    def cured_by(self, *cures: Cure) -> "Finding":
        """With the steps that would put it right, if it stands in the way."""
        return self if self.outcome.ok else self.but(cures=tuple(dict.fromkeys([*self.cures, *cures])))


def distinct(bases: Iterable[Basis]) -> tuple[Basis, ...]:
    return tuple({basis.id: basis for basis in bases}.values())


@dataclass(frozen=True, slots=True)
class Note:
    """Something worth knowing that decides nothing."""

    message: str
    cite: str | None = None
    subject: str | None = None


@dataclass(frozen=True, slots=True)
class Assumption:
    """What is taken, at the user's wish, in place of a fact that nobody has given."""

    key: str
    """The fact that would replace it."""
    words: str
    question: str
    """What to ask of the town or county."""
    authority: str | None = None


@dataclass(frozen=True, slots=True)
class Working:
    """A table of arithmetic, already in words, that lets a reader recompute a figure."""

    id: str
    title: str
    cite: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    subject: str | None = None
    explains: str | None = None
    """The paragraph under which its findings stand, if that is not `cite`."""
    row_subjects: tuple[str, ...] = ()
    """In a table that covers several subjects, whom each row is about. Totals at its foot are about none."""
    total_rows: int = 0
    """How many rows at its foot are totals."""


@dataclass(frozen=True, slots=True)
class Highlight:
    """A figure to show first, in words."""

    id: str
    label: str
    words: str
    provisional: bool = False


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
    figures: Figures = field(default_factory=Figures)
    highlights: tuple[Highlight, ...] = ()
    notes: tuple[Note, ...] = ()
    workings: tuple[Working, ...] = ()
    accounts: tuple[InputAccount, ...] = ()
    assumptions: tuple[Assumption, ...] = ()
    assumes_no_approval: bool = False
    """Whether no approval is required if the assumptions hold. The figures say only what is known without them."""

    @property
    def verdict(self) -> Verdict:
        if self.figures.get("approval_required") is False:
            return Verdict.NOT_REQUIRED
        if any(f.fails_firmly for f in self.findings):
            return Verdict.FAILS
        return Verdict.MEETS if all(f.settled for f in self.findings) else Verdict.OPEN

    @property
    def conditional_verdict(self) -> Verdict:
        """What the verdict would be if the assumptions held, and the recalled law matched the print."""
        if self.verdict is not Verdict.OPEN:
            return self.verdict
        if self.assumes_no_approval:
            return Verdict.NOT_REQUIRED
        if any(f.outcome is Outcome.FAILS for f in self.findings):
            return Verdict.FAILS
        return Verdict.MEETS if all(f.outcome.ok for f in self.findings) else Verdict.OPEN

    @property
    def sources(self) -> tuple[Basis, ...]:
        """Every provision and value that a finding rests on."""
        return distinct(basis for finding in self.findings for basis in finding.rests_on)

    def adding(self, findings: Iterable[Finding]) -> "Review":
        return replace(self, findings=(*self.findings, *findings))

    def highlighted(self, *ids: str) -> list[Highlight]:
        return [highlight for highlight in self.highlights if highlight.id in ids]

    def but(self, **changes: Any) -> "Review":
        return replace(self, **changes)

    def joined(self, *parts: "Part") -> "Review":
        """This review with what further rules found."""
        whole = Part.join([Part(*(getattr(self, name) for name in Part.__slots__)), *parts])
        return self.but(**{name: getattr(whole, name) for name in Part.__slots__})


@dataclass(frozen=True, slots=True)
class Part:
    """What one section of the law adds to a review."""

    findings: tuple[Finding, ...] = ()
    figures: Figures = field(default_factory=Figures)
    highlights: tuple[Highlight, ...] = ()
    notes: tuple[Note, ...] = ()
    workings: tuple[Working, ...] = ()
    accounts: tuple[InputAccount, ...] = ()

    @classmethod
    def join(cls, parts: Iterable["Part"]) -> "Part":
        parts, figures = list(parts), Figures()
        for part in parts:
            figures.update(part.figures)
        return cls(
            tuple(finding for part in parts for finding in part.findings),
            figures,
            tuple(highlight for part in parts for highlight in part.highlights),
            tuple(note for part in parts for note in part.notes),
            tuple(working for part in parts for working in part.workings),
            tuple(account for part in parts for account in part.accounts),
        )
