"""Which approval stands, read from all of a case's events, and what the farm may then keep."""

import pytest

from tests.case.cases import application, case, days, deadline, refusal
from tests.support import needs, under, worst

OLD = {"id": "old", "kind": "housing", "status": "existing"}
BARN = {"id": "barn", "kind": "housing", "status": "new"}
FIRST = ("2022-03-01 received", "2022-06-01 approved approved_au=600")
SECOND = (*FIRST, "2024-03-01 reopened", "2024-03-01 received")
APPROVED_AGAIN = (*SECOND, "2024-06-03 approved")
REVERSAL = ("2024-06-20 appealed", "2024-08-20 appeal_concluded outcome=reversed")


def kept(head, year=2025):
    return {"later_census": [{"from": f"{year}-01-01", "to": f"{year}-12-31", "herd": {"steer": head}}]}


def stage(*lines):
    return next(application(*lines).proceedings()).stage


@pytest.mark.parametrize(("head", "outcome"), [(599, "meets"), (600, "meets"), (601, "fails")])
@pytest.mark.parametrize(
    "lines", [(*SECOND, "2024-06-03 denied"), (*SECOND, "2024-06-03 withdrawn"), (*APPROVED_AGAIN, *REVERSAL)]
)
def test_the_first_approval_outlasts_a_second_application(lines, head, outcome):
    review = case(*lines, **kept(head))
    assert (worst(review, "ATCP 51.04").outcome, review.figures["may_populate"]) == (outcome, False)
    assert (days(*lines)["start_by"], stage(*lines).endswith("earlier approval stands")) == ("2024-06-01", True)


def test_a_second_approval_takes_the_place_of_the_first():
    assert worst(case(*APPROVED_AGAIN, **kept(700)), "ATCP 51.04").outcome == "meets"


def test_a_denial_of_the_same_application_leaves_no_approval():
    assert worst(case(*FIRST, "2022-07-01 reopened", "2022-08-01 denied", **kept(600)), "ATCP 51.04").outcome == "fails"


def test_a_withdrawal_and_its_filing_go_to_the_approval_that_stands():
    lines = (*APPROVED_AGAIN, *REVERSAL, "2024-10-01 approval_withdrawn", "2024-10-02 filed_with_department")
    assert worst(case(*lines, **kept(600)), "ATCP 51.04").outcome == "fails"
    assert deadline("withdrawal_filing", *lines).status == "done"


@pytest.mark.parametrize(("withdrawals", "asked", "outcome"), [(1, True, "meets"), (2, False, "fails")])
def test_it_is_asked_whether_a_withdrawal_ended_the_earlier_approval_too(withdrawals, asked, outcome):
    review = case(*APPROVED_AGAIN, *["2024-10-01 approval_withdrawn"] * withdrawals, **kept(600))
    assert any("went with it" in finding.message for finding in under(review, "ATCP 51.30")) is asked
    assert worst(review, "ATCP 51.04").outcome == outcome


def as_ordered(first, second, way, outcome):
    ways = {
        "court": [f"2024-09-02 {second}", "2024-09-10 appealed", "2024-11-20 appeal_concluded"],
        "court first": ["2024-08-28 appealed", f"2024-09-02 {second}", "2024-11-20 appeal_concluded"],
        "board": [f"2024-09-02 {second}", "2024-11-20 reconsidered"],
    }
    *lines, last = ways[way]
    return (f"2024-06-03 {first}", *REVERSAL, *lines, f"{last} outcome={outcome}" if outcome else last)


@pytest.mark.parametrize("way", ["court", "court first", "board"])
@pytest.mark.parametrize(
    ("first", "second", "outcome", "may", "words", "start_by"),
    [
        ("denied", "approved", "reinstated", False, "Denied, reinstated on appeal", None),
        ("approved", "denied", "reinstated", True, "Approved, reinstated on appeal", "2026-11-20"),
        ("approved", "denied", "upheld", False, "Denied", None),
    ],
)
def test_a_reinstated_decision_undoes_the_one_made_as_ordered(way, first, second, outcome, may, words, start_by):
    lines = as_ordered(first, second, way, outcome)
    assert case(*lines, structures=[OLD]).figures["may_populate"] is may
    assert (stage(*lines), days(*lines)["start_by"]) == (words, start_by)


