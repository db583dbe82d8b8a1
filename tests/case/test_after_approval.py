import pytest

from tests.case.cases import BOTH, case
from tests.support import needs, under, worst

APPROVED = "2024-06-04 approved"
BARN = {"id": "barn", "kind": "housing", "status": "new"}
PIT = {"id": "pit", "kind": "waste_storage", "status": "new"}
OLD = {"id": "old", "kind": "housing", "status": "existing"}


@pytest.mark.parametrize(("as_of", "outcome"), [("2026-06-04", "not_applicable"), ("2026-06-05", "needs_decision")])
def test_missing_the_two_years_allows_withdrawal_and_voids_nothing(as_of, outcome):
    review = case(APPROVED, as_of=as_of, structures=[BARN])
    assert (worst(review, "ATCP 51.08(2)").outcome, review.figures["may_populate"]) == (outcome, True)


@pytest.mark.parametrize(
    ("building", "outcome"),
    [
        (["2026-06-04 construction_started"], "meets"),
        (["2026-06-05 construction_started"], "needs_decision"),
        (["2025-05-01 construction_started structure=barn"], "needs_decision"),
        ([f"2024-05-01 construction_started structure={id_}" for id_ in ("barn", "pit")], "meets"),
    ],
)
def test_every_new_barn_and_storage_must_be_begun(building, outcome):
    review = case(APPROVED, "2025-09-01 populating_started", *building, structures=[BARN, PIT, OLD])
    assert worst(review, "ATCP 51.08(2)").outcome == outcome


def test_building_without_populating_is_not_enough():
    finding = worst(case(APPROVED, "2025-05-01 construction_started", structures=[BARN]), "ATCP 51.08(2)")
    assert "began populating by June 4, 2026" in finding.message


def test_the_approval_runs_with_the_land():
    assert worst(case(APPROVED, "2025-01-10 transferred"), "ATCP 51.08(1)(a)").outcome == "meets"


@pytest.mark.parametrize(
    ("sales", "named"),
    [
        (["2024-06-03"], None),
        (["2024-06-04"], "June 4, 2024"),
        (["2025-01-10", "2026-12-01"], "December 1, 2026"),
        (["2026-12-02"], None),
    ],
)
def test_the_latest_sale_from_the_approval_to_today_is_named(sales, named):
    found = under(case(APPROVED, *(f"{day} transferred" for day in sales)), "ATCP 51.08(1)(a)")
    assert [f"changed hands on {named}" in finding.message for finding in found] == ([True] if named else [])


def test_the_first_day_of_populating_is_the_one_that_counts():
    lines = [f"{day} populating_started" for day in ("2026-06-04", "2026-09-01")]
    assert worst(case(APPROVED, *lines, structures=[OLD]), "ATCP 51.08(2)").outcome == "meets"


@pytest.mark.parametrize(
    ("day", "undone"), [("2026-06-04", "building the barn"), ("2026-06-05", "populating and building the barn")]
)
def test_only_what_was_not_begun_in_time_is_named(day, undone):
    finding = worst(case(APPROVED, f"{day} populating_started", structures=[BARN]), "ATCP 51.08(2)")
    assert f"began {undone} by June 4, 2026" in finding.message


def kept(head, last="2025-03-31"):
    rest = {"from": "2025-04-01", "to": "2025-12-31", "herd": {"steer": 400}}
    return [{"from": "2025-01-01", "to": last, "herd": {"steer": head}}, rest]


@pytest.mark.parametrize(
    ("census", "outcome", "staged"),
    [
        (kept(699), "meets", True),
        (kept(700), "meets", False),
        (kept(701), "fails", False),
        (kept(900, "2025-03-30"), "needs_facts", False),
    ],
)
def test_a_later_census_is_held_to_the_authorized_number(census, outcome, staged):
    review = case(APPROVED, later_census=census)
    assert (worst(review, "ATCP 51.04").outcome, bool(under(review, "ATCP 51.08(1)(b)"))) == (outcome, staged)


