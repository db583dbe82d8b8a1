"""The manure that is spread and its phosphate, set against what the crops remove."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from barnsite.core.facts import UNKNOWN, Unknown, known_or, missing
from barnsite.core.spans import Span
from barnsite.core.words import number
from barnsite.engineering.measures import (
    DAYS_PER_YEAR,
    POUNDS_PER_TON,
    ZERO,
    cubic_feet,
    gallons,
    product,
    scaled,
    tons,
    total,
)
from barnsite.engineering.phosphorus import PhosphorusBalance, yearly_removal
from barnsite.engineering.published import crops
from barnsite.siting.documents.spreading import IDLE, Planting
from barnsite.siting.farm import Farm
from barnsite.siting.waste.inflow import Basin, basins
from barnsite.siting.waste.land import SpreadingLand, Tract, spreading_land
from barnsite.siting.waste.manure import Stock, density, stocks
from barnsite.siting.waste.places import Handling

_ONE = Decimal(1)
_ANALYZED_GAL = 1000


@dataclass(frozen=True, slots=True)
class Supply:
    """The P2O5 that some of the manure brings in a year."""

    what: str
    how: str
    lb: Span[Decimal]
    analysis: Decimal | None = None
    """The figure that it comes from, unless it is by the book."""


@dataclass(frozen=True, slots=True)
class Uptake:
    """What one field's crops remove from an acre in a year, and what the acre may therefore take."""

    tract: Tract | None
    """None for the stated acres that are in no listed field."""
    acres: Decimal
    rotation: tuple[Planting, ...]
    removal: Decimal | Unknown
    is_cut: bool
    """Whether its soil test keeps it under the removal."""
    takes: Decimal | Unknown


def harvest_lb(planting: Planting) -> Decimal | Unknown:
    if isinstance(own := planting.removal_lb_per_acre, Decimal) or planting.crop not in crops():
        return known_or(own, ZERO) if planting.crop == IDLE else own
    given = planting.yield_per_acre
    return given if isinstance(given, Unknown) else given.amount * crops()[planting.crop].p2o5_lb_per_unit.amount


