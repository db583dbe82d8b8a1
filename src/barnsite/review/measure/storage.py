"""New waste storage beside old: how far apart the two are, and whether they share a tax parcel."""

from collections.abc import Sequence

from barnsite.core.facts import NONE, Nil, Truth, Unknown, known_or, unknown
from barnsite.core.messages import in_files
from barnsite.geo.parcels import Parcel
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.law.in_force import Law
from barnsite.review.measure.result import hundredths
from barnsite.siting.documents.structure import Beside, Structure

_FACTS = ("distance_ft", "same_parcel")
_OVERHANG = 0.02
"""A structure is not on a parcel that holds less than this share of it."""


def beside(structure: Structure, structures: Sequence[Structure], site: Site, law: Law) -> Beside | Nil | Unknown:
    """The typed claim with its gaps filled or, if none is typed, the one that the map bears out best."""
    typed = structure.beside
    if structure.kind != "waste_storage" or structure.status != "new" or typed is NONE:
        return typed
    if isinstance(typed, Beside):
        if typed.id not in site.footprints:
            return typed
        mapped = beside_as_drawn(structure.id, typed.id, site)
        return typed.but(**{key: known_or(getattr(typed, key), getattr(mapped, key)) for key in _FACTS})
    since, within = law.day("old_storage_date"), law.number("beside_old_storage")
    older = [s for s in structures if s.kind == "waste_storage" and s.status != "new"]
    older = [s for s in older if since.holds_for(s.built_on) is not False]
    claims = [beside_as_drawn(structure.id, old.id, site) for old in older if old.id in site.footprints]
    if near := [claim for claim in claims if within.holds_for(claim.distance_ft)]:
        qualified = {old.id for old in older if old.is_storage_structure}
        near = [claim for claim in near if claim.id in qualified] or near
        return near[0] if len(near) == 1 else typed
    return NONE if len(claims) == len(older) else typed


def _outlines(new: str, old: str, site: Site) -> tuple[Shape, Shape]:
    return site.footprints[new], site.previous_footprints.get(old, site.footprints[old])


def mostly_on_two_parcels(new: str, old: str, site: Site) -> bool:
    """Whether the parcel that holds most of the one is not the parcel that holds most of the other."""
    own = site.holding.parcels if site.holding else ()

    def under_most(outline: Shape) -> str:
        return max(own, key=lambda parcel: outline.intersection(parcel.shape).area).id

    return bool(own) and len(set(map(under_most, _outlines(new, old, site)))) > 1


def beside_as_drawn(new: str, old: str, site: Site) -> Beside:
    footprint, older = _outlines(new, old, site)
    distance = hundredths(footprint.distance(older))
    return Beside.model_construct(id=old, distance_ft=distance, same_parcel=_same_parcel(new, footprint, older, site))


def _same_parcel(new: str, first: Shape, second: Shape, site: Site) -> Truth:
    """Unknown without parcels, or where a structure straddles a line between them."""
    own = site.holding.parcels if site.holding else ()
    under, under_other = _under(first, own), _under(second, own)
    if under and under_other and (len(under | under_other) == 1 or not under & under_other):
        return bool(under & under_other)
    hint = "The map does not settle it." + in_files(" Under beside, give the older storage's id and same_parcel.")
    return unknown(f"structures.{new}.beside.same_parcel", "Are the two on the same tax parcel?", hint)


def _under(footprint: Shape, parcels: Sequence[Parcel]) -> set[str]:
    return {p.id for p in parcels if footprint.intersection(p.shape).area > _OVERHANG * footprint.area}
