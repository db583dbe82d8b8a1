"""What a contract may and may not say, at the edges."""

from datetime import date

import pytest

from barnsite.core.errors import InputError
from barnsite.costshare import limits
from tests.costshare.support import contract, data, document, event, pay, usd
from tests.support import review_of


@pytest.mark.parametrize(
    ("plain", "most"),
    [
        (lambda count: data(practices=[{"id": f"p{number}"} for number in range(count)]), limits.PRACTICES),
        (lambda count: data(*[event("breach")] * count), limits.EVENTS),
        (lambda count: data(p={"years": count}), limits.YEARS),
    ],
    ids=["practices", "events", "years"],
)
def test_a_count_may_reach_its_limit_and_not_pass_it(plain, most):
    assert document(plain(most)).number == "1"
    with pytest.raises(InputError, match=f"{most:,}"):
        document(plain(most + 1))


def test_a_payment_may_be_made_and_reversed_on_the_day_of_signing():
    reversal = event("reversal", "2026-04-15", reverses="pay", reason="Slip")
    assert contract(pay(1, "2026-04-15"), reversal).figures["paid_usd"] == usd(0)


def test_the_whole_project_costs_at_least_its_eligible_part():
    assert contract(p={"project_cost_usd": 10_000}).verdict == "meets"
    with pytest.raises(InputError, match="cannot cost less"):
        contract(p={"project_cost_usd": "9999.99"})


def test_a_draft_is_reviewed_only_as_of_a_day_whose_law_is_encoded():
    draft = data(signed_on=None)
    assert review_of(draft, as_of=date(2014, 5, 1)).law_date == date(2014, 5, 1)
    with pytest.raises(InputError, match="2014-05-01"):
        review_of(draft, as_of=date(2014, 4, 30))
