from datetime import date

import pytest

from barnsite.siting.docket import case_docket
from tests.case.cases import BOTH, application, case, days, deadline, refusal
from tests.support import TOWN, farm, highlights

RECEIVED, COMPLETE = "2026-03-02 received", "2026-03-20 declared_complete"
APPROVED, DENIED = "2026-06-02 approved", "2026-06-02 denied"


def test_without_events_every_deadline_is_unknown():
    names = ["completeness_notice", "decision", "appeal", "department_filing", "start_by"]
    assert farm().figures["deadlines"] == dict.fromkeys(names)


def test_an_ordinary_case_whose_90th_day_is_labor_day():
    assert days("2022-05-13 received", "2022-06-07 declared_complete", "2022-08-09 approved") == {
        "completeness_notice": "2022-06-27",
        "neighbor_notice": "2022-06-21",
        "decision": "2022-09-06",
        "appeal": "2022-09-08",
        "department_filing": "2022-09-08",
        "start_by": "2024-08-09",
        "record_retention": "2029-08-09",
    }


def test_a_saturday_moves_for_filings_alone():
    found = days("2026-03-04 received", "2026-06-14 declared_complete", "2026-09-10 denied")
    assert (found["completeness_notice"], found["decision"]) == ("2026-04-18", "2026-09-12")
    assert (found["appeal"], found["department_filing"], found["start_by"]) == ("2026-10-13", "2026-10-13", None)


def test_a_moved_day_keeps_its_safe_day_and_takes_the_grade_of_what_moved_it():
    moved, unmoved = deadline("appeal", "2026-09-10 denied"), deadline("appeal", DENIED)
    assert (str(moved.safe_day), moved.grade, moved.provisional) == ("2026-10-10", "secondary", False)
    assert (unmoved.safe_day, unmoved.grade) == (unmoved.day, "official")


@pytest.mark.parametrize(
    ("as_of", "status"), [("2026-03-01", "projected"), ("2026-04-16", "running"), ("2026-04-17", "overdue")]
)
def test_a_deadline_is_overdue_only_after_its_last_day(as_of, status):
    assert deadline("completeness_notice", RECEIVED, as_of=as_of).status == status


@pytest.mark.parametrize(
    ("then", "status"),
    [
        ("2026-04-16 found_incomplete", "done"),
        ("2026-04-17 declared_complete", "late"),
        ("2026-12-02 declared_complete", "overdue"),
        (APPROVED, "unrecorded"),
        ("2026-03-09 withdrawn", "closed"),
    ],
)
def test_what_becomes_of_the_45_days(then, status):
    assert deadline("completeness_notice", RECEIVED, then).status == status


@pytest.mark.parametrize(
    ("name", "lines", "eve", "that_day"),
    [
        ("completeness_notice", ["2026-03-10 received"], "projected", "running"),
        ("completeness_notice", [RECEIVED, "2026-03-10 declared_complete"], "running", "done"),
        ("completeness_notice", [RECEIVED, "2026-03-10 withdrawn"], "running", "closed"),
        ("start_by", ["2025-06-02 approved", "2026-03-10 approval_withdrawn"], "running", "closed"),
    ],
)
def test_an_event_counts_from_its_own_day(name, lines, eve, that_day):
    assert [deadline(name, *lines, as_of=day).status for day in ("2026-03-09", "2026-03-10")] == [eve, that_day]


@pytest.mark.parametrize(("day", "stage", "planned"), [(1, "Not received", True), (2, "Being checked", False)])
def test_an_event_is_only_planned_until_its_day(day, stage, planned):
    docket = case_docket(application(RECEIVED), date(2026, 3, day))
    assert stage in dict(docket.stages)["Town"]
    assert any("taken as planned" in note for note in docket.notes) is planned


def test_the_next_deadline_is_the_soonest_that_runs():
    assert "April 3, 2026" in highlights(case(RECEIVED, COMPLETE, as_of="2026-03-21"))["Next deadline"]


def test_what_is_overdue_is_shown_beside_the_next_deadline():
    shown = highlights(case(RECEIVED, COMPLETE, as_of="2026-04-04"))
    assert "April 3, 2026" in shown["Overdue"]
    assert "June 18, 2026" in shown["Next deadline"]


def test_the_periods_that_a_weekend_could_hide():
    assert days("2026-03-18 declared_complete")["neighbor_notice"] == "2026-04-01"
    assert days(APPROVED, "2026-06-30 appealed", "2026-07-06 board_notice_received")["board_record"] == "2026-08-05"


def test_a_neighbor_within_two_miles_may_appeal():
    assert deadline("appeal", DENIED).who == "The applicant, or anyone within 2 miles"


def test_a_denial_may_be_reconsidered_on_a_later_day():
    assert days(DENIED, "2026-06-09 approved")["appeal"] == "2026-07-09"


