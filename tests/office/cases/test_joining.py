"""Joining two people's changes loses nothing that only one of them changed."""

import random
from copy import deepcopy

import pytest

from barnsite.office.joining import JoinError, joined
from barnsite.office.paths import HeldAnswer
from tests.office.pages import Page, text_of

AL, BEA, CY = ({"name": name, "consent": True} for name in ("Al Roe", "Bea Sand", "Cy Torp"))
REFUSING = BEA | {"consent": False}
OWNERS = "nutrients.landowners"


def some_rows(chance):
    """`tag` follows a row through the test. Some have no name, and some share one."""
    names = ({}, {"name": "twin"}, *({"name": f"name {at}"} for at in range(6)))
    return [{"tag": f"row {at}", "a": f"a {at}"} | chance.choice(names) for at in range(chance.randrange(5))]


def edited(rows, chance, side):
    """Each side has a key of its own, and the other side leaves that alone."""
    rows = deepcopy(rows)
    for turn in range(chance.randint(1, 3)):
        act, word = chance.choice(("add", "add named", "remove", "answer", "answer", "rename")), f"{side} {turn}"
        if act.startswith("add") or not rows:
            rows.append({"tag": word} | ({"name": word} if act == "add named" else {}))
        elif act == "remove":
            del rows[chance.randrange(len(rows))]
        else:
            chance.choice(rows)[side if act == "answer" else "name"] = word
    return rows


def answers(rows):
    return {(row["tag"], key): value for row in rows for key, value in row.items()}


@pytest.mark.parametrize("seed", range(5))
def test_what_only_one_side_changed_survives_or_the_join_is_refused(seed):
    chance, refused, rounds = random.Random(seed), 0, 1000
    for _ in range(rounds):
        base = some_rows(chance)
        sides = base, edited(base, chance, "mine"), edited(base, chance, "theirs")
        try:
            result = joined(*({"rows": rows} if rows else {} for rows in sides)).get("rows", [])
        except JoinError:
            refused += 1
            continue
        was, mine, theirs = map(answers, sides)
        expected = {key: (theirs if mine.get(key) == was.get(key) else mine).get(key) for key in was | mine | theirs}
        assert answers(result) == {key: value for key, value in expected.items() if value}, sides
        assert len(result) == len({row["tag"] for row in result}), sides
    assert refused < rounds / 3


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "expected"),
    [
        ([AL, BEA, {}], [AL, BEA, CY], [AL, REFUSING, {}], [AL, REFUSING, CY]),
        ([AL, BEA], [AL, BEA, {}], [AL, REFUSING], [AL, REFUSING, {}]),
        (None, [AL], [BEA], [BEA, AL]),
        ([AL], None, [AL, BEA], [BEA]),
        ([AL], [AL, {"name": "Bea Sand", "address": "Elm"}], [AL, REFUSING], [AL, REFUSING | {"address": "Elm"}]),
        ("1", HeldAnswer("x", "No.").stored, "2", HeldAnswer("x", "No.").stored),
        (["may"], ["june"], ["april"], ["june"]),
    ],
)
def test_these_are_joined(base, mine, theirs, expected):
    assert joined(base, mine, theirs) == expected


@pytest.mark.parametrize(
    ("base", "one", "other"),
    [
        ([AL, BEA], [AL], [AL, REFUSING]),
        ([BEA], "none", [REFUSING]),
        (BEA, None, REFUSING),
        ([{"name": "Al Roe"}], [AL], [{"name": "Di Ulm"}]),
    ],
)
def test_a_change_to_what_the_other_took_away_is_refused(base, one, other):
    for mine, theirs in ((one, other), (other, one)):
        with pytest.raises(JoinError):
            joined(base, mine, theirs)


@pytest.fixture
def overtaken(new_case, post):
    """Presses buttons on a page from before Bea's refusal was saved, and then joins what that page shows."""

    def join(*presses):
        case, fields = new_case(nutrients={"landowners": [AL, BEA, CY]}), {"base": 1}
        post(case, "application/fields/", {f"{OWNERS}.1.consent": "no"})
        for press in presses:
            fields = Page(post(case, "application/fields/", fields | press).text).fields
        return case, post(case, "application/fields/", fields | {"join": 2})

    return join


@pytest.mark.parametrize(
    ("presses", "owners"),
    [
        ([{"add": OWNERS}], [AL, REFUSING, CY, {}]),
        ([{"add": OWNERS}, {f"{OWNERS}.3.name": "Di", "add": OWNERS}], [AL, REFUSING, CY, {"name": "Di"}, {}]),
        ([{"remove": f"{OWNERS}.0"}], [REFUSING, CY]),
    ],
)
def test_rows_that_are_added_or_removed_on_a_stale_page_are_joined(overtaken, saved, presses, owners):
    case, _ = overtaken(*presses)
    assert saved(case)["nutrients"]["landowners"] == owners


def test_a_refused_join_saves_nothing_and_says_why(overtaken, saved):
    case, response = overtaken({"remove": f"{OWNERS}.1"})
    assert (response.status_code, saved(case)["nutrients"]["landowners"]) == (409, [AL, REFUSING, CY])
    assert "cannot be added to theirs" in text_of(response)
