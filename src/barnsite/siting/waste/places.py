"""The places to which waste is sent, found by the names that the application gives them."""

from collections.abc import Iterator
from enum import Enum
from typing import TypeAlias

from barnsite.core.errors import InputError, Problem
from barnsite.core.facts import Unknown, known_or
from barnsite.core.schema import KeyPath
from barnsite.core.words import fold, quoted, suggestion
from barnsite.siting.documents.structure import Kind, Structure
from barnsite.siting.farm import Farm


class Handling(Enum):
    SOLID = "solid handling"
    PASTURE = "pasture"
    STORED = "storage"
    """The farm's storage as a whole."""


Destination: TypeAlias = str | Handling
"""A waste storage's id, or another way to handle waste."""
_WORDS = {"solid": Handling.SOLID, "solidhandling": Handling.SOLID, "pasture": Handling.PASTURE}


def named(farm: Farm, name: str, *kinds: Kind) -> Structure | None:
    structures = farm.of_kind(*kinds) if kinds else farm.structures
    exact = (structure for structure in structures if structure.id == name)
    return next(exact, None) or next((structure for structure in structures if fold(structure.id) == fold(name)), None)


def destination(farm: Farm, name: str) -> Destination:
    """A name that is no place is refused by `check_names`, unless the structures are not listed yet."""
    if structure := named(farm, name, "waste_storage", "manure_pile"):
        return structure.id if structure.kind == "waste_storage" else Handling.SOLID
    return _WORDS.get(fold(name), Handling.STORED)


def is_stored(place: Destination) -> bool:
    return place not in (Handling.SOLID, Handling.PASTURE)


def check_names(farm: Farm) -> None:
    """Refuses every name under `nutrients` that should be a structure's and is not."""
    if not isinstance(farm.application.structures, Unknown) and (problems := list(_misnamed(farm))):
        raise InputError(problems)


def _misnamed(farm: Farm) -> Iterator[Problem]:
    nutrients, ids = farm.application.nutrients, [storage.id for storage in farm.of_kind("waste_storage")]

    def problem(path: KeyPath, id_: str, reason: str) -> Problem:
        return Problem.at_key(f"nutrients.{path[0]}.{id_}.{path[2]}", reason, ("nutrients", *path))

    storages: list[tuple[KeyPath, str, str]] = []
    for at, group in enumerate(nutrients.groups):
        names = [("to", known_or(group.to, "")), *(("shares", name) for name in known_or(group.shares, {}))]
        for key, name in names:
            if name and destination(farm, name) is Handling.STORED:
                hint = suggestion(name, [*ids, "solid", "pasture"])
                yield problem(("groups", at, key), group.id, f"{quoted(name)} is no waste storage. {hint}")
        storages += [(("groups", at, "wastewater_to"), group.id, group.wastewater_to)] if group.wastewater_to else []
    storages += [(("drainage", at, "to"), area.id, area.to) for at, area in enumerate(nutrients.drainage)]
    storages += [(("storages", at, "id"), use.id, use.id) for at, use in enumerate(nutrients.storages)]
    for path, id_, name in storages:
        if not named(farm, name, "waste_storage"):
            hint = suggestion(name, ids) if ids else "The structures include none."
            yield problem(path, id_, f"{quoted(name)} is no waste storage. {hint}")
    described = [named(farm, use.id, "waste_storage") for use in nutrients.storages]
    for at, (use, storage) in enumerate(zip(nutrients.storages, described, strict=True)):
        if storage and storage in described[:at]:
            yield problem(("storages", at, "id"), use.id, "This storage is listed twice. Keep one of the two.")
