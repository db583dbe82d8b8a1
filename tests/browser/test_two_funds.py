"""One project that two funds pay for, from the county's terms to an inspection, in a real browser."""

from datetime import date, timedelta

from playwright.sync_api import expect

from tests.browser.harness import assert_accessible
from tests.browser.test_cost_share import DAY, allocate, answer, enter, follow, press


def add_the_countys_fund(page):
    follow(page, "The county\N{RIGHT SINGLE QUOTATION MARK}s own funds and terms")
    page.get_by_label("Name of the fund").fill("Groundwater")
    press(page, "Save the fund")
    page.get_by_label("Fund", exact=True).select_option("Groundwater")
    page.get_by_label("Share of the eligible cost").fill("20")
    page.get_by_label("Most for one project").fill("$5,000")
    press(page, "Save the rate")
    expect(page.get_by_text("20% of the cost and at most $5,000.00 a project")).to_be_visible()
    assert_accessible(page)
    follow(page, "enter its allocation")
    page.get_by_label("Fund", exact=True).select_option("Groundwater")
    page.get_by_label("What is the whole allocation?").fill("10,000")
    press(page, "Enter the allocation")


def draft(page):
    follow(page, "Estimator")
    page.get_by_label("Practice", exact=True).select_option("Diversion")
    page.get_by_label("Eligible cost").fill("10,000")
    expect(page.locator("#answer")).to_contain_text("$7,000.00")
    press(page, "Start a contract from this")
    page.get_by_label("Name", exact=True).fill("Twin Springs Dairy")
    page.get_by_label("Watershed code", exact=True).fill("LW02")
    page.get_by_label("Fund", exact=True).select_option("Bond")
    page.get_by_label("NR 151 code").fill("08")
    answer(page, "Does a local governmental unit own", "No")
    page.get_by_role("group", name="Other money that goes toward it").get_by_text("There are none").click()
    expect(page.get_by_text("There are none.")).to_be_visible()
    answer(page, "Does the cost include any", "None")
    page.get_by_label("Practice", exact=True).select_option("Grade stabilization structure")
    expect(page.get_by_role("group", name="grade stabilization")).to_be_visible()
    press(page, "Add another : practice")
    expect(page.get_by_label("Is this a second fund")).to_have_count(2)
    page.get_by_label("Is this a second fund").last.select_option("Yes, of grade stabilization")
    page.get_by_label("Fund", exact=True).last.select_option("Groundwater")
    expect(page.get_by_label("Eligible cost of installing")).to_have_count(1)
    expect(page.get_by_label("Review")).to_contain_text("$9,000.00")
    assert_accessible(page)


def pay(page, fund, dollars):
    follow(page, "Pay")
    page.get_by_label("Practice", exact=True).select_option(
        f"Grade stabilization structure ({date.today().year} {fund} fund)"
    )
    page.get_by_label("Amount").fill(dollars)
    page.get_by_label("Check or voucher number").fill("5088")
    answer(page, "Is the practice wholly finished?", "Yes")
    answer(page, "Has the landowner made every payment", "Yes")
    page.get_by_label("Who certified the work").select_option("Professional engineer")
    enter(page, "Payment")


def test_two_funds_pay_for_one_project_that_is_later_inspected(page, office):
    page.goto(f"{office}/cost-share/")
    allocate(page)
    add_the_countys_fund(page)
    draft(page)
    follow(page, "Sign")
    enter(page, "Signed")
    follow(page, "Correct the signing\N{RIGHT SINGLE QUOTATION MARK}s date")
    page.get_by_label("The true date").fill(str(DAY - timedelta(1)))
    press(page, "Enter the correction")
    assert_accessible(page)
    page.get_by_label("Reason for the correction").fill("It was signed a day earlier")
    press(page, "Enter the correction")
    pay(page, "bond", "7,000")
    pay(page, "Groundwater", "2,000")
    follow(page, "Enter a claim")
    enter(page, "Claim to DATCP, $7,000.00")

    follow(page, "Cost-share")
    follow(page, "Maintenance")
    page.get_by_label("For how many years must").fill("10")
    page.get_by_label("How many years may pass").fill("3")
    press(page, "Save")
    assert_accessible(page)
    page.get_by_role("link", name="Enter an inspection").click()
    page.get_by_label("What did the inspection find?").select_option("not_maintained")
    enter(page, "Inspected")
    expect(page.get_by_role("link", name="Enter a demand for repayment").first).to_be_visible()
