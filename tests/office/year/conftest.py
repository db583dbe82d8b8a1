"""A county with $20,000 of bond money for this year, and a conservationist who uses its pages."""

import pytest
from django.utils import timezone

from barnsite.core.money import Money
from barnsite.costshare.balances import Pot
from barnsite.office.contracts import funds
from barnsite.office.contracts.models import Rate
from barnsite.office.year.models import Inquiry
from tests.office.pages import Page
from tests.office.staff.conftest import account, quick_hashing, sign_in  # noqa: F401

YEAR = timezone.localdate().year


class FormPage(Page):
    """Reads the form `answers`. Django gives an empty input no value, and a ticked box none either."""

    def handle_starttag(self, tag, attributes):
        usual = [("value", "on" if ("type", "checkbox") in attributes else "")]
        super().handle_starttag(tag, [("id", "questions")] if ("id", "answers") in attributes else usual + attributes)


@pytest.fixture(autouse=True)
def county(office):
    funds.allocate(Pot(YEAR, "bond"), Money.floor(20_000))
    Rate.objects.create(practice="waterway", item="", cents=650, per="foot")
    Rate.objects.create(practice="other", item="Excavation", cents=450, per="cubic yard")


@pytest.fixture
def form(client):
    """Opens a form, and gives what sends it with some answers changed."""

    def opened(address):
        fields = FormPage(client.get(address).text).fields
        return lambda answers, times=1: [client.post(address, fields | answers) for _ in range(times)][-1]

    return opened


@pytest.fixture
def ask(form):
    def enter(name="Coulee Farm", **answers):
        who = {"landowner.name": name, "landowner.local_government": "no"}
        assert form("/inquiries/new/")(who | answers).status_code == 302
        return Inquiry.objects.latest("pk")

    return enter


@pytest.fixture
def adding(form):
    return lambda inquiry, practice: form(f"{inquiry.get_absolute_url()}practices/new/?practice={practice}")


@pytest.fixture
def estimated(ask, adding):
    """An inquiry for a waterway at $6.50 a foot, of which the grant is 70%."""

    def enter(name="Coulee Farm", feet="2,000", **answers):
        inquiry = ask(name, **answers)
        assert (
            adding(inquiry, "waterway")({"practices.0.quantity": feet, "practices.0.fund": "bond"}).status_code == 302
        )
        return inquiry

    return enter


@pytest.fixture
def decide(form):
    def enter(inquiry, status="approved", times=1):
        response = form(f"{inquiry.get_absolute_url()}decision/")({"status": status}, times)
        inquiry.refresh_from_db()
        return response

    return enter
