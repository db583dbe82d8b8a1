"""Each fact has one home: corrections, restores, and what follows from them."""

import random
from datetime import date, timedelta

import pytest

from barnsite.office.cases.decisions import standing_decisions
from barnsite.office.cases.models import Case, Deadline, Permit
from barnsite.office.cases.revisions import assess_application, save_revision
from tests.office.cases.conftest import BOTH, ago, as_fields
from tests.office.pages import AUTOSAVE, downloaded, text_of, upload
from tests.support import TOWN

RECEIVED = [{"type": "received", "date": "2026-03-02"}]


def review_of(case):
    return assess_application(Case.objects.get(pk=case.pk).latest.data).review


def test_going_back_to_the_first_revision_keeps_the_filing_date(new_case, record, post):
    case = new_case(filed_on=None)
    record(case, "received", "2026-03-02")
    post(case, "application/farm/", {"name": "Renamed"})
    post(case, "history/1/restore/")
    assert (review_of(case).title, review_of(case).law_date) == ("Test farm", date(2026, 3, 2))


def test_a_corrected_receipt_moves_the_filing_date_and_the_earlier_entry_is_kept(new_case, record, post, visit):
    case = new_case(filed_on=None)
    record(case, "received", "2026-02-03")
    post(case, "timeline/0/", as_fields(date="2026-03-02") | {"why": "Day and month were swapped"})
    assert (review_of(case).law_date, Deadline.objects.get().due) == (date(2026, 3, 2), date(2026, 4, 16))
    assert "swapped. It read: February 3, 2026, Application received." in visit(f"/cases/{case.pk}/timeline/")


def test_a_receipt_that_is_removed_and_recorded_anew_leaves_no_wrong_date(new_case, record, post):
    case = new_case(filed_on=None)
    record(case, "received", "2026-02-03")
    post(case, "timeline/0/remove/")
    record(case, "received", "2026-03-02")
    assert review_of(case).law_date == date(2026, 3, 2)


def test_a_correction_that_cannot_be_or_comes_from_a_stale_page_changes_nothing(decided, post):
    assert "out of order" in text_of(post(decided, "timeline/0/", as_fields(date="2026-07-01")))
    assert "Nothing was changed" in text_of(post(decided, "timeline/0/", as_fields(date="3/2/2026")))
    assert "saved this" in text_of(
        post(decided, "timeline/0/", as_fields(date="2026-03-03") | {"base": 1}, follow=True)
    )
    assert decided.revisions.count() == 4


def test_no_restore_cuts_an_event_off_from_its_structure(new_case, post, record, saved):
    case = new_case(structures=None)
    post(case, "structures/add/", {"id": "barn", "kind": "housing", "status": "new"})
    record(case, "construction_started", "2026-07-01", structure="barn")
    assert "Correct those events first" in text_of(post(case, "history/1/restore/", follow=True))
    assert saved(case)["structures"]


def test_a_denial_recorded_by_mistake_is_no_decision_once_removed(new_case, record, post, visit):
    case = new_case(events=RECEIVED)
    record(case, "denied", "2026-06-01")
    assert "no longer frozen" in text_of(post(case, "timeline/1/remove/", follow=True))
    assert "Denied" not in visit(case.get_absolute_url())
    assert post(case, "application/farm/", {"name": "Renamed"}).status_code == 302


def test_a_corrected_decision_still_rests_on_the_answers_of_its_day(decided, post):
    post(decided, "reopen/", {"reason": "Remanded"})
    post(decided, "application/animals/", {"herd.beef_steer_or_cow": "950"})
    post(decided, "timeline/2/", as_fields(date="2026-06-02"))
    case = Case.objects.get()
    (decision,) = standing_decisions(case, assess_application(case.latest.data))
    assert (decision.decided_on, decision.review["figures"]["animal_units"]) == (date(2026, 6, 2), "700")
    assert (case.frozen, Permit.objects.get().animal_units) == (False, "700")


def test_a_reopened_case_is_frozen_again_by_hand_or_by_a_new_decision(decided, post, record):
    post(decided, "reopen/", {"reason": "A slip"})
    post(decided, "reopen/", {"freeze": ""})
    assert post(decided, "application/farm/", {"name": "Renamed"}).status_code == 409
    record(decided, "reopened", "2026-07-01")
    assert post(decided, "application/farm/", {"name": "Renamed"}).status_code == 302
    record(decided, "denied", "2026-08-03")
    assert (Case.objects.get().frozen, decided.decisions.count()) == (True, 2)


