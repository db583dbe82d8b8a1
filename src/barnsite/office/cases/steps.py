"""The steps of the guided application, in the order of the state's form, and which step asks each key."""

from dataclasses import dataclass
from functools import cache

from barnsite.core.schema import KeyPath
from barnsite.office.paths import Data, items_at, value_at
from barnsite.office.schemas import keys_in, schema_at
from barnsite.siting.documents.packet import PLAN_ANSWERS


@dataclass(frozen=True, slots=True)
class GuideStep:
    name: str
    title: str
    lead: str
    keys: tuple[str, ...] = ()
    worksheet: str = ""
    kinds: tuple[str, ...] = ()
    """The kinds of structure of which it asks `structure_keys`."""
    structure_keys: tuple[str, ...] = ()
    items: str = ""
    """The key of a list whose items each have a page of their own."""
    within: KeyPath = ()
    """The block that holds that list, unless it is the application itself."""

    @property
    def items_path(self) -> KeyPath:
        return (*self.within, self.items)

    def items_in(self, data: Data) -> list[Data]:
        return items_at(value_at(data, self.within) or {}, self.items)


def _keys(names: str) -> tuple[str, ...]:
    return tuple(names.split())


def _of_nutrients(names: str) -> tuple[str, ...]:
    return tuple(f"nutrients.{name}" for name in names.split())


def _of_plan(name: str) -> tuple[str, ...]:
    return tuple(f"packet.{name}.{key}" for key in PLAN_ANSWERS[name].model_fields)


