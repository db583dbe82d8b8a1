"""Finding one's way in a format's JSON Schema."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeAlias

from barnsite.core.schema import KeyPath
from barnsite.files.documents.json_schema import schema_for

Schema: TypeAlias = Mapping[str, Any]

_schema_for = cache(schema_for)


def keys_in(format_name: str, schema: Schema) -> Mapping[str, Schema]:
    """The keys of a block, in the order in which they are declared."""
    if "$ref" in schema:
        schema = _schema_for(format_name)["$defs"][schema["$ref"].rpartition("/")[2]]
    return {key: value for key, value in schema["properties"].items() if key != "format"}


def schema_at(format_name: str, path: KeyPath) -> Schema:
    schema: Schema = _schema_for(format_name)
    for step in path:
        schema = schema["items"] if isinstance(step, int) else keys_in(format_name, schema)[step]
    return schema


def question_of(schema: Schema) -> str:
    """What the format asks for a key, as a field's label."""
    return str(schema.get("x-label", "")).removesuffix(".")
