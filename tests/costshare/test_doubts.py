"""Entries of a contract that contradict each other."""

import pytest

from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.owner_names import is_named_like_a_government
from tests.costshare.support import change, contract, event, outcome, pay


def queried(review):
    return [finding.cite for finding in review.findings if finding.outcome == "needs_decision"]


@pytest.mark.parametrize(
    ("practice", "complies", "said"),
    [
        ({"practice": "manure_storage"}, False, "needs_decision"),
        ({"practice": "manure_storage"}, None, "not_applicable"),
        ({"practice": "manure_storage", "includes_nutrient_plan": True}, False, "fails"),
        ({"practice": "waterway"}, False, "not_applicable"),
    ],
)
def test_a_plan_that_does_not_comply_is_heeded(practice, complies, said):
    assert outcome(contract(pay(7000, nutrient_plan_complies=complies), p=practice), "50.40(11)(c)") == said


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        *(({"payee_name": name}, "meets") for name in ("KOLB, ED", "Ed Kolb.", None)),
        *(
            ({"payee_name": name}, "needs_decision")
            for name in ("Kolb Excavating Inc", "Tom Kolb", "Ed Schultz", "Ed Kolb and Badger Excavating", "Ed Kolb Jr")
        ),
        ({"payee_name": "Edward Kolb", "names_landowner": True}, "meets"),
        ({"payee_name": "Tom Kolb", "names_landowner": False}, "fails"),
        ({"payee_name": "Ed Kolb & Badger Excavating", "payee": "multi_party", "requested": True}, "meets"),
        ({"payee_name": "Kolb Excavating & Badger Tile", "payee": "multi_party", "requested": True}, "needs_decision"),
    ],
)
def test_a_check_passes_only_in_the_landowners_own_name(keys, said):
    assert outcome(contract(pay(7000, **keys), landowner={"name": "Ed Kolb"}), "50.40(13)") == said


@pytest.mark.parametrize(
    ("name", "government", "asked"),
    [
        ("Town of Clyman", False, True),
        ("Town of Clyman", True, False),
        ("County Line Dairy", False, False),
        ("Clark Co. Highway Dept", False, True),
        ("Clark County Forestry and Parks", False, True),
        ("Green County Dairy LLC", False, False),
        ("Olson Cattle Co.", False, False),
        ("T. of Birch", False, True),
        ("Loyal Public Schools", False, True),
        ("Estate of Ed Kolb", False, False),
        ("School Road Dairy", False, False),
        ("Town of Clyman", None, True),
    ],
)
def test_a_landowner_named_like_a_government(name, government, asked):
    review = contract(landowner={"name": name, "local_government": government})
    assert queried(review) == ["ATCP 50.42(1)(dr)"] * asked


@pytest.mark.parametrize(
    ("names", "asked"),
    [
        ("Loyal Sanitary Dist.|Loyal Water Utility|Clark Co|Clark Co.|Loyal Util.|Loyal Sewer and Water", True),
        ("Clark Co. Highway|Loyal School Dist|Loyal Sanitary Dist #1|Mead Lake Rehab|Loyal Twp", True),
        ("Loyal Waterworks|Loyal Public Schools|T. of Birch|Clark Cty Parks", True),
        ("KROLL, DALE A.|Dale & Mary Kroll|Estate of Dale Kroll|Kroll Bros.|Kroll Cattle Co.|Kroll Land Co", False),
        ("Trout Run Grazing|Hickory Ridge Organics|Big Oak Hollow|County Line Dairy|Dale Parks", False),
    ],
)
def test_which_names_suggest_a_government(names, asked):
    assert [name for name in names.split("|") if is_named_like_a_government(name) != asked] == []


def test_a_payments_note_is_pointed_out_and_decides_nothing():
    plain, noted = contract(pay(7000)), contract(pay(7000, note="still owes the excavator"))
    assert noted.findings == plain.findings
    assert [note.subject for note in noted.notes if note not in plain.notes] == ["pay"]


def test_so_is_an_installations_note():
    plain, noted = (contract(event("installed", id="done", practice="p", note=text)) for text in (None, "EQIP paid"))
    assert noted.findings == plain.findings
    assert [note.subject for note in noted.notes if note not in plain.notes] == ["done"]


def test_an_owner_is_not_doubted_once_checked_or_at_half_the_cost():
    assert queried(contract(landowner={"name": "District Line Farm", "owner_checked": True})) == []
    assert queried(contract(landowner={"name": "Town of Clyman"}, p={"grant_usd": 5000})) == []


@pytest.mark.parametrize(
    ("source", "name", "amount", "grant", "asked"),
    [
        ("state_program", "DNR runoff", 2000, 7000, True),
        ("state_program", "", 2000, 7000, True),
        ("state_program", "DNR runoff", 2000, 5000, False),  # 70% together
        ("government", "Lake grant", 2000, 7000, True),
        ("government", "NRCS EQIP 2026", 2000, 7000, False),
        ("county", "TRM", 2000, 7000, True),
        ("county", "Groundwater fund", 2000, 7000, False),
        ("dnr_runoff", "TRM", 2000, 5000, False),
        ("private", "NRCS EQIP", 2000, 7000, True),
        ("private", "MDV funds", "3000.01", 7000, True),
        ("private", "Trout Unlimited", 3000, 7000, False),  # 100% together
    ],
)
def test_whose_money_it_is_is_asked_where_it_could_lower_the_grant(source, name, amount, grant, asked):
    other = {"source": source, "name": name, "amount_usd": amount, "same_costs": False}
    assert queried(contract(p={"grant_usd": grant, "other_funding": [other]})) == ["ATCP 50.40(17)"] * asked
    assert queried(contract(p={"grant_usd": grant, "other_funding": [other | {"source_checked": True}]})) == []


@pytest.mark.parametrize(("kind", "cite"), [("cost_share", "ATCP 50.40(11)(b)"), ("incentive", "ATCP 50.41(5)")])
@pytest.mark.parametrize(("due", "asked"), [("2026-06-30", True), ("2026-07-01", False), (None, False)])
def test_work_after_the_contracts_date_is_left_to_the_committee(kind, cite, due, asked):
    review = contract(event("installed", "2026-07-01", practice="p"), kind=kind, complete_by=due)
    assert queried(review) == [cite] * asked


@pytest.mark.parametrize(
    ("first", "between", "asked"),
    [(True, [], True), (False, [], False), (True, [change(0, "2026-08-10", eligible_cost_usd=10_500)], False)],
)
def test_a_payment_after_the_final_one(first, between, asked):
    review = contract(pay(3000, final=first), *between, pay(3000, "2026-09-01", id="more"))
    assert any("final one, yet" in finding.message for finding in review.findings) == asked


def test_units_may_be_typed_with_their_unit():
    practice = Practice.model_validate({"id": "p", "practice": "streambank", "units_installed": "600 feet"})
    assert (practice.practice, practice.units_installed, practice.unit) == ("streambank_protection", 600, "feet")
    with pytest.raises(ValueError, match="plain number"):
        Practice.model_validate({"id": "p", "units_installed": "600 feet", "unit": "acres"})
