"""Notes on stated figures that raise no doubt, but that whoever checks the application should know of."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import Unknown, known_or
from barnsite.core.findings import Note
from barnsite.core.words import listed, number
from barnsite.engineering.measures import DAYS_PER_YEAR, POUNDS_PER_TON, ZERO
from barnsite.engineering.published import figure
from barnsite.siting.documents.herd import ANIMAL_NAMES
from barnsite.siting.waste.balance import Spreading
from barnsite.siting.waste.land import some
from barnsite.siting.waste.manure import Stock, density
from barnsite.siting.waste.places import Handling

_CITE = "ATCP 51.16(1)(a)1."
_GRAZED = ("grass_pasture", "legume_pasture")


def notes(spreading: Spreading) -> Iterator[Note]:
    checks = (_far_below_the_book, _more_exported_than_made, _grazed_fields, _acres_off_the_map)
    for check in (*checks, _without_book_figures, _without_animals, _own_density):
        yield from (Note(message, _CITE) for message in check(spreading))


def _far_below_the_book(spreading: Spreading) -> Iterator[str]:
    """The land would be doubted, but for something that the application says of its manure."""
    most, acres, kept = spreading.farm.law.number("doubted_phosphate"), spreading.land.offered, spreading.p2o5_lb.exact
    if isinstance(acres, Unknown) or isinstance(kept, Unknown):
        return
    excreted, limit = sum(map(_book_phosphate, spreading.stocks), ZERO), acres * most.amount
    if most.holds_for(excreted, limit=limit) is True and most.holds_for(kept, limit=limit) is False:
        yield (
            f"By book figures the herd excretes about {number(excreted, 0)} lb of phosphate (P2O5) a year, which is "
            f"more than {most.shown} on {number(acres, 1)} acres. Only {number(kept, 0)} lb is counted, because of "
            f"{listed(_reductions(spreading))}. Ask what supports that."
        )


def _book_phosphate(stock: Stock) -> Decimal:
    if not (stock.book and stock.credible_book_lb):
        return ZERO
    yearly_lb = known_or(stock.head, 0) * stock.credible_book_lb * DAYS_PER_YEAR
    return yearly_lb / POUNDS_PER_TON * stock.book.p2o5_lb_per_ton.amount


def _reductions(spreading: Spreading) -> list[str]:
    stocks = spreading.stocks
    claims = {
        "the manure that falls on pasture": any(stock.share(Handling.PASTURE) for stock in stocks),
        "the manure that is disposed of by other means": spreading.kept_share != 1,
        "the analysis of the manure": any(supply.analysis is not None for supply in spreading.supplies),
        "the phosphate that is stated for a group": any(
            stock.group and isinstance(stock.group.p2o5_lb_per_year, Decimal) for stock in stocks
        ),
        "the weight that is stated for a group": any(stock.is_too_light for stock in stocks),
    }
    return [words for words, is_made in claims.items() if is_made]


def _more_exported_than_made(spreading: Spreading) -> Iterator[str]:
    exported, hauled = spreading.farm.application.nutrients.exported_tons_per_year, spreading.hauled_tons
    if isinstance(hauled, Decimal) and exported > hauled:
        yield (
            f"{number(exported, 0, against=hauled)} tons a year are said to be disposed of by other means, which is "
            f"more than the {number(hauled, 0, against=exported)} tons that there are to haul. So none is counted as "
            "spread. Check the figure and its unit."
        )


def _grazed_fields(spreading: Spreading) -> Iterator[str]:
    grazed = [each for each in spreading.uptakes if any(planting.crop in _GRAZED for planting in each.rotation)]
    if grazed and any(stock.share(Handling.PASTURE) for stock in spreading.stocks):
        names = some([each.tract.id if each.tract else "the unlisted land" for each in grazed])
        yield (
            f"The balance counts what the pasture on {names} removes, but leaves out the manure that grazing animals "
            "drop. If they graze there, that land takes less than is shown."
        )


def _acres_off_the_map(spreading: Spreading) -> Iterator[str]:
    nutrients, excess = spreading.farm.application.nutrients, spreading.farm.law.number("doubted_acres")
    if nutrients.mapped is None:
        return
    margin, drawn = 1 + excess.amount / 100, dict[tuple[str, Decimal], Decimal]()
    for tract in spreading.land.tracts:
        if tract.mapped and tract.typed and isinstance(typed := tract.typed.acres, Decimal):
            drawn[tract.typed.id, typed] = drawn.get((tract.typed.id, typed), ZERO) + tract.mapped.spreadable_acres
    if larger := [id_ for (id_, typed), acres in drawn.items() if excess.holds_for(typed, limit=acres * margin)]:
        yield f"More acres are typed for {some(larger)} than the map shows can take manure. The map's acres count."
    stated, counted = nutrients.spreading_acres, spreading.land.offered
    if isinstance(stated, Decimal) and excess.holds_for(counted, limit=stated * margin) is True:
        yield (
            f"The application gives only {number(stated)} acres for spreading, and the map's {number(counted, 1)} are "
            "counted. If some mapped land takes no manure, take it off the map or type fewer acres for that field."
        )


def _without_book_figures(spreading: Spreading) -> Iterator[str]:
    lacking = (s for s in spreading.stocks if isinstance(s.head, int) and not s.book)
    if names := [s.name for s in lacking if isinstance(s.manure_lb + s.p2o5_lb, Unknown)]:
        yield (
            f"barnsite has no book figures for these animals: {listed(names)}. The stated storage and land cannot be "
            "checked against them until their group gives the manure and the phosphate of one animal."
        )


def _without_animals(spreading: Spreading) -> Iterator[str]:
    nutrients, herd = spreading.farm.application.nutrients, spreading.farm.size.herd
    counted = [stock.group for stock in spreading.stocks]
    for group in nutrients.groups:
        if group not in counted and isinstance(group.head, Unknown):
            left = f"the herd has no {ANIMAL_NAMES[group.animal]} left for it"
            yield f"The group {group.id} is not counted, since {left}. Check its kind of animal and the herd."
    if absent := [] if isinstance(herd, Unknown) else [a for a in nutrients.manure_lb_per_day if a not in herd]:
        names = listed(ANIMAL_NAMES[animal] for animal in absent)
        yield f"The manure of one animal is given for {names}, but the herd has none, so that figure is not used."


def _own_density(spreading: Spreading) -> Iterator[str]:
    own, usual = density(spreading.farm), figure("density").amount
    if isinstance(spreading.farm.application.nutrients.manure_lb_per_cuft, Decimal) and own != usual:
        yield (
            f"The manure is said to weigh {number(own)} lb a cu ft, where the book has {number(usual)}. A weight that "
            "was typed in place of a volume, or a volume in place of a weight, is still converted by the book."
        )
