"""The fees that an ordinance charges for an application."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, TypeAlias

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from barnsite.core import parsers
from barnsite.core.facts import any_missing
from barnsite.core.money import Money
from barnsite.core.schema import OrBlank, Parsed, Text


@dataclass(frozen=True, slots=True)
class FeeByUnit:
    """A fee that grows with the facility."""

    rate: Money
    base: Money
    free_units: Decimal
    """The animal units that the rate is not charged on."""
    most: Money | None

    def at(self, units: Decimal) -> Decimal:
        """In dollars, which are endless for an endless size and no maximum."""
        charged = max(units - self.free_units, Decimal(0)) if self.rate else Decimal(0)
        dollars = self.base.dollars + self.rate.dollars * charged
        return dollars if self.most is None else min(dollars, self.most.dollars)


_LEAST_WHOLE_FEE = Decimal(25)
"""In dollars. A smaller sum is more often a rate than all that is charged."""
_PLAIN_WORDS = frozenset(
    re.findall(
        r"\w+",
        """fee fees application review hearing public meeting permit license licence licensing approval filing notice
        notices publication publishing mailing postage recording administration administrative admin processing siting
        livestock facility zoning conditional use cup special exception base basic flat total town county village city
        board clerk and for of the s""",
    )
)
_SUM = r"\$? ?[\d,.]*\d"
_UNITS = r"(?:animal units?|a\.?u\.?s?)"
_BY_UNIT = re.compile(
    rf"(?:(?P<base>{_SUM}) ?(?:plus|\+|and) ?)?(?P<rate>{_SUM}) ?(?:per|an|for each|each|/) ?{_UNITS}"
    rf"(?: (?:over|above) (?P<free>[\d,]*\d)(?: {_UNITS})?)?"
    rf"(?:,? \(?(?:up to|at most|not to exceed|capped at|max\.?|maximum(?: of)?) (?P<most>\$ ?[\d,.]*\d)\)?)?"
)


def _parse_fee(raw: object) -> Money | FeeByUnit:
    if isinstance(raw, Money):
        return raw
    text = " ".join(parsers.parse_text(raw).lower().split())
    if match := _BY_UNIT.fullmatch(text[:200]):
        rate, base = parsers.parse_money(match["rate"]), parsers.parse_money(match["base"] or 0)
        most = parsers.parse_money(match["most"]) if match["most"] else None
        return FeeByUnit(rate, base, parsers.parse_number(match["free"] or 0), most)
    if re.search(r"\b(per|each|units?|au)\b", text):
        raise ValueError("Write a fee by size as in $1 per animal unit, or $500 plus $1 per animal unit up to $1,000.")
    return parsers.parse_money(0 if parsers.is_none(raw) else raw)


class _OneMayStandAlone:
    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(
            lambda raw: raw if isinstance(raw, Mapping | list) else {"application": raw}, handler(source)
        )

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return handler(schema) | {"type": ["object", "number", "string"]}


_JSON = {"type": ["number", "string"], "x-kind": "number", "x-unit": "dollars"}
Fee: TypeAlias = Annotated[Money | FeeByUnit, Parsed(_parse_fee, _JSON)]
Fees: TypeAlias = Annotated[dict[Text, OrBlank[Fee]], _OneMayStandAlone()]


def dollars_at(fees: Fees, units: Decimal) -> Decimal:
    """What the known fees come to for a facility of some size."""
    flat = sum((fee.dollars for fee in fees.values() if isinstance(fee, Money)), Decimal(0))
    return flat + sum(fee.at(units) for fee in fees.values() if isinstance(fee, FeeByUnit))


def not_plainly_fees(fees: Fees) -> list[str]:
    """The names of the charges that say more than which step of an application they pay for."""

    def is_plain(name: str, fee: object) -> bool:
        words = name.lower().replace("_", " ")
        words = re.sub(rf"\b(?:per {_UNITS}|{_UNITS}|by size)\b", "", words) if isinstance(fee, FeeByUnit) else words
        return set(re.findall(r"\w+", words)) <= _PLAIN_WORDS

    return [name for name, fee in fees.items() if _is_charged(fee) and not is_plain(name, fee)]


def perhaps_not_whole(fees: Fees) -> list[str]:
    """The names of the fixed sums that may be rates or minimums: the very small ones, and those not plainly fees."""
    odd = not_plainly_fees(fees)
    fixed = {name: fee.dollars for name, fee in fees.items() if isinstance(fee, Money) and fee}
    return [name for name, dollars in fixed.items() if name in odd or dollars < _LEAST_WHOLE_FEE]


def may_be_more(fees: Fees) -> bool:
    """Whether `dollars_at` is only the least that they come to."""
    return any_missing(*fees.values()) or bool(perhaps_not_whole(fees))


def _is_charged(fee: object) -> bool:
    return bool(fee) if isinstance(fee, Money) else True


def go_by_size(fees: Fees) -> bool:
    return any(isinstance(fee, FeeByUnit) for fee in fees.values())
