"""Forgetting facts may open a question, and may never turn an answer into its opposite."""

import copy
import random

import pytest

from barnsite.core.errors import InputError
from barnsite.files.documents.loading import load
from tests.support import ROOT, review_of

FARMS = [load(ROOT / "examples" / name).source.data for name in ("dairy/typed.yaml", "hogs/farm.yaml")]
IDENTITY = {"format", "filed_on", "id", "kind", "name"}


def facts(block):
    """Each block with one of its keys, at any depth."""
    for key, value in block.items() if isinstance(block, dict) else enumerate(block):
        if isinstance(key, str) and key not in IDENTITY:
            yield block, key
        if isinstance(value, dict | list):
            yield from facts(value)


def failures(review):
    return {(f.cite[:10], f.subject) for f in review.findings if f.outcome == "fails" and not f.provisional}


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.parametrize("whole", FARMS, ids=["dairy", "hogs"])
def test_forgetting_facts(whole, seed):
    chance, partial = random.Random(seed), copy.deepcopy(whole)
    for block, key in chance.sample(list(facts(partial)), chance.choice([1, 3, 10, 30])):
        block[key] = None
    known, review = review_of(whole), review_of(partial)
    assert failures(review) <= failures(known)
    assert review.verdict in (known.verdict, "open")
    for finding in review.findings:
        assert bool(finding.needs) is (finding.outcome == "needs_facts")
        assert all(need.key and need.question for need in finding.needs)


def test_a_bare_application_asks_and_fails_nothing():
    review = review_of({"format": "barnsite-application/1"})
    assert {finding.outcome for finding in review.findings} == {"needs_facts"}
    assert review.figures["animal_units"] is review.figures["approval_required"] is None


@pytest.mark.parametrize("seed", range(40))
def test_none_and_zero_anywhere_give_a_review_or_a_clear_refusal(seed):
    chance, data = random.Random(seed), copy.deepcopy(FARMS[seed % 2])
    block, key = chance.choice(list(facts(data)))
    block[key] = chance.choice(["none", 0, [], {}])
    try:
        assert review_of(data).findings
    except InputError as error:
        assert error.problems[0].path
