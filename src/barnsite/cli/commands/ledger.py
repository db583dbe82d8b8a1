import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

import click

from barnsite.cli.shared import as_of_option, exit_status, exiting_on_refusal, format_option, print_json
from barnsite.core.errors import refusal

_FILE = click.Path(path_type=Path, readable=False)
_WORTH_A_PROGRESS_BAR = 200


@click.command()
@click.argument("paths", nargs=-1, type=_FILE, metavar="PATH...")
@click.option("--year", type=int, help="Only this grant year.")
@click.option("--out", type=_FILE, help="Also write the ledger to this workbook (.xlsx).")
@click.option("--template", type=_FILE, help="Write a blank workbook to keep contracts in, and do nothing else.")
@format_option
@as_of_option
def ledger(
    paths: tuple[Path, ...], year: int | None, out: Path | None, template: Path | None, output: str, as_of: date
) -> None:
    """Balance a county's cost-share funds.

    Each PATH is a ledger file, a folder of contracts, a workbook or a CSV file. The exit status is the first that
    applies: 2 for bad input, 1 if a fund is overcommitted or a rule is broken, 3 if something is still open, and
    otherwise 0.
    """
    if bool(paths) == bool(template):
        raise click.UsageError("Give either the county's records, or --template for a blank workbook.")
    from barnsite.files.disk import check_ending
    from barnsite.reports.ledger.as_json import FORMAT

    with exiting_on_refusal(template or paths[0], output, FORMAT):
        if workbook := template or out:
            check_ending(workbook, [".xlsx"])
        if template:
            _write_template(template)
        else:
            with _without_garbage_collection():
                verdict = _balance(paths, year, out, output, as_of)
            raise SystemExit(exit_status([verdict]))


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Replaying a contract leaves no cycles, and searching a large county's rows for them takes a tenth of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _write_template(path: Path) -> None:
    from barnsite.files.disk import write_new
    from barnsite.reports.ledger.as_workbook import template_tabs
    from barnsite.reports.workbook import workbook_bytes

    write_new(path, workbook_bytes(template_tabs()))
    click.echo(f"Wrote {path}. Fill it in, and give it to `barnsite ledger`.")


def _balance(paths: tuple[Path, ...], year: int | None, out: Path | None, output: str, as_of: date) -> str:
    from barnsite.files.ledger.gathering import read_records
    from barnsite.reports.ledger.as_json import ledger_as_json
    from barnsite.reports.ledger.as_text import print_ledger

    records = read_records(paths, today=max(as_of, date.today()))
    if out and out.exists() and any(out.samefile(table) for table in records.spreadsheet.files):
        raise refusal(out, "This holds the county's records, and was left as it is. Give another name.")
    with click.progressbar(
        records.replayed(as_of),
        length=len(records),
        label=f"Checking {len(records):,} contracts",
        file=sys.stderr,
        hidden=len(records) < _WORTH_A_PROGRESS_BAR,
    ) as contracts:
        replayed = list(contracts)
    result = records.ledger(replayed, as_of, year)
    if out:  # first, so that a workbook that cannot be written gives one answer and not two
        from barnsite.reports.ledger.as_workbook import ledger_tabs
        from barnsite.reports.workbook import write_workbook

        write_workbook(out, ledger_tabs(result))
        click.echo(f"Wrote {out}.", err=True)
    if output == "json":
        print_json(ledger_as_json(result))
    else:
        print_ledger(result)
    return result.verdict
