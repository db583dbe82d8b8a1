"""Everything that is typed into a box of several values is used, or refused with the cause."""

import pytest
from django.http import QueryDict
from hypothesis import example, given
from hypothesis import strategies as st

from barnsite.office.assessing import assess
from barnsite.office.forms.document import DocumentForm
from barnsite.office.forms.splitting import as_typed, pairs_in
from barnsite.office.paths import field_name, value_at, with_value
from tests.support import FARM, TODAY, TOWN, outcome, structure

LINE = ("structures", 0, "distances_ft", "property_line")
APPLICATION = FARM | {"ordinance": [TOWN], "structures": [structure("housing", id="barn")]}
ORDINANCE = {"format": "barnsite-ordinance/1"} | TOWN


def form_of(data, path):
    return DocumentForm("ordinance" if data is ORDINANCE else "application", data, [path[-1]], at=path[:-1])


def typing(text, path=LINE, data=APPLICATION):
    post = QueryDict(mutable=True)
    post.setlist(field_name(path), text if isinstance(text, list) else [text])
    return assess(form_of(data, path).read(post), TODAY)


@pytest.mark.parametrize(
    "text",
    [
        "north: 40; east: 300",
        "north: 40, east: 300",
        "north:40,east:300",
        "north: 40 and east: 300",
        "north: 40 ft, and east: 1,300 ft.",
        "north: 40\neast: 300",
        "north: 40 east: 300",
        "north: 40 ft east: 300 ft",
        "north = 40 / east = 300",
        "{north: 40, east: 300}",
        "north, with Olson and Sons: 40, 123 Main St: 300,",
        'north: 40, "Highway 14 east": 300',
    ],
)
def test_the_nearer_line_fails_however_the_two_are_set_apart(text):
    assessment = typing(text)
    assert (assessment.problems, len(value_at(assessment.data, LINE))) == ((), 2)
    assert outcome(assessment.review, "ATCP 51.12(1)") == "fails"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("north: 40; North: 300", '"North" is given twice'),
        ("north 40, east: 300", "holds a figure that would not be counted"),
        ("north 40 east: 300", "holds a figure that would not be counted"),
        ("north: 400, 40, east: 300", "holds a figure that would not be counted"),
        ("40; east: 300", '"40" needs a name'),
        (": 40; east: 300", '"40" needs a name'),
        ("north: 40east: 300", "not clear where one pair ends"),
        ("north: 400 and 40", "several figures"),
        ("40, 300", "several figures"),
        ("40 300", "one figure or several"),
        ("40,300", "one figure or several"),
    ],
)
def test_what_can_be_read_two_ways_is_refused_and_kept_as_typed(text, cause):
    assessment = typing(text)
    assert assessment.verdict == "unreadable"
    assert [(problem.path, cause in problem.reason) for problem in assessment.problems] == [(LINE, True)]
    assert form_of(assessment.data, LINE).root.children[0].text == text


@pytest.mark.parametrize(("text", "expected"), [("review: 750, hearing: 500", "fails"), ("review: $1,000", "meets")])
def test_every_fee_is_added_up(text, expected):
    assert outcome(typing(text, ("fees_usd",), ORDINANCE).review, "ATCP 51.30(4)(a)") == expected


def test_pairs_that_the_first_release_ran_together_are_refused_until_the_page_is_saved():
    stored = with_value(APPLICATION, LINE, {"north: 40, east": "300"})
    assert assess(stored, TODAY).verdict == "unreadable"
    shown = form_of(stored, LINE).root.children[0].text
    assert value_at(typing(shown, data=stored).data, LINE) == {"north": "40", "east": "300"}


def test_a_list_is_split_at_commas_only_where_they_cannot_be_part_of_an_item():
    multipliers, members = ("structures", 0, "odor", "multipliers"), ("odor", "clusters", 0, "structures")
    assert value_at(typing("0.5, 0.8 and 0.9", multipliers).data, multipliers) == ["0.5", "0.8", "0.9"]
    farm = APPLICATION | {"structures": [structure("housing", id=name) for name in ("cow", "calf", "cow and calf")]}
    for text, names in {"calf, cow": ["calf", "cow"], "cow and calf; cow": ["cow and calf", "cow"]}.items():
        assert value_at(typing(text, members, farm).data, members) == names


def test_none_ticked_beside_a_practice_is_refused():
    practices = ("structures", 0, "odor", "practices")
    assessment = typing(["windbreak", "none"], practices, with_value(APPLICATION, practices, ["windbreak"]))
    assert "None is ticked together with others" in assessment.problems[0].reason


NAMES = st.sampled_from(["north", "North", "east line", "well 2", "123 Main St", "south, with Lee", "Ott and Sons"])
FIGURES = st.integers(0, 9_999).flatmap(
    lambda feet: st.sampled_from([f"{feet}", f"{feet:,}", f"{feet:,} ft", f"{feet}'", f"{feet}.5"])
)
COLONS = st.sampled_from([": ", ":", " = ", " ", " - "])
MARKS = st.sampled_from(["; ", ";", ", ", ",", "\n", " and ", ", and ", " & ", " / ", " "])


@given(st.lists(st.tuples(NAMES, COLONS, FIGURES, MARKS), min_size=1, max_size=4))
@example([("north", ": ", "4", ","), ("123 Main St", ": ", "300", "; ")])
@example([("north", " ", "40", ","), ("123 Main St", ": ", "300", "; ")])
def test_every_typed_pair_is_used_or_the_answer_is_refused(pairs):
    text = "".join(part for pair in pairs for part in pair).removesuffix(pairs[-1][-1])
    assessment = typing(text)
    if not assessment.problems:
        assert list(value_at(assessment.data, LINE).values()) == [figure for _, _, figure, _ in pairs], text


@given(st.dictionaries(st.sampled_from(["Hwy 14 east", "lot: A", "a; b", "north, with Lee", "no. 7", "12"]), FIGURES))
def test_pairs_are_read_back_as_the_form_shows_them(pairs):
    assert (pairs_in("; ".join(f"{as_typed(name)}: {figure}" for name, figure in pairs.items())) or {}) == pairs