@pytest.mark.parametrize(
    ("first", "second", "way", "outcome", "may"),
    [
        ("denied", "approved", "court", "upheld", True),
        ("denied", "approved", "court first", "upheld", True),
        ("denied", "approved", "board", "reversed", True),
        ("denied", "approved", "court", "reversed", False),
        ("denied", "approved", "court first", "reversed", None),
        ("denied", "approved", "court first", "", None),
        ("approved", "denied", "court", "reversed", None),
        ("approved", "denied", "court first", "reversed", None),
        ("approved", "denied", "court", "", None),
    ],
)
def test_an_appeal_that_leaves_it_unclear_is_asked_about(first, second, way, outcome, may):
    review = case(*as_ordered(first, second, way, outcome), structures=[OLD])
    assert review.figures["may_populate"] is may
    assert [needs(f) for f in under(review, "ATCP 51.08(3)")] == ([{"events.6.outcome"}] if may is None else [])


def test_an_approval_made_as_ordered_is_under_appeal_while_the_order_is():
    assert stage(*as_ordered("denied", "approved", "court first", "")[:-1]) == "Approved, under appeal"


@pytest.mark.parametrize(("head", "outcome"), [(499, "meets"), (500, "needs_decision")])
def test_a_withdrawn_approval_does_not_live_on_as_the_facilitys_earlier_one(head, outcome):
    lines = (*SECOND, "2024-06-03 denied", "2024-10-01 approval_withdrawn")
    facility = {"kind": "expanded", "baseline_au": 100, "approved_au": 600}
    assert worst(case(*lines, facility=facility, **kept(head)), "ATCP 51.04").outcome == outcome


def test_an_approval_after_the_denial_was_reinstated_stands():
    lines = (*as_ordered("denied", "approved", "court", "reinstated"), "2025-01-06 reopened", "2025-02-03 approved")
    assert case(*lines, structures=[OLD]).figures["may_populate"] is True


@pytest.mark.parametrize(("head", "outcome"), [(499, "meets"), (500, "fails"), (501, "fails")])
@pytest.mark.parametrize(
    "lines", [(*FIRST, "2024-10-01 approval_withdrawn"), ("2024-06-03 approved", *REVERSAL), ("2024-06-03 denied",)]
)
def test_with_no_approval_a_farm_may_keep_what_needs_none(lines, head, outcome):
    assert worst(case(*lines, **kept(head)), "ATCP 51.04").outcome == outcome


def test_what_was_kept_while_the_approval_stood_says_nothing_of_the_days_since():
    review = case(*FIRST, "2024-10-01 approval_withdrawn", **kept(600, 2023))
    assert needs(worst(review, "ATCP 51.04")) == {"later_census"}


@pytest.mark.parametrize(("head", "outcome"), [(499, "meets"), (500, "needs_decision")])
def test_an_approval_may_only_be_missing_from_the_events(head, outcome):
    assert worst(case("2024-03-01 received", **kept(head)), "ATCP 51.04").outcome == outcome


MODIFIED = ("2024-06-03 approved", "2024-06-20 appealed", "2024-08-20 appeal_concluded outcome=modified")


@pytest.mark.parametrize(("head", "outcome"), [(649, "meets"), (650, "meets"), (651, "fails")])
def test_an_appeal_may_modify_the_authorized_number(head, outcome):
    review = case(*MODIFIED[:2], f"{MODIFIED[2]} approved_au=650", structures=[OLD], **kept(head))
    assert worst(review, "ATCP 51.04").outcome == outcome
    assert review.highlighted("may_populate")[0].words == "yes, up to 650 animal units, as modified on appeal"


