"""Worksheet 3's arithmetic: the manure, its phosphorus, the fields and their owners."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from barnsite.core.facts import Unknown, given, known_or
from barnsite.core.findings import Working
from barnsite.core.spans import Span
from barnsite.core.words import listed, long_date, number, spaced, upper_first
from barnsite.engineering.measures import ZERO, cubic_feet, gallons, scaled, total
from barnsite.engineering.published import BookFigure, crops, figure
from barnsite.siting.documents.spreading import Planting
from barnsite.siting.waste.balance import Spreading, Uptake, harvest_lb
from barnsite.siting.waste.land import Tract, some
from barnsite.siting.waste.land_words import largest_herd_words
from barnsite.siting.waste.manure import Stock, density, tons_per_year
from barnsite.siting.waste.places import Handling
from barnsite.siting.waste.storage_tables import bounded

_Row = tuple[str, ...]


def _table(id_: str, title: str, columns: _Row, rows: Sequence[_Row], totals: Sequence[_Row] = ()) -> Working:
    cite = "ATCP 51 App. A, worksheet 3"
    return Working(id_, title, cite, columns, (*rows, *totals), explains="ATCP 51.16", total_rows=len(totals))


def workings(spreading: Spreading, by_ratio: Decimal | Unknown) -> Iterator[Working]:
    has_animals = any(stock.group or isinstance(stock.head, int) for stock in spreading.stocks)
    if has_animals:
        yield _manure(spreading)
    yield _summary(spreading, by_ratio)
    if spreading.land.tracts:
        yield _owners(spreading)
    if has_animals:
        yield _phosphorus(spreading)
    if any(uptake.rotation or uptake.is_cut for uptake in spreading.uptakes):
        yield _fields(spreading)
    if used := list(dict.fromkeys(_book_figures(spreading))) if has_animals else []:
        rows = [(f.summary, f"{number(f.amount, 4)} {f.unit}", f.source.short, f.source.grade.value) for f in used]
        yield _table("book_figures", "Book figures, which are not law", ("Figure", "Value", "Source", "Grade"), rows)


def _manure(spreading: Spreading) -> Working:
    weight = density(spreading.farm)

    def yearly(tons: Span[Decimal]) -> _Row:
        return bounded(tons), bounded(scaled(tons, gallons(cubic_feet(Decimal(1), weight))))

    rows = [
        (s.name, number(s.head), number(s.manure_lb, 3), _source(s), _goes_to(s), *yearly(s.tons_per_year))
        for s in spreading.stocks
    ]
    whole = ("Total", "", "", "", "", *yearly(total(stock.tons_per_year for stock in spreading.stocks)))
    columns = ("Animals", "Head", "Lb a day each", "Source", "Goes to", "Tons a year", "Gal a year")
    return _table("manure", f"Manure, at {number(weight)} lb a cu ft", columns, rows, [whole])


def _source(stock: Stock) -> str:
    if stock.is_own_figure or not stock.book:
        return "stated" if stock.is_own_figure else "none"
    weight, usual = stock.group and stock.group.weight_lb, stock.book.weight_lb
    if isinstance(weight, Decimal) and usual and weight != usual:
        return f"book x {number(weight)} / {number(usual)} lb"
    return "book"


def _goes_to(stock: Stock) -> str:
    if isinstance(stock.shares, Unknown):
        return "unknown"
    names = {to.value if isinstance(to, Handling) else to: share for to, share in stock.shares.items()}
    return ", ".join(name + f" {number(share * 100, 1)}%" * (share != 1) for name, share in names.items())


def _summary(spreading: Spreading, by_ratio: Decimal | Unknown) -> Working:
    farm, land, hauled = spreading.farm, spreading.land, spreading.hauled_tons
    nutrients, weight = farm.application.nutrients, density(farm)

    def in_both(tons: Decimal | Unknown, places: int = 0) -> str:
        volume = given(tons, lambda known: gallons(cubic_feet(known, weight)))
        return "unknown" if isinstance(tons, Unknown) else f"{number(tons, places)} tons, or {number(volume, 0)} gal"

    stated = isinstance(nutrients.manure_tons_per_year, Decimal)
    rows = [(f"Manure a year, {'as stated' if stated else 'worked out'}", in_both(tons_per_year(farm)))]
    if not stated:
        rows.append(("Hauled a year, with the water and bedding that are given", in_both(hauled)))
    if nutrients.exported_tons_per_year:
        rows.append(("Disposed of by other means", in_both(nutrients.exported_tons_per_year)))
    rows.append((f"Spreading land, {'as mapped' if land.is_mapped else 'as stated'}, acres", number(land.offered)))
    if isinstance(acres := land.offered, Decimal) and acres:
        rows.append(("Spread on an average acre", in_both(hauled * spreading.kept_share / acres, 1)))
    if isinstance(rate := nutrients.application_tons_per_acre, Decimal):
        rows.append(("The plan's rate for an acre", in_both(rate, 1)))
        rows.append(("Land that the plan's rate needs, acres", number(spreading.acres_at_the_plans_rate, 1)))
    rows.append(("Land at the ratios that exempt a smaller facility, acres", number(by_ratio, 1)))
    return _table("spreading", "Manure and land", ("Item", "Figure"), rows)


def acres_of(tracts: Sequence[Tract]) -> Span[Decimal]:
    return total(Span.of(tract.acres) for tract in tracts)


def _owners(spreading: Spreading) -> Working:
    land = spreading.land
    rows = [
        (own[0].owner or "Not named", some([tract.id for tract in own]), _consent(own), bounded(acres_of(own), 1))
        for own in land.by_owner()
    ]
    if beyond := known_or(land.unlisted, ZERO):
        rows.append(("Not named", "Not listed", "not stated", number(beyond, 1)))
    whole = ("Total, less what is refused", "", "", number(land.offered, 1))
    return _table("consent", "Owners and their consent", ("Owner", "Fields", "Consent", "Acres"), rows, [whole])


def _consent(tracts: Sequence[Tract]) -> str:
    def said(tract: Tract) -> str:
        if tract.consent is not True:
            return "refused" if tract.consent is False else "not stated"
        if tract.is_operators:
            return "the operator's own"
        if tract.listed_owner and tract.listed_owner.consent is True:
            return "given" + (f" on {long_date(day)}" if (day := tract.listed_owner.consented_on) else "")
        return "given, or the operator's own"

    answers: dict[str, list[str]] = {}
    for tract in tracts:
        answers.setdefault(said(tract), []).append(tract.id)
    return "; ".join(answer + f" for {some(ids)}" * (len(answers) > 1) for answer, ids in answers.items())


def _phosphorus(spreading: Spreading) -> Working:
    rows: list[_Row] = [(supply.what, supply.how, bounded(supply.lb)) for supply in spreading.supplies]
    if grazing := [stock.name for stock in spreading.stocks if stock.share(Handling.PASTURE)]:
        rows.append(("Manure that falls on pasture", f"left out, for {listed(grazing)}", ""))
    kept = f"{number(spreading.kept_share * 100)}% of the above is kept" * (spreading.kept_share != 1)
    totals = [("Spread in a year", kept, bounded(spreading.p2o5_lb))]
    if isinstance(acres := spreading.land.offered, Decimal) and acres:
        each = Span(spreading.p2o5_lb.low / acres, spreading.p2o5_lb.high / acres)
        totals.append(("On an average acre", f"on {number(acres, 1)} acres", bounded(each, 1)))
    if balance := spreading.balance:
        rate = f"{number(balance.lb_per_acre)} lb an acre"
        totals += [
            ("Taken by the crops", f"{number(balance.acres, 1)} acres x {rate}", number(balance.taken_lb, 0)),
            ("Acres needed", f"at {rate}", _or_none(balance.acres_needed)),
            ("Acres short", "", _or_none(balance.acres_short)),
        ]
    if herd := largest_herd_words(spreading):
        totals.append(("Largest herd that the land carries", herd, ""))
    title = "Phosphorus: a rough check, which does not replace a nutrient plan"
    return _table("phosphorus", title, ("Item", "Arithmetic", "Lb of P2O5, or acres"), rows, totals)


def _or_none(acres: Decimal | None) -> str:
    return "unknown" if acres is None else number(acres, 1, against=ZERO)


def _fields(spreading: Spreading) -> Working:
    """The last column is how much of the farm's manure, taken as one mix, brings an acre what it takes."""
    balance, hauled = spreading.balance, spreading.hauled_tons * spreading.kept_share
    mix = gallons(cubic_feet(hauled, density(spreading.farm))) if isinstance(hauled, Decimal) else ZERO

    usual = spreading.farm.application.nutrients.crops

    def row(uptake: Uptake) -> _Row:
        tract, takes = uptake.tract, uptake.takes
        soil = tract.typed.soil_p_ppm if tract and tract.typed else None
        rotation = "the usual rotation" if usual and uptake.rotation == usual else _rotation(uptake.rotation)
        if uptake.is_cut and isinstance(takes, Decimal):
            rotation += f"; less {spreading.farm.law.number('very_high_soil_p_cut').shown} for its soil test"
        if balance and isinstance(takes, Unknown):
            rotation, takes = f"{rotation}; taken to be like the rest", balance.lb_per_acre
        return (
            tract.id if tract else "Not listed",
            number(tract.acres if tract else uptake.acres, 1),
            upper_first(rotation),
            number(soil, 0) if isinstance(soil, Decimal) else "",
            number(takes, 1),
            number(takes * uptake.acres, 0),
            number(takes * mix / balance.manure_lb, 0) if balance and balance.manure_lb else "",
        )

    about = ("Field", "Acres", "Crops: yield x lb removed", "Soil P, ppm")
    columns = (*about, "Lb an acre", "Lb", "As manure, gal an acre")
    totals = [("Total", number(balance.acres, 1), "", "", "", number(balance.taken_lb, 0), "")] if balance else []
    key = [("Usual rotation", "", upper_first(_rotation(usual)), "", "", "", "")] if usual else []
    title = "The P2O5 that each field takes in an average year"
    return _table("field_balance", title, columns, [*key, *map(row, spreading.uptakes)], totals)


