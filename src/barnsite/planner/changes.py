"""A change to an application: new values for some keys, and new places for some structures."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from barnsite.core.facts import UNKNOWN
from barnsite.core.schema import KeyPath, name_unknowns
from barnsite.siting.documents.application import Application

if TYPE_CHECKING:
    from barnsite.geo.systems import Shape


@dataclass(frozen=True, slots=True)
class Edit:
    path: KeyPath
    """Such as `("structures", 2, "shape", "depth_ft")`."""
    value: object
    """As the document holds it. None empties the key."""


@dataclass(frozen=True, slots=True)
class Amendment:
    edits: tuple[Edit, ...] = ()
    footprints: Mapping[str, "Shape"] = field(default_factory=dict)
    """The new outline of each structure that moves or grows, in the site's system."""

    def __add__(self, later: "Amendment") -> "Amendment":
        return Amendment(self.edits + later.edits, {**self.footprints, **later.footprints})


def edited(application: Application, edits: Iterable[Edit]) -> Application:
    emptied = False
    for edit in edits:
        emptied |= edit.value is None
        application = _with(application, edit.path, UNKNOWN if edit.value is None else edit.value)
    return name_unknowns(application) if emptied else application


def _with(block: Any, path: KeyPath, value: object) -> Any:
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        return (*block[:step], _with(block[step], rest, value), *block[step + 1 :])
    return block.but(**{step: _with(getattr(block, step), rest, value)})
