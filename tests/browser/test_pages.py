from tests.browser.harness import assert_accessible


def test_the_first_page_is_accessible(page, office):
    page.goto(office)
    assert_accessible(page)
