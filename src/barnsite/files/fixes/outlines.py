"""New outlines for some structures, written so that all else on their drawing stays in the review."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from barnsite.core.facts import known_or
from barnsite.core.words import fold
from barnsite.planner.changes import Edit
from barnsite.planner.proposal import Proposal
from barnsite.siting.documents.site import StructureLayer

if TYPE_CHECKING:
    from barnsite.geo.systems import Shape

STRUCTURES = "structures"


def redrawing(proposal: Proposal, outlines: Mapping[str, "Shape"], key: str = STRUCTURES) -> list[Edit]:
    """The edits that give the drawing at `key` these outlines."""
    assert proposal.site, "outlines are in a site's system"
    if can_be_written_anew(proposal, key):
        return [replacing(proposal, key, geojson=whole_drawing(proposal, outlines, key))]
    given, drawn = _layer(proposal, key), proposal.site.drawing_at(key)
    assert given, "a drawing that is kept was given"
    listed = {structure.id for structure in known_or(proposal.application.structures, ())}
    added = [id_ for id_ in outlines if id_ not in listed]
    keys = {
        "file": given.file,  # the layer may have been given as its path alone
        "redrawn": as_features({id_: drawn[id_] for id_ in drawn.redrawn} | dict(outlines), proposal.site.system),
        "not_in_drawing": added and [*given.not_in_drawing, *added],
    }
    return [Edit(("site", key, name), value) for name, value in keys.items() if value]


def can_be_written_anew(proposal: Proposal, key: str = STRUCTURES) -> bool:
    """Only if a drawing holds the outlines and no more. Earlier outlines are judged beside the present ones."""
    given, site = _layer(proposal, key), proposal.site
    if not (given and site):
        return True
    is_shifted = key == STRUCTURES and given.accuracy_ft is None and site.footprint_accuracy_ft > 0
    is_bare = site.drawing_at(key).is_bare and site.drawing_at("previous_structures").is_bare
    return is_bare and not (given.is_changed or is_shifted)


def whole_drawing(proposal: Proposal, outlines: Mapping[str, "Shape"], key: str = STRUCTURES) -> dict[str, Any]:
    assert proposal.site, "outlines are in a site's system"
    drawn = proposal.site.drawing_at(key)
    return as_features({**drawn, **outlines}, proposal.site.system, drawn.said_of)


def replacing(proposal: Proposal, key: str = STRUCTURES, **layer: object) -> Edit:
    """The edit that puts another layer in place of the old one, which was no more accurate."""
    old = _layer(proposal, key)
    accuracy = {"accuracy_ft": old.accuracy_ft} if old and old.accuracy_ft is not None else {}
    return Edit(("site", key), layer | accuracy)


def as_features(
    outlines: Mapping[str, "Shape"], system: str, said_of: Mapping[str, Sequence[str]] | None = None
) -> dict[str, Any]:
    """What the old drawing said of a structure goes with it, so that a move settles no doubt of its status or kind."""
    from barnsite.files.layers.writing import FeatureTable, as_geojson

    said = {id_: [text for text in (said_of or {}).get(id_, ()) if fold(text) != fold(id_)] for id_ in outlines}
    rows = [{"id": id_} | {f"text_{n}": text for n, text in enumerate(said[id_], 1)} for id_ in outlines]
    return as_geojson([FeatureTable(STRUCTURES, list(outlines.values()), rows)], system)


def _layer(proposal: Proposal, key: str) -> StructureLayer | None:
    return getattr(proposal.application.site, key, None)
