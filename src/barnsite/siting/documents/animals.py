"""The kinds of animal on worksheet 1, and how to tell them from what people call them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, TypeAlias

from barnsite.core import parsers
from barnsite.core.messages import in_files
from barnsite.core.words import fold, listed, nearest, quoted, split_words

# Each animal's species, its name in a sentence, and what else people call it.
_ANIMALS = {
    "dairy_cow": (
        "cattle",
        "dairy cows",
        "milking cow, milk cow, dry cow, milking and dry cow, lactating cow, milker, fresh cow, close-up cow, "
        "far-off cow, lactating and dry cow, cow milking, cow dry, close-up dry cow, far-off dry cow, high cow, "
        "low cow, high group cow, low group cow, cow milking and dry, cow lactating and dry, dry and milking cow, "
        "fresh heifer, milking heifer, lactating heifer, first lactation heifer, 1st lactation heifer",
    ),
    "dairy_heifer_800_1200": ("cattle", "dairy heifers, 800 to 1,200 lb", ""),
    "dairy_heifer_400_800": ("cattle", "dairy heifers, 400 to 800 lb", ""),
    "dairy_calf": ("cattle", "dairy calves", "hutch calf, dairy heifer calf, weaned dairy calf, wet dairy calf"),
    "beef_steer_or_cow": (
        "cattle",
        "beef steers or cows",
        "steer, beef steer, dairy steer, beef cow, steer or cow, beef heifer, beef cattle, brood cow, stock cow, "
        "finishing steer, finishing cattle, finisher cattle, fat cattle, feeder steer, feeder cattle, stocker",
    ),
    "beef_calf": (
        "cattle",
        "beef calves",
        "feeder calf, beef steer calf, beef heifer calf, beef bull calf, weaned beef calf",
    ),
    "beef_bull": ("cattle", "beef bulls", "bull, dairy bull, herd bull"),
    "pig_55_to_market": (
        "swine",
        "pigs, 55 lb to market",
        "finishing pig, finisher, market hog, market pig, finishing hog, finisher pig, grow-finish pig, "
        "grower pig, gilt, barrow",
    ),
    "pig_under_55": ("swine", "pigs under 55 lb", "nursery pig, piglet, weaner, weaner pig, suckling pig"),
    "sow": ("swine", "sows", "gestating sow, farrowing sow, lactating sow, dry sow, sow and litter, sow and gilt"),
    "boar": ("swine", "boars", ""),
    "layer": ("poultry", "layers", "laying hen, layer hen, hen, egg layer, layer chicken"),
    "pullet": ("poultry", "pullets", "layer pullet, pullet chicken, chicken pullet"),
    "broiler": ("poultry", "broilers", "broiler chicken, meat chicken, fryer"),
    "broiler_overflow_watering": ("poultry", "broilers with overflow watering", "broiler continuous overflow watering"),
    "chicken_liquid_manure": (
        "poultry",
        "chickens on liquid manure",
        "layer or broiler liquid manure, layer liquid manure, broiler liquid manure",
    ),
    "duck_wet_lot": ("poultry", "ducks on a wet lot", ""),
    "duck_dry_lot": ("poultry", "ducks on a dry lot", ""),
    "turkey": ("poultry", "turkeys", "tom turkey, hen turkey, turkey hen, turkey tom, tom, poult, turkey poult"),
    "sheep": ("sheep", "sheep", "ewe, ram, lamb, dairy sheep"),
    "goat": ("goats", "goats", "dairy goat, milking goat, meat goat, goat kid, kid goat, kid"),
}
SPECIES = {animal: species for animal, (species, _, _) in _ANIMALS.items()}
ANIMAL_NAMES = {animal: name for animal, (_, name, _) in _ANIMALS.items()}
COUNTED_AS = {"pullet": "layer"}
"""The row of worksheet 1 for an animal that has none of its own."""

Cattle: TypeAlias = Literal["dairy", "beef"]
_DAIRY_YOUNG = ("dairy_heifer_800_1200", "dairy_heifer_400_800", "dairy_calf")
_BEEF_YOUNG = ("beef_steer_or_cow", "beef_calf")
_CATTLE: dict[Cattle, tuple[str, ...]] = {"dairy": ("dairy_cow", *_DAIRY_YOUNG), "beef": (*_BEEF_YOUNG, "beef_bull")}
_PIGS = ("pig_55_to_market", "pig_under_55")
DRY_CHICKENS = ("layer", "pullet", "broiler", "broiler_overflow_watering")
_CHICKENS = (*DRY_CHICKENS, "chicken_liquid_manure")
_DUCKS = ("duck_wet_lot", "duck_dry_lot")
_ANY_WEIGHT = Decimal("Infinity")


@dataclass(frozen=True, slots=True)
class Weight:
    """Pounds a head: one weight, or a range."""

    low: Decimal
    high: Decimal

    def is_within(self, other: "Weight") -> bool:
        return other.low <= self.low and self.high <= other.high


_WEIGHTS = {
    animal: Weight(Decimal(low), Decimal(high))
    for animal, low, high in (
        ("dairy_calf", 0, 400),
        ("dairy_heifer_400_800", 400, 800),
        ("dairy_heifer_800_1200", 800, 1200),
        ("beef_calf", 0, 600),
        ("beef_steer_or_cow", 600, _ANY_WEIGHT),
        ("pig_under_55", 0, 55),
        ("pig_55_to_market", 55, _ANY_WEIGHT),
    )
}
"""What the names of the worksheet's rows say of weight."""
OUTGROWN = ("dairy_calf", "dairy_heifer_400_800", "beef_calf", "pig_under_55")
"""The rows whose animals count for more once they are heavier."""

