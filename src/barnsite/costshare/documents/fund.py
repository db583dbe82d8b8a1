"""A fund that the county pays from, with the county's own terms for it."""

from collections.abc import Iterator

from barnsite.core.facts import known_or
from barnsite.core.messages import choice
from barnsite.core.schema import (
    Block,
    Conflict,
    Count,
    Dollars,
    Flag,
    Maybe,
    Percent,
    Several,
    ask,
    repeated_ids,
    require,
)
from barnsite.costshare.documents.values import FundName, Giver, PracticeKey, is_datcp_fund

DATCP_ORDER = 1
_USUAL_ORDER = 2


class FundRate(Block):
    practice: PracticeKey | None = ask("For which practice?", None, hint="Leave it empty for every other practice.")
    percent: Percent | None = ask("What share of the eligible cost does the fund pay?", None)
    percent_with_other_grant: Percent | None = ask(
        "What share does it pay if a state or federal grant pays too?", None, hint="Leave it empty if it is the same."
    )
    per_acre_usd: Dollars | None = ask("What does it pay for an acre, over all the years?", None)
    cap_usd: Dollars | None = ask("What is the most that it pays for one project?", None)

    def label(self) -> str:
        return self.practice or "any"

    def conflicts(self) -> Iterator[Conflict]:
        if self.percent is None and self.per_acre_usd is None and self.cap_usd is None:
            yield ("percent",), "Give a share of the cost, an amount for an acre, or the most for one project."


class CountyFund(Block):
    name: FundName = require(
        "What is the fund called?",
        hint="To set lower rates for DATCP's money, name bond or " + choice("seg", "SEG") + ".",
    )
    source: Maybe[Giver] = ask("Whose money is it, if it is not DATCP's?")
    source_checked: Flag = ask(
        "Have you checked with the giver whose money it is?", False, hint="This is needed only if barnsite asks."
    )
    order: Count | None = ask(
        "In what order is it used, where several funds pay for one project?",
        None,
        hint=f"DATCP's funds are {DATCP_ORDER} and others {_USUAL_ORDER} if this is empty. The lowest pays first.",
    )
    pays_for_earlier_work: Flag = ask("Does it pay for work that was done before the contract was signed?", False)
    rates: Several[FundRate] = ask("What does it pay?", ())

    def label(self) -> str:
        return self.name

    @property
    def is_datcps(self) -> bool:
        return is_datcp_fund(self.name)

    @property
    def counted_as(self) -> str:
        """Its source in the arithmetic. One that is not given is asked for wherever another would allow less."""
        return known_or(self.source, "county")

    @property
    def place(self) -> int:
        """In the order of use."""
        usual = DATCP_ORDER if self.is_datcps else _USUAL_ORDER
        return usual if self.order is None else self.order

    def rate_for(self, practice: str) -> FundRate | None:
        by_practice = {rate.practice: rate for rate in self.rates}
        return by_practice.get(practice) or by_practice.get(None)

    def conflicts(self) -> Iterator[Conflict]:
        yield from repeated_ids("rates", self.rates)
