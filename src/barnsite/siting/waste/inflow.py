"""What enters each storage, term by term."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from barnsite.core.facts import UNKNOWN, Unknown, known_or, missing
from barnsite.core.parsers import INCHES_PER_FOOT
from barnsite.core.spans import Span
from barnsite.core.words import number
from barnsite.engineering.measures import DAYS_PER_YEAR, ZERO, cubic_feet, perhaps, product, scaled, total
from barnsite.engineering.storage import Inflow, InflowTerm, days_filled
from barnsite.siting.documents.structure import Structure
from barnsite.siting.documents.waste_sources import MONTHS, Drainage, MonthName, StorageUse
from barnsite.siting.farm import Farm
from barnsite.siting.waste.manure import Stock, density, stocks
from barnsite.siting.waste.places import Destination, destination, is_stored, named
from barnsite.siting.waste.volumes import capacity, usable_storage

_ONE = Decimal(1)


@dataclass(frozen=True, slots=True)
class Basin:
    """One storage with what is sent to it or, where the herd is not split into groups, all the storage as one."""

    storages: tuple[Structure, ...]
    is_pooled: bool
    inflow: Inflow
    usable: Span[Decimal]
    days: int | Unknown
    emptied: frozenset[int]
    """The months, with January as 0. Empty if none is given."""
    uses: tuple[StorageUse, ...]
    is_used: bool
    """Whether more than rain and snow may enter it."""

    @property
    def id(self) -> str | None:
        return self.storages[0].id if len(self.storages) == 1 else None

    @property
    def name(self) -> str:
        return self.storages[0].name if self.id else "the storage"

    def takes(self, place: Destination) -> bool:
        return is_stored(place) if self.is_pooled else place == self.id

    @property
    def need(self) -> Span[Decimal]:
        return self.inflow.need(self.days)

    @property
    def days_held(self) -> Decimal | Unknown:
        return self.inflow.days_held(self.usable.exact)

    @property
    def levels(self) -> list[Span[Decimal]]:
        """What it holds as each month ends, before any emptying. Empty if its months are not given."""
        return [self.inflow.need(days) for days in days_filled(self.emptied)] if self.emptied else []


def basins(farm: Farm) -> tuple[Basin, ...]:
    storages, herd = farm.of_kind("waste_storage"), stocks(farm)
    if not (farm.application.nutrients.groups and storages):
        return (_Gathering(farm, herd, tuple(s for s in storages if s.status != "closing"), is_pooled=True).basin(),)
    each = (_Gathering(farm, herd, (storage,), is_pooled=False).basin() for storage in storages)
    return tuple(basin for basin in each if basin.storages[0].status != "closing" or basin.inflow.over(1).low)


def months_of(names: Sequence[MonthName] | Unknown) -> frozenset[int]:
    """With January as 0."""
    return frozenset(map(MONTHS.index, known_or(names, ())))


def storage_need(farm: Farm) -> Decimal | Unknown:
    """As worksheet 3 states it, or else as it is worked out."""
    stated = farm.application.nutrients.storage_need_cuft
    return stated if isinstance(stated, Decimal) else total(basin.need for basin in basins(farm)).exact


def wash_water_shares(farm: Farm, stock: Stock) -> Mapping[Destination, Decimal] | Unknown:
    """Cows on pasture are still milked, so all of a group's wash water goes to the storage that takes its manure."""
    if stock.group and stock.group.wastewater_to:
        return {destination(farm, stock.group.wastewater_to): _ONE}
    if isinstance(stock.shares, Unknown):
        return stock.shares
    stored = {place: share for place, share in stock.shares.items() if is_stored(place)}
    return {place: share / sum(stored.values()) for place, share in stored.items()}


def drained_sqft(farm: Farm, drained: Drainage) -> Decimal | Unknown:
    """As it is given, or else all of the structure that it names."""
    structure = named(farm, drained.id)
    return known_or(drained.area_sqft, structure.area_sqft if structure else drained.area_sqft)


