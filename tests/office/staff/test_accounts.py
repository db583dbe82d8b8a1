import pytest
from django.test import Client

from barnsite.office.staff.models import Account, LoggedChange
from tests.office.staff.offices import PASSWORD


def add(client, name, **more):
    return client.post("/office/staff/new/", {"username": name, "password1": PASSWORD, "password2": PASSWORD, **more})


def test_the_first_account_is_an_administrator_and_closes_the_door(client):
    add(client, "Pat Lee", role="read-only")
    assert [(each.role, each.password_is_temporary) for each in Account.objects.all()] == [("administrator", False)]
    assert client.get("/office/staff/").status_code == 200
    assert add(Client(), "Latecomer").status_code == 403


def test_a_later_account_has_its_role_and_a_temporary_password(client, sign_in):
    sign_in("administrator")
    add(client, "Zoë <b>", role="read-only")
    assert Account.objects.filter(username="Zoë <b>", role="read-only", password_is_temporary=True).exists()
    assert "Zoë &lt;b&gt;" in client.get("/office/staff/").text


def test_names_differ_in_more_than_case(client, sign_in):
    sign_in("administrator")
    assert "of this name already" in add(client, "ADMINISTRATOR", role="staff").text


@pytest.mark.parametrize("standing", [{"role": "staff", "active": "on"}, {"role": "administrator"}])
def test_the_last_administrator_stays(client, sign_in, account, standing):
    me = sign_in("administrator")
    assert "must have an administrator" in client.post(f"/office/staff/{me.pk}/", standing).text
    assert Account.objects.get().standing == "administrator"
    account("administrator", "Successor")
    assert client.post(f"/office/staff/{me.pk}/", standing).status_code == 302


def test_a_new_role_holds_at_once_and_is_logged(client, sign_in, account):
    sign_in("administrator")
    clerk, theirs = account("staff", "Sam"), Client()
    theirs.force_login(clerk)
    client.post(f"/office/staff/{clerk.pk}/", {"role": "read-only", "active": "on"})
    assert theirs.post("/cases/new/").status_code == 403
    assert [(each.by, each.subject) for each in LoggedChange.objects.all()] == [
        ("administrator", "Account Sam, from staff to read-only")
    ]


def test_an_administrator_resets_a_lost_password(client, sign_in, account):
    sign_in("administrator")
    clerk, new = account("staff"), "quiet meadow lantern"
    client.post(f"/office/staff/{clerk.pk}/password/", {"new_password1": new, "new_password2": new})
    clerk.refresh_from_db()
    assert clerk.check_password(new)
    assert clerk.password_is_temporary
