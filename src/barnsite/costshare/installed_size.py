"""A practice's size by what is entered of its installation, where that is less than was agreed."""

from decimal import Decimal

from barnsite.core.facts import Unknown, known_or
from barnsite.costshare.accounts import PracticeAccount
from barnsite.costshare.documents.schedule import UnitCost
from barnsite.costshare.sizes import PracticeSize, acres_by_year, in_proportion
from barnsite.costshare.units import ACRE_YEARS, ACRES, are_one_unit, is_by_the_acre, may_count


def as_installed(account: PracticeAccount, cost: UnitCost | None) -> PracticeSize:
    """Units without a name are the contract's. A quantity whose unit no rate schedule names may be in any."""
    size, work = account.size, account.practice
    if (units := work.units_installed) is None:
        return size
    has_quantity = isinstance(work.quantity, Decimal)
    unit = work.unit or (cost.per if cost and has_quantity else "")
    in_acres = may_count(unit, ACRES) and bool(work.unit or not unit or is_by_the_acre(unit))
    if in_acres:
        size = _on_the_acres_installed(account, units, unit).within_its_acres()
    if cost and in_acres and is_by_the_acre(cost.per):
        if not isinstance(work.quantity, Decimal):
            return size
        if (agreed := account.size.acre_years) and (built := size.acre_years) is not None:
            return size.but(quantity=in_proportion(work.quantity, built, agreed))
    if cost:
        in_quantity = not unit or may_count(unit, cost.per)
    else:
        in_quantity = has_quantity and not (in_acres and isinstance(work.acres, Decimal))
    return size.but(quantity=units) if in_quantity and _is_less(units, work.quantity) else size


def _is_less(units: Decimal, agreed: Decimal | Unknown) -> bool:
    return isinstance(agreed, Unknown) or units < agreed


def _on_the_acres_installed(account: PracticeAccount, units: Decimal, unit: str) -> PracticeSize:
    size = account.size
    installed = acres_by_year(account.work, account.practice.unit) or {account.begun or 0: units}
    if size.years == 1:
        return size.but(acres=units) if _is_less(units, size.practice.acres) else size
    if are_one_unit(unit, ACRE_YEARS):
        each = (sum(installed.values(), Decimal()), *[Decimal()] * (size.years - 1))
    else:
        each = _each_year(size, installed, account.begun or 0)
    if all(acres == size.acres_in(year) for year, acres in enumerate(each)):
        return size
    most = max(each)
    return PracticeSize(size.practice.but(acres=min(most, known_or(size.practice.acres, most))), each)


def _each_year(agreed: PracticeSize, installed: dict[int, Decimal], begun: int) -> tuple[Decimal, ...]:
    """A year without a figure has the one before it, or else the first, unless a change order comes between."""
    years = list(installed.items())[-agreed.years :]
    given = {min(year - begun, agreed.years - len(years) + n): acres for n, (year, acres) in enumerate(years)}
    nearest, each = min(given), []
    for year in range(agreed.years):
        nearest, own = year if year in given else nearest, agreed.acres_in(year)
        each.append(own if isinstance(own, Decimal) and own != agreed.acres_in(nearest) else given[nearest])
    return tuple(each)
