"""What holds for the whole office: its guards, its file store and its migrations."""

import pytest
from django.core.management import call_command
from django.test import Client

from barnsite.office import store


def test_another_host_name_is_refused(client):
    for address in ("/", "/static/office/base.css"):
        assert client.get(address, headers={"Host": "elsewhere.example"}).status_code == 400


def test_a_post_without_its_token_is_refused():
    response = Client(enforce_csrf_checks=True).post("/cases/new/")
    assert response.status_code == 403
    assert b"The form has expired" in response.content


@pytest.mark.parametrize("address", ["/", "/no/such/page/"])
def test_every_page_has_a_strict_policy(client, address):
    policy = client.get(address)["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "unsafe" not in policy


def test_an_upload_past_the_limit_is_refused_unread(client, monkeypatch):
    monkeypatch.setattr("barnsite.office.limits.UPLOAD_BYTES", 10)
    assert client.post("/cases/import/", {"files": "more than ten bytes"}).status_code == 413


def test_the_migrations_match_the_models():
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)  # exits if they do not


def test_the_same_file_is_stored_once_and_damage_is_noticed():
    stored = store.put("plan.pdf", b"one")
    assert store.put("plan.pdf", b"one") == stored != store.put("plan.pdf", b"two")
    assert list(store.damaged()) == []
    store.path(stored).write_bytes(b"changed")
    assert list(store.damaged()) == [stored.partition("/")[0]]


@pytest.mark.parametrize("name", ["../../up.txt", "C:\\up.txt", "..", "nul.txt", "é" * 300 + ".txt", "a\0b"])
def test_no_name_leads_out_of_the_store(name):
    path = store.path(store.put(name, b"kept"))
    assert (path.parent.parent, path.read_bytes()) == (store.folder().path, b"kept")
