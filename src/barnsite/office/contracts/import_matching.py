"""Which of a spreadsheet's entries the office holds already.

An entry is held if the ledger has one of the same type, practice, day and sum. Any other is new only if the spreadsheet
also lists every entry of its kind that stands in the ledger. If it leaves one out, the two may be one entry with a slip
in it, and the spreadsheet's is never added.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from barnsite.core.parsers import parse_money
from barnsite.office.contracts.models import Event

_UNDATED = ("closed", "signed")
"""A status gives no day, and the day of the signing is compared with the terms."""


class _Substance(NamedTuple):
    type: str
    practice: str
    day: date | None
    cents: int | None


@dataclass(slots=True)
class Matching:
    """Each of the spreadsheet's entries goes by its position."""

    held: dict[int, list[Event]] = field(default_factory=dict)
    """With every entry of the ledger that is the same, whether it stands or was reversed."""
    doubted: dict[int, Event] = field(default_factory=dict)
    """With the entry that it may be."""
    new: list[int] = field(default_factory=list)
    unlisted: list[Event] = field(default_factory=list)
    """The entries that stand in the ledger, and that the spreadsheet lacks."""


def match_entries(theirs: Sequence[Event], ours: Sequence[Event]) -> Matching:
    undone = {event.details.get("reverses") for event in ours}
    alike = defaultdict[_Substance, list[Event]](list)
    for event in sorted(ours, key=lambda event: event.key not in undone):  # one that stands is taken first
        for substance in _substances(event):
            alike[substance].append(event)
    matching, left, others = Matching(), {substance: events.copy() for substance, events in alike.items()}, []
    for position, row in enumerate(theirs):
        (substance,) = _substances(row)
        if left.get(substance):
            left[substance].pop()
            matching.held[position] = alike[substance]
        elif closings := _closings_of(row, ours):
            matching.held[position] = closings
        else:
            others.append(position)
    unlisted = [(part, event) for part, events in left.items() for event in events if event.key not in undone]
    matching.unlisted = list({event.key: event for _, event in unlisted}.values())
    for position in others:
        row = theirs[position]
        if rivals := [event for part, event in unlisted if _may_be(row, event, part)]:
            matching.doubted[position] = min(rivals, key=lambda it: (it.key != row.key, abs(it.date - row.date)))
        else:
            matching.new.append(position)
    left_out = {theirs[position].key for position in matching.doubted}
    matching.new = [at for at in matching.new if theirs[at].details.get("reverses") not in left_out]
    return matching


def _substances(event: Event) -> list[_Substance]:
    """A claim or a reimbursement has one for each of its lines, as a spreadsheet lists it."""
    day = None if event.type in _UNDATED else event.date
    if lines := event.details.get("lines"):
        return [_Substance(event.type, it["practice"], day, parse_money(it["amount_usd"]).cents) for it in lines]
    return [_Substance(event.type, event.practice, day, event.cents)]


def _closings_of(row: Event, ours: Sequence[Event]) -> list[Event]:
    """A practice may also have been closed with the whole contract."""
    if row.type != "closed":
        return []
    return [event for event in ours if event.type == row.type and event.practice in ("", row.practice)]


def _may_be(row: Event, old: Event, part: _Substance) -> bool:
    """The slip may be in the practice too, if the sum or the check is the same."""
    if row.type != old.type:
        return row.key == old.key
    check = row.details.get("check")
    return (
        row.key == old.key
        or not (row.practice and part.practice and row.practice != part.practice)
        or (bool(row.cents) and row.cents == part.cents)
        or (bool(check) and check == old.details.get("check"))
    )
