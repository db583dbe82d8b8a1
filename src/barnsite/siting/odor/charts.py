"""Worksheet 2's charts: a structure's odor, and the separation score for a distance."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from math import prod

from barnsite.core.facts import Nil, Unknown, given, known_or, missing
from barnsite.core.findings import Basis, Grade, Signature
from barnsite.law.entries import Value, link
from barnsite.law.in_force import Law
from barnsite.siting.documents.odor import PRACTICES, SOURCES, SWINE_ONLY, OdorSource
from barnsite.siting.documents.structure import Structure

WORKSHEET = "ATCP 51 App. A, worksheet 2"


@dataclass(frozen=True, slots=True)
class Emission:
    """One structure's line of the worksheet."""

    structure: Structure
    number: Decimal | Unknown
    area_sqft: Decimal | Unknown
    multiplier: Decimal | Unknown
    odor: Decimal | Unknown
    bases: tuple[Basis, ...] = ()
    uncounted: tuple[str, ...] = ()
    """Practices that were claimed and earn nothing."""


def emits(structure: Structure) -> bool:
    is_source = structure.kind in SOURCES and (structure.kind != "waste_storage" or structure.is_storage_structure)
    return is_source and structure.status != "closing" and not isinstance(structure.odor, Nil)


def emission(law: Law, structure: Structure) -> Emission:
    source, per = structure.odor, law.number("odor_area_unit")
    if not isinstance(source, OdorSource):
        doubt = missing(source)
        return Emission(structure, doubt, structure.top_area_sqft, doubt, doubt + structure.top_area_sqft)
    bases: list[Basis] = [per]
    number = source.number
    if isinstance(number, Unknown):
        row = given(source.source, lambda name: law.number(f"odor_number.{SOURCES[structure.kind][name]}"))
        number = given(row, lambda known: known.amount)
        bases += [] if isinstance(row, Unknown) else [row]
    counted: dict[str, Value[Decimal]] = {}
    multiplier: Decimal | Unknown
    if isinstance(source.multipliers, Unknown):
        counted = counted_practices(law, structure, known_or(source.practices, ()))
        multiplier = given(source.practices, lambda _: prod((row.amount for row in counted.values()), start=Decimal(1)))
        uncounted = tuple(name for name in known_or(source.practices, ()) if name not in counted)
    else:
        multiplier, uncounted = prod(source.multipliers, start=Decimal(1)), ()
    for other in source.other_practices:
        if isinstance(other.preapproved, Unknown):
            multiplier *= missing(other.preapproved, other.multiplier)
        elif other.preapproved:
            multiplier *= other.multiplier
    area = known_or(source.area_sqft, structure.top_area_sqft)
    odor = number * area * multiplier / per.amount
    return Emission(structure, number, area, multiplier, odor, (*bases, *counted.values()), uncounted)


def counted_practices(law: Law, structure: Structure, practices: tuple[str, ...]) -> dict[str, Value[Decimal]]:
    """The best practice of each letter, among those that suit the structure."""
    source = structure.odor.source if isinstance(structure.odor, OdorSource) else None
    is_swine = not isinstance(source, str) or source.startswith("pork_")
    codes = {name: PRACTICES[structure.kind][name] for name in practices if is_swine or name not in SWINE_ONLY}
    rows = {name: law.number(f"odor_multiplier.{code}") for name, code in codes.items()}
    best = {codes[name][0]: name for name in sorted(rows, key=lambda name: rows[name].amount, reverse=True)}
    return {name: row for name, row in rows.items() if name in best.values()}


def kindest_wind(law: Law) -> Value[Decimal]:
    return max(law.table("wind").values(), key=lambda row: row.amount)


def limits_reached(law: Law, score: Decimal) -> list[Value[Decimal]]:
    """The standard, and then the least that may be accepted, as far as the score reaches them."""
    return [limit for limit in map(law.number, ("odor_score", "odor_score_floor")) if limit.holds_for(score)]


def separation_row(law: Law, density: str, adjusted_ft: Decimal) -> tuple[Value[Decimal], bool]:
    """Chart 1's row for a distance, and True; or else the last row known below it, and False."""
    first, last, row = max((entry for entry in _rows(law, density) if entry[0] <= adjusted_ft), key=lambda e: e[0])
    return row, first <= adjusted_ft < last + 1


def most_separation(law: Law, adjusted_ft: Decimal) -> tuple[Decimal, Value[Decimal]]:
    """The most that Chart 1 can give at a distance, and the row. No known row gains as much as a point a foot."""
    _, last, row = max((entry for entry in _rows(law, "low") if entry[0] <= adjusted_ft), key=lambda entry: entry[0])
    return row.amount + max(adjusted_ft - last, Decimal(0)), row


def _rows(law: Law, density: str) -> Iterator[tuple[Decimal, Decimal, Value[Decimal]]]:
    for span, row in law.table(f"separation_{density}").items():
        first, last = span.split("-")
        yield Decimal(first), Decimal(last), row
    for added in law.confirmations.chart_rows if law.confirmations else ():
        if added.density == density:
            span = f"{added.from_ft}-{added.to_ft}"
            row = Value(
                id=f"separation_{density}.{span}",
                cite=WORKSHEET,
                url=link(WORKSHEET),
                summary=f"Chart 1, separation score at {density} density, by adjusted feet: {span}",
                grade=Grade.RECALLED,
                amount=added.score,
                confirmed=Signature(added.by, added.on),
            )
            yield added.from_ft, added.to_ft, row