def test_the_number_after_a_modification_is_asked_for():
    assert needs(worst(case(*MODIFIED, **kept(650)), "ATCP 51.04")) == {"events.3.approved_au"}


def test_only_a_modification_gives_a_number():
    assert "modified the approval" in refusal(*MODIFIED[:2], "2024-08-20 appeal_concluded outcome=upheld approved_au=9")


@pytest.mark.parametrize("named", ["", "structure=barn"])
@pytest.mark.parametrize(
    ("day", "outcome"), [("2024-02-29", "needs_decision"), ("2024-03-01", "meets"), ("2024-09-02", "meets")]
)
@pytest.mark.parametrize(
    "between",
    [
        ["2024-03-01 received"],
        ["2024-03-01 received", "2023-01-09 approval_withdrawn"],
        ["2024-03-01 received", "2022-06-20 appealed", "2022-09-01 appeal_concluded outcome=reversed"],
        [],
    ],
)
def test_a_second_approval_needs_work_of_its_own(between, day, outcome, named):
    lines = (*FIRST, "2024-03-01 reopened", *between, "2024-06-03 approved approved_au=601")
    begun = (f"2022-08-01 construction_started {named}", f"{day} construction_started {named}")
    review = case(*lines, *begun, "2024-12-02 populating_started", structures=[BARN])
    assert worst(review, "ATCP 51.08(2)").outcome == outcome


@pytest.mark.parametrize("units", ["approved_au=599", "approved_au=600", ""])
def test_work_counts_for_the_same_approval_given_again(units):
    begun = ("2022-08-01 construction_started", "2022-12-01 populating_started")
    review = case(*FIRST, *begun, "2024-03-01 reopened", f"2024-06-03 approved {units}", structures=[BARN])
    assert worst(review, "ATCP 51.08(2)").outcome == "meets"


def test_earlier_work_on_another_structure_excuses_nothing():
    begun = ("2022-08-01 construction_started structure=old", "2024-12-02 populating_started")
    assert "may withdraw" in worst(case(*APPROVED_AGAIN, *begun, structures=[OLD, BARN]), "ATCP 51.08(2)").message


CUT = (*MODIFIED[:2], f"{MODIFIED[2]} approved_au=650")


@pytest.mark.parametrize("census", [{}, kept(651)])
@pytest.mark.parametrize("lines", [CUT, MODIFIED, (*FIRST, "2024-03-01 reopened")])
def test_an_approval_given_again_is_asked_for_its_number(lines, census):
    review = case(*lines, "2024-09-02 approved", structures=[OLD], **census)
    assert {key for finding in under(review, "ATCP 51.04") for key in needs(finding)} == {"events.4.approved_au"}
    assert review.figures["may_populate"] is None


@pytest.mark.parametrize(
    "lines",
    [
        (*MODIFIED[:2], f"{MODIFIED[2]} approved_au=700"),
        ("2024-06-03 approved", *REVERSAL),
        (*CUT, "2024-08-21 reopened", "2024-08-22 received"),
    ],
)
def test_no_number_is_asked_for_where_it_can_only_be_the_one_applied_for(lines):
    review = case(*lines, "2024-09-02 approved", structures=[OLD], **kept(700))
    assert (worst(review, "ATCP 51.04").outcome, review.figures["may_populate"]) == ("meets", True)


@pytest.mark.parametrize(("units", "doubted"), [(649, False), (650, False), (651, True)])
def test_an_approval_given_again_for_more_than_the_appeal_allowed_is_doubted(units, doubted):
    review = case(*CUT, f"2024-09-02 approved approved_au={units}")
    assert any("allowed 650" in finding.message for finding in under(review, "ATCP 51.30")) is doubted


