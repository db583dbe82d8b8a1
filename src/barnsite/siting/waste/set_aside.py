"""ATCP 51.30: a stated figure that gives way to another in the sum for a storage, where it would overfill it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from barnsite.core.facts import UNKNOWN, Unknown, known_or
from barnsite.core.findings import Cure, Doubt, Evidence, Finding, Remedy
from barnsite.core.parsers import SQFT_PER_ACRE
from barnsite.core.words import counted, listed, number
from barnsite.engineering.measures import ZERO, scaled, total, volume_words
from barnsite.engineering.storage import days_filled
from barnsite.law.in_force import Rule
from barnsite.siting.documents.waste_sources import Drainage
from barnsite.siting.doubts import doubted
from barnsite.siting.farm import Farm
from barnsite.siting.structure_doubts import SMALLEST_SQFT
from barnsite.siting.waste.inflow import Basin, basins, months_of
from barnsite.siting.waste.manure import density, stocks
from barnsite.siting.waste.peaks import at_its_fullest
from barnsite.siting.waste.places import Handling, named

_TONS, _ONE_ANIMAL = "tons of manure", "manure of one animal"
_DAYS, _MONTHS = "days between emptyings", "months of emptying"
_PEAK, _DRAINED = "peak of the census", "area that drains"
_SMALL_PART = Decimal("0.25")
_TELL_APART = "If the storages differ, split the herd into groups, and say which storage takes the manure of each."
_ONE_ANSWER = "Give the same answer for the farm as for its storage."


@dataclass(frozen=True, slots=True)
class _SetAside:
    id: str
    figure: str
    """What is stated, in words that follow "the application also gives"."""
    basins: Sequence[Basin]
    """Each as it would be with that figure."""
    advice: str


def doubts_of_figures_set_aside(rule: Rule, farm: Farm, used: Sequence[Basin]) -> Iterator[Finding]:
    """At most one for each kind of figure. It is about the storage that would be too small, if there is just one."""
    rule = rule.read("figure_set_aside").on(Evidence.COMPUTED)
    readers = (_stated_tons, _manure_of_one_animal, _days, _months, _peak, _whole_areas)
    for read in readers if any(each.storages for each in used) else ():
        other = read(farm, used)
        pairs = zip(used, other.basins, strict=True) if other else ()
        short = [then for now, then in pairs if _fullest(now) <= now.usable.high < _fullest(then)]
        if other and short:
            must_hold = listed(
                f"{each.name} must hold {volume_words(_fullest(each), each.usable.high)}" for each in short
            )
            message = f"The application also gives {other.figure}. By that figure {must_hold}, which is too much."
            room, need = total(each.usable for each in short).high, sum(map(_fullest, short), ZERO)
            doubt = Doubt(other.id, f"room for {number(room, 0)} cu ft", f"a need of {number(need, 0)} cu ft")
            own = rule.about(short[0].id if len(short) == 1 else None)
            yield doubted(own, farm.application, doubt, message, other.advice).cured_by(Cure(Remedy.ADD_STORAGE))


def _fullest(basin: Basin) -> Decimal:
    return max(level.low for level in (basin.need, *basin.levels))


def _with(farm: Farm, used: Sequence[Basin], **changes: object) -> list[Basin]:
    application = farm.application.but(nutrients=farm.application.nutrients.but(**changes))
    changed = {basin.id: basin for basin in basins(replace(farm, application=application))}
    return [changed.get(basin.id, basin) for basin in used]


def _stated_tons(farm: Farm, used: Sequence[Basin]) -> _SetAside | None:
    """The groups share the stated tons as they share the manure that is collected from them."""
    nutrients = farm.application.nutrients
    if not nutrients.groups or isinstance(stated := nutrients.manure_tons_per_year, Unknown):
        return None
    herd = stocks(farm)
    collected = total(scaled(stock.tons_per_year, 1 - stock.share(Handling.PASTURE)) for stock in herd).exact
    if isinstance(collected, Unknown) or not ZERO < collected < stated:
        return None
    each = {stock.name: stock.manure_lb * stated / collected / density(farm) for stock in herd if stock.group}
    groups = tuple(g.but(manure_cuft_per_day=each[g.id]) if g.id in each else g for g in nutrients.groups)
    return _SetAside(
        _TONS,
        f"{number(stated, 0)} tons of manure a year, where its groups come to {number(collected, 0)} tons",
        _with(farm, used, groups=groups),
        "If the stated tons include wash water, bedding, rain or manure on pasture, record that as the explanation.",
    )


def _manure_of_one_animal(farm: Farm, used: Sequence[Basin]) -> _SetAside | None:
    """It gives way to the yearly tons, or to groups of that animal that all have figures of their own."""
    nutrients = farm.application.nutrients
    given = {animal: lb for animal, lb in nutrients.manure_lb_per_day.items() if isinstance(lb, Decimal)}
    for group in nutrients.groups:
        if isinstance(group.manure_cuft_per_day, Unknown):
            given.pop(group.animal, None)
    if not given or (not nutrients.groups and isinstance(nutrients.manure_tons_per_year, Unknown)):
        return None
    groups = tuple(g.but(manure_cuft_per_day=UNKNOWN) if g.animal in given else g for g in nutrients.groups)
    return _SetAside(
        _ONE_ANIMAL,
        f"{listed(f'{number(lb)} lb' for lb in given.values())} of manure a day from one animal",
        _with(farm, used, groups=groups, manure_tons_per_year=UNKNOWN),
        "Keep only the figure for manure that is right.",
    )


def _days(farm: Farm, used: Sequence[Basin]) -> _SetAside | None:
    """The longest time that is stated, if no storage is judged by it."""
    stated = (farm.application.nutrients.storage_days, *(use.days for basin in used for use in basin.uses))
    longest = max(known_or(days, 0) for days in stated)
    if longest <= max(known_or(basin.days, 0) for basin in used):
        return None
    longer = [replace(basin, days=longest) for basin in used]
    return _SetAside(_DAYS, f"{counted(longest, 'day')} of storage", longer, _advice(used))


def _months(farm: Farm, used: Sequence[Basin]) -> _SetAside | None:
    """Of the months of emptying by which no storage is judged, those that leave the longest wait."""
    stated = (farm.application.nutrients.emptied_in, *(use.emptied_in for basin in used for use in basin.uses))
    unused = [each for each in stated if not isinstance(each, Unknown) and each]
    unused = [each for each in unused if all(basin.emptied != months_of(each) for basin in used)]
    if not unused:
        return None
    worst = max(unused, key=lambda each: max(days_filled(months_of(each))))
    emptied = [replace(basin, emptied=months_of(worst)) for basin in used]
    return _SetAside(_MONTHS, f"emptying only in {listed(map(str.capitalize, worst))}", emptied, _advice(used))


def _whole_areas(farm: Farm, used: Sequence[Basin]) -> _SetAside | None:
    """Where only a small part of a lot is said to drain, or a figure looks like acres."""
    drainage = farm.application.nutrients.drainage
    larger = {each.id: area for each in drainage if (area := _larger_area(farm, each))}
    if not larger:
        return None
    whole = tuple(each.but(area_sqft=larger.get(each.id, each.area_sqft)) for each in drainage)
    return _SetAside(
        _DRAINED,
        "an area by which "
        + listed(f"{number(area, 0)} sq ft of {id_}" for id_, area in larger.items())
        + " may drain",
        _with(farm, used, drainage=whole),
        "Write the area that drains with its unit. If the rest drains elsewhere, record that as the explanation.",
    )


def _larger_area(farm: Farm, drained: Drainage) -> Decimal | None:
    if not isinstance(stated := drained.area_sqft, Decimal):
        return None
    if (source := named(farm, drained.id)) and isinstance(whole := source.top_area_sqft, Decimal):
        return whole if stated < whole * _SMALL_PART else None
    return stated * SQFT_PER_ACRE if stated < SMALLEST_SQFT else None


def _peak(farm: Farm, used: Sequence[Basin]) -> _SetAside | None:
    """Each storage is tried with the herd of its own longest wait."""
    if not known_or(farm.application.census, ()):
        return None
    waits = (max([known_or(each.days, 0), *(days_filled(each.emptied) if each.emptied else ())]) for each in used)
    return _SetAside(
        _PEAK,
        "a census with a peak that is too short to count toward the animal units, but that still makes waste",
        [_with(at_its_fullest(farm, days), [basin])[0] for basin, days in zip(used, waits, strict=True)],
        "If the storage is emptied more often then, or that waste goes elsewhere, record that as the explanation.",
    )


def _advice(used: Sequence[Basin]) -> str:
    return _TELL_APART if len(used[0].storages) > 1 else _ONE_ANSWER
