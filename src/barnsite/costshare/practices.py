"""The conservation practices of subch. VIII, found by key, name or section number."""

import re
from typing import NoReturn

from barnsite.core.messages import choice
from barnsite.core.parsers import Choices, parse_text
from barnsite.core.words import fold, listed, nearest, quoted, spaced

# Each practice's section, its name, and what else people call it.
_PRACTICES = {
    "manure_storage": ("50.62", "Manure storage system", "waste storage facility"),
    "manure_storage_closure": ("50.63", "Manure storage system closure", "manure pit closure"),
    "barnyard_runoff": ("50.64", "Barnyard runoff control system", "barnyard, barnyard runoff control"),
    "access_road": ("50.65", "Access road", ""),
    "trail": ("50.66", "Trail or walkway", "trails and walkway, animal trails and walkway"),
    "conservation_cover": ("50.663", "Conservation cover", ""),
    "crop_rotation": ("50.668", "Conservation crop rotation", ""),
    "contour_farming": ("50.67", "Contour farming", ""),
    "cover_crop": ("50.68", "Cover crop", "cover and green manure crop"),
    "critical_area": ("50.69", "Critical area stabilization", "critical area planting"),
    "diversion": ("50.70", "Diversion", ""),
    "feed_storage_runoff": ("50.705", "Feed storage runoff control system", "feed storage runoff control"),
    "windbreak": ("50.71", "Field windbreak", ""),
    "filter_strip": ("50.72", "Filter strip", ""),
    "grade_stabilization": ("50.73", "Grade stabilization structure", ""),
    "habitat_diversification": ("50.733", "Habitat diversification", ""),
    "harvestable_buffer": ("50.738", "Harvestable buffer", ""),
    "hydrologic_restoration": ("50.74", "Hydrologic restoration", ""),
    "fencing": ("50.75", "Livestock fencing", "fence"),
    "watering": ("50.76", "Livestock watering facility", "livestock watering facilities, livestock watering"),
    "milking_center_waste": ("50.77", "Milking center waste control system", "milking center waste control"),
    "nutrient_management": ("50.78", "Nutrient management", "nutrient management plan, NMP"),
    "nutrient_treatment": ("50.785", "Nutrient treatment system", ""),
    "pesticide_management": ("50.79", "Pesticide management", ""),
    "prescribed_grazing": ("50.80", "Prescribed grazing", ""),
    "relocation": ("50.81", "Relocating a feeding operation", "relocating or abandoning animal feeding operation"),
    "residue_management": ("50.82", "Residue management", "no-till, strip-till"),
    "riparian_buffer": ("50.83", "Riparian buffer", ""),
    "roof": ("50.84", "Roof", ""),
    "roof_runoff": ("50.85", "Roof runoff system", "roof gutter"),
    "sediment_basin": ("50.86", "Sediment basin", ""),
    "sinkhole": ("50.87", "Sinkhole treatment", ""),
    "streambank_protection": (
        "50.88",
        "Streambank or shoreline protection",
        "streambank and shoreline protection, shoreline protection, streambank, streambank stabilization",
    ),
    "stream_restoration": ("50.882", "Stream restoration", ""),
    "stream_crossing": ("50.885", "Stream crossing", ""),
    "stripcropping": ("50.89", "Stripcropping", ""),
    "subsurface_drain": ("50.90", "Subsurface drain", ""),
    "terrace": ("50.91", "Terrace system", ""),
    "underground_outlet": ("50.92", "Underground outlet", ""),
    "bedrock_verification": ("50.925", "Verification of depth to bedrock", ""),
    "waste_transfer": ("50.93", "Waste transfer system", ""),
    "wastewater_strip": ("50.94", "Wastewater treatment strip", ""),
    "water_sediment_basin": ("50.95", "Water and sediment control basin", "WASCOB"),
    "waterway": ("50.96", "Waterway system", "grassed waterway"),
    "well_decommissioning": ("50.97", "Well decommissioning", "well abandonment"),
    "wetland_restoration": ("50.98", "Wetland development or restoration", "wetland development"),
}
CITES = {key: f"ATCP {section}" for key, (section, _, _) in _PRACTICES.items()}
NAMES = {key: name for key, (_, name, _) in _PRACTICES.items()} | {"other": "Other practice"}

