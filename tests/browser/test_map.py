"""The map, with the pointer and with the keyboard. Each test has a copy of the sample office's Hillside Farm."""

import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.harness import PHONE, assert_accessible, assert_fits, forgive
from tests.browser.mapping import (
    click_around,
    drag,
    expect_said,
    hold_and_move,
    middle,
    open_map,
    outline,
    press,
    swipe,
    unfold,
)

BARN_FAILS, PIT_FAILS = "The new barn is 41.8 ft from the road", "The pit is 240 ft from the property line"
TABLET = {"width": 1024, "height": 900}


@pytest.fixture
def farm(page, demo):
    """The page, at the copy's map."""
    page.goto(f"{demo}/cases/")
    sample = page.get_by_role("link", name="Hillside Farm", exact=True).first.get_attribute("href")
    archive = page.request.get(f"{demo}{sample}history/1/application.zip").body()
    page.goto(f"{demo}/cases/import/")
    page.locator("input[type=file]").set_input_files(
        {"name": "a.zip", "mimeType": "application/zip", "buffer": archive}
    )
    page.get_by_role("button", name="Import").click()
    open_map(page)
    expect(page.locator("#fixes")).to_contain_text("Move the pit")
    return page


def test_findings_follow_a_drag_and_undo_outlasts_a_reload(farm):
    review = farm.locator("#review-failures")
    selections = []
    farm.route(re.compile("/state/"), lambda route: selections.append(route), times=1)
    hold_and_move(farm, outline(farm, "pit"), 0, -55)
    pauses = (farm.wait_for_timeout(20) for _ in range(1000))
    assert any(selections for _ in pauses), "grabbing a structure selects it"
    selections[0].continue_()  # a slow office answers the grab only once the pointer rests
    expect(review).not_to_contain_text("The pit")  # before it is let go
    farm.mouse.up()
    expect_said(farm, re.compile(r"Moved the pit [\d.]+ ft south"))
    expect(farm.locator(".inspector")).to_contain_text("Within 350 ft of a property line")
    farm.reload()
    press(farm, "Undo")
    expect(review).to_contain_text(PIT_FAILS)
    farm.keyboard.press("Control+y")
    expect(review).not_to_contain_text("The pit")
    expect(farm.locator("#redo")).to_be_disabled()


def test_a_structure_dropped_off_the_land_goes_back(farm, faults):
    before = middle(outline(farm, "pit"))
    drag(farm, outline(farm, "pit"), 0, 170)
    expect_said(farm, "off the farm's land")
    assert middle(outline(farm, "pit")) == pytest.approx(before, abs=1)
    forgive(faults, 422)


def test_a_drag_that_the_office_does_not_answer_leaves_no_trace(farm, faults):
    farm.route(re.compile("/edit/"), lambda route: route.fulfill(status=503))
    hold_and_move(farm, outline(farm, "pit"), 0, -55)
    expect(farm.locator("#review-failures")).not_to_contain_text("The pit")
    farm.mouse.up()
    expect_said(farm, "does not answer")
    expect(farm.locator("#review-failures")).to_contain_text(PIT_FAILS)
    expect(farm.locator("span.dimension", has_text="240 ft to line")).to_be_visible()
    forgive(faults, 503)


def test_a_structure_that_is_added_out_of_sight_is_brought_into_view(farm):
    for _ in range(2):
        farm.locator("#map").press("Shift+ArrowUp")
        expect(farm.locator(".leaflet-pan-anim")).to_have_count(0)
    unfold(farm, "Add a structure")
    farm.get_by_label("Name", exact=True).fill("shed")
    farm.get_by_label("Length and width").fill("80 x 40")
    press(farm, "Add to the map")
    expect(outline(farm, "shed")).to_be_in_viewport(ratio=1)


