"""What becomes of typed distances when a structure's edge moves."""

import math
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import TYPE_CHECKING

from barnsite.core.facts import Unknown
from barnsite.core.schema import KeyPath
from barnsite.core.spans import AtLeast
from barnsite.core.words import listed
from barnsite.planner.changes import Edit
from barnsite.planner.proposal import Proposal
from barnsite.siting.documents.distances import NOUNS, TARGETS, Target
from barnsite.siting.documents.site import LAYER_OF
from barnsite.siting.documents.structure import Beside, Structure

if TYPE_CHECKING:
    from barnsite.geo.systems import Shape


def outdated(
    proposal: Proposal, id_: str, travel_ft: float, moved: "Shape | None" = None
) -> tuple[tuple[Edit, ...], tuple[str, ...]]:
    """Edits and their caveats. `moved` is the new outline.

    The map measures again where it is as cautious as what is typed. A shorter typed distance to something on the map
    stays shorter by as much. The rest is shortened by the whole travel.
    """
    path, structure = proposal.as_typed(id_)
    site, most = proposal.site, Decimal(math.ceil(round(travel_ft, 3)))
    edits: list[Edit] = []
    dropped, carried, shortened = list[Target](), list[Target](), list[Target]()
    for target in TARGETS:
        typed, at = getattr(structure.distances_ft, target), (*path, "distances_ft", target)
        if isinstance(typed, Unknown):
            continue
        kept = None
        if site and id_ in site.footprints and target in site.layers:
            from barnsite.planner.fixes.surveyed import distances_after

            kept = distances_after(site, structure, target, moved)
        if kept is not None:
            edits.append(Edit(at, kept or None))
            (carried if kept else dropped).append(target)
        elif isinstance(typed, Decimal | AtLeast | dict):
            edits.append(Edit(at, _less(typed, most)))
            shortened.append(target)
    edits += _without_beside(proposal, id_)
    for position, cluster in enumerate(proposal.application.odor.clusters):
        if isinstance(cluster.separation_ft, Decimal):
            edits.append(Edit(("odor", "clusters", position, "separation_ft"), _less(cluster.separation_ft, most)))
    caveats = list(_caveats(dropped, carried, shortened, most))
    if farther := [*_to_karst(path, structure, most), *_checked_distances(proposal, most)]:
        caveats.append(f"A typed distance to karst, and how far a layer was checked, count for {most:,} ft less.")
    return (*edits, *farther), tuple(caveats)


def _to_karst(path: KeyPath, structure: Structure, feet: Decimal) -> Iterator[Edit]:
    for key in ("upslope_of_karst_ft", "downslope_of_karst_ft"):
        if isinstance(typed := getattr(structure.ground, key, None), Decimal):
            yield Edit((*path, "ground", key), _less(typed, feet))


def _checked_distances(proposal: Proposal, feet: Decimal) -> Iterator[Edit]:
    """A layer that was checked only so far from the structures was checked from where they stood."""
    for key in LAYER_OF.values():
        if checked := getattr(getattr(proposal.application.site, key, None), "complete_to_ft", None):
            yield Edit(("site", key, "complete_to_ft"), _less(checked, feet))


def left_to_the_map(proposal: Proposal, id_: str) -> Iterator[Edit]:
    """Empties each typed answer that the map can give, for a user who trusts it."""
    (path, structure), site = proposal.as_typed(id_), proposal.site
    mapped = site.layers if site and id_ in site.footprints else {}
    for target in TARGETS:
        if target in mapped and not isinstance(getattr(structure.distances_ft, target), Unknown):
            yield Edit((*path, "distances_ft", target), None)
    yield from _without_beside(proposal, id_)


def _without_beside(proposal: Proposal, id_: str) -> Iterator[Edit]:
    (path, structure), site = proposal.as_typed(id_), proposal.site
    if isinstance(beside := structure.beside, Beside) and site and {id_, beside.id} <= site.footprints.keys():
        stated = (key for key in ("distance_ft", "same_parcel") if not isinstance(getattr(beside, key), Unknown))
        yield from (Edit((*path, "beside", key), None) for key in stated)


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


def _caveats(dropped: list[Target], carried: list[Target], shortened: list[Target], most: Decimal) -> Iterator[str]:
    if dropped:
        yield f"The map takes the place of what was typed for the {listed(NOUNS[target] for target in dropped)}."
    if carried:
        yield (
            f"What was typed for the {listed(NOUNS[target] for target in carried)} is shorter than the map shows, "
            "and is taken to stay shorter by as much. Measure it again."
        )
    if shortened:
        yield f"Its typed distances are taken to shrink by {most:,} ft, which is the worst case. Measure them again."
