from datetime import UTC, date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from barnsite.cli.shared import as_of_option, exit_status, exiting_on_refusal, format_option, print_json, print_refusal
from barnsite.core.errors import InputError, Problem

if TYPE_CHECKING:
    from barnsite.siting.docket import Docket


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False), metavar="FILE...")
@format_option
@as_of_option
@click.option(
    "--out",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE.ics",
    help="Also write the pending deadlines as a calendar file.",
)
def deadlines(files: tuple[str, ...], output: str, as_of: date, out: Path | None) -> None:
    """Show who must do what by when, from a case's events.

    Each FILE is an application or an ordinance. The exit status is 2 for bad input, 1 if something is
    overdue, and otherwise 0.
    """
    from barnsite.files.disk import check_ending
    from barnsite.reports.deadlines.as_json import FORMAT

    if out:
        with exiting_on_refusal(out, output, FORMAT):
            check_ending(out, [".ics"])
    dockets = {}
    for position, file in enumerate(files):
        if position and output == "text":
            click.echo("\n")
        if docket := _show(file, output, as_of):
            dockets[file] = docket
    refused = len(dockets) < len(set(files))
    if out and refused:
        click.echo(
            f"{out} was not written, since one of the cases would be missing from it. "
            "Correct the refused file, and run the command again.",
            err=True,
        )
    elif out:
        with exiting_on_refusal(out, output, FORMAT):
            _write_calendar(out, dockets)
    raise SystemExit(exit_status(["refused"] * refused + ["fails" for docket in dockets.values() if docket.overdue]))


def _show(file: str, output: str, as_of: date) -> "Docket | None":
    from barnsite.reports.deadlines.as_json import FORMAT, docket_as_json

    try:
        docket = _docket(Path(file), as_of)
    except InputError as error:
        print_refusal(error, file, output, FORMAT)
        return None
    if output == "json":
        print_json(docket_as_json(docket, file))
    else:
        from barnsite.reports.deadlines.as_text import print_docket

        print_docket(docket, file)
    return docket


def _docket(path: Path, as_of: date) -> "Docket":
    from barnsite.files.documents.loading import load
    from barnsite.files.documents.reviewing import located_in
    from barnsite.siting.docket import case_docket, ordinance_docket
    from barnsite.siting.documents.application import Application
    from barnsite.siting.documents.ordinance import Ordinance

    loaded = load(path)
    with located_in(loaded):
        if isinstance(loaded.document, Application):
            return case_docket(loaded.document, as_of)
        if isinstance(loaded.document, Ordinance):
            return ordinance_docket(loaded.document, as_of)
        message = "Only an application or an ordinance has deadlines here. Try `barnsite check` on this file."
        raise InputError([Problem("", message, ("format",))])


def _write_calendar(out: Path, dockets: "dict[str, Docket]") -> None:
    from barnsite.core.words import counted
    from barnsite.files.disk import replacing
    from barnsite.reports.deadlines.calendar import CalendarCase, calendar_bytes, entered

    cases = list[CalendarCase]()
    for file, docket in dockets.items():
        if all(case.docket != docket for case in cases):
            namesakes = sum(case.docket.identity == docket.identity for case in cases)
            cases.append(CalendarCase(docket, f"{docket.identity}/{namesakes}", _version_of(Path(file))))
    if not (count := sum(len(entered(case.docket.deadlines)) for case in cases)):
        click.echo(f"{out} was not written, since no deadline is pending.", err=True)
        return
    with replacing(out) as scratch:
        scratch.write_bytes(calendar_bytes(cases))
    click.echo(f"Wrote {out}, with {counted(count, 'deadline')}.", err=True)


def _version_of(path: Path) -> int:
    """A file keeps no count of its changes, so the second of its last one stands in. It fits 31 bits until 2087."""
    status = path.stat()
    return max(0, int(max(status.st_mtime, status.st_ctime) - datetime(2020, 1, 1, tzinfo=UTC).timestamp()))
