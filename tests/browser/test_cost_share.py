"""A conservationist's work in a real browser, and clerks who race, against a real server."""

import re
import zipfile
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from bench import office_race
from bench._desk import serving
from tests.browser.harness import PHONE, assert_accessible, assert_fits

DAY = date.today() - timedelta(1)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def answer(page, question, choice):
    page.get_by_role("group", name=question).get_by_label(choice, exact=True).check()


def enter(page, what):
    page.get_by_label("Date", exact=False).first.fill(str(DAY))
    press(page, "Enter in the ledger")
    expect(page.locator("#messages")).to_contain_text(f"Entered in the ledger: {what}")


def allocate(page):
    follow(page, "Funds")
    page.get_by_label("Grant year", exact=True).fill(str(date.today().year))
    page.get_by_label("Fund", exact=True).select_option("Bond")
    page.get_by_label("What is the whole allocation?").fill("$60,000")
    press(page, "Enter the allocation")
    expect(page.locator("#messages")).to_contain_text("$60,000.00 left to commit")


def estimate(page):
    follow(page, "Estimator")
    page.get_by_label("Practice", exact=True).select_option("Cover crop")
    page.get_by_label("On how many acres?").fill("80")
    page.get_by_label("Practice", exact=True).select_option("Manure storage system closure")
    expect(page.get_by_label("On how many acres?")).to_have_count(0)
    page.get_by_label("Eligible cost").fill("24,000")
    expect(page.get_by_role("img", name="This grant, $16,800.00; The landowner, $7,200.00")).to_be_visible()
    assert_accessible(page)
    press(page, "Start a contract from this")


def draft_and_sign(page):
    page.get_by_label("Name", exact=True).fill("Twin Springs Dairy")
    page.get_by_label("Fund", exact=True).select_option("Bond")
    answer(page, "Does a local governmental unit own", "No")
    page.get_by_role("group", name="Other money that goes toward it").get_by_text("There are none").click()
    expect(page.get_by_text("There are none.")).to_be_visible()
    answer(page, "Does the cost include any", "None")
    expect(page.get_by_role("heading", level=1)).to_have_text("Twin Springs Dairy")
    assert_accessible(page)
    follow(page, "Sign")
    enter(page, "Signed")


def pay_after_a_refusal(page):
    follow(page, "Pay")
    page.get_by_label("Amount").fill("16,800")
    page.get_by_label("Check or voucher number").fill("5088")
    answer(page, "Is the practice wholly finished?", "Yes")
    answer(page, "Has the landowner made every payment", "Yes")
    page.get_by_label("Who certified the work").select_option("Professional engineer")
    page.get_by_label("Date").fill(str(DAY))
    press(page, "Enter in the ledger")
    expect(page.get_by_role("alert")).to_contain_text(re.compile(r"register of deeds.*ATCP 50\.40\(14\)", re.DOTALL))
    assert_accessible(page)

    follow(page, "Enter the recording")
    enter(page, "Recorded")
    expect(page.get_by_label("Amount")).to_have_value("16,800")
    page.get_by_role("button", name="Enter in the ledger").dblclick()
    expect(page.locator("#ledger").get_by_role("row", name="Payment 5088")).to_have_count(1)
    assert_accessible(page)


def test_a_contract_goes_from_estimate_through_a_refused_payment_to_the_reimbursement_request(page, office):
    page.goto(f"{office}/cost-share/")
    allocate(page)
    estimate(page)
    draft_and_sign(page)
    pay_after_a_refusal(page)

    follow(page, "Papers")
    with page.expect_download() as download:
        follow(page, "Reimbursement request as Word")
    with zipfile.ZipFile(download.value.path()) as paper:
        assert "$16,800.00 requested" in paper.read("word/document.xml").decode()
    follow(page, "Ledger")
    follow(page, "Enter a claim")
    enter(page, "Claim to DATCP, $16,800.00")
    with page.expect_download() as download:
        follow(page, "Reimbursement request")
    assert download.value.path().read_bytes().startswith(b"%PDF")
    follow(page, "Cost-share")
    expect(page.get_by_role("img", name=re.compile(r"Paid, \$16,800.00;.* Remaining, \$43,200.00"))).to_be_visible()


def test_a_signed_contract_is_corrected_with_a_reason(page, demo):
    page.goto(f"{demo}/cost-share/contracts/11/terms/")
    page.get_by_label("Mailing address").fill("9 Other Road")
    page.get_by_label("Reason for the correction").fill("The landowner moved")
    page.get_by_label("Mailing address").fill("10 Other Road")
    press(page, "Enter the correction")
    expect(page.locator(".versions")).to_contain_text("now 10 Other Road")


@pytest.mark.parametrize(
    "address", ["", "contracts/", "funds/", "rates/", "contracts/7/", "contracts/8/papers/", "contracts/9/hardship/"]
)
def test_a_page_is_accessible_and_fits_a_phone(page, demo, address):
    page.set_viewport_size(PHONE)
    page.goto(f"{demo}/cost-share/{address}")
    assert_fits(page)
    assert_accessible(page)


def test_racing_clerks_neither_overpay_nor_overcommit(tmp_path):
    with serving(tmp_path) as (_, port):
        office_race.allocate(port, "bond", 14_000)
        assert office_race.paid_in_a_race(port, tmp_path, 7_000, final=True) == (1, 7_000)
        assert office_race.paid_in_a_race(port, tmp_path, 100, final=False, token="one form") == (20, 100)
        assert office_race.signed_in_a_race(port, tmp_path, room_for=3) == (3, 3)


def test_a_button_that_is_pressed_during_a_save_keeps_its_meaning(page, office):
    """The save must not send the button too, and its redrawing may make another button of the same element."""
    page.goto(f"{office}/cost-share/")
    allocate(page)
    estimate(page)
    saves = []
    page.route(re.compile("/terms/"), lambda route: saves.append(route), times=1)
    page.get_by_label("Fund", exact=True).select_option("Bond")
    pauses = (page.wait_for_timeout(20) for _ in range(1000))
    assert any(saves for _ in pauses), "choosing a fund saves the form"
    page.get_by_label("Name", exact=True).fill("Twin Springs Dairy")
    money = page.get_by_role("group", name="Other money that goes toward it")
    money.get_by_text("There are none").click()
    with page.expect_event("load"):
        saves[0].continue_()
    expect(page.get_by_role("heading", level=1)).to_have_text("Twin Springs Dairy")
    expect(money.get_by_text("There are none.")).to_be_visible()
