"""What tells a clerk who has never had a case what to do next."""

import html
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from barnsite.office.cases import guidance
from barnsite.office.cases.listing import stale_cases
from barnsite.office.cases.models import Case, Profile
from barnsite.office.cases.profiles import new_profile
from barnsite.siting.documents.case import EVENT_TITLES
from tests.support import TOWN

TWO = [TOWN | {"name": "Town of Elm"}, TOWN | {"name": "Oak County"}]


def events(**days_ago):
    return [{"type": type_, "date": str(timezone.localdate() - timedelta(days))} for type_, days in days_ago.items()]


def links(page, words):
    return [html.unescape(url) for url in re.findall(f'href="([^"]+)">{words}<', page)]


def chosen(page):
    return re.findall(r'<option value="([^"]+)" selected', page)


@pytest.fixture
def page(client):
    return lambda url: client.get(url).content.decode()


def test_a_new_case_leads_to_its_receipt(new_case, page):
    (url,) = links(page(new_case().get_absolute_url()), "Record the day that it came")
    assert chosen(page(url)) == ["received"]


def test_a_deadline_leads_to_its_checklist_its_letter_and_its_event(new_case, page):
    case = new_case(events=events(received=10))
    overview = page(case.get_absolute_url())
    assert links(overview, "Check what was handed in") == [f"/cases/{case.pk}/application/completeness/"]
    assert links(overview, "Issue the letter of completeness") == [f"/cases/{case.pk}/papers/completeness/issue/"]
    assert "Issue the letter of deficiency" in page(*links(overview, "the letter of deficiency"))
    assert not links(overview, "Record the approval")


def test_a_deadline_that_was_met_leads_nowhere(new_case, page):
    timeline = page(f"/cases/{new_case(events=events(received=10, found_incomplete=5)).pk}/timeline/")
    assert not links(timeline, "Check what was handed in")
    assert chosen(page(*links(timeline, "Record when the missing items arrive"))) == ["supplemented"]


def test_under_two_ordinances_each_deadline_leads_to_its_own_authority(new_case, page):
    urls = links(
        page(new_case(ordinance=TWO, events=events(received=10)).get_absolute_url()), "Issue the letter of completeness"
    )
    assert [chosen(page(url)) for url in urls] == [[town["name"]] for town in TWO]


def test_an_event_that_does_not_exist_is_not_suggested(new_case, page):
    assert chosen(page(f"/cases/{new_case().pk}/timeline/?type=picnic&authority=Nowhere")) == []


def test_every_link_leads_somewhere(new_case, client):
    case = new_case(events=events(received=10, declared_complete=5))
    tasks = [task for table in (guidance._TASKS, guidance._WHILE_WAITING) for each in table.values() for task in each]
    for link in {link for task in tasks for link in task}:
        assert link.event in ("", *EVENT_TITLES)
        assert client.get(link.url(case, None)).status_code == 200, link


@pytest.mark.parametrize("url", ["/cases/", "/deadlines/", "/cases/{pk}/"])
def test_a_status_moves_when_the_day_of_an_event_comes(new_case, page, monkeypatch, url):
    case = new_case(events=events(received=10, declared_complete=-2))
    today = timezone.localdate()
    for days, status in [(1, "filed"), (2, "complete")]:
        monkeypatch.setattr(timezone, "localdate", lambda days=days: today + timedelta(days))
        assert stale_cases().exists() == (status == "complete")
        page(url.format(pk=case.pk))
        assert Case.objects.get().status == status
    assert not stale_cases().exists()


def test_an_ordinance_that_differs_from_the_offices_shows_how(new_case, page):
    case = new_case(ordinance=[TOWN | {"threshold_au": "750"}])
    new_profile(case.latest.data["ordinance"][0] | {"threshold_au": "500"})
    step = page(f"/cases/{case.pk}/application/ordinance/")
    assert re.search(r"Threshold \(animal units\)</th><td[^>]*>750</td><td[^>]*>500</td>", step)


@pytest.mark.parametrize(
    ("typed", "stored"), [("$750", {"application": "$750"}), ("review: 750", {"review": "750"}), ("none", "none")]
)
def test_one_fee_needs_no_name(client, db, typed, stored):
    profile = new_profile({"name": "Town of Elm"})
    client.post(profile.get_absolute_url(), {"base": profile.number, "fees_usd": typed})
    assert Profile.objects.get().data["fees_usd"] == stored