class TestByTouch:
    @pytest.fixture
    def context(self, browser):
        with browser.new_context(viewport=TABLET, has_touch=True, is_mobile=True) as context:
            yield context

    def test_a_finger_moves_turns_and_draws(self, farm):
        barn, pit = middle(outline(farm, "new barn")), middle(outline(farm, "pit"))
        swipe(farm, outline(farm, "pit"), 0, -50, "touchCancel")
        assert middle(outline(farm, "pit")) == pytest.approx(pit, abs=1), "a touch that is cut short moves nothing"
        swipe(farm, outline(farm, "pit"), 0, -50)
        expect_said(farm, re.compile(r"Moved the pit [\d.]+ ft south"))
        assert middle(outline(farm, "new barn")) == pytest.approx(barn, abs=1), "the map itself stays"
        swipe(farm, farm.locator(".turn-handle"), 0, 30)
        expect_said(farm, "Turned the pit")
        outline(farm, "old barn").tap()
        expect(outline(farm, "old barn")).to_have_class(re.compile("selected"))
        swipe(farm, outline(farm, "old barn"), -20, 0)
        expect_said(farm, re.compile(r"Moved the old barn [\d.]+ ft west"))
        unfold(farm, "Wells, homes")
        farm.get_by_label("What is it called?").fill("Yard well")
        press(farm, "Pick on the map")
        expect_said(farm, "its place")
        farm.locator("#map").tap(position={"x": 120, "y": 120})
        expect_said(farm, "Placed Yard well")


def test_the_handle_turns_a_structure_and_its_corners_can_be_dragged(farm):
    (x, y), handle = middle(outline(farm, "new barn")), farm.locator(".turn-handle")
    drag(farm, handle, x - middle(handle)[0], middle(handle)[1] - y - 70)
    expect_said(farm, "Turned the new barn")
    assert float(farm.get_by_label("Bearing").input_value()) % 179 <= 1
    expect(farm.get_by_label("Size", exact=True)).to_have_value("360 x 120 ft")
    unfold(farm, "More")
    press(farm, "Drag them")
    drag(farm, farm.locator(".marker-icon:not(.marker-icon-middle)").first, 15, 15)
    press(farm, "Finish")
    expect_said(farm, "Changed the outline of the new barn")
    expect(farm.get_by_label("Size", exact=True)).to_have_value("")


def test_the_keyboard_does_what_the_pointer_does(farm, faults):
    outline(farm, "pit").focus()
    for key in ("ArrowDown", "ArrowDown", "Shift+ArrowUp"):
        farm.keyboard.press(key)
    expect(farm.locator("#review")).to_contain_text("The pit is 259 ft")
    farm.keyboard.press("]")
    expect(farm.get_by_label("Bearing")).to_have_value("94.3")
    expect(outline(farm, "pit")).to_be_focused()

    size = farm.get_by_label("Size", exact=True)
    size.fill("300 x wide")
    size.press("Enter")
    expect(size).to_have_accessible_description(re.compile("wide"))
    expect(size).to_have_value("300 x wide")
    assert_accessible(farm)
    forgive(faults, 422)
    size.fill("280x200'")
    size.press("Tab")
    expect(size).to_have_value("280 x 200 ft")


def test_a_save_from_another_page_is_never_overwritten(farm, context, faults):
    other = context.new_page()
    other.goto(farm.url)
    other.get_by_role("button", name=re.compile(r"^Apply ?: Move the pit")).click()
    expect_said(other, "Made a fix")
    farm.get_by_label("Move, ft").fill("70")
    farm.get_by_label("Toward").select_option("West")
    press(farm, "Move")
    expect_said(farm, "Your change was not saved")
    expect(farm.locator("#review-failures")).to_contain_text(BARN_FAILS)
    expect(farm.locator("#review-failures")).not_to_contain_text("The pit")
    forgive(faults, 409)
    press(farm, "Make my change again")
    expect(farm.locator("#review h2")).to_have_text("Meets")


def test_a_road_is_overridden_with_a_reason_and_a_name_stays_text(farm):
    unfold(farm, "Wells, homes")
    farm.get_by_label("Correct one that the layer has wrong").select_option("roads|HILLSIDE RD")
    farm.get_by_label("Reason").fill("Discontinued in 2024")
    press(farm, "Correct the map")
    expect(farm.locator("#overrides-group")).to_contain_text("Discontinued in 2024")
    expect(farm.locator("#review")).not_to_contain_text(BARN_FAILS)

    name = "<img src=x> Run"
    farm.get_by_label("Place what the map lacks").select_option("Navigable stream")
    farm.get_by_label("What is it called?").fill(name)
    press(farm, "Pick on the map")
    expect_said(farm, "Click points along it")
    click_around(farm, middle(farm.locator("#map")), (-250, -60), (-150, -100), (-50, -120))
    press(farm, "Finish")
    expect(farm.locator("span.navigable_stream_name", has_text=name)).to_have_count(1)
    assert_accessible(farm)


