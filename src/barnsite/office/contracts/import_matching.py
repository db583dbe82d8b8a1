"""Which of a spreadsheet's entries the office holds already.

An entry is held if the ledger has one of the same type, practice, day and sum. Any other is new only if the spreadsheet
also lists every entry of its kind that stands in the ledger. If it leaves one out, the two may be one entry with a slip
in it, and the spreadsheet's is never added. A spreadsheet may also split a claim by its checks, or keep only a running
total and the last day in a practice's row.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from barnsite.core.parsers import parse_money
from barnsite.costshare.documents.event import are_one_check
from barnsite.office.contracts.models import Event
from barnsite.office.contracts.records import unreversed

_UNDATED = ("closed", "signed")
"""A status gives no day, and the day of the signing is compared with the terms."""
_WITH_DATCP = ("claim", "reimbursement")
_SIGNS = {"payment": 1, "repayment": -1}


class _Substance(NamedTuple):
    type: str
    practice: str
    day: date | None
    cents: int | None


class _Line(NamedTuple):
    part: _Substance
    entry: Event


@dataclass(slots=True)
class Matching:
    """Each of the spreadsheet's entries goes by its position."""

    held: dict[int, Event] = field(default_factory=dict)
    """With the entry of the ledger that is the same, or with the last of those whose total it is."""
    reversed: dict[int, Event] = field(default_factory=dict)
    """With the reversal of its entry in the ledger. The spreadsheet still has it as standing."""
    doubted: dict[int, Event] = field(default_factory=dict)
    """With the entry that it may be."""
    new: list[int] = field(default_factory=list)
    counted: dict[int, int] = field(default_factory=dict)
    """For a new or a reversed one that is a running total, the cents of it that the ledger has already."""
    unlisted: list[Event] = field(default_factory=list)
    """The entries that stand in the ledger, and that the spreadsheet lacks."""


def match_entries(
    theirs: Sequence[Event], ours: Sequence[Event], running: Collection[int] = (), yearly: Collection[str] = ()
) -> Matching:
    """The entries at `running` stand in cells that get overwritten. A `yearly` practice is installed in each year."""
    return _Matcher(theirs, ours, running).match(yearly)


def claimed_by(ours: Sequence[Event], practice: str, day: date) -> int:
    """In cents, by the claims that stand in the ledger."""
    claims = (event for event in unreversed(ours) if event.type == "claim" and event.date <= day)
    return sum(part.cents or 0 for claim in claims for part in _substances(claim) if part.practice == practice)


