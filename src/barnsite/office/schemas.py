"""Finding one's way in a format's JSON Schema."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeAlias

from barnsite.core.schema import KeyPath
from barnsite.files.documents.formats import FORMATS, model_for
from barnsite.files.documents.json_schema import schema_for

Schema: TypeAlias = Mapping[str, Any]

_schema_for = cache(schema_for)
_ANY_VALUE: Schema = {"x-kind": "text"}


def format_name_of(data: Mapping[str, Any]) -> str:
    """Which of `FORMATS` the data declares. An application, if it declares none."""
    return next((name for name in FORMATS if data.get("format") == model_for(name).FORMAT), "application")


def keys_in(format_name: str, schema: Schema) -> Mapping[str, Schema]:
    """The keys of a block, in the order in which they are declared. Any other kind of value has none."""
    if "$ref" in schema:
        schema = _schema_for(format_name)["$defs"][schema["$ref"].rpartition("/")[2]]
    return {key: value for key, value in schema.get("properties", {}).items() if key != "format"}


def schema_at(format_name: str, path: KeyPath) -> Schema:
    """Where the format says nothing of a value, as under a mistyped key, it is taken for text."""
    schema: Schema = _schema_for(format_name)
    for step in path:
        if isinstance(step, int):
            inner = schema.get("items")
        else:
            inner = keys_in(format_name, schema).get(step, schema.get("additionalProperties"))
        schema = inner if isinstance(inner, Mapping) and "x-kind" in inner else _ANY_VALUE
    return schema


def question_of(schema: Schema) -> str:
    """What the format asks for a key, as a field's label."""
    return str(schema.get("x-label", "")).removesuffix(".")
