"""The animals of worksheet 1, as a herd or as a dated census."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from functools import partial
from typing import Annotated, TypeAlias

from barnsite.core import parsers
from barnsite.core.facts import UNKNOWN, Unknown, missing
from barnsite.core.messages import in_files
from barnsite.core.parsers import Choices, is_blank, is_none
from barnsite.core.schema import Block, Conflict, Day, Maybe, Parsed, Text, ask, one_name, refuse, require, stray_key
from barnsite.core.words import fold, quoted
from barnsite.siting.documents.animals import ANIMAL_NAMES as ANIMAL_NAMES
from barnsite.siting.documents.animals import SPECIES as SPECIES
from barnsite.siting.documents.animals import cattle_of, is_broad, parse_animal, parse_animal_or_species, read_as
from barnsite.siting.documents.shared_names import is_shared, settled

_Figure: TypeAlias = int | Decimal


def _by_animal(parse: Callable[[object], _Figure], raw: object, *, adding: bool) -> object:
    if is_none(raw):
        return {}
    if not isinstance(raw, Mapping):
        raise ValueError("Name each kind of animal with its number" + in_files(", as in {dairy_cow: 700}") + ".")
    if adding and not raw:  # braces with nothing in them yet do not say that there is none
        return UNKNOWN
    found: dict[str, _Figure | Unknown] = {}
    cattle, names, conflicts = cattle_of(raw), set[str](), list[Conflict]()
    for name, value in raw.items():
        try:
            animal, singular = parse_animal(settled(name, raw), cattle), fold(str(name)).removesuffix("s")
            if singular in names or (animal in found and not adding):
                raise ValueError(f"This is {quoted(ANIMAL_NAMES[animal])} again. Give one number for them.")
            names.add(singular)
            figure = UNKNOWN if is_blank(value) else parse(0 if is_none(value) else value)
            found[animal] = found.get(animal, 0) + figure
        except ValueError as error:
            is_split_number = str(name)[:3].isdigit()
            conflicts.append(((str(name),), stray_key(str(name), ()) if is_split_number else str(error)))
    if conflicts:
        refuse(conflicts)
    return found


def chosen_rows(herd: Mapping[object, object]) -> Iterator[str]:
    """In words, the row that was taken for each name of a sound herd that could have meant another."""
    for name in herd:
        if is_shared(name) or is_broad(name):
            yield read_as(name, parse_animal(settled(name, herd), cattle_of(herd)))


def per_animal(parse: Callable[[object], _Figure], *, adding: bool = False) -> Parsed:
    """Marks a mapping from animals to what `parse` reads. `adding` sums two names for one row, as in a herd."""
    figure = {"type": ["number", "string", "null"]}
    json = {"type": ["object", "string"], "properties": dict.fromkeys(SPECIES, figure), "x-kind": "animals"}
    return Parsed(partial(_by_animal, parse, adding=adding), json)


def parse_head(raw: object) -> int:
    if isinstance(raw, str) and raw.lstrip().startswith("+"):
        raise ValueError(f"{quoted(raw)} seems to be an increase. Give the whole number, old and new, without the +.")
    return parsers.parse_count(raw, unit=parsers.HEAD)


Animal: TypeAlias = Annotated[str, one_name(Choices(SPECIES), parse_animal)]
AnimalOrSpecies: TypeAlias = Annotated[str, one_name(Choices(SPECIES), parse_animal_or_species)]
Herd: TypeAlias = Annotated[dict[str, int | Unknown], per_animal(parse_head, adding=True)]


def head_of(head: int, animal: str) -> str:
    name, comma, weight = ANIMAL_NAMES[animal].partition(", ")
    return f"{head:,} {name}{f' ({weight})' if comma else ''}"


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
                cure = "Correct the dates or, if these are other animals, give each period its own group."
                yield (
                    (key, position, "from"),
                    f"This overlaps the count of {ANIMAL_NAMES[animal]} to {earlier.last}. {cure}",
                )
            else:
                counted_until[period.group, animal] = period
