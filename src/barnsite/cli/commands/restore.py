from pathlib import Path

import click

from barnsite.cli.office import data_option, using_office
from barnsite.core.words import long_date


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@data_option
@click.option(
    "--replace", is_flag=True, help="Replace the office that is already in the folder. It is moved aside, not deleted."
)
def restore(file: Path, data: Path | None, replace: bool) -> None:
    """Check a backup, and restore the office from it."""
    with using_office(data) as folder:
        from django.utils.timezone import localtime

        from barnsite.office.staff.safety import restoring

        manifest, aside = restoring.restore(file, folder, replace=replace)
    made = localtime(manifest.made_at)
    click.echo(f"Restored the office as it was on {long_date(made.date())} at {made:%H:%M %Z}, to {folder}")
    if aside:
        click.echo(f"What was there before is in {aside}")
