"""The `barnsite` command. Each module of `commands` is a command, imported only when it is run or listed."""

import atexit
import gc
import io
import os
import pkgutil
import sys
from importlib import import_module
from typing import Any

import click

from barnsite import __version__
from barnsite.cli import commands
from barnsite.cli.repeats import repeat_warnings
from barnsite.cli.shared import BAD_INPUT, OUT_OF_MEMORY, print_problems
from barnsite.core.errors import InputError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(import_module(f"{commands.__name__}.{cmd_name}"), cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, arguments = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            for warning in repeat_warnings(command, arguments):
                click.echo(warning, err=True)
        return name, command, arguments

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            print_problems(error)
            ctx.exit(BAD_INPUT)
        except MemoryError:
            click.echo(OUT_OF_MEMORY, err=True)
            ctx.exit(BAD_INPUT)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="barnsite")
def barnsite() -> None:
    """Review Wisconsin livestock siting (ch. ATCP 51) and conservation cost-share (ch. ATCP 50).

    Every finding cites its paragraph. barnsite is not legal advice.
    """


def spare_needless_work() -> None:
    """A command is short-lived, uses no pydantic plugin and does no linear algebra."""
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)  # so that leaving does not walk every object once more


def main() -> None:
    spare_needless_work()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a Windows pipe cannot carry every name
    barnsite(prog_name="barnsite")