FOR_THE_PACKET = "For the packet"
_PROMISES = "Tick only what the farm will really do. The plan prints the sentences that you tick, and no others."
STEPS = (
    GuideStep(
        "farm",
        "The farm",
        "Answer what you know, and leave the rest empty. An empty answer means \N{LEFT DOUBLE QUOTATION MARK}don't "
        "know\N{RIGHT DOUBLE QUOTATION MARK} and is never taken for zero or no.",
        _keys("name county location filed_on case_number applicant"),
    ),
    GuideStep(
        "ordinance",
        "Ordinance",
        "Approval is needed only where a town's or a county's ordinance requires it. A farm can be subject to both.",
        ("local_standards",),
        items="ordinance",
    ),
    GuideStep("facility", "Size and history", "These decide whether an expansion needs approval.", ("facility",)),
    GuideStep(
        "animals",
        "Animals",
        "Give the herd at its full proposed size, with that of any related facility.",
        _keys("herd census"),
        "Worksheet 1",
    ),
    GuideStep(
        "structures",
        "Structures",
        "List every barn, parlor, lot, waste storage, feed storage and manure pile, old and new.",
        worksheet="Setbacks",
        items="structures",
    ),
    GuideStep(
        "odor",
        "Odor",
        "Give the score from DATCP's spreadsheet, or let barnsite work it out from each source of odor. Some farms "
        "are exempt: what the review needs is marked.",
        ("odor",),
        "Worksheet 2",
        ("housing", "waste_storage", "animal_lot"),
        ("odor",),
    ),
    GuideStep(
        "nutrients",
        "Waste and nutrients",
        "Give what the worksheet states. The next steps let barnsite work the figures out as well, or in their place.",
        _of_nutrients(
            "spreading_acres storage_days storage_need_cuft checklist meets_nrcs_590 added_cuft_per_day "
            "manure_tons_per_year exported_tons_per_year application_tons_per_acre manure_lb_per_cuft manure_lb_per_day"
        ),
        "Worksheet 3",
    ),
    GuideStep(
        "manure",
        "Manure",
        "Split the herd into groups, and say where each one's manure goes. Without groups, all of it is taken to be "
        "stored, and all the storage is judged as one.",
        _of_nutrients("groups p2o5_lb_per_1000_gal p2o5_lb_per_ton"),
        "Worksheet 3",
    ),
    GuideStep(
        "fields",
        "Fields and owners",
        "The land on which manure is spread, its crops, and its owners' consent.",
        _of_nutrients("crops landowners"),
        "Worksheet 3",
        items="spreading_land",
        within=("nutrients",),
    ),
    GuideStep(
        "storage",
        "Waste storage",
        "How each storage is built, what it holds and who certifies it.",
        _of_nutrients(
            "storage_days monthly_precipitation_in net_precipitation_in storm_rain_in emptied_in drainage storages"
        ),
        "Worksheet 4",
        kinds=("waste_storage",),
        structure_keys=_keys(
            "under_housing construction liquid_tight open shape storm certification susceptible_site ground "
            "structurally_sound significant_leakage good_repair built_to_nrcs_standards above_ground overflows "
            "runoff_diverted liner_added sealed_digester"
        ),
    ),
    GuideStep(
        "waste", "Storage and land", "What the answers so far come to, with the arithmetic.", worksheet="Worked out"
    ),
    GuideStep(
        "runoff",
        "Runoff",
        "Animal lots, feed storage and manure piles must keep their runoff out of the water.",
        worksheet="Worksheet 5",
        kinds=("animal_lot", "feed_storage", "manure_pile"),
        structure_keys=_keys(
            "paved barny_p_lb meets_nrcs_635 drains_to_conduit feed_structure moisture_pct liquid_tight depth_in "
            "confined_or_covered temporary runoff_diverted leachate_collected leachate_disposed_safely "
            "floor_clearance_ft subsurface_system significant_discharge lot_group"
        ),
    ),
    GuideStep(
        "plans",
        "Plans and signature",
        "One signed certification settles the duties that cannot be computed.",
        _keys("plans certified compliance"),
    ),
    GuideStep(
        "form",
        "The state's form",
        "The form asks who the applicant is. The packet sets out these answers for you to copy onto it.",
        _keys(
            "applicant location packet.entity packet.other_names packet.owners packet.premises_id packet.description"
        ),
        FOR_THE_PACKET,
    ),
    GuideStep("training-plan", "Training plan", _PROMISES, _of_plan("training_plan"), FOR_THE_PACKET),
    GuideStep("incident-plan", "Incident response plan", _PROMISES, _of_plan("incident_plan"), FOR_THE_PACKET),
    GuideStep("odor-plan", "Odor plan", _PROMISES, ("plans.odor_management", *_of_plan("odor_plan")), FOR_THE_PACKET),
    GuideStep(
        "completeness",
        "Completeness",
        "Go through what was handed in. The letter of completeness or deficiency is written from these answers.",
        _keys("submitted claimed"),
        "For the town or county",
    ),
    GuideStep(
        "permit",
        "Notice and conditions",
        "What the notice to adjacent owners and the decision are to say. A hearing goes on the timeline.",
        _keys("notices adjacent_owners conditions"),
        "For the town or county",
    ),
    GuideStep(
        "afterwards",
        "After approval",
        "Give the animals that have been kept since, to compare them with the number that was authorized. Say also "
        "whether the work follows the application.",
        ("later_census",),
        "For the town or county",
        ("waste_storage", "animal_lot", "feed_storage"),
        ("deviation",),
    ),
    GuideStep(
        "law",
        "Checked law",
        "Recalled law that was checked against the printed text. It travels with this application. To check more, "
        "open \N{LEFT DOUBLE QUOTATION MARK}Recalled law to check\N{RIGHT DOUBLE QUOTATION MARK} in the review.",
        _keys("confirmations.confirmed confirmations.chart_rows"),
    ),
)
BY_NAME = {step.name: step for step in STEPS}


def step_for(path: KeyPath, data: Data) -> tuple[GuideStep, int | None] | None:
    """The step that asks for a value, with the position of its item if that has a page of its own."""
    if path[:1] == ("structures",) and len(path) > 2:
        kind = value_at(data, (*path[:2], "kind"))
        if step := next((s for s in STEPS if kind in s.kinds and path[2] in s.structure_keys), None):
            return step, None
    for step in STEPS if path else ():
        if path[: (depth := len(step.items_path))] == step.items_path:
            return step, next((position for position in path[depth : depth + 1] if isinstance(position, int)), None)
        if any(path[: key.count(".") + 1] == tuple(key.split(".")) for key in step.keys):
            return step, None
    in_its_block = (step for step in STEPS for key in step.keys if path[:1] == (key.partition(".")[0],))
    return next(((step, None) for step in in_its_block), None)


@cache
def own_keys(kind: str) -> tuple[str, ...]:
    """What is asked on a structure's own page: every key that no worksheet asks of its kind, but its name."""
    elsewhere = {"id"} | {key for step in STEPS if kind in step.kinds for key in step.structure_keys}
    return tuple(
        key for key in keys_in("application", schema_at("application", ("structures", 0))) if key not in elsewhere
    )