class _Matcher:
    def __init__(self, theirs: Sequence[Event], ours: Sequence[Event], running: Collection[int]) -> None:
        self._theirs, self._running, self._matching = theirs, running, Matching()
        self._ours = ours
        self._reversals = {event.details["reverses"]: event for event in ours if "reverses" in event.details}
        self._void = {row.details.get("reverses") for row in theirs}
        lines = [_Line(part, event) for event in ours for part in _substances(event)]
        self._left = [line for line in lines if line.entry.key not in self._reversals]
        self._undone = [line for line in lines if line.entry.key in self._reversals]
        self._closings = [line for line in (*self._left, *self._undone) if line.part.type == "closed"]
        self._open = dict(sorted(enumerate(theirs), key=lambda pair: pair[1].key in self._void))

    def match(self, yearly: Collection[str]) -> Matching:
        matching = self._matching
        self._take_the_same(self._left, by_check=True)
        self._take_the_same(self._left)
        self._take_totals()
        self._take_the_same(self._undone)
        self._take_closings()
        matching.unlisted = list({line.entry.key: line.entry for line in self._left}.values())
        for position, row in sorted(self._open.items()):
            if rivals := [it.entry for it in self._left if _may_be(row, it) and not _is_another_year(row, it, yearly)]:
                matching.doubted[position] = min(rivals, key=lambda it: (it.key != row.key, abs(it.date - row.date)))
            else:
                matching.new.append(position)
        left_out = {self._theirs[position].key for position in matching.doubted}
        matching.new = [at for at in matching.new if self._theirs[at].details.get("reverses") not in left_out]
        return matching

    def _take(self, position: int, entry: Event) -> None:
        if entry.key in self._reversals and self._open[position].key not in self._void:
            self._matching.reversed[position] = self._reversals[entry.key]
        else:
            self._matching.held[position] = entry
        del self._open[position]

    def _take_the_same(self, lines: list[_Line], *, by_check: bool = False) -> None:
        for position, row in list(self._open.items()):
            (part,) = _substances(row)
            same = (
                n for n, it in enumerate(lines) if it.part == part and (not by_check or _is_one_check(row, it.entry))
            )
            if (index := next(same, None)) is not None:
                self._take(position, lines.pop(index).entry)

    def _take_closings(self) -> None:
        """A practice may also have been closed with the whole contract."""
        for position, row in list(self._open.items()):
            closings = (it.entry for it in self._closings if it.part.practice in ("", row.practice))
            if row.type == "closed" and (closing := next(closings, None)):
                self._take(position, closing)

    def _take_totals(self) -> None:
        groups = defaultdict[tuple[str, str, date], list[int]](list)
        for position, row in self._open.items():
            if row.type in _WITH_DATCP or (row.type == "payment" and position in self._running):
                groups[row.type, row.practice, row.date].append(position)
        for (type_, practice, day), positions in groups.items():
            is_running, stated = positions[0] in self._running, sum(self._theirs[at].cents or 0 for at in positions)
            kind = (it for it in self._left if it.part[:2] == (type_, practice))
            lines = [it for it in kind if it.entry.date == day or (is_running and it.entry.date < day)]
            if not lines:
                continue
            last, cents = (
                max(reversed(lines), key=lambda it: it.entry.date).entry,
                sum(it.part.cents or 0 for it in lines),
            )
            if (last.date, cents) == (day, stated):
                for position in positions:
                    self._take(position, last)
            elif self._was_all_that_was_due(last, practice, cents) and cents < stated == self._paid_by(practice, day):
                self._matching.counted[positions[0]] = cents
                rest = _Substance(type_, practice, day, stated - cents)
                if undone := next((it.entry for it in self._undone if it.part == rest), None):
                    self._take(positions[0], undone)
            else:
                continue
            self._left = [it for it in self._left if not any(it is line for line in lines)]

    def _was_all_that_was_due(self, last: Event, practice: str, cents: int) -> bool:
        """A claim is for what was paid by its day, and a reimbursement may be for only what was claimed of that."""
        if last.type == "reimbursement" and claimed_by(self._ours, practice, last.date) == cents:
            return True
        return last.type in _WITH_DATCP and self._paid_by(practice, last.date) == cents

    def _paid_by(self, practice: str, day: date) -> int:
        rows = (it for it in self._theirs if it.practice == practice and it.date <= day and it.key not in self._void)
        return sum(_SIGNS.get(row.type, 0) * (row.cents or 0) for row in rows)


def _substances(event: Event) -> list[_Substance]:
    """A claim or a reimbursement has one for each of its lines, as a spreadsheet lists it."""
    day = None if event.type in _UNDATED else event.date
    if lines := event.details.get("lines"):
        return [_Substance(event.type, it["practice"], day, parse_money(it["amount_usd"]).cents) for it in lines]
    return [_Substance(event.type, event.practice, day, event.cents)]


def _is_one_check(row: Event, old: Event) -> bool:
    return are_one_check(row.details.get("check"), old.details.get("check"))


def _is_another_year(row: Event, line: _Line, yearly: Collection[str]) -> bool:
    return row.type == "installed" and row.practice in yearly and row.date.year != line.entry.date.year


def _may_be(row: Event, line: _Line) -> bool:
    """The slip may be in the practice too, if the sum or the check is the same."""
    part, old = line
    if row.type != old.type:
        return row.key == old.key
    return (
        row.key == old.key
        or not (row.practice and part.practice and row.practice != part.practice)
        or (bool(row.cents) and row.cents == part.cents)
        or _is_one_check(row, old)
    )
