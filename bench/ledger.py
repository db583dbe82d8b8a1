"""`barnsite ledger` over a workbook of 10,000 contracts with 50,000 events, against one a tenth as large."""

import random
import tempfile
from datetime import date, timedelta
from pathlib import Path

import xlsxwriter

from bench._measure import BARNSITE, side_by_side, target

_PRACTICES = ("Barnyard runoff", "Waterway", "Fencing", "Roof", "Manure storage", "Diversion")
_CONTRACTS = (
    "contract landowner signed_on farmer local_government hardship practice fund grant_year eligible_cost_usd "
    "grant_usd dnr_usd government_usd bids_taken_on"
)
_EVENTS = "contract date type id amount_usd final payee landowner_paid independent_benefit certified_by"


def write_county(path: Path, contracts: int) -> Path:
    """Invented contracts, each recorded, paid twice, claimed and reimbursed."""
    chance = random.Random(50)
    sheets: dict[str, list[list[object]]] = {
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
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
    return path


def run(peers: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        books = {f"{size:,} contracts": write_county(Path(folder, f"{size}.xlsx"), size) for size in (1_000, 10_000)}
        commands = {name: [*BARNSITE, "ledger", book, "--as-of", "2026-12-01"] for name, book in books.items()}
        small, large = side_by_side(commands, rounds=1).values()
    scales = target("10,000 contracts against 1,000, times as long", large.seconds / small.seconds, at_most=12)
    return target("peak memory for 10,000 contracts, MB", large.megabytes, at_most=500) and scales
