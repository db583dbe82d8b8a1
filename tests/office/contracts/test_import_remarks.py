"""What an imported row says still counts when its contract is paid."""

import html
import io

import pytest
import xlsxwriter

from barnsite.office import store
from barnsite.office.contracts import caches, importing
from barnsite.office.contracts.models import Contract
from barnsite.office.contracts.records import Record
from barnsite.office.contracts.views.shared import url_of
from barnsite.office.staff.models import Account, Role

ROW = {
    "Contract": "A-1",
    "Landowner": "Al Berg",
    "Practice id": "yard",
    "Practice": "Waterway",
    "Signed": "3/10/2025",
    "Fund": "Bond",
    "Cost": 6000,
    "Award": 4200,
    "Hardship": "no",
    "Farmer": "yes",
    "Local government": "no",
    "DNR money": 0,
    "Other government": 0,
}


@pytest.fixture
def imported(bond):
    def run(cells=None, *, comment="", hidden=(), beneath="", settings=None):
        row, file = ROW | (cells or {}), io.BytesIO()
        with xlsxwriter.Workbook(file) as book:
            sheet = book.add_worksheet("Log")
            for index, line in enumerate((row, row.values(), [beneath])):
                sheet.write_row(index, 0, line)
            if comment:
                sheet.write_comment(1, 7, comment)
            if hidden:
                (other := book.add_worksheet("Payments")).hide()
                other.write_row(0, 0, ["Contract", "Date", "Amount"])
                other.write_row(1, 0, hidden)

        importing.run_import([store.put("log.xlsx", file.getvalue())], settings or {})
        return Contract.objects.get()

    return run


def is_entered(response):
    return response.status_code == 302


@pytest.mark.parametrize(
    ("cells", "most"),
    [({"Actual cost": 5000}, 3500), ({"Final cost": 5000, "Date paid": "5/1/2025", "Amount paid": 1000}, 2500)],
)
def test_an_actual_cost_without_an_installation_holds_the_payment_to_70_percent(imported, pay, cells, most):
    contract = imported(cells)
    assert "on the actual cost of $5,000.00" in pay(contract, f"{most}.01").content.decode()
    assert is_entered(pay(contract, most))
    assert list(caches.problems()) == []


@pytest.mark.parametrize("heading", ["Certified", "Landowner paid"])
def test_a_final_payment_cannot_come_before_its_papers(imported, pay, heading):
    contract = imported({heading: "6/3/2025"})
    assert "on June 3, 2025" in pay(contract, 4200, date="2025-06-02").content.decode()
    assert is_entered(pay(contract, 4200, date="2025-06-03"))


@pytest.mark.parametrize(
    ("sheet", "shown"),
    [
        ({"cells": {"Check #": 5012}}, "5012"),
        ({"cells": {"Balance": 0}}, "$0.00 against barnsite's $4,200.00"),
        ({"cells": {"Balance": "PAID"}}, "PAID"),
        ({"cells": {"Notes": "backed out"}}, "backed out"),
        (
            {"cells": {"Notes": "all set"}, "settings": {"tables": {"sheet": "Log", "columns": {"Notes": "none"}}}},
            "set",
        ),
        ({"cells": {"Status": "Paid"}}, "has no payment"),
        ({"cells": {"Status": "On hold"}}, "On hold"),
        ({"cells": {"Receipts": 5000}}, "Receipts"),
        ({"cells": {"Certified": "no"}}, "Certified"),
        ({"cells": {"Landowner share": 3000}}, "Landowner share"),
        ({"comment": "settled in July"}, "settled in July"),
        ({"beneath": "this one was settled in July"}, "settled in July"),
        ({"hidden": ["A-1", "5/1/2025", 4200]}, "A-1 | 5/1/2025 | 4200"),
    ],
)
def test_what_was_not_read_is_shown_and_checked_before_a_payment(imported, pay, client, sheet, shown):
    contract = imported(**sheet)
    for page in (client.get(contract.get_absolute_url()), pay(contract, 4200)):
        assert shown in html.unescape(page.content.decode()).partition("From the spreadsheet")[2]
    assert is_entered(pay(contract, 4200, remarks_checked=1))


def test_a_row_that_raises_no_doubt_is_paid_without_a_question(imported, pay):
    cells = {"Township": "Birch", "Technician": "Jo", "Balance": 4200, "Landowner share": 1800, "Status": "Active"}
    assert is_entered(pay(imported(cells), 4200))


def test_remarks_are_checked_once_until_an_import_adds_another(imported, pay):
    contract, part = imported({"Notes": "wet spring"}), {"final": "no", "independent_benefit": "yes"}
    assert is_entered(pay(contract, 500, remarks_checked=1, **part))
    assert len(Record.of(imported({"Notes": "wet spring"})).versions) == 1
    assert is_entered(pay(contract, 600, **part))
    imported({"Notes": "sold the farm"})
    assert [is_entered(pay(contract, 700, remarks_checked=count, **part)) for count in ("", 1, 2)] == [0, 0, 1]


def test_a_lower_cost_in_a_later_import_is_checked_before_a_payment(imported, pay):
    imported({"Actual cost": 6000})
    assert "the spreadsheet has $5,000.00" in pay(imported({"Actual cost": 5000}), 4200).content.decode()


def test_a_payment_that_rests_on_a_higher_cost_than_the_sheets_is_flagged(imported, pay):
    contract = imported({"Actual cost": 5000})
    pay(contract, 4200, actual_cost_usd=6000)
    assert Contract.objects.get().summary.flags == 1


def test_a_part_is_still_held_to_its_own_bills(imported, pay):
    contract, part = imported({"Actual cost": 5000}), {"final": "no", "independent_benefit": "yes"}
    assert [is_entered(pay(contract, amount, actual_cost_usd=1000, **part)) for amount in (701, 700)] == [False, True]


def test_somebody_who_may_only_read_sees_no_remark(imported, client):
    imported({"Notes": "wet spring"})
    contract = imported({"Notes": "behind on the mortgage"})
    pages = [contract.get_absolute_url(), url_of("paper", contract, "contract", "yaml")]
    assert [b"mortgage" in client.get(page).getvalue() for page in pages] == [True, True]
    client.force_login(Account.objects.create(username="auditor", role=Role.READ_ONLY))
    assert client.get(pages[0]).status_code == 200
    assert [b"mortgage" in client.get(page).getvalue() for page in pages] == [False, False]