@pytest.mark.parametrize(
    ("first", "outcomes", "may"),
    [
        ("upheld", [""], None),
        ("reversed", [""], None),
        ("upheld", ["outcome=upheld"], True),
        ("upheld", ["", "outcome=reversed"], False),
        ("reversed", ["", "outcome=modified"], True),
    ],
)
def test_a_reconsideration_is_asked_for_its_outcome(first, outcomes, may):
    again = (f"2024-09-0{day} reconsidered {outcome}" for day, outcome in enumerate(outcomes, 2))
    review = case(*MODIFIED[:2], f"2024-08-20 appeal_concluded outcome={first}", *again, structures=[OLD])
    assert review.figures["may_populate"] is may
    assert [needs(f) for f in under(review, "ATCP 51.08(3)")] == ([{"events.4.outcome"}] if may is None else [])


@pytest.mark.parametrize(
    ("named", "barn", "outcome"),
    [
        ("", BARN, "needs_decision"),
        ("structure=barn", BARN, "needs_decision"),
        ("", BARN | {"status": "existing"}, "meets"),
    ],
)
def test_a_barn_that_was_begun_under_the_first_approval_is_explained(named, barn, outcome):
    begun = (f"2022-08-01 construction_started {named}", "2024-12-02 populating_started")
    finding = worst(case(*APPROVED_AGAIN, *begun, structures=[barn]), "ATCP 51.08(2)")
    assert (finding.outcome, "may withdraw" in finding.message) == (outcome, False)
    assert any("list it as existing" in advice for advice in finding.advice) is (outcome != "meets")


def kept_earlier(head):
    earlier = {"from": "2023-01-01", "to": "2023-12-31", "herd": {"steer": head}}
    return {"later_census": [earlier, {"from": "2024-01-01", "to": "2025-12-31", "herd": {"steer": 300}}]}


@pytest.mark.parametrize(("more", "outcome"), [(-1, "meets"), (0, "meets"), (1, "needs_decision")])
@pytest.mark.parametrize(
    ("lines", "most"),
    [
        (APPROVED_AGAIN, 600),
        ((*FIRST, "2024-10-01 approval_withdrawn"), 600),
        ((FIRST[0], "2022-06-01 denied", *SECOND[2:], "2024-06-03 withdrawn"), 499),
        ((FIRST[0], "2022-06-01 denied", *SECOND[2:], "2024-06-03 approved"), 499),
        ((FIRST[0], "2024-06-03 denied"), 499),
    ],
)
def test_earlier_days_are_held_to_what_was_then_allowed(lines, most, more, outcome):
    assert worst(case(*lines, **kept_earlier(most + more)), "ATCP 51.04").outcome == outcome


def test_the_number_of_an_earlier_approval_is_asked_for_only_if_its_days_are_listed():
    lines = (FIRST[0], "2022-06-01 approved", *APPROVED_AGAIN[2:])
    assert needs(worst(case(*lines, **kept_earlier(600)), "ATCP 51.04")) == {"events.2.approved_au"}
    assert worst(case(*lines, **kept(600)), "ATCP 51.04").outcome == "meets"


@pytest.mark.parametrize(("head", "outcome"), [(600, "meets"), (601, "needs_decision")])
def test_a_few_days_under_an_earlier_approval_are_asked_about_only_if_above_it(head, outcome):
    census = [{"from": "2024-05-01", "to": "2025-12-31", "herd": {"steer": head}}]
    assert worst(case(*APPROVED_AGAIN, later_census=census), "ATCP 51.04").outcome == outcome


COURT = ("2024-09-10 appealed", "2024-11-20 appeal_concluded outcome=reversed")


def test_a_reversal_after_a_modification_is_asked_about():
    review = case(*CUT, *COURT, structures=[OLD], **kept(700))
    assert [needs(f) for f in under(review, "ATCP 51.08(3)")] == [{"events.5.outcome"}]
    assert (any(f.fails_firmly for f in review.findings), review.figures["may_populate"]) == (False, None)


@pytest.mark.parametrize(
    ("answer", "may", "outcome"),
    [
        ((COURT[0], "2024-11-20 appeal_concluded outcome=modified approved_au=700"), True, "meets"),
        ((*COURT, "2024-11-20 approval_withdrawn"), False, "fails"),
    ],
)
def test_either_answer_settles_a_reversal_after_a_modification(answer, may, outcome):
    review = case(*CUT, *answer, structures=[OLD], **kept(700))
    assert (worst(review, "ATCP 51.04").outcome, review.figures["may_populate"]) == (outcome, may)


