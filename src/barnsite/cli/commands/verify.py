from pathlib import Path

import click

from barnsite.cli.office import data_option, using_office
from barnsite.cli.shared import FAILS
from barnsite.core.errors import Problem
from barnsite.core.words import counted


@click.command()
@data_option
@click.option(
    "--repair", is_flag=True, help="Before checking, work out the saved balances again from the ledger's events."
)
def verify(data: Path | None, repair: bool) -> None:
    """Check an office's database, files and ledger.

    The office can stay open meanwhile. The exit status is 1 if something is wrong.
    """
    with using_office(data) as folder:
        from barnsite.office import verifying

        if repair:
            verifying.repair(folder)
        problems, extent = verifying.verify(folder)
    for problem in problems:
        click.echo(Problem("", problem))
    cure = "If a balance is wrong, run this again with --repair. For anything else, restore a backup."
    click.echo(f"Found {counted(len(problems), 'problem')}. {cure}" if problems else f"The office is sound: {extent}.")
    raise SystemExit(FAILS if problems else 0)
