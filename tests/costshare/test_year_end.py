"""The year's end. The dates are those of the rule and of DATCP's bulletins; the sums are derived."""

import json
from datetime import date
from decimal import Decimal

import pytest
from python_calamine import CalamineWorkbook

from barnsite.costshare.balances import Pot
from barnsite.costshare.year_dates import last_days, law_of_the_day, year_being_closed
from barnsite.costshare.year_end import Errand, year_end
from barnsite.files.yaml.writing import yaml_text
from barnsite.reports.year import words
from tests.costshare.support import COUNTY, data, document, event, pay, usd

BOND = Pot(2026, "bond")
COUNTY_FUND = {"funds": [{"name": "County", "rates": [{"percent": 20}]}]}


def plain(*events, p=None, more=(), **given):
    """Its award is $7,000."""
    contract = data(*events, p={"fund": "bond", "grant_year": 2026} | (p or {}), **given)
    return contract | {"practices": [*contract["practices"], *more]}


def closing(*contracts, year=2026, on="2026-11-20", bond=10_000):
    allocations = {} if bond is None else {BOND: usd(bond)}
    return year_end(map(document, contracts), allocations, year, law_of_the_day(date.fromisoformat(on)))


def errands(end):
    return {each.errand: (each.amount, each.by and str(each.by.day)) for each in end.loose_ends}


def moved(type_, amount, day="2026-09-01"):
    return event(type_, day, practice="p", amount_usd=amount)


@pytest.mark.parametrize("year", [2026, 2027])  # the second ends before a leap day
def test_each_date_has_its_grade(year):
    days = last_days(year, law_of_the_day(date(2026, 6, 1)))
    assert {name: (str(last.day), last.basis.grade) for name, last in days.items() if name != "claim"} == {
        "transfer": (f"{year}-12-01", "secondary"),
        "spend": (f"{year}-12-31", "official"),
        "extend": (f"{year}-12-31", "recalled"),
        "extend_late": (f"{year + 1}-02-15", "recalled"),
        "report": (f"{year + 1}-04-15", "official"),
        "apply": (f"{year + 1}-04-15", "official"),
    }
    assert days["claim"].day == date(year + 1, 2, 15)


@pytest.mark.parametrize(
    ("day", "year"), [(date(2027, 4, 14), 2026), (date(2027, 4, 15), 2026), (date(2027, 4, 16), 2027)]
)
def test_a_year_is_being_closed_until_its_report_is_due(day, year):
    assert year_being_closed(law_of_the_day(day)) == year


def test_what_to_claim_extend_and_transfer():
    assert errands(closing(plain(pay(3000, final=False), moved("claim", 1000)))) == {
        Errand.TRANSFER: (usd(3000), "2026-12-01"),
        Errand.EXTEND: (usd(4000), "2026-12-31"),
        Errand.CLAIM: (usd(2000), "2027-02-15"),
    }


@pytest.mark.parametrize(("on", "late"), [("2027-02-14", False), ("2027-02-15", False), ("2027-02-16", True)])
def test_a_claim_is_late_after_february_15(on, late):
    assert closing(plain(pay(7000)), on=on).to_do(Errand.CLAIM)[0].late is late


@pytest.mark.parametrize("year", [2026, 2027])
def test_an_extended_project_has_one_more_year_and_no_second_extension(year):
    end = closing(plain(event("extended", "2026-11-02")), year=year, bond=7000)
    assert errands(end) == {Errand.FINISH: (usd(7000), "2027-12-31")}


def test_a_later_years_money_is_no_part_of_this_years_end():
    assert errands(closing(plain(p={"grant_year": 2027}), bond=None)) == {}


def test_a_final_payment_below_the_award_frees_the_rest():
    end = closing(plain(pay(6000), moved("claim", 6000)))
    assert (errands(end), end.settled) == ({Errand.TRANSFER: (usd(4000), "2026-12-01")}, False)


@pytest.mark.parametrize(("on", "errand"), [("2026-12-31", Errand.TRANSFER), ("2027-01-01", Errand.LAPSED)])
def test_uncommitted_money_lapses_with_its_year(on, errand):
    end = closing(on=on)
    assert (list(errands(end)), end.settled) == ([errand], errand is Errand.LAPSED)


def test_a_repayment_is_owed_to_datcp_and_lowers_no_other_claim():
    back = [moved("claim", 7000), moved("reimbursement", 7000), moved("repayment", 7000, "2026-10-01")]
    end = closing(plain(pay(7000), *back), plain(pay(5000), number="2"), bond=5000)
    assert errands(end) == {Errand.RETURN: (usd(7000), None), Errand.CLAIM: (usd(5000), "2027-02-15")}
    assert end.report.total.paid == usd(5000)


@pytest.mark.parametrize("unknown", [{"eligible_cost_usd": None}, {"fund": None}])
def test_no_sum_is_offered_for_transfer_while_an_award_or_its_fund_is_unknown(unknown):
    (transfer,) = closing(plain(p=unknown)).to_do(Errand.TRANSFER)
    assert (transfer.amount, words.sum_of([transfer])) == (None, "unknown")


