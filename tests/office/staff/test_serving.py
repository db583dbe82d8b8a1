"""A real server on this machine's loopback. The test itself plays the proxy."""

import re
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest

from barnsite.office import folders
from tests.browser.harness import running_office
from tests.office.staff.offices import LATEST, PASSWORD, sql

URL = "https://barnsite.example"
PROXY = {"Host": "barnsite.example", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}


def ask(address, path, headers, form=None):
    with closing(HTTPConnection(urlsplit(address).netloc, timeout=60)) as connection:
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST" if form else "GET", path, form and urlencode(form), headers | kind)
        response = connection.getresponse()
        response.read()
        return response


def sign_in(address, name, password, origin=URL):
    token = re.search(r"barnsite_csrf=(\w+)", ask(address, "/sign-in/", PROXY).headers["Set-Cookie"])
    form = {"username": name, "password": password, "csrfmiddlewaretoken": token[1]}
    return ask(address, "/sign-in/", PROXY | {"Cookie": token[0], "Origin": origin}, form)


@pytest.mark.parametrize(
    "options",
    [["--host", "192.0.2.1"], ["--proxy", "192.0.2.1"], ["--url", "http://a.example"], ["--url", f"{URL}/office"]],
)
def test_a_network_needs_an_https_address(run, office, options):
    result = run("serve", "--data", office, *options)
    assert (result.exit_code, "HTTPS" in result.stderr, office.exists()) == (2, True, False)


def test_an_office_goes_onto_a_network(run, command, office):
    def account(*words, typed=PASSWORD):
        return command("account", *words, "--data", office, "--password-stdin", typed=f"{typed}\n")

    refused = command("serve", "--data", office, "--port", 0, "--url", URL)
    assert (refused.returncode, "barnsite account add" in refused.stderr) == (2, True)
    secret = folders.secret_key(office)
    assert len(secret) > 50
    assert "12 characters" in account("add", "Pat Lee", typed="short").stderr
    assert account("add", "Pat Lee").stdout == "Pat Lee now has an account, with the role administrator.\n"

    with running_office(office, "--url", f"{URL}/") as address:
        assert ask(address, "/cases/", {"Host": "barnsite.example"}).headers["Location"] == f"{URL}/cases/"
        assert ask(address, "/cases/", PROXY | {"Host": "other.example"}).status == 400
        assert sign_in(address, "Pat Lee", PASSWORD, origin="https://other.example").status == 403
        assert sign_in(address, "Pat Lee", "wrong").status == 200
        assert sql(office, "SELECT address FROM staff_attempt") == [("192.0.2.7",)]

        response = sign_in(address, "Pat Lee", PASSWORD)
        cookies = response.headers.get_all("Set-Cookie")
        assert [("Secure" in cookie, "HttpOnly" in cookie) for cookie in cookies] == [(True, True)] * 2
        assert response.headers["Strict-Transport-Security"] == "max-age=31536000"
        signed_in = PROXY | {"Cookie": "; ".join(cookie.partition(";")[0] for cookie in cookies)}
        assert ask(address, "/cases/", signed_in).status == 200

        assert account("password", "pat lee", typed="quiet meadow lantern").returncode == 0
        assert ask(address, "/cases/", signed_in).status == 302
        for words in (["restore", LATEST, "--replace"], ["serve", "--port", 0]):
            assert "This office is running" in run(*words, "--data", office).stderr

    assert folders.secret_key(office) == secret
    assert run("restore", LATEST, "--replace", "--data", office).exit_code == 0