_BREEDS = dict.fromkeys(["holstein", "jersey", "guernsey", "ayrshire"], "dairy") | dict.fromkeys(
    ["angus", "hereford", "feedlot"], "beef"
)
_SINGULAR = _BREEDS | {"calve": "calf", "hog": "pig", "ponie": "pony"}
_IDLE_WORDS = re.compile(
    r"\b(a|and|or|on|with|each|system|all|bred|open|pregnant|springing|yearling|replacement|breeding|mature|adult)\b"
)
_SIZES = ("large", "big", "medium", "small")
"""They choose no row for heifers, which need their weight in any case."""
_FIGURE = r"\d[\d,]{0,6}(?:\.\d{1,3})?"
_POUNDS = r"(?: ?(?:lbs?|pounds?|#))?\.?"
_TO = r" ?(?:to|-|\u2013) ?"
_WEIGHT = re.compile(
    rf"(?:(?P<under>under|up to|less than|below|<)|(?P<over>over|more than|above|>))? ?(?P<first>{_FIGURE}){_POUNDS}"
    rf"(?:(?:{_TO}|(?<=\d\d) )(?P<last>{_FIGURE}){_POUNDS}|(?:{_TO}| )?(?P<up>market|\+|and up|and over))?"
)
_AGE = re.compile(r"(?:(?:under|over|up to|<|>) ?)?\d{1,2}(?: ?(?:to|-|\u2013) ?\d{1,2})?\+? ?(?:mo|month|wk|week)s?\b")
_YEARS = re.compile(r"\d(?:\.\d)?(?: ?(?:to|-|\u2013) ?\d(?:\.\d)?)? ?(?:yr|year)s?\b")
_AND = re.compile(r"(?i) and |[&/+](?= ?[a-z])")
_DAYS_OLD = re.compile(r"\d{1,3}(?: ?(?:to|-|\u2013) ?\d{1,3})?\+? ?days (?:old|of age)\b")
_DAYS_IN = {"mo": 30, "w": 7, "y": 360, "day": 1}
_ON_AVERAGE = re.compile(
    r"\b(?:avg|average)\.? (?=\d[\d,]* ?(?:lb|pound))|(?:(?<=lb)|(?<=lbs)|(?<=pounds))\W+(?:avg|average)\b"
)
OLDEST_DAYS = {"dairy_calf": 183, "beef_calf": 274, "dairy_heifer_400_800": 457, "pig_under_55": 77}
"""About when an animal passes the weight of its row. This is barnsite's own judgment, and only asks for the weight."""


def _stem(name: str) -> str:
    """A name in the singular, without the words that change nothing."""
    words = (word.removesuffix("s") if word != "angus" else word for word in split_words(name))
    singular = dict.fromkeys(_SINGULAR.get(word, word) for word in words)
    idle = _SIZES if "heifer" in singular and "calf" not in singular else ()
    return fold(_IDLE_WORDS.sub("", " ".join(word for word in singular if word not in idle)))


_SPELLINGS = {
    spelling: animal
    for animal, (_, name, others) in _ANIMALS.items()
    for spelling in filter(None, [animal, name, *others.split(", ")])
}
_BY_STEM = {_stem(spelling): animal for spelling, animal in _SPELLINGS.items()}
_BY_STEM |= {fold(name): animal for animal, own in ANIMAL_NAMES.items() for name in (animal, f"{animal}s", own)}

