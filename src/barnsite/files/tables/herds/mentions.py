"""Which animals a note or a title speaks of, by name or by a word such as nursery."""

import re
from collections.abc import Collection, Iterator

from barnsite.files.tables.herds.breeds import kind_of_breed, without_the_sire
from barnsite.siting.documents.animals import SPECIES, rows_meant, stem_of

_STANDS_FOR = {
    "milking, parlor": "milking cows, milking goats, dairy sheep",
    "dry": "dry cows",
    "calving, hutch, hutches": "calves",
    "lambing": "lambs",
    "kidding": "kids",
    "farrowing, gestation": "sows",
    "pigs, hogs": "feeder pigs",
    "nursery, weaner, weaners": "calves, nursery pigs, lambs, kids, pullets, poults",
    "replacements, youngstock, young stock, young cattle": "heifers, gilts, pullets, lambs, kids",
    "yearlings": "heifers, steers, lambs, kids",
    "finishing, finisher, finishers": "steers, beef heifers, finishing pigs, lambs",
    "feeders, feedlot": "steers, heifers, feeder calves, feeder pigs, lambs",
    "hen, hens": "laying hens, hen turkeys, ducks",
    "brooder, chicks": "pullets, broilers, poults, ducks",
}
_NAMES_FOR = {word: names.split(", ") for words, names in _STANDS_FOR.items() for word in words.split(", ")}
_OF_NO_ANIMALS = re.compile(
    r"\b[A-Z][a-z]+(?<!s) (Creek|Hill|Hollow|Lake|Ridge|River|Run|Valley|Road|Rd)\b|\b(by|[Tt]own of)( [A-Z][\w.]*)+|"
    r"\bTom\b|\b(?i:dry (manure|lot|pack|hay|matter))\b"
)
"""Turkey Creek, prepared by Ann Lamb, Tom, and dry manure."""
_BREAK = re.compile(r"[;:()/&+,.\n]| - |\b(?:and|or|with)\b")
_LONGEST_NAME = 3


def mentions_in(text: str, species: Collection[str]) -> Iterator[list[str]]:
    """For each group of animals in a text, the names that it may have on a farm with those species."""
    for phrase in _BREAK.split(without_the_sire(_OF_NO_ANIMALS.sub(";", text[:2_000]).lower())):
        words = re.findall(r"[^\W\d_]+", phrase)
        while words:  # from the end, since the last word of a name says what the animals are, as in heifer calves
            tails = (words[-size:] for size in range(_LONGEST_NAME, 0, -1))
            tail = next((tail for tail in tails if _names_for(tail, species)), words[-1:])
            is_a_farm = tail == ["dairy"] and len(words) > 1  # as in Smith Dairy
            if not is_a_farm and (names := _names_for(tail, species)):
                yield names
            del words[-len(tail) :]


def _names_for(words: list[str], species: Collection[str]) -> list[str]:
    name = " ".join(words)
    if names := [each for each in _NAMES_FOR.get(name, ()) if SPECIES[rows_meant(each)[0]] in species]:
        return names
    if kind := kind_of_breed(name):
        return ["cattle" if kind == "dairy" else kind]  # a Holstein may be a steer
    if name == "dairy":
        return ["dairy cattle", "dairy goats", "dairy sheep"]
    return [name] if rows_meant(name) and stem_of(words[-1]) and words[0] not in ("a", "on", "all") else []