def test_the_approval_may_state_its_own_number_and_an_excess_is_a_recalled_ground_for_withdrawal():
    review = case(f"{APPROVED} approved_au=650", later_census=kept(651))
    ground = worst(review, "ATCP 51.34(4)")
    assert (review.verdict, ground.outcome, ground.provisional) == ("fails", "needs_decision", True)


def test_a_short_census_settles_nothing():
    assert needs(worst(case(APPROVED, later_census=kept(900, "2025-03-30")[:1]), "ATCP 51.04")) == {"later_census"}


@pytest.mark.parametrize(
    ("lines", "given", "may"),
    [
        (["2026-03-02 received"], {}, False),
        (["2026-03-02 received"], {"herd": None}, None),
        (["2026-03-02 received"], {"herd": {"steer": 499}}, True),
        (["2026-06-02 denied"], {}, False),
        (["2026-12-02 approved"], {}, False),
        ([APPROVED], {}, True),
        ([APPROVED, "2026-07-01 approval_withdrawn"], {}, False),
        ([APPROVED, "2024-06-20 appealed", "2024-10-01 appeal_concluded outcome=reversed"], {}, False),
        ([f"{APPROVED} authority=Town"], {"ordinance": BOTH}, False),
        ([f"{APPROVED} authority=Town", f"{APPROVED} authority=County"], {"ordinance": BOTH}, True),
        ([APPROVED], {"structures": [PIT]}, None),
        ([APPROVED], {"structures": [PIT | {"deviation": "none"}]}, True),
        ([APPROVED], {"structures": [PIT | {"deviation": {"material": True, "authorized": True}}]}, True),
        ([APPROVED], {"structures": [PIT | {"deviation": {"material": True, "authorized": False}}]}, False),
    ],
)
def test_whether_the_farm_may_populate(lines, given, may):
    assert case(*lines, **{"structures": [OLD]} | given).figures["may_populate"] is may


def test_a_deviation_is_no_ground_for_withdrawal():
    pit = PIT | {"deviation": {"material": True, "authorized": False}}
    assert under(case(APPROVED, structures=[pit]), "ATCP 51.34(4)") == []


def test_populating_before_approval_is_noted():
    assert any("with no approval" in note.message for note in case(APPROVED, "2024-06-03 populating_started").notes)


@pytest.mark.parametrize(("days", "noted"), [(["2024-06-04"], False), (["2024-06-03", "2024-07-01"], True)])
def test_the_first_populating_may_be_on_the_day_of_approval(days, noted):
    notes = case(APPROVED, *(f"{day} populating_started" for day in days)).notes
    assert any("with no approval" in note.message for note in notes) is noted


@pytest.mark.parametrize(
    ("day", "outcome"), [("2026-06-03", "meets"), ("2026-06-04", "meets"), ("2026-06-05", "needs_decision")]
)
def test_a_structures_own_start_counts_before_a_general_one(day, outcome):
    begun = [
        "2024-09-01 construction_started",
        "2025-04-01 populating_started",
        f"{day} construction_started structure=pit",
    ]
    assert worst(case(APPROVED, *begun, structures=[BARN, PIT]), "ATCP 51.08(2)").outcome == outcome


@pytest.mark.parametrize(("day", "outcome"), [("2024-03-01", "needs_decision"), ("2024-09-01", "meets")])
def test_work_under_an_earlier_approval_begins_nothing_under_a_later_one(day, outcome):
    first = ["2020-03-02 received", "2020-06-01 approved", "2024-03-02 reopened", "2024-03-02 received"]
    begun = [f"{day} construction_started", f"{day} populating_started"]
    assert worst(case(*first, APPROVED, *begun, structures=[BARN]), "ATCP 51.08(2)").outcome == outcome


