import pytest

from tests.papers.support import EXAMPLES

HOGS = EXAMPLES / "hogs" / "farm.yaml"


@pytest.mark.parametrize(
    ("name", "kind", "start"), [("revue é.PDF", "review", b"%PDF"), ("letter.docx", "Completeness", b"PK")]
)
def test_the_ending_picks_the_format_and_a_failing_farm_is_no_error(run, tmp_path, name, kind, start):
    result = run("report", HOGS, "--out", tmp_path / name, "--kind", kind)
    assert result.exit_code == 0
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("out.docx", [], "comes as .pdf"),
        ("out.pdf", ["--kind", "payments"], "has no payments paper"),
        ("out.pdf", ["--kind", "decision", "--authority", "Town of Quary Creek"], "Did you mean Town of Quarry Creek?"),
        ("out.csv", ["--kind", "mailing-list"], "names no adjacent owner"),
    ],
)
def test_a_refusal_says_why_and_leaves_the_old_file(run, tmp_path, name, options, message):
    (tmp_path / name).write_text("kept")
    result = run("report", HOGS, "--out", tmp_path / name, *options)
    assert (result.exit_code, (tmp_path / name).read_text()) == (2, "kept")
    assert message in result.stderr


def test_a_missing_folder_is_told_plainly(run, tmp_path):
    result = run("report", HOGS, "--out", tmp_path / "nowhere" / "out.pdf")
    assert result.exit_code == 2
    assert "cannot be written" in result.stderr
