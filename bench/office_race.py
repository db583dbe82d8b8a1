"""Twenty clerks at once, against a real server: on one balance, on one form, and on one fund."""

import secrets
import sqlite3
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Barrier
from urllib.parse import urlencode

from barnsite.office.folders import DATABASE
from bench._desk import ask, serving
from bench._measure import target

CLERKS, ROUNDS = 20, 10
COST, AWARD = 10_000, 7_000
_DAY = date.today() - timedelta(1)
_PAPERS = {"payee": "landowner", "landowner_paid": "yes", "certified_by": "engineer", "independent_benefit": "yes"}
_PAYMENT = {"date": _DAY, "practice": "diversion", **_PAPERS}


def post(port: int, path: str, form: Mapping[str, object]) -> int:
    return ask(port, f"/cost-share/{path}", urlencode(form).encode(), "application/x-www-form-urlencoded")[0]


def _under(prefix: str, answers: Mapping[str, object]) -> dict[str, object]:
    return {f"{prefix}.0.{key}": value for key, value in answers.items()}


def enter(port: int, contract: int, event_type: str, event: Mapping[str, object], **form: object) -> int:
    """Sends the form for an event. It is a fresh form unless `token` is given."""
    answers = {"token": secrets.token_hex(), **_under("events", event), **form}
    return post(port, f"contracts/{contract}/enter/{event_type}/", answers)


def race(act: Callable[[int], int]) -> int:
    """Lets every clerk act at the same moment, and counts those who were not refused."""
    start = Barrier(CLERKS)

    def run_one(clerk: int) -> int:
        start.wait()
        return act(clerk)

    with ThreadPoolExecutor(CLERKS) as pool:
        statuses = list(pool.map(run_one, range(CLERKS)))
    assert set(statuses) <= {200, 302}, statuses
    return statuses.count(302)


def allocate(port: int, fund: str, dollars: int) -> None:
    assert post(port, "funds/", _under("allocations", {"year": _DAY.year, "fund": fund, "amount_usd": dollars})) == 302


def _figure(folder: Path, query: str, *arguments: object) -> int:
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        return int(database.execute(query, arguments).fetchone()[0] or 0)


def draft(port: int, folder: Path, fund: str) -> int:
    """A new draft, whose terms are at version 2."""
    estimate = _under("practices", {"practice": "diversion", "eligible_cost_usd": COST}) | {"government": "none"}
    assert post(port, "estimate/contract/", estimate) == 302
    contract = _figure(folder, "SELECT max(id) FROM contracts_contract")
    practice = _under("practices", {"fund": fund, "grant_year": _DAY.year, "barred_costs": "none"})
    landowner = {"landowner.name": f"Invented Farm {contract}", "landowner.local_government": "no"}
    assert post(port, f"contracts/{contract}/terms/", {"base": 1, **landowner, **practice}) == 302
    return contract


def sign(port: int, contract: int) -> int:
    return enter(port, contract, "signed", {"date": _DAY}, base=2)


def paid_in_a_race(port: int, folder: Path, dollars: int, *, final: bool, **form: object) -> tuple[int, float]:
    """How many clerks were not refused, and the dollars that the events show as paid, on a new contract."""
    contract = draft(port, folder, "bond")
    assert sign(port, contract) == 302
    payment = _PAYMENT | {"amount_usd": dollars, "final": "yes" if final else "no"}
    accepted = race(lambda clerk: enter(port, contract, "payment", payment | {"check": clerk + 1}, **form))
    query = "SELECT sum(cents) FROM contracts_event WHERE type = 'payment' AND contract_id = ?"
    return accepted, _figure(folder, query, contract) / 100


def signed_in_a_race(port: int, folder: Path, room_for: int) -> tuple[int, int]:
    """How many clerks were not refused, and how many signings the events show, when each has a draft on one fund."""
    query = "SELECT count(*) FROM contracts_event WHERE type = 'signed'"
    allocate(port, "seg", room_for * AWARD)
    drafts, before = [draft(port, folder, "seg") for _ in range(CLERKS)], _figure(folder, query)
    return race(lambda clerk: sign(port, drafts[clerk])), _figure(folder, query) - before


def run(_peers: Path) -> bool:
    with TemporaryDirectory() as name, serving(folder := Path(name)) as (_, port):
        allocate(port, "bond", 3 * ROUNDS * AWARD)
        whole = [paid_in_a_race(port, folder, AWARD, final=True) for _ in range(ROUNDS)]
        parts = [paid_in_a_race(port, folder, 1_000, final=False) for _ in range(ROUNDS)]
        clicks = [paid_in_a_race(port, folder, 100, final=False, token=secrets.token_hex()) for _ in range(ROUNDS)]
        signings = signed_in_a_race(port, folder, room_for=3)
    print(f"  {CLERKS} clerks, {ROUNDS} rounds of each race to pay, on awards of ${AWARD:,}")
    print(f"  the whole balance, as (entered, dollars paid): {sorted(set(whole))}")
    print(f"  $1,000 each in part, of which 90% of the award lets six out: {sorted(set(parts))}")
    print(f"  one form for $100 sent by all, dollars paid: {sorted({paid for _, paid in clicks})}")
    print(f"  signing on a fund with room for three, as (entered, signed): {signings}")
    wrong = sum(each != (1, AWARD) for each in whole) + sum(each != (6, 6_000) for each in parts)
    wrong += sum(paid != 100 for _, paid in clicks) + (signings != (3, 3))
    overpaid = sum(max(0, paid - AWARD) for _, paid in (*whole, *parts, *clicks))
    return all([target("dollars overpaid", overpaid, at_most=0), target("races that ended wrongly", wrong, at_most=0)])
