"""A new farm in an empty office, from the first question to the decision's PDF."""

import re

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.harness import assert_accessible, forgive
from tests.browser.mapping import HILLSIDE, click_around, expect_said, middle, open_map, outline, press, unfold


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def upload_layers(page, faults):
    follow(page, "Maps")
    assert_accessible(page)
    for role, file in (("parcels", "parcels.gpkg"), ("roads", "roads.zip"), ("navigable_streams", "water.gpkg")):
        follow(page, "Upload a layer")
        page.get_by_label("County").select_option("Vernon")
        page.get_by_label("What does the layer show?").select_option(role)
        page.get_by_label("File", exact=True).set_input_files(HILLSIDE / "layers" / file)
        press(page, "Upload")
        if role == "navigable_streams":  # the chosen file outlasts a refusal
            expect(page.get_by_role("alert")).to_contain_text("water.gpkg: The file holds the layers")
            assert_accessible(page)
            forgive(faults, 422)
            page.get_by_label("Layer", exact=True).fill("streams")
            press(page, "Upload")
            page.get_by_label("Does it show every one there is?").select_option("Yes")
        if role == "roads":
            page.get_by_label("How wide is the right-of-way").fill("66 ft")
            assert_accessible(page)
        press(page, "Use this layer")
    assert_accessible(page)


def ask_and_apply(page):
    follow(page, "Ordinances")
    page.get_by_text("Import an ordinance file").click()
    page.locator("input[type=file]").set_input_files(HILLSIDE / "town.yaml")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Town of Spring Coulee")
    follow(page, "Do I need a permit?")
    page.get_by_label("Which ordinance covers the farm?").select_option(label="Town of Spring Coulee")
    page.locator("[name='facility.kind']").select_option("new")
    page.get_by_label("Dairy cows").fill("350")
    expect(page.locator("#review h2")).to_have_text("No siting approval is required")
    page.get_by_label("Dairy cows").fill("358")  # 501.2 animal units, just over the town's 500
    expect(page.locator("#review h2")).to_have_text("Yes, approval is required")
    assert_accessible(page)
    press(page, "Start an application")
    follow(page, "Application")
    page.locator("[name=name]").fill("Ridge Road Dairy")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ridge Road Dairy")


def pick_the_land(page):
    open_map(page)
    assert_accessible(page)
    page.get_by_label("County", exact=True).select_option("Vernon")
    press(page, "Show the county")
    page.get_by_label("Find a parcel").fill("hillside farm")
    press(page, "Find")
    page.get_by_role("button", name=re.compile("^099004670000")).click()
    expect(page.locator("path.highlight")).to_be_visible()
    assert_accessible(page)
    press(page, "Add to the farm")
    expect(page.locator("#land-group summary").first).to_contain_text("80 acres")


def draw_the_farm(page):
    page.get_by_label("Name", exact=True).fill("barn")
    page.get_by_label("Length and width").fill("300 x 100 ft")
    press(page, "Add to the map")
    expect(outline(page, "barn")).to_be_visible()

    page.get_by_label("Name", exact=True).fill("pit")
    page.get_by_label("Kind").select_option("Waste storage")
    press(page, "Draw it")
    expect_said(page, "Click each corner")
    land = page.locator("path.property_line").bounding_box()
    near_the_north_line = land["x"] + land["width"] * 0.25, land["y"] + 30
    click_around(page, near_the_north_line, (0, 0), (50, 0), (50, -35), (0, -35), (0, 0))
    expect_said(page, "Added pit")
    page.get_by_label("Size", exact=True).fill("250 by 150")
    page.keyboard.press("Enter")
    expect_said(page, "Sized the pit 250 x 150 ft")

    unfold(page, "Wells, homes")
    page.get_by_label("What is it called?").fill("House well")
    press(page, "Pick on the map")
    expect_said(page, "Click its place")
    click_around(page, middle(page.locator("path.property_line")), (60, -100))
    expect_said(page, "Placed House well")


def record(page, event):
    page.get_by_label("What happened?").select_option(label=event)
    press(page, "Record the event")
    expect(page.locator("ol.timeline")).to_contain_text(event)


def test_a_new_farm_goes_from_the_first_question_to_its_decision(page, faults, office):
    page.goto(office)
    upload_layers(page, faults)
    ask_and_apply(page)
    pick_the_land(page)
    draw_the_farm(page)

    failures = page.locator("#review-failures")
    expect(failures).to_contain_text(re.compile(r"The pit is [\d.]+ ft from the property line .* needs 350 ft"))
    expect(page.locator("span.dimension.fails")).to_contain_text("ft to line")
    fix = page.get_by_role("button", name=re.compile(r"^Apply ?: Move the pit .*south"))
    expect(fix).to_be_visible()
    assert_accessible(page)
    fix.click()
    expect(failures).to_have_count(0)
    expect(page.locator("span.dimension.fails")).to_have_count(0)

    follow(page, "Timeline")
    for event in ("Application received", "Application found complete", "Approved"):
        record(page, event)
    open_map(page)
    expect_said(page, "frozen at its decision")
    expect(page.get_by_text("Add a structure")).to_be_hidden()
    assert_accessible(page)

    follow(page, "Papers")
    assert_accessible(page)
    with page.expect_download() as saved:
        page.locator("a[href*='decision.pdf']").click()
    text = " ".join(" ".join(each.extract_text() for each in PdfReader(saved.value.path()).pages).split())
    assert "Ridge Road Dairy" in text
    assert "501.2" in text
    assert re.search(r"The pit is 35\d(\.\d+)? ft from", text)
