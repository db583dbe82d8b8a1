"""One name stands for one idea."""

import ast
from collections import defaultdict

from tests.support import ROOT


def test_no_two_classes_share_a_name():
    """The office's tables are named for the documents that they store, and so are left out."""
    homes = defaultdict(list)
    for path in (ROOT / "src").rglob("*.py"):
        if path.name != "models.py" and "migrations" not in path.parts:
            for node in ast.parse(path.read_text("utf-8")).body:
                if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                    homes[node.name].append(str(path.relative_to(ROOT)))
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
