"""How much manure each group of animals makes: by the farm's own figures, or else by published ones."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from barnsite.core.facts import UNKNOWN, Unknown, known_or, missing, unknown
from barnsite.core.spans import Span
from barnsite.core.words import upper_first
from barnsite.engineering.measures import DAYS_PER_YEAR, POUNDS_PER_TON, ZERO, product, scaled, total
from barnsite.engineering.published import Excretion, excretions, figure
from barnsite.siting.documents.herd import ANIMAL_NAMES
from barnsite.siting.documents.waste_sources import AnimalGroup
from barnsite.siting.farm import Farm
from barnsite.siting.waste.places import Destination, Handling, destination

_GROUPS = "nutrients.groups"
_LIGHTEST = 3
"""An animal that is this many times lighter than the book's is more likely a slip, or of another kind."""


@dataclass(frozen=True, slots=True)
class Stock:
    """A group or, where the herd is not split, all the animals of one kind. Its figures are for one animal."""

    name: str
    head: int | Unknown
    shares: Mapping[Destination, Decimal] | Unknown
    """Where its manure goes, in parts of 1."""
    manure_lb: Decimal | Unknown
    """In a day."""
    p2o5_lb: Decimal | Unknown
    """In a year."""
    is_own_figure: bool = False
    book: Excretion | None = None
    book_lb: Decimal | None = None
    """The book's manure, scaled to the group's weight."""
    group: AnimalGroup | None = None

    @property
    def tons_per_year(self) -> Span[Decimal]:
        return scaled(product(self.head, self.manure_lb), DAYS_PER_YEAR, POUNDS_PER_TON)

    @property
    def is_too_light(self) -> bool:
        return bool(self.book and self.book_lb and self.book_lb * _LIGHTEST < self.book.lb_per_day)

    @property
    def credible_book_lb(self) -> Decimal | None:
        """What stated figures are checked against. A weight that is hard to believe does not scale it."""
        return self.book.lb_per_day if self.book and self.is_too_light else self.book_lb

    def share(self, place: Destination) -> Decimal:
        """What is known to go there."""
        return known_or(self.shares, {}).get(place, ZERO)


def density(farm: Farm) -> Decimal:
    """Pounds a cubic foot: the farm's own figure, one that a user checked against the worksheet, or the book's."""
    checked = farm.law.number("manure_density")
    usual = checked.amount if checked.confirmed else figure("density").amount
    return known_or(farm.application.nutrients.manure_lb_per_cuft, usual)


def stocks(farm: Farm) -> tuple[Stock, ...]:
    """Every animal of the herd, once. Those that the groups leave out go to a place that is not known."""
    groups, herd = farm.application.nutrients.groups, farm.size.herd
    found = [_grouped(farm, group) for group in groups]
    if isinstance(herd, Unknown):
        return (*found, Stock("The herd", herd, herd if groups else {Handling.STORED: Decimal(1)}, herd, herd))
    for animal in herd:
        name, rest = ANIMAL_NAMES[animal], _ungrouped(farm, animal)
        if not groups:
            found.append(_stock(farm, upper_first(name), animal, rest, {Handling.STORED: Decimal(1)}))
        elif not any(isinstance(group.head, Unknown) for group in groups if group.animal == animal):
            where = unknown(_GROUPS, f"Where does the manure go from the {name} that are in no group?", "Add a group.")
            found.append(_stock(farm, f"{upper_first(name)} in no group", animal, rest, where))
    return tuple(stock for stock in found if stock.head != 0)


def _grouped_head(farm: Farm, animal: str) -> int:
    return sum(known_or(group.head, 0) for group in farm.application.nutrients.groups if group.animal == animal)


def _ungrouped(farm: Farm, animal: str) -> int | Unknown:
    herd = farm.size.herd
    head = herd if isinstance(herd, Unknown) else herd.get(animal, 0)
    return head if isinstance(head, Unknown) else max(head - _grouped_head(farm, animal), 0)


def beyond_the_herd(farm: Farm) -> Iterator[tuple[str, int, int]]:
    """Each animal of which the groups hold more than the herd does, with both counts."""
    if not isinstance(herd := farm.size.herd, Unknown):
        for animal in dict.fromkeys(group.animal for group in farm.application.nutrients.groups):
            if isinstance(head := herd.get(animal, 0), int) and (grouped := _grouped_head(farm, animal)) > head:
                yield animal, grouped, head


def _grouped(farm: Farm, group: AnimalGroup) -> Stock:
    uncounted = [
        g for g in farm.application.nutrients.groups if g.animal == group.animal and isinstance(g.head, Unknown)
    ]
    head = _ungrouped(farm, group.animal) if uncounted == [group] else group.head
    return _stock(farm, group.id, group.animal, head, _shares(farm, group), group)


def _shares(farm: Farm, group: AnimalGroup) -> Mapping[Destination, Decimal] | Unknown:
    if isinstance(group.shares, Unknown):
        return group.to if isinstance(group.to, Unknown) else {destination(farm, group.to): Decimal(1)}
    shares, whole = dict[Destination, Decimal](), sum(group.shares.values())
    for name, percent in group.shares.items():
        place = destination(farm, name)
        shares[place] = shares.get(place, ZERO) + percent / whole
    return {place: share for place, share in shares.items() if share}


def _stock(
    farm: Farm,
    name: str,
    animal: str,
    head: int | Unknown,
    shares: Mapping[Destination, Decimal] | Unknown,
    group: AnimalGroup | None = None,
) -> Stock:
    own = farm.application.nutrients.manure_lb_per_day.get(animal, UNKNOWN)
    if group:
        own = known_or(group.manure_cuft_per_day * density(farm), own)
        manure, phosphate = missing(group.manure_cuft_per_day), group.p2o5_lb_per_year
    else:
        each = f"each of the {ANIMAL_NAMES[animal]}"
        manure = unknown(f"nutrients.manure_lb_per_day.{animal}", f"How many pounds of manure a day does {each} make?")
        phosphate = unknown(_GROUPS, f"How much phosphate does {each} excrete in a year?", "Give it in their group.")
    stock = Stock(name, head, shares, known_or(own, manure), phosphate, isinstance(own, Decimal), group=group)
    if not (book := excretions().get("dry_cow" if group and group.dry else animal)):
        return stock
    pounds = book.lb_per_day
    if group and book.weight_lb and isinstance(group.weight_lb, Decimal):
        pounds = pounds * group.weight_lb / book.weight_lb
    by_the_book = pounds * DAYS_PER_YEAR / POUNDS_PER_TON * book.p2o5_lb_per_ton.amount
    return replace(
        stock, manure_lb=known_or(own, pounds), p2o5_lb=known_or(phosphate, by_the_book), book=book, book_lb=pounds
    )


def tons_per_year(farm: Farm) -> Decimal | Unknown:
    """All the manure, as worksheet 3 states it or else as the animals make it."""
    stated = farm.application.nutrients.manure_tons_per_year
    return stated if isinstance(stated, Decimal) else total(stock.tons_per_year for stock in stocks(farm)).exact
