"""10,000 contracts with 50,000 events: `barnsite ledger` against Beancount, and their import into a busy office."""

import os
import random
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

import xlsxwriter

from bench._desk import Desk, ask, prepare, serving
from bench._measure import BARNSITE, family_megabytes, once, side_by_side, target

_PRACTICES = ("Barnyard runoff", "Waterway", "Fencing", "Roof", "Manure storage", "Diversion")
_CONTRACTS = (
    "contract landowner signed_on farmer local_government hardship practice fund grant_year eligible_cost_usd "
    "grant_usd dnr_usd government_usd bids_taken_on"
)
_EVENTS = "contract date type id amount_usd final payee landowner_paid independent_benefit certified_by"
_POSTINGS = {
    "signed": ("Expenses:Bond", "Liabilities:Promised"),
    "payment": ("Liabilities:Promised", "Assets:Cash"),
    "claim": ("Assets:Claimed", "Income:DATCP"),
    "reimbursement": ("Assets:Cash", "Assets:Claimed"),
}
_PAUSE_SECONDS = 0.5
_PAYMENTS = 20
"""After so many the clerk saves a case instead, since a contract with hundreds of payments is slow by itself."""

Sheets = dict[str, list[list[object]]]


def county(contracts: int) -> Sheets:
    """Invented contracts, each recorded, paid twice, claimed and reimbursed."""
    chance = random.Random(50)
    sheets: Sheets = {
        "Allocations": [["grant_year", "fund", "allocated_usd"], [2026, "bond", 45_000 * contracts]],
        "Contracts": [[*_CONTRACTS.split()]],
        "Events": [[*_EVENTS.split()]],
    }
    for position in range(contracts):
        number, signed = f"2026-{position:05}", date(2026, 1, 5) + timedelta(chance.randrange(150))
        cost = chance.randrange(20, 600) * 100
        grant, days = cost * 7 // 10, [signed + timedelta(30 * month) for month in range(1, 6)]
        contract = [number, f"Farm {position}", signed, "yes", "no", "no"]
        sheets["Contracts"].append([*contract, chance.choice(_PRACTICES), "bond", 2026, cost, grant, 0, 0, signed])
        papers = ["landowner", "yes", "yes", "engineer"]
        sheets["Events"] += [
            [number, days[0], "recorded"],
            [number, days[1], "payment", "first", grant / 2, "no", *papers],
            [number, days[2], "payment", "last", grant / 2, "yes", *papers],
            [number, days[3], "claim", None, grant],
            [number, days[4], "reimbursement", None, grant],
        ]
    return sheets


def write_county(path: Path, sheets: Sheets) -> Path:
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
    return path


def write_beancount(path: Path, sheets: Sheets, *, with_facts: bool) -> Path:
    """An entry for each row. `with_facts` keeps the row's other cells as metadata; without, only the money is there."""
    lines = [f"2026-01-01 open {account}" for account in sorted({name for pair in _POSTINGS.values() for name in pair})]
    for headings, *rows in (sheets["Contracts"], sheets["Events"]):
        for cells in rows:
            row = {key: cell for key, cell in zip(headings, cells, strict=False) if cell is not None}
            number, type_ = row.pop("contract"), row.pop("type", "signed")
            day, amount = (
                row.pop("date", None) or row.pop("signed_on"),
                row.pop("amount_usd", None) or row.pop("grant_usd", 0),
            )
            if type_ not in _POSTINGS:
                lines.append(f'{day} note Liabilities:Promised "{type_}" ^{number}')
                continue
            lines.append(f'{day} * "{row.pop("landowner", number)}" "{type_}" ^{number}')
            lines += [f'  {key}: "{cell}"' for key, cell in row.items() if with_facts]
            lines += [
                f"  {name} {sign}{amount:.2f} USD" for name, sign in zip(_POSTINGS[type_], ("", "-"), strict=True)
            ]
    path.write_text("\n".join(lines) + "\n")
    return path


def _processor_seconds(command: list[object]) -> float:
    """Of the command and the processes that it starts. Windows does not tell it."""
    before, _, after = os.times(), once(command), os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def _megabytes_in_all(command: list[object]) -> float | None:
    """The most that the command and the processes that it starts hold together."""
    most = 0.0
    with subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            most = max(most, family_megabytes(process.pid))
            time.sleep(0.05)
    return most or None


