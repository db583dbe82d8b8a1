"""The clerk is told wherever it counts that a case would fail under the office's own copy of the ordinance."""

import re

import pytest

from barnsite.office.cases.models import Case
from barnsite.office.cases.profiles import new_profile
from tests.office.cases.conftest import ADDRESSED, as_fields
from tests.office.pages import text_of
from tests.support import SETBACKS

WOULD_FAIL = "the application would fail: The barn is 95 ft from"
(TOWN,) = ADDRESSED["ordinance"]
FAR = dict.fromkeys(("road", "private_well", "community_well", "navigable_lake", "navigable_stream"), "none")
BARN = {"id": "barn", "kind": "housing", "status": "new", "area_sqft": 30_000}
CHECKLIST = dict.fromkeys(("all_answered", "planner_qualified", "signed_by_both"), True)
MEETING = {
    "structures": [BARN | {"distances_ft": FAR | {"property_line": 95, "neighbor": 3000}}],
    "nutrients": {
        "spreading_acres": 1500,
        "storage_need_cuft": 0,
        "checklist": CHECKLIST | {"planner_is_operator": False},
    },
    "certified": True,
}


def town(feet):
    return TOWN | {"setbacks": SETBACKS | {"property_line_ft": feet}}


@pytest.fixture(params=[(96, True), (95, False), (94, False)])
def behind(request, new_case, record):
    """A case whose own copy asks for 50 ft, and whether its barn is too near by the office's."""
    feet, fails = request.param
    new_profile(town(feet))
    case = new_case(**ADDRESSED | MEETING | {"ordinance": [town(50)]})
    assert case.verdict == "meets"
    record(case, "received", "2026-03-02")
    return case, fails


@pytest.mark.parametrize("page", ["", "application/animals/", "papers/", "papers/completeness/issue/"])
def test_the_pages_say_so(behind, client, page):
    case, fails = behind
    assert (WOULD_FAIL in text_of(client.get(f"/cases/{case.pk}/{page}"))) is fails


def test_an_issued_letter_keeps_that_it_was_accepted(behind, issue):
    case, fails = behind
    issue(case, "completeness", "2026-04-01")
    assert any(WOULD_FAIL in point for point in case.papers.get().accepted) is fails


def test_an_approval_waits_until_it_is_accepted(behind, record, post):
    case, fails = behind
    record(case, "declared_complete", "2026-04-01")
    response = record(case, "approved", "2026-06-01")
    assert Case.objects.get().frozen is not fails
    if fails:
        ticks = re.findall(r'name="accept" value="(\w+)"', response.text)
        post(case, "timeline/", {"events.0.type": "approved", "events.0.date": "2026-06-01", "accept": ticks})
    assert (Case.objects.get().frozen, WOULD_FAIL in Case.objects.get().latest.note) == (True, fails)


def approve(post, case, page="timeline/", **fields):
    """The first answer, after which every point is accepted."""
    fields = as_fields(type="approved", date="2026-06-01", **fields) | {"why": "A slip"}
    response = post(case, page, fields)
    if ticks := re.findall(r'name="accept" value="(\w+)"', response.text):
        assert post(case, page, fields | {"accept": ticks}).status_code == 302
    return response


def test_the_second_to_decide_is_told_until_it_has(new_case, record, post, client):
    new_profile(town(96))
    case = new_case(**ADDRESSED | MEETING | {"ordinance": [town(50), town(50) | {"name": "Oak County"}]})
    record(case, "received", "2026-03-02")
    for authority in ("Oak County", TOWN["name"]):
        record(case, "declared_complete", "2026-04-01", authority=authority)
        pages = [text_of(client.get(f"/cases/{case.pk}/{page}")) for page in ("", "papers/", "application/animals/")]
        assert all(WOULD_FAIL in page for page in pages)
        refusal = text_of(approve(post, case, authority=authority))
    assert ">reopen the application<" in refusal
    assert WOULD_FAIL not in text_of(client.get(f"/cases/{case.pk}/"))


def test_a_denial_that_is_corrected_to_an_approval_waits_too(behind, record, post):
    case, fails = behind
    record(case, "declared_complete", "2026-04-01")
    record(case, "denied", "2026-06-01")
    assert approve(post, case, "timeline/2/").status_code == (422 if fails else 302)
    assert approve(post, case, "timeline/2/", note="By three votes to none").status_code == 302
