"""Twenty clerks at once, against a real server: on one balance, on one form, and on one fund."""

import secrets
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Barrier

from barnsite.office.folders import DATABASE
from bench._measure import target
from bench._office import Answer, Clerk, serving

CLERKS, ROUNDS = 20, 10
COST, AWARD = 10_000, 7_000
_DAY = date.today() - timedelta(1)
_PAPERS = {"payee": "landowner", "landowner_paid": "yes", "certified_by": "engineer", "independent_benefit": "yes"}
_PAYMENT = {"date": _DAY, "practice": "diversion", **_PAPERS}


def race(port: int, act: Callable[[Clerk, int], Answer]) -> int:
    """Lets every clerk act at the same moment, and counts the answers that sent one on."""
    start = Barrier(CLERKS)

    def run_one(number: int) -> int:
        start.wait()
        return act(Clerk(port), number).status

    with ThreadPoolExecutor(CLERKS) as pool:
        statuses = list(pool.map(run_one, range(CLERKS)))
    assert set(statuses) <= {200, 302}, statuses
    return statuses.count(302)


def allocate(clerk: Clerk, fund: str, dollars: int) -> None:
    form = {"year": _DAY.year, "fund": fund, "amount_usd": dollars}
    assert (
        clerk.post("/cost-share/funds/", {f"allocations.0.{key}": value for key, value in form.items()}).status == 302
    )


def draft(clerk: Clerk, fund: str) -> str:
    """The address of a new draft, whose terms are at version 2."""
    estimate = {"practices.0.practice": "diversion", "practices.0.eligible_cost_usd": COST}
    terms = clerk.post("/cost-share/estimate/contract/", estimate).location
    practice = {"fund": fund, "grant_year": _DAY.year, "barred_costs": "none"}
    form = {"base": 1, "landowner.name": "Invented Farm"} | {f"practices.0.{k}": v for k, v in practice.items()}
    assert clerk.post(terms, form).status == 302
    return terms.removesuffix("terms/")


def sign(clerk: Clerk, contract: str) -> Answer:
    return clerk.enter(contract, "signed", {"date": _DAY}, base=2)


def _sum(folder: Path, query: str, *arguments: object) -> int:
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        return int(database.execute(query, arguments).fetchone()[0] or 0)


def paid_in_a_race(port: int, folder: Path, dollars: int, *, final: bool, **form: object) -> tuple[int, float]:
    """How many clerks were sent on, and the dollars that the events show as paid, on a new contract."""
    contract = draft(Clerk(port), "bond")
    assert sign(Clerk(port), contract).status == 302
    payment = _PAYMENT | {"amount_usd": dollars, "final": "yes" if final else "no"}
    sent_on = race(port, lambda clerk, _: clerk.enter(contract, "payment", payment, **form))
    query = "SELECT sum(cents) FROM contracts_event WHERE type = 'payment' AND contract_id = ?"
    return sent_on, _sum(folder, query, int(contract.split("/")[-2])) / 100


def signed_in_a_race(port: int, folder: Path, room_for: int) -> tuple[int, int]:
    """How many clerks were sent on, and how many signings the events show, when each has a contract on one fund."""
    query = "SELECT count(*) FROM contracts_event WHERE type = 'signed'"
    allocate(Clerk(port), "seg", room_for * AWARD)
    drafts, before = [draft(Clerk(port), "seg") for _ in range(CLERKS)], _sum(folder, query)
    return race(port, lambda clerk, number: sign(clerk, drafts[number])), _sum(folder, query) - before


def run(_peers: Path) -> bool:
    with TemporaryDirectory() as name, serving(folder := Path(name)) as port:
        allocate(Clerk(port), "bond", 3 * ROUNDS * AWARD)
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
