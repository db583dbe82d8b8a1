"""ATCP 51.12(5)(b) and 51.18(1): the distances from wells."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Literal, TypeAlias

from barnsite.core.facts import Truth, Unknown, all_of, known_or, missing, not_, one_of
from barnsite.core.spans import Span
from barnsite.law.entries import Value
from barnsite.law.in_force import Law
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm
from barnsite.siting.setbacks.setback import Setback, SetbackStandard

Well: TypeAlias = Literal["private_well", "community_well"]
WELLS: tuple[Well, ...] = ("private_well", "community_well")
_SUSCEPTIBLE: Mapping[Well, str] = {
    "private_well": "susceptible_private_well",
    "community_well": "susceptible_municipal_well",
}


def well_setback(law: Law, structure: Structure, well: Well) -> Setback:
    """The separation that a structure needs, which rests on the rows of DNR's table that may apply to it.

    The user's own figure fills in for a row that is missing, undecided or recalled, and never lowers a firm one.
    """
    candidates = _private_rows(structure) if well == "private_well" else _community_rows(structure)
    rows = [law.number(row) for row, applies in candidates.items() if applies is not False]
    compared_as = (rows or _table(law, well))[0]
    own: Decimal | Unknown = getattr(structure.well_separation_ft, well)
    if not rows or (isinstance(own, Decimal) and not all(row.firm for row in rows)):
        return Setback(SEPARATION.cite, well, Span.of(own), compared_as)
    least, amounts = known_or(own, Decimal(0)), [row.amount for row in rows]
    limit = Span(max(least, min(amounts)), max(least, *amounts), missing(*candidates.values()))
    return Setback(SEPARATION.cite, well, limit, compared_as, tuple(rows))


def susceptible_zone(law: Law, well: Well) -> Value[Decimal]:
    """How near a well makes a site susceptible to groundwater contamination."""
    return law.number(_SUSCEPTIBLE[well])


def _table(law: Law, well: Well) -> list[Value[Decimal]]:
    return list(law.table(well).values()) if well == "private_well" else [law.number("community_well_manure")]


def _private_rows(structure: Structure) -> dict[str, Truth]:
    rows: dict[str, Truth]
    match structure.kind:
        case "waste_storage":
            tight = all_of(one_of(structure.construction, "concrete", "steel"), structure.liquid_tight)
            rows = {"tight_storage": tight, "other_storage": not_(tight)}
        case "manure_pile":
            rows = {"temporary_stack": structure.temporary, "stack_or_trench": not_(structure.temporary)}
        case "feed_storage":
            build = "liquid_tight" if _only_said_tight(structure) else structure.feed_structure
            kinds = {
                "barn": "silo",
                "tight_silage": "liquid_tight",
                "stack_or_trench": "earthen_trench",
                "silage_tube": "tube",
            }
            rows = {row: one_of(build, kind) for row, kind in kinds.items()}
        case _:
            rows = {"barn": True}
    return {f"private_well.{row}": applies for row, applies in rows.items()}


def _only_said_tight(feed: Structure) -> bool:
    return isinstance(feed.feed_structure, Unknown) and feed.liquid_tight is True


def _community_rows(structure: Structure) -> dict[str, Truth]:
    return {"community_well_manure": structure.kind in ("waste_storage", "manure_pile")}


def _separations(farm: Farm, structure: Structure, well: Well) -> Iterator[Setback]:
    if structure.is_livestock_structure and structure.status in ("new", "altered"):
        yield well_setback(farm.law, structure, well)


def _separation_distances(law: Law, application: Application, well: Well) -> Iterator[object]:
    yield from (row.amount for row in _table(law, well))
    yield from (getattr(structure.well_separation_ft, well) for structure in known_or(application.structures, ()))


def _for_unlined_storage(farm: Farm, structure: Structure, well: Well) -> Iterator[Setback]:
    if structure.kind == "waste_storage" and structure.construction == "earthen_unlined":
        yield Setback.at(susceptible_zone(farm.law, well), UNLINED_STORAGE.cite, well)


def _susceptible_distances(law: Law, application: Application, well: Well) -> list[Decimal]:
    return [susceptible_zone(law, well).amount]


SEPARATION = SetbackStandard("ATCP 51.12(5)(b)", WELLS, _separations, _separation_distances)
UNLINED_STORAGE = SetbackStandard("ATCP 51.18(1)", WELLS, _for_unlined_storage, _susceptible_distances)
