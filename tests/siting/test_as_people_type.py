"""Years, fees, units and answers as people give them."""

from decimal import Decimal

import pytest

from barnsite.core.days import BareYear
from barnsite.core.errors import InputError
from barnsite.core.parsers import parse_date_or_year
from barnsite.files.yaml.reading import parse_yaml
from barnsite.law.confirmations import Confirmation, recalled
from barnsite.law.entries import Value
from barnsite.siting.documents.ordinance import Ordinance, Threshold
from tests.support import TOWN, farm, needs, outcome, review_of, structure, worst

NEAR = {"property_line": 60, "road": 900}


@pytest.mark.parametrize(
    ("kind", "cite", "year", "expected"),
    [
        ("waste_storage", "ATCP 51.12(2)", 2005, "meets"),
        ("waste_storage", "ATCP 51.12(2)", 2006, "needs_facts"),
        ("waste_storage", "ATCP 51.12(2)", 2007, "fails"),
        ("housing", "ATCP 51.12(1)", 2006, "meets"),
        ("housing", "ATCP 51.12(1)", 2007, "fails"),
    ],
)
def test_the_day_is_asked_for_only_where_the_year_does_not_decide(kind, cite, year, expected):
    finding = worst(farm(structures=[structure(kind, "existing", built_on=year, distances_ft=NEAR)]), cite)
    assert finding.outcome == expected
    assert needs(finding) == ({"structures.it.built_on"} if expected == "needs_facts" else set())


@pytest.mark.parametrize(("year", "expected"), [(2015, "fails"), (2016, "needs_facts"), (2017, "meets")])
def test_a_year_against_the_ten_years_of_a_certification(year, expected):
    pit = structure("lagoon", "existing", built_on=year, certification={"by": "P.E.", "basis": "a"})
    assert outcome(farm(structures=[pit]), "ATCP 51.18(2)") == expected


@pytest.mark.parametrize(("confirmed", "expected"), [(None, "needs_facts"), (False, "fails"), (True, "meets")])
def test_a_storage_setback_of_0_is_queried(confirmed, expected):
    ordinance = {"setbacks": {"waste_storage_ft": 0, "storage_may_stand_at_line": confirmed}}
    finding = worst(farm(ordinance=ordinance, structures=[structure("pit", distances_ft=NEAR)]), "ATCP 51.12(2)")
    assert finding.outcome == expected
    assert needs(finding) <= {"ordinance.Town.setbacks.storage_may_stand_at_line"}


@pytest.mark.parametrize(("feet", "told"), [(149, True), (150, False), (None, False)])
def test_a_pile_too_near_a_well_gets_a_note(feet, told):
    review = farm(structures=[structure("manure_pile", temporary=True, distances_ft={"private_well": feet})])
    assert outcome(review, "ATCP 51.12(5)(b)") == "not_applicable"
    assert any("asks for 150 ft" in note.message for note in review.notes) is told


@pytest.mark.parametrize(
    ("fees", "expected", "said"),
    [
        (1000, "meets", "$1,000"),
        ("$1,000.01", "fails", "$1,000.01"),
        ("$1 per animal unit", "fails", "1,001 animal units or more"),
        ("$1.50/AU, up to $1,000", "meets", "up to $1,000"),
        ("$500 plus $2 per animal unit over 500", "fails", "751 animal units or more"),
        ({"review": "$1 per AU (max $900)", "hearing": 200}, "fails", "801 animal units or more"),
        ({"review": "$1 per AU (max $900)", "hearing": None}, "needs_facts", "at most $1,000"),
    ],
)
def test_an_ordinances_fees(fees, expected, said):
    finding = worst(review_of(TOWN | {"format": "barnsite-ordinance/1", "fees_usd": fees}), "ATCP 51.30(4)(a)")
    assert finding.outcome == expected
    assert said in finding.message