def test_the_towns_decision_leaves_the_countys_checklist_open_until_it_decides_too(new_case, record, post, visit):
    case = new_case(ordinance=BOTH, events=RECEIVED)
    record(case, "approved", "2026-05-01", authority="Town of Elm")
    assert "was frozen" not in visit(f"/cases/{case.pk}/application/completeness/")
    assert post(case, "application/completeness/", {"submitted.fee": "no"}).status_code == 302
    assert post(case, "application/animals/", {"herd.beef_steer_or_cow": "950"}).status_code == 409
    record(case, "denied", "2026-05-04", authority="Oak County")
    assert post(case, "application/completeness/", {"submitted.fee": "yes"}).status_code == 409


def test_a_day_decades_ahead_is_queried_and_then_taken(new_case, post):
    case, fields = new_case(), as_fields(type="hearing", date="5/5/2162")
    query = "May 5, 2162 is more than 2 years away. Check the year."
    assert query in text_of(post(case, "timeline/", fields))
    assert post(case, "timeline/", fields | {"sure": "an answer to another query"}).status_code == 422
    assert post(case, "timeline/", fields | {"sure": query}).status_code == 302


@pytest.mark.parametrize(
    ("day", "is_kept"), [("5/5/2162", True), ("5/5/2163", False), ("5/5/2026", False), ("", False)]
)
def test_a_ticked_query_outlasts_the_redrawing_of_its_form_until_the_day_changes(new_case, post, day, is_kept):
    ticked = {"sure": "May 5, 2162 is more than 2 years away. Check the year."}
    redrawn = post(new_case(), "timeline/", as_fields(type="hearing", date=day) | ticked, headers=AUTOSAVE)
    assert ("The date is right" in text_of(redrawn)) is is_kept


def test_a_second_receipt_is_queried_before_it_moves_a_deadline(new_case, post, saved):
    case, fields = new_case(events=RECEIVED), as_fields(type="received", date="3/9/2026")
    queried = post(case, "timeline/", fields)
    assert "on March 2, 2026 and again on March 9, 2026" in text_of(queried)
    assert len(saved(case)["events"]) == 1
    assert post(case, "timeline/", fields | {"sure": queried.context["query"]}).status_code == 302


def test_the_same_event_is_never_recorded_twice(new_case, record):
    assert "already" in text_of(record(new_case(events=RECEIVED), "received", "3/2/2026"))


def test_deadlines_shows_a_hearing_and_the_safe_day(new_case, record, visit):
    record(new_case(), "hearing", ago(-9), time="7 p.m.", place="Town Hall")
    new_case(events=[{"type": "received", "date": "2026-03-05"}])  # the 45th day is Sunday, April 19
    board = visit("/deadlines/")
    assert "at 7 p.m., Town Hall" in board
    assert "Mon, April 20, 2026" in board
    assert "To be safe: Sun, April 19" in board


def test_no_calendar_is_empty_and_a_correction_raises_the_sequence(new_case, record, post, client, visit):
    case = new_case()
    address = f"/cases/{case.pk}/deadlines.ics"
    assert client.get(address).status_code == 422
    record(case, "received", "2026-03-02")

    def entry():
        return dict(line.partition(":")[::2] for line in downloaded(client.get(address)).decode().splitlines())

    before = entry()
    post(case, "timeline/0/", as_fields(date="2026-03-03"))
    assert (entry()["UID"], int(entry()["SEQUENCE"]) > int(before["SEQUENCE"])) == (before["UID"], True)


def test_a_permit_is_listed_with_its_number_conditions_start_and_last_inspection(example, record, visit):
    case = example("case/decided.yaml")
    for day, note in (("2026-11-02", "The pit is dug."), ("2026-10-01", "Nothing yet.")):
        record(case, "inspected", day, note=note)
    page = visit("/permits/")
    told = (">900<", "Keep one foot", "Must begin by Sept. 11, 2028", "Nov. 2, 2026", "The pit is dug.")
    assert [words for words in told if words not in page] == []
    record(case, "approval_withdrawn", "2026-11-10")
    assert "No permits yet" in visit("/permits/")


