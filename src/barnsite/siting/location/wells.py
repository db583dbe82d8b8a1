"""ATCP 51.12(5): how far new and altered structures must stay from wells."""

from decimal import Decimal
from typing import Literal

from barnsite.core.facts import Truth, Unknown, all_of, missing, not_, one_of
from barnsite.core.findings import Finding, Outcome
from barnsite.core.spans import Span
from barnsite.core.words import sentence
from barnsite.law.entries import Value
from barnsite.law.in_force import Law
from barnsite.siting.documents.distances import FAR
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import Farm
from barnsite.siting.location.separation import Excuse, not_moved_toward, separation

Well = Literal["private_well", "community_well"]
WELLS: tuple[Well, ...] = ("private_well", "community_well")


def well_limit(law: Law, structure: Structure, well: Well) -> tuple[Span[Decimal], list[Value[Decimal]]]:
    """The separation that a structure needs, and the table rows that it comes from.

    The user's own figure fills in for a row that is missing, undecided or recalled, and never lowers a firm one.
    """
    candidates = _private_rows(structure) if well == "private_well" else _community_rows(structure)
    rows = [law.number(row) for row, applies in candidates.items() if applies is not False]
    own: Decimal | Unknown = getattr(structure.well_separation_ft, well)
    amounts = [row.amount for row in rows]
    if not rows or (isinstance(own, Decimal) and not all(row.firm for row in rows)):
        return Span.of(own), []
    least = own if isinstance(own, Decimal) else Decimal(0)
    return Span(max(least, min(amounts)), max(least, *amounts), missing(*candidates.values())), rows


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


def findings(farm: Farm, structure: Structure) -> list[Finding]:
    if structure.status not in ("new", "altered"):
        message = f"{structure.name} is neither new nor substantially altered, so no well separation applies"
        return [farm.law.rule("ATCP 51.12(5)(b)", structure.id).not_applicable(sentence(message))]
    return [_finding(farm.law, structure, well) for well in WELLS]


def _finding(law: Law, structure: Structure, well: Well) -> Finding:
    limit, rows = well_limit(law, structure, well)
    rule = law.rule("ATCP 51.12(5)(b)", structure.id).read("parlor", when=structure.kind == "milking_parlor")
    excuses = []
    if structure.status == "altered":
        cutoff = law.day("old_structure_well_date")
        excused = law.rule("ATCP 51.12(5)(c)", structure.id, cutoff)
        because = f"it existed on {cutoff.shown} and comes no closer"
        excuses.append(
            Excuse(excused, because, cutoff.holds_for(structure.built_on), not_moved_toward(structure, well))
        )
    finding = separation(rule, structure, well, limit, excuses, rows[0] if rows else None)
    nearby = structure.distances_ft.to(well)
    no_well_at_all = not nearby.features and nearby.complete_to_ft == FAR
    return finding if no_well_at_all or finding.outcome is Outcome.EXEMPT else finding.resting_on(*rows)
