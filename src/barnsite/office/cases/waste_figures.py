"""What the page of worked-out storage and land shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.utils.safestring import SafeString

from barnsite.core.facts import Unknown, known_or
from barnsite.core.findings import Finding, Note, Review, Topic, Working
from barnsite.core.words import number
from barnsite.engineering.measures import gallons
from barnsite.law.citations import is_within
from barnsite.office.assessing import Assessment
from barnsite.office.cases.listing import application_in
from barnsite.office.cases.sites import site_for
from barnsite.planner.proposal import Proposal
from barnsite.planner.sizing import is_sizable
from barnsite.reports.level_chart import level_chart
from barnsite.siting.farm import Farm
from barnsite.siting.waste.balance import Spreading
from barnsite.siting.waste.inflow import Basin
from barnsite.siting.waste.land_words import acres_words, largest_herd_words
from barnsite.siting.waste.storage_tables import has_levels, inflow_table

_Figures = list[tuple[str, str]]
_LAND_TABLES = ("manure", "spreading", "phosphorus", "consent", "field_balance", "book_figures")


@dataclass(frozen=True, slots=True)
class StorageCard:
    name: str
    figures: _Figures
    findings: list[Finding]
    chart: SafeString
    lacks_months: bool
    inflow: Working
    sizable: list[tuple[int, str]]
    """The position and the name of each of its structures that is still to be built."""


def farm_in(assessment: Assessment) -> Farm | None:
    """With all that its map measures, as the review saw it."""
    if not ((application := application_in(assessment)) and assessment.loaded and assessment.review):
        return None
    as_of = assessment.review.as_of
    return Proposal(application, as_of, site_for(assessment.loaded, as_of, all_drawn=False)).farm


def figures_context(assessment: Assessment) -> dict[str, Any]:
    if not ((farm := farm_in(assessment)) and (review := assessment.review)):
        return {}
    spreading = Spreading.of(farm)
    doubts = [finding for finding in review.findings if finding.doubt]
    return {
        "storages": [_card(farm, review, basin) for basin in spreading.basins if basin.storages],
        "storage_doubts": [finding for finding in doubts if finding.concerns(Topic.STORAGE)],
        "storage_notes": _notes(review, "ATCP 51.18", "NR 151.05", "NR 243.17"),
        "land": acres_words(spreading.land),
        "land_figures": list(_land_figures(spreading)),
        "largest_herd": largest_herd_words(spreading),
        "land_doubts": [finding for finding in doubts if finding.concerns(Topic.NUTRIENTS)],
        "land_notes": _notes(review, "ATCP 51.16"),
        "land_tables": [working for id_ in _LAND_TABLES for working in review.workings if working.id == id_],
    }


def _notes(review: Review, *cites: str) -> list[Note]:
    return [note for note in review.notes if note.cite and any(is_within(note.cite, cite) for cite in cites)]


def _card(farm: Farm, review: Review, basin: Basin) -> StorageCard:
    subject = None if basin.is_pooled else basin.id
    findings = [f for f in review.findings if is_within(f.cite, "ATCP 51.18(5)(a)") and f.subject == subject]
    need = f"Needed for {number(basin.days)} days" if isinstance(basin.days, int) else "Needed"
    figures = [
        ("Days of storage", number(basin.days_held, 0, against=Decimal(known_or(basin.days, 0)))),
        ("Usable capacity", _gallons(basin.usable.exact)),
        (need, _gallons(basin.need.exact)),
    ]
    positions = {structure.id: at for at, structure in enumerate(known_or(farm.application.structures, ()))}
    sizable = [(positions[s.id], s.name) for s in basin.storages if is_sizable(s)]
    chart = SafeString(level_chart(basin)[0] if has_levels(basin) else "")
    name = basin.id or "All the storage, as one"
    return StorageCard(name, figures, findings, chart, not basin.emptied, inflow_table(farm, basin), sizable)


def _gallons(cuft: Decimal | Unknown) -> str:
    return f"{number(gallons(cuft), 0)} gal" if isinstance(cuft, Decimal) else "unknown"


def _land_figures(spreading: Spreading) -> Iterator[tuple[str, str]]:
    if (balance := spreading.balance) and balance.acres_needed is not None and balance.acres_short is not None:
        yield "Acres for spreading", number(balance.acres, 1)
        yield "Acres that the phosphorus needs", number(balance.acres_needed, 1)
        yield "Acres short", number(balance.acres_short, 1, against=Decimal(0))