def against_beancount(folder: Path, book: Path, sheets: Sheets, peers: Path) -> bool:
    ledger = [*BARNSITE, "ledger", book, "--as-of", "2026-12-01"]
    check = [peers, "-c", "from beancount.scripts.check import main; main()", "--no-cache"]
    commands = {
        "barnsite ledger": ledger,
        "bean-check with the same facts": [*check, write_beancount(folder / "facts.bean", sheets, with_facts=True)],
        "bean-check with the money alone": [*check, write_beancount(folder / "money.bean", sheets, with_facts=False)],
    }
    exporting = {"barnsite ledger --out": [*ledger, "--out", folder / "ledger.xlsx"]}
    ours, same, bare, with_workbook = side_by_side(commands | exporting, rounds=3).values()
    for name, command in commands.items():
        print(f"  {name}, on all cores together: {_processor_seconds(command):.1f} s")
    return all(
        [
            target("against bean-check with the same facts, times as long", ours.seconds / same.seconds, at_most=1),
            target("against bean-check with the money alone, times as long", ours.seconds / bare.seconds, at_most=1),
            target("peak memory of all its processes, MB", _megabytes_in_all(ledger), at_most=300),
            target("writing the workbook, against the ledger", with_workbook.seconds / ours.seconds - 1, at_most=1),
        ]
    )


def in_the_office(folder: Path, book: Path) -> bool:
    """A clerk enters payments and opens pages while the workbook is imported, exported and undone."""
    prepare(folder, 1)
    head = '--edge\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n'
    body = head.format("import", "") + "\r\n" + head.format("files", '; filename="county.xlsx"')
    upload = body.encode() + book.read_bytes() + b"\r\n--edge--"
    jobs = {
        "importing": ("/cost-share/import/", upload, "multipart/form-data; boundary=edge"),
        "the auditor's workbook": ("/cost-share/ledger.xlsx",),
        "undoing": ("/cost-share/import/1/undo/", b""),
    }
    desk, results, megabytes = Desk(1), [], 0.0
    with serving(folder) as (server, port), ThreadPoolExecutor(1) as other_user:
        print(f"  the clerk's longest wait in an idle office: {max([_wait(desk, port) for _ in range(4)][1:]):.2f} s")
        for name, request in jobs.items():
            start, job, waits = time.perf_counter(), other_user.submit(_status, port, *request), []
            while not (waits and job.done()):
                waits.append(_wait(desk, port))
                megabytes = max(megabytes, family_megabytes(server.pid))
                time.sleep(_PAUSE_SECONDS)
            assert job.result() == (200 if len(request) == 1 else 302), f"{name} failed"
            waited = f"{len(waits)} saves meanwhile, at a median of {median(waits):.2f} s"
            print(f"  {name}: {time.perf_counter() - start:.0f} s, with {waited}")
            results.append(target("the clerk's longest wait, s", max(waits), at_most=1))
        results.append(target("peak memory of the office and its workers, MB", megabytes or None, at_most=500))
    return all(results)


def _status(port: int, path: str, body: bytes | None = None, kind: str = "x") -> int:
    """A workbook is no text, and a long job outlasts a desk's patience."""
    token = "0" * 32
    headers = {"Cookie": f"barnsite_csrf={token}", "X-CSRFToken": token, "Content-Type": kind}
    with closing(HTTPConnection("127.0.0.1", port, timeout=900)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers)
        (response := connection.getresponse()).read()
        return response.status


def _wait(desk: Desk, port: int) -> float:
    """The longer of a save and a page."""
    start = time.perf_counter()
    assert desk.write(port, "revision" if desk.sent["payment"] >= _PAYMENTS else "payment")[0] == 302
    middle = time.perf_counter()
    assert ask(port, "/cost-share/contracts/")[0] == 200
    return max(middle - start, time.perf_counter() - middle)


def run(peers: Path, contracts: int = 10_000) -> bool:
    with tempfile.TemporaryDirectory() as name:
        folder, sheets = Path(name), county(contracts)
        book = write_county(folder / "county.xlsx", sheets)
        return all([against_beancount(folder, book, sheets, peers), in_the_office(folder / "office", book)])
