"""A form for some of a document's keys."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.http import QueryDict

from barnsite.core.errors import Problem
from barnsite.core.findings import Outcome, Review
from barnsite.core.parsers import is_none
from barnsite.core.schema import KeyPath
from barnsite.core.words import spaced, upper_first
from barnsite.office.forms import fields, groups
from barnsite.office.forms.checks import ANSWER_CHECKS
from barnsite.office.forms.fields import DONT_KNOW, NONE, Node
from barnsite.office.forms.layout import Label, Layout, among, lookup
from barnsite.office.paths import Data, items_at, label_of, path_of, value_at
from barnsite.office.references import FieldLinks, worded
from barnsite.office.schemas import Schema, keys_in, question_of, schema_at
from barnsite.siting.documents.herd import ANIMAL_NAMES, SPECIES

_SELECTORS = {
    "x-kinds": "kind",
    "x-statuses": "status",
    "x-types": "type",
    "x-practices": "practice",
    "x-animals": "animal",
}
"""A key with one of these marks is asked only where that other key of its block has one of the marked values."""
_HINTS = {
    "date": "Such as 3/31/2026.",
    "list": "Put a semicolon between several.",
    "mapping": "Give each a name, as in first: 750; second: 250.",
}
_TYPED: dict[str, type[fields.TextField]] = {
    "list": fields.ListField,
    "mapping": fields.PairsField,
    "distance": fields.PairsField,
}
_PLAIN = Layout()


class DocumentForm:
    """Asks `keys`, or all the keys, of the block at `at`. A key may reach into a block, as `facility.kind` does."""

    def __init__(
        self,
        format_name: str,
        data: Data,
        keys: Sequence[str] | None = None,
        *,
        at: KeyPath = (),
        layout: Layout = _PLAIN,
        problems: Iterable[Problem] = (),
        review: Review | None = None,
        links: FieldLinks | None = None,
    ) -> None:
        self._links = links or FieldLinks(data, label=layout.label_text)
        self._format, self._data, self._layout, self._problems = format_name, data, layout, list(problems)
        findings = review.findings if review else ()
        self._needs = {path_of(need.key, data) for finding in findings for need in finding.needs}
        self._needs |= {path_of(each.key, data) for each in (review.assumptions if review else ())}
        self._faulted = [(path_of(key, data), finding) for finding in findings for key in finding.keys_at_fault]
        keys = list(keys_in(format_name, schema_at(format_name, at))) if keys is None else keys
        paths = [(*at, *key.split(".")) for key in keys]
        children = [self._node(path, schema_at(format_name, path)) for path in paths if self._is_offered(path)]
        self.root = groups.Group(path=at, value=None, label="", children=children)

    def read(self, post: QueryDict) -> Data:
        """The document with what was posted. A field that was not posted keeps its value."""
        data = self.root.read(post, self._data)
        for check in ANSWER_CHECKS if data != self._data else ():
            data = check(self._data, data)
        return data

    def _node(self, path: KeyPath, schema: Schema) -> Node:
        kind = schema["x-kind"]
        if kind == "block":
            skips_gate = among(self._layout.ungated, path) and not is_none(value_at(self._data, path))
            gated = schema.get("x-none") and not skips_gate
            group = groups.Gate if gated else groups.BlockGroup
            return group(**self._common(path, schema, whole=False), children=self._children(path, schema))
        if kind == "animals":
            return self._animals(path, schema)
        if kind == "list" and schema["items"]["x-kind"] == "block":
            return self._items(path, schema)
        if kind == "mapping" and schema["additionalProperties"]["x-kind"] == "block":
            return self._named_blocks(path, schema)
        return self._field(path, schema)

    def _children(self, path: KeyPath, schema: Schema) -> list[Node]:
        keys = keys_in(self._format, schema).items()
        return [self._node((*path, key), inner) for key, inner in keys if self._is_offered((*path, key))]

    def _is_offered(self, path: KeyPath) -> bool:
        if among(self._layout.asked_once, path):
            return value_at(self._data, path) is None or bool(self._errors(path, whole=True))
        return not among(self._layout.omitted, path)

    def _items(self, path: KeyPath, schema: Schema) -> Node:
        common, noun = self._common(path, schema, whole=False), lookup(self._layout.nouns, path) or "entry"
        paths = [(*path, n) for n in range(len(common["value"]))] if isinstance(common["value"], list) else []
        items: list[Node] = [
            groups.Item(
                path=item,
                value=value_at(self._data, item),
                label=noun,
                errors=self._errors(item, whole=False),
                children=self._children(item, schema["items"]),
            )
            for item in paths
        ]
        return groups.ItemList(**common, children=items, noun=noun)

    def _named_blocks(self, path: KeyPath, schema: Schema) -> Node:
        common, inner = self._common(path, schema, whole=False), schema["additionalProperties"]
        names = dict.fromkeys([*(lookup(self._layout.names, path) or ()), *(common["value"] or ())])
        blocks = [replace(self._node((*path, name), inner), label=name) for name in names]
        return groups.BlockGroup(**common, children=blocks)

    def _animals(self, path: KeyPath, schema: Schema) -> Node:
        common = self._common(path, schema, whole=False)
        herd = common["value"] if isinstance(common["value"], dict) else {}
        heads: list[Node] = [
            fields.HeadField(
                path=(*path, animal),
                value="?" if herd.get(animal, "") is None else herd.get(animal),
                label=upper_first(name),
                group=SPECIES[animal].capitalize(),
                errors=self._errors((*path, animal), whole=True),
            )
            for animal, name in ANIMAL_NAMES.items()
        ]
        return groups.Animals(**common, children=heads)

    def _field(self, path: KeyPath, schema: Schema) -> Node:
        common, kind, takes_none = self._common(path, schema, whole=True), schema["x-kind"], schema.get("x-none", False)
        if kind == "flag":
            default = schema.get("default")
            choices = {"yes": "Yes", "no": "No"} | ({"": DONT_KNOW} if default is None else {})
            return fields.FlagField(**common, choices=choices, default=default)
        if kind == "choice" or (kind == "text" and lookup(self._layout.choices, path)):
            blank = {"": DONT_KNOW if "null" in schema["type"] and "default" not in schema else "Choose one"}
            none = {NONE: "None"} if takes_none else {}
            return fields.SelectField(**common, choices=blank | self._choices(path, schema) | none)
        if kind == "list" and schema["items"]["x-kind"] == "choice":
            return fields.ChecksField(**common, choices=self._choices(path, schema["items"]) | {NONE: "None"})
        common["hint"] = common["hint"] or _HINTS.get(kind, "")
        if kind == "mapping":
            common["lone_name"] = lookup(self._layout.nouns, path) or ""
        if kind == "list":
            common["of_numbers"] = schema["items"]["x-kind"] == "number"
            common["names"] = [label_of(item) for key in self._data for item in items_at(self._data, key)]
        return _TYPED.get(kind, fields.TextField)(
            **common,
            kind=kind,
            unit=_unit_beside(common["value"], schema.get("x-unit", "")),
            takes_none=takes_none,
            long=among(self._layout.long, path),
        )

    def _choices(self, path: KeyPath, schema: Schema) -> dict[str, str]:
        spelled = {name: spaced(upper_first(name)) for name in schema.get("examples", ())}
        return dict(lookup(self._layout.choices, path) or spelled)

    def _common(self, path: KeyPath, schema: Schema, *, whole: bool) -> dict[str, Any]:
        """What every node is told. A `whole` one answers for everything beneath its key."""
        label = self._layout.label_at(path) or Label(question_of(schema), schema.get("x-hint", ""))
        return {
            "path": path,
            "value": value_at(self._data, path),
            "label": label.text,
            "hint": label.hint,
            "errors": self._errors(path, whole=whole),
            "objections": self._objections(path, whole=whole),
            "needed": any(_falls_to(need, path, whole=whole) for need in self._needs),
            "asked": _applies(schema, value_at(self._data, path[:-1])) and not among(self._layout.unasked, path),
            "folded": among(self._layout.folded, path),
        }

    def _objections(self, path: KeyPath, *, whole: bool) -> list[tuple[Outcome, str]]:
        findings = dict.fromkeys(finding for at, finding in self._faulted if _falls_to(at, path, whole=whole))
        return [(finding.outcome, worded(finding.message, self._links)) for finding in findings]

    def _errors(self, path: KeyPath, *, whole: bool) -> list[str]:
        return [worded(p.reason, self._links) for p in self._problems if _falls_to(p.path, path, whole=whole)]


def _unit_beside(value: object, unit: str) -> str:
    """None beside an amount that names another, such as 6 gal where cubic feet are asked for."""
    names_another = isinstance(value, str) and unit not in value and re.search(r"\d\s*[A-Za-z]", value)
    return "" if names_another else unit


def _falls_to(inner: KeyPath, path: KeyPath, *, whole: bool) -> bool:
    return (inner[: len(path)] if whole else inner) == path


def _applies(schema: Schema, block: Mapping[str, object] | None) -> bool:
    return all(value_at(block, (key,)) in schema[mark] for mark, key in _SELECTORS.items() if mark in schema)
