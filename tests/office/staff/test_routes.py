"""Every route of the URL configuration, for every role."""

import re
from uuid import uuid4

import pytest
from django.http import HttpResponse
from django.urls import URLResolver, get_resolver, include, path, resolve, reverse

from barnsite.office.contracts.urls import STAFF_ONLY
from barnsite.office.staff.models import LoggedChange
from barnsite.office.staff.routes import ROUTES

FOR_ADMINISTRATORS = {"staff:accounts", "staff:new_account", "staff:account", "staff:reset_password", "staff:backup"}
FOR_ADMINISTRATORS |= {
    f"staff:{name}" for name in ("backup_folder", "back_up_now", "backups_off", "upload_backup", "restore")
}
FOR_ADMINISTRATORS |= {"fetching:services"}
HARDSHIP = {f"contracts:{name}" for name in STAFF_ONLY}
ONLY_ANSWER = {"cases:permit", "contracts:estimate"}
PUBLIC = {"staff:sign_in", "manual:page"}
OWN_ACCOUNT = {"staff:sign_out", "staff:password"}
OWN_JOBS = {"jobs:cancel", "jobs:again", "jobs:dismiss"}

urlpatterns = [path("", include("barnsite.office.urls")), path("later/", lambda request: HttpResponse(), name="later")]


def patterns(resolver, above=""):
    for entry in resolver.url_patterns:
        route = above + str(entry.pattern)
        yield from patterns(entry, route) if isinstance(entry, URLResolver) else [route]


def addresses():
    """An address for each pattern, with its route's name. Its numbers lead to no record."""
    samples = {"int": "999", "uuid": str(uuid4())}
    filled = [re.sub(r"<(\w+)[^>]*>", lambda m: samples.get(m[1], "x"), each) for each in patterns(get_resolver())]
    return {f"/{address}": resolve(f"/{address}").view_name for address in filled}


@pytest.fixture
def walk(client):
    """The routes that let this account in, and those that turn it away."""

    def with_method(method, account=None):
        admitted, denied = set(), set()
        for address, route in addresses().items():
            if account:
                client.force_login(account)
            response = client.generic(method, address)
            sent_away = response.get("Location", "").startswith("/sign-in/?next=")
            (denied if response.status_code == 403 or sent_away else admitted).add(route)
        return admitted, denied

    return with_method


def test_every_route_declares_its_access():
    assert set(addresses().values()) == set(ROUTES), "name each route in office/staff/routes.py"


@pytest.mark.parametrize("method", ["GET", "HEAD", "POST", "PUT", "DELETE"])
def test_a_stranger_reaches_only_the_sign_in_page_and_the_manual(walk, account, method):
    account("administrator")
    assert walk(method)[0] == PUBLIC


def test_an_account_that_was_switched_off_is_a_stranger(walk, account):
    assert walk("GET", account("administrator", is_active=False))[0] == PUBLIC


def test_read_only_sees_the_records_but_no_hardship_and_no_accounts(walk, account):
    admitted, denied = walk("GET", account("read-only"))
    assert admitted >= {"cases:case", "cases:attachment", "maps:case", "contracts:contract", "staff:changes"}
    assert not admitted & (HARDSHIP | FOR_ADMINISTRATORS)
    assert {route for route in denied if "hardship" in route} == {route for route in ROUTES if "hardship" in route}


@pytest.mark.parametrize("method", ["POST", "PUT", "DELETE"])
def test_read_only_changes_nothing(walk, account, method):
    assert walk(method, account("read-only"))[0] == PUBLIC | ONLY_ANSWER | OWN_ACCOUNT | OWN_JOBS
    assert not LoggedChange.objects.exists()


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize(("role", "closed"), [("staff", FOR_ADMINISTRATORS), ("administrator", set())])
def test_staff_and_administrators(walk, account, role, closed, method):
    assert walk(method, account(role))[1] == closed


def test_without_accounts_nobody_signs_in(walk):
    assert walk("GET")[1] == set()


@pytest.mark.urls(__name__)
def test_an_undeclared_route_is_closed_once_there_are_accounts(client, sign_in):
    assert client.get("/later/").status_code == 200
    sign_in("administrator")
    assert client.get("/later/").status_code == 403


def test_a_hardship_paper_reaches_staff_alone(client, sign_in):
    from barnsite.office import store
    from barnsite.office.contracts import drafting

    contract, file = drafting.start({}), store.put("Affidavit.txt", b"debts")
    paper = contract.attachments.create(file=file, name="Affidavit.txt", size=5, confidential=True)
    closed, usual = (reverse(f"contracts:{name}attachment", args=[contract.pk, paper.pk]) for name in ("hardship_", ""))
    sign_in("staff")
    assert client.get(closed).getvalue() == b"debts"
    sign_in("read-only")
    assert [client.get(address).status_code for address in (closed, usual, f"/static/{file}")] == [403, 404, 404]
    assert "Affidavit" not in client.get(reverse("staff:changes")).text


def test_a_form_from_a_lapsed_session_is_refused_rather_than_redirected(client, account):
    account("administrator")
    for response in (client.post("/cases/new/"), client.get("/cases/", headers={"HX-Request": "true"})):
        assert response.status_code == 403
        assert "You are signed out" in response.text


def test_an_office_without_accounts_answers_no_proxy(client):
    response = client.get("/cases/", headers={"X-Forwarded-For": "192.0.2.1"}, follow=True)
    assert response.status_code == 403
    assert "no accounts" in response.text
