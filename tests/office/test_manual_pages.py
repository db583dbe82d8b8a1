"""The manual inside the office."""

import re
from urllib.parse import urldefrag, urljoin

import pytest

from barnsite.office.manual import pages
from barnsite.office.staff.routes import ROUTES

PAGES = sorted(name for name in pages.files() if name.endswith(".md"))
GUIDES = [name for name in PAGES if name.startswith("guides/")]


@pytest.mark.parametrize("name", PAGES)
def test_every_link_and_picture_leads_to_its_place(name):
    for target in re.findall(r'(?:href|src)="(?!https?:)([^"]*)"', pages.page(name).html):
        place, anchor = urldefrag(urljoin(name, target))
        assert place in pages.files(), target
        assert not anchor or anchor in {heading.anchor for heading in pages.page(place).headings}, target


def test_the_guides_explain_only_routes_that_exist_and_each_once():
    routes = [route for name in GUIDES for route in pages.page(name).explains]
    assert sorted(routes) == sorted(set(routes) & set(ROUTES))


@pytest.mark.parametrize("name", GUIDES)
def test_a_guide_has_pictures_and_no_code(name):
    html = pages.page(name).html
    assert ("<img" in html, "<code" in html, "<!--" in html) == (True, False, False)


def test_help_leads_to_the_part_that_explains_the_page(client):
    assert 'href="/help/guides/clerk.md#keep-the-timeline-and-watch-the-deadlines"' in client.get("/deadlines/").text
    assert '<h2 id="keep-the-timeline-and-watch-the-deadlines">' in client.get("/help/guides/clerk.md").text


def test_a_link_to_a_source_file_keeps_its_words(client):
    text = client.get("/help/applicant.md").text
    assert "examples/dairy/typed.yaml" in text
    assert 'href="../examples' not in text


def test_a_picture_is_served(client):
    assert client.get("/help/images/office.png").getvalue().startswith(b"\x89PNG")


@pytest.mark.parametrize("name", ["../README.md", "%2e%2e/README.md", "guides", "nothing.md"])
def test_nothing_else_is_served(client, name):
    assert client.get(f"/help/{name}").status_code == 404
