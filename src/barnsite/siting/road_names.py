"""Whether the name beside a typed distance is a road's and no more."""

import re

from barnsite.core.words import split_words

_SIDE = r"(north|south|east|west|[nsew])"
_A_ROAD = re.compile(
    r"(\w+ ){0,3}(rd|road|st|street|ave|avenue|ln|lane|dr|drive|ct|court|trail|way|blvd|hwy|highway)"
    r"|((us|state|county|co|town|trunk|hwy|highway|road|rd|route|cth|sth|ush|cr|wi|wis|i|interstate) ?)+"
    r"(\d+|[a-z]{1,3})"
    r"|\w+"
)
_A_PART = re.compile(r"\b(of|to|from|at)\b|(cent(er|re) ?line|middle|pavement|shoulder|ditch|\bc ?l|cent(er|re))$")
_THE_EDGE = re.compile(r"\b(right of way|r ?o ?w|r w)( line| edge)?$")


def is_only_a_road(name: str) -> bool:
    words = " ".join(split_words(name))
    bare = re.sub(rf" {_SIDE}$", "", words)
    return bool(_THE_EDGE.search(bare) or (_A_ROAD.fullmatch(bare) and not _A_PART.search(bare)))
