"""Words that excuse something on a map from a question. Whatever they do not excuse is asked about."""

import re
from collections.abc import Iterable

_WORD = re.compile(r"[^\W\d_]{2,}")
_SAYS_NOTHING = re.compile(
    r"ex|exist|existing|exst|prop|proposed|new|old|future|the|and|of|to|be|remain|bldg|building|shed|site|plan|layer|"
    r"line|area|outline|edge|main|major|minor|majr|minr|north|south|east|west|farm|sq|sf|ft|gravel|overhead|buried"
)
_NO_LIVESTOCK = re.compile(
    r"farmhouse|home|residence|dwelling|garage|shop|workshop|office|machine|machinery|equipment|implement|tool|"
    r"grain|bin|fuel|propane|septic|garden|lawn|tree|wood|field|cropland|pasture|wetland|drive|driveway|road|lane|"
    r"parking|sidewalk|culvert|ditch|fence|contour|topo|spot|elev|elevation|survey|node|benchmark|boundary|bndy|"
    r"property|parcel|easement|setback|row|utility|util|electric|power|pole|ga|pipe|sign|arrow|scale|title|border|"
    r"legend|grid|text|note|label|anno|annotation|dim|dimension|defpoint|viewport"
)
_LARGEST_HOUSE_SQFT = 6_000
"""A larger one may be for poultry or hogs."""
_NOT_COUNTED = re.compile(
    r"(?i)no?|f|false|0|none|(non|not).*|.*\b(abandoned|filled|sealed|plugged|vacated|removed|monitoring)\b.*"
)
_NO_PUBLIC_ROAD = re.compile(r"(?i)\b(private|pvt|driveway|drive|trail|path|farm|field|rail(road)?)\b")
_PRIVATE_WELL = re.compile(r"(?i)\b(private|domestic|home|house|residen\w+|farm|barn|livestock|irrigation|non-?\w+)\b")
_PUBLIC_WELL = re.compile(r"(?i)\b(municipal|(?<!non-)(?<!non )community|village|city|utility|mobile)\b")
_OF_ANY_WELL = re.compile(r"wells?|water|no|ex|existing|new|old|north|south|east|west|[a-z]{2}")


def words_in(names: Iterable[str]) -> set[str]:
    return {word for name in names for word in _WORD.findall(name.casefold())}


def is_no_livestock_structure(names: Iterable[str], area_sqft: float) -> bool:
    """Only if every word that says anything says so: a machine shed is excused, and a shed or a calf shop is not."""
    words = {word.removesuffix("s") for word in words_in(names) if not _SAYS_NOTHING.fullmatch(word)}
    a_home = {"house"} if area_sqft <= _LARGEST_HOUSE_SQFT else set()
    return bool(words) and all(map(_NO_LIVESTOCK.fullmatch, words - a_home))


def is_rightly_left_out(key: str, cell: str) -> bool:
    """Whether a cell says that its road, well or water is not one to which a setback runs."""
    return bool(_NOT_COUNTED.fullmatch(cell) or (key == "roads" and _NO_PUBLIC_ROAD.search(cell)))


def may_be_a_community_well(cells: Iterable[str]) -> bool:
    """Whether a layer says something of a well, and not that it is private."""
    said = " ".join(cells)
    says_something = not all(map(_OF_ANY_WELL.fullmatch, words_in([said])))
    return bool(_PUBLIC_WELL.search(said)) or (says_something and not _PRIVATE_WELL.search(said))
