import zipfile

from playwright.sync_api import expect

from tests.browser.harness import PHONE, assert_accessible, assert_fits, forgive

PASSWORD, TEMPORARY = "quiet meadow lantern", "only until tomorrow"


def send(page, button, fields):
    for label, text in fields.items():
        page.get_by_label(label, exact=True).fill(text)
    assert_accessible(page)
    page.get_by_role("button", name=button).click()


def choose(page, menu, entry):
    page.get_by_role("banner").get_by_role("button", name=menu).click()
    page.get_by_role("banner").get_by_text(entry, exact=True).click()


def test_an_office_gets_its_accounts(page, office, faults):
    page.goto(office)
    choose(page, "Office", "Staff")
    page.get_by_role("link", name="Make the first account").click()
    send(page, "Make the account", {"Name": "Pat Lee", "Password": PASSWORD, "Password, again": PASSWORD})
    page.get_by_role("link", name="Add an account").click()
    page.get_by_label("Read-only").check()
    twice = {"Temporary password": TEMPORARY, "Temporary password, again": TEMPORARY}
    send(page, "Make the account", {"Name": "Auditor"} | twice)
    expect(page.get_by_role("row", name="Auditor")).to_contain_text("Temporary password")

    choose(page, "Pat Lee", "Backup")
    with page.expect_download() as download:
        send(page, "Download a backup", {})
    with zipfile.ZipFile(download.value.path()) as archive:
        assert "office.sqlite3" in archive.namelist()
    choose(page, "Pat Lee", "Sign out")

    page.set_viewport_size(PHONE)
    send(page, "Sign in", {"Name": "auditor", "Password": TEMPORARY})
    twice = {"New password": PASSWORD, "New password, again": PASSWORD}
    send(page, "Change the password", {"Present password": TEMPORARY} | twice)
    choose(page, "Auditor", "Change log")
    expect(page.get_by_role("row", name="Account Auditor, as read-only")).to_contain_text("Pat Lee")
    assert_accessible(page)
    assert_fits(page)
    page.goto(f"{office}/office/staff/")
    expect(page.get_by_role("heading", name="This is not open to you")).to_be_visible()
    forgive(faults, 403)
