"""The search among sets of odor practices. It takes one structure at a time, and builds on the most promising sets."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby, islice

_OFFERED = 5
_BREADTH = 40
"""Divided by the number of structures, it is how many sets of each size are built on."""
_THRIFTY_BREADTH = 1000
"""The same, for the sets that no cheaper one outdoes."""
_LOOKED_AT = 200


@dataclass(frozen=True, slots=True)
class Additions:
    """Some practices, with what they change in the worksheet's sums."""

    picks: tuple[tuple[str, str], ...] = ()
    """Each a structure and a practice."""
    cents: float = 0
    """Infinite if a price is not known."""
    odor: float = 0
    moment: float = 0
    credit: float = 0

    def __add__(self, other: "Additions") -> "Additions":
        sums = self.odor + other.odor, self.moment + other.moment, self.credit + other.credit
        return Additions(self.picks + other.picks, self.cents + other.cents, *sums)

    @property
    def gain(self) -> float:
        return self.credit - self.odor


def smallest(choices: Sequence[Sequence[Additions]], passes: Callable[[Additions], bool]) -> list[Additions]:
    """Sets that pass with no practice to spare: the priced ones by price, then the rest by size and strength.

    `choices` has, for each structure, every set that could be added there.
    """
    short, enough = [Additions()], list[Additions]()
    for sets in choices:
        own = [each for each in _promising(sets, len(choices)) if each.picks]
        grown = [(each, passes(each)) for each in (old + new for old in short for new in own)]
        enough += (each for each, passed in grown if passed)
        short = _promising([*short, *(each for each, passed in grown if not passed)], len(choices))
    at_one_structure = {each.picks: each for sets in choices for each in sets}

    def without(whole: Additions, spared: tuple[str, str]) -> Additions:
        by_structure = groupby((pick for pick in whole.picks if pick != spared), lambda pick: pick[0])
        return sum((at_one_structure[tuple(picks)] for _, picks in by_structure), Additions())

    ranked = sorted(enough, key=lambda each: (each.cents, len(each.picks), -each.gain))
    priced = sum(math.isfinite(each.cents) for each in ranked)
    ranked = ranked[: min(priced, _LOOKED_AT)] + ranked[priced : priced + _LOOKED_AT]
    lean = (each for each in ranked if not any(passes(without(each, pick)) for pick in each.picks))
    return list(islice(lean, _OFFERED)) or ranked[:1]


def _promising(sets: Sequence[Additions], structures: int) -> list[Additions]:
    """The strongest of each size, and those that no cheaper one outdoes."""
    by_size = groupby(sorted(sets, key=lambda each: (len(each.picks), -each.gain)), lambda each: len(each.picks))
    strongest = [each for _, alike in by_size for each in islice(alike, _BREADTH // structures or 1)]
    thrifty: list[Additions] = []
    for each in sorted((each for each in sets if math.isfinite(each.cents)), key=lambda e: (e.cents, -e.gain)):
        if not thrifty or each.gain > thrifty[-1].gain:
            thrifty.append(each)
    thinned = thrifty[:: len(thrifty) * structures // _THRIFTY_BREADTH + 1]
    return list(dict.fromkeys([*strongest, *thinned, *thrifty[-1:]]))
