"""Of an option that takes one value and is given several, click keeps the last and says nothing."""

from collections.abc import Iterator
from copy import copy

import click


def repeat_warnings(command: click.Command, arguments: list[str]) -> Iterator[str]:
    """A sentence for each such option of a command or of its subcommand."""
    single = {each.name: each for each in command.params if isinstance(each, click.Option) and not each.multiple}
    probe = copy(command)
    probe.params = [_repeatable(each) if isinstance(each, click.Option) else each for each in command.params]
    context = click.Context(probe, resilient_parsing=True)
    given, rest, _ = probe.make_parser(context).parse_args(list(arguments))
    for name, values in given.items():
        if (option := single.get(name)) and len(set(values)) > 1:
            flags = " or ".join([*option.opts[-1:], *option.secondary_opts])
            yield f"{flags} is given more than once, with different values. Only the last one is used."
    if isinstance(command, click.Group) and rest and (inner := command.get_command(context, rest[0])):
        yield from repeat_warnings(inner, rest[1:])


def _repeatable(option: click.Option) -> click.Option:
    repeatable = copy(option)
    repeatable.multiple = True
    return repeatable
