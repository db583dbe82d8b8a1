"""Options, exit statuses and error output that the commands share."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date

import click

from barnsite.core.errors import InputError, refusal
from barnsite.core.parsers import parse_date

BAD_INPUT, FAILS, OPEN = 2, 1, 3
OUT_OF_MEMORY = "The computer ran out of memory. Close other programs, or use smaller files."


def exit_status(verdicts: Iterable[str]) -> int:
    """The first status that applies. A refused file's verdict is `refused`."""
    seen = set(verdicts)
    statuses = {"refused": BAD_INPUT, "fails": FAILS, "open": OPEN}
    return next((status for verdict, status in statuses.items() if verdict in seen), 0)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def print_refusal(error: InputError, file: str | None, output: str, json_format: str) -> None:
    """Bad input, told as the command was asked to speak: as a line of its own JSON, or on the error stream."""
    if output != "json":
        print_problems(error)
        return
    errors = [{"where": problem.where, "message": problem.message} for problem in error.problems]
    print_json({"format": json_format, "file": file, "errors": errors})


@contextmanager
def exiting_on_refusal(file: object, output: str, json_format: str) -> Iterator[None]:
    """Ends the command at bad input, once `print_refusal` has told of it."""
    try:
        yield
    except InputError as error:
        print_refusal(error, None if file is None else str(file), output, json_format)
        raise SystemExit(BAD_INPUT) from None


def print_problems(error: InputError) -> None:
    for problem in error.problems:
        click.echo(problem, err=True)


@contextmanager
def faults_as_refusals(file: str) -> Iterator[None]:
    """Keep a fault of barnsite's own from stopping the other files, or passing for a failed review."""
    try:
        yield
    except InputError:
        raise
    except MemoryError:
        raise refusal(file, OUT_OF_MEMORY) from None
    except Exception as error:
        if os.environ.get("BARNSITE_DEBUG"):
            raise
        message = (
            f"barnsite failed on this file ({error!r}). Please report it. "
            "To see where it failed, set the environment variable BARNSITE_DEBUG=1 and run the command again."
        )
        raise refusal(file, message) from error


class ParsedOption(click.ParamType[object]):
    """An option that is read by the same parser as a file's value."""

    def __init__(self, name: str, parse: Callable[[object], object]) -> None:
        self.name = name
        self._parse = parse

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> object:
        try:
            return self._parse(value)
        except ValueError as error:
            self.fail(str(error), param, ctx)


as_of_option = click.option(
    "--as-of",
    type=ParsedOption("date", parse_date),
    default=date.today,
    help="Work as if today were this date.  [default: today]",
)
format_option = click.option(
    "--format",
    "output",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    help="Text for people, or one JSON object a line for programs.",
)
