"""How far from a structure each kind of feature can matter."""

from collections.abc import Mapping
from decimal import Decimal

from barnsite.law.in_force import Law
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import TARGETS, Target
from barnsite.siting.setbacks.every import longest_setback


def reach_of(application: Application, law: Law) -> Mapping[Target, Decimal]:
    """As far as the longest setback. Neighbors have none, and matter as far as the odor standard looks."""
    odor = max(law.number(id_).amount for id_ in ("odor_exempt_distance", "density_radius") if id_ in law)
    return {target: odor if target == "neighbor" else longest_setback(law, application, target) for target in TARGETS}


def margin_ft(application: Application, law: Law) -> float:
    """How much of the map to read around the farm: enough to show, too, the nearest features that do not matter."""
    return 2 * float(max(reach_of(application, law).values()))
