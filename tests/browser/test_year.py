"""An inquiry's way to a contract, and the year's end, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import LAPTOP, PHONE, assert_accessible, assert_fits, forgive


def test_an_inquiry_becomes_a_draft_contract(page, office, faults):
    page.goto(f"{office}/inquiries/")
    page.get_by_role("link", name="New inquiry").click()
    page.get_by_label("Landowner's name").fill("Browser Farm")
    page.get_by_role("group", name="Does a local governmental unit own").get_by_label("No", exact=True).check()
    page.get_by_label("When did the landowner ask?").fill("2/30/2026")
    page.keyboard.press("Enter")
    expect(page.get_by_label("When did the landowner ask?")).to_have_attribute("aria-invalid", "true")
    forgive(faults, 422)
    assert_accessible(page)
    page.get_by_label("When did the landowner ask?").fill("2/3/2026")
    page.get_by_role("button", name="Save the inquiry").dblclick()

    page.get_by_label("Practice to estimate").select_option("diversion")
    page.get_by_role("button", name="Add the practice").click()
    item = page.get_by_role("group", name="Item 1")
    for label, typed in (("Item", "Earthwork"), ("Quantity", "1,000"), ("Unit", "foot"), ("Cost of one", "$4")):
        item.get_by_label(label, exact=True).fill(typed)
    page.get_by_label("Fund", exact=True).select_option("bond")
    page.get_by_role("button", name="Save the estimate").dblclick()
    expect(page.locator("#estimate")).to_contain_text("Cost $4,000.00, grant $2,800.00")

    page.get_by_role("link", name="Enter the decision").click()
    page.get_by_label("What was decided?").select_option("approved")
    page.get_by_role("button", name="Enter the decision").dblclick()
    page.get_by_role("link", name="Open the contract").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Browser Farm")
    expect(page.get_by_role("definition").filter(has_text=re.compile(r"^\$2,800\.00$")).first).to_be_visible()
    page.goto(f"{office}/inquiries/")
    expect(page.get_by_role("link", name="Browser Farm")).to_have_count(1)


@pytest.mark.parametrize(
    "address",
    [
        *(f"/inquiries/{page}" for page in ("", "ranking/", "scoring/", "1/map/")),
        *(f"/inquiries/2/{page}" for page in ("", "practices/2/", "score/")),
        "/year-end/",
    ],
)
def test_a_page_is_accessible_and_fits_a_phone(page, demo, address):
    page.goto(demo + address)
    for size in (LAPTOP, PHONE):
        page.set_viewport_size(size)
        assert_fits(page)
    assert_accessible(page)
