"""Measures of one practice's size that disagree, where the maximum rests on the larger."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from barnsite.core.facts import known_or
from barnsite.core.findings import Finding
from barnsite.core.words import number
from barnsite.costshare.cures import recording
from barnsite.costshare.fund_limits import COUNTY_SETS_RATES
from barnsite.costshare.screening import ContractRules
from barnsite.costshare.sizes import PracticeSize, in_proportion
from barnsite.costshare.standing import ContractHistory, PracticeAccount
from barnsite.costshare.units import ACRES, are_one_unit, is_by_the_acre
from barnsite.law.in_force import Rule

DOUBTED_SIZE = ContractRules[PracticeAccount, ContractHistory]()


class _OtherReading(NamedTuple):
    size: PracticeSize
    disagreement: str
    cure: str


@DOUBTED_SIZE.under(COUNTY_SETS_RATES)
def measures_agree(rule: Rule, account: PracticeAccount, history: ContractHistory) -> Iterator[Finding]:
    standing = history.now
    account = standing.accounts[account.practice.id]
    if not (account.practice.crep or isinstance(account.practice.quantity, Decimal)):
        return
    for reading in filter(None, (_riparian_acres(account.size), _quantity(account, history))):
        if standing.is_lowered(account, standing, standing.resized(account, reading.size)):
            yield rule.needs_decision(
                f"{reading.disagreement} On the smaller figure the rates allow less. {reading.cure}"
            ).cured_by(recording("change_order"))


def _riparian_acres(size: PracticeSize) -> _OtherReading | None:
    if (smaller := size.within_its_acres()) is size or not size.practice.crep:
        return None
    return _OtherReading(
        smaller,
        f"The CREP-equivalent is for {number(size.practice.crep.riparian_acres, 4)} riparian acres, but the practice's "
        f"acres are given as {number(size.practice.acres, 4)}.",
        "Correct the riparian acres and what CREP would pay, or give all the retired land as the practice's acres.",
    )


def _quantity(account: PracticeAccount, history: ContractHistory) -> _OtherReading | None:
    """A quantity of acres may be one year's, or all the years' together."""
    size, acres, quantity = account.size, account.practice.acres, account.practice.quantity
    if not (isinstance(acres, Decimal) and isinstance(quantity, Decimal)) or (whole := size.acre_years) is None:
        return None
    if not (unit := _unit_of_the_quantity(account, history)) or not is_by_the_acre(unit):
        return None
    if quantity > max(acres, whole):
        smaller = size.but(quantity=acres if are_one_unit(unit, ACRES) else whole)
    elif quantity < (least := acres if are_one_unit(unit, ACRES) else whole):
        smaller = size.but(acres=in_proportion(acres, quantity, least))
    else:
        return None
    return _OtherReading(
        smaller,
        f"The practice's acres are given as {number(acres, 4)}, but its quantity as {number(quantity, 4)} {unit}.",
        "Correct whichever is wrong, or record a change order that gives both.",
    )


def _unit_of_the_quantity(account: PracticeAccount, history: ContractHistory) -> str | None:
    """Without a rate schedule's unit, it counts acres if the contract was signed with no other measure."""
    if cost := history.now.unit_cost(account):
        return cost.unit
    if "change_order" not in history.now.first:
        return None
    signed = history.at_signing.accounts[account.practice.id].practice
    return ACRES if known_or(signed.quantity, signed.acres) == signed.acres else None
