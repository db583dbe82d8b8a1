"""The manual's commands run, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys

import click
import pytest

from barnsite.cli import barnsite
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"(?:\$ )?(?:barnsite|python run\.py) (.*)")
RUN_PY_ITSELF = {"test", "bench", "mutate", "package", "wine"}
NEED_AN_OFFICE = {"serve", "backup", "restore", "verify", "account"}
"""Only parsed here. The office's tests run them."""


def named(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, *languages):
    return [text for language, text in BLOCK.findall(page.read_text("utf-8")) if language in languages]


def commands(page):
    lines = "".join(blocks(page, "sh", "console")).replace("\\\n", " ").splitlines()
    typed = (COMMAND.match(line) for line in lines)
    words = (shlex.split(found[1], comments=True) for found in typed if found)
    return [command for command in words if command[0] not in RUN_PY_ITSELF]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("checkout")
@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=named)
def test_the_commands_run_in_order(page, run):
    for command in commands(page):
        result = run(*command, "--help") if command[0] in NEED_AN_OFFICE else run(*command)
        assert result.exit_code in (0, 1, 3), f"{command}: {result.output}"


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=named)
def test_the_python_examples_run(page):
    for code in blocks(page, "python"):
        if "barnsite.api" in code:
            assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, check=True).stdout


@pytest.mark.parametrize("page", PAGES, ids=named)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!<?https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_only_the_contents_say_how_else_the_command_is_spelled():
    spelled = {
        (named(page), command)
        for page in PAGES[1:]
        for command in re.findall(r"run\.py\s+([a-z-]+)", page.read_text("utf-8"))
        if command not in RUN_PY_ITSELF
    }
    assert spelled == {("docs/README.md", "check")}


def test_the_contents_list_every_page():
    contents = ROOT / "docs" / "README.md"
    names = (page.relative_to(contents.parent).as_posix() for page in PAGES[1:] if page != contents)
    assert [name for name in names if f"({name})" not in contents.read_text("utf-8")] == []


@pytest.mark.parametrize("name", barnsite.list_commands(None))
def test_every_command_explains_itself_and_its_options(name, run):
    command = barnsite.get_command(None, name)
    assert run(name, "--help").exit_code == 0
    assert not command.get_short_help_str(64).endswith("...")
    for each in [command, *getattr(command, "commands", {}).values()]:
        assert each.help
        assert [option.name for option in each.params if isinstance(option, click.Option) and not option.help] == []


def test_shell_completion(run, monkeypatch):
    for name, value in {"_BARNSITE_COMPLETE": "bash_complete", "COMP_WORDS": "barnsite che", "COMP_CWORD": "1"}.items():
        monkeypatch.setenv(name, value)
    assert run().stdout == "plain,check\n"
