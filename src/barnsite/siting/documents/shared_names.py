"""Names that the keepers of two species share, as hens is. The rest of the list settles them, or they are asked."""

from collections.abc import Iterable
from dataclasses import dataclass

from barnsite.core.words import quoted
from barnsite.siting.documents.animals import SPECIES, Weight, rows_meant, stem_of

_CATTLE = rows_meant("cattle")


@dataclass(frozen=True, slots=True)
class _Shared:
    usual: str
    """The row that the name has by itself."""
    kin: tuple[str, ...]
    heaviest_lb: int
    """barnsite's own judgment, which only leads to the question."""
    others: tuple[str, ...]
    """The rows of the other species, in which it would count for more."""
    cure: str


_SHARED = {
    "hen": _Shared(
        "layer",
        rows_meant("chickens"),
        12,
        ("turkey", *rows_meant("ducks")),
        'may be chickens or other poultry. Call them "laying hens", "turkeys" or "ducks"',
    ),
    "finisher": _Shared(
        "pig_55_to_market",
        rows_meant("swine"),
        500,
        _CATTLE,
        'may be pigs or cattle. Call them "finishing pigs" or "finishing cattle"',
    ),
    "weaner": _Shared(
        "pig_under_55",
        rows_meant("swine"),
        100,
        _CATTLE,
        'may be pigs or calves. Call them "weaner pigs", "beef calves" or "dairy calves"',
    ),
}


def settled(name: object, beside: Iterable[object], weight: Weight | None = None, *, strictly: bool = False) -> object:
    """The name, or a plainer one. `beside` has the list's other names. `strictly` asks of hens that stand alone."""
    if not (shared := _SHARED.get(stem := stem_of(name))):
        return name
    others = {stem_of(each): set(rows_meant(each)) for each in beside if stem_of(each) not in _SHARED}
    has_kin, has_others = (
        any(rows and rows <= set(kind) for rows in others.values()) for kind in (shared.kin, shared.others)
    )
    if stem == "hen" and not has_kin and any("tom" in each and rows for each, rows in others.items()):
        return "turkeys"
    is_alone = strictly and not has_kin and SPECIES[shared.usual] == "poultry"
    if has_others or is_alone or (weight and weight.low > shared.heaviest_lb):
        raise ValueError(f"{quoted(name)} {shared.cure}.")
    return name


def is_shared(name: object) -> bool:
    return stem_of(name) in _SHARED
