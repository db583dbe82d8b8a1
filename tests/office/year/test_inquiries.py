"""From a landowner's call to a draft contract."""

import io

import pytest
from pypdf import PdfReader

from barnsite.core.money import Money
from barnsite.costshare.balances import Pot
from barnsite.office.contracts import drafting, funds, posting
from barnsite.office.contracts.models import Contract, Rate
from barnsite.office.contracts.records import Record, standing_of
from barnsite.office.staff.models import LoggedChange
from barnsite.office.year import estimates
from barnsite.office.year.models import Criterion, Inquiry, ProposedPractice, SiteVisit
from tests.office.pages import assert_no_raw_keys, downloaded, text_of
from tests.office.year.conftest import YEAR

LUMP_SUM = {"items-0-description": "Floor", "items-0-quantity": "1", "items-0-cost": "$10,000"}
BOND = {"practices.0.fund": "bond"}


def left():
    return estimates.ranking_of(YEAR).purses[0].left


def printed(client, address):
    return " ".join(
        " ".join(p.extract_text() for p in PdfReader(io.BytesIO(downloaded(client.get(address)))).pages).split()
    )


def test_an_approved_inquiry_becomes_a_draft_with_nothing_typed_twice(estimated, adding, decide):
    land = {
        "county": "Vernon",
        "parcels": "004-1; 004-2",
        "watershed": "LW01",
        "location": "NE 1/4",
        "purpose": "A gully",
    }
    inquiry = estimated(**land, **{"landowner.address": "1 Example Rd"})
    excavation = {"items-1-rate": Rate.objects.get(item="Excavation").pk, "items-1-quantity": "200"}
    adding(inquiry, "barnyard_runoff")(LUMP_SUM | excavation | BOND)
    decide(inquiry)
    draft = Record.of(inquiry.draft).document
    assert (draft.landowner.name, draft.landowner.address, draft.county) == ("Coulee Farm", "1 Example Rd", "Vernon")
    assert (draft.parcels, draft.watershed, draft.location, draft.purpose) == (
        ("004-1", "004-2"),
        "LW01",
        "NE 1/4",
        "A gully",
    )
    assert [(p.practice, p.eligible_cost_usd, p.fund, p.grant_year) for p in draft.practices] == [
        ("waterway", Money.floor(13_000), "bond", YEAR),
        ("barnyard_runoff", Money.floor(10_900), "bond", YEAR),
    ]
    assert standing_of(draft).grant.known == Money.floor(9100 + 7630)


def test_further_items_raise_the_cost_but_not_a_grant_that_the_schedule_caps(ask, adding):
    adding(inquiry := ask(), "waterway")({"practices.0.quantity": "1000"} | LUMP_SUM | BOND)
    estimate = estimates.estimate_of(inquiry)
    assert (estimate.cost, estimate.grant) == (Money.floor(16_500), Money.floor(4550))


def test_a_double_click_makes_one_of_everything(client, form, adding, decide):
    form("/inquiries/new/")({"landowner.name": "Coulee Farm", "landowner.local_government": "no"}, 2)
    inquiry = Inquiry.objects.get()
    home, logged = inquiry.get_absolute_url(), LoggedChange.objects.count()
    answers = [
        form(f"{home}details/")({"contact": "555-0100"}, 2),
        form(f"{home}visits/new/")({"visitor": "Pat Lee"}, 2),
        adding(inquiry, "barnyard_runoff")(LUMP_SUM | BOND, 2),
        *(client.post("/inquiries/scoring/", {"name": "Water", "most": "10"}) for _ in range(2)),
        form(f"{home}score/")({f"points-{Criterion.objects.get().pk}": "7"}, 2),
        decide(inquiry, times=2),
    ]
    assert {answer.status_code for answer in answers} == {302}
    assert [model.objects.count() for model in (SiteVisit, ProposedPractice, Criterion, Contract)] == [1, 1, 1, 1]
    assert LoggedChange.objects.count() - logged == 7


def test_going_back_and_typing_another_landowner_makes_another_inquiry(form):
    send = form("/inquiries/new/")
    for name in ("First Farm", "Second Farm"):
        send({"landowner.name": name})
    assert Inquiry.objects.count() == 2


def test_every_slip_is_told_at_once_and_what_was_typed_stays(form, ask, adding):
    response = form("/inquiries/new/")({"county": "Vermon", "received_on": "1/1/2199", "year": "26", "contact": "555"})
    for said in ("This must be given", "Did you mean Vernon", "has not come yet", "not a grant year", 'value="555"'):
        assert said in text_of(response)
    slips = {"practices.0.quantity": "2oo", "items-0-description": "Seed", "items-1-cost": "-4", "unit_cost": "six"}
    practice = adding(ask(), "waterway")(slips)
    assert (response.status_code, practice.status_code, ProposedPractice.objects.count()) == (422, 422, 0)
    assert practice.text.count('aria-invalid="true"') == 7
    assert_no_raw_keys(practice)


