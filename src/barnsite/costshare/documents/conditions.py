"""The questions that a practice's own section of subch. VIII raises. There may be more conditions than these."""

from functools import cache
from typing import Any

from barnsite.core.schema import Block, Count, Dollars, Feet, Flag, Maybe, Number, OrNone, ask, marks_of


def _of(practices: str, question: str, hint: str = "") -> Any:
    return ask(question, hint=hint, practices=practices.split())


class PracticeConditions(Block):
    nutrient_plan: Maybe[Flag] = _of(
        "manure_storage barnyard_runoff conservation_cover", "Will the farm follow a nutrient management plan?"
    )
    sized_for_the_plan: Maybe[Flag] = _of(
        "manure_storage", "Does the capacity follow what the farm needs to meet its nutrient plan?"
    )
    ground_for_closing: Maybe[Flag] = _of(
        "manure_storage_closure",
        "Is there a ground for closing it?",
        "Groundwater enters it, it touches bedrock, it discharges from a failure beyond repair, or the committee finds "
        "that using it would probably do harm.",
    )
    routine_manure_removal: Maybe[Flag] = _of(
        "manure_storage_closure", "Does the cost include removing manure that ordinary equipment could handle?"
    )
    wpdes_permit: Maybe[Flag] = _of("barnyard_runoff", "Does the farm hold a WPDES permit, or must it apply for one?")
    brings_compliance: Maybe[Flag] = _of("barnyard_runoff", "Will the system bring the barnyard into compliance?")
    avoidable_discharge: Maybe[Flag] = _of(
        "barnyard_runoff",
        "Was the discharge made worse on purpose, or could it be prevented at nominal cost or by agreed upkeep?",
    )
    cheaper_way: Maybe[Flag] = _of(
        "barnyard_runoff nutrient_treatment watering", "Is the eligible cost above that of an equally effective way?"
    )
    part_of_cropland: Maybe[Flag] = _of(
        "conservation_cover", "Is it on only a part of a field, which is neither pasture nor a critical area?"
    )
    commercial_trees: Maybe[Flag] = _of("critical_area", "Does the cost include trees that are planted for sale?")
    buildings_or_portable: Maybe[Flag] = _of(
        "feed_storage_runoff waste_transfer",
        "Does the cost include buildings, portable equipment or temporary feed storage?",
        "An alteration that is essential to a milking center system does not count.",
    )
    height_ft: Maybe[Feet] = _of("grade_stabilization sediment_basin", "How high is the structure?")
    storage_acre_ft: Maybe[Number] = _of("grade_stabilization sediment_basin", "How many acre-feet can it hold?")
    design_approved: Maybe[Flag] = _of("grade_stabilization", "Has DATCP approved the structure in writing beforehand?")
    dnr_told: Maybe[Flag] = _of(
        "grade_stabilization",
        "If it adjoins a navigable stream or one with a fishery, was DNR told and allowed to study it?",
        "Answer yes if it adjoins no such stream.",
    )
    by_eligible_water: Maybe[Flag] = _of(
        "harvestable_buffer", "Does it lie along a stream, ditch, lake, pond, wetland or sinkhole?", "A gully is none."
    )
    crep_eligible: Maybe[Flag] = _of("harvestable_buffer", "Is the land eligible for CREP?")
    years_farmed: Maybe[Count] = _of("harvestable_buffer", "In how many of the last 6 years was the land farmed?")
    width_ft: Maybe[Feet] = _of("harvestable_buffer", "How wide is the buffer?")
    keeps_out: Maybe[Flag] = _of(
        "fencing", "Does it keep livestock off erodible land or a practice, or people away from a practice?"
    )
    for_water_quality: Maybe[Flag] = _of("watering", "Is it for livestock only, and needed for water quality?")
    mends_a_farm_hazard: Maybe[Flag] = _of(
        "nutrient_treatment", "Is all of it built for a farm, and needed to correct an identified hazard?"
    )
    lasting_materials: Maybe[Flag] = _of("roof", "Will its materials last 10 years?")
    lot_stays_as_it_is: Maybe[Flag] = _of(
        "roof", "Has the landowner agreed not to convert the roofed lot, nor add a lot without approved runoff control?"
    )
    part_of_a_system: Maybe[Flag] = _of(
        "roof_runoff underground_outlet waste_transfer",
        "Is it a needed part of a larger system?",
        "That is a barnyard or manure storage system; for an outlet also erosion control; for waste transfer a "
        "cost-shared one, which may be a milking center's.",
    )
    onto_bare_ground: Maybe[Flag] = _of("roof_runoff", "Does it send water onto ground that is not protected?")
    safe_and_filtered: Maybe[Flag] = _of(
        "sediment_basin", "Is its outflow filtered, and would its failure put no life or property at risk?"
    )
    fish_habitat_usd: OrNone[Dollars] = _of("streambank_protection", "How much of the grant is for fish habitat?")
    mends_a_violation: Maybe[Flag] = _of(
        "streambank_protection", "Does it correct a violation of any law other than ch. ATCP 50 or NR 151?"
    )
    rubble_riprap: Maybe[Flag] = _of(
        "streambank_protection",
        "Is any riprap of wood, unsorted rubble, brick, plaster, blacktop or leaching material?",
    )
    in_silurian_area: Maybe[Flag] = _of("bedrock_verification", "Is the land in an area under s. NR 151.075?")


@cache
def conditions_of(practice: str) -> tuple[str, ...]:
    """The keys that are asked of a practice."""
    return tuple(key for key, marks in marks_of(PracticeConditions).items() if practice in marks["practices"])


def follows_a_nutrient_plan(practice: object) -> bool:
    """Whether a practice's own section may ask the farm to follow one."""
    return "nutrient_plan" in conditions_of(str(practice))
