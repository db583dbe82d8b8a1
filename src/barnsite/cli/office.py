"""What the commands for the web office share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

USUAL_PORT = 8051

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    help="The folder that holds the office's data.  [default: barnsite in your data folder]",
)


@contextmanager
def using_office(data: Path | None, *, url: str = "") -> Iterator[Path]:
    """The office's folder, with Django set up for it. A failure of its disk becomes a refusal."""
    from barnsite.office import folders, startup
    from barnsite.office.staff.safety.failures import as_refusals

    folder = data or folders.default()
    startup.configure(folder, url=url)
    with as_refusals(folder):
        yield folder
