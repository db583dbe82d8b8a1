"""An inquiry that a fund of the county's own tops up, from its estimate to the signing."""

import pytest

from barnsite.core.money import Money
from barnsite.costshare.balances import Pot
from barnsite.office.contracts import funds
from barnsite.office.year import estimates
from tests.office.contracts.conftest import enter  # noqa: F401
from tests.office.contracts.test_policy import TERMS, rate
from tests.office.pages import text_of
from tests.office.year.conftest import YEAR

WATERWAY = {"practices.0.quantity": "2000", "practices.0.fund": "bond"}
FARMER = {"landowner.address": "1 Example Rd", "landowner.farmer": "yes", "landowner.local_government": "no"}


@pytest.fixture(autouse=True)
def lake_fund(client, county):
    client.post(TERMS, {"funds.0.name": "Lake fund", "funds.0.source": "county"})
    rate(client, "Lake fund", percent="20", cap_usd="2,000")
    funds.allocate(Pot(YEAR, "Lake fund"), Money.floor(3000))


def test_each_fund_commits_its_own_part(client, ask, adding, decide, enter):  # noqa: F811
    adding(inquiry := ask(**FARMER), "waterway")(WATERWAY | {"top-up-lakefund-pays": "on"})
    assert estimates.estimate_of(inquiry).grant == Money.floor(9100 + 2000)
    assert "fund fund" not in text_of(client.get(inquiry.get_absolute_url()))
    decide(inquiry)
    draft = inquiry.draft
    client.post(f"{draft.get_absolute_url()}terms/", {"base": draft.version, "practices.0.barred_costs": "none"})
    assert enter(draft, "signed", f"1/1/{YEAR}").status_code == 302
    assert funds.left() == {Pot(YEAR, "bond"): Money.floor(10_900), Pot(YEAR, "Lake fund"): Money.floor(1000)}


def test_an_award_from_a_fund_that_is_not_ticked_is_not_dropped(ask, adding):
    refusal = adding(ask(), "waterway")(WATERWAY | {"top-up-lakefund-award": "500"})
    assert "Tick that the Lake fund pays too" in text_of(refusal)
