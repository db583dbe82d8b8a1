"""Keeping an application's drawings in step with a structure that is renamed or removed."""

from collections.abc import Collection
from functools import partial

from django.utils import timezone

from barnsite.core.words import fold
from barnsite.office.assessing import assess
from barnsite.office.cases.sites import DRAWINGS, site_for
from barnsite.office.paths import Data, items_at, value_at, with_value
from barnsite.siting.documents.site import DRAWING_CHANGES


def drawn_in(data: Data, id_: str) -> list[str]:
    """The keys of the drawings that may show a structure, and must stay as they were given."""
    blocks = {key: block for key in DRAWINGS if isinstance(block := value_at(data, ("site", key)), dict)}
    read_site, today = partial(site_for, all_drawn=False), timezone.localdate()
    loaded = assess(data, today, read_site).loaded if blocks else None
    site = read_site(loaded, today) if loaded else None

    def is_kept(key: str, block: Data) -> bool:
        is_written_here = _is_unchanged(block) and ids_in(block, "geojson").count(id_) == 1
        if not (loaded and site and value_at(loaded.source.data, ("site", key))):  # it could not be read
            return not is_written_here
        drawing = site.drawing_at(key)
        return id_ in drawing.as_drawn and not (is_written_here and drawing.is_bare)

    return [key for key, block in blocks.items() if is_kept(key, block)]


def renamed(data: Data, old: str, new: str | None, kept: Collection[str] = ()) -> Data:
    """With a structure's outlines under its new id, or without them if it has none.

    `kept` is what `drawn_in` gave. Without it, a removed structure that a site plan still shows is asked about.
    """
    for key in DRAWINGS:
        if isinstance(block := value_at(data, ("site", key)), dict):
            if _is_unchanged(block) and key not in kept:
                block = _with_id(block, "geojson", old, new)
            data = with_value(data, ("site", key), _with_changes(block, old, new, is_drawn=key in kept))
    return data


def _with_changes(block: Data, old: str, new: str | None, *, is_drawn: bool) -> Data:
    block, names = _with_id(block, "redrawn", old, new), dict(block.get("drawn_as") or {})
    name = names.pop(old, old)
    added, removed = (list[object](items_at(block, key)) for key in ("not_in_drawing", "removed"))
    changes = {
        "redrawn": None if value_at(block, ("redrawn", "features")) == [] else block.get("redrawn"),
        "drawn_as": names | ({new: name} if is_drawn and new and new != name else {}),
        "not_in_drawing": [id_ for each in added if (id_ := new if each == old else each)],
        "removed": [*removed, *[name] * (is_drawn and not new)],
    }
    if not is_drawn and old not in added:
        areas = block.get("outline_sqft") or {}
        changes["outline_sqft"] = {each: area for each, area in areas.items() if fold(each) != fold(name)}
    return {key: value for key, value in (block | changes).items() if value or key not in changes}


def _is_unchanged(block: Data) -> bool:
    return block.keys().isdisjoint([*DRAWING_CHANGES, "outline_sqft"])


def ids_in(block: Data, key: str) -> list[object]:
    features = value_at(block, (key, "features"))
    return [value_at(each, ("properties", "id")) for each in features] if isinstance(features, list) else []


def _with_id(block: Data, key: str, old: str, new: str | None) -> Data:
    if old in (ids := ids_in(block, key)) and (new is None or new not in ids):
        block = with_value(block, (key, "features", ids.index(old), *(("properties", "id") if new else ())), new)
    return block
