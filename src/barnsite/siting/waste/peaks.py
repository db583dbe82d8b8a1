"""The herd of the fullest days of a census. A peak that is too short to set the facility's size still makes waste."""

from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from math import ceil

from barnsite.core.facts import Unknown, known_or
from barnsite.siting.animal_units import factor, own_size
from barnsite.siting.census import stretches
from barnsite.siting.documents.herd import Herd, joined_herds
from barnsite.siting.farm import Farm


def at_its_fullest(farm: Farm, days: int) -> Farm:
    """With the average herd of the fullest run of so many days. Each group grows as its kind of animal does."""
    if not (more := _beyond_the_counted_herd(farm, days)):
        return farm
    before, nutrients = known_or(farm.size.herd, {}), farm.application.nutrients
    groups = tuple(
        group.but(head=group.head + ceil(more.get(group.animal, 0) * group.head / whole))
        if isinstance(group.head, int) and (whole := known_or(before.get(group.animal, 0), 0))
        else group
        for group in nutrients.groups
    )
    size = replace(farm.size, herd=joined_herds([farm.size.herd, {**more}]))
    return replace(farm, size=size, application=farm.application.but(nutrients=nutrients.but(groups=groups)))


def _beyond_the_counted_herd(farm: Farm, days: int) -> dict[str, int]:
    """Days that the census leaves out are taken to have the counted herd."""
    listed = list(stretches(known_or(farm.application.census, ())))
    if not (listed and days) or isinstance(counted := own_size(farm.law, farm.application).herd, Unknown):
        return {}
    gains, length = [(each, _gain(known_or(each.herd, counted), counted)) for each in listed], timedelta(days)

    def head_days(start: date) -> Counter[str]:
        found = Counter[str]()
        for stretch, gain in gains:
            if (shared := (min(stretch.stop, start + length) - max(stretch.start, start)).days) > 0:
                found.update({animal: head * shared for animal, head in gain.items()})
        return found

    def units(heads: Counter[str]) -> Decimal:
        return sum((factor(farm.law, animal).amount * head for animal, head in heads.items()), Decimal(0))

    fullest = max((head_days(start) for each in listed for start in (each.start, each.stop - length)), key=units)
    return {animal: ceil(head / days) for animal, head in fullest.items()} if units(fullest) > 0 else {}


def _gain(herd: Herd, counted: Herd) -> dict[str, int]:
    return {animal: known_or(herd.get(animal, 0) - counted.get(animal, 0), 0) for animal in {**counted, **herd}}
