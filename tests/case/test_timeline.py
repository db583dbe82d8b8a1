"""The timeline is the one home of what happened: the filing date, hearings, comments and the words for them."""

from datetime import date

import pytest

from barnsite.siting.case import happenings
from barnsite.siting.docket import case_docket
from barnsite.siting.farm import law_for
from barnsite.siting.review import farm_of
from tests.case.cases import BOTH, application, case, days, deadline, refusal
from tests.support import TODAY, TOWN, merged

APPROVED = ("2026-03-02 received", "2026-05-01 approved")
APPEALED = (*APPROVED, "2026-05-20 appealed")


def notes(review):
    return " ".join(note.message for note in review.notes)


@pytest.mark.parametrize(
    ("received", "outcome"), [("2026-03-31", "meets"), ("2026-04-01", "meets"), ("2026-04-02", "fails")]
)
def test_the_applicants_own_date_escapes_no_standard_that_was_enacted_before_the_receipt(received, outcome):
    valid = dict.fromkeys(["authorized", "findings_adopted", "findings_show_need"], True)
    standard = valid | {"covers": "setbacks", "subjects": ["property_line_setback"], "enacted_on": "2026-04-01"}
    town = {"setbacks": {"property_line_ft": 300}, "stricter_standards": [standard]}
    barn = {"id": "barn", "kind": "housing", "status": "new", "distances_ft": {"property_line": 150, "road": 500}}
    review = case(f"{received} received", filed_on="2026-03-02", ordinance=town, structures=[barn])
    assert next(f.outcome for f in review.findings if f.cite.startswith("ATCP 51.12(1)")) == outcome
    assert "gives March 2, 2026 as its filing date, but its receipt is recorded on" in notes(review)


@pytest.mark.parametrize(
    ("lines", "filed_on"),
    [
        ((), "2026-03-02"),
        (("2026-03-09 received", "2026-03-20 found_incomplete", "2026-04-01 received"), "2026-03-09"),
        (("2026-03-09 received", "2026-05-01 denied", "2026-06-01 received"), "2026-06-01"),
        (("2026-03-09 received", "2026-05-01 denied", "2026-06-01 reopened"), "2026-03-09"),
    ],
)
def test_only_a_new_application_has_a_new_filing_date(lines, filed_on):
    assert str(case(*lines).law_date) == filed_on


def test_dates_that_agree_draw_no_remark_and_a_second_receipt_does():
    assert "filing date" not in notes(case("2026-03-02 received"))
    assert "and again on March 9, 2026" in notes(case("2026-03-02 received", "2026-03-09 received"))


@pytest.mark.parametrize(("letter", "is_remarked"), [("2026-03-05", False), ("2026-03-20", True)])
def test_only_a_letter_between_two_receipts_accounts_for_the_second(letter, is_remarked):
    review = case("2026-03-02 received", "2026-03-09 received", f"{letter} found_incomplete")
    assert ("and again on March 9, 2026" in notes(review)) is is_remarked


def test_under_two_authorities_the_later_receipt_counts_and_each_keeps_its_own():
    both = [TOWN | {"name": "Town"}, BOTH[1]]
    lines = ("2026-03-02 received authority=Town", "2026-04-06 received authority=County")
    filed = application(*lines, ordinance=both)
    farm, _ = farm_of(filed, law_for(filed, TODAY))
    assert [farm.filed_on, *map(farm.filed_with, filed.ordinance)] == [
        date(2026, 4, 6),
        date(2026, 3, 2),
        date(2026, 4, 6),
    ]
    assert "own day decides which of its local rules apply" in notes(case(*lines, ordinance=both))
    assert "No receipt by County is recorded" in notes(case(lines[0], ordinance=both))


@pytest.mark.parametrize(("received", "binds"), [("2026-03-31", False), ("2026-04-02", True)])
@pytest.mark.parametrize("rule", ["ordinance", "setbacks", "stricter setback", "other standard"])
def test_a_rule_that_the_town_made_after_its_own_receipt_fails_no_farm(rule, received, binds):
    valid = dict.fromkeys(["authorized", "findings_adopted", "findings_show_need"], True) | {"enacted_on": "2026-04-01"}
    town = {
        "ordinance": {"effective_on": "2026-04-01"},
        "setbacks": {"setbacks": {"effective_on": "2026-04-01"}},
        "stricter setback": {
            "setbacks": {"property_line_ft": 300},
            "stricter_standards": [valid | {"covers": "lines", "subjects": ["property_line_setback"]}],
        },
        "other standard": {"stricter_standards": [valid | {"covers": "dust", "subjects": ["other"]}]},
    }[rule]
    feet = 90 if rule == "setbacks" else 150
    review = case(
        f"{received} received authority=Town",
        "2026-05-04 received authority=County",
        ordinance=[merged(TOWN, town), BOTH[1]],
        structures=[{"id": "barn", "kind": "housing", "status": "new", "distances_ft": {"property_line": feet}}],
        local_standards={"dust (Town)": {"met": False}} if rule == "other standard" else None,
    )
    fails = any(finding.outcome == "fails" and finding.authority == "Town" for finding in review.findings)
    assert (review.figures["approval_required_by"]["Town"] if rule == "ordinance" else fails) is binds


