"""A dairy and a hog farm, each from the first page to its packet, with every answer counted."""

import re

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.harness import PHONE, assert_accessible, assert_fits, forgive

MOST_ANSWERS = 30
AS_ASSUMED = "Meets, if the ordinance keeps to the state's limits"


class Farmer:
    """Each field that is filled and each choice that is made counts as an answer. Next does not."""

    def __init__(self, page, office):
        self.page, self.answers = page, 0
        page.goto(office)

    def press(self, button):
        self.answers += 1
        self._send(button)

    def choose(self, title, option):
        self._at(title).get_by_role("radio", name=re.compile(f"^{re.escape(option)}")).check()
        self.answers += 1
        self._send("Next")

    def fill(self, title, **answers):
        """Each keyword is a word or two of a field's label."""
        form = self._at(title)
        for label, answer in answers.items():
            field = form.get_by_label(re.compile(label.replace("_", ".*"), re.IGNORECASE)).first
            if answer is True:
                field.check()
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(answer)
            else:
                field.fill(str(answer))
        self.answers += len(answers)
        self._send("Next")

    def packet(self, name):
        """What follows the verdict is not counted."""
        self.page.get_by_role("link", name="Name the farm").click()
        self.page.get_by_label("What is the farm called?").fill(name)
        self._send("Next")
        self.page.get_by_role("link", name="Go to the packet").click()
        with self.page.expect_download() as saved:
            self.page.get_by_role("link", name="Download the packet").click()
        return " ".join(" ".join(each.extract_text() for each in PdfReader(saved.value.path()).pages).split())

    def _at(self, title):
        form = self.page.locator("#questions")
        expect(form.locator("h2")).to_contain_text(title)
        return form

    def _send(self, button):
        assert_fits(self.page)
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=button).click()


def test_a_dairy_reaches_its_packet(page, faults, office):
    farmer = Farmer(page, office)
    farmer.press("A dairy expansion")
    assert_accessible(page)
    farmer.press("These are right")
    farmer.fill("The animals", dairy_cows=560, heifers_800=120, dairy_calves=90)
    farmer.choose("The local ordinance", "I have not read it")
    farmer.choose("Earlier approval", "No, never")
    farmer.fill("The earlier animals", dairy_cows=300, heifers_800=70, dairy_calves=50)
    expect(page.locator("#review")).to_contain_text("Adding 20% gives 507 + 101.4 = 608.4")
    farmer.choose("DNR's permit", "No")
    assert_accessible(page)
    farmer.choose("Your certification", "Yes")
    farmer.fill("The age of the existing structures", newest=2001)
    farmer.fill("The new pit: lines and roads", line=455, road=890)
    farmer.choose("Storm water", "No")
    farmer.choose("The certification of manure storage", "A professional engineer")
    farmer.choose("The two required plans", "Yes")
    farmer.fill("a private well", nearest=300)
    farmer.fill("a community well", nearest="none")
    farmer.fill("The new barn: lines and roads", line=380, road=420)
    farmer.fill("The new pit: its size", brim_full="4,500,000", area="60,000")
    farmer.fill("The old pit: its size", brim_full="1,500,000 gal", area="24,000")
    farmer.choose("The nutrient management checklist", "Yes, from my nutrient planner")
    farmer.choose("The old pit: what is certified", "Paragraph (c)")
    farmer.fill("The storage that is needed", manure="4,200,000 gal")

    expect(page.locator("#result-title")).to_have_text(AS_ASSUMED)
    assert farmer.answers <= MOST_ANSWERS
    expect(page.locator("#for-the-clerk")).to_contain_text("What is the setback from roads")
    assert_accessible(page)
    packet = farmer.packet("Ridge Road Dairy")
    assert "Ridge Road Dairy" in packet
    assert "934" in packet  # 560 x 1.4 + 120 x 1.1 + 90 x 0.2
    assert "Meets, if the ordinance keeps to" in packet


def test_a_hog_farm_reaches_its_packet_on_a_phone(page, faults, office):
    page.set_viewport_size(PHONE)
    farmer = Farmer(page, office)
    farmer.press("A hog barn over its pit")
    farmer.choose("New or expanded", "No")
    farmer.press("These are right")
    farmer.fill("The animals", pigs_55="24oo")
    expect(page.get_by_label("Pigs, 55 lb")).to_have_accessible_description(re.compile("24oo"))
    forgive(faults, 422)
    farmer.fill("The animals", pigs_55=2400)
    farmer.choose("The local ordinance", "I have not read it")
    farmer.choose("DNR's permit", "No")
    farmer.choose("Your certification", "Yes")
    farmer.fill("The new barn with its pit: lines and roads", line=240, road=1800)
    page.go_back()
    expect(page.get_by_label("public road")).to_have_value("1800")
    farmer.fill("The new barn with its pit: lines and roads", road=180)
    farmer.fill("wells", private_well=160, community_well="none")
    farmer.choose("The two required plans", "Yes")
    farmer.choose("The nutrient management checklist", "Yes, from my nutrient planner")
    farmer.choose("The certification of manure storage", "A professional engineer")
    farmer.fill("its size", brim_full="1,150,000 gal")
    farmer.fill("The storage that is needed", manure="950,000 gal")
    farmer.press("I have no such figure")
    farmer.fill("the nearest neighbor", neighbor=1900)
    assert_accessible(page)
    farmer.fill("its odor", describes="pork_finishing_slatted", none=True)
    farmer.fill("The new barn: its area", area="19,700")
    farmer.fill("The neighborhood", direction="SW", density="low")

    expect(page.locator("#result-title")).to_contain_text(re.compile(f"^{AS_ASSUMED} and these \\d figures"))
    assert farmer.answers <= MOST_ANSWERS
    expect(page.locator("#review-failures")).to_have_count(0)

    page.get_by_role("link", name="Open the sheet").click()
    expect(page.get_by_label("Checked by")).to_be_visible()
    page.go_back()
    packet = farmer.packet("Quarry Road Finishing")
    assert "Quarry Road Finishing" in packet
    assert "960" in packet  # 2,400 x 0.4
    assert "Meets, if the ordinance keeps to" in packet