@pytest.mark.parametrize(
    ("local", "board", "may", "asked"),
    [
        ("reversed", "upheld", False, None),
        ("reversed", "dismissed", False, None),
        ("reversed", "reinstated", True, None),
        ("reversed", "", None, 5),
        ("reversed", "reversed", None, 5),
        ("reversed", "modified", None, 5),
        ("", "upheld", None, 3),
        ("upheld", "", None, 5),
        ("upheld", "upheld", True, None),
        ("upheld", "modified", True, None),
        ("upheld", "reversed", False, None),
    ],
)
def test_what_is_upheld_is_the_decision_that_was_appealed(local, board, may, asked):
    first, second = (f"outcome={outcome}" if outcome else "" for outcome in (local, board))
    lines = ["2024-06-10 local_appeal", f"2024-07-10 local_appeal_concluded {first}", "2024-08-01 appealed"]
    review = case(APPROVED, *lines, f"2024-11-11 appeal_concluded {second}", structures=[OLD])
    assert review.figures["may_populate"] is may
    assert [needs(f) for f in under(review, "ATCP 51.08(3)")] == ([{f"events.{asked}.outcome"}] if asked else [])


APPLIED_AGAIN = ("2026-03-02 reopened", "2026-03-02 received")


@pytest.mark.parametrize(
    ("stated", "earlier", "may", "outcome"),
    [
        ("", 599, False, "fails"),
        ("", 600, False, "meets"),
        ("approved_au=599", "none", False, "fails"),
        ("approved_au=699", "none", False, "meets"),
        ("approved_au=700", "none", True, "meets"),
        ("", "none", None, "needs_facts"),
        ("", None, None, "needs_facts"),
    ],
)
def test_a_pending_application_authorizes_nothing(stated, earlier, may, outcome):
    given = {"facility": {"kind": "expanded", "baseline_au": 100, "approved_au": earlier}, "structures": [OLD]}
    review = case("2024-03-01 received", f"{APPROVED} {stated}", *APPLIED_AGAIN, later_census=kept(600), **given)
    assert (review.figures["may_populate"], worst(review, "ATCP 51.04").outcome) == (may, outcome)


def test_a_later_proposal_that_fails_is_no_ground_to_withdraw_the_approval():
    given = {"structures": [PIT | {"distances_ft": {"property_line": 100}, "open": True}]}
    assert under(case("2024-03-01 received", APPROVED, **given), "ATCP 51.34(4)")
    assert not under(case("2024-03-01 received", APPROVED, *APPLIED_AGAIN, **given), "ATCP 51.34(4)")


@pytest.mark.parametrize(("units", "words"), [(650, "yes, up to 650 animal units"), (700, "yes")])
def test_an_approval_for_part_of_the_herd_lets_only_that_part_in(units, words):
    review = case(f"{APPROVED} approved_au={units}", structures=[OLD])
    assert [each.words for each in review.highlighted("may_populate")] == [words]


@pytest.mark.parametrize(
    ("periods", "outcome"),
    [
        ([("2023-01-01", "2024-06-03", 400)], "needs_facts"),
        ([("2026-12-02", "2027-12-31", 400)], "needs_facts"),
        ([("2023-01-01", "2024-06-03", 499), ("2024-06-04", "2025-06-30", 400)], "meets"),
        ([("2023-01-01", "2024-06-03", 900), ("2024-06-04", "2025-06-30", 400)], "needs_decision"),
        ([("2025-01-01", "2025-10-31", 400), ("2025-11-01", "2025-12-31", 699)], "meets"),
        ([("2025-01-01", "2025-10-31", 400), ("2025-11-01", "2025-12-31", 700)], "meets"),
        ([("2025-01-01", "2025-10-31", 400), ("2025-11-01", "2025-12-31", 701)], "needs_facts"),
        ([("2025-01-01", "2025-02-28", 701), ("2025-03-01", "2025-12-31", 400)], "needs_facts"),
        ([("2025-01-01", "2026-09-30", 400), ("2026-10-01", "2026-12-01", 701)], "meets"),
        (
            [("2025-01-01", "2025-05-31", 400), ("2025-06-01", "2025-07-31", 900), ("2025-08-01", "2025-12-31", 400)],
            "meets",
        ),
    ],
)
def test_a_later_census_must_show_what_was_kept_since_the_approval(periods, outcome):
    census = [{"from": first, "to": last, "herd": {"steer": head}} for first, last, head in periods]
    assert worst(case(APPROVED, later_census=census), "ATCP 51.04").outcome == outcome