def test_a_permit_says_when_a_restore_has_changed_its_conditions(new_case, record, post, visit):
    case = new_case()
    save_revision(case, 1, case.latest.data | {"conditions": [{"text": "Cover the pit."}]}, note="A condition")
    record(case, "approved", "2026-06-01")
    assert "were changed" not in visit("/permits/")
    post(case, "reopen/", {"reason": "A slip"})
    post(case, "history/1/restore/")
    assert "Its conditions were changed after the decision." in visit("/permits/")


def test_each_deadline_names_its_town_or_county(new_case, record, visit):
    case = new_case(ordinance=BOTH)
    record(case, "denied", ago(3), authority="Oak County")
    assert all("Time to appeal ends, Oak County" in visit(page) for page in ("/deadlines/", f"/cases/{case.pk}/"))


@pytest.mark.parametrize("address", ["/cases/new/", "/apply/", "/cases/import/", "/ordinances/"])
def test_a_double_click_makes_one_and_a_second_visit_another(client, address):
    def click(page):
        files = [upload("farm.yaml", b"format: barnsite-application/1")]
        return client.post(address, {"once": page, "files": files})["Location"]

    assert click("first") == click("first") != click("second")


def test_the_same_file_is_attached_once(new_case, post):
    case = new_case()
    for _ in range(2):
        post(case, "attachments/", {"files": [upload("minutes.txt", b"Carried.")]})
    assert case.attachments.count() == 1


@pytest.mark.parametrize("seed", range(4))
def test_no_order_of_corrections_and_restores_sets_the_timeline_and_the_review_at_odds(
    new_case, post, saved, monkeypatch, seed
):
    """A setback enacted on April 1 fails the barn of an application that is filed after that day, and no other."""
    monkeypatch.setattr("barnsite.office.cases.decisions.render", lambda *_, **__: b"%PDF")
    chance, enacted = random.Random(seed), date(2026, 4, 1)
    setbacks = TOWN["setbacks"] | {"effective_on": str(enacted + timedelta(1))}
    barn = {"id": "barn", "kind": "housing", "status": "new", "distances_ft": {"property_line": 50, "road": 500}}
    case, changes = new_case(filed_on=None, ordinance=[TOWN | {"setbacks": setbacks}], structures=[barn]), 0
    for _ in range(40):
        before, day = saved(case).get("events", []), str(enacted + timedelta(chance.randint(-40, 40)))
        type_, position = (
            chance.choice(["received", "received", "hearing", "denied"]),
            chance.randrange(len(before) or 1),
        )
        page, fields = chance.choice(
            [
                *[("timeline/", as_fields(type=type_, date=day))] * 2,
                (f"timeline/{position}/", as_fields(date=day)),
                (f"timeline/{position}/remove/", {}),
                (f"history/{chance.randint(1, case.revisions.count())}/restore/", {}),
                ("application/farm/", {"filed_on": chance.choice([day, ""])}),
            ]
        )
        post(case, page, fields)
        case = Case.objects.get()
        data, assessment = case.latest.data, assess_application(case.latest.data)
        after = data.get("events", [])
        changes += any(event not in after for event in before)
        assert after == before or page.startswith("timeline")
        assert (len(data.get("corrections", [])), assessment.problems) == (changes, ())

        receipts, denials = (sorted(e["date"] for e in after if e["type"] == kind) for kind in ("received", "denied"))
        anew = [[day for day in receipts if day > denial] for denial in denials]
        if not set(receipts) & set(denials):  # on one day, the order of entry decides
            filings = next(filter(None, reversed(anew)), receipts)
            filed_on = date.fromisoformat(next(iter(filings), data.get("filed_on") or ago(0)))
            fails = any(f.cite.startswith("ATCP 51.12(1)") and f.outcome == "fails" for f in assessment.review.findings)
            assert (assessment.review.law_date, fails) == (filed_on, filed_on > enacted)
            assert case.frozen == bool(denials and not anew[-1])
        assert [str(each.decided_on) for each in standing_decisions(case, assessment)] == denials
        assert case.verdict == assessment.verdict
    assert changes > 2
