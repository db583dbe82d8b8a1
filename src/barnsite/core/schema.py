"""The frozen models that documents are made of, and the types of their keys.

A key is declared as `open: Maybe[Flag] = ask("Is the top open to the rain?")`. The question serves the
review's list of what is still needed, the JSON Schema, the manual and the web forms.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from functools import cache, partial
from itertools import islice
from typing import Annotated, Any, ClassVar, NoReturn, Self, TypeAlias, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler, ValidationError, model_validator
from pydantic_core import CoreSchema, ErrorDetails, InitErrorDetails, PydanticCustomError, core_schema

from barnsite.core import limits, parsers
from barnsite.core.days import BareYear
from barnsite.core.facts import NONE, UNKNOWN, Need, Nil, Unknown, unknown, with_hint
from barnsite.core.messages import choice, in_files, in_words, mention, say
from barnsite.core.money import Money
from barnsite.core.parsers import Choices, Unit, is_blank, is_none
from barnsite.core.spans import AtLeast
from barnsite.core.words import fold, quoted, suggestion

T = TypeVar("T")
KeyPath: TypeAlias = tuple[str | int, ...]
Conflict: TypeAlias = tuple[KeyPath, str]
"""Where a value is, from the block that found fault with it, and what is wrong."""


def refuse(conflicts: Iterable[Conflict], earlier: ValidationError | None = None) -> NoReturn:
    """From inside a validator, report several errors at once, each at its own key."""
    errors = [InitErrorDetails(type=_custom("conflict", message), loc=path, input=None) for path, message in conflicts]
    errors += [
        InitErrorDetails(type=_custom(error["type"], reason_of(error)), loc=error["loc"], input=error["input"])
        for error in (earlier.errors() if earlier else ())
    ]
    raise ValidationError.from_exception_data("document", errors)


def reason_of(error: ErrorDetails) -> str:
    """What a validator said was wrong, with its references."""
    said = error.get("ctx", {})
    return str(said.get("message") or said.get("error") or error["msg"])


def _custom(kind: str, message: str) -> PydanticCustomError:
    return PydanticCustomError(kind, "{message}", {"message": message})


@dataclass(frozen=True, eq=False)
class Parsed:
    """Marks a type as read by `parse`. `json` describes it in the JSON Schema."""

    parse: Callable[[Any], object]
    json: Mapping[str, object]

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self.parse, metadata={"json": self.json})


@dataclass(frozen=True, eq=False)
class Choice:
    """Marks a `Literal` as a closed list that is found whatever the spelling, or by these aliases."""

    aliases: Mapping[str, str] | None = None

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return one_name(Choices(get_args(source), self.aliases)).__get_pydantic_core_schema__(source, handler)


def aliases(**others: str) -> dict[str, str]:
    """A `Choice`'s aliases, from each name's other spellings with commas between."""
    return {alias: name for name, spellings in others.items() for alias in spellings.split(", ")}


def one_name(choices: Choices, parse: Callable[[Any], object] | None = None) -> Parsed:
    return Parsed(parse or choices, {"type": "string", "examples": list(choices.names), "x-kind": "choice"})


def quantity(unit: Unit, parse: Callable[..., object] = parsers.parse_number) -> Parsed:
    json = {"type": ["number", "string"], "x-kind": "number", "x-unit": unit.name}
    return Parsed(partial(parse, unit=unit), json)


class _Maybe:
    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return handler.generate_schema(get_args(source)[0])


class _OrNone:
    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        inner = get_args(source)[0]

        def read(raw: object, validate: Callable[[object], object]) -> object:
            """Such a key is often answered no. For a block, yes says that there is one, and nothing of it."""
            answer = str(raw).strip().lower() if isinstance(raw, str | bool) else ""
            if is_none(raw) or answer in ("no", "false"):
                return NONE
            is_block = isinstance(inner, type) and issubclass(inner, Block)
            return validate({} if is_block and answer in ("yes", "true") else raw)

        return core_schema.no_info_wrap_validator_function(
            read, handler.generate_schema(inner), metadata={"or_none": True}
        )


class _Several:
    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(
            lambda raw: () if is_none(raw) else raw if isinstance(raw, list | tuple) else [raw],
            handler.generate_schema(source),
            metadata={"or_none": True, "or_one": True},
        )


class _OrBlank:
    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_wrap_validator_function(
            lambda raw, validate: UNKNOWN if is_blank(raw) else validate(raw),
            handler.generate_schema(get_args(source)[0]),
        )


Maybe: TypeAlias = Annotated[T | Unknown, _Maybe()]
"""A fact that may be left out."""
OrNone: TypeAlias = Annotated[T | Nil | Unknown, _OrNone()]
"""A fact that may be left out, or given as `none`."""
Several: TypeAlias = Annotated[tuple[T, ...], _Several()]
"""A list. One item may stand alone, and `none` is the empty list."""

OrBlank: TypeAlias = Annotated[T | Unknown, _OrBlank()]
"""A value under a name of the user's own, which may be left empty."""

