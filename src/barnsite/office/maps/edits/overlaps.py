"""Two structures cannot stand on the same ground, unless one is a pit under the other or is to be closed."""

from barnsite.core.words import sentence
from barnsite.geo.systems import Shape
from barnsite.office.maps.survey import Survey
from barnsite.siting.documents.structure import Structure

_WALL_FT = 3
"""An overlap that is no wider than this comes of tracing two structures that share a wall."""
_UNDER_THE_BARN = " For a pit under the housing, first answer yes to that question in the application."


def new_overlap(before: Survey, after: Survey) -> str:
    """Why a change cannot be made, if it lays one structure further over another. They can always be drawn apart."""
    was, now, structures = before.footprints, after.footprints, after.structures
    for moved in (id_ for id_ in now if id_ not in was or not now[id_].equals_exact(was[id_], 0.1)):
        for other in (id_ for id_ in now if id_ != moved and not _may_share(structures[moved], structures[id_])):
            earlier = _shared_sqft(was[moved], was[other]) if {moved, other} <= was.keys() else 0
            if _shared_sqft(now[moved], now[other]) > earlier + 1:
                one, two = structures[moved], structures[other]
                said = sentence(f"{one.name} would overlap {two.name}, so nothing was changed")
                return said + _UNDER_THE_BARN * ({one.kind, two.kind} == {"waste_storage", "housing"})
    return ""


def _may_share(one: Structure, other: Structure) -> bool:
    is_under = any(pit.under_housing is True and barn.kind == "housing" for pit, barn in ((one, other), (other, one)))
    return is_under or "closing" in (one.status, other.status)


def _shared_sqft(one: Shape, other: Shape) -> float:
    return one.intersection(other).buffer(-_WALL_FT / 2).area if one.intersects(other) else 0
