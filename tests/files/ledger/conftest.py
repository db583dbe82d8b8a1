import json

import pytest

from tests.files.ledger.support import workbook


@pytest.fixture
def ledger(run, tmp_path):
    """The JSON for a workbook, under what a ledger file says of it."""

    def balance(text, settings=""):
        (file := tmp_path / "ledger.yaml").write_text(f"format: barnsite-ledger/1\ncontracts: county.xlsx\n{settings}")
        workbook(tmp_path / "county.xlsx", text)
        return json.loads(run("ledger", file, "--format", "json", "--as-of", "2026-12-20").stdout)

    return balance
