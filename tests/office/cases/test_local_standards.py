"""An ordinance says what a stricter standard regulates, and each case says whether its farm meets it."""

from typing import get_args

import pytest

from barnsite.office.cases import layouts
from barnsite.office.cases.models import Profile
from barnsite.office.cases.profiles import new_profile
from barnsite.office.cases.revisions import assess_application
from barnsite.siting.documents.local_standard import Subject
from tests.office.pages import Page, text_of, upload
from tests.support import TOWN

WELLS = "Wells under sec. 4.2"
STANDARD = {"covers": WELLS, "subjects": ["other"], "authorized": True, "enacted_on": "2007-01-01"}
STANDARD |= {"findings_adopted": True, "findings_show_need": True}
STEP, FIELD = "application/ordinance/", f"local_standards.{WELLS}.met"


def town(**more):
    return TOWN | {"stricter_standards": [STANDARD | more]}


@pytest.fixture(params=["by name", "as 0.1.0 stored it"])
def failing(request, new_case):
    """A case that says that it does not meet the standard."""
    if request.param == "by name":
        return new_case(ordinance=[town()], local_standards={WELLS: {"met": False}})
    return new_case(ordinance=[town(met=False)])


def test_every_subject_is_offered():
    assert list(layouts.ORDINANCE.choices["subjects"]) == list(get_args(Subject))


def test_the_review_leads_to_the_question_and_the_answer_is_the_applications(new_case, visit, post, saved):
    case = new_case(ordinance=[town()])
    page = Page(html := visit(f"/cases/{case.pk}/{STEP}"))
    assert f'<span class="subject">{WELLS}</span>' in html
    assert f"/cases/{case.pk}/{STEP}#local_standards.Wells%20under%20sec.%204.2.met" in page.links
    assert FIELD in page.ids
    post(case, STEP, page.fields | {FIELD: "yes"})
    assert (saved(case)["local_standards"], saved(case)["ordinance"]) == ({WELLS: {"met": True}}, [town()])


def test_an_answer_is_shown_on_the_step_and_never_inside_the_ordinance(failing, visit, post, saved):
    fields = Page(visit(f"/cases/{failing.pk}/{STEP}")).fields
    assert fields[FIELD] == ["no"]
    inside = Page(visit(f"/cases/{failing.pk}/{STEP}0/")).fields
    assert "ordinance.0.stricter_standards.0.subjects" in inside
    assert not [name for name in inside if name.endswith(".met")]
    before = saved(failing)
    post(failing, STEP, fields)
    post(failing, f"{STEP}0/", inside)
    assert saved(failing) == before


def test_an_answer_can_be_taken_back(failing, post, saved):
    post(failing, STEP, {FIELD: ""})
    assert "local_standards" not in saved(failing)
    assert saved(failing)["ordinance"] == [town()]


def test_an_answer_follows_its_standard_through_every_change_of_name(failing, post, saved):
    covers = "ordinance.0.stricter_standards.0.covers"
    steps = [
        (f"{STEP}0/", {covers: ""}, None),
        (f"{STEP}0/", {covers: "Monitoring"}, "Monitoring"),
        ("ordinances/add/", {"choice": "own"}, "Monitoring (Town)"),
        (f"{STEP}0/", {"ordinance.0.name": "Town of Oak"}, "Monitoring (Town of Oak)"),
        ("ordinances/1/", {"do": "remove"}, "Monitoring"),
    ]
    for page, fields, name in steps:
        post(failing, page, fields)
        assert saved(failing).get("local_standards") == (name and {name: {"met": False}})
    assert assess_application(saved(failing)).verdict == "fails"
    post(failing, "ordinances/0/", {"do": "remove"})
    assert "local_standards" not in saved(failing)


def test_a_newer_copy_keeps_the_cases_answer_and_not_the_profiles(failing, post, saved):
    profile = Profile.objects.create(name="Town", data=town(met=True) | {"copies": "3"})
    post(failing, "ordinances/0/", {"do": "tie", "profile": profile.pk})
    post(failing, "ordinances/0/", {"do": "refresh"})
    assert saved(failing)["ordinance"] == [town() | {"copies": "3"}]
    assert saved(failing)["local_standards"] == {WELLS: {"met": False}}


def test_a_profiles_answer_reaches_no_case(new_case, post, saved):
    profile, case = Profile.objects.create(name="Town", data=town(met=True)), new_case(ordinance=None)
    post(case, "ordinances/add/", {"profile": profile.pk})
    assert (saved(case)["ordinance"], saved(case).get("local_standards")) == ([town()], None)
    assert new_profile(town(met=True)).data["stricter_standards"] == [STANDARD]


def test_an_imported_ordinance_says_that_its_answer_is_left_out(client):
    file = upload("town.yaml", b"format: barnsite-ordinance/1\nstricter_standards: [{covers: wells, met: yes}]")
    assert "that answer is not used" in text_of(client.post("/ordinances/", {"import": "", "files": file}, follow=True))
