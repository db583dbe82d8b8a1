"""Whether the name beside a typed distance may be that of another kind of feature, which reaches farther."""

import re
from collections.abc import Mapping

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


def may_be_other(target: Target, name: str) -> bool:
    """A well or a line is commonly called after a neighbor, so there a name that says nothing raises no doubt."""
    words = " ".join(re.findall(r"[^\W_]+", name.casefold()))
    if target == "navigable_stream":
        return not _ONLY_A_STREAM.fullmatch(words)
    return bool(_LIKE_THE_OTHER[target].search(words))
