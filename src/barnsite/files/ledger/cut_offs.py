"""The cut-offs at which a row's figures are asked about. They are barnsite's own, so the newest always hold."""

from datetime import date
from decimal import Decimal

from barnsite.core.money import Money
from barnsite.costshare.screening import screening_law


def is_beyond_rounding(dollars: Decimal) -> bool:
    return screening_law(date.max).number("doubted_difference").holds_for(dollars) is True


def is_little_of(paid: Money, award: Money) -> bool:
    share = screening_law(date.max).number("noted_share_paid")
    return share.holds_for(paid.dollars, limit=award.dollars * share.amount / 100) is True
