import pytest
from click.testing import CliRunner
from hypothesis import settings

from barnsite.cli import barnsite

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture
def run():
    """Runs the command line in this process."""
    return lambda *arguments: CliRunner().invoke(barnsite, [str(word) for word in arguments], catch_exceptions=False)
