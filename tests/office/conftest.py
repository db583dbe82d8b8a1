"""Sets Django up for the tests in this folder alone. Each gets an empty database and an empty file store."""

import os
import tempfile

import django
import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.support import FARM, TOWN, merged

_UNUSED_FOLDER = tempfile.TemporaryDirectory()  # so that no test reads the developer's own office
os.environ["BARNSITE_DATA"] = _UNUSED_FOLDER.name
os.environ["DJANGO_SETTINGS_MODULE"] = "barnsite.office.settings"
django.setup()


@pytest.fixture(autouse=True)
def office(db, settings, tmp_path):
    """The data folder."""
    settings.DATA_DIR = tmp_path / "office"
    return settings.DATA_DIR


@pytest.fixture
def new_case():
    """Opens a case for the farm of `tests.support`, with these changes."""
    from barnsite.office.cases.revisions import open_case

    return lambda **given: open_case(merged(FARM | {"ordinance": [TOWN]}, given), note="Opened")


@pytest.fixture
def queue(settings):
    """Jobs wait as they do in a server, until this is called. Without it, a job is done as soon as it is started."""
    from barnsite.office.jobs.kinds import carry_out
    from barnsite.office.jobs.models import Job

    settings.JOB_WORKERS = True

    def work_off():
        for job in Job.objects.active().reverse():
            carry_out(job)

    return work_off


@pytest.fixture
def clerk():
    """A client that asks for pages as a browser does, and so is shown a job's progress instead of waiting for it."""
    return Client(headers={"Accept": "text/html,*/*"})


@pytest.fixture
def visit(client):
    """Gets a page, which must answer and write nothing, and gives its HTML."""

    def get(address, **query):
        with CaptureQueriesContext(connection) as queries:
            response = client.get(address, query or None)
        assert response.status_code == 200
        assert [query["sql"] for query in queries if not query["sql"].startswith("SELECT")] == []
        return response.content.decode()

    return get
