"""Which species, or which kind of cattle, a text speaks of."""

import re
from functools import lru_cache

from barnsite.files.tables.herds.headings import words_of
from barnsite.siting.documents.animals import ANIMAL_NAMES, rows_meant

_KINDS = ("dairy", "beef", "swine", "chickens", "ducks", "turkeys", "sheep", "goats")
KIND_OF = {animal: kind for animal in ANIMAL_NAMES for kind in _KINDS if animal in rows_meant(kind)}
_BREEDS_OF = {
    "dairy": "holstein friesian jersey guernsey ayrshire swiss fleckvieh montbeliarde normande",
    "beef": "angus hereford shorthorn simmental charolais limousin wagyu",
    "swine": "duroc yorkshire landrace berkshire hampshire",
    "chickens": "leghorn cornish",
    "ducks": "pekin muscovy",
    "sheep": "suffolk dorset",
    "goats": "boer saanen alpine nubian",
}
BREEDS = {breed: kind for kind, breeds in _BREEDS_OF.items() for breed in breeds.split()}
_OF_SEVERAL_KINDS = re.compile(r"(layer|pullet|broiler|fryer|hen|finisher|weaner|bull)s?|tom")
"""By itself each has one row of worksheet 1, but other keepers use it too."""
_OF_ANY_BREED = re.compile(
    r"cross(es|bred|breds)?|mixed|registered|grade|purebred|organic|red|black|white|brown|and|or|all|x|/|\d+"
)
_THE_SIRE = re.compile(r"\bbred (to|with) (\w+ )?\w+")


@lru_cache(maxsize=4096)
def kinds_in(text: object, *, surely: bool = False) -> frozenset[str]:
    """`surely` passes over dairy breeds, whose young may be raised for beef."""
    found = {_kind(word) for word in _words(text) if not (surely and kind_of_breed(word) == "dairy")}
    return frozenset(filter(None, found))


def may_be_a_beef_breed(cell: object) -> bool:
    """Any breed may be, unless it is known for a dairy one."""
    return not all(_kind(word) == "dairy" or _OF_ANY_BREED.fullmatch(word) for word in _words(cell))


def without_the_sire(words: str) -> str:
    """Only the breeds of the animals themselves. A milking shorthorn is a dairy cow."""
    return _THE_SIRE.sub("", words).replace("milking shorthorn", "holstein")


def kind_of_breed(word: str) -> str | None:
    return BREEDS.get(word) or BREEDS.get(word.removesuffix("s"))


def _words(text: object) -> list[str]:
    return without_the_sire(words_of(text)).split()


def _kind(word: str) -> str | None:
    kinds = set() if _OF_SEVERAL_KINDS.fullmatch(word) else {KIND_OF[animal] for animal in rows_meant(word)}
    return kind_of_breed(word) or (kinds.pop() if len(kinds) == 1 else None)
