"""How long a practice must be maintained."""

from datetime import date
from decimal import Decimal

from barnsite.core.days import add_years
from barnsite.core.facts import known_or
from barnsite.costshare.accounts import PracticeAccount
from barnsite.costshare.stacking import DATCP
from barnsite.law.entries import Value
from barnsite.law.in_force import Law

_KEPT_AS_LONG_AS_PAID = ("contour_farming", "stripcropping", "crop_rotation")


def maintenance_years(account: PracticeAccount, law: Law) -> int | None:
    """The longer of the contract's term and the law's least or, if neither is known, the county's own period."""
    practice, least = account.practice, least_term(account, law)
    paid_for = known_or(practice.years, 0) if practice.practice in _KEPT_AS_LONG_AS_PAID else 0
    return (
        max(known_or(practice.maintenance_years, 0), paid_for, int(least.amount) if least else 0)
        or account.county_period
    )


def least_term(account: PracticeAccount, law: Law) -> Value[Decimal] | None:
    if not (account.of_the_state or any(partner.source == DATCP for partner in account.partners)):
        return None
    id_ = f"maintenance.{known_or(account.practice.practice, '')}"
    return least if id_ in law and (least := law.number(id_)).cite in law else None


def maintained_from(account: PracticeAccount) -> date | None:
    """A spreadsheet may not say that a payment was final, so the one that used up the award counts too."""
    paid_up = account.paid and account.paid >= account.award.high and account.latest.get("payment")
    return account.installed_on or account.finished_on or (paid_up.date if paid_up else None)


def maintained_until(account: PracticeAccount, law: Law) -> date | None:
    start, years = maintained_from(account), maintenance_years(account, law)
    return None if start is None or years is None else add_years(start, years)
