"""A spreadsheet that keeps a practice's dates and its payment in the practice's own row."""

import pytest

HEADINGS = "Contract,Date Signed,Practice,Award,Recorded,Amount Paid,Date Paid,Date Claimed"


@pytest.mark.parametrize(
    ("cells", "column"),
    [
        ("soon,,,", "recorded_on"),
        (",700,,", "paid_on"),
        (",700,soon,", "paid_on"),
        (",,8/1/2026,", "paid_usd"),
        (",(700),8/1/2026,", "paid_usd"),
        (",,,9/1/2026", "paid_usd"),
        (",700,8/1/2026,yes", "claimed_on"),
    ],
)
def test_a_bad_cell_is_told_once_under_its_own_column(run, tmp_path, cells, column):
    path = tmp_path / "county.csv"
    path.write_text(f"{HEADINGS}\n1,3/2/2026,Fence,700,{cells}\n")
    result = run("ledger", path)
    (said,) = result.stderr.splitlines()
    assert result.exit_code == 2
    assert f"county.csv:2: {column}: " in said
