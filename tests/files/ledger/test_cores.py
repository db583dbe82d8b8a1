"""Sharing a large county among processes changes nothing that the ledger says."""

from datetime import date

import pytest

from barnsite.core.errors import InputError
from barnsite.costshare.ledger import ContractInLedger
from barnsite.files.ledger import cores, gathering
from barnsite.files.ledger.gathering import read_records

DAY = date(2026, 12, 1)
HEADINGS = "Contract,Landowner,Practice,Signed,Fund,Eligible cost,Award"
SOUND, TOO_HIGH, LATER = ("3/19/2026,Bond,1000,700", "3/19/2026,Bond,1000,950", "12/19/2026,Bond,1000,700")


def county(folder, *ends):
    path = folder / "county.csv"
    path.write_text("\n".join([HEADINGS, *(f"C-{n},Farm {n},Roof,{end}" for n, end in enumerate(ends))]))
    return path


def replayed(path, processes, monkeypatch):
    monkeypatch.setattr(gathering, "processes_for", lambda contracts: processes)
    return list(read_records([path]).replayed(DAY))


@pytest.mark.parametrize(
    ("machine", "contracts", "expected"),
    [(2, 1_999, 0), (2, 2_000, 2), (16, 9_000, 3), (1, 9_000, 0), (None, 9_000, 0)],
)
def test_only_a_large_county_on_several_cores_is_shared(machine, contracts, expected, monkeypatch):
    monkeypatch.setattr(cores.os, "cpu_count", lambda: machine)
    assert cores.processes_for(contracts) == expected


def test_other_processes_answer_for_the_sound_contracts_alone(tmp_path):
    sources = read_records([county(tmp_path, SOUND, TOO_HIGH, LATER, SOUND)]).spreadsheet.contracts()
    answered = [isinstance(each, ContractInLedger) for each in cores.first_passed(sources, DAY, 1)]
    assert answered == [True, False, False, True]


def test_each_contract_keeps_its_place_and_its_flags(tmp_path, monkeypatch):
    monkeypatch.setattr(cores, "_BATCHES_AHEAD", 1)
    path = county(tmp_path, *[SOUND, TOO_HIGH, LATER] * 40)
    shared = replayed(path, 2, monkeypatch)
    assert [(it.number, bool(it.flags)) for it in shared] == [(f"C-{n}", n % 3 == 1) for n in range(120)]
    assert shared == replayed(path, 0, monkeypatch)


def test_bad_cells_are_all_refused_at_their_places(tmp_path, monkeypatch):
    path = county(tmp_path, SOUND, "3/19/2026,Bond,much,700", SOUND, "3/19/2026,Bond,1000,some")
    refusals = []
    for processes in (1, 0):
        with pytest.raises(InputError) as refusal:
            replayed(path, processes, monkeypatch)
        refusals.append([(problem.where, problem.message) for problem in refusal.value.problems])
    assert len(refusals[0]) == 2
    assert refusals[0] == refusals[1]


@pytest.mark.parametrize("step", ["__init__", "submit"])
def test_a_machine_that_starts_no_process_still_gives_the_ledger(step, tmp_path, monkeypatch):
    def refuse(*arguments):
        raise OSError

    monkeypatch.setattr(cores.ProcessPoolExecutor, step, refuse)
    assert [bool(it.flags) for it in replayed(county(tmp_path, SOUND, TOO_HIGH), 2, monkeypatch)] == [False, True]
