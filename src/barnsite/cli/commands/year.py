from dataclasses import replace
from datetime import date
from pathlib import Path

import click

from barnsite.cli.shared import OPEN, as_of_option, exiting_on_refusal, format_option, print_json
from barnsite.core.errors import refusal
from barnsite.costshare.limits import GRANT_YEARS

_FILE = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=_FILE, metavar="PATH...")
@click.option(
    "--year",
    "grant_year",
    type=click.IntRange(GRANT_YEARS[0], GRANT_YEARS[-1]),
    metavar="YEAR",
    help="The year to close.  [default: last year until its report is due, then this year]",
)
@click.option("--out", type=_FILE, help="Also write it to this workbook (.xlsx).")
@format_option
@as_of_option
def year(paths: tuple[Path, ...], grant_year: int | None, out: Path | None, output: str, as_of: date) -> None:
    """Close a county's cost-share year.

    Lists what to claim, extend or transfer and by when, and totals the year for the annual report. Each PATH is a
    ledger file, a folder of contracts, a workbook or a CSV file. The exit status is 2 for bad input, 3 if something
    is left to do or unknown, and otherwise 0.
    """
    from barnsite.costshare.year_dates import law_of_the_day, year_being_closed
    from barnsite.costshare.year_end import year_end
    from barnsite.files.disk import check_ending
    from barnsite.files.ledger.gathering import read_records
    from barnsite.reports.year.as_json import FORMAT, year_end_as_json
    from barnsite.reports.year.as_text import print_year_end

    with exiting_on_refusal(paths[0], output, FORMAT):
        if out:
            check_ending(out, [".xlsx"])
        law, records = law_of_the_day(as_of), read_records(paths, today=max(as_of, date.today()))
        if out and out.exists() and any(out.samefile(table) for table in records.spreadsheet.files):
            raise refusal(out, "This holds the county's records, and was left as it is. Give another name.")
        contracts, closing = (contract for contract, _ in records.contracts()), grant_year or year_being_closed(law)
        end = year_end(contracts, records.allocations, closing, law, county=records.county)
        sheets = records.spreadsheet
        end = replace(end, notes=tuple(sheets.remarks.notes), queries=(*end.queries, *sheets.queries(end.funds)))
        if out:  # first, so that a workbook that cannot be written gives one answer and not two
            from barnsite.reports.workbook import write_workbook
            from barnsite.reports.year.as_workbook import year_end_tabs

            write_workbook(out, year_end_tabs(end))
            click.echo(f"Wrote {out}.", err=True)
    if output == "json":
        print_json(year_end_as_json(end))
    else:
        print_year_end(end)
    raise SystemExit(0 if end.settled else OPEN)
