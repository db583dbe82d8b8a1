"""The page for neighbors, opened as a file: by pointer, by keyboard, on a phone and without scripts."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PHONE, assert_accessible, assert_fits
from tests.papers.support import application
from tests.papers.test_public import BARN, HOSTILE, mapped_farm, page_of

PLACE_ON_SCREEN = """([x, y]) => {
  const place = new DOMPoint(x, y).matrixTransform(document.querySelector("svg").getScreenCTM());
  return [place.x, place.y];
}"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    file = tmp_path_factory.mktemp("public") / "neighbors.html"
    farm = mapped_farm({"200 Oak Rd": 1200, "9 Far Rd": 11_700}, BARN | {"id": HOSTILE})
    file.write_text(page_of(farm), encoding="utf-8")
    return file.as_uri()


def click_east_of_the_barn(page, feet):
    page.locator("#map").scroll_into_view_if_needed()
    page.mouse.click(*page.evaluate(PLACE_ON_SCREEN, [50 + feet, -3000 if feet > 5000 else 0]))


def test_a_neighbor_picks_an_address_on_a_phone(page, address):
    page.set_viewport_size(PHONE)
    page.goto(address)
    page.get_by_label("Choose your address").select_option(label="200 Oak Rd")
    expect(page.get_by_role("status")).to_contain_text("1,200 ft.")
    expect(page.locator("#odor")).to_contain_text("Yes. This is the nearest neighbor")
    expect(page.locator("#within")).to_contain_text("Yes.")
    expect(page.locator("#within")).to_be_in_viewport()
    expect(page.locator("#distances tbody th")).to_contain_text(HOSTILE)
    page.get_by_text("Every address").click()
    assert_fits(page)
    assert_accessible(page)


def test_a_place_is_picked_by_pointer_or_by_keyboard(page, address):
    page.goto(address)
    click_east_of_the_barn(page, 700)
    assert int(page.locator("#nearest b").inner_text().split()[0]) == pytest.approx(700, abs=8)
    for _ in range(4):  # a step is a 25th of the map, which is 3,300 ft across
        page.keyboard.press("ArrowRight")
    expect(page.locator("#place")).to_have_text("200 Oak Rd")
    page.get_by_role("button", name="2 miles around").click()
    for feet, answer in ((9_900, "Yes."), (10_600, "Possibly."), (12_000, "No.")):
        click_east_of_the_barn(page, feet)
        expect(page.locator("#within b")).to_have_text(answer)
    assert_accessible(page)


def test_without_scripts_a_table_gives_every_address(browser, address):
    with browser.new_context(java_script_enabled=False, viewport=PHONE) as context:
        page = context.new_page()
        page.goto(address)
        expect(page.get_by_role("row", name="9 Far Rd")).to_contain_text("11,700 ft")
        expect(page.get_by_role("img")).to_be_visible()
        expect(page.get_by_role("combobox")).to_have_count(0)


def test_the_page_without_a_map_is_accessible(page):
    page.set_content(page_of(application()))
    assert_accessible(page)
