"""The fees that an ordinance charges for an application."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, TypeAlias

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from barnsite.core import parsers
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


def go_by_size(fees: Fees) -> bool:
    return any(isinstance(fee, FeeByUnit) for fee in fees.values())
