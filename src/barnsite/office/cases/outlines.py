"""The outlines that an application holds in place, as GeoJSON."""

from barnsite.office.cases.sites import DRAWINGS
from barnsite.office.paths import Data, value_at, with_value


def renamed(data: Data, old: str, new: str | None) -> Data:
    """With a structure's outlines under its new id, or without them if it has none."""
    for key in DRAWINGS:
        path = ("site", key, "geojson", "features")
        features = value_at(data, path)
        ids = [value_at(each, ("properties", "id")) for each in features] if isinstance(features, list) else []
        if old in ids and (new is None or new not in ids):
            data = with_value(data, (*path, ids.index(old), *(("properties", "id") if new else ())), new or None)
    return data
