"""ATCP 51.01(39): whether a site is susceptible to groundwater contamination."""

from decimal import Decimal

from barnsite.core.facts import Nil, Truth, Unknown, all_of, any_of, not_
from barnsite.law.entries import Value
from barnsite.law.in_force import Law
from barnsite.siting.documents.structure import Ground, Structure
from barnsite.siting.logic import Answer
from barnsite.siting.setbacks.wells import susceptible_zone


def is_susceptible(law: Law, storage: Structure) -> Answer:
    """The user's answer, unless a well or the ground shows that the site is susceptible after all."""
    private, municipal = susceptible_zone(law, "private_well"), susceptible_zone(law, "community_well")
    by_facts = (
        Answer(storage.ground if isinstance(storage.ground, Unknown) else _by_ground(law, storage.ground))
        | Answer(storage.distances_ft.to("private_well").any_within(private)).by(private)
        | Answer(storage.distances_ft.to("community_well").any_within(municipal)).by(municipal)
    )
    stated = storage.susceptible_site
    if stated is True or (by_facts.truth is not True and (stated is False or isinstance(storage.ground, Unknown))):
        return Answer(stated)
    return by_facts


def _by_ground(law: Law, ground: Ground) -> Truth:
    return any_of(
        _holds(law.number("susceptible_upslope"), ground.upslope_of_karst_ft),
        _holds(law.number("susceptible_downslope"), ground.downslope_of_karst_ft),
        _holds(law.number("susceptible_channel"), ground.karst_channel_sqft),
        law.number("susceptible_soil_depth").holds_for(ground.soil_depth_ft),
        not_(_is_separated(law, ground)),
    )


def _holds(limit: Value[Decimal], fact: Decimal | Nil | Unknown) -> Truth:
    return False if isinstance(fact, Nil) else limit.holds_for(fact)


def _is_separated(law: Law, ground: Ground) -> Truth:
    layer, fines = ground.separating_layer, law.table("layer_fines")
    if isinstance(layer, Nil | Unknown):
        return False if isinstance(layer, Nil) else layer
    return any_of(
        *(
            all_of(thickness.holds_for(layer.thickness_ft), fines[row].holds_for(layer.fines_pct))
            for row, thickness in law.table("layer_thickness").items()
        )
    )
