"""Finds or installs Chromium once, so that test processes that run side by side do not each try to."""

from playwright.sync_api import sync_playwright

from tests.browser.harness import find_chromium

with sync_playwright() as playwright:
    print(f"The browser tests use {find_chromium(playwright)}")
