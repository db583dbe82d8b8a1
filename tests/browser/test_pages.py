"""The siting pages in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import LAPTOP, PHONE, assert_accessible, assert_fits, forgive


def start_application(page, office):
    page.goto(f"{office}/cases/")
    page.get_by_role("button", name="New application").click()
    expect(page.get_by_label("What is the farm called?")).to_be_visible()


def go_to(page, step):
    page.get_by_role("navigation", name="Steps").get_by_role("link", name=step).click()
    expect(page.get_by_role("heading", name=step, exact=True)).to_be_visible()


def test_the_first_questions_become_an_application_that_saves_as_it_goes(page, office):
    page.goto(office)
    page.get_by_label("Which ordinance covers the farm?").select_option("own")
    page.get_by_label("What kind of ordinance").select_option("license")
    page.get_by_label("At what size").fill("500")
    page.get_by_label("new or expanded").select_option("new")
    page.get_by_label("Dairy cows").fill("357")
    expect(page.locator("#review")).to_contain_text("No siting approval is required")
    page.get_by_label("Dairy cows").fill("358")
    expect(page.locator("#review")).to_contain_text("Yes, approval is required")
    assert_accessible(page)

    page.get_by_role("button", name="Start an application").click()
    page.get_by_role("link", name="Application", exact=True).click()
    page.get_by_label("What is the farm called?").fill("Quick Farm")
    go_to(page, "Structures")  # at once, before the pause after which it would save
    expect(page.get_by_role("heading", level=1)).to_have_text("Quick Farm")

    page.get_by_label("Name").fill("pit")
    page.get_by_label("Kind").select_option("waste_storage")
    page.get_by_label("Status").select_option("new")
    page.get_by_role("button", name="Add the structure").click()
    line = page.get_by_label("another owner's land")
    line.fill("3oo")
    expect(line).to_have_accessible_description(re.compile("is not a number"))
    expect(line).to_be_focused()
    assert_accessible(page)
    page.reload()
    expect(line).to_have_value("3oo")

    line.fill("300")
    expect(page.locator("#review")).not_to_contain_text("To correct")
    page.locator("#review a[href*='certification']").first.click()
    expect(page.get_by_role("heading", name="Waste storage", exact=True)).to_be_visible()
    expect(page.locator("[id='structures.0.certification'] :focus")).to_have_count(1)


def test_typing_while_a_save_is_under_way_loses_nothing(page, office):
    start_application(page, office)
    held = []
    page.route(page.url, lambda route: held.append(route), times=1)
    with page.expect_request(page.url):
        page.get_by_label("What is the farm called?").fill("Slow")
    page.get_by_label("What is the farm called?").fill("Slow Farm")
    page.get_by_label("Where is the facility?").fill("1 Example Road")
    page.get_by_label("Telephone").focus()
    held[0].continue_()
    expect(page.locator(".saved")).to_have_text("Saved as revision 3")
    page.reload()
    expect(page.get_by_label("What is the farm called?")).to_have_value("Slow Farm")
    expect(page.get_by_label("Where is the facility?")).to_have_value("1 Example Road")


def test_two_people_get_a_conflict_and_keep_both_changes(page, context, office, faults):
    start_application(page, office)
    other = context.new_page()
    other.goto(page.url)
    other.get_by_label("Where is the facility?").fill("Their road")
    expect(other.locator(".saved")).to_have_text("Saved as revision 2")

    page.get_by_label("What is the farm called?").fill("My name")
    expect(page.get_by_role("alert")).to_contain_text("Their road")
    forgive(faults, 409)
    assert_accessible(page)
    page.get_by_role("button", name="Add my changes to theirs").click()
    expect(page.get_by_label("Where is the facility?")).to_have_value("Their road")
    expect(page.get_by_label("What is the farm called?")).to_have_value("My name")


def test_a_row_that_is_added_on_a_stale_page_is_joined_once(page, context, office, faults):
    start_application(page, office)
    other = context.new_page()
    other.goto(page.url)
    go_to(page, "Notice and conditions")
    other.get_by_label("Where is the facility?").fill("Their road")
    expect(other.locator(".saved")).to_have_text("Saved as revision 2")

    page.get_by_role("button", name=re.compile("Add one.*owner")).click()
    expect(page.locator("#conflict")).to_contain_text("Their road")
    forgive(faults, 409)
    page.get_by_role("button", name="Add my changes to theirs").click()
    expect(page.locator("#conflict")).to_have_count(0)
    names = page.locator("input[name^='adjacent_owners.'][name$='.name']")
    names.fill("Bo Ray")
    expect(page.locator(".saved")).to_have_text("Saved as revision 4")
    expect(names).to_have_value("Bo Ray")
    expect(page.locator("input[name=pressed]")).to_have_count(0)


def test_a_refusal_far_down_a_page_is_brought_into_sight(page, context, office, faults):
    page.set_viewport_size({"width": 1280, "height": 600})
    start_application(page, office)
    other = context.new_page()
    other.goto(page.url)
    go_to(page, "Fields and owners")
    other.get_by_label("Where is the facility?").fill("Their road")
    expect(other.locator(".saved")).to_have_text("Saved as revision 2")

    page.get_by_role("button", name=re.compile("Add one.*owner")).click()
    expect(page.locator("#conflict")).to_be_in_viewport(ratio=1)
    forgive(faults, 409)


def test_enter_in_a_field_removes_nothing(page, office):
    start_application(page, office)
    go_to(page, "Notice and conditions")
    page.get_by_role("button", name=re.compile("Add one.*owner")).click()
    page.get_by_label("Name", exact=True).fill("A neighbor")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.get_by_role("group", name="A neighbor")).to_be_visible()


def test_recalled_law_is_checked_in_the_review_and_a_decision_freezes_the_case(page, demo):
    page.goto(f"{demo}/cases/")
    page.get_by_role("link", name="Prairie Wind Heifers").click()
    page.get_by_text("Recalled law to check").click()
    page.locator("#review-recalled").get_by_role("link", name="Check them on one sheet").click()
    assert_accessible(page)
    page.get_by_role("group", name=re.compile("DBBP")).get_by_label("Or it says").fill("3")
    page.get_by_label("Checked by").fill("A. Clerk")
    page.get_by_role("button", name="Record what I checked").click()
    expect(page.locator("#review")).to_contain_text("by A. Clerk")

    page.get_by_role("link", name="Timeline").click()
    page.get_by_label("What happened?").select_option("approved")
    expect(page.get_by_text("A decision freezes")).to_be_visible()
    page.get_by_role("button", name="Record the event").click()
    expect(page.get_by_text("Frozen at its decision")).to_be_visible()
    page.get_by_role("link", name="Application", exact=True).click()
    expect(page.get_by_label("What is the farm called?")).to_be_disabled()


@pytest.mark.parametrize(
    "address",
    [
        *("/cases/", "/cases/import/", "/deadlines/", "/ordinances/", "/ordinances/2/"),
        *(f"/cases/2/{tab}" for tab in ("", "timeline/", "papers/", "attachments/", "history/")),
        "/cases/2/history/compare/?from=1&to=8",
        *(f"/cases/5/application/{step}/" for step in ("ordinance", "animals", "structures", "odor", "storage")),
    ],
)
def test_a_page_is_accessible_and_fits_a_phone(page, demo, address):
    page.goto(demo + address)
    page.evaluate("document.querySelectorAll('#work details, #review-failures details').forEach(d => d.open = true)")
    for size in (LAPTOP, PHONE):
        page.set_viewport_size(size)
        assert_fits(page)
    assert_accessible(page)


def test_no_field_is_shown_before_the_script_that_saves_it(page, office):
    """What was typed or chosen before then would never be saved."""
    start_application(page, office)
    held = []
    page.route(re.compile(r"/office\.js"), lambda route: held.append(route), times=1)
    with page.expect_request(re.compile(r"/office\.js")):
        page.reload(wait_until="commit")
    page.wait_for_timeout(300)
    assert page.get_by_label("What is the farm called?").count() == 0
    held[0].continue_()
    page.get_by_label("What is the farm called?").fill("Quick Farm")
    expect(page.locator(".saved")).to_have_text("Saved as revision 2")
