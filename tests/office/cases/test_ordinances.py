import pytest

from barnsite.office.cases.models import Case, Profile
from barnsite.office.cases.profiles import copies_in, copy_of, new_profile
from tests.office.pages import AUTOSAVE, Page, assert_no_raw_keys, text_of
from tests.support import TOWN

LINCOLN = TOWN | {"name": "Town of Lincoln"}


def tied(case):
    return [copy.profile for copy in copies_in(Case.objects.get(pk=case.pk).latest)]


@pytest.fixture
def edit(client):
    def send(profile, fields):
        profile.refresh_from_db()
        return text_of(client.post(profile.get_absolute_url(), {"base": profile.number} | fields, headers=AUTOSAVE))

    return send


def test_a_tie_outlasts_a_new_name_on_either_side(new_case, edit, post, saved):
    profile = new_profile(LINCOLN)
    case = new_case(ordinance=[copy_of(profile)])
    assert "1 undecided case" in edit(profile, {"name": "Village of Lincoln", "threshold_au": "750"})
    for name in ("", "Lincoln"):
        post(case, "application/ordinance/0/", {"ordinance.0.name": name})
    post(case, "ordinances/0/", {"do": "refresh"})
    assert saved(case)["ordinance"] == [LINCOLN | {"name": "Village of Lincoln", "threshold_au": "750"}]
    assert tied(case) == [profile]


def test_a_copy_keeps_the_name_by_which_its_events_call_it(new_case, edit, post, saved):
    profile, received = new_profile(LINCOLN), {"type": "received", "date": "2026-03-02", "authority": "Town of Lincoln"}
    case = new_case(ordinance=[LINCOLN, TOWN], events=[received])
    edit(profile, {"name": "Village of Lincoln", "threshold_au": "750"})
    post(case, "ordinances/0/", {"do": "refresh"})
    assert saved(case)["ordinance"][0] == LINCOLN | {"threshold_au": "750"}
    assert "undecided case" not in edit(profile, {})


def test_two_ordinances_of_one_name_do_not_cross(new_case, client, edit, post, visit):
    first, second, case = new_profile(LINCOLN), new_profile(LINCOLN), new_case(ordinance=None)
    assert f"Town of Lincoln, no. {second.pk}" in visit(f"/cases/{case.pk}/application/ordinance/")
    post(case, "ordinances/add/", {"profile": first.pk})
    client.post("/apply/", {"ordinance": second.pk})
    assert (tied(case), tied(Case.objects.latest("pk"))) == ([first], [second])
    assert "another ordinance of this name" in edit(second, {"threshold_au": "750"})
    assert "differs from" not in visit(f"/cases/{case.pk}/")


def test_ties_follow_a_removal_and_a_return_to_earlier_answers(new_case, post):
    lincoln, town = new_profile(LINCOLN), new_profile(TOWN)
    case = new_case(ordinance=[LINCOLN])
    post(case, "ordinances/add/", {"profile": town.pk})
    post(case, "ordinances/0/", {"do": "remove"})
    assert tied(case) == [town]
    post(case, "history/1/restore/")
    assert tied(case) == [lincoln]


def test_a_copy_is_untied_kept_as_another_and_outlives_its_profile(new_case, client, post, saved):
    profile, case = new_profile(LINCOLN), new_case(ordinance=[LINCOLN])
    post(case, "ordinances/0/", {"do": "tie", "profile": ""})
    post(case, "application/farm/", {"name": "Hill Farm"})
    assert tied(case) == [None]
    post(case, "ordinances/0/", {"do": "keep"})
    (kept,) = tied(case)
    assert kept not in (None, profile)
    client.post(f"/ordinances/{kept.pk}/delete/")
    assert (tied(case), saved(case)["ordinance"]) == ([None], [LINCOLN])


@pytest.mark.parametrize(("name", "stored"), [("", []), ("  ", []), ("Town of Elm", ["Town of Elm"])])
def test_a_new_ordinance_is_stored_only_with_a_name(client, name, stored):
    assert client.post("/ordinances/", {"name": name}).status_code == (302 if stored else 422)
    assert [profile.name for profile in Profile.objects.all()] == stored


def test_an_ordinance_keeps_its_history_and_goes_back(client, edit, visit):
    profile = new_profile(TOWN | {"threshold_au": "500"})
    first, history = profile.versions.get(), f"/ordinances/{profile.pk}/history/"
    edit(profile, {"threshold_au": "750"})
    assert "<del>500</del> to <ins>750</ins>" in visit(history)
    assert_no_raw_keys(visit(history))
    client.post(history, {"base": 1, "version": first.pk})
    assert Profile.objects.get().data["threshold_au"] == "750"
    client.post(history, {"base": 2, "version": first.pk})
    assert (Profile.objects.get().data, profile.versions.count()) == (first.data, 3)


@pytest.mark.parametrize("closed", ["none", ""])
def test_a_block_that_is_closed_and_opened_again_has_its_answers(edit, closed):
    profile = new_profile({"name": "Elm", "setbacks": {"road_ft": "80"}})
    edit(profile, {"setbacks": closed})
    edit(profile, {"copies": "3"})
    assert Page(edit(profile, {"setbacks": "yes"})).fields["setbacks.road_ft"] == ["80"]


def test_the_history_does_not_call_a_block_removed_when_it_gets_its_first_answer(edit, visit):
    profile = new_profile({"name": "Elm", "setbacks": {}})
    edit(profile, {"setbacks.road_ft": "80"})
    assert "removed" not in visit(f"/ordinances/{profile.pk}/history/")


@pytest.mark.parametrize(("feet", "is_shown"), [("99", False), ("100", False), ("101", True), ("400", True)])
def test_the_audit_speaks_of_a_long_setback_before_anything_else_is_answered(edit, feet, is_shown):
    page = edit(new_profile({"name": "Elm"}), {"setbacks": "yes", "setbacks.property_line_ft": feet})
    beside_it = page.partition('id="setbacks.property_line_ft-remarks"')[2].partition("</div>")[0]
    assert (f"is {feet} ft, above the state's 100 ft" in beside_it) is is_shown
    assert ("review-at-risk" in Page(page).ids) is is_shown
