"""A job in a real worker, followed by a real browser."""

from playwright.sync_api import expect

from tests.browser.harness import assert_accessible


def test_a_screening_leads_to_a_result_that_outlasts_a_reload_and_hands_over_a_file(page, demo):
    page.goto(f"{demo}/maps/screening/")
    page.get_by_label("Structure").select_option(label="pit, of Hillside Farm")
    page.get_by_role("button", name="Screen", exact=True).click()
    page.wait_for_url("**/maps/screening/*-*/", timeout=120_000)
    page.reload()
    expect(page.get_by_role("row", name="HILLSIDE FARM LLC")).to_be_visible()
    assert_accessible(page)
    with page.expect_download(timeout=120_000) as saved:
        page.get_by_role("link", name="GeoPackage").click()
    assert saved.value.suggested_filename == "Vernon County - room for pit.gpkg"
