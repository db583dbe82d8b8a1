"""A file's data as the forms hold it: keys and choices in their own spelling, and every list a list."""

from collections.abc import Mapping
from typing import Any

from barnsite.core.facts import Nil, Unknown
from barnsite.core.parsers import is_blank, is_none
from barnsite.core.schema import Block
from barnsite.core.words import fold
from barnsite.files.documents.validating import Loaded, format_of
from barnsite.office.forms.fields import NONE
from barnsite.office.paths import Data
from barnsite.office.schemas import Schema, keys_in, schema_at
from barnsite.reports.json_values import jsonable


def canonical(loaded: Loaded) -> Data:
    """Numbers, dates and text stay as they were written."""
    name = format_of(loaded.source)
    return {"format": loaded.document.FORMAT} | _block(name, loaded.source.data, loaded.document, schema_at(name, ()))


def _block(format_name: str, raw: object, block: Block, schema: Schema) -> Data:
    written = {fold(str(key)): value for key, value in raw.items()} if isinstance(raw, Mapping) else {}
    attributes = {str(field.validation_alias or name): name for name, field in type(block).model_fields.items()}
    data = {}
    for key, inner in keys_in(format_name, schema).items():
        value, typed = getattr(block, attributes[key]), written.get(fold(key))
        if key in ("file", "geojson"):  # a layer may be either of these alone
            typed = value
        if not (is_blank(typed) or is_blank(value)):
            data[key] = _value(format_name, typed, value, inner)
    return data


def _value(format_name: str, raw: Any, value: Any, schema: Schema) -> object:
    match schema["x-kind"]:
        case _ if isinstance(value, Nil) or value == () or (schema.get("x-none") and is_none(raw)):
            return NONE
        case "block":
            return _block(format_name, raw, value, schema)
        case "list":
            items = zip(raw if isinstance(raw, list | tuple) else [raw], value, strict=True)
            return [_value(format_name, typed, item, schema["items"]) for typed, item in items]
        case "animals":
            return {name: "?" if isinstance(n, Unknown) else str(jsonable(n)) for name, n in value.items()} or NONE
        case "mapping" if schema["additionalProperties"]["x-kind"] == "block":
            inner = schema["additionalProperties"]
            return {name: _block(format_name, raw.get(name), block, inner) for name, block in value.items()}
        case "choice" | "flag":
            return value
    return jsonable(raw)