@pytest.mark.parametrize(("cows", "said"), [(500, "come to $700"), (1000, "That is too much")])
def test_a_fee_by_size_is_worked_out_for_the_farm(cows, said):
    review = farm(herd={"dairy_cow": cows}, ordinance={"fees_usd": "$1 per animal unit"})
    assert any(said in note.message for note in review.notes)
    assert not any(finding.outcome == "fails" for finding in review.findings)


def confirmed(id_, value):
    return Confirmation.model_validate({"id": id_, "value": value, "by": "Pat", "on": "2026-01-01"})


def test_every_recalled_value_can_be_typed_as_it_is_shown():
    values = [entry for entry in recalled().values() if isinstance(entry, Value)]
    assert values
    assert [value.id for value in values if confirmed(value.id, value.shown).corrects] == []


def test_a_printed_value_takes_its_own_unit_and_no_other():
    rate = next(entry for entry in recalled().values() if getattr(entry, "unit", "") == "dollars an acre a year")
    assert confirmed(rate.id, "$12.50 per acre/yr").value == Decimal("12.50")
    with pytest.raises(ValueError, match="not a number of ft"):
        confirmed("separate_species_distance", "750 acres")


def test_yes_for_a_block_asks_for_its_keys():
    review = farm(facility={"wpdes": "yes"})
    assert "facility.wpdes.copy_attached" in {key for finding in review.findings for key in needs(finding)}


def test_a_slip_for_another_word_is_offered_its_choice():
    with pytest.raises(InputError, match=r"Did you mean waste_storage\?"):
        farm(structures=[structure("lagon")])


@pytest.mark.parametrize(
    "value", ["EPSG:8112", "https://example.org:8080/a?b=c", r"C:\maps\plan.dxf", "2.5:1", "2026-03-02T10:30", "Who?"]
)
def test_text_inside_brackets_may_hold_a_colon(value):
    assert parse_yaml(f"a: {{b: {value}, c: [{value}]}}\n", "farm.yaml").data == {"a": {"b": value, "c": [value]}}


def test_a_colon_without_its_space_is_named():
    with pytest.raises(InputError, match=r'farm\.yaml:1: "north:40" needs a space'):
        parse_yaml("road: {north:40, east: 300}\n", "farm.yaml")


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_count_typed_into_the_starter_behind_its_number_sign_is_refused(ending):
    lines = ["name: Elm", "herd:", "  pig_55_to_market: 1000", "#  boar:", "#  sow: 600     # bred", "# goat: 5 does"]
    with pytest.raises(InputError) as refusal:
        parse_yaml(ending.join(lines), "farm.yaml")
    assert [problem.where for problem in refusal.value.problems] == ["farm.yaml:5", "farm.yaml:6"]


@pytest.mark.parametrize("comment", ["#  sow: 600", "#  boar: 0", "# note: 600 in 2024", "odor:\n#  score: 600"])
def test_other_comments_near_the_herd_are_only_comments(comment):
    assert parse_yaml(f"herd:\n  sow: 900\n{comment}\n", "farm.yaml").data["herd"] == {"sow": "900"}


@pytest.mark.parametrize(
    "words",
    ["500 and over", "500 or over", "not less than 500", "equal to or greater than 500", "500 animal units or over"],
)
def test_a_threshold_that_includes_its_own_size(words):
    assert Ordinance.model_validate({"threshold_au": words}).threshold == Threshold(Decimal(500))


def test_a_year_and_a_month_are_read_unless_they_may_be_a_span_of_years():
    assert parse_date_or_year("2015-06") == BareYear(2015, month=6)
    for span, years in (("2005-12", "2005 to 2012"), ("1998-05", "1998 to 2005")):
        with pytest.raises(ValueError, match=years):
            parse_date_or_year(span)


def test_earthen_storage_is_offered_as_lined_and_as_unlined():
    with pytest.raises(InputError, match="earthen_lined or earthen_unlined"):
        farm(structures=[structure("waste_storage", construction="earthen")])
