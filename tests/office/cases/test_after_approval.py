"""What may still be answered once a case is frozen, and where."""

import pytest

from barnsite.office.cases.models import Case
from barnsite.office.cases.revisions import assess_application
from tests.office.pages import Page

PIT = {"id": "pit", "kind": "waste_storage", "status": "new"}
DEVIATION = "structures.0.deviation"


@pytest.fixture
def approved(new_case, record):
    case = new_case(structures=[PIT, PIT | {"id": "old pit", "status": "existing"}])
    for type_, day in [("received", "2026-03-02"), ("declared_complete", "2026-04-01"), ("approved", "2026-06-01")]:
        assert record(case, type_, day).status_code == 302
    return case


@pytest.mark.parametrize(("authorized", "outcome"), [("no", "fails"), ("yes", "meets"), ("", "needs_facts")])
def test_a_deviation_is_saved_without_reopening(approved, client, post, saved, authorized, outcome):
    page = client.get(f"/cases/{approved.pk}/application/afterwards/").text
    assert (DEVIATION in Page(page).fields, "old pit</h3>" in page.lower()) == (True, False)
    post(approved, "application/afterwards/", {DEVIATION: "yes"})
    post(approved, "application/afterwards/", {f"{DEVIATION}.material": "yes", f"{DEVIATION}.authorized": authorized})
    findings = assess_application(saved(approved)).review.findings
    assert [each.outcome for each in findings if each.cite.startswith("ATCP 51.18(6)")] == [outcome]
    assert Case.objects.get().frozen


def test_the_rest_of_a_structure_stays_frozen(approved, post):
    assert post(approved, "application/structures/0/", {"structures.0.area_sqft": "900"}).status_code == 409


def test_the_question_about_an_appeal_leads_to_its_entry(approved, record, client):
    record(approved, "appealed", "2026-06-20")
    record(approved, "appeal_concluded", "2026-08-20")
    address = f"/cases/{approved.pk}/timeline/4/"
    assert f'href="{address}#events.0.outcome"' in client.get(f"/cases/{approved.pk}/").text
    assert 'id="events.0.outcome"' in client.get(address).text
