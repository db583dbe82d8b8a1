"""Drawing a field with the pointer, and the page that uploads fields."""

from playwright.sync_api import expect

from tests.browser.harness import assert_accessible, running_office
from tests.browser.mapping import click_around, expect_said, middle, open_map, press


def test_a_field_is_drawn_and_shows_its_acres(page, tmp_path):
    with running_office(tmp_path, "--demo") as office:
        page.goto(f"{office}/cases/")
        page.get_by_role("link", name="Hillside Farm").click()
        open_map(page)
        page.locator("#fields-group > summary").click()
        page.get_by_label("What is the field called?").fill("West")
        press(page, "Draw the field")
        expect(page.locator("#map.drawing")).to_be_visible()
        click_around(
            page, middle(page.locator("#map")), (-250, -20), (-60, -20), (-60, -120), (-250, -120), (-250, -20)
        )
        expect_said(page, "Drew the field West")
        expect(page.locator("path.spreadable")).to_have_count(1)
        expect(page.locator("#fields-group .inspector")).to_contain_text("may take manure")
        assert_accessible(page)
        page.get_by_role("link", name="ground that may take no manure").click()
        expect(page.get_by_label("When is spreading barred?")).to_be_visible()
        expect(page.get_by_label("Which column names each field?")).to_be_hidden()
        assert_accessible(page)
