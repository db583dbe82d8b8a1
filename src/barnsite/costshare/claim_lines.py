"""A claim or a reimbursement that covers several payments, taken apart by practice."""

from collections.abc import Iterator, Sequence

from barnsite.core.money import Money
from barnsite.costshare.documents.event import Event
from barnsite.costshare.sums import ZERO


def by_practice(entry: Event, events: Sequence[Event]) -> Iterator[Event]:
    """One event for each practice that the entry asks or pays for. Any other entry is that already."""
    if entry.practice or not (entry.lines or entry.covers):
        yield entry
    else:
        for practice, amount in amounts_of(entry, events).items():
            yield entry.but(practice=practice, amount_usd=amount)


def amounts_of(entry: Event, events: Sequence[Event]) -> dict[str, Money]:
    """The amount for each practice: as the entry gives it, or else the whole of what it covers."""
    if entry.lines:
        return {line.practice: line.amount_usd for line in entry.lines}
    if entry.practice:
        return {entry.practice: entry.amount}
    return amounts_covered(entry, events)


def amounts_covered(entry: Event, events: Sequence[Event]) -> dict[str, Money]:
    amounts: dict[str, Money] = {}
    for covered in (event for event in events if event.id in (entry.covers or ())):
        for practice, amount in amounts_of(covered, events).items():
            amounts[practice] = amounts.get(practice, ZERO) + amount
    return amounts