VARIANTS = {
    "cover_crop": ("single_not_terminated", "single_terminated", "multi_species"),
    "nutrient_management": ("silurian_update", "new_plan"),
    "stripcropping": ("field_strips",),
}
"""The kinds of a practice that have flat rates of their own, the cheapest first."""
REDUCED_RATE = frozenset(
    {"access_road", "roof_runoff", "streambank_protection", "stream_crossing", "wetland_restoration"}
)
ANNUAL_CROPPING = frozenset(
    {"contour_farming", "cover_crop", "crop_rotation", "stripcropping"}
    | {"nutrient_management", "pesticide_management", "residue_management"}
)
NOT_ENGINEERED = ANNUAL_CROPPING | {"prescribed_grazing"}
"""Practices of which the committee may accept other proof than an engineer's certificate."""
NOTHING_TO_MAINTAIN = ANNUAL_CROPPING | {"manure_storage_closure", "well_decommissioning", "bedrock_verification"}

_SPELLINGS = {
    spelling: key
    for key, (_, name, others) in _PRACTICES.items()
    for spelling in filter(None, [key, name, *others.split(", ")])
}
PRACTICE_CHOICES = Choices(NAMES, {name + plural: key for name, key in _SPELLINGS.items() for plural in ("", "s")})
_BUILT_OF = {
    "riprap": ("streambank_protection", "grade_stabilization", "waterway"),
    "culvert": ("stream_crossing", "access_road"),
    "tile": ("subsurface_drain", "underground_outlet"),
    "seeding": ("critical_area", "conservation_cover", "cover_crop"),
    "heavyuse": ("barnyard_runoff", "trail", "watering"),
}
"""Work that is a part of several practices. These are only offered, and never taken."""
_BY_SECTION = {section: key for key, (section, _, _) in _PRACTICES.items()}
_SECTION = re.compile(r"(?:(?:s\.|§)\s*)?(?:atcp\s*)?\b(50\.\d{1,3})\b", re.IGNORECASE)


def parse_practice(raw: object) -> str:
    """The key for `roof`, `Roofs`, `ATCP 50.84` or `50.84 Roofs`."""
    text = parse_text(raw)
    if not (match := _SECTION.search(text)):
        return PRACTICE_CHOICES.find(text) or _refuse(text)
    key = _BY_SECTION.get(match[1].ljust(len("50.70"), "0"))  # a spreadsheet drops the last zero
    if key is None:
        raise ValueError(
            f"{quoted(text)} is not the section of any practice that barnsite knows. Use its name, or other."
        )
    if (named := PRACTICE_CHOICES.find(_SECTION.sub("", text))) not in (None, key):
        both = "the section of " + choice(key) + " and the name of " + choice(named or "")
        raise ValueError(f"{quoted(text)} has " + both + ". Correct one of them.")
    return key


def _refuse(text: str) -> NoReturn:
    """It offers the practices that the text names in part or that its work may belong to, or else the nearest."""
    folded = fold(text)
    named = [key for name, key in _SPELLINGS.items() if fold(name) in folded]
    built = [key for work, keys in _BUILT_OF.items() if work in folded for key in keys]
    near = [] if built and not named else [_SPELLINGS[name] for name in nearest(text, _SPELLINGS)]
    if keys := dict.fromkeys([*named, *near] or built):
        offer = "Did you mean " + listed(map(choice, keys), "or") + "?"
    else:
        offer = "Give the practice's name in the rule or its section, such as 50.96. If it has none, use other."
    raise ValueError(f"{quoted(text)} is not one of the choices. " + offer)


def id_in_words(id_: str, practice: object) -> str:
    """An id that was made of a practice's name follows the practice, if that is changed."""
    follows = id_.replace(" ", "_") in NAMES and isinstance(practice, str) and practice in NAMES
    return spaced(str(practice) if follows else id_)
