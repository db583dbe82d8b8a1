"""A message on a page names fields by their labels, and the check for raw keys finds what it should."""

import re

import pytest
from django.template import Context, Template

from barnsite.core.errors import Problem
from barnsite.core.findings import Cure, Evidence, Remedy
from barnsite.core.messages import choice, in_files, mention
from barnsite.geo.mentions import FARM_PARCELS, add_correction
from barnsite.office.cases.addresses import MAP_GROUPS, links_for
from barnsite.office.paths import field_name, path_of
from barnsite.office.references import FieldLinks, stretches, worded, worded_plainly
from barnsite.office.templatetags.office import finding_of
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.case import Contact
from barnsite.siting.documents.site import SiteLayers
from tests.office.pages import Page, raw_keys
from tests.support import farm

DATA = {"structures": [{"id": "barn"}, {"id": "pit no. 2"}]}
MESSAGE = "<b> needs " + mention("open", "“Is it open?”", "structures.pit no. 2.open") + in_files(" (`open`)") + "."
LINKS = FieldLinks(DATA, lambda path: f"/form#{field_name(path)}")


def test_a_reference_is_its_label_and_other_text_stays_text():
    assert worded(MESSAGE) == "&lt;b&gt; needs “Is it open?”."
    assert worded(ValueError("Not a " + choice("well_driller"))) == "Not a well driller"


def test_a_reference_links_to_its_field():
    html = Template("{{ message|worded:links }}").render(Context({"message": MESSAGE, "links": LINKS}))
    assert html == '&lt;b&gt; needs <a href="/form#structures.1.open">“Is it open?”</a>.'


def test_a_reference_takes_the_label_that_the_form_shows():
    assert "needs “Uncovered”." in worded(MESSAGE, FieldLinks(DATA, lambda _: "", lambda _: "Uncovered"))


@pytest.mark.parametrize(
    "key", ["declared_complete", "site.parcels.facility", "status: existing", "odor_number.PFSF", "`barnsite law`"]
)
def test_a_raw_key_is_found(key):
    assert list(raw_keys(f"<p>Give {key} here.</p>")) == [key]
    assert list(raw_keys(f'<p title="{key}"></p>')) == [key]


def test_ordinary_words_and_a_users_own_text_are_no_keys():
    page = '<p id="a_b">See s. 93.90, e.g. my_farm.yaml.</p><p>old_pit</p><input value="a_b"><textarea>a_b</textarea>'
    assert raw_keys(page, sparing=["old_pit"]) == {}


@pytest.mark.parametrize(
    ("key", "path"),
    [
        ("structures.pit no. 2.open", ("structures", 1, "open")),
        ("structures.pit no. 2.distances_ft.road.Co. Rd. B", ("structures", 1, "distances_ft", "road", "Co. Rd. B")),
        ("structures.barn.shape.depth_ft", ("structures", 0, "shape", "depth_ft")),
        ("structures.barn.shape.open", ("structures", 2, "open")),
        ("structures.1.status", ("structures", 0, "status")),
        ("structures.gone.status", ("structures",)),
        ("claimed.distances_ft.pit no. 2.road", ("claimed", "distances_ft", "pit no. 2", "road")),
        ("ordinance.St. Croix Co..fees_usd.no. 1", ("ordinance", 0, "fees_usd", "no. 1")),
        ("herd.turkey", ("herd", "turkey")),
        ("site.parcels.facility", ("site", "parcels", "facility")),
    ],
)
def test_a_key_is_found_though_its_names_hold_dots(key, path):
    data = {"structures": [*DATA["structures"], {"id": "barn.shape"}], "ordinance": [{"name": "St. Croix Co."}]}
    assert path_of(key, data) == path


def test_a_problem_keeps_its_line_and_names_its_place_in_words():
    problem = Problem.at_key("structures.barn.area_sqft", "Give a number.", ("structures", 0, "area_sqft"), "a.yaml:7")
    assert worded_plainly(problem, LINKS).replace("\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}", ">") == (
        "a.yaml:7: Structures > barn > area (sq ft): Give a number."
    )


@pytest.mark.parametrize(
    ("message", "words", "page"),
    [
        (FARM_PARCELS, "the farm's parcels (under “Land” beside the map)", "map/#land-group"),
        (
            add_correction("neighbors", "residence"),
            "(under “Wells, homes, water, roads” beside the map)",
            "map/#features-group",
        ),
        (SiteLayers.mention("fields", at="site"), "(under “Fields” beside the map)", "map/#fields-group"),
        (SiteLayers.mention("restrictions", at="site"), "“Fields”", "map/#fields-group"),
        (SiteLayers.mention("wetlands", at="site"), "“Is the map complete?”", "map/#layers-group"),
        (SiteLayers.mention("conduits", at="site"), "“Is the map complete?”", "map/#layers-group"),
        (Application.mention("filed_on"), "filed", "application/farm/#filed_on"),
        (Contact.mention("address", at="applicant"), "“Mailing address”", "application/farm/#applicant.address"),
    ],
)
def test_a_case_names_the_control_that_its_link_leads_to(new_case, visit, message, words, page):
    case = new_case()
    (reference,) = stretches(message, links_for(case, case.latest.data))
    assert words in reference.words
    assert reference.url == f"/cases/{case.pk}/{page}"
    address, _, target = reference.url.partition("#")
    assert target in Page(visit(address)).ids


def test_the_maps_groups_have_the_headings_that_references_give(new_case, visit):
    html = visit(f"/cases/{new_case().pk}/map/")
    for group, heading in MAP_GROUPS.items():
        assert re.search(rf'id="{group}"[^>]*>\s*<summary>{re.escape(heading)}', html)


def test_a_finding_shows_its_evidence_and_the_estimator_for_its_cure(visit):
    review = farm()
    cures = (Cure(Remedy.INSTALL_PRACTICE, "barnyard_runoff"), Cure(Remedy.ADD_LAND))
    html = finding_of(review, review.findings[0].but(evidence=Evidence.MEASURED, cures=cures))
    assert "<b>Measured:</b> barnsite measured it on the map." in html
    (estimator,) = (link for link in Page(html).links if link.startswith("/cost-share/"))
    assert re.search(r'value="barnyard_runoff" selected', visit(estimator))