@pytest.mark.parametrize(("earlier", "most"), [((), 499), (SECOND, 600)])
@pytest.mark.parametrize(
    ("since", "above"),
    [
        (REVERSAL, "needs_decision"),
        ((REVERSAL[0], "2024-08-20 appeal_concluded"), "needs_decision"),
        ((REVERSAL[0], "2024-08-20 appeal_concluded outcome=upheld"), "fails"),
        (REVERSAL[:1], "fails"),
        ((*REVERSAL, "2024-09-02 denied"), "fails"),
        ((*REVERSAL, COURT[0], "2024-11-20 appeal_concluded outcome=reinstated"), "fails"),
    ],
)
def test_a_farm_that_won_its_appeal_is_asked_for_the_approval(earlier, most, since, above):
    reviews = [case(*earlier, "2024-06-03 denied", *since, **kept(head)) for head in (most, most + 1)]
    assert [worst(review, "ATCP 51.04").outcome for review in reviews] == ["meets", above]
    assert reviews[1].figures["may_populate"] is False


GIVEN_AGAIN = "2024-09-02 approved approved_au=650"


@pytest.mark.parametrize(
    ("outcome", "may"), [("upheld", True), ("dismissed", True), ("reversed", None), ("modified", None), ("", None)]
)
@pytest.mark.parametrize(
    ("before", "end"),
    [(CUT, "reconsidered"), ((*CUT, "2024-08-28 appealed"), "appeal_concluded"), (CUT[:2], "appeal_concluded")],
)
def test_a_ruling_after_an_approval_was_given_again_is_asked_about(before, end, outcome, may):
    review = case(*before, GIVEN_AGAIN, f"2024-11-20 {end} {outcome and 'outcome='}{outcome}", structures=[OLD])
    assert review.figures["may_populate"] is may
    asked = [] if may else [{f"events.{len(before) + 2}.outcome"}]
    assert [needs(f) for f in under(review, "ATCP 51.08(3)")] == asked


@pytest.mark.parametrize(
    ("answer", "may"),
    [
        (["2024-11-21 approval_withdrawn"], False),
        (["2024-11-21 reopened", "2024-11-21 approved approved_au=650"], True),
    ],
)
def test_either_answer_settles_a_ruling_after_an_approval_was_given_again(answer, may):
    review = case(*CUT, GIVEN_AGAIN, "2024-11-20 reconsidered outcome=reversed", *answer, structures=[OLD])
    assert (review.figures["may_populate"], under(review, "ATCP 51.08(3)")) == (may, [])


def test_reversing_an_approval_given_again_as_modified_may_undo_only_the_modification():
    assert case(*CUT, GIVEN_AGAIN, *COURT, structures=[OLD]).figures["may_populate"] is None


@pytest.mark.parametrize(
    ("begun", "outcome", "told"),
    [
        ([], "needs_decision", False),
        (["2024-02-29 populating_started"], "needs_decision", True),
        (["2024-02-29 populating_started", "2024-12-02 populating_started"], "meets", False),
    ],
)
def test_populating_under_the_first_approval_is_said_not_to_count(begun, outcome, told):
    finding = worst(case(*APPROVED_AGAIN, *begun, structures=[OLD]), "ATCP 51.08(2)")
    assert (finding.outcome, any("February 29, 2024 is not" in each for each in finding.advice)) == (outcome, told)


@pytest.mark.parametrize(("first", "second", "may"), [("approved", "denied", False), ("denied", "approved", True)])
def test_what_is_reinstated_is_the_decision_that_was_last_reversed(first, second, may):
    again = ("2024-11-25 appealed", "2025-02-03 appeal_concluded outcome=reinstated")
    review = case(*as_ordered(first, second, "court", "reversed"), *again, structures=[OLD])
    assert review.figures["may_populate"] is may
