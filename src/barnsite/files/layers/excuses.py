"""Names that excuse something on a drawing from a question. Whatever they do not excuse is asked about."""

import re
from collections.abc import Iterable, Sequence
from itertools import filterfalse

from barnsite.core.parsers import SQFT_PER_ACRE
from barnsite.core.words import split_words
from barnsite.files.layers.shorthand import in_full
from barnsite.siting.written_distances import distances_in

A_WELL = re.compile(r"(?i)(?<![a-z])wells?(?![a-z])(?![ _-](drained|recharge))")
_WORD = re.compile(r"[^\W\d_]{2,}")
_SAYS_NOTHING = re.compile(
    r"ex|exist|existing|exst|prop|proposed|new|old|future|the|and|of|to|be|remain|bldg|building|shed|site|plan|layer|"
    r"line|area|outline|edge|main|major|minor|majr|minr|north|south|east|west|farm|sq|sf|ft|gravel|overhead|buried|"
    r"for|no|yes|true|false|none|null|other|steel|metal|concrete"
)
_ON_PAPER = re.compile(
    r"contour|topo|spot|elev|elevation|survey|node|benchmark|boundary|bndy|property|parcel|easement|setback|row|"
    r"arrow|scale|title|border|legend|grid|text|note|label|anno|annotation|dim|dimension|defpoint|viewport"
)
_NO_LIVESTOCK = re.compile(
    r"farmhouse|home|residence|dwelling|garage|shop|workshop|office|machine|machinery|equipment|implement|tool|"
    r"grain|bin|fuel|propane|septic|garden|lawn|tree|wood|field|cropland|pasture|wetland|drive|driveway|road|lane|"
    r"parking|sidewalk|culvert|ditch|fence|utility|util|electric|power|pole|ga|pipe|sign|tractor|truck|"
    r"erosion|silt|" + _ON_PAPER.pattern
)
_NO_BOUNDARY = re.compile(
    r"contour|cont|topo|index|intermediate|spot|elev|elevation|grade|grading|grad|slope|toe|top|berm|swale|breakline|"
    r"tin|surface|arrow|scale|title|ttlb|sheet|border|frame|legend|grid|text|note|label|anno|annotation|dim|dimension|"
    r"defpoint|viewport|section|match|hatch|fence|fenc|silt|gate|drive|driveway|drwy|lane|parking|sidewalk|culvert|"
    r"utility|util|electric|elec|power|powr|pole|ga|pipe|pipeline|tile|transfer|manure|sewer|septic|phone|fiber|"
    r"cable|underground|easement|esmt|tree|wood|field|cropland|pasture|lawn|garden|farmhouse|house|home|garage|shop|"
    r"office|machine|machinery|equipment|grain|bin|wall|roof|apron|disturbance|construction|limit|farmstead|yard|"
    r"residence|dwelling|workshop|implement|tool|tractor|truck|fuel|propane|erosion|benchmark|treeline"
)
_A_TAPE = re.compile(r"(?i)[\d,.]+ ?(ft\.?|feet|') (to|from) .*")
"""As in "600 ft to west line"."""
_A_HOME = re.compile(
    r"\b((farm)?houses?|hse|homes?|residen\w+|dwellings?|apartments?|church|school|daycare|high use|neighbou?rs?$)\b"
)
_NO_HOME = re.compile(
    r"barn|shed|silo|bin|garage|lagoon|pit|bunker|feedlot|tank|well|pond|lake|creek|stream|river|sinkhole|tree|wood|"
    r"field|cropland|pasture|wetland|drive|driveway|culvert|ditch|fence|utility|power|pole|pipe|sign|erosion|silt|"
    r"corner|iron|bm|" + _ON_PAPER.pattern
)
_A_BUILDING = {"bldg", "building", "shed"}
_STANDS = re.compile(
    r"bldg|building|shed|barn|(farm|milk|pump|green)?house|hse|home|residence|dwelling|cabin|garage|(work)?shop|office|"
    r"parlou?r|freestall|stable|coop|granary|silo|bin|bunker|tank|church|school"
)
_DOES_NOT_STAND = re.compile(
    r"demo|demolish(ed)?|demolition|removed?|removal|razed?|former|envelope|setback|offset|buffer|future|hatch|patt|"
    r"drive(way)?|parking|yard|lawn|garden|field|pasture"
)
_A_SETBACK = re.compile(
    r"(\w+ )*(setback|offset|buffer)s?( ((line|area|zone|limit|strip)s?|required|min|minimum|ft|typ))*( from .*)?|"
    r"setbacks? .*"
)
_A_PUBLIC_WAY = re.compile(
    r"\b(cth|sth|ush|hwy|highway|interstate|right of way|(?<!non )(?<!not )navigable|"
    r"(town|township|twp|county|co|state|public|village|city) (road|rd|street|st|trunk|lane|ln|drive|dr))\b"
)
_A_KIND_OF_WAY = re.compile(r"road|rd|street|st|avenue|ave|lane|ln|drive|dr|brook|branch")
_OF_ANY_WAY = re.compile(
    r"cth|sth|ush|hwy|highway|interstate|right|way|town|township|twp|county|co|state|public|village|city|trunk|cl|"
    r"centerline|rw|row|navigable|water|stream|creek|river|paved|asphalt|pavement|shoulder|" + _A_KIND_OF_WAY.pattern
)
_OF_A_FARM_LANE = re.compile(r"acces|haul|service|entrance|cattle|cow|feed|milk|barn|dirt|stone|temporary|temp")
_NOT_THE_WAY_ITSELF = {"to", "from", "setback", "offset", "buffer", "private", "pvt", "vacated"}
_OF_TWO_THINGS = re.compile(r"(?i)[&+]|\b(and|or|no|not|with|without|in|inside|within|on|at|by|near|behind|over)\b")
"""A name with one of these, as "Cabin by the lake", is not told by its last word."""
_WET_GROUND = re.compile(r"wetland|flood|floodplain|floodway|plain|fema|zone|yr|year|delineated|mapped")
_A_WET_PLACE = re.compile(r"wetland|flood(plain|way|zone|$)|marsh(es)?$|swamp")
_OPEN_GROUND = re.compile(r"field|cropland|pasture|lawn|garden|grade|grading|index|disturbance|limit|silt|fence")
_OF_LAND = re.compile(r"prop|line|lot|owner|land|project|csm|pl|rw|rway|road|" + _ON_PAPER.pattern)
_OF_A_PLAN = re.compile(
    r"rd|st|ave|hwy|highway|county|town|state|cth|sth|ush|right|way|cl|centerline|el|ffe|bm|inv|typ|min|max|ac|acre|"
    r"feet|in|dia|cmp|pvc|hdpe|iron|found|corner|from|at|with|by|see|detail|view|date|drawn|not|gras|corn|crop|well|"
    r"safety|warning"
)
_A_FIXTURE = re.compile(r"fence|gate|sign|pipe|pipeline|ramp|apron|door|fan|gutter|downspout|curb|marker|bollard|drive")
_OF_A_FIXTURE = re.compile(
    r"safety|warning|silt|chain|link|transfer|manure|pvc|hdpe|dia|typ|inv|acces|roof|level|mol|with|see|detail"
)
_OF_THE_GROUND = re.compile(r"contour|topo|spot|elev|elevation|node|survey|point|grade|grading|grad")
_A_LEVEL = re.compile(r"[x+]? ?\d{3,4}(\.\d+)?")
_A_PLAIN_CAPTION = re.compile(
    r"((ex|exist|existing|prop|proposed|new) )?("
    r"alfalfa|(alfalfa|hay|soybean|bean) field|top ?soil (stock ?)?pile|((stone|rock) )?tracking pad|(rock )?rip ?rap|"
    r"grass(ed)? waterway|seed (and )?mulch|flow|transformer|(lp|lp gas|propane|fuel|diesel) tank|mail ?box|"
    r"(yard )?light( pole)?|tree ?line)s?( typ)?"
)
_OF_THE_SURVEY_GRID = re.compile(
    r"(([ns][ew]|[nsew])( ?1 [24])? (of (the )?)?)*sec(tion)? ?\d+( t ?\d+ ?n)?( r ?\d+ ?[ew])?"
)
"""As in "SW 1/4 SEC 12 T13N R4W"."""
_HARMLESS_WITH_OTHERS = {"manure", "lot", "yard"}
"""As in "manure pipe" or "lot line"."""
_LARGEST_PEN_SQFT = 5 * SQFT_PER_ACRE
_LARGEST_HOUSE_SQFT = 6_000
"""A larger one may be for poultry or hogs."""
_BOOKKEEPING = re.compile(
    r"(?i)^(stroke|fill|marker|icon|style|colou?r|shape_|creat|edit|last_edit|global_?id|u?u?id$|guid|altitude|"
    r"tessellate|extrude|visibility|timestamp|date(?!.*(built|constr))|owner|source|author)"
)
_OTHER_THINGS = re.compile(r"structure|building|barn|neighbor|house|residence|well|stream|creek|river|lake|navigable")
_ONLY_A_BACKDROP = re.compile(
    r"contour|topo|spot|elev|elevation|index|soil|benchmark|annotation|anno|dimension|grid|township|section|quarter|"
    r"plss|county|tree|driveway"
)
_KINDS = {
    "roads": re.compile(r"(?i)\b(roads?|highways?|streets?)\b"),
    "private_wells": A_WELL,
    "community_wells": re.compile(r"(?i)\b(muni\w*|community|public|village|city)\b.*\bwells?\b"),
    "navigable_lakes": re.compile(r"(?i)\b(lakes?|flowages?)\b"),
    "navigable_streams": re.compile(r"(?i)\b(streams?|creeks?|rivers?)\b"),
    "neighbors": re.compile(r"(?i)\b(neighbou?r|hous|home|residen|dwelling|building|church|school|high use)\w*"),
}


