import io
import re
from datetime import timedelta

import pytest
from django.utils import timezone
from pypdf import PdfReader

from barnsite.files.documents.loading import load
from barnsite.office.cases.exchange import import_application
from barnsite.office.cases.models import Case
from tests.support import ROOT, TOWN

ADDRESSED = {
    "ordinance": [TOWN | {"contact": {"address": "1 Hall Road"}}],
    "applicant": {"name": "Ann Lee", "address": "2 Farm Road"},
    "location": "2 Farm Road",
    "adjacent_owners": [{"name": "Bo Ray", "address": "3 Farm Road"}],
    "notices": [{"comments_due_on": "2026-06-01"}],
}
"""All that the letters print."""
BOTH = [TOWN | {"name": "Town of Elm"}, TOWN | {"name": "Oak County"}]


def ago(days):
    return str(timezone.localdate() - timedelta(days))


def as_fields(**keys):
    return {f"events.0.{key}": value for key, value in keys.items()}


def words_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages).split())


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


@pytest.fixture
def record(post):
    return lambda case, type_, day, **keys: post(case, "timeline/", as_fields(type=type_, date=day, **keys))


@pytest.fixture
def decided(new_case, record):
    case = new_case()
    for type_, day in [("received", "2026-03-02"), ("declared_complete", "2026-04-01"), ("approved", "2026-06-01")]:
        assert record(case, type_, day).status_code == 302
    return Case.objects.get()


@pytest.fixture
def issue(post):
    """Issues a letter, accepting every point on the clerk's sheet."""

    def send(case, letter, day, **keys):
        page, fields = f"papers/{letter}/issue/", as_fields(date=day, **keys)
        points = re.findall(r'name="accept" value="(\w+)"', post(case, page, fields).text)
        return post(case, page, fields | {"do": "issue", "accept": points})

    return send