def test_a_cost_too_large_to_be_one_is_refused(ask, adding):
    huge = {"items-0-description": "Fill", "items-0-quantity": "900000000", "items-0-cost": "900000000"}
    assert adding(ask(), "diversion")(huge).status_code == 422


def test_other_money_is_added_without_saving_and_then_lowers_the_grant(ask, adding):
    send = adding(inquiry := ask(), "barnyard_runoff")
    shown = send(LUMP_SUM | {"add": "practices.0.other_funding"})
    assert (shown.status_code, ProposedPractice.objects.count()) == (200, 0)
    assert "practices.0.other_funding.0.source" in shown.text
    assert "$10,000" in shown.text
    money = {"practices.0.other_funding.0.source": "government", "practices.0.other_funding.0.amount_usd": "6,000"}
    send(LUMP_SUM | BOND | money)
    assert estimates.estimate_of(inquiry).grant == Money.floor(4000)


def test_saving_a_practice_as_it_is_changes_nothing_and_an_item_can_be_removed(ask, adding, form):
    adding(inquiry := ask(), "waterway")({"practices.0.quantity": "1000", "unit_cost": "5"} | LUMP_SUM | BOND)
    address, logged = (
        f"{inquiry.get_absolute_url()}practices/{inquiry.practices.get().pk}/",
        LoggedChange.objects.count(),
    )
    assert (form(address)({}).status_code, LoggedChange.objects.count()) == (302, logged)
    form(address)({"items-0-DELETE": "on"})
    assert estimates.estimate_of(inquiry).cost == Money.floor(5000)


def test_a_stale_page_overwrites_nothing_and_approves_nothing_unseen(estimated, form):
    home = (inquiry := estimated()).get_absolute_url()
    details, decision = form(f"{home}details/"), form(f"{home}decision/")
    form(f"{home}practices/{inquiry.practices.get().pk}/")({"practices.0.quantity": "9000"})
    stale = details({"contact": "Mine"})
    assert (stale.status_code, decision({"status": "approved"}).status_code) == (409, 409)
    assert 'value="Mine"' in stale.text
    assert (Inquiry.objects.get().contact, Contract.objects.count()) == ("", 0)


def test_an_incomplete_estimate_can_be_declined_but_not_approved(ask, decide, client):
    inquiry = ask()
    assert (decide(inquiry).status_code, Contract.objects.count()) == (409, 0)
    assert (decide(inquiry, "declined").status_code, inquiry.status) == (302, "declined")
    client.post(f"{inquiry.get_absolute_url()}reopen/")
    assert Inquiry.objects.get().is_open


def test_an_approval_holds_money_once_until_its_draft_is_discarded(estimated, decide, client, visit):
    decide(inquiry := estimated())
    assert left() == Money.floor(10_900)
    for route in ("reopen", "delete"):
        client.post(f"{inquiry.get_absolute_url()}{route}/")
    assert Inquiry.objects.get().status == "approved"
    drafting.discard(inquiry.draft)
    assert left() == Money.floor(20_000)
    assert "was discarded" in visit(inquiry.get_absolute_url())


def test_a_signed_contract_is_not_counted_twice(estimated, decide):
    decide(inquiry := estimated(purpose="A gully", location="NE 1/4", **{"landowner.address": "1 Example Rd"}))
    rest = {"barred_costs": "none", "maintenance_years": "10"}
    finish = lambda terms: terms | {"complete_by": f"12/31/{YEAR}", "practices": [terms["practices"][0] | rest]}  # noqa: E731
    drafting.save_draft(inquiry.draft, inquiry.draft.version, finish)
    assert posting.enter(inquiry.draft, {"type": "signed", "date": f"{YEAR}-01-01"}).row
    (purse,) = estimates.ranking_of(YEAR).purses
    assert (purse.committed, purse.promised) == (Money.floor(9100), Money())


def test_a_decided_inquiry_keeps_its_rates_and_its_score(estimated, decide, form):
    criterion, inquiry = Criterion.objects.create(name="Water", most=10), estimated()
    form(f"{inquiry.get_absolute_url()}score/")({f"points-{criterion.pk}": "7"})
    decide(inquiry)
    criterion.delete()
    Rate.objects.filter(practice="waterway").update(cents=100)
    applicant = estimates.applicant(inquiry, [])
    assert (applicant.score, applicant.estimate.grant) == (7, Money.floor(9100))
    assert form(f"{inquiry.get_absolute_url()}details/")({"contact": "Late"}).status_code == 409