def test_the_14_days_run_from_the_earlier_of_supplying_and_finding_complete():
    lines = (RECEIVED, "2026-03-10 found_incomplete", "2026-03-17 supplemented", "2026-03-24 found_complete")
    assert days(*lines)["completeness_confirmation"] == "2026-03-31"


def test_the_14_days_run_from_the_answer_to_the_latest_deficiency():
    asked = (RECEIVED, "2026-03-10 found_incomplete", "2026-03-17 supplemented", "2026-03-24 found_incomplete")
    assert deadline("completeness_confirmation", *asked).status == "waiting"
    assert days(*asked, "2026-04-07 supplemented")["completeness_confirmation"] == "2026-04-21"
    assert days(RECEIVED, "2026-03-10 found_complete")["completeness_confirmation"] == "2026-03-24"


def test_a_recalled_or_overdue_deadline_says_so_and_touches_no_finding():
    assert deadline("neighbor_notice", RECEIVED, COMPLETE).provisional
    review = case(RECEIVED, COMPLETE)
    assert review.findings == farm().findings
    assert [note.cite for note in review.notes if "not recorded" in note.message] == [
        "ATCP 51.30(6)",
        "ATCP 51 App. A, decision",
    ]


@pytest.mark.parametrize(
    ("entries", "day", "provisional"),
    [
        ([{"id": "neighbor_notice_days", "value": 14}, {"id": "ATCP 51.30(6)"}], "2026-04-03", False),
        ([{"id": "neighbor_notice_days", "value": 10}, {"id": "ATCP 51.30(6)"}], "2026-03-30", False),
        ([{"id": "neighbor_notice_days", "value": 14}, {"id": "ATCP 51.30(6)", "wording": "Else"}], "2026-04-03", True),
    ],
)
def test_a_recalled_deadline_follows_the_printed_law(entries, day, provisional):
    confirmed = [entry | {"by": "Clerk", "on": "2026-01-05"} for entry in entries]
    notice = deadline("neighbor_notice", COMPLETE, confirmations={"confirmed": confirmed})
    assert (str(notice.day), notice.provisional) == (day, provisional)


@pytest.mark.parametrize(
    ("extensions", "day", "provisional"),
    [
        ([], "2026-06-18", False),
        (["2026-06-10 extended until=2026-06-10"], "2026-06-18", False),
        (["2026-06-10 extended until=2026-08-14"], "2026-08-14", True),
        (["2026-06-10 extended until=2026-08-16"], "2026-08-17", True),
        (["2026-04-01 extended until=2026-05-01"], "2026-06-18", False),
        (["2026-06-10 extended until=2026-08-14", "2026-08-10 extended until=2026-09-15"], "2026-09-15", True),
    ],
)
def test_an_extension_lengthens_the_90_days_and_never_shortens_them(extensions, day, provisional):
    decision = deadline("decision", RECEIVED, COMPLETE, *extensions)
    assert (str(decision.day), decision.provisional) == (day, provisional)


def test_an_extension_that_came_too_late_is_questioned():
    assert "run out" in deadline("decision", COMPLETE, "2026-06-19 extended until=2026-08-14").advice[-1]
    assert "run out" not in deadline("decision", COMPLETE, "2026-06-18 extended until=2026-08-14").advice[-1]


def test_an_appeal_runs_the_boards_clocks():
    appealed = (APPROVED, "2026-06-30 appealed")
    assert deadline("board_record", *appealed).status == "waiting"
    filed = (*appealed, "2026-07-09 board_notice_received", "2026-08-03 record_filed")
    assert (days(*filed)["board_record"], days(*filed)["board_decision"]) == ("2026-08-10", "2026-10-02")
    assert days(*filed, "2026-09-30 board_extended until=2026-11-02")["board_decision"] == "2026-11-02"


def test_a_local_appeal_starts_the_30_days_again():
    assert days(DENIED, "2026-06-10 local_appeal")["appeal"] is None
    assert days(DENIED, "2026-06-10 local_appeal", "2026-08-04 local_appeal_concluded")["appeal"] == "2026-09-03"
    assert deadline("appeal", DENIED).status == "closed"


@pytest.mark.parametrize(
    ("lines", "day"),
    [
        (["2024-02-29 approved"], "2026-02-28"),
        (["2026-09-10 approved"], "2028-09-11"),
        ([APPROVED, "2026-06-30 appealed"], None),
        ([APPROVED, "2026-06-30 appealed", "2026-12-15 appeal_concluded"], "2028-12-15"),
        ([APPROVED, "2026-06-30 appealed", "2026-10-01 appeal_concluded", "2026-10-20 appealed"], None),
        ([APPROVED, "2026-06-30 appealed", "2026-10-01 appeal_concluded outcome=reversed"], None),
        ([DENIED, "2026-06-30 appealed", "2026-10-01 appeal_concluded"], None),
        ([DENIED, "2026-06-30 appealed", "2026-10-01 appeal_concluded", "2026-10-20 approved"], "2028-10-20"),
    ],
)
def test_the_two_years(lines, day):
    assert days(*lines)["start_by"] == day


