import re

import pytest

from barnsite.office.cases.models import Case
from barnsite.office.fetching.models import ServiceAddresses
from tests.sources.conftest import little_patience  # noqa: F401
from tests.sources.stand_in import ADDRESS, serving


@pytest.fixture(autouse=True)
def server(office):
    """The office knows the stand-ins, and no other service."""
    with serving() as server:
        server.page = 1_000
        ServiceAddresses.objects.create(data=server.services())
        yield server


@pytest.fixture
def use(server):
    """Leaves the office only these services."""
    return lambda *keys: ServiceAddresses.objects.update(data=server.services(*keys))


@pytest.fixture
def send(client):
    """Sends a form of a page, with the hidden fields that all its forms share."""

    def send(address, to=None, /, **fields):
        hidden = re.findall(r'<input type="hidden" name="(told|base)" value="([^"]*)"', client.get(address).text)
        return client.post(to or address, dict(hidden) | fields)

    return send


@pytest.fixture
def mapped(send):
    """Finds the farm, confirms the first parcel, and gives the case."""

    def mapped(case=None, **place):
        found = send(
            f"/cases/{case.pk}/fetch/find/" if case else "/cases/from-address/", **place or {"address": ADDRESS}
        )
        assert found.status_code == 302, found.text
        assert send(found["Location"], parcel=1, name="Ridge Dairy").status_code == 302
        return Case.objects.latest("updated_at")

    return mapped


def data_of(case):
    return Case.objects.get(pk=case.pk).latest.data


def row(page, key):
    """What the table of layers says of one."""
    cells = re.search(rf'<tr id="layer-{key}">(.*?)</tr>', page, re.DOTALL)[1]
    return " ".join(re.sub(r"<[^>]*>", " ", cells).split())
