"""From a typed address to a measured failure and its fix, with no file to find."""

import re

import pytest
from playwright.sync_api import expect

from barnsite.sources.directory import TITLES
from tests.browser.harness import assert_accessible, running_office
from tests.browser.mapping import expect_said, open_map, press, unfold
from tests.sources.stand_in import ADDRESS, degrees, serving

A_JOB = 120_000
"""Milliseconds to wait for one, on a busy machine."""


@pytest.fixture
def server():
    with serving() as server:
        server.page = 1_000
        yield server


@pytest.fixture
def own_office(page, server, tmp_path):
    """Its administrator has put a stand-in, or nothing, in the place of every service."""
    with running_office(tmp_path) as office:
        page.goto(f"{office}/maps/services/")
        for key, title in TITLES.items():
            page.get_by_label(title, exact=True).fill(server.services().get(key, ""))
        press(page, "Save")
        expect(page.get_by_text("The addresses are saved.")).to_be_visible()
        yield office


def press_once_told(page, button):
    assert page.locator(".told b").all_inner_texts() == ["127.0.0.1"]
    press(page, button)


def follow(page, link):
    page.get_by_role("link", name=link).click()


def start_an_application(page, office):
    page.goto(office)
    page.get_by_label("Which ordinance covers the farm?").select_option("assume")
    page.get_by_label("new or expanded").select_option("new")
    page.get_by_label("Dairy cows").fill("500")
    expect(page.locator("#review")).to_contain_text("Yes, if the ordinance")
    press(page, "Start an application")


def test_a_typed_address_leads_to_a_measured_failure_and_its_fix(page, own_office, server):
    server.faults["private_wells"] = lambda handler, _: handler.send(b"<html>Down for maintenance</html>")
    start_an_application(page, own_office)
    open_map(page)
    follow(page, "Find the farm by its address")
    page.get_by_label("The farm's address").fill(ADDRESS)
    assert server.asked == []
    press_once_told(page, "Find the farm")
    expect(page.get_by_label("1. RIDGE DAIRY LLC")).to_be_checked()
    assert_accessible(page)
    press_once_told(page, "Map this farm")

    wells, width = page.locator("#layer-private_wells"), page.get_by_label("right-of-way")
    expect(width).to_be_visible(timeout=A_JOB)
    expect(wells).to_contain_text("Not checked")
    assert_accessible(page)
    server.faults.clear()
    press_once_told(page, "Try again : private wells")
    expect(wells).to_contain_text("1 feature", timeout=A_JOB)
    expect(width).to_be_visible(timeout=A_JOB)
    width.fill("66")
    width.press("Enter")

    follow(page, "Name the farm's buildings")
    page.get_by_label("Name", exact=True).fill("old barn")
    press(page, "Add as an existing structure")
    expect(page.get_by_text("as old barn")).to_be_visible()

    with page.expect_response(re.compile("/map/photo/")) as photo:
        follow(page, "Open the map")
    assert photo.value.ok
    page.locator("#workbench:not([inert])").wait_for()
    page.get_by_text("Add a structure", exact=True).click()
    page.locator("#add-id").fill("pit")
    page.locator("#add-kind").select_option("waste_storage")
    page.locator("#add-size").fill("100 x 100 ft")
    press(page, "Add to the map")
    expect_said(page, "Added pit")
    unfold(page, "More")
    page.locator("input[name=centre]").fill("{:.7f}, {:.7f}".format(*degrees(300, 400 - (50 + 200) * 0.3048)))
    page.keyboard.press("Enter")
    expect_said(page, "Moved the pit")
    # A corner is a little nearer than 200 ft, since the stand-ins' parcels are not square to the county's north.
    failure = re.compile(r"The pit is 199\.\d ft from the property line .* needs 350 ft")
    expect(page.locator("#review-failures")).to_contain_text(failure)
    page.get_by_role("button", name=re.compile(r"^Apply ?: Move the pit")).first.click()
    expect_said(page, "Made a fix")
    expect(page.locator("#review-failures")).to_have_count(0)

    follow(page, "Check wells, waters and homes")
    section = page.get_by_role("region", name="Homes and high-use buildings")
    section.get_by_role("button", name="It is there, as shown").click()
    section.get_by_role("button", name="The map shows them all").click()
    expect(section.locator(".card-head")).to_contain_text("Checked")
    assert_accessible(page)
