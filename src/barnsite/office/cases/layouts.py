"""The plain words of the siting forms, and which of their questions are folded away."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from barnsite.core.schema import KeyPath
from barnsite.core.words import spaced
from barnsite.law.confirmations import recalled
from barnsite.office.forms.fields import DONT_KNOW
from barnsite.office.forms.layout import Label, Layout
from barnsite.office.paths import entry_in_words
from barnsite.office.references import in_quotes
from barnsite.siting.documents.case import COMMENT_TOPICS, EVENT_TITLES
from barnsite.siting.documents.herd import ANIMAL_NAMES
from barnsite.siting.documents.odor import PRACTICES, SOURCES

KINDS = {
    "housing": "Barn or other housing",
    "milking_parlor": "Milking parlor",
    "animal_lot": "Animal lot",
    "waste_storage": "Waste storage",
    "feed_storage": "Feed storage",
    "manure_pile": "Manure pile",
}
UNDER_HOUSING = "pit_under_housing"
A_PIT_UNDER_HOUSING: Mapping[str, object] = {"kind": "waste_storage", "under_housing": True}
KINDS_TO_ADD = KINDS | {UNDER_HOUSING: "Pit under a barn"}
"""Such a pit has a choice of its own, since other storage must keep a setback that it need not."""
STATUSES = {"existing": "Existing", "new": "New", "altered": "Substantially altered", "closing": "To be closed"}
_DIRECTIONS = "north northeast east southeast south southwest west northwest"

ORDINANCE = Layout(
    labels={
        "name": Label("Whose ordinance is it?", "Such as Town of Example."),
        "kind": "What kind of ordinance is it?",
        "setbacks": "Does it set setbacks from property lines and roads?",
        "fees_usd": Label(
            "What fees does it charge?", "If there are several, name each, as in review: 750; hearing: 250."
        ),
        "copies": "How many copies of the application does it ask for?",
        "contact.name": "Name",
        "contact.title": "Office, such as Town Clerk",
        "address": "Mailing address",
        "phone": "Telephone",
        "email": "Email",
    },
    choices={
        "kind": {
            "zoning": "Zoning, with a special exception or conditional use permit",
            "license": "License",
            "operations": "Operations ordinance",
            "shoreland": "Shoreland or wetland zoning",
            "floodplain": "Floodplain zoning",
            "erosion_control": "Erosion control",
            "stormwater": "Stormwater",
            "building_code": "Building, electrical or plumbing code",
        },
        "subjects": {
            "property_line_setback": "Setback from property lines",
            "road_setback": "Setback from roads",
            "waste_storage_setback": "Setback of waste storage",
            "well_setback": "Setback from wells",
            "odor": "Odor",
            "nutrient_management": "Nutrient management",
            "storage_design": "Design of waste storage",
            "runoff": "Runoff",
            "other": "Something else",
        },
        "threshold_animals": {animal: name.capitalize() for animal, name in ANIMAL_NAMES.items()},
    },
    nouns={"stricter_standards": "standard", "fees_usd": "application"},
    folded={"threshold_animals"},
    unasked={"assume_state_limits", "consistent_with_state_code"},
    omitted={"confirmations", "stricter_standards.met"},
)
ORDINANCE_IN_A_CASE = replace(ORDINANCE, unasked={*ORDINANCE.unasked} - {"assume_state_limits"})
"""Only an applicant has cause to assume what an ordinance says."""

APPLICATION = Layout(
    labels={
        "applicant.name": "Name of the person or business",
        "applicant.title": "For a business: whom to write to",
        "adjacent_owners.name": "Name",
        "address": "Mailing address",
        "phone": "Telephone",
        "email": "Email",
        "wpdes": "Does the operator hold a WPDES permit?",
        "facility.baseline_au": Label(
            "In place of the earlier animals: how many animal units were they?",
            "Give animal units, not head: 400 dairy cows are 560 animal units.",
        ),
        "census": "In place of the herd, where numbers change through the year: the animals kept in each period",
        "distances_ft": Label(
            "How far is its nearest edge from each of these?",
            "Where several are near, name each, as in north: 40; east: 60. "
            "Leave a distance empty to have it measured on the map.",
        ),
        "claimed.distances_ft": "The distances that the application states",
        "beside": "Does it stand beside a waste storage from before May 2006?",
        "beside.id": "What is that older storage called?",
        "shape": "Its shape, in place of its volume and area",
        "certification": "Does the application include a certification of it?",
        "certification.by": "Who certifies it?",
        "separating_layer": "Does a soil layer separate the site from groundwater and bedrock?",
        "checklist": "Is there a nutrient management checklist?",
        "storage_need_cuft": Label(
            "How much waste storage does worksheet 3 say is needed?",
            "Or give gallons, as in 4,000,000 gal. Leave it empty to have it worked out.",
        ),
        "storm.rain_in": Label(
            "How much rain falls here in the 25-year, 24-hour storm?",
            "This replaces the whole farm's figure. Empty it to use that one.",
        ),
        "spreading_land.id": Label("Name of the field", "For a field on the map, use the name that it has there."),
        "spreading_land.acres": Label(
            "How many of its acres can take manure?", "For a field on the map, leave it empty unless there are fewer."
        ),
        "groups": "Groups of animals",
        "groups.id": Label("Name of the group", "Such as milkers."),
        "groups.to": "Where does their manure go?",
        "groups.shares": "If it goes to several places: what share goes to each?",
        "groups.wastewater_cuft_per_day": Label(
            "How much wash water goes with one animal in a day?", "Or give gallons, as in 6 gal. Write 0 for none."
        ),
        "groups.bedding_cuft_per_day": Label("How much bedding goes with one animal in a day?", "Write 0 for none."),
        "drainage.id": "Which lot, feed pad or other area is it?",
        "storages": "Solids that stay in one storage, or days and months of its own",
        "nutrients.crops": Label("The usual rotation", "It serves for all land that lists no crops of its own."),
        "landowners": "Owners, and their consent",
        "landowners.name": Label("Name", "Write it as the fields or the map give it."),
        "spreadsheet_score": Label(
            "What odor score does DATCP's spreadsheet give?", "Leave it empty to have it worked out."
        ),
        "clusters.structures": Label("Which structures are in it?", "Give their names, with a semicolon between them."),
        "submitted": Label("What was handed in?", f"Anything left at {in_quotes(DONT_KNOW)} is not judged."),
        "notices": "The notice to adjacent owners",
        "confirmed.id": "Which law was checked?",
        "events.authority": "Before which town or county?",
        "notices.authority": "For which town or county, if there are several?",
        "conditions.authority": "For which town or county, if there are several?",
        "events.structure": "Which structure, if not all?",
        "events.note": "Note for the record",
        "events.until": "The new last day",
        "events.approved_au": Label(
            "Animal units authorized",
            "For an approval, leave it empty for the number that was applied for. For an appeal, give it only if the "
            "approval was modified.",
        ),
        "events.outcome": "What became of the local decision?",
        "events.time": Label("At what time?", "Such as 7:00 p.m."),
        "events.place": "Where?",
        "events.by": "By whom?",
        "events.standards": Label(
            "Which standards does it concern?", "A comment on something else, such as traffic, concerns none."
        ),
        "events.deficiencies": Label(
            "What is missing, besides what the review finds?",
            "Name anything that the state's form requires, with a semicolon between several.",
        ),
    },
    choices={
        "structures.kind": KINDS,
        "structures.status": STATUSES,
        "construction": {
            "concrete": "Concrete",
            "steel": "Steel",
            "earthen_lined": "Earthen, lined",
            "earthen_unlined": "Earthen, unlined",
        },
        "certification.by": {
            "engineer": "A professional engineer",
            "practitioner": "A certified engineering practitioner",
            "other": "Somebody else",
        },
        "basis": {letter: f"Paragraph ({letter})" for letter in "abcde"},
        "direction": dict(zip(["N", "NE", "E", "SE", "S", "SW", "W", "NW"], _DIRECTIONS.title().split(), strict=True)),
        "events.type": EVENT_TITLES,
        "events.outcome": {
            "upheld": "It was upheld",
            "modified": "It was modified",
            "reversed": "It was reversed",
            "dismissed": "The appeal was dismissed",
            "reinstated": "The decision that was last reversed was reinstated",
        },
        "events.standards": {topic.value: words for topic, words in COMMENT_TOPICS.items()},
    },
    nouns={
        "others": "facility",
        "by_authority": "town or county",
        "census": "period",
        "later_census": "period",
        "other_practices": "practice",
        "clusters": "cluster",
        "neighbors": "neighbor",
        "notices": "notice",
        "adjacent_owners": "owner",
        "conditions": "condition",
        "chart_rows": "row",
        "confirmed": "check",
    },
    folded={
        *("case_number", "facility.baseline_au", "idle_since", "by_authority", "others", "separate_species", "census"),
        *("capacity_au", "well_separation_ft", "previous_area_sqft", "previous_volume_cuft", "previous_capacity_au"),
        *("beside", "ground", "structurally_sound", "significant_leakage", "good_repair", "overflows"),
        *("built_to_nrcs_standards", "above_ground", "liner_added", "sealed_digester", "lot_group"),
        *("odor.number", "multipliers", "other_practices", "odor.area_sqft", "wind_multiplier", "separation_score"),
        *("clusters", "neighbors", "approved_below_standard", "practice_prices_usd", "substantiated", "compliance"),
        *("meets_nrcs_590", "added_cuft_per_day", "manure_tons_per_year", "manure_lb_per_day"),
        *("manure_lb_per_cuft", "exported_tons_per_year", "application_tons_per_acre", "claimed.distances_ft"),
    },
    unasked={"adjacent_owners.title", "adjacent_owners.phone", "adjacent_owners.email", "notices.hearing"},
    long={"conditions.text", "events.note", "explanations.text", "wording"},
    omitted={"structures.before_edit"},
    asked_once={"confirmed.id"},
    ungated={"structures.odor", "plans"},
)


def label_in_application(path: KeyPath) -> str:
    """The label that a case's forms give a key in place of the format's own question, if they do."""
    return (ORDINANCE if path[:1] == ("ordinance",) else APPLICATION).label_text(path)


@cache
def for_checked_law() -> Layout:
    choices = {"": "Choose one"} | {id_: entry_in_words(id_) for id_ in recalled()}
    return replace(APPLICATION, choices={**APPLICATION.choices, "confirmed.id": choices})


def for_facility(kind: object) -> Layout:
    """A new facility has no earlier size."""
    earlier = () if kind == "expanded" else ("facility.baseline_herd", "facility.baseline_au", "facility.approved_au")
    return replace(APPLICATION, unasked={*APPLICATION.unasked, *earlier})


def for_structure(kind: str, status: object) -> Layout:
    charts = {"source": _chart(SOURCES.get(kind, {})), "practices": _chart(PRACTICES.get(kind, {}))}
    folded = {*APPLICATION.folded, *(() if status == "altered" else ["previous_distances_ft"])}
    unasked = {"basis"} if status != "existing" else {"design_attached"}
    unasked |= {"design_attached"} if status == "closing" else {"closure_plan_attached"}
    unasked |= {"storm.rain_in"}  # it is asked once for the farm
    return replace(APPLICATION, choices={**APPLICATION.choices, **charts}, folded=folded, unasked=unasked)


def _chart(codes: Mapping[str, str]) -> dict[str, str]:
    return {name: f"{spaced(name).capitalize()} ({code})" for name, code in codes.items()}
