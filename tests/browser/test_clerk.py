"""A clerk runs a case from its receipt to its record, slips included."""

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.harness import PHONE, assert_accessible, assert_fits, forgive
from tests.support import ROOT


def follow(page, words):
    page.get_by_role("link", name=words, exact=True).first.click()


def start_event(page, type_, day):
    follow(page, "Timeline")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_label("What happened?").select_option(type_)
    page.locator("[name='events.0.date']").fill(day)


def saved_text(page, link):
    with page.expect_download() as saved:
        link.click()
    return " ".join(" ".join(each.extract_text() for each in PdfReader(saved.value.path()).pages).split())


def check(page):
    assert_accessible(page)
    size = page.viewport_size
    page.set_viewport_size(PHONE)
    assert_fits(page)
    page.set_viewport_size(size)


def test_a_case_runs_from_its_receipt_to_its_record(page, faults, office):
    page.goto(f"{office}/cases/import/")
    page.get_by_label("Archive or files").set_input_files(
        [ROOT / "examples/case" / n for n in ("deficient.yaml", "town.yaml")]
    )
    page.get_by_role("button", name="Import").dblclick()
    follow(page, "Timeline")
    follow(page, "Correct Application received")
    page.get_by_label("When did it happen?").fill("3/3/2026")
    page.get_by_label("Why is it corrected?").fill("The stamp says the 3rd")
    page.get_by_role("button", name="Record the correction").dblclick()
    expect(page.get_by_text("Entries that were corrected or removed (1)")).to_be_visible()

    follow(page, "the letter of deficiency")
    page.get_by_label("On what day does it go out?").fill("3/24/2026")
    page.get_by_label("What is missing").fill("Site map lacks scale")
    expect(page.locator("#issuing")).to_contain_text("March 24, 2026")
    check(page)
    page.get_by_role("button", name="Issue it").dblclick()
    expect(page.locator("#issued tbody tr")).to_have_count(1)
    check(page)
    letter = saved_text(page, page.get_by_role("link", name="Letter of deficiency (PDF)"))
    assert all(words in letter for words in ("March 24, 2026", "on March 3, 2026", "Site map lacks scale."))

    start_event(page, "hearing", "6/9/2162")
    page.get_by_label("At what time?").fill("7:00 p.m.")
    page.get_by_role("button", name="Record the event").click()
    expect(page.get_by_text("Check the year.")).to_be_visible()
    forgive(faults, 422)
    check(page)
    page.get_by_label("On what day?").fill("6/9/2026")
    page.get_by_role("button", name="Record the event").click()
    expect(page.locator("ol.timeline")).to_contain_text("At 7:00 p.m.")

    start_event(page, "comment", "5/12/2026")
    page.get_by_label("Odor").check()
    page.get_by_label("What does it say?").fill("It will smell.")
    page.get_by_role("button", name="Record the event").click()
    expect(page.locator("ol.timeline")).to_contain_text("It concerns odor.")

    start_event(page, "approved", "7/1/2026")
    page.get_by_role("button", name="Record the event").click()
    expect(page.locator("ol.timeline")).to_contain_text("It authorizes 900 animal units.")
    follow(page, "Papers")
    record = saved_text(page, page.get_by_role("link", name="The record as one PDF"))
    assert all(words in record for words in ("Site map lacks scale.", "It will smell.", "The stamp says the 3rd"))
    follow(page, "Permits")
    expect(page.get_by_role("row", name="Cedar Hollow Beef")).to_contain_text("Must begin by July 1, 2028")
    check(page)
    follow(page, "Cases")
    expect(page.get_by_role("link", name="Cedar Hollow Beef")).to_have_count(1)