def words_in(names: Iterable[str]) -> set[str]:
    return {word for name in names for word in _WORD.findall(in_full(name))}


def _telling(names: Iterable[str]) -> set[str]:
    return {word.removesuffix("s") for word in words_in(names) if not _SAYS_NOTHING.fullmatch(word)}


def says_anything(names: Iterable[str]) -> bool:
    return bool(_telling(names))


def _is_a_setback(name: str) -> bool:
    return bool(_A_SETBACK.fullmatch(" ".join(_WORD.findall(in_full(name))))) and not _OF_TWO_THINGS.search(name)


def is_no_boundary(names: Sequence[str], *, is_closed: bool) -> bool:
    """Whether a line is plainly no property line, road or water. A wetland's closed outline is judged as an area."""
    words = _telling(filterfalse(_is_a_setback, names))
    if names and not is_closed and all(map(_A_TAPE.fullmatch, names)):
        return True
    if {"border", "farm"} <= words_in(names):
        return False
    if not words:
        return says_anything(names) or not words_in(names).isdisjoint(_A_BUILDING)
    return all(_NO_BOUNDARY.fullmatch(word) or (is_closed and _WET_GROUND.fullmatch(word)) for word in words)


def names_a_public_way(text: str) -> bool:
    """Whether a label is that of a road or a water, as "CTH P" and "Moe Lane" are and "Field road" is not."""
    words = _WORD.findall(in_full(text))
    if not _NOT_THE_WAY_ITSELF.isdisjoint(words):
        return False
    own = (word for word in proper_words(text) if not (_NO_BOUNDARY.fullmatch(word) or _OF_A_FARM_LANE.fullmatch(word)))
    return bool(_A_PUBLIC_WAY.search(" ".join(words))) or (any(map(_A_KIND_OF_WAY.fullmatch, words)) and any(own))


