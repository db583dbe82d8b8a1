"""NR 243.05: what a facility's size means for DNR's permit, which siting does not decide."""

from collections.abc import Iterator

from barnsite.core.facts import Nil, Unknown, known_or
from barnsite.core.findings import Note
from barnsite.core.words import number
from barnsite.siting.farm import Farm


def notes(farm: Farm) -> Iterator[Note]:
    size, permit = farm.size, farm.application.facility.wpdes
    cow, large = farm.law.number("dnr_dairy_cow_factor"), farm.law.number("wpdes_size")
    cows = known_or(known_or(size.herd, {}).get("dairy_cow", 0), 0) * cow.amount
    by_cows = f"these cows come to {number(cows, against=large.amount)} at {cow.shown} each"
    is_large = size.test(large.holds_for).truth is True
    if isinstance(permit, Nil | Unknown) and (is_large or large.holds_for(cows)):
        count = f"By that count {by_cows}" if large.holds_for(cows) else f"This one has {size} by worksheet 1"
        holds = "says that it has none" if isinstance(permit, Nil) else "does not say whether it has one"
        message = f"A facility of {large.shown} by DNR's count needs a WPDES permit. {count}, and the application "
        yield Note(f"{message}{holds}. Ask DNR about it now: local approval does not replace it.", large.cite)
    elif not isinstance(size.herd, Unknown):
        message = "DNR's count for a WPDES permit may differ: it takes the higher of a mixed total and a single type's"
        yield Note(f"{message}{f', in which {by_cows}' if cows else ''}. Siting uses only its own count.", cow.cite)