_BROAD_WORDS = {
    "heifer, springer, young stock": (*_DAIRY_YOUNG[:2], *_BEEF_YOUNG),
    "dairy heifer, dairy young stock": _DAIRY_YOUNG[:2],
    "calf, heifer calf, bull calf, steer calf, weaned calf, wet calf": ("dairy_calf", "beef_calf"),
    "cows": ("dairy_cow", "beef_steer_or_cow"),
    "cattle": (*_CATTLE["dairy"], *_CATTLE["beef"]),
    "dairy cattle, dairy": _CATTLE["dairy"],
    "beef": _CATTLE["beef"],
    "swine, pig": (*_PIGS, "sow", "boar"),
    "feeder pigs, weaned pig": _PIGS,
    "chickens": _CHICKENS,
    "ducks": _DUCKS,
    "poultry, bird, fowl": (*_CHICKENS, *_DUCKS, "turkey"),
}
_GROUPS = {_stem(name): animals for names, animals in _BROAD_WORDS.items() for name in names.split(", ")}
"""Words for more than one row."""
_NOT_LIVESTOCK = "horse pony mule donkey deer elk fish pheasant ostrich emu llama alpaca mink"
_WORKSHEET_HEIFERS = {_WEIGHTS[animal]: animal for animal in _DAIRY_YOUNG[:2]}
_WORKSHEET_BEEF = {_WEIGHTS[animal] for animal in _BEEF_YOUNG}
_ON_EITHER_FARM = {_stem(name) for name in ("bull", "herd bull", "dairy bull")}
_HEAVY_HEIFERS = (
    'Worksheet 1 has no row for dairy heifers over 1,200 lb. Call them "dairy cows", which count for more. If the '
    'town or county agrees, you may instead call them "dairy heifers 800 to 1200 lb" and give no other weight.'
)
_CALVES_FOR_MEAT = (
    'Call them "beef calves" if they stay under 600 lb, and "steers" if they grow heavier. If they stay under 400 lb '
    'and the town or county agrees, you may instead call them "dairy calves", which count for less.'
)


def parse_weight(raw: object) -> Weight:
    """Such as `1,050`, `400-800 lb` or `under 55`."""
    if not (match := _WEIGHT.fullmatch(parsers.parse_text(raw).lower())):
        pounds = parsers.parse_number(raw, parsers.POUNDS)
        return Weight(pounds, pounds)
    return _weight(match)


def _weight(match: re.Match[str]) -> Weight:
    first, last = sorted(parsers.parse_number(figure) for figure in (match["first"], match["last"] or match["first"]))
    return Weight(Decimal(0) if match["under"] else first, _ANY_WEIGHT if match["over"] or match["up"] else last)


def _split(name: str) -> tuple[str, Weight | None]:
    """A name's stem, and the weight that it gives. A bare number may be a pen's, so it is no weight."""
    name = _AGE.sub(" ", " ".join(name[:200].lower().replace("_", " ").split()))
    match = _WEIGHT.search(name := _ON_AVERAGE.sub("", name))
    if not match or match[0].strip() == match["first"]:
        return _stem(name), None
    return _stem(name.replace(match[0], " ")), _weight(match)


def stem_of(name: object) -> str:
    """What two ways of writing one name have in common."""
    return _split(str(name))[0]


def rows_meant(name: object) -> tuple[str, ...]:
    """Every row that a name may mean by itself. There are none if it is no animal's."""
    stem = stem_of(name)
    animal = _BY_STEM.get(fold(str(name)[:200])) or _BY_STEM.get(stem)
    return _GROUPS.get(stem) or ((animal,) if animal else ())


def _joined(name: str) -> list[str]:
    """The two names in `ewes and lambs`. There are none in the name of one row, such as `sows and gilts`."""
    parts = _AND.split(name[:200])
    return parts if len(parts) > 1 and stem_of(name) not in _BY_STEM and all(map(rows_meant, parts)) else []