def test_the_pages_fit_a_phone(farm):
    farm.set_viewport_size(PHONE)
    for link in (None, "All fixes", "Screen the county"):
        if link:
            farm.get_by_role("link", name=link).click()
            farm.locator("img.picture").wait_for(timeout=120_000)  # a screening first starts its worker
            expect(farm.locator("img.picture")).not_to_have_js_property("naturalWidth", 0)
        assert_fits(farm)
        assert_accessible(farm)


@pytest.fixture
def tiles():
    """A tile server on this machine, with the paths that it was asked for."""
    asked = []

    class Tiles(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            if self.path.startswith("/gone/"):
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", "image/svg+xml")
            self.end_headers()
            self.wfile.write(b'<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256"/>')

        def log_message(self, *words):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Tiles) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_imagery_is_off_until_the_office_sets_it(farm, demo, tiles):
    (origin, asked), address = tiles, farm.url

    def set_imagery(tile_address):
        farm.goto(f"{demo}/maps/imagery/")
        farm.get_by_label("Tile address").fill(tile_address)
        farm.get_by_label("Credit").fill("<b>Mock</b> flight")
        assert_accessible(farm)
        press(farm, "Save")
        farm.goto(address)

    expect(farm.locator(".leaflet-tile")).to_have_count(0)
    set_imagery(origin + "/{z}/{x}/{y}.svg")
    expect(farm.locator(".leaflet-tile-loaded").first).to_be_attached()
    expect(farm.locator(".leaflet-control-attribution")).to_have_text("<b>Mock</b> flight")
    assert all(re.fullmatch(r"/1\d/\d+/\d+\.svg", path) for path in asked)
    farm.get_by_label("Imagery").uncheck()
    expect(farm.locator(".leaflet-tile")).to_have_count(0)
    expect(farm.locator("#imagery-failed")).to_be_hidden()
    set_imagery(origin + "/gone/{z}/{x}/{y}.svg")
    expect(farm.locator("#imagery-failed")).to_contain_text(f"did not load from {origin}", use_inner_text=True)
    expect(farm.locator("#imagery-failed")).to_be_visible()
    expect(farm.locator("#map.on-imagery")).to_have_count(0)
    set_imagery("")
    expect(farm.get_by_label("Imagery")).to_have_count(0)


def test_enlarging_an_existing_barn_asks_whether_it_is_planned_work(farm):
    farm.locator("#tools .choice", has_text="old barn").click()
    expect(farm.locator("#shape-form [name=id]")).to_have_value("old barn")
    farm.get_by_label("Size", exact=True).fill("300 x 150 ft")
    farm.keyboard.press("Enter")
    question = farm.get_by_role("region", name="The change to the old barn")
    expect(question).to_be_in_viewport()
    assert_accessible(farm)
    press(farm, "Planned work: it will be changed")
    expect_said(farm, "now listed as altered")
    expect(question).to_have_count(0)


def test_an_outline_is_kept_only_once_the_question_about_it_is_answered(farm, faults):
    unfold(farm, "Add a structure")
    farm.locator("#add-id").fill("shed")
    farm.locator("#add-status").select_option("altered")
    farm.locator("#add-size").fill("60 x 40")
    press(farm, "Add to the map")
    expect_said(farm, "Added shed")
    farm.locator(".inspector summary").click()
    for answer, said in (("Cancel", "Nothing was changed."), ("Yes, all of it stands today", "Kept the outline")):
        press(farm, "Keep as the outline before")
        expect(farm.locator("#asked")).to_be_in_viewport()
        assert_accessible(farm)
        press(farm, answer)
        expect_said(farm, said)
        expect(farm.locator("#asked")).to_have_count(0)
    forgive(faults, 422)
