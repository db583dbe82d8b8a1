"""A message on a page names fields by their labels, and the check for raw keys finds what it should."""

import pytest
from django.template import Context, Template

from barnsite.core.messages import choice, in_files, mention
from barnsite.office.paths import field_name
from barnsite.office.references import FieldLinks, worded
from tests.office.pages import raw_keys

DATA = {"structures": [{"id": "barn"}, {"id": "pit no. 2"}]}
MESSAGE = "<b> needs " + mention("open", "“Is it open?”", "structures.pit no. 2.open") + in_files(" (`open`)") + "."
LINKS = FieldLinks(DATA, lambda path: f"/form#{field_name(path)}")


def test_a_reference_is_its_label_and_other_text_stays_text():
    assert worded(MESSAGE) == "&lt;b&gt; needs “Is it open?”."
    assert worded(ValueError("Not a " + choice("well_driller"))) == "Not a well driller"


def test_a_reference_links_to_its_field():
    html = Template("{{ message|worded:links }}").render(Context({"message": MESSAGE, "links": LINKS}))
    assert html == '&lt;b&gt; needs <a href="/form#structures.1.open">“Is it open?”</a>.'


def test_a_reference_takes_the_label_that_the_form_shows():
    assert "needs “Uncovered”." in worded(MESSAGE, FieldLinks(DATA, lambda _: "", lambda _: "Uncovered"))


@pytest.mark.parametrize(
    "key", ["declared_complete", "site.parcels.facility", "status: existing", "odor_number.PFSF", "`barnsite law`"]
)
def test_a_raw_key_is_found(key):
    assert list(raw_keys(f"<p>Give {key} here.</p>")) == [key]
    assert list(raw_keys(f'<p title="{key}"></p>')) == [key]


def test_ordinary_words_and_a_users_own_text_are_no_keys():
    page = '<p id="a_b">See s. 93.90, e.g. my_farm.yaml.</p><p>old_pit</p><input value="a_b"><textarea>a_b</textarea>'
    assert raw_keys(page, sparing=["old_pit"]) == {}
