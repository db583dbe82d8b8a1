"""The distances that a text on a drawing may give. They may raise a question, and they decide nothing."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce

from barnsite.siting.documents.distances import Target

FEET_IN_WORDS = re.compile(
    r"(?i)(?<![\w.,])(\d[\d,]*(?:\.\d+)?)[ -]?(?:(?:ft|feet|foot)\b|['\u2019\u2032])"
    r"(?! ?(x|by|wide|long|deep|high|tall)\b)"
)
_CLAUSE_END = re.compile(r"(?i)(?<!\bft)(?<!\bprop)(?<!\bdist)(?<!\b\w)[.,] |;| and ")
_OF_A_DISTANCE = re.compile(r"(?i)\b(to|from|off|dist\w*|away|(north|south)?(east|west)|north|south)\b|[=:]")
_FILLING = re.compile(r"(?i)\b(line|setback|ft|feet|nearest)\b")
_TO = re.compile(r"(?i)\W*(?:\w+ )?(?:to|from|off) (?!the (?:north|south|east|west)+(?:\W*$| to | of ))(.+)")
"""What a distance runs to, unless that is only a direction."""
_CALLED: Mapping[Target, re.Pattern[str]] = {
    "property_line": re.compile(r"(?i)\b(p\W?l|property|(prop|lot)\W*line|boundary)\b"),
    "road": re.compile(r"(?i)\b(r\W?o?\W?w|right.of.way|road|rd|hwy|highway)\b"),
    "private_well": re.compile(r"(?i)\bwell\b"),
}
_NO_SETBACK = re.compile(
    r"(?i)\b(floor|bottom|top|grade|bedrock|groundwater|table|ridge|eave|wall|apron|drive\w*|tree|pole|shop|shed|"
    r"house|home|residence|neighbou?r|creek|stream|river|lake|wetland)s?\b"
)


@dataclass(frozen=True, slots=True)
class WrittenDistance:
    clause: str
    feet: float
    targets: tuple[Target, ...]
    """What it may run to."""
    to: str = ""
    """The words for that, if they name no kind of feature."""


def targets_called(text: str) -> tuple[Target, ...]:
    return tuple(target for target, words in _CALLED.items() if words.search(text))


def distances_in(text: str) -> Iterator[WrittenDistance]:
    """One that runs to something unfamiliar, such as a fence or a corner, may run to a property line or a road."""
    for clause in filter(_OF_A_DISTANCE.search, _CLAUSE_END.split(text)):
        called = targets_called(clause)
        for found in FEET_IN_WORDS.finditer(clause):
            feet, to = float(found[1].replace(",", "")), _TO.match(clause, found.end())
            if called:
                yield WrittenDistance(clause, feet, called)
            elif to and not _NO_SETBACK.search(to[1]):
                yield WrittenDistance(clause, feet, ("property_line", "road"), to[1])


def without_distances(text: str) -> str:
    """A text, less the words that give a distance to a property line, a road or a well."""
    for clause in {each.clause for each in distances_in(text) if not each.to}:
        text = text.replace(clause, _besides(clause))
    return text


def _besides(clause: str) -> str:
    patterns = (FEET_IN_WORDS, *_CALLED.values(), _OF_A_DISTANCE, _FILLING)
    return reduce(lambda rest, pattern: pattern.sub(" ", rest), patterns, clause)


def with_its_unit(column: str, cell: str) -> str:
    """A cell as a text that `distances_in` can read, as in `PROP LINE: 240 ft`."""
    heading = column.replace("_", " ")
    is_in_feet = re.fullmatch(r"[\d,.]+", cell) and not _besides(heading).strip()
    return f"{heading}: {cell}{' ft' * bool(is_in_feet)}" if column else cell
