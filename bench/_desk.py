"""An office in a process of its own, and three kinds of write to it that can be checked afterwards."""

import re
import secrets
import sqlite3
import subprocess
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from multiprocessing import get_context
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from bench._measure import BARNSITE

KINDS = ("revision", "attachment", "payment")
_TOKEN = secrets.token_hex(16)
_PAYMENT = {
    "date": "2026-06-01",
    "practice": "work",
    "amount_usd": "1.01",
    "final": "no",
    "payee": "landowner",
    "landowner_paid": "yes",
    "independent_benefit": "yes",
    "certified_by": "engineer",
}


def prepare(folder: Path, desks: int) -> None:
    """Make an office with a case and a signed contract for each desk. Django serves one office a process."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(_fill, folder, desks).result()


def _fill(folder: Path, desks: int) -> None:
    from barnsite.office import startup

    startup.open_office(folder)
    from barnsite.core.money import Money
    from barnsite.costshare.balances import Pot
    from barnsite.office.cases.revisions import open_case
    from barnsite.office.contracts import drafting, funds, posting

    practice = {"id": "work", "practice": "waterway", "eligible_cost_usd": "10000", "other_funding": "none"}
    practice |= {"barred_costs": "none", "fund": "bond", "grant_year": "2026", "maintenance_years": "10"}
    landowner = {"name": "Invented Farm", "address": "1 Example Road", "farmer": True, "local_government": False}
    terms = {"county": "Vernon", "landowner": landowner, "hardship": "none", "practices": [practice]}
    funds.allocate(Pot(2026, "bond"), Money.floor(7_000 * desks))
    for _ in range(desks):
        open_case({"county": "Vernon"}, note="Started")
        contract = drafting.start(terms)
        trial = posting.enter(contract, {"type": "signed", "date": "2026-04-01"})
        assert trial.row, repr(trial.problems or trial.obstacles)


@contextmanager
def serving(folder: Path, **options: Any) -> Iterator[tuple["subprocess.Popen[str]", int]]:
    """The server and its port on the loopback. It is killed at the end, never asked to stop."""
    command = [*BARNSITE, "serve", "--data", str(folder), "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            port = re.search(r":(\d+)/", server.stdout.readline())
            assert port, "the office did not start"
            yield server, int(port[1])
        finally:
            server.kill()


def ask(port: int, path: str, body: bytes | None = None, kind: str = "x") -> tuple[int, str]:
    headers = {"Cookie": f"barnsite_csrf={_TOKEN}", "X-CSRFToken": _TOKEN, "Content-Type": kind}
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


@dataclass
class Desk:
    """Writes to the case and the contract of its number. Each write bears a mark, by which it is found again."""

    number: int
    file_bytes: int = 60_000
    sent: dict[str, int] = field(default_factory=lambda: dict.fromkeys(KINDS, 0))
    acknowledged: dict[str, list[str]] = field(default_factory=lambda: {kind: [] for kind in KINDS})

    def write(self, port: int, kind: str) -> tuple[int, str]:
        self.sent[kind] += 1
        mark = f"{kind}-{self.number}-{self.sent[kind]}"
        status, page = ask(port, *getattr(self, f"_{kind}")(mark))
        if status == 302:
            self.acknowledged[kind].append(mark)
        return status, page

    def _revision(self, mark: str) -> tuple[str, bytes, str]:
        fields = {"base": len(self.acknowledged["revision"]) + 1, "name": mark, "county": "Vernon"}
        return f"/cases/{self.number}/application/farm/", *_form(fields)

    def _payment(self, mark: str) -> tuple[str, bytes, str]:
        fields = {f"events.0.{key}": value for key, value in _PAYMENT.items()}
        return f"/cost-share/contracts/{self.number}/enter/payment/", *_form(fields | {"token": mark})

    def _attachment(self, mark: str) -> tuple[str, bytes, str]:
        """Two files at once, so that half of the write could be seen."""
        head = '--{}\r\nContent-Disposition: form-data; name="files"; filename="{}.{}"\r\n\r\n'
        parts = (head.format(_TOKEN, mark, end).encode() + secrets.token_bytes(self.file_bytes) for end in "ab")
        body = b"\r\n".join([*parts, f"--{_TOKEN}--".encode()])
        return f"/cases/{self.number}/attachments/", body, f"multipart/form-data; boundary={_TOKEN}"


def _form(fields: Mapping[str, object]) -> tuple[bytes, str]:
    return urlencode(fields).encode(), "application/x-www-form-urlencoded"


_KEPT = {
    "revision": "SELECT json_extract(data, '$.name') FROM cases_revision WHERE number > 1",
    "attachment": "SELECT substr(name, 1, length(name) - 2) FROM cases_attachment GROUP BY 1",
    "payment": "SELECT token FROM contracts_event WHERE type = 'payment' AND NOT imported",
}
_HALVES = (
    # A case that lists another name than its last revision has; one file of a pair; balances without their payment.
    """SELECT count(*) FROM cases_case c JOIN cases_revision r ON r.case_id = c.id AND r.number = c.number
       WHERE c.name != coalesce(json_extract(r.data, '$.name'), '')""",
    """SELECT count(*) FROM
       (SELECT 1 FROM cases_attachment GROUP BY substr(name, 1, length(name) - 2) HAVING count(*) != 2)""",
    """SELECT count(*) FROM contracts_summary s
       WHERE paid != (SELECT total(cents) FROM contracts_event WHERE contract_id = s.contract_id)""",
    # A change without its line in the log, or a line without its change.
    *(
        f"SELECT abs((SELECT count(*) FROM {rows}) - (SELECT count(*) FROM staff_change WHERE subject LIKE '{word} %'))"
        for rows, word in [
            ("cases_revision", "Revision"),
            ("cases_attachment", "Attachment"),
            ("contracts_event WHERE type = 'payment' AND NOT imported", "Payment"),
        ]
    ),
)


@dataclass(frozen=True)
class Audit:
    lost: int
    unacknowledged: int
    """Writes that are there, though their sender was not told so."""
    halves: int
    problems: int
    """Lines by which `barnsite verify` objects."""


def audit(folder: Path, desks: list[Desk]) -> Audit:
    verified = subprocess.run([*BARNSITE, "verify", "--data", str(folder)], capture_output=True, text=True, check=False)
    report = (verified.stdout + verified.stderr).splitlines()
    print(*(f"  verify: {line}" for line in report), sep="\n")
    with closing(sqlite3.connect(folder / "office.sqlite3")) as database:
        kept = {mark for query in _KEPT.values() for (mark,) in database.execute(query)}
        halves = sum(database.execute(query).fetchone()[0] for query in _HALVES)
    told = {mark for desk in desks for marks in desk.acknowledged.values() for mark in marks}
    return Audit(len(told - kept), len(kept - told), halves, len(report) if verified.returncode else 0)
