import pytest

from tools.docs import DOCS, pages


@pytest.mark.parametrize("name", ["law.md", "keys.md", "figures.md"])
def test_the_generated_pages_are_current(name):
    is_current = (DOCS / name).read_text("utf-8") == pages()[name]
    assert is_current, f"docs/{name} is stale: run `python tools/docs.py`"
