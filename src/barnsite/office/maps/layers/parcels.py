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
_indexes: RecentResults[dict[int, str]] = RecentResults(2)


class ParcelFinder(ParcelReader):
    def within(self, window: Bounds) -> list[Parcel]:
        return list(self._parcels(self._layer.rows(self._columns, window)).values())

    def matching(self, typed: str, most: int) -> list[Parcel]:
        """The first parcels that have each of the typed words, whatever their order, case and punctuation."""
        words = _plain(typed).split()
        found = (number for number, text in self._index.items() if words and all(word in text for word in words))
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


def _plain(text: str) -> str:
    return _PUNCTUATION.sub("", text).casefold()
