"""What each road, well, water and building is called."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from barnsite.core.words import fold
from barnsite.files.layers.datasets import LayerRow
from barnsite.files.layers.layer import OpenLayer

_NAMELESS = ("", "unnamed", "unknown", "none", "null", "na", "untitledplacemark", "untitledpolygon", "untitledpath")
_ADDRESSES = ("address", "full_address", "fulladdr", "site_address", "siteadress")
_MORE_ADDRESSES = ("site_addr", "street_address", "property_address", "add_full", "addr")
_HOUSE_NUMBERS = ("addnum", "add_number", "house_number", "house_no", "fire_number", "fire_no")
_STREETS = ("streetname", "st_name", "street", "road_name", "rd_name", "road")
_ROADS = ("street", "road_name", "rd_name", "street_name", "st_name", "fullname", "road")
_OTHER_NAMES = ("river_sys_name", "waterbody_name", "gnis_name", "wi_unique_well_no", "wuwn", "label", "id", "addr_id")
_BARE_ID = re.compile(r"[\d\W]+|\{?[\da-f-]{32,36}\}?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class FeatureName:
    text: str
    made_up: bool = False
    alias: str = ""


class Namer:
    """A feature goes by its name, a home by its address, and one with neither by its place in the file."""

    def __init__(self, layer: OpenLayer, id_field: str | None, *, by_address: bool) -> None:
        self._chosen, self._by_address = layer.column(id_field, "id_field"), by_address
        usual = ("name", *(_ROADS if layer.key == "roads" else _ADDRESSES), *_OTHER_NAMES)
        self._names = [self._chosen] if self._chosen else layer.columns(usual)
        self._addresses = layer.columns((*_ADDRESSES, *_MORE_ADDRESSES)) if by_address else []
        parts = (("addnumprefix", "addnum_pre"), _HOUSE_NUMBERS, _STREETS, ("streettype", "st_postyp"))
        self._parts = [layer.columns(names) if by_address else [] for names in parts]
        self.columns = [*self._names, *self._addresses, *(column for part in self._parts for column in part)]

    def __call__(self, row: LayerRow, *, high_use: bool = False) -> FeatureName:
        own = _first(row, self._names)
        label, is_bare = own or f"no. {row.number}", bool(_BARE_ID.fullmatch(own))
        if row.label:
            return FeatureName(row.label, alias=label)
        if not self._by_address or (own and not is_bare and (self._chosen or high_use)):
            return FeatureName(label, made_up=not own)
        if address := self._address(row):
            return FeatureName(address, alias=label)
        return FeatureName(f"building {own}", True, own) if is_bare else FeatureName(label, made_up=not own)

    def _address(self, row: LayerRow) -> str:
        if (whole := _first(row, self._addresses)) and not _BARE_ID.fullmatch(whole):
            return whole
        prefix, number, street, kind = (_first(row, columns) for columns in self._parts)
        return f"{prefix}{number or whole} {street} {kind}".strip() if street and (number or whole) else ""


def says_nothing(name: str) -> bool:
    """Whether a name is only a number, or what a program calls a thing that has none."""
    return fold(name) in _NAMELESS or bool(_BARE_ID.fullmatch(name))


def _first(row: LayerRow, columns: Iterable[str]) -> str:
    return next((row[column] for column in columns if fold(row[column]) not in _NAMELESS), "")
