"""Every row is used or left out with a reason, and the quick way to a contract gives what validating gives."""

import copy
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barnsite.core.errors import InputError
from barnsite.core.money import Money
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.ledger import contract_in_ledger
from barnsite.files.disk import Folder
from barnsite.files.documents.validating import validate
from barnsite.files.ledger.assembling import assembled
from barnsite.files.ledger.gathering import read_records
from barnsite.files.source import Source
from tests.files.ledger.support import SAMPLES

HEADINGS = "Contract,Landowner,Practice,Signed,Fund,Award,Status"
COUNTED = "C-{},Farm,Roof,3/19/2026,Bond,100,"
NOISE = [
    *("", ",,,", HEADINGS, "Updated 12/1/26", "Bond", "Total,,,,,700,", "Remaining,,,,,5,", ",Owed to Farm Z,,,,9,"),
    *(
        "V-{},Farm,Roof,3/19/2026,Bond,100,Void",
        "W-{},Farm,Roof,,Bond,100,Cancelled",
        "\nWho,What\nFarm Z,5\n" + HEADINGS,
    ),
    f"\n{HEADINGS},Notes",
]


@given(
    st.lists(st.sampled_from([COUNTED] * 6 + NOISE), max_size=25), st.sampled_from(["", "A title\n", "Spent,,5\n\n"])
)
def test_rows_used_and_rows_left_out_make_the_rows_given(lines, top):
    text = top + "\n".join(line.format(n) for n, line in enumerate([HEADINGS, COUNTED, *lines]))
    with TemporaryDirectory() as folder:
        (path := Path(folder, "county.csv")).write_text(text)
        records = read_records([path])
    ledger = records.ledger([contract_in_ledger(each, date.max) for each, _ in records.contracts()], date(2026, 12, 1))
    [account] = ledger.accounts
    assert account.given == sum(bool(line.strip(",")) for line in text.split("\n"))
    assert account.used + sum(item.count for item in account.left_out) == account.given
    assert not any("cannot say why" in item.why for item in account.left_out)
    assert ledger.funds[0].balance.committed == Money.floor(100 * (1 + lines.count(COUNTED)))


def test_the_text_shows_the_account(run):
    text = run("ledger", SAMPLES / "tracking.xlsx", "--as-of", "2026-12-20").stdout
    assert "tracking.xlsx, sheet 2026: 5 of 9 rows used, and 4 left out." in text
    assert "Left out: row 10. A total is checked" in text


def some(**keys):
    return st.fixed_dictionaries({}, optional={key: st.sampled_from(values) for key, values in keys.items()})


PRACTICE = some(
    practice=["roof", "50.70", "?"],
    grant_usd=["700", "$1,200.50"],
    eligible_cost_usd=["1000"],
    other_funding=["none", [], [{"source": "EQIP"}, {"source": "dnr_runoff", "amount_usd": "5"}]],
    fund=["Bond", "seg"],
).map(lambda keys: {"id": "a"} | keys)
EVENT = st.one_of(
    some(final=["yes", False], certified_by=["PE", "none"], check=["ACH"], id=[" 7 ", "8"]).map(
        lambda keys: {"date": "6/1/2026", "type": "payment", "id": "1", "practice": "a", "amount_usd": "5"} | keys
    ),
    some(note=["x"], id=["r"], amount_usd=["5"]).map(lambda keys: {"date": "2026-05-01", "type": "Recorded"} | keys),
)
TERMS = some(
    hardship=["none", {"affidavit": "yes"}], landowner=[{}, {"name": "Al", "farmer": "y"}], untracked=[["recorded"]]
)


@given(TERMS, PRACTICE, st.lists(EVENT, max_size=3))
def test_the_quick_way_gives_the_validated_contract_or_nothing(terms, practice, events):
    data = {"format": Contract.FORMAT, "signed_on": "3/2/2026", "practices": [practice], "events": events} | terms
    quick = assembled(Contract, data)
    try:
        validated = validate(Source("", copy.deepcopy(data)), Folder(Path())).document
    except InputError:
        assert quick is None
    else:
        assert quick is None if practice.get("practice") == "?" else repr(quick) == repr(validated)


@pytest.mark.parametrize("data", [{"Signed On": "3/2/2026"}, {"rate_schedule": "rates.yaml"}, {"practices": [{}]}])
def test_what_is_not_plain_is_left_to_validating(data):
    assert assembled(Contract, data) is None
