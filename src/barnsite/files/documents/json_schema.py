"""A JSON Schema for each file format, made from its model.

The schema is flat: a key lists the types that it takes, and `items`, `$ref` and `pattern` each bind only the type
that they are about. So a wrong key gets one plain error, and a form can be drawn without searching alternatives.
"""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from barnsite.core.schema import Document
from barnsite.files.documents.formats import model_for
from barnsite.siting.documents.site import Layer

DIALECT = GenerateJsonSchema.schema_dialect
_NONE = "^[Nn][Oo][Nn][Ee]$"
_KINDS = {"array": "list", "object": "mapping"}


def schema_for(name: str) -> dict[str, Any]:
    """The schema of the format that `FORMATS` calls `name`."""
    model = model_for(name)
    schema = model.model_json_schema(schema_generator=_Marking)
    blocks = {title: _block(block) for title, block in schema.pop("$defs", {}).items()}
    top = _block(schema) | {"title": model.FORMAT, "type": "object"}
    top["required"] = ["format", *top.get("required", ())]
    return {"$schema": DIALECT, **top, "$defs": blocks}


class _Marking(GenerateJsonSchema):
    """Carries over what `core.schema` has noted on its types."""

    def function_plain_schema(self, schema: core_schema.PlainValidatorFunctionSchema) -> JsonSchemaValue:
        return dict(schema["metadata"]["json"])

    def function_wrap_schema(self, schema: core_schema.WrapValidatorFunctionSchema) -> JsonSchemaValue:
        return super().function_wrap_schema(schema) | _marks(schema.get("metadata", {}))

    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> JsonSchemaValue:
        return super().function_before_schema(schema) | _marks(schema.get("metadata", {}))

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def dict_schema(self, schema: core_schema.DictSchema) -> JsonSchemaValue:
        names = self.generate_inner(schema["keys_schema"]).get("examples")
        mapping = {"type": "object", "additionalProperties": self.generate_inner(schema["values_schema"])}
        return mapping | ({"propertyNames": {"examples": names}} if names else {})

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        inner, default = self.generate_inner(schema["schema"]), schema.get("default")
        if isinstance(default, Decimal):
            default = float(default) if default % 1 else int(default)
        return inner | {"default": default} if isinstance(default, int | float | str) and default != "" else inner

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        block, model = super().model_schema(schema), schema["cls"]
        if issubclass(model, Document):
            block["properties"]["format"] |= {"type": "string", "const": model.FORMAT}
        if issubclass(model, Layer):  # GeoJSON, which always has a `type`, may stand among a layer's keys
            only_its_keys = {"propertyNames": {"enum": list(block["properties"])}}
            block |= {"additionalProperties": True, "if": {"required": ["type"]}, "else": only_its_keys}
        return block

    def model_field_schema(self, schema: core_schema.ModelField) -> JsonSchemaValue:
        key = super().model_field_schema(schema)
        try:
            is_layer = "$ref" in key and "geojson" in self.resolve_ref_schema(key).get("properties", ())
        except RuntimeError:  # a block that layers share is not written yet, and is no layer itself
            is_layer = False
        return key | {"x-file": "layer"} if is_layer else key

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _marks(metadata: Mapping[str, Any]) -> dict[str, bool]:
    return {mark: True for note, mark in (("or_none", "x-none"), ("or_one", "x-one")) if metadata.get(note)}


def _block(schema: Mapping[str, Any]) -> dict[str, Any]:
    """A set of keys. Its type is left to each key that refers to it."""
    required = schema.get("required", ())
    keys = {name: _value(key, may_be_empty=name not in required) for name, key in schema["properties"].items()}
    rest = {keyword: value for keyword, value in schema.items() if keyword != "type"}
    return {"additionalProperties": False, **rest, "properties": keys}


def _value(schema: Mapping[str, Any], *, may_be_empty: bool = False) -> dict[str, Any]:
    value = dict(schema)
    if "const" in value:
        return value
    types = _types(value)
    value.setdefault("x-kind", "block" if "$ref" in value else _KINDS.get(types[0], "text"))
    if "properties" in value:
        value.setdefault("additionalProperties", False)
    if isinstance(value.get("additionalProperties"), Mapping):
        value["additionalProperties"] = _value(value["additionalProperties"])
    if "items" in value:
        item = value["items"] = _value(value["items"] | {mark: value[mark] for mark in value.keys() & {"x-file"}})
        if value.pop("x-one", False):
            types += _types(item)
            value |= {keyword: item[keyword] for keyword in ("$ref", "examples") if keyword in item}
    if "x-file" in value:
        types.append("string")
    elif value.get("x-none") and "string" not in types:
        types.append("string")
        value["pattern"] = _NONE
    if may_be_empty:
        types.append("null")
    return value | {"type": list(dict.fromkeys(types))}


def _types(schema: Mapping[str, Any]) -> list[str]:
    declared = schema.get("type", "object")
    return [declared] if isinstance(declared, str) else list(declared)