class _Gathering:
    def __init__(self, farm: Farm, herd: Sequence[Stock], storages: tuple[Structure, ...], *, is_pooled: bool) -> None:
        self._farm, self._herd, self._storages, self._is_pooled = farm, herd, storages, is_pooled
        self._nutrients = farm.application.nutrients
        self._uses = tuple(use for use in self._nutrients.storages if self._takes(destination(farm, use.id)))

    def basin(self) -> Basin:
        farm, uses = self._farm, self._uses
        sent = [term for term in (*self._from_animals(), *self._added(), *self._runoff()) if term.cuft.high]
        terms = (*sent, *(term for term in self._precipitation() if term.cuft.high))
        inflow = Inflow(terms, sum((known_or(use.solids_cuft, ZERO) for use in uses), ZERO))
        usable = usable_storage(farm) if self._is_pooled else capacity(farm, self._storages[0]).usable
        return Basin(self._storages, self._is_pooled, inflow, usable, *self._schedule(), uses, bool(sent))

    def _schedule(self) -> tuple[int | Unknown, frozenset[int]]:
        """The days and the months on which all of these storages agree, or else the farm's."""
        days, months = self._nutrients.storage_days, self._nutrients.emptied_in
        uses = {destination(self._farm, use.id): use for use in self._uses}
        own = [uses.get(storage.id) for storage in self._storages]
        all_days = {known_or(use.days, days) if use else days for use in own}
        all_months = {months_of(known_or(use.emptied_in, months) if use else months) for use in own}
        return (
            all_days.pop() if len(all_days) == 1 else days,
            all_months.pop() if len(all_months) == 1 else months_of(months),
        )

    def _takes(self, place: Destination) -> bool:
        return is_stored(place) if self._is_pooled else place == self._storages[0].id

    def _share(self, shares: Mapping[Destination, Decimal]) -> Decimal:
        return sum((share for place, share in shares.items() if self._takes(place)), ZERO)

    def _from_animals(self) -> Iterator[InflowTerm]:
        nutrients, weight = self._nutrients, density(self._farm)
        if isinstance(tons := nutrients.manure_tons_per_year, Decimal) and not nutrients.groups:
            how = f"{number(tons)} tons a year, at {number(weight)} lb a cu ft"
            yield InflowTerm("Manure, as stated", how, Span.of(cubic_feet(tons, weight)), DAYS_PER_YEAR)
            return
        for stock in self._herd:
            yield self._daily(
                stock, "manure", stock.manure_lb / weight, stock.shares, is_estimate=not stock.is_own_figure
            )
            if not nutrients.groups:
                continue
            wash, bedding = self._besides_manure(stock)
            yield self._daily(stock, "wash water", wash, wash_water_shares(self._farm, stock))
            yield self._daily(stock, "bedding", bedding, stock.shares)

    def _besides_manure(self, stock: Stock) -> tuple[Decimal | Unknown, Decimal | Unknown]:
        """One animal's wash water and bedding. Neither is asked for where the farm gives one figure for them all."""
        group, ungrouped = stock.group, missing(stock.shares)
        wash, bedding = (group.wastewater_cuft_per_day, group.bedding_cuft_per_day) if group else (ungrouped,) * 2
        if isinstance(self._nutrients.added_cuft_per_day, Decimal):
            return known_or(wash, ZERO), known_or(bedding, ZERO)
        return wash, bedding

    def _daily(
        self,
        stock: Stock,
        what: str,
        each: Decimal | Unknown,
        shares: Mapping[Destination, Decimal] | Unknown,
        *,
        is_estimate: bool = False,
    ) -> InflowTerm:
        how = f"{number(stock.head)} head x {number(each, 4)} cu ft a day"
        if isinstance(shares, Unknown):
            cuft, how = perhaps(product(stock.head, each), shares), f"{how}, if it comes here"
        else:
            share = self._share(shares)
            cuft, how = product(stock.head, each, share), how + f" x {number(share * 100)}%" * (share != 1)
        return InflowTerm(f"{stock.name}: {what}", how, cuft, is_estimate=is_estimate)

    def _added(self) -> Iterator[InflowTerm]:
        """The farm's one figure for all that is not manure. With groups it is shared out as their manure is."""
        added, what = self._nutrients.added_cuft_per_day, "Wash water, bedding and runoff"
        if isinstance(added, Decimal):
            share = _ONE if self._is_pooled else self._share_of_the_manure()
            how = f"{number(added)} cu ft a day" + f" x {number(share * 100)}%, its share of the manure" * (share != 1)
            yield InflowTerm(what, how, product(added, share), is_estimate=share != 1)
        elif not self._nutrients.groups:
            yield InflowTerm(what, "not given", Span.of(added))
        for use in self._uses:
            if isinstance(other := use.added_cuft_per_day, Decimal):
                yield InflowTerm(f"Other inflow to {use.id}", f"{number(other)} cu ft a day", Span.of(other))

    def _share_of_the_manure(self) -> Decimal:
        standing = [storage.id for storage in self._farm.of_kind("waste_storage") if storage.status != "closing"]
        tons = {
            id_: sum((stock.tons_per_year.low * stock.share(id_) for stock in self._herd), ZERO) for id_ in standing
        }
        if (own := tons.get(self._storages[0].id)) is None:
            return ZERO
        return own / whole if (whole := sum(tons.values())) else _ONE / len(tons)

    def _runoff(self) -> Iterator[InflowTerm]:
        for drained in self._nutrients.drainage:
            if self._takes(destination(self._farm, drained.to)):
                yield self._depth_on(f"Runoff from {drained.id}", drained_sqft(self._farm, drained), drained.runoff_in)

    def _precipitation(self) -> Iterator[InflowTerm]:
        inches = self._nutrients.net_precipitation_in
        for storage in self._storages:
            if storage.open is not False:
                doubt = missing(storage.open, storage.status)
                yield self._depth_on(f"Net precipitation on {storage.name}", storage.top_area_sqft, inches, doubt)

    def _depth_on(
        self, what: str, area: Decimal | Unknown, inches: Decimal | Unknown, doubt: Unknown = UNKNOWN
    ) -> InflowTerm:
        """Depths are given for the farm's days of storage, and are taken to fall evenly on every day."""
        cuft, days = scaled(product(area, inches), 1, INCHES_PER_FOOT), self._nutrients.storage_days
        how = f"{number(area, 0)} sq ft x {number(inches)} in / {INCHES_PER_FOOT}, in {number(days)} days"
        if isinstance(inches, Unknown):
            how = "not given"
        if isinstance(days, Unknown) or not days:
            return InflowTerm(what, how, Span.of(missing(cuft.exact, days)) if cuft.high else cuft)
        return InflowTerm(what, how, perhaps(cuft, doubt) if doubt.needs else cuft, days)