@dataclass(frozen=True)
class Spreading:
    """A farm's year of manure, and the land that it goes on."""

    farm: Farm
    stocks: tuple[Stock, ...]
    basins: tuple[Basin, ...]
    land: SpreadingLand

    @classmethod
    def of(cls, farm: Farm) -> "Spreading":
        return cls(farm, stocks(farm), basins(farm), spreading_land(farm.application.nutrients))

    @cached_property
    def hauled_tons(self) -> Decimal | Unknown:
        """As stated, or else the manure that is collected, with all that is known to be mixed with it."""
        if isinstance(stated := self.farm.application.nutrients.manure_tons_per_year, Decimal):
            return stated
        if isinstance(unsized := total(stock.tons_per_year for stock in self.stocks).exact, Unknown):
            return unsized
        stored = total(basin.inflow.over(DAYS_PER_YEAR) for basin in self.basins).low
        unplaced = total(stock.tons_per_year for stock in self.stocks if isinstance(stock.shares, Unknown)).low
        return tons(stored, density(self.farm)) + self._solid_tons.low + unplaced

    @property
    def is_estimate(self) -> bool:
        return isinstance(self.farm.application.nutrients.manure_tons_per_year, Unknown) and not all(
            stock.is_own_figure for stock in self.stocks
        )

    @cached_property
    def _solid_tons(self) -> Span[Decimal]:
        def with_bedding(stock: Stock) -> Span[Decimal]:
            bedding = known_or(stock.group.bedding_cuft_per_day, ZERO) if stock.group else ZERO
            daily = product(stock.head, tons(bedding, density(self.farm)))
            return stock.tons_per_year + scaled(daily, DAYS_PER_YEAR)

        return total(scaled(with_bedding(stock), stock.share(Handling.SOLID)) for stock in self.stocks)

    @cached_property
    def kept_share(self) -> Decimal | Unknown:
        """What is left to spread, in parts of 1, once some is disposed of by other means."""
        exported, hauled = self.farm.application.nutrients.exported_tons_per_year, self.hauled_tons
        if not exported or isinstance(hauled, Unknown):
            return hauled if exported else _ONE
        return _ONE - exported / hauled if exported < hauled else ZERO

    @property
    def acres_at_the_plans_rate(self) -> Decimal | Unknown:
        nutrients, hauled = self.farm.application.nutrients, self.hauled_tons
        spread = hauled if isinstance(hauled, Unknown) else max(hauled - nutrients.exported_tons_per_year, ZERO)
        return spread / nutrients.application_tons_per_acre

    @cached_property
    def supplies(self) -> list[Supply]:
        """By analysis wherever one is given and the amount of that manure is known, and otherwise by the book."""
        found, left = [], [_ONE - stock.share(Handling.PASTURE) for stock in self.stocks]
        for supply, shares in self._analyzed():
            found.append(supply)
            left = [rest - share for rest, share in zip(left, shares, strict=True)]
        for stock, share in zip(self.stocks, left, strict=True):
            if share := round(share, 12):
                how = f"{number(stock.head)} head x {_yearly_words(stock)}" + f" x {number(share * 100)}%" * (
                    share != 1
                )
                found.append(Supply(stock.name, how, product(stock.head, stock.p2o5_lb, share)))
        return found

    def _analyzed(self) -> Iterator[tuple[Supply, Sequence[Decimal]]]:
        """Each with the share of every stock's manure that it covers."""
        nutrients, weight = self.farm.application.nutrients, density(self.farm)
        stated = UNKNOWN if nutrients.groups else nutrients.manure_tons_per_year
        for basin in self.basins:
            shares = [
                sum((s for to, s in known_or(st.shares, {}).items() if basin.takes(to)), ZERO) for st in self.stocks
            ]
            own = basin.uses[0].p2o5_lb_per_1000_gal if basin.uses and basin.id else UNKNOWN
            cuft = cubic_feet(stated, weight) if isinstance(stated, Decimal) else basin.inflow.over(DAYS_PER_YEAR).exact
            if isinstance(cuft, Unknown):
                continue
            if isinstance(rate := known_or(own, nutrients.p2o5_lb_per_1000_gal), Decimal):
                how = f"{number(gallons(cuft), 0)} gal x {number(rate)} lb / 1,000 gal"
                pounds = Span.of(gallons(cuft) * rate / _ANALYZED_GAL)
                yield Supply(f"Manure from {basin.name}, by analysis", how, pounds, rate), shares
            elif isinstance(rate := nutrients.p2o5_lb_per_ton, Decimal) and not nutrients.groups:
                yield _by_the_ton("Manure", tons(cuft, weight), rate), shares
        solid = self._solid_tons.exact
        if isinstance(rate := nutrients.p2o5_lb_per_ton, Decimal) and isinstance(solid, Decimal) and solid:
            yield _by_the_ton("Solid manure", solid, rate), [stock.share(Handling.SOLID) for stock in self.stocks]

    @cached_property
    def p2o5_lb(self) -> Span[Decimal]:
        """What is left to spread in a year."""
        brought = total(supply.lb for supply in self.supplies)
        if isinstance(share := self.kept_share, Unknown):
            return Span(ZERO, brought.high, missing(share, brought.exact))
        return scaled(brought, share)

    @cached_property
    def uptakes(self) -> list[Uptake]:
        tracts = [tract for tract in self.land.usable if tract.acres != 0]
        found = [self._uptake(tract, known_or(tract.acres, ZERO)) for tract in tracts]
        beyond = known_or(self.land.unlisted, ZERO)
        return [*found, self._uptake(None, beyond)] if beyond else found

    def _uptake(self, tract: Tract | None, acres: Decimal) -> Uptake:
        law, typed = self.farm.law, tract and tract.typed
        rotation = (typed and typed.crops) or self.farm.application.nutrients.crops
        removal = yearly_removal([(each.year, harvest_lb(each)) for each in rotation]) if rotation else UNKNOWN
        is_cut = bool(typed and law.number("very_high_soil_p").holds_for(typed.soil_p_ppm) is True)
        takes = removal * (100 - law.number("very_high_soil_p_cut").amount) / 100 if is_cut else removal
        return Uptake(tract, acres, rotation, removal, is_cut, takes)

    @cached_property
    def balance(self) -> PhosphorusBalance | None:
        """Land whose crops or yields are not given is taken to be like the rest. None until some are given."""
        cropped = [(each.acres, each.takes) for each in self.uptakes if isinstance(each.takes, Decimal)]
        pounds, offered, acres = self.p2o5_lb.exact, self.land.offered, sum(acres for acres, _ in cropped)
        if not acres or self.land.unmeasured or isinstance(pounds, Unknown) or isinstance(offered, Unknown):
            return None
        return PhosphorusBalance(pounds, offered, sum((acres * takes for acres, takes in cropped), ZERO) / acres)

    @property
    def largest_herd_au(self) -> Decimal | None:
        """With the same mix of animals, handled in the same way."""
        times, units = self.balance.herds_carried if self.balance else None, self.farm.size.units
        return None if times is None or isinstance(units, Unknown) else units * times


def _yearly_words(stock: Stock) -> str:
    if not (stock.book and stock.book_lb) or (stock.group and isinstance(stock.group.p2o5_lb_per_year, Decimal)):
        return f"{number(stock.p2o5_lb, 3)} lb a year"
    manure = stock.book_lb * DAYS_PER_YEAR / POUNDS_PER_TON
    return f"{number(manure, 4)} tons by the book x {number(stock.book.p2o5_lb_per_ton.amount, 4)} lb"


def _by_the_ton(what: str, amount: Decimal, rate: Decimal) -> Supply:
    return Supply(f"{what}, by analysis", f"{number(amount, 0)} tons x {number(rate)} lb", Span.of(amount * rate), rate)
