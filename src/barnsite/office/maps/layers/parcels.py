"""Finding parcels in a whole county: by where they lie, or by a number, an owner or an address."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

from barnsite.files.layers.parcels import ParcelReader
from barnsite.geo.parcels import Parcel
from barnsite.geo.systems import Bounds
from barnsite.office.maps.layers.opening import opened
from barnsite.office.recent import RecentResults, key_of
from barnsite.siting.documents.site import ParcelLayer

_PUNCTUATION = re.compile(r"[^\w\s]|_")
_SPELLINGS = [
    same.split()
    for same in (
        *(
            "road rd",
            "street saint st",
            "avenue ave av",
            "lane ln",
            "drive dr",
            "court ct",
            "circle cir",
            "trail trl tr",
        ),
        *("boulevard blvd", "place pl", "terrace ter", "parkway pkwy", "ridge rdg", "hollow holw", "valley vly"),
        *("creek crk", "north n", "south s", "east e", "west w", "highway hwy sth ush cth", "county cty co cth"),
        *("state sth", "trunk cth sth", "us ush", "road cth sth"),
    )
]
"""How addresses shorten their words. CTH, STH and USH are county, state and US highways."""
_indexes: RecentResults[dict[int, str]] = RecentResults(2)


class ParcelFinder(ParcelReader):
    def within(self, window: Bounds) -> list[Parcel]:
        return list(self._parcels(self._layer.rows(self._columns, window)).values())

    def matching(self, typed: str, most: int) -> list[Parcel]:
        """The first parcels that have each of the typed words, whatever their order, case and abbreviations."""
        index, words = self._index, sorted(_plain(typed).split(), key=len, reverse=True)
        found: Iterable[int] = index if words else ()
        for has_word in (_pattern(word).search for word in words):
            found = [number for number in found if has_word(index[number])]
        return self._numbered(islice(found, most))

    def first(self, count: int) -> list[Parcel]:
        return self._numbered(islice(self._index, count))

    def _numbered(self, numbers: Iterable[int]) -> list[Parcel]:
        return list(self._parcels(self._layer.numbered(self._columns, list(numbers))).values())

    @property
    def _index(self) -> dict[int, str]:
        return _indexes.get(key_of(repr(self._given.but(facility=(), overrides=()))), self._read_index)

    def _read_index(self) -> dict[int, str]:
        searched = filter(None, (*self._numbers, *self._owners, self._address))
        columns = [self._layer.dataset.cells(column) for column in searched]
        return {number: _plain(" ".join(cells[number] for cells in columns)) for number in columns[0]}


@contextmanager
def finder(given: ParcelLayer, county: str) -> Iterator[ParcelFinder]:
    with opened("parcels", given, county) as layer:
        yield ParcelFinder(layer, given)


def _pattern(word: str) -> re.Pattern[str]:
    """The word, even as part of another, or one of its other spellings standing alone."""
    others = [other for same in _SPELLINGS if word in same for other in same]
    return re.compile("|".join([re.escape(word), *(rf"\b{other}\b" for other in others)]))


def _plain(text: str) -> str:
    return _PUNCTUATION.sub("", text).casefold()