def cattle_of(names: Iterable[object]) -> Cattle | None:
    """Whether all the cattle that a list names plainly are dairy or beef. Its young stock is then the same."""
    stems = [(fold(str(name)[:200]), _split(str(name))[0]) for name in names]
    stems = [(whole, stem) for whole, stem in stems if stem not in _ON_EITHER_FARM]
    meant = [_GROUPS.get(stem) or (_BY_STEM.get(whole) or _BY_STEM.get(stem),) for whole, stem in stems]
    if any(stem == _stem("dairy steer") for _, stem in stems):  # a beef row, but its young stock may be dairy
        return None
    found = [cattle for cattle, animals in _CATTLE.items() if any(set(each) <= set(animals) for each in meant)]
    return found[0] if len(found) == 1 else None


def parse_animal(raw: object, cattle: Cattle | None = None, weighed: Weight | None = None) -> str:
    """The row for a name, in a list whose `cattle` are of one kind, and at the weight that stands beside it."""
    name = parsers.parse_text(raw)
    stem, weight = _split(name)
    if animal := _BY_STEM.get(fold(name)):
        weight = None
    elif parts := _joined(name):
        animal = _of_all(name, parts, cattle, weight or weighed)
    elif stem in _GROUPS:
        animal = _of_group(name, _GROUPS[stem], cattle, weight or weighed)
    elif not (animal := _BY_STEM.get(stem)):
        raise ValueError(_unknown(name, stem))
    if any(each and is_too_heavy(animal, each) for each in (weight, weighed)):
        raise ValueError(f"{quoted(name)} is too heavy for {_named([animal])}. Correct the name or the weight.")
    if trouble := too_old(animal, name, weight or weighed):
        raise ValueError(trouble)
    return animal


def _of_all(name: str, parts: list[str], cattle: Cattle | None, weight: Weight | None) -> str:
    with suppress(ValueError):
        if len(rows := {parse_animal(part, cattle, weight) for part in parts}) == 1:
            return rows.pop()
    raise ValueError(f"{quoted(name)} may cover two rows of worksheet 1. Count each kind of animal by itself.")


def too_old(animal: str, text: str, weight: Weight | None = None) -> str | None:
    """What to say of young stock whose age suggests that some have outgrown their row, which goes by weight.

    One weight settles it for animals of one age. For a span of ages it is only their average.
    """
    if animal not in OLDEST_DAYS or (weight and weight.low < weight.high):
        return None
    words = text[:200].lower()
    for age in (*_AGE.findall(words), *_YEARS.findall(words), *_DAYS_OLD.findall(words)):
        days = _DAYS_IN[re.findall(r"\d\+? ?(mo|w|y|day)", age)[-1]]
        figures = [Decimal(figure) for figure in re.findall(r"[\d.]+", age)]
        is_of_one_age = len(figures) == 1 and age[0].isdigit() and "+" not in age
        oldest = max(figures) + bool(re.search(r"over|>|\+", age))
        if oldest * days > OLDEST_DAYS[animal] and not (weight and is_of_one_age):
            cure = "Give their weight from the lightest to the heaviest, and list the heavier ones separately."
            return f"By {quoted(text)}, some may weigh too much for {ANIMAL_NAMES[animal]}. {cure}"
    return None


def is_too_heavy(animal: str, weight: Weight) -> bool:
    return animal in _WEIGHTS and weight.high > _WEIGHTS[animal].high


def row_at(animal: str, pounds: Decimal) -> str:
    """The row into which an animal has grown at a weight. The heaviest row of its kind stands for any above it."""
    rows = next((rows for rows in (_DAIRY_YOUNG, _BEEF_YOUNG, _PIGS) if animal in rows), (animal,))
    while animal != rows[0] and pounds > _WEIGHTS[animal].high:
        animal = rows[rows.index(animal) - 1]
    return animal


def _of_group(name: str, animals: tuple[str, ...], cattle: Cattle | None, weight: Weight | None) -> str:
    is_young_stock = _is_young_stock(animals)
    if is_young_stock and weight:
        if weight in _WORKSHEET_HEIFERS and cattle != "beef":
            return _WORKSHEET_HEIFERS[weight]
        animals = _DAIRY_YOUNG if set(animals) <= set(_DAIRY_YOUNG) else (*_DAIRY_YOUNG, *_BEEF_YOUNG)
    if is_young_stock and cattle:
        animals = tuple(animal for animal in animals if animal in _CATTLE[cattle]) or animals
    fitting = animals
    if weight and (is_young_stock or set(_PIGS) <= set(animals)):
        fitting = tuple(animal for animal in animals if animal in _WEIGHTS and weight.is_within(_WEIGHTS[animal]))
    is_dairy, is_beef = (bool(set(animals) & set(young)) for young in (_DAIRY_YOUNG, _BEEF_YOUNG))
    if is_young_stock and is_dairy and weight and weight not in _WORKSHEET_BEEF:
        if weight.low > _WEIGHTS[_DAIRY_YOUNG[0]].high:
            if_beef = ' If they are beef cattle, call them "beef heifers".' * is_beef
            raise ValueError(f"{quoted(name)} cannot be counted at that weight. {_HEAVY_HEIFERS}{if_beef}")
        if is_beef and len(fitting) == 1:  # that no dairy row fits does not make them beef
            fitting = animals
    if len(fitting) == 1:
        return fitting[0]
    trouble = "needs its weight or its kind" if fitting else "has a weight that fits no one row of worksheet 1"
    if weight and is_dairy and is_beef and len(fitting) == 2:
        trouble = "may be dairy or beef cattle"
    raise ValueError(f"{quoted(name)} {trouble}. Use {_named(fitting or animals)}.")


