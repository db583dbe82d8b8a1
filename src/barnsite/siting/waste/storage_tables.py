"""Worksheet 4's arithmetic: what enters each storage, what it holds, and how full it gets."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from barnsite.core.facts import Unknown, given, known_or
from barnsite.core.findings import Working
from barnsite.core.spans import Span
from barnsite.core.words import number
from barnsite.engineering.measures import gallons, scaled, tons, total
from barnsite.engineering.storage import InflowTerm
from barnsite.siting.documents.waste_sources import MONTHS
from barnsite.siting.farm import Farm
from barnsite.siting.waste.inflow import Basin
from barnsite.siting.waste.manure import density
from barnsite.siting.waste.places import destination
from barnsite.siting.waste.volumes import capacity, usable_storage

_CITE = "ATCP 51.18(5)"
_NOT_GIVEN = "none given, so not counted"


def workings(farm: Farm, basins: Sequence[Basin]) -> Iterator[Working]:
    if farm.of_kind("waste_storage"):
        yield _capacity(farm, total(basin.need for basin in basins))
    yield from (inflow_table(farm, basin) for basin in basins if basin.storages or isinstance(basin.days, int))
    if charted := [basin for basin in basins if has_levels(basin)]:
        yield _levels(charted)


def bounded(span: Span[Decimal], places: int = 0) -> str:
    if span.low == span.high:
        return number(span.low, places)
    return f"at least {number(span.low, places)}" if span.low else "unknown"


def _capacity(farm: Farm, need: Span[Decimal]) -> Working:
    def both(cuft: Decimal | Unknown) -> tuple[str, str]:
        return number(cuft, 0), number(given(cuft, gallons), 0)

    held = [capacity(farm, storage) for storage in farm.of_kind("waste_storage")]
    rows = [
        (c.storage.id, number(c.storage.full_volume_cuft, 0), number(c.reserve.exact, 0), *both(c.usable.exact))
        for c in held
    ]
    totals = [("Total", "", "", *both(usable_storage(farm).exact))]
    if isinstance(stated := farm.application.nutrients.storage_need_cuft, Decimal):
        totals.append(("Needed, as stated", "", "", *both(stated)))
    if isinstance(stated, Unknown) or need.low:
        totals.append(("Needed, as worked out", "", "", bounded(need), bounded(scaled(need, gallons(Decimal(1))))))
    return Working(
        "storage",
        "Storage capacity",
        _CITE,
        ("Structure", "Volume, cu ft", "Reserve, cu ft", "Usable, cu ft", "Usable, gal"),
        (*rows, *totals),
        total_rows=len(totals),
        row_subjects=tuple(c.storage.id for c in held),
    )


def inflow_table(farm: Farm, basin: Basin) -> Working:
    """For its days of storage or, while those are not given, for one day."""
    inflow, days, weight = basin.inflow, known_or(basin.days, 1), density(farm)

    def row(what: str, how: str, cuft: Span[Decimal]) -> tuple[str, ...]:
        in_gallons = Span(gallons(cuft.low), gallons(cuft.high))
        in_tons = Span(tons(cuft.low, weight), tons(cuft.high, weight))
        return what, how, bounded(cuft), bounded(in_gallons), bounded(in_tons, 0 if days > 1 else 1)

    rows = [row(term.what, term.how + _for(days, term), term.over(days)) for term in inflow.terms]
    drained = any(basin.takes(destination(farm, area.to)) for area in farm.application.nutrients.drainage)
    if not drained and farm.application.nutrients.groups:
        rows.append(("Runoff from lots and pads", _NOT_GIVEN, "", "", ""))
    if isinstance(basin.days, Unknown):
        title, totals = f"What enters {basin.name} in a day", [row("Total", "", inflow.over(1))]
    else:
        solids = ("Solids that stay", _NOT_GIVEN, "", "", "")
        rows.append(row(solids[0], "as stated", Span.of(inflow.solids_cuft)) if inflow.solids_cuft else solids)
        lasts = f"about {number(basin.days_held, 0)} days" if isinstance(basin.days_held, Decimal) else ""
        totals = [row("Need", "", basin.need), row("Usable capacity", lasts, basin.usable)]
        title = f"What enters {basin.name} in {number(days)} days"
    columns = ("What enters", "Arithmetic", "Cu ft", "Gal", "Tons")
    return Working("inflow", title, _CITE, columns, (*rows, *totals), basin.id, total_rows=len(totals))


def _for(days: int, term: InflowTerm) -> str:
    """What takes a term from its own period to so many days."""
    if days == term.days or term.cuft.low != term.cuft.high:
        return ""
    return f" x {days:,} days" if term.days == 1 else f", x {days:,} / {term.days:,}"


def has_levels(basin: Basin) -> bool:
    """Whether the facts give its level through the year."""
    known = (basin.inflow.over(1).exact, basin.usable.exact)
    return bool(basin.emptied and basin.storages) and all(isinstance(each, Decimal) and each for each in known)


def _levels(basins: Sequence[Basin]) -> Working:
    def cells(basin: Basin) -> list[str]:
        usable = basin.usable.low
        return [
            f"{number(gallons(level.low), 0)} gal, {number(level.low / usable * 100, 0, against=Decimal(100))}% full"
            + ", then emptied" * (month in basin.emptied)
            for month, level in enumerate(basin.levels)
        ]

    columns = ("End of", *(basin.id or "All storage" for basin in basins))
    rows = tuple(zip(map(str.capitalize, MONTHS), *map(cells, basins), strict=True))
    return Working("levels", "The level through the year, against usable capacity", _CITE, columns, rows)
