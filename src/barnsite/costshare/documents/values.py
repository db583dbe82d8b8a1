"""The kinds of value that only cost-share documents have."""

from functools import partial
from typing import Annotated, Literal, TypeAlias

from barnsite.core import parsers
from barnsite.core.money import Money
from barnsite.core.schema import Choice, Parsed, one_name, quantity
from barnsite.core.words import quoted
from barnsite.costshare import limits
from barnsite.costshare.practices import PRACTICE_CHOICES, parse_practice


def parse_year(raw: object) -> int:
    year = parsers.parse_count(raw)
    if year not in limits.GRANT_YEARS:
        raise ValueError(f"{quoted(raw)} is not a grant year. Write it whole, as in 2026.")
    return year


def parse_years(raw: object, unit: parsers.Unit = parsers.YEARS) -> int:
    years = parsers.parse_count(raw, unit)
    if not 1 <= years <= limits.YEARS:
        raise ValueError(f"{quoted(raw)} is not a number of years from 1 to {limits.YEARS}.")
    return years


PracticeKey: TypeAlias = Annotated[str, one_name(PRACTICE_CHOICES, parse_practice)]
FUNDS = parsers.Choices(
    ["bond", "seg"], {"bonding": "bond", "bond funds": "bond", "segregated": "seg", "seg funds": "seg"}
)
"""DATCP's funds, whose money alone is bound by ch. ATCP 50."""


def parse_fund_name(raw: object) -> str:
    """`bond` or `seg` however it is spelled, and any other name as it is."""
    return FUNDS.find(raw) or parsers.parse_text(raw)


def is_datcp_fund(name: str) -> bool:
    """Money for which no fund is named is taken to be DATCP's."""
    return not name or name in FUNDS.names


def fund_in_words(name: str) -> str:
    return {"seg": "SEG", "": "(no fund)"}.get(name, name)


def fund_phrase(name: str) -> str:
    """`SEG fund`. A name that ends in that word does not get it twice."""
    return name if name.lower().endswith((" fund", " funds")) else f"{fund_in_words(name)} fund"


Fund: TypeAlias = Annotated[str, one_name(FUNDS)]
FundName: TypeAlias = Annotated[str, Parsed(parse_fund_name, {"type": "string", "x-kind": "text"})]
Source: TypeAlias = Literal["dnr_runoff", "government", "state_program", "private", "county"]
Giver: TypeAlias = Annotated[Source, Choice({"federal": "government", "EQIP": "government", "NRCS": "government"})]
Year: TypeAlias = Annotated[int, Parsed(parse_year, {"type": ["number", "string"], "x-kind": "number"})]
Years: TypeAlias = Annotated[int, quantity(parsers.YEARS, parse_years)]
DollarChange: TypeAlias = Annotated[
    Money,
    Parsed(
        partial(parsers.parse_money, signed=True),
        {"type": ["number", "string"], "x-kind": "number", "x-unit": "dollars"},
    ),
]