def test_a_withdrawal_of_approval_goes_to_the_department_too():
    lines = (APPROVED, "2026-06-09 filed_with_department", "2026-11-10 approval_withdrawn")
    assert str(deadline("withdrawal_filing", *lines).day) == "2026-12-10"
    assert [deadline(name, *lines).status for name in ("withdrawal_filing", "start_by")] == ["running", "closed"]


def test_a_new_filing_after_a_denial_starts_every_clock_afresh():
    found = days(RECEIVED, COMPLETE, DENIED, "2026-06-15 received")
    assert (found["completeness_notice"], found["decision"], found["appeal"]) == ("2026-07-30", None, None)


def test_a_reopened_case_waits_for_a_new_notice_while_the_denial_may_still_be_appealed():
    lines = (RECEIVED, COMPLETE, DENIED, "2026-06-15 reopened")
    assert deadline("decision", *lines).status == "waiting"
    assert deadline("appeal", *lines, as_of="2026-06-20").status == "running"
    assert deadline("department_filing", *lines, "2026-06-16 filed_with_department").status == "done"
    assert days(*lines, "2026-06-16 extended until=2026-07-31")["decision"] == "2026-07-31"
    found = days(*lines, "2026-07-01 declared_complete", "2026-08-04 approved")
    assert (found["completeness_notice"], found["decision"], found["appeal"]) == (
        "2026-04-16",
        "2026-09-29",
        "2026-09-03",
    )


def test_a_town_and_a_county_run_their_own_clocks():
    lines = (RECEIVED, f"{COMPLETE} authority=town", "2026-04-01 declared_complete authority=County")
    figures = case(*lines, ordinance=BOTH).figures
    assert {who: str(own["decision"]) for who, own in figures["deadlines_by"].items()} == {
        "Town": "2026-06-18",
        "County": "2026-06-30",
    }
    assert str(figures["deadlines"]["decision"]) == "2026-06-18"
    assert deadline("decision", *lines, ordinance=BOTH).authority == "County"
    assert deadline("decision", COMPLETE).authority is None


def test_an_event_must_say_whose_it_is_only_where_two_could_have_done_it():
    assert "Town or County" in refusal(APPROVED, ordinance=BOTH)
    assert "Did you mean County?" in refusal(f"{APPROVED} authority=Cuonty", ordinance=BOTH)
    assert days(APPROVED, ordinance=[TOWN, {"name": "County", "kind": "shoreland"}])["appeal"] == "2026-07-02"


def test_events_may_be_listed_in_any_order():
    lines = [RECEIVED, "2026-03-02 declared_complete", APPROVED]
    assert days(*reversed(lines)) == days(*lines)


@pytest.mark.parametrize(
    "lines",
    [
        [RECEIVED, "2026-03-01 declared_complete"],
        [RECEIVED, "2026-03-01 denied"],
        [RECEIVED, COMPLETE, "2026-03-19 approved"],
        [RECEIVED, COMPLETE, "2026-03-19 denied"],
        [COMPLETE, "2026-03-25 declared_complete"],
        [COMPLETE, "2026-03-10 extended until=2026-08-14"],
        [COMPLETE, "2026-06-10 extended until=2026-06-09"],
        [APPROVED, "2026-06-10 extended until=2026-08-14"],
        [APPROVED, DENIED],
        [DENIED, APPROVED],
        [APPROVED, "2026-06-09 denied"],
        [APPROVED, "2026-06-01 appealed"],
        [APPROVED, "2026-06-30 appealed", "2026-06-29 appeal_concluded"],
        [DENIED, "2026-07-01 approval_withdrawn"],
        [RECEIVED, "2026-04-01 reopened"],
    ],
    ids=str,
)
def test_events_out_of_order_are_refused(lines):
    assert "out of order" in refusal(*lines)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("2026-06-10 extended", "needs its new last day"),
        (f"{APPROVED} until=2026-08-14", "Only an event of type extended"),
        ("2026-06-10 aproved", "Did you mean approved?"),
        ("2026-06-10 construction_started structure=barn", "is no structure"),
    ],
)
def test_a_malformed_event_is_refused(line, said):
    assert said in refusal(line)


def test_too_many_events_are_refused():
    assert "limit of 500" in refusal(*["2026-06-10 hearing"] * 501)


def test_as_many_events_as_the_limit_are_taken():
    assert len(application(*["2026-06-10 hearing"] * 500).events) == 500


def test_an_event_may_be_of_the_day_that_the_chapter_took_effect():
    assert days("2006-05-01 received")["completeness_notice"] == "2006-06-15"
    assert "before May 1, 2006" in refusal("2006-04-30 received")
