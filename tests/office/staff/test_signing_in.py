from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from barnsite.office.staff import accounts
from barnsite.office.staff.models import Attempt
from tests.office.staff.offices import PASSWORD

NEW = "quiet meadow lantern"


@pytest.fixture(autouse=True)
def pat(account):
    return account("administrator", "Pat Lee")


def attempt(password="wrong", name="Pat Lee", address="192.0.2.1", **more):
    return Client().post("/sign-in/", {"username": name, "password": password, **more}, REMOTE_ADDR=address)


def change_password(client, new, old=PASSWORD):
    return client.post("/password/", {"old_password": old, "new_password1": new, "new_password2": new})


def test_signing_in_leads_to_the_page_that_was_asked_for(client):
    assert client.get("/cases/?q=a").url == "/sign-in/?next=/cases/%3Fq%3Da"
    assert attempt(PASSWORD, " pat lee ", next="/cases/?q=a").url == "/cases/?q=a"
    assert attempt(PASSWORD, next="https://elsewhere.example/").url == "/"


def test_the_sign_in_page_shows_nothing_of_the_office(visit):
    assert "/cases/" not in visit("/sign-in/")


def test_a_wrong_name_and_a_wrong_password_get_the_same_answer():
    assert attempt().context["form"].errors == attempt(name="Nobody").context["form"].errors != {}


@pytest.mark.parametrize(("failures", "status"), [(4, 302), (5, 429)])
def test_five_failures_pause_even_the_right_password(failures, status):
    assert {attempt(name="PAT LEE").status_code for _ in range(failures)} == {200}
    assert attempt(PASSWORD).status_code == status


@pytest.mark.parametrize(("minutes", "status"), [(14, 429), (15, 302)])
def test_the_pause_lasts_fifteen_minutes(minutes, status):
    for _ in range(7):
        attempt()
    Attempt.objects.update(at=F("at") - timedelta(minutes=minutes))
    assert attempt(PASSWORD).status_code == status


@pytest.mark.parametrize(("failures", "status"), [(24, 302), (25, 429)])
@pytest.mark.parametrize("varied", ["name", "address"])
def test_guesses_from_many_addresses_or_at_many_names_are_paused_too(varied, failures, status):
    for count in range(failures):
        attempt(**{varied: f"198.51.100.{count}"})
    assert attempt(PASSWORD).status_code == status


def test_a_new_password_lifts_the_pause(pat):
    for _ in range(5):
        attempt()
    accounts.set_password(pat, NEW)
    assert attempt(NEW).status_code == 302


def test_what_was_typed_as_a_name_is_not_kept():
    attempt(name=PASSWORD)
    assert "passphrase" not in str(list(Attempt.objects.values()))


def test_signing_out_ends_the_session_itself(client, pat):
    client.force_login(pat)
    copy = Client()
    copy.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    assert copy.get("/cases/").status_code == 200
    client.post("/sign-out/")
    assert copy.get("/cases/").status_code == 302


def test_a_change_of_password_ends_the_other_sessions(client, pat):
    other = Client()
    for each in (client, other):
        each.force_login(pat)
    assert change_password(client, NEW, old="wrong").status_code == 200
    assert change_password(client, NEW).status_code == 302
    assert [each.get("/cases/").status_code for each in (client, other)] == [200, 302]


@pytest.mark.parametrize(
    ("password", "reason"),
    [("oat bin roo", "12 characters"), ("qwertyuiop123", "too common"), ("804417396525", "numeric")],
)
def test_a_weak_password_is_refused(client, pat, password, reason):
    client.force_login(pat)
    assert reason in str(change_password(client, password).context["form"].errors)
    assert change_password(client, "oat bin roof").status_code == 302


def test_a_temporary_password_must_be_changed_first(client, sign_in):
    sign_in("staff", password_is_temporary=True)
    assert client.get("/cases/").url == "/password/"
    assert client.post("/cases/new/").status_code == 403
    assert "differs" in change_password(client, PASSWORD).text
    change_password(client, NEW)
    assert client.get("/cases/").status_code == 200


def test_switching_an_account_off_and_on_does_not_revive_its_sign_in(client, sign_in, account):
    account("administrator")
    clerk = sign_in("staff")
    for active in (False, True):
        accounts.set_standing(clerk, "staff", active=active)
    assert client.get("/cost-share/").status_code == 302
    client.force_login(clerk)
    assert client.get("/cost-share/").status_code == 200
