"""Takes the README's picture of the sample office: `python -m tools.screenshot`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.browser.harness import LAPTOP, find_chromium, running_office

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "office.png"


def main() -> None:
    with (
        TemporaryDirectory() as scratch,
        running_office(Path(scratch, "demo"), "--demo") as address,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=["--disable-lcd-text"])
        page = browser.new_page(viewport=LAPTOP)
        page.goto(f"{address}/cases/")
        page.get_by_role("link", name="Hillside Farm").click()
        page.get_by_role("link", name="Map", exact=True).click()
        page.locator('button[data-select="structure|pit"]').click()
        expect(page.locator(".inspector")).to_contain_text("350 ft", timeout=30_000)
        expect(page.locator("path.ghost")).to_be_visible(timeout=30_000)
        page.mouse.move(0, 0)
        page.screenshot(path=PICTURE)
    print(f"Wrote {PICTURE}, of {PICTURE.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