def _rotation(plantings: Sequence[Planting]) -> str:
    return "; ".join(map(_harvest, plantings)) or "none given"


def _harvest(planting: Planting) -> str:
    name = spaced(planting.crop) + (f" in year {planting.year}" if planting.year is not None else "")
    given_yield = planting.yield_per_acre
    if _by_the_book(planting) and not isinstance(given_yield, Unknown):
        crop = crops()[planting.crop]
        return f"{name} {number(given_yield.amount)} {crop.unit} x {number(crop.p2o5_lb_per_unit.amount)}"
    pounds = harvest_lb(planting)
    return f"{name} {number(pounds)} lb" if isinstance(pounds, Decimal) else f"{name}, amount not given"


def _by_the_book(planting: Planting) -> bool:
    return planting.crop in crops() and isinstance(planting.removal_lb_per_acre, Unknown)


def _book_figures(spreading: Spreading) -> Iterator[BookFigure]:
    if density(spreading.farm) == figure("density").amount:
        yield figure("density")
    for stock in spreading.stocks:
        yield from (stock.book.daily, stock.book.p2o5_lb_per_ton) if stock.book else ()
    for uptake in spreading.uptakes:
        yield from (crops()[each.crop].p2o5_lb_per_unit for each in uptake.rotation if _by_the_book(each))
