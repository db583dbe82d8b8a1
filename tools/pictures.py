"""Takes the manual's pictures of the sample office: `python -m tools.pictures`, or name some to take only those."""

import io
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from tests.browser.harness import LAPTOP, find_chromium, running_office

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "docs" / "images"
_WINDOW = {"width": 1280, "height": 720}
"""Narrow enough that a picture's words can be read at the width of a guide."""


def follow(page: Page, *links: str) -> None:
    for link in links:
        page.get_by_role("link", name=link).first.click()
        page.wait_for_load_state()


def _map(page: Page) -> None:
    page.set_viewport_size(LAPTOP)
    follow(page, "Cases", "Hillside Farm")
    page.get_by_role("link", name="Map", exact=True).click()
    page.locator('button[data-select="structure|pit"]').click()
    expect(page.locator(".inspector")).to_contain_text("350 ft", timeout=30_000)
    expect(page.locator("path.ghost")).to_be_visible(timeout=30_000)


def _correction(page: Page) -> None:
    page.set_viewport_size(LAPTOP)
    follow(page, "Cases", "Hillside Farm")
    page.get_by_role("link", name="Map", exact=True).click()
    page.locator('button[data-select="structure|old barn"]').click()
    expect(page.locator("#shape-form [name=id]")).to_have_value("old barn", timeout=30_000)
    page.get_by_label("Size", exact=True).fill("300 x 150 ft")
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="The change to the old barn")).to_be_in_viewport(timeout=30_000)
    page.wait_for_load_state("networkidle")


def _import(page: Page) -> None:
    follow(page, "Cost-share", "Import")
    page.locator("input[type=file]").set_input_files(sorted((ROOT / "examples/county/spreadsheet").glob("*.csv")))
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("button", name="Read it again").first).to_be_visible(timeout=30_000)


def _interview(page: Page) -> None:
    page.get_by_role("button", name="A dairy expansion").click()
    page.get_by_role("button", name="These are right").click()
    page.get_by_label("Dairy cows").first.fill("560")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#questions h2")).to_contain_text("ordinance")


def _backup(page: Page) -> None:
    page.get_by_role("button", name="Office").click()
    follow(page, "Backup")


PICTURES: dict[str, Callable[[Page], None] | tuple[str, ...]] = {
    "office": _map,
    "audit": ("Ordinances", "Town of Quarry Creek"),
    "overview": ("Cases", "Quarry Road Finishing"),
    "issue": ("Cases", "Quarry Road Finishing", "the letter of deficiency"),
    "timeline": ("Cases", "Sunrise Valley Dairy", "Timeline"),
    "import": _import,
    "ranking": ("Inquiries", "Ranked list"),
    "contract": ("Cost-share", "Little Valley Jerseys"),
    "funds": ("Cost-share",),
    "first-page": (),
    "packet": ("Cases", "Maple Ridge Dairy", "Packet"),
    "layers": ("Maps",),
    "backup": _backup,
    "correction": _correction,  # these are last, since they change the office
    "interview": _interview,
}
"""What to do before each picture, or which links to follow from the first page."""


def main(names: list[str]) -> None:
    with (
        TemporaryDirectory() as scratch,
        running_office(Path(scratch, "demo"), "--demo") as address,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=["--disable-lcd-text"])
        for name in names or PICTURES:
            page, way = browser.new_page(viewport=_WINDOW), PICTURES[name]
            page.goto(address)
            way(page) if callable(way) else follow(page, *way)
            page.mouse.move(0, 0)
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            picture.quantize(256, Image.Quantize.FASTOCTREE).save(path := FOLDER / f"{name}.png", optimize=True)
            print(f"Wrote {path}, of {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main(sys.argv[1:])
