"""Whether the name beside a typed distance says more than which feature of its kind is meant."""

import re
from collections.abc import Mapping

from barnsite.core.words import split_words
from barnsite.siting.documents.distances import Target

MISTAKEN_FOR: Mapping[Target, Target] = {
    "navigable_stream": "navigable_lake",
    "private_well": "community_well",
    "property_line": "road",
}
_ONLY_A_STREAM = re.compile(
    r"(.* )?(river|creek|cr|brook|branch|fork|stream|run|ditch|tributary)( \d+)?( ?(north|south|east|west))*"
    r"|( ?(north|south|east|west|nearest))*"
)
_LIKE_THE_OTHER: Mapping[Target, re.Pattern[str]] = {
    "private_well": re.compile(r"\b(muni\w*|(?<!non )(community|public)|village|city|town|utility|mobile|district)\b"),
    "property_line": re.compile(r"\b(road|rd|street|ave|avenue|highway|hwy|cth|sth|right of way|row|r o w)\b"),
}
_A_LABEL = re.compile(r"(\w+( |$)){0,4}")
_PART_OF_A_NAME = re.compile(
    r"\b((town|village|city|north|south|east|west) of|(\w+ )?(branch|fork|tributary) (of|to)|s)\b"
)
_OF_A_TAPE = re.compile(r"\b(of|to|from|cent(er|re)(line)?|middle|cl)\b(?! (branch|fork|creek|river|lake|well))")


def says_how_it_was_measured(name: str) -> bool:
    """A name of a few words is only a label. A phrase may say where the tape began or ended."""
    words = _words(_PART_OF_A_NAME.sub(" ", _words(name)))
    return not _A_LABEL.fullmatch(words) or bool(_OF_A_TAPE.search(words))


def may_be_other(target: Target, name: str) -> bool:
    """A well or a line is commonly called after a neighbor, so there a name that says nothing raises no doubt."""
    words = _words(name)
    if target == "navigable_stream":
        return not _ONLY_A_STREAM.fullmatch(words)
    return bool(_LIKE_THE_OTHER[target].search(words))


def _words(name: str) -> str:
    return " ".join(split_words(name))
