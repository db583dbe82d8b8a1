import subprocess
import sys

import pytest

from tests.office.staff.offices import LATEST, PASSWORD


@pytest.fixture(autouse=True)
def quick_hashing(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def account():
    """Makes an account that is named for its role."""
    from barnsite.office.staff.models import Account

    def make(role, name=None, **more):
        made = Account(username=name or role, role=role, **more)
        made.set_password(PASSWORD)
        made.save()
        return made

    return make


@pytest.fixture
def sign_in(client, account):
    """Signs `client` in with a new account of this role."""

    def as_a(role, **more):
        made = account(role, **more)
        client.force_login(made)
        return made

    return as_a


@pytest.fixture
def filled(office, run):
    """The data folder, with a stored office in it. Django's own test database stays as it is."""
    assert run("restore", LATEST, "--data", office).exit_code == 0
    return office


@pytest.fixture
def command():
    """Runs the command line in a process of its own, as whatever opens an office's database must."""

    def run(*arguments, typed=None):
        words = [sys.executable, "-m", "barnsite", *map(str, arguments)]
        done = subprocess.run(words, input=typed, capture_output=True, text=True, timeout=120, check=False)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