def test_an_inquiry_that_no_longer_fits_the_rates_says_so_and_can_be_mended(estimated, form, visit):
    inquiry = estimated()
    Rate.objects.filter(practice="waterway").update(item="grassed")
    Rate.objects.create(practice="waterway", item="rock", cents=2000, per="foot")
    assert "rates have changed" in visit(inquiry.get_absolute_url())
    assert "estimate is not complete" in visit("/inquiries/ranking/")
    assert list(estimates.problems()) == []
    form(f"{inquiry.get_absolute_url()}practices/{inquiry.practices.get().pk}/")({"practices.0.item": "rock"})
    assert estimates.estimate_of(inquiry).cost == Money.floor(40_000)


@pytest.mark.parametrize(("points", "status"), [("0", 302), ("10", 302), ("", 302), ("11", 422), ("2.5", 422)])
def test_points_lie_within_the_criterion(ask, form, points, status):
    criterion = Criterion.objects.create(name="Water", most=10)
    assert form(f"{ask().get_absolute_url()}score/")({f"points-{criterion.pk}": points}).status_code == status


def test_two_criteria_cannot_share_a_name(client):
    Criterion.objects.create(name="Water", most=10)
    other = Criterion.objects.create(name="Cost", most=10)
    assert client.post("/inquiries/scoring/", {"name": "water", "most": "5"}).status_code == 422
    assert client.post(f"/inquiries/scoring/?change={other.pk}", {"name": "Water", "most": "10"}).status_code == 422


def test_the_papers_have_the_figures_and_a_name_stays_text(client, estimated, visit):
    first, _ = estimated("<b>Bold</b> #Farm"), estimated("Second Farm", "3,000")
    assert "<b>Bold" not in visit("/inquiries/ranking/") + visit("/inquiries/") + visit(first.get_absolute_url())
    ranking = printed(client, "/inquiries/ranking.pdf")
    for said in ("<b>Bold</b> #Farm", "Leaves $10,900.00", "Short by $2,750.00", "ATCP 50.38"):
        assert said in ranking
    assert "$3,900.00" in printed(client, f"{first.get_absolute_url()}estimate.pdf")


def test_a_hardship_claimed_on_the_draft_shows_on_none_of_these_pages(estimated, decide, sign_in, visit, client):
    decide(inquiry := estimated(**{"landowner.farmer": "yes"}))
    papers = {"hardship": {"accountant_certified": True, "affidavit": True}}
    drafting.amend(inquiry.draft, inquiry.draft.version, lambda terms: terms | papers, reason="")
    assert left() == Money.floor(20_000 - 11_700)
    sign_in("read-only")
    for address in ("/inquiries/", inquiry.get_absolute_url(), "/year-end/", f"{inquiry.draft.get_absolute_url()}map/"):
        assert not [told for told in ("hardship", "90%", "13,000", "9,100") if told in visit(address).lower()]
    assert client.get(f"{inquiry.get_absolute_url()}estimate.pdf").status_code == 403


def test_verify_finds_a_damaged_inquiry(estimated):
    inquiry = estimated()
    assert list(estimates.problems()) == []
    inquiry.practices.update(items=[{"description": "Seed"}])
    Inquiry.objects.update(status="approved")
    assert len(list(estimates.problems())) == 2


def test_money_of_a_year_that_is_over_is_not_offered_without_a_warning(estimated, visit):
    funds.allocate(Pot(YEAR - 1, "bond"), Money.floor(20_000))
    inquiry = estimated(year=YEAR - 1)
    for page in (visit("/inquiries/ranking/"), visit(f"{inquiry.get_absolute_url()}decision/")):
        assert f"fund ended on December 31, {YEAR - 1}" in page
    assert "fund ended" not in visit("/inquiries/ranking/", year=YEAR)


def test_other_money_can_always_go_back_to_none(ask, adding):
    send, name = adding(ask(), "diversion"), "practices.0.other_funding"
    assert "There are none." in send({f"{name}.0.source": "", "remove": f"{name}.0"}).text
    assert "There are none</button>" in send({"none": name}).text
    assert "There are none." in send({"none": name, "unknown": name}).text


def test_who_owns_the_land_is_unknown_until_it_is_stated(form, client, adding):
    form("/inquiries/new/")({"landowner.name": "Coulee Farm"})
    inquiry = Inquiry.objects.get()
    adding(inquiry, "waterway")({"practices.0.quantity": "2,000", "practices.0.fund": "bond"})
    assert inquiry.terms["landowner"] == {"name": "Coulee Farm"}
    assert "Does a local governmental unit own the land?" in client.get(inquiry.get_absolute_url()).text