_NUMERIC = {"type": ["number", "string"], "x-kind": "number"}
Text: TypeAlias = Annotated[str, Parsed(parsers.parse_text, {"type": ["string", "number"], "x-kind": "text"})]
Flag: TypeAlias = Annotated[bool, Parsed(parsers.parse_flag, {"type": ["boolean", "string"], "x-kind": "flag"})]
Day: TypeAlias = Annotated[date, Parsed(parsers.parse_date, {"type": "string", "x-kind": "date"})]
DayOrYear: TypeAlias = Annotated[
    date | BareYear, Parsed(parsers.parse_date_or_year, {"type": ["string", "integer"], "x-kind": "date"})
]
Dollars: TypeAlias = Annotated[Money, Parsed(parsers.parse_money, _NUMERIC | {"x-unit": "dollars"})]
Percent: TypeAlias = Annotated[Decimal, Parsed(parsers.parse_percent, _NUMERIC | {"x-unit": "%"})]
Signed: TypeAlias = Annotated[Decimal, Parsed(partial(parsers.parse_number, signed=True), _NUMERIC)]
Count: TypeAlias = Annotated[int, quantity(parsers.PLAIN, parsers.parse_count)]
Days: TypeAlias = Annotated[int, quantity(parsers.DAYS, parsers.parse_count)]
Number: TypeAlias = Annotated[Decimal, quantity(parsers.PLAIN)]
Feet: TypeAlias = Annotated[Decimal, quantity(parsers.FEET)]
Inches: TypeAlias = Annotated[Decimal, quantity(parsers.INCHES)]
SquareFeet: TypeAlias = Annotated[Decimal, quantity(parsers.SQUARE_FEET)]
CubicFeet: TypeAlias = Annotated[Decimal, quantity(parsers.CUBIC_FEET)]
Acres: TypeAlias = Annotated[Decimal, quantity(parsers.ACRES)]
Pounds: TypeAlias = Annotated[Decimal, quantity(parsers.POUNDS)]
Tons: TypeAlias = Annotated[Decimal, quantity(parsers.TONS)]
Units: TypeAlias = Annotated[Decimal, quantity(parsers.ANIMAL_UNITS)]


OR_NONE = in_files("Or none.")
"""The hint for a key that takes `none`, which a form offers as a choice of its own."""


def ask(question: str, default: object = UNKNOWN, *, hint: str = "", key: str | None = None, **extra: Any) -> Any:
    """A key that may be left out, and is then unknown. `extra` reaches the JSON Schema as `x-` entries.

    Give a `default` only to a key that claims an exception or sets an option, never to a fact.
    """
    return _field(question, hint, extra, default=default, validation_alias=key)


def require(question: str, *, hint: str = "", key: str | None = None) -> Any:
    """A key without which its block means nothing."""
    return _field(question, hint, {}, validation_alias=key)


def section(block: type["Block"], title: str, **extra: Any) -> Any:
    """A block that may be left out, and then has every key unknown."""
    return _field(title, "", extra, default_factory=lambda: _empty(block))


def _field(question: str, hint: str, extra: Mapping[str, Any], **options: Any) -> Any:
    """The description is for people who type files. A form shows `x-label` and `x-hint` in its place."""
    marks = {"label": in_words(question), **({"hint": words} if (words := in_words(hint)) else {}), **extra}
    field = Field(
        description=with_hint(question, hint),
        json_schema_extra={f"x-{name}": value for name, value in marks.items()},
        **options,
    )
    field.metadata.append(Need("", question, hint))
    return field


@cache
def _empty(block: type["Block"]) -> "Block":
    return block.model_construct()


