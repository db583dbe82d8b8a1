import pytest

from barnsite.office.cases.models import Case
from barnsite.office.cases.profiles import new_profile
from tests.office.pages import text_of
from tests.support import TOWN

YES, NO, UNSETTLED = "Yes, approval is required", "No siting approval is required", "Not settled yet"
EXPANDED = {"facility.kind": "expanded", "facility.baseline_au": "500", "facility.approved_au": "none"}


@pytest.mark.parametrize(
    ("answers", "answer", "cite"),
    [
        ({"facility.kind": "new", "herd.beef_steer_or_cow": "499"}, NO, "ATCP 51.02(1)"),
        ({"facility.kind": "new", "herd.beef_steer_or_cow": "501"}, YES, "ATCP 51.02(1)(a)"),
        (EXPANDED | {"herd.beef_steer_or_cow": "600"}, NO, "ATCP 51.06(2)(b)"),
        (EXPANDED | {"herd.beef_steer_or_cow": "601"}, YES, "ATCP 51.02(1)(a)"),
        ({"facility.kind": "expanded", "herd.beef_steer_or_cow": "601"}, UNSETTLED, "#facility.approved_au"),
        ({"ordinance": "", "facility.kind": "new", "herd.beef_steer_or_cow": "900"}, UNSETTLED, "#ordinance"),
        ({"ordinance": "none", "herd.beef_steer_or_cow": "900"}, NO, "ATCP 51.02(1)"),
        ({"facility.kind": "new", "herd.sow": "12x", "herd.goat": "5"}, "cannot be read", "#herd.sow"),
        ({"facility.kind": "new", "herd.sow": "12x", "herd.beef_steer_or_cow": "501"}, YES, "#herd.sow"),
        ({"ordinance": "none", "herd.sow": "12x"}, NO, "#herd.sow"),
        (EXPANDED | {"facility.baseline_au": "x", "herd.beef_steer_or_cow": "499"}, NO, "#facility.baseline_au"),
        (EXPANDED | {"facility.baseline_au": "x", "herd.beef_steer_or_cow": "601"}, "cannot be read", "#facility.base"),
    ],
)
def test_the_answer_is_cited_and_nothing_is_stored(client, answers, answer, cite):
    answers = {"ordinance": new_profile(TOWN).pk} | answers
    for page in map(text_of, (client.post("/", answers), client.get("/", answers))):
        assert answer in page
        assert cite in page
    assert not Case.objects.exists()


def test_the_answers_become_an_application(client):
    answers = {"ordinance": "own", "ordinance.0.threshold_au": "over 750", "facility.kind": "new", "herd.goat": "1,200"}
    response = client.post("/apply/", answers)
    assert response.url.endswith("/application/farm/")
    assert Case.objects.get().latest.data == {
        "format": "barnsite-application/1",
        "ordinance": [{"threshold_au": "over 750"}],
        "facility": {"kind": "new"},
        "herd": {"goat": "1,200"},
    }
