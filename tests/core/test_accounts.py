import pytest

from barnsite.core.accounts import Tally
from barnsite.review.accounts import with_accounts
from tests.support import farm, needs


def tally():
    roads = Tally("The roads layer", "site.roads", "feature", given=3)
    roads.use(2)
    return roads


@pytest.mark.parametrize(("could_matter", "asked"), [(True, [{"site.roads"}]), (False, [])])
def test_what_is_left_out_is_asked_about_if_it_could_matter(could_matter, asked):
    roads, before = tally(), farm()
    roads.leave_out("RIDGE RD", "It has no shape.", could_matter=could_matter)
    review = with_accounts(before, [roads.close()])
    assert review.accounts[0].summary == "The roads layer: 2 of 3 features used, and 1 left out."
    assert [needs(finding) for finding in review.findings[len(before.findings) :]] == asked


def test_an_item_that_a_reader_forgets_could_matter():
    assert [(item.what, item.could_matter) for item in tally().close().left_out] == [("1 feature", True)]