@pytest.mark.parametrize(("day", "is_queried"), [("2028-11-30", False), ("2028-12-01", False), ("2028-12-02", True)])
def test_a_day_more_than_two_years_ahead_is_queried(day, is_queried):
    reviews = (case(f"{day} hearing"), case(f"2026-05-01 extended until={day}"), case(filed_on=day))
    assert ["Check the year" in notes(review) for review in reviews] == [is_queried] * 3


@pytest.mark.parametrize(("as_of", "is_listed"), [("2026-05-04", True), ("2026-05-05", True), ("2026-05-06", False)])
def test_a_hearing_is_among_the_deadlines_until_its_day_and_is_never_overdue(as_of, is_listed):
    docket = case_docket(application("2026-05-05 hearing place=Hall"), date.fromisoformat(as_of))
    assert [d.what for d in docket.deadlines if d.name == "hearing"] == [
        "Hold the hearing on May 5, 2026, Hall."
    ] * is_listed
    assert not docket.overdue


def test_a_comment_may_come_at_any_time_and_moves_no_clock():
    commented = ("2026-02-01 comment note=Early standards=smell", "2026-09-01 comment note=Late", *APPROVED)
    filed = application(*commented)
    logged = happenings.comments_by_topic(filed, next(filed.proceedings()))
    assert {topic: [c.note for c in heard] for topic, heard in logged.items()} == {"odor": ["Early"], None: ["Late"]}
    assert days(*commented) == days(*APPROVED)
    assert "Write down what the comment says" in refusal("2026-02-01 comment")


def test_a_second_letter_may_answer_what_was_supplied_that_day():
    lines = ("2026-03-02 received", "2026-03-10 found_incomplete", "2026-03-30 supplemented")
    assert deadline("completeness_confirmation", *lines, "2026-03-30 found_incomplete").status == "waiting"


@pytest.mark.parametrize(
    ("lines", "may_populate", "start_by"),
    [
        ((*APPROVED, "2026-06-01 rescinded"), False, "2028-05-01"),
        ((*APPEALED, "2026-08-03 appeal_concluded outcome=modified"), True, "2028-08-03"),
        ((*APPEALED, "2026-08-03 appeal_concluded outcome=overturned"), False, None),
        ((*APPEALED, "2026-08-03 appeal_concluded outcome=reversed", "2026-09-01 reconsidered"), None, None),
        (
            (*APPEALED, "2026-08-03 appeal_concluded outcome=reversed", "2026-09-01 reconsidered outcome=upheld"),
            False,
            None,
        ),
        (
            (*APPEALED, "2026-08-03 appeal_concluded outcome=reversed", "2026-09-01 reconsidered outcome=modified"),
            True,
            "2028-09-01",
        ),
    ],
)
def test_an_approval_is_rescinded_modified_or_reconsidered(lines, may_populate, start_by):
    assert (case(*lines).figures["may_populate"], days(*lines)["start_by"]) == (may_populate, start_by)


@pytest.mark.parametrize(
    ("head", "related", "outcome"),
    [
        (699, True, "meets"),
        (700, True, "meets"),
        (701, True, "fails"),
        (900, False, "meets"),
        (700, None, "needs_facts"),
    ],
)
def test_a_later_census_counts_related_facilities_as_the_approval_did(head, related, outcome):
    others = [{"id": "heifers", "related": related, "herd": {"beef_steer_or_cow": 250}}]
    census = [{"from": "2026-06-01", "to": "2026-12-01", "herd": {"beef_steer_or_cow": head}}]
    review = case("2026-05-01 approved approved_au=950", facility={"others": others}, later_census=census)
    assert [f.outcome for f in review.findings if f.cite == "ATCP 51.04"][-1] == outcome


@pytest.mark.parametrize(
    ("area", "outcome"),
    [
        (50000, "meets"),
        (None, "meets"),
        (50001, "needs_decision"),
        (60000, "needs_decision"),
        (60001, "needs_decision"),
    ],
)
def test_a_barn_that_grows_at_all_must_be_begun_in_two_years(area, outcome):
    barn = {"id": "barn", "kind": "housing", "status": "existing", "previous_area_sqft": 50000, "area_sqft": area}
    review = case("2024-05-01 approved", "2024-08-01 populating_started", filed_on="2024-03-02", structures=[barn])
    assert [f.outcome for f in review.findings if f.cite == "ATCP 51.08(2)"] == [outcome]
