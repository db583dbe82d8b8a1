"""The mutation tool makes the mutants that it says, and says where they are."""

import runpy
from decimal import Decimal
from pathlib import Path

from tests.support import ROOT
from tools.mutate.comparisons import comparison_mutants
from tools.mutate.law_data import law_mutants

RULE = '''"""A rule."""
def within(feet):
    return 0 < feet <= min(350, 500)
'''


def test_each_comparison_goes_to_its_neighbor_and_its_opposite(tmp_path):
    def answers(mutant):
        path = tmp_path / "rule.py"
        path.write_text(RULE, "utf-8")
        mutants = {mutant.change: mutant for mutant in comparison_mutants(path)}
        assert len(mutants) == 5
        if mutant:
            mutants[f"within: {mutant}"].apply()
        return list(filter(runpy.run_path(path)["within"], map(Decimal, (0, 1, 350, 351))))

    assert answers(None) == [1, 350]
    assert answers("0 < feet to <=") == [0, 1, 350]
    assert answers("0 < feet to >=") == [0]
    assert answers("feet <= min(350, 500) to <") == [1]
    assert answers("feet <= min(350, 500) to >") == [351]
    assert answers("min(350, 500) to max") == [1, 350, 351]


def test_a_legal_value_moves_by_its_last_digit_and_is_found_at_its_line(monkeypatch):
    monkeypatch.chdir(ROOT)
    mutants = {mutant.change: mutant for mutant in law_mutants()}
    for change, line in [
        ("storage_setback: value to 349", "value = 350"),
        ("storage_setback: comparator to more_than", 'comparator = "at_least"'),
        ("old_storage_date: value to 2006-04-30", "value = 2006-05-01"),
        ("wind.W: value to 1.4", "W = 1.3"),
        ("separation_low.0-99: end to 100", "0-99 = 505"),
        ("flat_rate.stripcropping (2024-06-01): value to 13.51", "value = 13.50"),
        ("flat_rate.cover_crop: until to 2024-06-01", "until = 2024-05-31"),
    ]:
        assert Path(mutants[change].path).read_text("utf-8").splitlines()[mutants[change].line - 1] == line
