"""What the name of a structure suggests. That may raise a question, and it decides nothing."""

import re
from collections.abc import Collection, Mapping

from barnsite.siting.documents.structure import Construction, Kind, Structure

_NOUNS: Mapping[Kind, str] = {
    "feed_storage": r"bunkers?|silos?|(feed|silage|haylage|grain|hay|commodity) \w+",
    "waste_storage": r"(?<!test )pits?|lagoons?|slurrystore|ponds?|basins?|(?<!bulk )(?<!milk )tanks?|"
    r"(manure|waste|slurry|leachate|runoff) (storage( \w+)?|pond|tank|basin)",
    "animal_lot": r"feedlots?|barnyards?|(cow|heifer|calf|cattle|steer|animal|feed|dry|exercise) (lot|yard)s?",
    "housing": r"barns?|free ?stalls?|tie ?stalls?|housing|hutches",
}
KINDS_IN_WORDS: Mapping[Kind, str] = {
    "housing": "housing",
    "milking_parlor": "a milking parlor",
    "animal_lot": "an animal lot",
    "waste_storage": "waste storage",
    "feed_storage": "feed storage",
    "manure_pile": "a manure pile",
}
_LESS_IS_ASKED_OF: Mapping[Kind, Collection[Kind]] = {
    "waste_storage": KINDS_IN_WORDS.keys() - {"waste_storage"},
    "animal_lot": ("housing", "milking_parlor", "feed_storage", "manure_pile"),
    "feed_storage": ("housing", "milking_parlor", "manure_pile"),
    "housing": ("feed_storage", "manure_pile"),
}
_OF_ANY = (
    r"the|and|of|with|to|be|remain|built|ex|exist|existing|old|new|prop|proposed|planned|north|south|east|west|ft|sq|"
    r"sf|cu|cf|ac|acres?|el|elev|ffe|finished|floor|top|bottom|wide|long|deep|concrete|steel|area|structure|facility"
)
_OF_ANIMALS = r"livestock|animal|dairy|cows?|heifers?|calf|cattle|steers?|dry|head|hd"
_OF_ITS_KIND: Mapping[Kind, str] = {
    "housing": _OF_ANIMALS + r"|barn|housing|free|tie|stalls?|freestalls?|tiestalls?|row|building|bldg|addition",
    "milking_parlor": r"milking|milk|parlou?r|center|holding|building|bldg|addition",
    "animal_lot": _OF_ANIMALS + r"|feedlot|barnyard|lot|yard|feed|exercise|paved|earthen",
    "waste_storage": r"manure|waste|slurry|liquid|storage|pit|lagoon|pond|tank|basin|earthen|clay|hdpe|lined|liner|"
    r"gal|gallons?|mg|mol|berm|ramp|pump",
    "feed_storage": r"feed|silage|haylage|corn|storage|bunkers?|silos?|pad|paved|asphalt",
    "manure_pile": r"manure|headland|stack|stacking|pile|temporary",
}
"""With `_OF_ANY`, the words that may stand in a structure's caption without suggesting a second structure."""
_WORD = re.compile(r"[^\W\d_]{2,}")
_NOT_BUILT = re.compile(r"\b(proposed|planned|future|to be built)\b")
_NEW_WORK = re.compile(r"\b(new|add(ed|ition| on)?|exten[ds]\w*|expan[ds]\w*|enlarg\w*|phase|to be)\b")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_OF_EARTH = re.compile(r"\b(earth(en)?|dirt|clay|soil)\b")
_UNLINED = re.compile(r"\b(un ?lined|no liner)\b")
_OPEN = re.compile(r"\b(open|uncovered|lagoon|pond)\b")
_COVERED = re.compile(r"\b(covered|roofed)\b")
_OF_A_LIQUID = re.compile(r"\b(leachate|runoff) \w+$")
_DRAWN_AS_BUILT = {"ex", "exist", "existing", "old"}
_NEW_ON_A_LAYER = re.compile(r"(?i)^pr[-_ ]|[-_]pr$|^[a-z]{1,2}(-\w{4})+-[nf]$")
"""`PR-LAGOON` or, by the National CAD Standard's status of new or future work, `C-POND-N`."""
_OF_PROPERTY = re.compile(r"(?i)^[a-z]{1,2}-prop\b|\bprop\W*(line|corner)")
_ELSEWHERE = re.compile(
    r"(?i)\b((scrape|drain|pump|pipe|flow|haul|run|goe|push)\w* (off )?(in)?to|next to|near|beside|behind|"
    r"(north|south|east|west) of) [^,;.]*|\btest pits?"
)
_OF_A_MEASURE = re.compile(r"(?i)area|sq_?ft|id$|elev|length|width|perim|head|stalls")
_OF_A_FIGURE = re.compile(r"(?i)year|yr|built|depth|deep")
_OF_A_VOLUME = re.compile(r"(?i)(?<![a-z])(gal|cu_?ft|(mg|cf)(?![a-z]))")
_FIGURE = re.compile(r"\d[\d,]*\.?\d*")
_YES = ("y", "yes", "true", "x")
_OF_STATUS = re.compile(r"(?i)status|^exist")
_NOT_THERE = re.compile(
    r"(?i)(status|exist)\w*: (?!(ex|exist\w*|e|current|(as.?)?built|active|in use|old|none|null)\b)"
)
"""In a column of status, whatever does not say that a structure is there may say that it is not."""


