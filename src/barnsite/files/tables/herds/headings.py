"""What the headings and titles of a herd list say: which column is which, and which herd a count is of."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import lru_cache

from barnsite.core.words import fold
from barnsite.files.tables.rows import OTHER_SCALE
from barnsite.siting.documents.animals import is_animal


class HerdStage(Enum):
    EXISTING = "existing"
    PROPOSED = "proposed"
    ADDED = "added"
    """The difference between the two."""
    MIXED = "mixed"
    """Words for more than one of these, as in "Existing and proposed" or "Proposed expansion"."""


_STAGE_WORDS = {
    HerdStage.EXISTING: re.compile(
        r"\b((pre|prior to)( the)? expansion|exist(ing)?|current(ly)?|present|now|today|before|baseline|actual)\b"
    ),
    HerdStage.PROPOSED: re.compile(
        r"\b((post|with)( the)? expansion|propos(ed|al)|planned|projected|future|expanded|after|build ?out)\b"
    ),
    HerdStage.ADDED: re.compile(r"\b(addition(s|al)?|added|adding|increase|change|difference|extra|more)\b"),
}
_PERHAPS_ADDED = re.compile(r"\b(proposed|planned) (new|expansion)\b")
_ONLY_THE_NEW = re.compile(
    r"((proposed|planned|herd) )?(expansion|new)( (head|hd|count|numbers?|qty|quantity|animals|livestock|stock|cows))*"
    r"|(head|animals) (new|(for|in) (the )?expansion)"
)
"""A whole heading or title. A longer one, such as "Smith Dairy expansion", names the project and not its part."""
_FARMS_NAME = re.compile(r"^.*\b(farms?|dairy|llc|inc)\b")
_OF_A_WHOLE_HERD = re.compile(
    r"(\b(the|of|in|as|at|for|herds?|animals?|livestock|stock|head|hd|headcount|counts?|numbers?|no|qty|quantity|size|"
    r"inventory|census|list|totals?|max|maximum|peak|all|whole|conditions?|operation|expansion|plan|year|sheet\d*|"
    r"worksheet|units?|facility|siting|application|cattle|cows|swine|hogs|pigs|poultry|birds|flock|\d+)\b|[#/ ])*"
)
_A_HERD = re.compile(r"\b(herd|flock|inventory|animal (units|numbers))\b")
_A_PART_OF_A_FARM = re.compile(r"\b(barn|freestall|shed|building|house|pen|lot|site|phase|new|heifer|calf)s?\b")
_OF_A_WHOLE_COUNT = re.compile(
    r"#|head|hd|headcount|counts?|numbers?|no|quantity|qty|total|max|maximum|peak|most|capacity|herd|flock|size|"
    r"animals?|livestock|stock|of|the|in|at|to|be|on|all|any|one|time|once|kept|housed|full|expansion|goal|target|"
    r"final|permitted|requested|(19|20)\d\d"
)
_MOST = re.compile(r"\b(max|maximum|peak)\b")
_HEAD = re.compile(r"#|\b(head|hd|headcount|count|numbers?|quantity|qty)\b|^no( of .*)?$")
_LIKE_A_COUNT = re.compile(r"\b(total|new|expansion|phase|stage|(19|20)\d\d|year \d+|goal|target|final|permitted)\b")
_NO_COUNT = re.compile(
    r"\b(weight|wt|lbs?|kg|aus?|a u|units?|factors?|per|date|days|notes?|comments?|manure|tons?|gal|gallons|acres|"
    r"ft|cost|value|price|age|months|id|remarks?)\b|/ ?(head|hd)\b|"
    r"^(barn|pen|row|line|item|lot|tag|group|flock|house|year|site) ?(#|no|number)?$"
)
_PLACE = re.compile(r"(barn|pen|lot|house|site|building|farm|location|where|housing) ?(#|no|number|id)?")
_REMARKS = re.compile(r"\b(notes?|comments?|remarks?)\b")
_WEIGHT = re.compile(r"\b(weight|wt)\b|^(avg |average )?(lbs?|pounds)$")
_OF_A_PLAIN_WEIGHT = re.compile(
    r"((weight|wt|(in )?(lbs?|pounds|kgs?)|avg|ave|average|mean|typical|est|estimated|approx|body|live|animal|range|"
    r"class|max|maximum|top|end|ending|final|finish|finished|market|sale|out|each|(per|/) (head|hd|animal)) )+"
)
_FOR_EACH = re.compile(r"(\bper|/) \w+|\w+ (?=(weight|wt|age|id|manure)\b)")
_ANIMAL = "animal, animals, animal type, type, kind, livestock, livestock type, type of animal, class"
_ANIMAL += ", animal class, animal group, animal category, type of livestock, kind of animal"
_ANIMAL_AT_A_PINCH = "group, category, description, species, herd"
_PERIOD = {
    "from": "from, start, start date, first day, from date, date in, begin, placed",
    "to": "to, end, end date, last day, to date, date out, through, thru, until",
    "group": "group, barn, flock, house",
}


@lru_cache(maxsize=4096)
def words_of(cell: object) -> str:
    return " ".join(re.findall(r"[^\W_]+|[#/]", str(cell)[:200].lower()))


def stage_of(text: object) -> HerdStage | None:
    found = {stage for stage, words in _STAGE_WORDS.items() if words.search(words_of(text))}
    if HerdStage.ADDED in found or _ONLY_THE_NEW.fullmatch(words_of(text)):
        return HerdStage.ADDED
    return HerdStage.MIXED if len(found) > 1 or _PERHAPS_ADDED.search(words_of(text)) else next(iter(found), None)


def without_the_stage(text: object) -> str:
    words = words_of(text)
    for stage_words in _STAGE_WORDS.values():
        words = stage_words.sub("", words)
    return words


def whose_whole_herd(title: object) -> str | None:
    """The farm that a title names, or "". None if it says more than whose herd it is and when."""
    words = without_the_stage(title)
    farm = match[0] if (match := _FARMS_NAME.match(words)) else ""
    return farm.strip() if _OF_A_WHOLE_HERD.fullmatch(words.removeprefix(farm)) else None


def is_a_herd_for_someone(title: object) -> bool:
    """As "Proposed herd for Birch Hollow" is, and "Proposed herd, north barn" is not."""
    words = words_of(title)
    return bool(_A_HERD.search(words)) and not _A_PART_OF_A_FARM.search(words)


def odd_word_in_a_count(heading: object) -> str | None:
    """The first word of a count's heading that may make it less than the most animals that are kept at once."""
    words = without_the_stage(heading).split()
    return next((word for word in words if not (_OF_A_WHOLE_COUNT.fullmatch(word) or is_animal(word))), None)


