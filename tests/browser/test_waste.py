"""A consultant works out a farm's manure, sizes its pit and lists its fields."""

from playwright.sync_api import expect

from tests.browser.harness import assert_accessible, running_office
from tests.browser.mapping import press


def step(page, name):
    page.get_by_role("navigation", name="Steps of the application").get_by_role("link", name=name).click()


def group_the_herd(page):
    step(page, "Manure")
    page.get_by_role("button", name="Add one").click()
    page.get_by_label("Name of the group").fill("milkers")
    page.get_by_label("What kind of animal").select_option("dairy_cow")
    page.get_by_label("what share goes to each").fill("pit: 60%; pasture: 30%")
    expect(page.locator("#work")).to_contain_text("The shares add up to 90%")
    page.get_by_label("what share goes to each").fill("")
    page.get_by_label("Where does their manure go?").select_option("pit")
    page.get_by_label("How much wash water").fill("6 gal")
    page.get_by_label("How much bedding").fill("0")
    expect(page.locator("#review-needs")).to_contain_text("dairy calves that are in no group")
    with page.expect_event("load"):  # which moves the cursor
        page.get_by_role("button", name="Add another").click()
    calves = page.locator("[id='nutrients.groups.1']")
    calves.get_by_label("Name of the group").fill("calves")
    calves.get_by_label("What kind of animal").select_option("dairy_calf")
    calves.get_by_label("Where does their manure go?").select_option(label="Handled as a solid")
    expect(page.locator(".field-error")).to_have_count(0)


def list_the_fields(page, folder):
    step(page, "Fields and owners")
    rows = "Field,Acres,Owner,Crop,Yield\nNorth,120,Ann Lie,Corn silage,25\nSouth,80,Bo Ray,Alfalfa,6\n"
    (folder / "fields.csv").write_text(rows, "utf-8")
    page.get_by_label("A spreadsheet of fields").set_input_files(folder / "fields.csv")
    press(page, "Upload the spreadsheet")
    expect(page.locator("#messages")).to_contain_text("Took 2 fields from fields.csv")
    press(page, "List the owners of the fields")
    page.get_by_role("group", name="Ann Lie").get_by_role("group", name="consented").get_by_label("Yes").check()
    assert_accessible(page)


def size_the_pit(page):
    step(page, "Waste storage")
    page.get_by_label("For how many days must waste be stored?").fill("184")
    page.get_by_label("How many inches of rain and snow, less").fill("10")
    page.get_by_label("How much rain falls on the farm").fill("5.4")
    page.get_by_label("April").check()
    page.get_by_label("October").check()
    step(page, "Storage and land")
    page.get_by_role("link", name="Size the pit").click()
    page.get_by_label("What is to be built?").select_option("tank")
    expect(page.get_by_label("Side slope")).to_be_hidden()
    page.get_by_label("Depth, in feet").fill("20")
    press(page, "Find its size")
    expect(page.locator("#design h2")).to_contain_text("For 184 days, make the pit a round tank")
    assert_accessible(page)
    press(page, "Use this size and place")
    expect(page.locator("#messages")).to_contain_text("Sized and placed the pit")


def test_the_waste_is_worked_out_from_groups_to_a_sized_pit(page, tmp_path):
    with running_office(tmp_path / "office", "--demo") as office:
        page.goto(f"{office}/cases/")
        page.get_by_role("link", name="Hillside Farm").click()
        page.get_by_role("link", name="Application", exact=True).click()
        group_the_herd(page)
        list_the_fields(page, tmp_path)
        size_the_pit(page)
        page.get_by_role("link", name="Application", exact=True).click()
        step(page, "Storage and land")
        expect(page.get_by_role("img", name="The level of the pit through the year")).to_be_visible()
        assert_accessible(page)
