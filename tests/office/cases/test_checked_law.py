import pytest
from django.urls import reverse

from barnsite.office.cases import demo
from barnsite.office.cases.models import Case, Profile
from barnsite.office.cases.profiles import copy_of, new_profile
from barnsite.office.contracts import drafting
from barnsite.office.models import CheckedLaw
from tests.office.pages import Page, assert_no_raw_keys, text_of
from tests.support import TOWN

GOAT = "unit_factor.goat"
PRINTED, AGREES, EARLIER, SURE = (f"{name}:{GOAT}" for name in ("printed", "agrees", "earlier", "sure"))
ANN = {"by": "Ann", "on": "2026-01-05"}
SLIP = {PRINTED: ".01", SURE: ".01", **ANN}
VALUE = "confirmations.confirmed.0.value"


@pytest.fixture
def goats(new_case):
    """6,000 goats at a recalled 0.1, and 10 steers: 610 animal units."""
    return lambda: new_case(herd={"goat": "6000", "beef_steer_or_cow": "10"})


def units(case):
    return Case.objects.get(pk=case.pk).animal_units


def offer_in(page):
    return next((line for line in page.splitlines() if f'name="{EARLIER}"' in line), "")


def test_the_sheet_lists_what_the_case_rests_on_and_one_tick_confirms_a_figure(goats, post, saved, visit):
    case = goats()
    sheet = visit(f"/cases/{case.pk}/confirm/")
    assert AGREES in Page(sheet).ids
    assert "agrees:unit_factor.sheep" not in Page(sheet).ids
    assert_no_raw_keys(sheet)
    back = f"/cases/{case.pk}/papers/"
    assert post(case, "confirm/", {AGREES: "on", "back": back, **ANN}).url == back
    assert saved(case)["confirmations"] == {"confirmed": [{"id": GOAT, "value": "0.1", **ANN}]}
    assert "Confirmed by Ann" in visit(f"/cases/{case.pk}/")
    assert " checked>" in offer_in(visit(f"/cases/{goats().pk}/confirm/"))


@pytest.mark.parametrize(
    ("typed", "is_queried"),
    [(".01", True), ("0.066", True), ("0.067", False), ("0.149", False), ("0.15", False), ("0.151", True), ("1", True)],
)
def test_a_figure_far_from_the_recalled_one_is_queried(goats, post, typed, is_queried):
    response = post(goats(), "confirm/", {PRINTED: typed, **ANN})
    assert (response.status_code, CheckedLaw.objects.count()) == ((422, 0) if is_queried else (302, 1))
    assert ("is far from the recalled 0.1" in text_of(response)) is is_queried


@pytest.mark.parametrize(
    ("fields", "complaints"),
    [
        ({PRINTED: "four", "by": "Ann"}, ['"four" is not a number']),
        ({PRINTED: "0.1"}, ["This must be given"]),
        ({PRINTED: "0.1", "by": "Ann", "on": "2190-01-01"}, ["has not come yet"]),
        ({PRINTED: "10", "on": "2190-01-01"}, ["has not come yet", "This must be given", "is far from"]),
        ({PRINTED: "10", SURE: ".01", **ANN}, ["is far from"]),
        ({PRINTED: "0.12", AGREES: "on", **ANN}, ["Clear one of the two"]),
        ({"printed:late_extension_request_day": "29", **ANN}, ["must be a day of February"]),
        ({"by": "Ann"}, ["at least one"]),
    ],
)
def test_a_faulty_check_records_nothing_and_loses_nothing(goats, post, fields, complaints):
    case = goats()
    response = post(case, "confirm/", fields)
    assert (response.status_code, case.revisions.count(), CheckedLaw.objects.count()) == (422, 1, 0)
    assert all(complaint in text_of(response) for complaint in complaints)
    assert all(f'value="{typed}"' in text_of(response) for name, typed in fields.items() if name not in (SURE, AGREES))


def test_a_correction_is_offered_unticked_and_shown_wherever_it_counts(goats, post, visit):
    case, other = goats(), goats()
    post(case, "confirm/", SLIP)
    offer = offer_in(visit(f"/cases/{other.pk}/confirm/"))
    assert "0.01 is far from the recalled 0.1" in offer
    assert " checked>" not in offer
    assert (units(case), units(other)) == ("70", "610")
    post(other, "confirm/", {EARLIER: "on"})
    assert units(other) == "70"
    assert "in place of the recalled 0.1" in visit(f"/cases/{other.pk}/")


