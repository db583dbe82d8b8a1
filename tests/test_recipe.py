"""Following the manual's recipe for a new rule gives a working rule."""

import os
import re
import shutil
import subprocess
import sys
import textwrap

from tests.support import ROOT

STEP = re.compile(r"^   ```diff\n   # (\S+)\n(.*?)^   ```", re.MULTILINE | re.DOTALL)
ASKED_WITH_WORKSHEET_5 = """
from barnsite.office.cases.steps import step_for
assert step_for(("structures", 0, "inlet_ft"), {"structures": [{"kind": "animal_lot"}]})[0].name == "runoff"
"""


def follow(step, text):
    lines = textwrap.dedent(step).splitlines(keepends=True)
    before = "".join(line[1:] for line in lines if not line.startswith("+"))
    after = "".join(line[1:] for line in lines)
    if not before:
        return f"{text}\n\n{after}"
    assert text.count(before) == 1, f"The recipe's line is not in the file: {before}"
    return text.replace(before, after)


def test_the_recipe_for_a_new_rule_works(tmp_path):
    for folder in ("src", "tests", "tools", "docs", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("static", "fonts"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    steps = STEP.findall((ROOT / "docs" / "architecture.md").read_text("utf-8"))
    for name, step in steps:
        (tmp_path / name).write_text(follow(step, (tmp_path / name).read_text("utf-8")), "utf-8")

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "src")}
        done = subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    python("tools/docs.py")
    python("-m", "ruff", "check", *(name for name, _ in steps if name.endswith(".py")))
    python("-c", ASKED_WITH_WORKSHEET_5)
    tests = ("tests/siting/test_runoff.py", "tests/law/test_books.py", "tests/law/test_docs.py")
    assert python("-m", "pytest", "-rp", *tests).count("drain_inlet") == 5
    assert "`inlet_ft`" in (tmp_path / "docs" / "keys.md").read_text("utf-8")
