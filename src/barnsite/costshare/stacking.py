"""Several funds that pay for one project: a practice, and those that top it up."""

from collections.abc import Iterator
from typing import NamedTuple

from barnsite.core.facts import Unknown, known_or
from barnsite.core.money import Money
from barnsite.core.spans import Span
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.documents.fund import CountyFund
from barnsite.costshare.documents.practice import OF_ONE_FUND, Practice

DATCP = "datcp"


class StackedMoney(NamedTuple):
    """What another of the contract's funds puts toward the same project."""

    source: str
    """`DATCP`, or a source of other funding."""
    fund: str
    amount: Span[Money]


def whole_practices(contract: Contract) -> Iterator[tuple[Practice, CountyFund | None]]:
    """Each practice with all that it takes from the contract or from the one that it tops up, and its fund's terms."""
    practices, schedule = known_or(contract.practices, ()), contract.rate_schedule
    for practice in practices:
        if practice.tops_up:
            practice = _topping_up(next(main for main in practices if main.id == practice.tops_up), practice)
        if contract.watershed and not practice.watershed:
            practice = practice.but(watershed=contract.watershed)
        fund = schedule.fund_named(practice.fund) if schedule and isinstance(practice.fund, str) else None
        yield practice.but(fund=fund.name) if fund else practice, fund


def _topping_up(main: Practice, top_up: Practice) -> Practice:
    own = {key: getattr(top_up, key) for key in OF_ONE_FUND}
    if isinstance(top_up.grant_year, Unknown):
        del own["grant_year"]
    return main.but(**own)
