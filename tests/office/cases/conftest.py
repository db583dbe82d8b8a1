import pytest

from barnsite.files.documents.loading import load
from barnsite.office.cases.exchange import import_application
from barnsite.office.cases.models import Case
from tests.support import ROOT


@pytest.fixture
def example():
    """Opens a case for a file in examples/."""
    return lambda name: import_application(load(ROOT / "examples" / name), note="Imported")


@pytest.fixture
def post(client):
    """Posts to a page of a case as from its latest revision, unless `base` is among the fields."""

    def send(case, page, fields=None, **options):
        fields = {"base": Case.objects.get(pk=case.pk).number} | (fields or {})
        return client.post(f"/cases/{case.pk}/{page}", fields, **options)

    return send


@pytest.fixture
def saved():
    """A case's latest data, read afresh."""
    return lambda case: Case.objects.get(pk=case.pk).latest.data