def test_the_countys_own_money_is_never_claimed_and_its_project_counts_once():
    top_up, results = {"id": "more", "tops_up": "p", "fund": "County"}, {"units_installed": 1, "phosphorus_lb": 40}
    events = pay(7000), pay(2000, id="second", practice="more"), moved("claim", 7000)
    end = closing(plain(*events, p=results, more=[top_up], rate_schedule=COUNTY_FUND), bond=7000)
    whole = end.report.total
    assert (errands(end), whole.installed, whole.paid) == ({}, 1, usd(9000))
    assert (whole.units, whole.reductions["phosphorus_lb"].known) == ({"units": 1}, 40)
    assert {pot.fund: sums.paid for pot, sums in end.report.by_fund.items()} == {"bond": usd(7000), "County": usd(2000)}


def test_the_report_goes_by_the_calendar_and_not_by_the_grant_year():
    contract = plain(event("installed", "2026-12-31", practice="p"), event("extended"), pay(7000, "2027-01-01"))
    totals = [closing(contract, year=year, on="2028-01-05").report.total for year in (2026, 2027)]
    assert [(each.installed, each.paid) for each in totals] == [(1, usd(0)), (0, usd(7000))]


@pytest.mark.parametrize(
    ("events", "installed"),
    [
        ([pay(6999.99, final=None)], 0),
        ([pay(7000, final=None)], 1),
        ([pay(100)], 1),
        ([pay(7000), event("reversal", "2026-09-01", reverses="pay", reason="Void")], 0),
        ([event("installed", practice="p"), event("closed", "2026-09-01")], 0),
    ],
)
def test_what_counts_as_installed(events, installed):
    assert closing(plain(*events)).report.total.installed == installed


def test_totals_add_like_units_and_say_what_is_not_given():
    done = event("installed", practice="p", units_installed=250, unit="ft", phosphorus_lb=12.5)
    report = closing(
        plain(done, pay(7000), p={"units_installed": 300}, watershed="LW01"),
        plain(pay(1000), p={"units_installed": 50, "unit": "Feet", "phosphorus_lb": 0}, number="2", watershed="lw01"),
        plain(pay(500), p={"practice": "cover_crop", "acres": 80}, number="3"),
        plain(pay(10), number="4"),
    ).report
    assert report.by_watershed["LW01"].reductions["phosphorus_lb"].known == Decimal("12.5")
    assert [sums.paid for sums in report.by_watershed.values()] == [usd(8000), usd(510)]
    assert words.row("Total", report.total) == (
        *("Total", "4", "80 acres; 300 feet; not given for 1", "$8,510.00"),
        *("at least 12.5", "not given", "not given"),
    )
    assert report.by_practice["Cover crop"].units == {"acres": 80}


@pytest.fixture
def folder(tmp_path):
    ledger = {"format": "barnsite-ledger/1", "allocations": [{"year": 2026, "fund": "bond", "amount_usd": 10_000}]}
    (tmp_path / "ledger.yaml").write_text(yaml_text(ledger))
    (tmp_path / "1.yaml").write_text(yaml_text(plain(pay(3000, final=False), landowner={"name": "=1+1"})))
    return tmp_path


def test_the_command_gives_the_same_sums_as_text_json_and_workbook(run, folder):
    arguments = ("year", folder / "ledger.yaml", "--as-of", "2027-01-10")
    text, result = run(*arguments, "--out", folder / "end.xlsx"), json.loads(run(*arguments, "--format", "json").stdout)
    assert text.exit_code == 3
    assert "To claim: $3,000.00" in text.stdout
    assert "model-recalled" in text.stdout
    assert [(each["errand"], each["amount_usd"], each["late"]) for each in result["to_do"]] == [
        *(("lapsed", "3000.00", True), ("extend", "4000.00", True), ("claim", "3000.00", False))
    ]
    assert (result["year"], result["total"]["paid_usd"]) == (2026, "3000.00")
    book = CalamineWorkbook.from_path(folder / "end.xlsx")
    assert book.get_sheet_by_name("By fund").to_python()[-1][4] == 3000
    assert book.get_sheet_by_name("Each practice").to_python()[-1][1] == "=1+1"


@pytest.mark.parametrize("name", ["ledger.yaml", "spreadsheet/ledger.yaml"])
def test_the_examples_agree_with_the_ledger(run, name):
    ledger, end = (
        json.loads(run(command, COUNTY / name, "--year", 2026, "--as-of", "2026-12-31", "--format", "json").stdout)
        for command in ("ledger", "year")
    )
    assert Decimal(end["total"]["paid_usd"]) == sum(Decimal(fund["paid_usd"]) for fund in ledger["funds"]) > 0


@pytest.mark.parametrize("options", [("--year", "26"), ("--out", "end.pdf"), ("--as-of", "2010-01-01"), ("gone.yaml",)])
def test_bad_input_is_refused(run, folder, options):
    assert run("year", folder / "ledger.yaml", *options).exit_code == 2


def test_what_the_ledger_queries_in_a_spreadsheet_is_a_warning_here(run, tmp_path):
    sheet = tmp_path / "contracts.csv"
    sheet.write_text("Contract,Landowner,Practice,Signed,Fund,Award\n2026-01,A Farm,Waterway,12/10/2025,Bond,7000\n")
    arguments = (sheet, "--as-of", "2026-12-31", "--format", "json")
    ledger, end = (json.loads(run(command, *arguments).stdout) for command in ("ledger", "year"))
    assert ledger["queries"]
    assert set(ledger["queries"]) <= set(end["warnings"])
