from datetime import date
from pathlib import Path

import click

from barnsite.cli.shared import as_of_option, exit_status, faults_as_refusals, format_option, print_json, print_refusal
from barnsite.core.errors import InputError


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False), metavar="FILE...")
@format_option
@as_of_option
@click.option("--all", "everything", is_flag=True, help="Also show what is met, and the arithmetic.")
def check(files: tuple[str, ...], output: str, as_of: date, everything: bool) -> None:
    """Review applications, ordinances and contracts.

    The exit status is the first that applies: 2 for bad input, 1 if something fails, 3 if something is
    still open, and otherwise 0.
    """
    verdicts = []
    for position, file in enumerate(files):
        if position and output == "text":
            click.echo("\n")
        verdicts.append(_check(file, output, as_of, everything))
    raise SystemExit(exit_status(verdicts))


def _check(file: str, output: str, as_of: date, everything: bool) -> str:
    from barnsite import api
    from barnsite.reports.review.as_json import FORMAT, review_as_json

    try:
        with faults_as_refusals(file):
            review = api.check(Path(file), as_of=as_of)
    except InputError as error:
        print_refusal(error, file, output, FORMAT)
        return "refused"
    if output == "json":
        print_json(review_as_json(review, file))
    else:
        from barnsite.reports.review.as_text import print_review

        print_review(review, file, everything=everything)
    return review.verdict
