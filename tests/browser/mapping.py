"""Working the map as a person does, with the pointer and the forms."""

from playwright.sync_api import expect

from barnsite.files.examples import EXAMPLES

HILLSIDE = EXAMPLES / "hillside"


def open_map(page):
    page.get_by_role("link", name="Map", exact=True).click()
    page.locator("#workbench:not([inert])").wait_for()


def outline(page, name):
    return page.get_by_role("button", name=f"{name}, on the map")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def hold_and_move(page, locator, east, north):
    """By so many pixels. The button stays down."""
    x, y = middle(locator)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + east, y - north, steps=6)


def drag(page, locator, east, north):
    hold_and_move(page, locator, east, north)
    page.mouse.up()


def swipe(page, locator, east, north, ending="touchEnd"):
    """A drag with one finger, which Playwright itself cannot make. Chromium ignores one of 15 pixels or less."""
    (x, y), screen = middle(locator), page.context.new_cdp_session(page)
    for step in range(7):
        finger = {"x": x + east * step / 6, "y": y - north * step / 6}
        screen.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [finger]}
        )
    screen.send("Input.dispatchTouchEvent", {"type": ending, "touchPoints": []})


def click_around(page, centre, *offsets):
    for east, north in offsets:
        page.mouse.move(centre[0] + east, centre[1] - north, steps=2)
        page.mouse.click(centre[0] + east, centre[1] - north)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def unfold(page, heading):
    page.locator("#tools summary", has_text=heading).click()


def expect_said(page, words):
    expect(page.locator("#said")).to_contain_text(words)
