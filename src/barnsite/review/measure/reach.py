"""How far from a structure each kind of feature can matter."""

from collections.abc import Mapping
from decimal import Decimal

from barnsite.core.facts import known_or
from barnsite.law.in_force import Law
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import Target
from barnsite.siting.documents.ordinance import Setbacks


def reach_of(application: Application, law: Law) -> Mapping[Target, Decimal]:
    """The longest distance that the law, the ordinances or the application itself sets for each."""
    local = [o.setbacks for o in known_or(application.ordinance, ()) if isinstance(o.setbacks, Setbacks)]
    typed = [structure.well_separation_ft for structure in known_or(application.structures, ())]

    def stated(*ids: str) -> list[Decimal]:
        return [law.number(id_).amount for id_ in ids if id_ in law]

    def setback(line: str) -> Decimal:
        keys = (f"{line}_ft", f"{line}_1000au_ft", "waste_storage_ft")
        ordained = (getattr(setbacks, key) for setbacks in local for key in keys)
        return _longest(*stated("storage_setback", f"setback_cap_large.{line}"), *ordained)

    return {
        "property_line": setback("property_line"),
        "road": setback("road"),
        "private_well": _longest(
            *(row.amount for row in law.table("private_well").values()),
            *stated("susceptible_private_well"),
            *(separation.private_well for separation in typed),
        ),
        "community_well": _longest(
            *stated("community_well_manure", "susceptible_municipal_well"),
            *(separation.community_well for separation in typed),
        ),
        "navigable_lake": law.number("water_zone.navigable_lake").amount,
        "navigable_stream": law.number("water_zone.navigable_stream").amount,
        "neighbor": _longest(*stated("odor_exempt_distance", "density_radius")),
    }


def margin_ft(application: Application, law: Law) -> float:
    """How much of the map to read around the farm: enough to show, too, the nearest features that do not matter."""
    return 2 * float(max(reach_of(application, law).values()))


def _longest(*distances: object) -> Decimal:
    return max(feet for feet in distances if isinstance(feet, Decimal))