def names_wet_ground(text: str) -> bool:
    """Whether a label is that of a wetland or a floodplain, as "Wetland setback" and "No wetlands" are not."""
    words = _WORD.findall(in_full(text))
    return any(map(_A_WET_PLACE.match, words)) and {*_NOT_THE_WAY_ITSELF, "no", "not"}.isdisjoint(words)


def proper_words(name: str) -> set[str]:
    """Those that tell one road or water from another."""
    return set(filterfalse(_OF_ANY_WAY.fullmatch, _telling([name])))


def is_no_wet_ground(names: Iterable[str]) -> bool:
    """Whether nothing is said of an area but that it is somebody's land, or something harmless."""
    words = _telling(filterfalse(_is_a_setback, names))
    return all(_NO_BOUNDARY.fullmatch(w) or _OF_LAND.fullmatch(w) for w in words)


def may_be_a_pen(names: Iterable[str], area_sqft: float) -> bool:
    """A fence does not say what it encloses."""
    return _telling(names) == {"fence"} and area_sqft <= _LARGEST_PEN_SQFT


def is_no_livestock_structure(names: Sequence[str], area_sqft: float) -> bool:
    """Only if every word that says anything says so: a machine shed is excused, and a shed or a calf shop is not."""
    words = _telling(names) - ({"pole"} if words_in(names) & _A_BUILDING else set())  # that is how it is built
    a_home = {"house"} if area_sqft <= _LARGEST_HOUSE_SQFT else set()
    return bool(words) and all(map(_NO_LIVESTOCK.fullmatch, words - a_home))


