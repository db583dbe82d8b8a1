"""How fast the pages of a very large office answer, from a real server on the loopback address."""

import multiprocessing
import random
import time
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from bench._desk import ask, serving
from bench._measure import EXAMPLES, target

CONTRACTS, CASES, REQUESTS = 10_000, 1_000, 60
_HEADINGS = (
    "contract,landowner,practice,signed_on,fund,cost,award,recorded_on,paid_on,paid_usd,claimed_on,reimbursed_on"
)
_PRACTICES = ("waterway", "barnyard_runoff", "diversion", "well_decommissioning", "grade_stabilization")


def _rows(count: int) -> Iterator[str]:
    """Contracts of five years at every stage, half of them with two practices."""
    chance = random.Random(50)
    yield _HEADINGS
    for number in range(count):
        signed, stage = date.today() - timedelta(chance.randrange(150, 5 * 365)), chance.randrange(5)
        days = [str(signed + timedelta(30 * step)) if step <= stage else "" for step in range(1, 5)]
        for practice in chance.sample(_PRACTICES, 1 + number % 2):
            cost, fund = chance.randrange(20, 300) * 100, chance.choice(("bond", "seg"))
            money = [cost, cost * 7 // 10, days[0], days[1], cost * 7 // 10 if days[1] else "", *days[2:]]
            yield ",".join(map(str, [f"C-{number}", f"Invented Farm {number}", practice, signed, fund, *money]))


def fill(contracts: int, cases: int) -> None:
    """Adds to the office that is open in this process, by the ways in which its users would."""
    from barnsite.files.documents.loading import load
    from barnsite.office import store
    from barnsite.office.cases.models import Case
    from barnsite.office.cases.revisions import open_case
    from barnsite.office.contracts.importing import run_import
    from barnsite.office.forms.canonical import canonical

    run_import([store.put("contracts.csv", "\n".join(_rows(contracts)).encode())], {"county": "Vernon"})
    farm = canonical(load(EXAMPLES / "dairy" / "typed.yaml"))
    for number in range(Case.objects.count(), cases):
        filed = str(date.today() - timedelta(1 + number % 60))
        case = {"name": f"Invented Dairy {number}", "filed_on": filed, "events": [{"type": "filed", "date": filed}]}
        open_case(farm | case, note="Started")


def _fill_folder(folder: Path, contracts: int, cases: int) -> None:
    from barnsite.office.startup import open_office

    open_office(folder)
    fill(contracts, cases)


def pages(contracts: int, cases: int) -> dict[str, Callable[[], str]]:
    """For each kind of page, what gives the address of one."""
    chance = random.Random(51)

    def of_a_contract(page: str) -> Callable[[], str]:
        return lambda: f"/cost-share/contracts/{chance.randint(1, contracts)}/{page}"

    return {
        "dashboard": lambda: "/cost-share/",
        "contract list": lambda: f"/cost-share/contracts/?page={chance.randint(1, 200)}",
        "contract search": lambda: f"/cost-share/contracts/?q=farm+{chance.randint(0, 1)}",
        "contracts awaiting a claim": lambda: "/cost-share/contracts/?awaits=claim",
        "one contract": of_a_contract(""),
        "its terms": of_a_contract("terms/"),
        "its payment form": of_a_contract("enter/payment/"),
        "funds": lambda: "/cost-share/funds/",
        "estimate": lambda: "/cost-share/estimate/?practices.0.practice=roof&practices.0.eligible_cost_usd=9000",
        "case list": lambda: f"/cases/?page={chance.randint(1, 20)}",
        "deadline board": lambda: "/deadlines/",
        "one case": lambda: f"/cases/{chance.randint(1, cases)}/",
    }


def _milliseconds(port: int, address: str) -> float:
    start = time.perf_counter()
    assert ask(port, address)[0] == 200, address
    return 1000 * (time.perf_counter() - start)


def measure(folder: Path) -> bool:
    met = []
    with serving(folder) as (_, port):
        for name, address in pages(CONTRACTS, CASES).items():
            times = [_milliseconds(port, address()) for _ in range(REQUESTS + 1)][1:]
            what = f"{name} (median {median(times):.0f} ms), 95th percentile in ms"
            met.append(target(what, quantiles(times, n=20)[-1], at_most=200))
    return all(met)


def run(_peers: Path) -> bool:
    print(f"  {CONTRACTS:,} contracts and {CASES:,} cases; {REQUESTS} requests for each page, after one", flush=True)
    with TemporaryDirectory() as name:
        with multiprocessing.get_context("spawn").Pool(1) as pool:  # a process can open only one office
            pool.apply(_fill_folder, (Path(name), CONTRACTS, CASES))
        return measure(Path(name))
