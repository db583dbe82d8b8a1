import sys

import pytest
from click.testing import CliRunner
from hypothesis import settings

from barnsite.cli import barnsite
from barnsite.core.messages import Message, in_words
from tests.guard.hosts import guarding

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture
def run():
    """Runs the command line in this process."""
    return lambda *arguments: CliRunner().invoke(barnsite, [str(word) for word in arguments], catch_exceptions=False)


_SPEAK_IN_KEYS = ("barnsite.cli", "barnsite.reports.terminal", ".as_text", ".as_json")


@pytest.fixture(autouse=True)
def messages_keep_their_references(monkeypatch):
    """An f-string would leave a message's keys in its text. Only what prints to a terminal may do that."""

    def guarded(message, spec):
        module = sys._getframe(1).f_globals["__name__"]
        may = not module.startswith("barnsite.") or any(part in module for part in _SPEAK_IN_KEYS)
        assert may or in_words(message) == message, f"{module} flattens {message!r}. Use + or say()."
        return str.__format__(message, spec)

    monkeypatch.setattr(Message, "__format__", guarded)


refuse_other_hosts = guarding(pytest.fail)
sys.addaudithook(refuse_other_hosts)
