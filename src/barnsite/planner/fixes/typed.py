"""What becomes of typed distances when a structure's edge moves."""

import math
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from barnsite.core.facts import Unknown
from barnsite.core.spans import AtLeast
from barnsite.core.words import listed
from barnsite.planner.changes import Edit
from barnsite.planner.proposal import Proposal
from barnsite.siting.documents.distances import NOUNS, TARGETS, Target
from barnsite.siting.documents.structure import Beside


def outdated(proposal: Proposal, id_: str, travel_ft: float) -> tuple[tuple[Edit, ...], tuple[str, ...]]:
    """Edits and their caveats. The map measures again what it can, and the rest is shortened by the whole travel."""
    path, structure = proposal.as_typed(id_)
    site, most = proposal.site, Decimal(math.ceil(round(travel_ft, 3)))
    mapped = site.layers if site and id_ in site.footprints else {}
    edits: list[Edit] = []
    dropped: list[Target] = []
    shortened: list[Target] = []
    for target in TARGETS:
        typed = getattr(structure.distances_ft, target)
        if target in mapped and not isinstance(typed, Unknown):
            edits.append(Edit((*path, "distances_ft", target), None))
            dropped.append(target)
        elif isinstance(typed, Decimal | AtLeast | dict):
            edits.append(Edit((*path, "distances_ft", target), _less(typed, most)))
            shortened.append(target)
    if isinstance(beside := structure.beside, Beside) and site and {id_, beside.id} <= site.footprints.keys():
        stated = (key for key in ("distance_ft", "same_parcel") if not isinstance(getattr(beside, key), Unknown))
        edits += (Edit((*path, "beside", key), None) for key in stated)
    for position, cluster in enumerate(proposal.application.odor.clusters):
        if isinstance(cluster.separation_ft, Decimal):
            edits.append(Edit(("odor", "clusters", position, "separation_ft"), _less(cluster.separation_ft, most)))
    return tuple(edits), tuple(_caveats(dropped, shortened, most))


def stale_odor(proposal: Proposal) -> Iterator[str]:
    """What to say of the typed odor figures, once a structure has another place or size."""
    odor = proposal.application.odor
    typed = (
        getattr(scoring, key)
        for scoring in (odor, *odor.clusters)
        for key in ("spreadsheet_score", "separation_score", "wind_multiplier")
    )
    if not all(isinstance(figure, Unknown) for figure in typed):
        yield "The typed odor figures are for the old layout. Work them out again."


def _less(typed: object, feet: Decimal) -> object:
    if isinstance(typed, AtLeast):
        return replace(typed, least=max(typed.least - feet, Decimal(0)))
    if isinstance(typed, dict):
        return {name: _less(distance, feet) for name, distance in typed.items()}
    return max(typed - feet, Decimal(0)) if isinstance(typed, Decimal) else typed


def _caveats(dropped: list[Target], shortened: list[Target], most: Decimal) -> Iterator[str]:
    if dropped:
        yield f"The map takes the place of what was typed for the {listed(NOUNS[target] for target in dropped)}."
    if shortened:
        yield f"Its typed distances are taken to shrink by {most:,} ft, which is the worst case. Measure them again."
