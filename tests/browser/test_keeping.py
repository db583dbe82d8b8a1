"""Nothing that was typed is lost, and no answer outlives what it answered."""

from playwright.sync_api import expect

from tests.browser.harness import PHONE, assert_accessible, assert_fits, watch

YES, NO = "Yes, approval is required", "No siting approval is required"


def describe_a_dairy(page, office):
    page.goto(office)
    page.get_by_label("Which ordinance covers the farm?").select_option("own")
    page.get_by_label("What kind of ordinance is it?").select_option("license")
    page.get_by_label("At what size does it require approval?").fill("500")
    page.locator('[name="facility.kind"]').select_option("new")
    page.locator('[name="herd.dairy_cow"]').fill("400")
    expect(page.locator("#review")).to_contain_text(YES)


def test_the_first_page_outlasts_back_a_reload_a_change_of_mind_and_an_outage(page, office, faults):
    describe_a_dairy(page, office)
    cows, answer = page.locator('[name="herd.dairy_cow"]'), page.locator("#review")
    page.get_by_role("link", name="Cases", exact=True).click()
    page.go_back()
    expect(cows).to_have_value("400")

    page.get_by_label("Which ordinance covers the farm?").select_option("none")
    expect(answer).to_contain_text(NO)
    page.reload()
    page.get_by_label("Which ordinance covers the farm?").select_option("own")
    expect(page.get_by_label("At what size does it require approval?")).to_have_value("500")
    expect(answer).to_contain_text(YES)

    page.context.set_offline(True)
    cows.fill("100")
    expect(page.get_by_role("alert")).to_contain_text("The office does not answer")
    expect(answer).to_be_hidden()
    page.context.set_offline(False)
    expect(answer.get_by_text(NO)).to_be_visible()
    expect(page.locator("#trouble")).to_be_hidden()
    faults.clear()  # the requests that failed


def test_on_a_phone_the_answer_stays_in_sight_and_counts_bring_up_the_number_keys(browser, office):
    with browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True) as context:
        faults, page = watch(context), context.new_page()
        describe_a_dairy(page, office)
        cows = page.locator('[name="herd.dairy_cow"]')
        expect(cows).to_be_in_viewport()
        expect(page.locator("#strip")).to_be_in_viewport()
        expect(page.locator("#strip")).to_contain_text(YES)
        expect(cows).to_have_attribute("inputmode", "numeric")
        page.get_by_role("button", name="Type words or signs").tap()
        expect(cows).to_be_focused()
        cows.fill("?")
        expect(page.locator("#strip")).to_contain_text("Not settled yet")
        expect(cows).to_have_attribute("inputmode", "text")
        assert_fits(page)
        assert_accessible(page)
    assert faults == []


def test_no_and_then_yes_on_a_block_keeps_its_answers(page, office):
    page.goto(f"{office}/ordinances/")
    page.get_by_label("Whose ordinance do you want to add?").fill("Town of Alder")
    page.get_by_role("button", name="New ordinance").click()
    gate, feet = '[name="setbacks"][value="{}"]'.format, page.locator('[name="setbacks.property_line_ft"]')
    page.check(gate("yes"))
    feet.fill("400")
    expect(page.locator("#review-at-risk")).to_contain_text("400 ft, above the state's 100 ft")
    page.check(gate("none"))
    expect(feet).to_have_count(0)
    page.reload()
    page.check(gate("yes"))
    expect(feet).to_have_value("400")
    page.get_by_role("link", name="History").click()
    expect(page.get_by_role("row", name="Version 3")).to_contain_text("400")
    assert_accessible(page)