class Block(BaseModel):
    """A set of keys. They ignore case, spaces and punctuation, and an empty one is left out."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    MOST: ClassVar[Mapping[str, int]] = {}
    """The longest list that each of these keys takes. A longer one is refused unread."""

    def conflicts(self) -> Iterator[Conflict]:
        """What is wrong between values that are each well formed."""
        yield from ()

    def label(self) -> str | None:
        """What names this block in a list, in the key of an unknown fact; its position if nothing does."""
        return getattr(self, "id", None)

    @classmethod
    def mention(cls, name: str, at: str | None = None) -> str:
        """A reference to one of its keys, for a message. `at` is the key of the block, such as `structures.pit`.

        Without it, only a key of a whole document can be linked to its field.
        """
        asked = _questions(cls)[name]
        whole = f"{at}.{asked.key}" if at else asked.key if issubclass(cls, Document) else ""
        label = in_words(asked.label).removesuffix(".")
        return mention(
            whole or asked.key, f"\N{LEFT DOUBLE QUOTATION MARK}{label}\N{RIGHT DOUBLE QUOTATION MARK}", whole
        )

    def but(self, **changes: object) -> Self:
        """A copy with other values, which are not validated."""
        return self.model_copy(update=changes)

    @model_validator(mode="wrap")
    @classmethod
    def _read(cls, raw: object, validate: Callable[[object], Self]) -> Self:
        if isinstance(raw, cls):
            return raw
        if not isinstance(raw, Mapping):
            keys = say(*map(choice, list(keys_of(cls).values())[:4]), between=", ")
            found = "a list" if isinstance(raw, list) else "empty" if raw is None else quoted(raw)
            raise ValueError(say(f"This is {found}, but it should hold keys such as ", keys, "."))
        values, strays = _sort_keys(cls, raw)
        try:
            block = validate(values)
        except ValidationError as error:
            refuse(strays, error)
        if conflicts := [*strays, *islice(block.conflicts(), limits.PROBLEMS)]:
            refuse(conflicts)
        return block


class Document(Block):
    """The top of a file."""

    FORMAT: ClassVar[str]

    format: Text = ask("The file's format and its version.", "")


@cache
def _questions(block: type[Block]) -> dict[str, Need]:
    """Each attribute's key within the block, and its question."""
    return {
        name: replace(asked, key=str(field.validation_alias or name))
        for name, field in block.model_fields.items()
        for asked in field.metadata
        if isinstance(asked, Need)
    }


@cache
def keys_of(block: type[Block]) -> dict[str, str]:
    """A block's keys, each under its folded spelling."""
    return {fold(asked.key): asked.key for asked in _questions(block).values()}


@cache
def marks_of(block: type[Block]) -> dict[str, dict[str, Any]]:
    """What `ask` was told of each attribute beyond its question."""
    extras = {name: field.json_schema_extra for name, field in block.model_fields.items()}
    return {
        name: {mark.removeprefix("x-"): value for mark, value in extra.items()}
        for name, extra in extras.items()
        if isinstance(extra, dict)
    }


def _sort_keys(block: type[Block], raw: Mapping[object, object]) -> tuple[dict[str, object], list[Conflict]]:
    keys, values, strays = keys_of(block), dict[str, object](), list[Conflict]()
    for typed, value in raw.items():
        key = keys.get(fold(str(typed)))
        if len(strays) == limits.PROBLEMS:
            refuse(strays)
        if key is None:
            strays.append(((str(typed),), stray_key(str(typed), keys.values())))
        elif key in values:
            strays.append(((str(typed),), f"This repeats {key}. Keep one of them."))
        elif key in block.MOST and isinstance(value, list) and len(value) > block.MOST[key]:
            refuse([((key,), f"This list has more than the limit of {block.MOST[key]:,} entries.")])
        elif not is_blank(value):
            values[key] = value
    return values, strays


def stray_key(typed: str, keys: Iterable[str]) -> str:
    """The message for a key that does not exist."""
    if typed[:3].isdigit():
        return "A comma inside { } starts a new key. Put a number like 1,200 in quotes, or drop its comma."
    return "There is no such key. " + suggestion(typed, map(choice, keys))


def repeated_ids(key: str, items: Iterable[Block]) -> Iterator[Conflict]:
    """A conflict for each item of the list at `key` whose label an earlier one has."""
    seen: set[str] = set()
    for position, item in enumerate(items):
        if (label := item.label()) is not None:
            if label.casefold() in seen:
                yield (key, position), f"{quoted(label)} is used twice. Give each one a different name."
            seen.add(label.casefold())


def name_unknowns(value: T, key: str = "") -> T:
    """A copy of a document in which every unknown fact knows its own key and question."""
    return _named(value, key, Need(key))  # type: ignore[no-any-return]


def _named(value: Any, key: str, asked: Need) -> Any:
    if isinstance(value, Unknown):
        return unknown(key, asked.label, asked.hint)
    if isinstance(value, BareYear):
        return replace(value, day=unknown(key, asked.label, f"Give the day, since {value} alone does not settle it."))
    if isinstance(value, AtLeast):
        return replace(value, exact=unknown(key, asked.label, f"Give the figure, since {value} does not settle it."))
    if isinstance(value, tuple):
        labels = (item.label() if isinstance(item, Block) else None for item in value)
        return tuple(
            _named(item, f"{key}.{label or position}", asked)
            for position, (item, label) in enumerate(zip(value, labels, strict=True), 1)
        )
    if isinstance(value, Block):
        prefix, questions = f"{key}." if key else "", _questions(type(value)).items()
        return value.but(**{name: _named(getattr(value, name), prefix + own.key, own) for name, own in questions})
    if isinstance(value, dict):
        return {name: _named(item, f"{key}.{name}", asked) for name, item in value.items()}
    return value
