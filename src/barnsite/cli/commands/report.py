from datetime import date
from pathlib import Path

import click

from barnsite.cli.shared import as_of_option
from barnsite.core.words import listed
from barnsite.reports.papers.kinds import KINDS, render, render_final

_TABLE = "\n".join(f"{kind.name:15}{kind.title} ({listed(kind.formats, 'or')})" for kind in KINDS.values())


@click.command(epilog=f"\b\nThe kinds:\n{_TABLE}")
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(readable=False, path_type=Path),
    help="The file to write. Its ending, such as .pdf, picks the format.",
)
@click.option(
    "--kind",
    type=click.Choice(list(KINDS), case_sensitive=False),
    default="review",
    metavar="KIND",
    help="Which paper to write.  [default: review]",
)
@click.option("--authority", metavar="NAME", help="Where there are several ordinances: whose letter it is.")
@click.option(
    "--final",
    is_flag=True,
    help="For a letter: write the copy that is mailed. It is refused while a blank is left to fill in.",
)
@as_of_option
def report(file: Path, out: Path, kind: str, authority: str | None, final: bool, as_of: date) -> None:
    """Write a review, a letter, another paper or the neighbors' page.

    The exit status is 0 once the paper is written, whatever the review finds.
    """
    from barnsite.files.disk import replacing
    from barnsite.files.documents.loading import load

    arguments = load(file), as_of, kind, out.suffix.lower().lstrip(".")
    content, points = (
        render_final(*arguments, authority=authority) if final else (render(*arguments, authority=authority), ())
    )
    with replacing(out) as scratch:
        scratch.write_bytes(content)
    click.echo(f"Wrote {out}")
    if kind == "packet" and out.suffix.lower() == ".pdf":
        click.echo("Its first page lists what is still missing. For the Word files too, end the name with .zip.")
    for point in points:
        click.echo(f"Before you mail it: {point}", err=True)
