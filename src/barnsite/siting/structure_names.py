"""What the name of a structure suggests. That may raise a question, and it decides nothing."""

import re
from collections.abc import Mapping

from barnsite.siting.documents.structure import Kind

_NOUNS: Mapping[Kind, str] = {
    "feed_storage": r"bunkers?|silos?|(feed|silage|haylage|grain|hay|commodity) \w+",
    "waste_storage": r"pits?|lagoons?|slurrystore|(manure|waste|slurry) (storage( \w+)?|pond|tank|basin)",
    "animal_lot": r"feedlots?|barnyards?|(cow|heifer|calf|cattle|steer|animal|feed|dry|exercise) (lot|yard)s?",
    "housing": r"barns?|free ?stalls?|tie ?stalls?|housing|hutches",
}
_WORD = re.compile(r"[^\W\d_]{2,}")
_NOT_BUILT = re.compile(r"\b(proposed|planned|future|to be built)\b")


def kind_called(name: str) -> Kind | None:
    """The kind of structure that a name ends with: `barn pit` is a pit, and `lagoon pump` is none."""
    words = _words(name)
    endings = {kind: found for kind, nouns in _NOUNS.items() if (found := re.search(rf"\b({nouns})$", words))}
    return min(endings, key=lambda kind: (endings[kind].start(), kind == "feed_storage"), default=None)


def speaks_of(name: str, kind: Kind) -> bool:
    return kind in _NOUNS and bool(re.search(rf"\b({_NOUNS[kind]})\b", _words(name)))


def is_called_unbuilt(name: str) -> bool:
    return bool(_NOT_BUILT.search(_words(name)))


def _words(name: str) -> str:
    return " ".join(_WORD.findall(name.casefold()))
