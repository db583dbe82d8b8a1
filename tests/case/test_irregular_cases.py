"""Cases that do not run by the book."""

import pytest

from tests.case.cases import days, deadline, refusal

COMPLETE = ("2026-03-02 received", "2026-03-20 declared_complete")


def test_an_approvals_deadlines_run_on_while_the_case_is_reopened():
    found = days(*COMPLETE, "2026-05-05 approved", "2026-05-12 reopened")
    assert (found["appeal"], found["department_filing"]) == ("2026-06-04", "2026-06-04")
    assert (found["start_by"], found["decision"]) == ("2028-05-05", None)


def test_a_denial_after_reopening_ends_the_time_to_begin():
    assert days(*COMPLETE, "2026-05-05 approved", "2026-05-12 reopened", "2026-06-02 denied")["start_by"] is None


@pytest.mark.parametrize(("second", "warned"), [("2026-07-12", False), ("2026-07-13", False), ("2026-07-14", True)])
def test_a_second_extension_must_come_before_the_first_runs_out(second, warned):
    extensions = ("2026-06-01 extended until=2026-07-12", f"{second} extended until=2026-09-01")  # July 12 is a Sunday
    assert any("had run out" in advice for advice in deadline("decision", *COMPLETE, *extensions).advice) is warned


def test_a_mailing_before_the_notice_of_completeness_is_explained():
    notice = deadline("neighbor_notice", *COMPLETE, "2026-03-18 neighbors_notified")
    assert notice.status == "overdue"
    assert "The mailing of March 18, 2026 does not count" in notice.advice[0]


def test_no_clock_runs_from_before_the_chapter():
    assert "before May 1, 2006" in refusal("2006-04-30 received")
    assert days("2006-05-01 received")["completeness_notice"] == "2006-06-15"
