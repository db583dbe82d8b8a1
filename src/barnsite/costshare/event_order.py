"""The order in which a contract's events count. They have dates but no times."""

from collections.abc import Sequence
from datetime import date

from barnsite.costshare.documents.event import Event

_CLEARING = ("signed", "bids_taken", "recorded", "datcp_approved", "waived", "certified", "terms_met", "extended")
_WITH_DATCP = {"claim": 1, "reimbursement": 2, "returned": 3}
_PLACES = dict.fromkeys(_CLEARING, -1) | _WITH_DATCP


def in_order(entries: Sequence[Event]) -> list[Event]:
    """Within one day, what clears the way for a payment comes first, and dealings with DATCP last.

    But a repayment that is entered after such dealings follows them, and the day's order starts again with it.
    """
    rounds: dict[date, int] = {}
    keys = []
    for position, entry in enumerate(entries):
        if entry.type in _WITH_DATCP:
            rounds.setdefault(entry.date, 0)
        elif entry.type == "repayment" and entry.date in rounds:
            rounds[entry.date] += 1
        place = _PLACES.get(entry.type, 0)
        keys.append((entry.date, 0 if place < 0 else rounds.get(entry.date, 0), place, position))
    return [entries[key[-1]] for key in sorted(keys)]
