import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.harness import LAPTOP, find_chromium, running_office, watch

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    # Not for the whole session: Django refuses database calls while Playwright's event loop runs.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(playwright))


@pytest.fixture
def office(tmp_path_factory):
    """The address of an empty office."""
    with running_office(tmp_path_factory.mktemp("office")) as address:
        yield address


@pytest.fixture(scope="package")
def demo(tmp_path_factory):
    """The address of the sample office. The tests share it, so none may depend on what another changes."""
    with running_office(tmp_path_factory.mktemp("demo"), "--demo") as address:
        yield address


@pytest.fixture
def context(browser):
    with browser.new_context(viewport=LAPTOP) as context:
        yield context


@pytest.fixture
def faults(context):
    """What went wrong in the browser. Anything still on this list fails the test."""
    faults = watch(context)
    yield faults
    assert faults == []


@pytest.fixture
def page(context, faults):
    return context.new_page()
