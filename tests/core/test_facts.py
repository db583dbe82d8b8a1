import itertools
from decimal import Decimal

import pytest

from barnsite.core.facts import all_of, any_of, not_, unknown

A, B = unknown("a", "A?"), unknown("b", "B?")


def keys(result):
    return [need.key for need in result.needs]


def test_an_unknown_cannot_be_read_as_no():
    with pytest.raises(TypeError, match="neither true nor false"):
        bool(A)


def test_arithmetic_gathers_what_is_missing():
    assert keys((Decimal(2) * A - 1) / B + A) == ["a", "b"]


@pytest.mark.parametrize(("ours", "theirs"), [(all_of, all), (any_of, any)])
@pytest.mark.parametrize("truths", list(itertools.product([True, False, A], repeat=3)))
def test_logic_is_known_exactly_when_every_completion_agrees(ours, theirs, truths):
    completions = itertools.product(*([True, False] if truth is A else [truth] for truth in truths))
    answers = {theirs(completion) for completion in completions}
    assert ours(*truths) == (answers.pop() if len(answers) == 1 else A)


def test_negation():
    assert (not_(True), not_(False), not_(A)) == (False, True, A)
