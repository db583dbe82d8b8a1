"""Practices as counties write them: by an NRCS code, a usual name, or both.

The codes and the names beside them are model-recalled from NRCS's list of national practice standards. A code that
serves several of the state's practices, such as 561 for heavy use protection, is left for the county to explain.
"""

import re

from barnsite.core.parsers import Choices
from barnsite.costshare.practices import parse_practice
from barnsite.files.ledger.cover_crops import is_a_cover_crop

_NRCS = {
    "manure_storage": ("313", "waste storage, manure pit"),
    "manure_storage_closure": (
        "360",
        "waste facility closure, manure storage abandonment, pit abandonment, pit closure",
    ),
    "barnyard_runoff": ("", "barnyard runoff system"),
    "access_road": ("560", "access rd"),
    "trail": ("575", "trails and walkways, cattle lane"),
    "conservation_cover": ("327", ""),
    "crop_rotation": ("328", ""),
    "contour_farming": ("330", ""),
    "cover_crop": ("340", "cover cropping"),
    "critical_area": ("342", "critical area seeding"),
    "diversion": ("362", "clean water diversion"),
    "windbreak": ("380", "shelterbelt"),
    "filter_strip": ("393", ""),
    "grade_stabilization": ("410", "grade stab, grade stab structure"),
    "fencing": ("382", ""),
    "watering": ("614", "watering facility"),
    "nutrient_management": ("590", "nutrient management planning, nutrient mgmt, nutrient mgmt plan, nutrient plan"),
    "pesticide_management": ("595", "pest management"),
    "prescribed_grazing": ("528", "managed grazing, rotational grazing"),
    "residue_management": ("329 345", "reduced till, residue and tillage management"),
    "riparian_buffer": ("390 391", "riparian forest buffer, riparian herbaceous cover"),
    "roof": ("367", "roofs and covers"),
    "roof_runoff": ("558", "roof runoff structure, gutter"),
    "sediment_basin": ("350", ""),
    "sinkhole": ("527", "karst sinkhole treatment"),
    "streambank_protection": (
        "580",
        "streambank stabilization, shoreline stabilization, streambank, streambank riprap, shoreline riprap",
    ),
    "stream_crossing": ("578", "cattle crossing, livestock crossing, creek crossing"),
    "stripcropping": ("585", "contour stripcropping"),
    "subsurface_drain": ("606", ""),
    "terrace": ("600", ""),
    "underground_outlet": ("620", ""),
    "waste_transfer": ("634", "manure transfer"),
    "wastewater_strip": ("635", "vegetated treatment area"),
    "water_sediment_basin": ("638", "water sediment control basin"),
    "waterway": ("412", "grass waterway"),
    "well_decommissioning": ("351", "well closure, well sealing"),
    "wetland_restoration": ("657 658 659", "wetland scrape, wetland creation, wetland enhancement"),
}
_BY_CODE = {code: key for key, (codes, _) in _NRCS.items() for code in codes.split()}
_BY_NAME = Choices(
    _NRCS,
    {
        name + end: key
        for key, (_, names) in _NRCS.items()
        for name in filter(None, names.split(", "))
        for end in ("", "s")
    },
)
_CODE = re.compile(r"(?i)(?:\b(?:nrcs|cps|code|std)\W*)*(?<![\d.])([3-6]\d\d)(?![\d.]\d|\d)")


def find_practice(text: str) -> str | None:
    """None too if the code is of one practice and the name of another, or of none."""
    if key := _named(text):
        return key
    codes, name = _CODE.findall(text), _CODE.sub(" ", text)
    if len(codes) != 1:
        return None
    coded = _BY_CODE.get(codes[0])
    if not any(map(str.isalpha, name)):
        return coded
    return key if (key := _named(name)) and coded in (None, key) else None


def is_a_bare_code(text: str) -> bool:
    return _CODE.fullmatch(text) is not None


def _named(text: str) -> str | None:
    if is_a_cover_crop(text):
        return "cover_crop"
    try:
        return _BY_NAME.find(text) or parse_practice(text)
    except ValueError:
        return None