def is_called_a_home(text: str) -> bool:
    return bool(_A_HOME.search(" ".join(_WORD.findall(text.casefold()))))


def is_no_home(names: Sequence[str]) -> bool:
    """Whether every name that says anything ends in something that nobody lives in, as "Olson's barn" does."""
    words = ([word for word in _WORD.findall(in_full(name)) if word == "shed" or _telling([word])] for name in names)
    last = [each[-1].removesuffix("s") for each in words if each]
    says_more = any(is_called_a_home(name) or _OF_TWO_THINGS.search(name) for name in names if says_anything([name]))
    return bool(last) and all(map(_NO_HOME.fullmatch, last)) and not says_more


def is_a_harmless_text(text: str) -> bool:
    """Whether every word of a text on a drawing is of something that holds no animals, manure or feed."""
    words, harmless = _telling([text]), (_NO_LIVESTOCK, _NO_BOUNDARY, _OF_LAND, _OF_A_PLAN, _WET_GROUND)
    if not words:
        return words_in([text]).isdisjoint(_A_BUILDING)
    if words <= _HARMLESS_WITH_OTHERS and "line" not in words_in([text]):
        return False
    return _is_a_setback(text) or all(any(each.fullmatch(word) for each in harmless) for word in words)


def is_a_plain_caption(text: str) -> bool:
    """Whether a whole text is a usual one of a plan. That excuses the text, and no line or outline beside it."""
    words = " ".join(split_words(text))
    return bool(_A_PLAIN_CAPTION.fullmatch(words) or _OF_THE_SURVEY_GRID.fullmatch(words))


def is_beside_the_point(text: str, cad_layer: str) -> bool:
    """Whether a text on a structure is only the figure of a contour, or names a fixture such as a pipe or a gate."""
    if _A_LEVEL.fullmatch(text):
        return any(map(_OF_THE_GROUND.fullmatch, _telling([cad_layer])))
    words = _telling([text])
    fixtures = set(filter(_A_FIXTURE.fullmatch, words))
    is_a_fixture = bool(fixtures) and all(map(_OF_A_FIXTURE.fullmatch, words - fixtures))
    return is_a_fixture and not any(distances_in(text))


def is_only_on_paper(names: Iterable[str]) -> bool:
    """Whether a line is a contour, a boundary or the like, so that the labels within it are not its own."""
    words = _telling(names)
    return bool(words) and all(map(_ON_PAPER.fullmatch, words))


def is_open_ground(names: Iterable[str]) -> bool:
    """Whether an outline is only on paper, or of land on which nothing stands."""
    words = _telling(filterfalse(_is_a_setback, said := list(names)))
    is_open = (_ON_PAPER.fullmatch(word) or _OPEN_GROUND.fullmatch(word) for word in words)
    return says_anything(said) and all(is_open) and words_in(said).isdisjoint(_A_BUILDING)


def is_called_a_building(names: Iterable[str]) -> bool:
    """Whether an outline is of a building that is to stay, as "Shed to be removed" and "Barn drive" are not."""
    words = {form for word in words_in(names) for form in (word, word.removesuffix("s"))}
    return any(map(_STANDS.fullmatch, words)) and not any(map(_DOES_NOT_STAND.fullmatch, words))


def may_describe(column: str) -> bool:
    """Whether a column may say what a feature is, and not how it is drawn or who drew it."""
    return not _BOOKKEEPING.search(column)


def is_a_folder_of_other_things(key: str, folder: str) -> bool:
    """Whether all the words of a folder's name are of other things than a layer's own kind."""
    words = _telling([folder])
    is_other = (_OTHER_THINGS.fullmatch(word) or _NO_LIVESTOCK.fullmatch(word) for word in words)
    return bool(words) and all(is_other) and not names_its_kind(key, folder)


def names_its_kind(key: str, name: str) -> bool:
    return bool(_KINDS[key].search(" ".join(_WORD.findall(name))))


def kinds_named(name: str) -> frozenset[str]:
    """The keys of the layers whose kind a name speaks of."""
    return frozenset(key for key in _KINDS if names_its_kind(key, name))


def is_a_harmless_layer(name: str) -> bool:
    words = _telling([name])
    return bool(words) and all(map(_ONLY_A_BACKDROP.fullmatch, words))
