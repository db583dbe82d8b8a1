"""ATCP 51.10(3): what a stricter local standard is about, and who says whether it is met."""

import json

import pytest

from barnsite.core.errors import InputError
from tests.support import FARM, farm, merged, needs, outcome, review_of, structure, under, worst

VALID = {"authorized": True, "enacted_on": "2007-01-01", "findings_adopted": True, "findings_show_need": True}


def barn(feet):
    return [structure("housing", id="barn", distances_ft={"property_line": feet, "road": 500})]


def under_standard(standard, *, written=300, feet=150, **given):
    ordinance = {"setbacks": {"property_line_ft": written}, "stricter_standards": [VALID | standard]}
    return farm(ordinance=ordinance, structures=barn(feet), **given)


@pytest.mark.parametrize(("feet", "expected"), [(299.9, "fails"), (300, "meets"), (300.1, "meets")])
def test_the_chosen_subject_decides_whatever_the_description_says(feet, expected):
    standard = {"covers": "odor", "subjects": "Property line setback"}
    assert outcome(under_standard(standard, feet=feet), "ATCP 51.12(1)") == expected


@pytest.mark.parametrize("subjects", ["road_setback", ["other", "well_setback"]])
def test_a_standard_on_another_subject_leaves_the_cap_in_place(subjects):
    assert outcome(under_standard({"covers": "setbacks", "subjects": subjects}), "ATCP 51.12(1)") == "meets"


@pytest.mark.parametrize(
    "covers", ["300 ft property line setback", "setbacks for livestock facilities", "not setbacks", "Sec. 4.2", "yards"]
)
def test_nothing_that_a_description_might_cover_passes_until_its_subject_is_chosen(covers):
    setback = worst(under_standard({"covers": covers}), "ATCP 51.12(1)")
    assert setback.outcome == "needs_facts"
    assert needs(setback) == {f"ordinance.Town.stricter_standards.{covers}.subjects"}


@pytest.mark.parametrize(("feet", "expected"), [(99.9, "fails"), (100, "needs_facts"), (300, "meets")])
def test_an_unchosen_subject_is_asked_for_only_between_the_cap_and_the_local_distance(feet, expected):
    assert outcome(under_standard({"covers": "yards"}, feet=feet), "ATCP 51.12(1)") == expected


def test_an_invalid_standard_needs_no_subject():
    review = under_standard({"covers": "yards", "findings_adopted": False})
    assert (outcome(review, "ATCP 51.12(1)"), outcome(review, "ATCP 51.10(3)")) == ("meets", "not_applicable")


def test_a_stricter_setback_that_is_given_in_feet_is_checked_and_not_asked_about():
    assert not under(under_standard({"covers": "setbacks"}), "ATCP 51.10(3)")


def test_a_stricter_setback_whose_distance_is_nowhere_given_is_asked_about():
    standard = {"covers": "300 ft from lines", "subjects": "property_line_setback"}
    finding = worst(under_standard(standard, written=100), "ATCP 51.10(3)")
    assert needs(finding) == {"local_standards.300 ft from lines.met"}


@pytest.mark.parametrize("written", [100, 300])
def test_a_stated_breach_is_never_dropped(written):
    answers = {"setbacks": {"met": False}}
    review = under_standard({"covers": "setbacks"}, written=written, feet=500, local_standards=answers)
    assert outcome(review, "ATCP 51.10(3)") == "fails"


@pytest.mark.parametrize(("met", "expected"), [(True, "meets"), (False, "fails"), (None, "needs_facts")])
def test_the_application_says_whether_a_standard_is_met(met, expected):
    review = under_standard({"covers": "Odor"}, local_standards={"odor": {"met": met}})
    assert outcome(review, "ATCP 51.10(3)") == expected


def test_the_applications_answer_outranks_one_inside_its_ordinance():
    review = under_standard({"covers": "odor", "met": False}, local_standards={"odor": {"met": True}})
    assert outcome(review, "ATCP 51.10(3)") == "meets"


def test_each_ordinances_standard_has_its_own_answer():
    town = FARM["ordinance"] | {"stricter_standards": [VALID | {"covers": "odor"}]}
    review = farm(ordinance=[town, town | {"name": "County"}], local_standards={"odor (County)": {"met": True}})
    assert {f.authority: f.outcome for f in under(review, "ATCP 51.10(3)")} == {
        "Town": "needs_facts",
        "County": "meets",
    }


@pytest.mark.parametrize(
    ("answers", "words"),
    [({"odour": {"met": True}}, "Did you mean odor"), ({"odor": {"met": True}, "Odor": {"met": False}}, "twice")],
)
def test_an_answer_that_fits_no_one_standard_is_refused(answers, words):
    with pytest.raises(InputError, match=words):
        under_standard({"covers": "odor"}, local_standards=answers)


def test_an_ordinances_own_file_cannot_answer_for_a_farm(tmp_path):
    town = merged(FARM["ordinance"], {"stricter_standards": [VALID | {"covers": "odor", "met": True}]})
    (tmp_path / "town.yaml").write_text(json.dumps(town, default=str))
    review = review_of(FARM | {"ordinance": "town.yaml"}, folder=tmp_path)
    assert needs(worst(review, "ATCP 51.10(3)")) == {"local_standards.odor.met"}
    audit = review_of({"format": "barnsite-ordinance/1", **town})
    assert "that answer is not used" in review.accounts[0].left_out[0].why
    assert "that answer is not used" in audit.notes[0].message


def doubts_under(setbacks, subjects, feet, **standard):
    pit = structure("waste_storage", id="pit", distances_ft={"property_line": feet, "road": feet})
    standards = [VALID | {"covers": "yards", "subjects": subjects} | standard]
    review = farm(
        ordinance={"setbacks": setbacks, "stricter_standards": standards},
        structures=[pit],
        local_standards={"yards": {"met": True}},
    )
    return [f.doubt.id for f in review.findings if f.doubt and "yards" in f.doubt.id], review


@pytest.mark.parametrize(
    ("setbacks", "subjects", "feet", "is_doubted"),
    [
        ({"waste_storage_ft": 700}, "property_line_setback", 699, True),
        ({"waste_storage_ft": 700}, "property_line_setback", 700, False),
        ({"waste_storage_ft": 700}, "waste_storage_setback", 600, False),
        ({"waste_storage_ft": 700, "property_line_ft": 300}, "property_line_setback", 699, True),
        ({"waste_storage_ft": 700, "property_line_ft": 300}, "property_line_setback", 700, False),
        ({"waste_storage_ft": 700}, "odor", 600, False),
        ({"waste_storage_ft": 350}, "property_line_setback", 300, False),
        ({"road_ft": 700, "road_1000au_ft": 700}, "other", 600, True),
    ],
)
def test_a_standard_that_may_be_filed_under_the_wrong_subject(setbacks, subjects, feet, is_doubted):
    assert doubts_under(setbacks, subjects, feet)[0] == ["subject of the standard on yards"] * is_doubted


def test_a_storage_setback_that_is_rightly_set_aside_is_mentioned_and_not_doubted():
    doubts, review = doubts_under({"waste_storage_ft": 700}, "other", 600, findings_adopted=False)
    assert not doubts
    assert "700 ft for waste storage" in str(worst(review, "ATCP 51.12(1)").advice)
