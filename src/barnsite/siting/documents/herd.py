"""The animals of worksheet 1, as a herd or as a dated census."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Annotated, TypeAlias, TypeVar

from barnsite.core import parsers
from barnsite.core.facts import UNKNOWN, Unknown, missing
from barnsite.core.messages import choice, in_files, say
from barnsite.core.parsers import Choices, is_blank, is_none
from barnsite.core.schema import Block, Conflict, Day, Maybe, Parsed, Text, ask, one_name, refuse, require, stray_key
from barnsite.core.words import fold, listed, quoted

_T = TypeVar("_T")

# Each animal's species, its name in a sentence, and what else people call it.
_ANIMALS = {
    "dairy_cow": ("cattle", "dairy cows", "milking cow, milk cow, dry cow, milking and dry cow, lactating cow"),
    "dairy_heifer_800_1200": ("cattle", "dairy heifers, 800 to 1,200 lb", "heifer 800-1200, heifers 800-1200"),
    "dairy_heifer_400_800": ("cattle", "dairy heifers, 400 to 800 lb", "heifer 400-800, heifers 400-800"),
    "dairy_calf": ("cattle", "dairy calves", "dairy calves under 400, dairy calves up to 400"),
    "beef_steer_or_cow": ("cattle", "beef steers or cows", "steer, beef steer, beef cow, steers or cow"),
    "beef_calf": ("cattle", "beef calves", "beef calves under 600"),
    "beef_bull": ("cattle", "beef bulls", "bull"),
    "pig_55_to_market": ("swine", "pigs, 55 lb to market", "finishing pig, finisher, market hog, finishing hog"),
    "pig_under_55": ("swine", "pigs under 55 lb", "nursery pig, piglet, pigs up to 55"),
    "sow": ("swine", "sows", ""),
    "boar": ("swine", "boars", ""),
    "layer": ("poultry", "layers", "laying hen, layer hen"),
    "broiler": ("poultry", "broilers", "broiler chicken"),
    "broiler_overflow_watering": ("poultry", "broilers with overflow watering", ""),
    "chicken_liquid_manure": ("poultry", "chickens on liquid manure", ""),
    "duck_wet_lot": ("poultry", "ducks on a wet lot", "ducks wet lot"),
    "duck_dry_lot": ("poultry", "ducks on a dry lot", "ducks dry lot"),
    "turkey": ("poultry", "turkeys", ""),
    "sheep": ("sheep", "sheep", "ewe"),
    "goat": ("goats", "goats", "dairy goat"),
}
SPECIES = {animal: species for animal, (species, _, _) in _ANIMALS.items()}
ANIMAL_NAMES = {animal: name for animal, (_, name, _) in _ANIMALS.items()}

_TOO_BROAD = {
    "heifer heifers dairyheifer dairyheifers": ("dairy_heifer_800_1200", "dairy_heifer_400_800"),
    "cow cows cattle": ("dairy_cow", "beef_steer_or_cow"),
    "calf calves": ("dairy_calf", "beef_calf"),
    "pig pigs hog hogs swine": ("pig_55_to_market", "pig_under_55", "sow", "boar"),
    "chicken chickens poultry": ("layer", "broiler", "broiler_overflow_watering", "chicken_liquid_manure"),
    "duck ducks": ("duck_wet_lot", "duck_dry_lot"),
}
_NOT_LIVESTOCK = "horse pony ponie mule donkey deer elk fish pheasant ostrich emu llama alpaca mink"


def _bare(name: str) -> str:
    """A name without the words that people put around weights."""
    return re.sub(r"(?i)(?<![a-z])(lbs?|pounds?|to)(?![a-z])", "", name)


_CHOICES = Choices(
    _ANIMALS,
    {
        _bare(spelling) + plural: animal
        for animal, (_, name, others) in _ANIMALS.items()
        for spelling in filter(None, [animal, name, *others.split(", ")])
        for plural in ("", "s")
    },
)


def parse_animal(raw: object) -> str:
    name = parsers.parse_text(raw)
    if animal := _CHOICES.find(_bare(name)):
        return animal
    for spellings, animals in _TOO_BROAD.items():
        if fold(name) in spellings.split():
            named = (choice(animal, f'"{ANIMAL_NAMES[animal]}"') for animal in animals)
            raise ValueError(say(f"{quoted(name)} needs its weight or its kind. Use ", listed(named, "or"), "."))
    if {fold(name), fold(name).removesuffix("s")} & set(_NOT_LIVESTOCK.split()):
        raise ValueError(f"{quoted(name)} is not livestock under ch. ATCP 51. Leave it out.")
    return _CHOICES(name)


def _by_animal(parse: Callable[[object], _T], raw: object) -> dict[str, _T | Unknown]:
    if is_none(raw):
        return {}
    if not isinstance(raw, Mapping):
        raise ValueError("Name each kind of animal with its number" + in_files(", as in {dairy_cow: 700}") + ".")
    found: dict[str, _T | Unknown] = {}
    conflicts: list[Conflict] = []
    for name, value in raw.items():
        try:
            animal = parse_animal(name)
            if animal in found:
                raise ValueError(f"This is {animal} again. Add the two numbers up.")
            found[animal] = UNKNOWN if is_blank(value) else parse(0 if is_none(value) else value)
        except ValueError as error:
            is_split_number = str(name)[:3].isdigit()
            conflicts.append(((str(name),), stray_key(str(name), ()) if is_split_number else str(error)))
    if conflicts:
        refuse(conflicts)
    return found


def per_animal(parse: Callable[[object], object]) -> Parsed:
    """Marks a mapping from animals to what `parse` reads."""
    figure = {"type": ["number", "string", "null"]}
    json = {"type": ["object", "string"], "properties": dict.fromkeys(_ANIMALS, figure), "x-kind": "animals"}
    return Parsed(partial(_by_animal, parse), json)


parse_head = partial(parsers.parse_count, unit=parsers.HEAD)
Animal: TypeAlias = Annotated[str, one_name(_CHOICES, parse_animal)]
Herd: TypeAlias = Annotated[dict[str, int | Unknown], per_animal(parse_head)]


def joined_herds(herds: Iterable[Herd | Unknown]) -> Herd | Unknown:
    herds, joined = list(herds), dict[str, int | Unknown]()
    for herd in herds:
        if isinstance(herd, Unknown):
            return missing(*herds)
        for animal, head in herd.items():
            joined[animal] = joined.get(animal, 0) + head
    return joined


class Period(Block):
    """Days on which the same animals were kept. Both the first and the last day count."""

    first: Day = require("The first day.", key="from")
    last: Day = require("The last day.", key="to")
    herd: Maybe[Herd] = ask("How many of each kind of animal were kept on those days?")
    group: Text = ask("The barn or flock, where the periods of several overlap and are to be added.", "")

    def conflicts(self) -> Iterator[Conflict]:
        if self.last < self.first:
            yield ("to",), "The period ends before it starts."


def overlaps(key: str, census: tuple[Period, ...]) -> Iterator[Conflict]:
    """Periods that count the same animals twice on some day."""
    counted_until: dict[tuple[str, str], Period] = {}
    for position, period in sorted(enumerate(census), key=lambda entry: entry[1].first):
        for animal in () if isinstance(period.herd, Unknown) else period.herd:
            earlier = counted_until.get((period.group, animal))
            if earlier and earlier.last >= period.first:
                cure = "Mend the dates or, if these are other animals, give each period its own group."
                yield (key, position, "from"), f"This overlaps the {animal} count to {earlier.last}. {cure}"
            else:
                counted_until[period.group, animal] = period
