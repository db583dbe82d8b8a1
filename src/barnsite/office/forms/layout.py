"""The little that a form needs to be told beyond its format's own questions."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from barnsite.core.schema import KeyPath

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Label:
    """A field's label, with the hint that stands under the field."""

    text: str
    hint: str = ""


@dataclass(frozen=True, kw_only=True)
class Layout:
    """Each entry is found by the end of a key's path, without list positions: `shape.depth_ft` or `depth_ft`."""

    labels: Mapping[str, str | Label] = field(default_factory=dict)
    """In place of the format's own question and its hint."""
    choices: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """The choices to offer, each with its words."""
    nouns: Mapping[str, str] = field(default_factory=dict)
    """What one item of a list is called, or the one value of a mapping that is typed without a name."""
    names: Mapping[str, Collection[str]] = field(default_factory=dict)
    """The names under which a mapping holds its blocks."""
    folded: Collection[str] = ()
    """Rarely needed keys, which stand under "More questions"."""
    unasked: Collection[str] = ()
    """Keys that are shown only once they hold something, or a finding needs them."""
    omitted: Collection[str] = ()
    """Keys that are never shown. What they hold is kept."""
    asked_once: Collection[str] = ()
    """Keys that are no longer shown once they hold a sound answer."""
    long: Collection[str] = ()
    """Text of several lines."""
    ungated: Collection[str] = ()
    """Blocks whose keys are asked without first asking whether there is one."""

    def label_at(self, path: KeyPath) -> Label | None:
        """None where the format's own question stands."""
        own = lookup(self.labels, path)
        return Label(own) if isinstance(own, str) else own

    def label_text(self, path: KeyPath) -> str:
        """Empty where the format's own question stands."""
        return label.text if (label := self.label_at(path)) else ""


def _endings(path: KeyPath) -> Iterator[str]:
    keys = [step for step in path if isinstance(step, str)]
    return (".".join(keys[start:]) for start in range(len(keys)))


def lookup(entries: Mapping[str, _T], path: KeyPath) -> _T | None:
    return next((entries[ending] for ending in _endings(path) if ending in entries), None)


def among(entries: Collection[str], path: KeyPath) -> bool:
    return any(ending in entries for ending in _endings(path))
