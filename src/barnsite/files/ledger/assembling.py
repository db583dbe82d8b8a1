"""A quick way from well-formed plain data to its document, for contracts that come by the thousand.

It uses each key's own validator and each block's own `conflicts`, so it has no rule of its own. What it saves is
repetition: a value is parsed once however many rows have it. Data that is anything but plain is left to `validate`,
which alone words the errors.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Annotated, Any, TypeVar, cast, get_args

from pydantic import TypeAdapter

from barnsite.core.facts import Need, Unknown
from barnsite.core.parsers import is_blank
from barnsite.core.schema import Block, marks_of, name_unknowns

_B = TypeVar("_B", bound=Block)
_REMEMBERED = 2048


class _NotPlainError(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class _Key:
    parse: Callable[[Any], object]
    block: type[Block] | None
    """The kind of block that it holds, or holds a list of."""
    is_a_list: bool


def assembled(model: type[_B], data: Mapping[str, Any]) -> _B | None:
    """What validating gives, with its unknown facts named. None if the data needs validating in full."""
    try:
        return cast("_B", _block(_keys(model), data, ""))
    except (ValueError, LookupError, TypeError):
        return None


def _block(keys: "_Keys", data: Mapping[str, Any], at: str) -> Block:
    values, text_parsers = keys.blank(at).copy(), keys.text_parsers
    for name, raw in data.items():
        if type(raw) is str and name in text_parsers:
            values[name] = text_parsers[name](raw)
        else:
            values[name] = _value(keys[name], raw, f"{at}{name}.")
    if not keys.required <= (given := set(data)):
        raise _NotPlainError
    block = object.__new__(keys.model)
    block.__setstate__({"__dict__": values, "__pydantic_fields_set__": given})
    for _ in block.conflicts():
        raise _NotPlainError
    return block


def _value(key: _Key, raw: Any, at: str) -> object:
    if key.block is None or type(raw) is str:
        return key.parse(tuple(raw) if type(raw) is list else raw)
    keys = _keys(key.block)
    if not key.is_a_list:
        return _block(keys, raw, at)
    items = []
    for position, item in enumerate(raw, 1):
        if not keys.is_labelled_by_id or type(item) is not dict:
            raise _NotPlainError
        items.append(_block(keys, item, f"{at}{keys['id'].parse(item['id']) if 'id' in item else position}."))
    return tuple(items)


def _blank(model: type[Block], at: str) -> dict[str, Any]:
    """Each key's value where it is left out."""
    values = _defaults(model).copy()
    for name, asked in _unknowns(model):
        values[name] = Unknown((Need(at + name, asked.label, asked.hint),))
    for name, section in _sections(model):
        values[name] = name_unknowns(section, at + name)
    return values


@cache
def _defaults(model: type[Block]) -> dict[str, Any]:
    return {name: field.get_default(call_default_factory=True) for name, field in model.model_fields.items()}


@cache
def _unknowns(model: type[Block]) -> list[tuple[str, Need]]:
    names = (name for name, value in _defaults(model).items() if isinstance(value, Unknown))
    return [(name, asked) for name in names for asked in model.model_fields[name].metadata if isinstance(asked, Need)]


@cache
def _sections(model: type[Block]) -> list[tuple[str, Block]]:
    return [(name, value) for name, value in _defaults(model).items() if isinstance(value, Block)]


class _Keys(dict[str, _Key]):
    """A key's validator is built when the key is first met."""

    def __init__(self, model: type[Block]) -> None:
        self.model, self.is_labelled_by_id = model, model.label is Block.label
        self.blank = lru_cache(_REMEMBERED)(partial(_blank, model))
        self.text_parsers: dict[str, Callable[[str], object]] = {}
        """A cache of text alone is quicker, since it need not tell 1 from True."""
        self.required = {name for name, field in model.model_fields.items() if field.is_required()}

    def __missing__(self, name: str) -> _Key:
        field = self.model.model_fields[name]
        if field.validation_alias or name in self.model.MOST or "file" in marks_of(self.model)[name]:
            raise _NotPlainError
        kinds = list(_kinds(field.annotation))
        block = next((kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Block)), None)
        annotation: Any = Annotated[field.annotation, *field.metadata, None]
        adapter = cache(lambda: TypeAdapter[object](annotation))

        def parse(raw: object) -> object:
            if is_blank(raw):
                raise _NotPlainError
            return adapter().validator.validate_python(raw)

        self.text_parsers[name] = lru_cache(_REMEMBERED)(parse)
        self[name] = _Key(lru_cache(_REMEMBERED, typed=True)(parse), block, Ellipsis in kinds)
        return self[name]


_keys = cache(_Keys)


def _kinds(annotation: object) -> list[object]:
    return [annotation, *(kind for inner in get_args(annotation) for kind in _kinds(inner))]
