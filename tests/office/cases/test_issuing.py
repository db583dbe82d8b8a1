"""Issuing a paper dates it, records its event and keeps the very file."""

import pytest

from barnsite.office.cases.models import IssuedPaper
from tests.office.cases.conftest import ADDRESSED, BOTH, as_fields, words_of
from tests.office.pages import AUTOSAVE, assert_no_raw_keys, downloaded, text_of

RECEIVED = [{"type": "received", "date": "2026-03-02"}]


@pytest.fixture
def case(new_case):
    return new_case(events=RECEIVED, **ADDRESSED)


@pytest.fixture
def file_of(client):
    return lambda paper: downloaded(client.get(f"/cases/{paper.case_id}/papers/issued/{paper.pk}.pdf"))


def test_each_letter_is_dated_recorded_and_can_be_printed_again_as_it_was(case, issue, record, post, saved, file_of):
    issue(case, "deficiency", "3/20/2026", deficiencies="Site map lacks scale; No contours")
    first = file_of(case.papers.get())
    record(case, "supplemented", "2026-03-30")
    issue(case, "deficiency", "2026-03-30", deficiencies="The scale is wrong")
    record(case, "supplemented", "2026-04-02")
    issue(case, "completeness", "2026-04-03")
    issue(case, "notice", "2026-04-06")
    post(case, "application/farm/", {"applicant.name": "Another"})
    record(case, "approved", "2026-06-01")
    issue(case, "appeal", "2026-06-02")
    letters = [words_of(file_of(paper)) for paper in case.papers.all()]
    assert file_of(case.papers.first()) == first
    told = [
        ("March 20, 2026", "Ann Lee", "1. Site map lacks scale. 2. No contours."),
        ("March 30, 2026", "1. The scale is wrong."),
        ("April 3, 2026", "It is complete.", "that is by July 2, 2026."),
        ("April 6, 2026", "Bo Ray"),
        ("June 2, 2026", "Approved, for at most 700 animal units", "July 1, 2026"),
    ]
    assert [w for letter, words in zip(letters, told, strict=True) for w in words if w not in letter] == []
    assert not any("For the clerk" in letter for letter in letters)
    assert [event["type"] for event in saved(case)["events"]][-4:] == [
        *("declared_complete", "neighbors_notified", "approved", "appeal_rights_sent")
    ]


def test_nothing_goes_out_with_a_blank_and_each_blank_leads_to_its_field(new_case, issue):
    case = new_case(events=RECEIVED)
    response = issue(case, "deficiency", "2026-03-20")
    assert (response.status_code, case.revisions.count(), case.papers.count()) == (422, 1, 0)
    assert f"/cases/{case.pk}/application/farm/#applicant.name\">Applicant's name" in text_of(response)
    assert "/application/ordinance/0/#ordinance.0.contact.address" in text_of(response)
    assert "What is missing: name it above" in text_of(response)
    assert_no_raw_keys(response)


def test_nothing_goes_out_until_the_clerks_points_are_accepted_and_they_are_kept(case, post, issue):
    fields = as_fields(date="2026-03-20") | {"do": "issue"}
    assert "Is there a site map?" in text_of(post(case, "papers/completeness/issue/", fields))
    assert downloaded(post(case, "papers/completeness/issue/", fields | {"do": "read"}))
    post(case, "papers/completeness/issue/", fields, headers=AUTOSAVE)
    assert (case.revisions.count(), case.papers.count()) == (1, 0)
    issue(case, "completeness", "2026-03-20")
    assert "Is there a site map?" in case.papers.get().accepted[0]


def test_an_event_that_was_recorded_first_gets_its_letter_once(case, record, issue, visit, saved):
    record(case, "found_incomplete", "2026-03-20", note="Site map lacks scale")
    page = visit(f"/cases/{case.pk}/papers/deficiency/issue/")
    assert all(f'value="{typed}"' in page for typed in ("2026-03-20", "Site map lacks scale"))
    for _ in range(2):
        assert issue(case, "deficiency", "2026-03-20", deficiencies="Site map lacks scale").status_code == 302
    assert (len(saved(case)["events"]), case.papers.count()) == (2, 1)


def test_a_letter_is_never_dated_before_what_has_overtaken_it(case, record, issue):
    record(case, "supplemented", "2026-04-01")
    assert "Date the paper after that" in text_of(issue(case, "deficiency", "2026-03-20", deficiencies="A map"))
    assert "needs “Approved” or “Denied”" in text_of(issue(case, "appeal", "2026-04-20"))
    assert not case.papers.exists()


def test_a_paper_outlasts_its_event_and_says_so(case, issue, post, visit):
    issue(case, "completeness", "2026-03-20")
    post(case, "timeline/1/remove/")
    assert "has since been corrected or removed" in visit(f"/cases/{case.pk}/papers/")


@pytest.mark.parametrize(
    ("position", "change", "stale"),
    [
        (0, {"type": "received", "date": "2026-03-03"}, "Application received (March 2, 2026)"),
        (1, {"type": "hearing", "date": "2026-05-05", "place": "The school"}, "Hearing (May 5, 2026)"),
        (1, {"type": "hearing", "date": "2026-05-05", "note": "Bring chairs."}, None),
    ],
)
def test_a_paper_that_a_correction_makes_untrue_is_flagged_until_it_is_issued_again(
    case, issue, record, post, visit, position, change, stale
):
    record(case, "hearing", "2026-05-05")
    issue(case, "completeness", "2026-03-20")
    assert post(case, f"timeline/{position}/", as_fields(**change)).status_code == 302
    pages = [visit(f"/cases/{case.pk}/{tab}/") for tab in ("timeline", "papers")]
    assert [f"since been corrected or removed: {stale or ''}" in page for page in pages] == [bool(stale)] * 2
    issue(case, "completeness", "2026-03-20")
    assert "no longer agrees" not in visit(f"/cases/{case.pk}/timeline/")


def test_each_authority_issues_its_own(new_case, issue, file_of):
    ordinances = [each | {"contact": {"address": "1 Hall Road"}} for each in BOTH]
    case = new_case(events=RECEIVED, **ADDRESSED | {"ordinance": ordinances})
    assert "Say whose this is" in text_of(issue(case, "completeness", "2026-03-20"))
    issue(case, "completeness", "2026-03-20", authority="Oak County")
    letter = words_of(file_of(IssuedPaper.objects.get()))
    assert ("Oak County" in letter, "Town of Elm" in letter) == (True, False)
