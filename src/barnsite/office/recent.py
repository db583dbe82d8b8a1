"""Keeping the last few results of slow work."""

from collections import OrderedDict
from collections.abc import Callable
from hashlib import sha256
from json import dumps
from threading import Lock
from typing import Generic, TypeVar

from django.conf import settings

_Result = TypeVar("_Result")


def key_of(*facts: object) -> str:
    """A digest of plain data and of this office's folder. A stored file never changes, so its name is enough."""
    return sha256(dumps([settings.DATA_DIR, *facts], default=str).encode()).hexdigest()[:24]


class RecentResults(Generic[_Result]):
    """Unlike `lru_cache`, it takes a key that is not the work's arguments."""

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, Lock()
        self._kept: OrderedDict[str, _Result] = OrderedDict()

    def get(self, key: str, work: Callable[[], _Result]) -> _Result:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                return self._kept[key]
        result = work()
        with self._lock:
            self._kept[key] = result
            if len(self._kept) > self._size:
                self._kept.popitem(last=False)
        return result
