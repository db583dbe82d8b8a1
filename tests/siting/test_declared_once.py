"""The law's data decides: which rules are in force, and whether a structure may stand at exactly its setback."""

import sys
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from barnsite.api import check
from barnsite.files.disk import Folder
from barnsite.files.documents.loading import load_data
from barnsite.law import in_force
from barnsite.law.books import book
from barnsite.law.registry import Registry
from barnsite.planner.setbacks import setbacks_for
from barnsite.review.measure.reach import reach_of
from barnsite.siting.farm import law_for
from barnsite.siting.review import farm_of
from tests.support import FARM, ROOT, TODAY, farm, merged, outcome, structure

EXAMPLES = ["dairy/typed.yaml", "hogs/farm.yaml", "case/decided.yaml", "case/deficient.yaml", "case/town.yaml"]


def reviews():
    return [check(ROOT / "examples" / name, as_of=date(2026, 12, 1)) for name in EXAMPLES]


@pytest.fixture
def amend(monkeypatch):
    """Changes entries of the law, each to a copy with other fields or, for None, to one that is not in force."""
    real = in_force._in_force

    def amend(changes):
        def amended(name, on):
            entries = real(name, on).items()
            return {id_: replace(e, **changes.get(id_, {})) for id_, e in entries if changes.get(id_, {}) is not None}

        monkeypatch.setattr(in_force, "_in_force", amended)

    return amend


def registered():
    reviews()
    modules = [module for name, module in sys.modules.items() if name.startswith("barnsite.siting")]
    registries = [value for module in modules for value in vars(module).values() if isinstance(value, Registry)]
    return sorted({cite for registry in registries for cite, _ in registry.registered})


def test_every_rule_is_registered_under_a_provision():
    assert set(registered()) <= {provision.cite for provision in book("siting").provisions}


def test_a_rule_that_is_not_in_force_is_skipped(amend):
    # The size of a facility and its need for approval are what every other rule works from.
    for cite in set(registered()) - {"ATCP 51.02(1)", "ATCP 51.04"}:
        amend({cite: None})
        assert [f for review in reviews() for f in review.findings if f.cite == cite] == []


def test_a_repealed_exception_excuses_nothing(amend):
    old = structure(
        "waste_storage", "existing", built_on="1990-01-01", distances_ft={"property_line": 200, "road": 400}
    )
    assert outcome(farm(structures=[old | {"beside": "none"}]), "ATCP 51.12(2)") == "meets"
    amend({"ATCP 51.12(2)(b)": None})
    assert outcome(farm(structures=[old | {"beside": "none"}]), "ATCP 51.12(2)") == "fails"


@pytest.mark.parametrize(
    ("value", "cite", "kind", "distances"),
    [
        ("storage_setback", "ATCP 51.12(2)", "waste_storage", {"property_line": 350, "road": 900}),
        ("local_setback", "ATCP 51.12(1)", "housing", {"property_line": 100, "road": 900}),
        ("private_well.barn", "ATCP 51.12(5)", "housing", {"private_well": 50, "community_well": "none"}),
    ],
)
def test_the_stored_comparator_decides_at_the_limit(amend, value, cite, kind, distances):
    it = structure(kind, distances_ft=distances)
    assert outcome(farm(structures=[it]), cite) == "meets"
    amend({value: {"comparator": "more_than"}})
    assert outcome(farm(structures=[it]), cite) == "fails"


def test_a_changed_setback_reaches_the_rules_the_planner_and_the_measuring(amend):
    amend({"storage_setback": {"amount": Decimal(700)}})
    pit = structure("waste_storage", distances_ft={"property_line": 699, "road": 900})
    assert outcome(farm(structures=[pit]), "ATCP 51.12(2)") == "fails"
    application = load_data(merged(FARM, {"structures": [pit]}), Folder(ROOT)).document
    law = law_for(application, TODAY)
    planned = {each.target: each.feet for each in setbacks_for(farm_of(application, law)[0], application.structures[0])}
    assert (planned["property_line"], reach_of(application, law)["property_line"]) == (700, 700)