@pytest.mark.parametrize(
    ("page", "fields", "offered"),
    [
        ("confirm/", {"remove": GOAT}, []),
        ("confirm/", {AGREES: "on", **ANN}, ["0.1"]),
        ("application/law/", {VALUE: "0.1"}, []),
        ("application/law/", {"remove": "confirmations.confirmed.0"}, []),
        ("history/1/restore/", {}, []),
    ],
)
def test_a_check_that_is_mended_or_removed_is_no_longer_offered(goats, post, page, fields, offered):
    case = goats()
    post(case, "confirm/", SLIP)
    post(case, page, fields)
    assert units(case) == "610"
    assert [row.data["value"] for row in CheckedLaw.objects.all()] == offered


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [({VALUE: ".01"}, "is far from"), ({"confirmations.confirmed.0.on": "1/1/2190"}, "not come")],
)
def test_a_slip_in_the_applications_own_form_is_held_back(goats, post, visit, fields, complaint):
    case = goats()
    post(case, "confirm/", {AGREES: "on", **ANN})
    post(case, "application/law/", fields)
    assert complaint in visit(f"/cases/{case.pk}/application/law/")
    assert Case.objects.get().verdict == "unreadable"


def test_a_figure_that_was_vouched_for_survives_its_own_form(goats, post, visit):
    case = goats()
    post(case, "confirm/", SLIP)
    post(case, "application/law/", Page(visit(f"/cases/{case.pk}/application/law/")).fields | {"base": 2})
    assert units(case) == "70"


def test_the_papers_offer_the_sheet(goats, visit):
    case = goats()
    assert any(link.startswith(f"/cases/{case.pk}/confirm/") for link in Page(visit(f"/cases/{case.pk}/papers/")).links)


def test_an_audit_is_made_firm_and_its_checks_stay_out_of_applications(client, visit):
    profile = new_profile(TOWN | {"threshold_au": "5000 goats"})
    sheet = f"/ordinances/{profile.pk}/confirm/"
    assert sheet in Page(visit(profile.get_absolute_url())).links
    client.post(sheet, {AGREES: "on", **ANN})
    assert "Confirmed by Ann" in visit(profile.get_absolute_url())
    assert "confirmations" not in copy_of(Profile.objects.get())


def test_the_first_page_uses_the_offices_checks_until_they_are_removed(client, visit):
    farm = {"ordinance": new_profile(TOWN).pk, "facility.kind": "new", "herd.goat": "6000"}
    (sheet,) = (link for link in Page(visit("/", **farm)).links if link.startswith("/checked-law/"))
    assert AGREES in Page(visit(sheet)).ids
    client.post(sheet, {AGREES: "on", **ANN})
    assert "provisionally" not in visit("/", **farm)
    client.post("/checked-law/", {"remove": GOAT})
    assert "provisionally" in visit("/", **farm)


def test_a_contracts_terms_and_papers_offer_the_sheet(client, visit):
    waterway = {"id": "way", "practice": "grassed_waterway", "eligible_cost_usd": "10000", "engineering_usd": "900"}
    address = drafting.start({"practices": [waterway]}).get_absolute_url()
    for page in ("terms/", "papers/"):
        assert any(link.startswith(f"{address}confirm/") for link in Page(visit(address + page)).links)
    assert "agrees:engineering_share" in Page(visit(f"{address}confirm/")).ids
    client.post(f"{address}confirm/", {"agrees:engineering_share": "on", **ANN})
    assert "Confirmed by Ann" in visit(address)
    client.post(f"{address}confirm/", {"remove": "engineering_share"})
    assert not CheckedLaw.objects.exists()


def test_the_dates_of_the_years_end_are_checked_on_the_offices_sheet(client, visit):
    (sheet,) = (link for link in Page(visit(reverse("year:end"))).links if link.startswith("/checked-law/"))
    assert "agrees:late_extension_request_day" in Page(visit(sheet)).ids
    client.post(sheet, {"printed:late_extension_request_day": "14", **ANN})
    assert "Feb. 14" in visit(reverse("year:end"))


def test_the_law_that_keeps_the_verdict_open_comes_before_that_of_a_deadline(visit):
    demo.fill()
    case = Case.objects.get(name="Prairie Wind Heifers")
    first, _, rest = visit(f"/cases/{case.pk}/confirm/").partition("on which the verdict does not depend")
    assert ("agrees:odor_number" in first, "agrees:neighbor_notice_days" in rest) == (True, True)
