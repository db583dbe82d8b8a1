import json
import re

import click

from barnsite.cli.shared import ParsedOption


def _parse_format(raw: object) -> str:
    from barnsite.core.parsers import Choices
    from barnsite.files.documents.formats import FORMATS

    return Choices([*FORMATS, "review"])(re.sub(r"^barnsite-|/1$", "", str(raw)))


@click.command()
@click.argument("name", type=ParsedOption("format", _parse_format), metavar="FORMAT")
def schema(name: str) -> None:
    """Print a format's JSON Schema, for an editor or a program.

    FORMAT is a file's format, such as application, ordinance, contract or confirmations, or else review for
    what `check --format json` prints.
    """
    from barnsite.files.documents.json_schema import schema_for
    from barnsite.reports.review.json_schema import review_schema

    click.echo(json.dumps(review_schema() if name == "review" else schema_for(name), indent=2))
