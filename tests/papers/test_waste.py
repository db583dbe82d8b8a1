"""Worksheets 3 and 4, the chart of a storage's level, and the letters that ask for consent."""

from xml.etree import ElementTree

from barnsite.reports.level_chart import level_chart
from barnsite.siting.waste.inflow import basins
from tests.papers.support import application, example, pages, text, word_text
from tests.planner.support import proposal_of
from tests.siting.waste_support import dairy, group, tank

LAND = {
    "spreading_land": [
        {"id": "Home", "acres": 100, "owner": "The Farm"},
        {"id": "North", "acres": 40, "owner": "Ann Lie"},
        {"id": "South", "acres": 20.5, "owner": "ANN LIE"},
        {"id": "Marsh", "acres": 7},
    ],
    "landowners": [{"name": "The Farm", "is_operator": True}, {"name": "Ann Lie", "address": "1 Coulee Rd"}],
}


def test_the_worksheets_show_the_arithmetic_its_sources_and_the_doubt():
    printed = text(application(**dairy(groups=[group(manure_cuft_per_day=None)], **LAND)), "worksheets")
    for words in ("500 head x 2.3948 cu ft a day", "119,741", "NRCS handbook", "a rough check", "to 167.5 acres"):
        assert words in printed


def test_the_worksheets_show_a_doubt_about_the_plans_rate():
    land = {"manure_tons_per_year": 11_278, "application_tons_per_acre": 12_000, "spreading_acres": 200}
    printed = text(application(**dairy(tank(volume=200_000), **land)), "worksheets")
    assert "A rate of 12,000 tons an acre is too high" in printed


def test_the_draft_decision_gives_the_acres():
    assert "gives 1,200 acres for spreading" in word_text(application(**dairy(spreading_acres=1200)), "decision")


def test_each_other_owner_gets_one_letter():
    ann, unnamed = pages(application(**dairy(**LAND)), "consent")
    assert all(words in ann for words in ("1 Coulee Rd", "North 40", "South 20.5", "Total 60.5", "I do not consent"))
    assert "Marsh 7" in unnamed
    assert "Home" not in ann + unnamed


def test_the_chart_peaks_before_the_longest_wait_ends_and_keeps_names_as_text():
    data = dairy(tank("<b> & co", 368_000), groups=[group(to="<b> & co")], emptied_in=["April", "October"])
    svg, words = level_chart(*basins(proposal_of(data).farm))
    assert "fullest in October, at 50%" in words
    assert "The level of the <b> & co" in "".join(ElementTree.fromstring(svg).itertext())


def test_the_dairys_papers_have_their_maps_and_the_parcel_layers_addresses():
    assert "Where waste will be spread" in text(example("dairy/farm"), "worksheets")
    review = text(example("dairy/farm"), "review")
    assert all(words in review for words in ("Where waste will be spread", "The level of the new pit through the year"))
    assert "FINN KVAMME\nE4851 COUNTY RD QQ" in word_text(example("dairy/farm"), "consent")
