from pathlib import Path

import click

from barnsite.cli.office import data_option, using_office
from barnsite.cli.shared import FAILS
from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.words import counted


@click.command()
@data_option
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    help="The backup file to write. If you name a folder, a file with the date in its name is written there.",
)
def backup(data: Path | None, out: Path) -> None:
    """Back up a whole office to one file, even while it is open.

    The exit status is 1 if the backup was written, but some of the office's files are damaged or missing.
    """
    with using_office(data) as folder:
        from barnsite.office import folders
        from barnsite.office.staff.safety import backups, database, stored_files

        source = database.of_office(folder)
        target = out / backups.dated_name() if out.is_dir() else out
        if target.exists() and not backups.is_backup(target):
            raise refusal(target, "This file exists, and is not an earlier backup. Choose another name.")
        if target.resolve().is_relative_to((folder / folders.FILES).resolve()):
            raise refusal(target, "A backup cannot be kept among the office's own files. Choose another folder.")
        damage = [Problem(str(folder), problem) for problem in stored_files.problems(source)]
        if damage and target.exists():
            kept = Problem(
                str(target),
                "This earlier backup was kept, since it may hold good copies of the damaged or missing files. "
                "Choose another name for the new backup.",
            )
            raise InputError([*damage, kept])
        manifest = backups.write(folder, target)
    click.echo(f"Backed up the database and {counted(manifest.stored_files, 'file')} to {target}")
    for problem in damage:
        click.echo(problem, err=True)
    raise SystemExit(FAILS if damage else 0)