def is_the_most(heading: object) -> bool:
    return bool(_MOST.search(words_of(heading)))


def is_head(heading: object) -> bool:
    """Whether a heading plainly says that its numbers are head."""
    return bool(_HEAD.search(words_of(heading))) and not _LIKE_A_COUNT.search(words_of(heading))


def is_no_count(heading: object) -> bool:
    """Whether a column's numbers are plainly something other than animals. One without a heading is a calculation."""
    words = words_of(heading)
    what = _FOR_EACH.sub("", words).strip()
    may_name_animals = re.search(r"\b(head|hd|\d+)\b", what) or speaks_of_animals(what)
    return words in ("", "#", "no") or (bool(_NO_COUNT.search(what)) and not may_name_animals)


def speaks_of_animals(text: object) -> bool:
    """A farm or a person may be called Dairy or Tom."""
    return any(is_animal(word) for word in words_of(text).split() if word not in ("dairy", "tom"))


def is_a_place(heading: object) -> bool:
    """Whether even a number under it names where the animals are."""
    return bool(_PLACE.fullmatch(words_of(heading)))


def is_of_units(label: object) -> bool:
    return "animal units" in words_of(label)


def is_for_remarks(heading: object) -> bool:
    return bool(_REMARKS.search(words_of(heading)))


def says_what_its_numbers_are(heading: object) -> bool:
    """As Weight and Pen do. Notes does not, nor does an empty heading."""
    return bool(words_of(heading)) and is_no_count(heading) and not is_for_remarks(heading)


def count_columns(headings: Sequence[object]) -> list[int]:
    """Every column that may hold head. One on another scale is among them only to be refused, for want of another."""
    named = [at for at, heading in enumerate(headings) if heading != "" and _may_count(heading)]
    if len(named) > 1 and headings[0] in ("#", "No.", "No"):  # the rows' own numbers
        named = [at for at in named if at]
    plain = [at for at in named if not OTHER_SCALE.search(str(headings[at])[:200])]
    plain = [at for at in plain if not _NO_COUNT.search(words_of(headings[at]))]
    return plain or [at for at in named if is_head(headings[at]) and OTHER_SCALE.search(str(headings[at])[:200])][:1]


def _may_count(heading: object) -> bool:
    words = words_of(heading)
    return bool(_HEAD.search(words) or _LIKE_A_COUNT.search(words) or _MOST.search(words) or stage_of(heading))


def animal_columns(headings: Sequence[object]) -> list[int]:
    return _called(headings, _ANIMAL.split(", ")) or _called(headings, _ANIMAL_AT_A_PINCH.split(", "))[:1]


def species_columns(headings: Sequence[object]) -> list[int]:
    """Those that may say more of the animal, as "Beef" does beside "Calves"."""
    return [at for at in _called(headings, _ANIMAL_AT_A_PINCH.split(", ")) if at not in animal_columns(headings)]


def breed_columns(headings: Sequence[object]) -> list[int]:
    return _called(headings, ["breed", "breeds"])


def weight_columns(headings: Sequence[object]) -> list[int]:
    """Those that plainly give the weight of one animal, on average or at its heaviest."""
    words = enumerate(map(words_of, headings))
    return [at for at, text in words if _WEIGHT.search(text) and _OF_A_PLAIN_WEIGHT.fullmatch(text + " ")]


def period_columns(headings: Sequence[object]) -> dict[str, list[int]]:
    return {column: found for column, names in _PERIOD.items() if (found := _called(headings, names.split(", ")))}


def _called(headings: Sequence[object], names: Iterable[str]) -> list[int]:
    """A heading may add a remark in brackets."""
    folded = set(map(fold, names))
    return [at for at, heading in enumerate(headings) if fold(str(heading)[:200].partition("(")[0]) in folded]
