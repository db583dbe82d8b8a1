"""The columns of a parcel layer that name its owners. One that is missed joins land that has different owners."""

import re

from barnsite.core.words import fold
from barnsite.files.layers.cut_names import SHAPEFILE_NAME_LENGTH
from barnsite.files.layers.layer import OpenLayer

OWNERS = ("OWNERNME1", "OWNER", "OWNERNAME", "OWNER1", "OWNERNAME1")
_OF_A_CO_OWNER = [
    f"{which}{owner}"
    for which in ("co", "second", "secondary", "third", "joint", "other", "add", "addl", "additional")
    for owner in ("own", "owner", "owners", "ownername", "ownernme")
]
_A_COUNT = re.compile(r"(?<!\d)\d(?!\d)")
"""Two digits are a year."""
_RENAMED = re.compile(r"(.{8})_\d|(.{9})\d")
"""The second of two names that a Shapefile cuts alike, as `OWNER_NAME2` becomes `OWNER_NA_1`."""


def co_owners(layer: OpenLayer, owner: str) -> list[str]:
    """Those that go with the owner's column, as NAME2 does with NAME1, and FIRST_NAME with LAST_NAME."""
    usual = OWNERS if owner in layer.columns(OWNERS) else ()
    first_names = layer.columns([fold(owner).replace("last", "first")])
    stems = set(map(_stem, (owner, *first_names, *usual)))
    return [
        column
        for column in layer.dataset.columns
        if column != owner
        and (column in first_names or _is_a_further(column, stems) or _is_cut_alike(column, owner) or _says_so(column))
    ]


def _stem(column: str) -> str:
    return _A_COUNT.sub("", fold(column))


def _is_a_further(column: str, stems: set[str]) -> bool:
    return _stem(column) in stems and any(int(count) > 1 for count in _A_COUNT.findall(column))


def _is_cut_alike(column: str, owner: str) -> bool:
    renamed = _RENAMED.fullmatch(column)
    return renamed is not None and len(owner) == SHAPEFILE_NAME_LENGTH and owner.startswith(renamed[1] or renamed[2])


def _says_so(column: str) -> bool:
    stem, may_be_cut = _stem(column), len(column) == SHAPEFILE_NAME_LENGTH
    return stem in _OF_A_CO_OWNER or (may_be_cut and any(name.startswith(stem) for name in _OF_A_CO_OWNER if stem))
