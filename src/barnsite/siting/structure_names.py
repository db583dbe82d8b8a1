"""What the name of a structure suggests. That may raise a question, and it decides nothing."""

import re
from collections.abc import Mapping

from barnsite.siting.documents.structure import Construction, Kind

_NOUNS: Mapping[Kind, str] = {
    "feed_storage": r"bunkers?|silos?|(feed|silage|haylage|grain|hay|commodity) \w+",
    "waste_storage": r"pits?|lagoons?|slurrystore|ponds?|basins?|(?<!bulk )(?<!milk )tanks?|"
    r"(manure|waste|slurry|leachate|runoff) (storage( \w+)?|pond|tank|basin)",
    "animal_lot": r"feedlots?|barnyards?|(cow|heifer|calf|cattle|steer|animal|feed|dry|exercise) (lot|yard)s?",
    "housing": r"barns?|free ?stalls?|tie ?stalls?|housing|hutches",
}
_WORD = re.compile(r"[^\W\d_]{2,}")
_NOT_BUILT = re.compile(r"\b(proposed|planned|future|to be built)\b")
_NEW_WORK = re.compile(r"\b(new|add(ed|ition| on)?|exten[ds]\w*|expan[ds]\w*|enlarg\w*|phase|to be)\b")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_OF_EARTH = re.compile(r"\b(earth(en)?|dirt|clay|soil)\b")
_UNLINED = re.compile(r"\b(un ?lined|no liner)\b")
_OPEN = re.compile(r"\b(open|uncovered|lagoon|pond)\b")
_COVERED = re.compile(r"\b(covered|roofed)\b")
_OF_A_LIQUID = re.compile(r"\b(leachate|runoff) \w+$")


def kind_called(name: str) -> Kind | None:
    """The kind of structure that a name ends with: `barn pit` is a pit, and `lagoon pump` is none."""
    words = _words(name)
    endings = {kind: found for kind, nouns in _NOUNS.items() if (found := re.search(rf"\b({nouns})$", words))}
    return min(endings, key=lambda kind: (endings[kind].start(), kind == "feed_storage"), default=None)


def speaks_of(name: str, kind: Kind) -> bool:
    """A `bunker leachate pond` only says where its liquid comes from."""
    words = _words(name)
    return kind in _NOUNS and bool(re.search(rf"\b({_NOUNS[kind]})\b", words)) and not _OF_A_LIQUID.search(words)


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


def _words(name: str) -> str:
    return " ".join(_WORD.findall(name.casefold()))