def parse_animal_or_species(raw: object) -> str:
    """An animal, or the word for several rows such as `swine`. `rows_of` gives the rows."""
    stem, weight = _split(parsers.parse_text(raw))
    if stem == _stem("beef cattle"):
        return "beef"
    if stem not in _GROUPS or weight or _is_young_stock(_GROUPS[stem]):
        return parse_animal(raw)
    return next(names for names, animals in _BROAD_WORDS.items() if animals == _GROUPS[stem]).partition(",")[0]


def rows_of(word: str) -> tuple[str, ...]:
    """The animals that a result of `parse_animal_or_species` covers."""
    if word in SPECIES:
        return (word, *(animal for animal, row in COUNTED_AS.items() if row == word))
    return _GROUPS[_stem(word)]


def _is_young_stock(animals: tuple[str, ...]) -> bool:
    return set(animals) <= {*_DAIRY_YOUNG, *_BEEF_YOUNG}


def is_animal(raw: object) -> bool:
    """Whether this names livestock, if only broadly."""
    if not isinstance(raw, str):
        return False
    return bool(rows_meant(raw) or _joined(raw))


def is_broad(name: object) -> bool:
    """Whether a name leaves it to the weight, or to the rest of the list, which row of worksheet 1 is meant."""
    text = str(name)[:200]
    stem, weight = _split(text)
    return stem in _GROUPS and fold(text) not in _BY_STEM and (weight is None or weight.low == weight.high)


def read_as(name: object, animal: str) -> str:
    """What a review says of the row that a name was taken for. It is empty if the name is that of the row."""
    is_its_own = fold(str(name)) in (fold(animal), fold(f"{animal}s"), fold(ANIMAL_NAMES[animal]))
    return "" if is_its_own else f"{quoted(name)} as {_named([animal])}"


def _unknown(name: str, stem: str) -> str:
    if stem.startswith(("weantofinish", "weanfinish")):
        return (
            f"{quoted(name)} covers two rows of worksheet 1. If all of them weigh 55 lb or more on 90 days of a year, "
            f"as in a barn that is filled at one time, call them {_named(_PIGS[:1])}. If not, list the lighter ones "
            f"separately as {_named(_PIGS[1:])}."
        )
    if stem in _NOT_LIVESTOCK.split():
        return f"{quoted(name)} is not livestock under ch. ATCP 51. Leave it out."
    words = [_stem(word) for word in name[:200].split()]
    if re.fullmatch(r"(dairy)?(veal|steer|bull)(calf)?", stem):
        return f"{quoted(name)} has no row of its own on worksheet 1. {_CALVES_FOR_MEAT}"
    near = list(_GROUPS[words[-1]]) if words[-1:] == ["calf"] and all(words) else []  # whatever they will grow into
    near += [_SPELLINGS[spelling] for spelling in nearest(name, _SPELLINGS)]
    near += [animal for word in words for animal in _GROUPS.get(word) or [_BY_STEM.get(word)] if animal]
    if near := list(dict.fromkeys(near))[:3]:
        offers = listed((_named([animal]) + in_files(f" ({animal})") for animal in near), "or")
        return f"{quoted(name)} is not an animal that barnsite knows. Did you mean " + offers + "?"
    return f"{quoted(name)} is not an animal that barnsite knows. Name cattle, swine, poultry, sheep or goats."


def _named(animals: Iterable[str]) -> str:
    """Without commas, so that each can be typed inside a list."""
    return listed((quoted(ANIMAL_NAMES[animal].replace(",", "")) for animal in animals), "or")
