"""A percentage or a landowner's share in a row. Where it agrees with the row, its column need not be read."""

import re
from datetime import date
from decimal import Decimal

from barnsite.core.money import Money
from barnsite.costshare.owner_names import is_named_like_a_government
from barnsite.costshare.screening import screening_law
from barnsite.costshare.sure_share import sure_share
from barnsite.files.ledger.cells import day_in, dollars_in, flag_in
from barnsite.files.ledger.cut_offs import is_beyond_rounding
from barnsite.files.ledger.tables import RecordRow
from barnsite.law.books import book

_ANY_COST = Money.floor(1_000_000)


def leaves_the_award(row: RecordRow, position: int) -> bool:
    """Whether the landowner's share and the award stay within the row's cost, or else within the rates."""
    share, award = dollars_in(row.typed_at(position)), dollars_in(row.texts.get("grant_usd"))
    if share is None or not award:
        return True
    costs = [cost for column in ("eligible_cost_usd", "actual_cost_usd") if (cost := dollars_in(row.texts.get(column)))]
    return _is_at_most(share + award, max(costs).dollars) if costs else _is_at_most(award, _allowed(row, share + award))


def keeps_to_its_percentage(row: RecordRow, position: int) -> bool:
    """Whether the award keeps to the percentage in this column. If that cannot be told, whether the rates allow it."""
    text = row.typed_at(position)
    cost, award = (dollars_in(row.texts.get(column)) for column in ("eligible_cost_usd", "grant_usd"))
    if not (text and (match := re.fullmatch(r"(\d*\.?\d+) ?%?", text))):
        return not (text and any(map(str.isdigit, text)))
    share = Decimal(match[1]) / (100 if "%" in text or Decimal(match[1]) > 1 else 1)
    if cost is None or award is None:
        return _ANY_COST.dollars * share <= _allowed(row, _ANY_COST)
    return share <= 1 and _is_at_most(award, cost.dollars * share)


def _is_at_most(amount: Money, dollars: Decimal) -> bool:
    return not is_beyond_rounding(amount.dollars - dollars)


def _allowed(row: RecordRow, cost: Money) -> Decimal:
    get, since = row.texts.get, book("costshare").since
    law = screening_law(max(day_in(get("signed_on")) or date.min, since))
    is_government = flag_in(get("local_government"))
    return sure_share(
        cost,
        get("practice", ""),
        law,
        hardship=flag_in(get("hardship")) is True,
        local_government=is_named_like_a_government(get("landowner", "")) if is_government is None else is_government,
        required=flag_in(get("required_for_compliance")) is True,
    ).dollars