def kind_called(name: str) -> Kind | None:
    """The kind of structure that a name ends with: `barn pit` is a pit, and `lagoon pump` is none."""
    words = _words(name)
    endings = {kind: found for kind, nouns in _NOUNS.items() if (found := re.search(rf"\b({nouns})$", words))}
    return min(endings, key=lambda kind: (endings[kind].start(), kind == "feed_storage"), default=None)


def speaks_of(name: str, kind: Kind) -> bool:
    """A `bunker leachate pond` only says where its liquid comes from."""
    words = _words(name)
    return kind in _NOUNS and bool(re.search(rf"\b({_NOUNS[kind]})\b", words)) and not _OF_A_LIQUID.search(words)


def stricter_kind_called(name: str, listed: Kind) -> Kind | None:
    """The kind that a name suggests, if that has standards to meet which the listed kind has not."""
    kind = kind_called(name)
    return kind if kind and listed in _LESS_IS_ASKED_OF[kind] and not speaks_of(name, listed) else None


def is_called_unbuilt(name: str) -> bool:
    return bool(_NOT_BUILT.search(_words(name)))


def may_be_new_work(name: str) -> bool:
    return bool(_NEW_WORK.search(_words(name)))


def is_called_open(name: str) -> bool:
    words = _words(name)
    return bool(_OPEN.search(words)) and not _COVERED.search(words)


def years_in(name: str) -> list[int]:
    return [int(year) for year in _YEAR.findall(name)]


def earth_called(name: str, construction: Construction) -> str | None:
    """The word by which a storage may be unlined earth, although it is listed as something better."""
    words = _words(name)
    found = _UNLINED.search(words)
    if construction in ("concrete", "steel") and construction not in words:
        found = found or _OF_EARTH.search(words)
    return found[0] if found and construction != "earthen_unlined" else None


def is_drawn_as_unbuilt(text: str, id_: str) -> bool:
    """A farmer's "new barn" may be twenty years old, but what a drawing calls new is yet to be built."""
    is_new = any(word == "prop" or may_be_new_work(word) for word in words_of(text) - words_of(id_))
    return is_new or is_called_unbuilt(text) or bool(_NOT_THERE.search(text) or _NEW_ON_A_LAYER.search(text))


def is_drawn_as_wholly_unbuilt(text: str) -> bool:
    """Not only as having new work, as "1998 addition", "to be expanded" and "existing, addition planned" are."""
    is_planned = is_called_unbuilt(text) and words_of(text).isdisjoint(_DRAWN_AS_BUILT)
    return is_planned or bool(_NEW_ON_A_LAYER.search(text))


def is_drawn_as_planned(text: str) -> bool:
    """The same of what may be no structure at all, so that `C-PROP` is a property line."""
    return is_drawn_as_unbuilt(_OF_PROPERTY.sub("", text), "")


def without_places(text: str) -> str:
    """A lot that is `scraped to pit` is no pit."""
    return _ELSEWHERE.sub("", text)


def as_said(column: str, cell: str) -> str:
    """A cell of a map layer, with its column where it means nothing alone."""
    if cell.casefold() in _YES:
        return column
    if cell.casefold() in ("n", "no", "false") and re.search(r"(?i)line[rd]", column):
        return "no liner"
    if _FIGURE.fullmatch(cell) and (unit := _OF_A_VOLUME.search(column)):
        return f"{cell} {unit[0].replace('_', ' ')}"
    if cell[:1].isdigit() and _OF_A_FIGURE.search(column):
        return f"{column}: {cell}"
    if cell.replace(".", "").isdigit() and _OF_A_MEASURE.search(column):
        return ""
    return f"{column}: {cell}" if cell and _OF_STATUS.search(column) else cell


def describes(text: str, it: Structure) -> bool:
    """Whether every word of a text fits a structure, so that it need not be of another."""
    words = words_of(text) - words_of(it.id)
    if it.status == "existing" and is_drawn_as_unbuilt(text, it.id):
        return False
    if it.status == "new" and words & _DRAWN_AS_BUILT:
        return False
    return all(re.fullmatch(f"{_OF_ANY}|{_OF_ITS_KIND[it.kind]}", word) for word in words)


def without_status(text: str) -> str:
    """`PROPOSED FREESTALL` is the freestall."""
    return re.sub(r"(?i)\b(ex|exist|existing|new|prop|proposed|planned)\b", "", text)


def words_of(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _words(name: str) -> str:
    return " ".join(_WORD.findall(name.casefold()))
