import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from barnsite.cli.office import data_option, using_office
from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.words import quoted, suggestion

if TYPE_CHECKING:
    from barnsite.office.staff.models import Account

_stdin_option = click.option(
    "--password-stdin",
    is_flag=True,
    help="For scripts: read the password from standard input instead of asking for it.",
)


@click.group()
def account() -> None:
    """Make an office's accounts, and reset a lost password."""


@account.command()
@click.argument("name")
@data_option
@click.option(
    "--role",
    type=click.Choice(["administrator", "staff", "read-only"], case_sensitive=False),
    help="[default: administrator for the first account, then staff]",
)
@_stdin_option
def add(name: str, data: Path | None, role: str | None, password_stdin: bool) -> None:
    """Make an account. Once there is one, everybody must sign in."""
    with _accounts_of(data, may_be_new=True):
        from barnsite.office.staff import accounts
        from barnsite.office.staff.models import Account, Role

        role = role or (Role.STAFF if Account.objects.exists() else Role.ADMINISTRATOR)
        new = Account(username=name.strip(), role=role)
        new.full_clean(exclude=["password"])
        new.set_password(_ask_password(new, password_stdin))
        accounts.add(new)
    click.echo(f"{new} now has an account, with the role {role}.")


@account.command()
@click.argument("name")
@data_option
@_stdin_option
def password(name: str, data: Path | None, password_stdin: bool) -> None:
    """Set a new password, and sign the account out everywhere."""
    with _accounts_of(data):
        from barnsite.office.staff import accounts
        from barnsite.office.staff.models import Account

        if not (found := Account.objects.filter(username=Account.normalize_username(name.strip())).first()):
            names = Account.objects.values_list("username", flat=True)
            raise refusal("", f"There is no account {quoted(name)}. {suggestion(name, names)}")
        accounts.set_password(found, _ask_password(found, password_stdin))
    click.echo(f"{found} has a new password." + ("" if found.is_active else " The account is still switched off."))


@account.command("list")
@data_option
def list_accounts(data: Path | None) -> None:
    """List the accounts and their roles."""
    with _accounts_of(data):
        from barnsite.office.staff.models import Account

        lines = [f"{each}: {each.standing}" for each in Account.objects.all()]
    click.echo("\n".join(lines) or "There are no accounts, so nobody has to sign in.")


@contextmanager
def _accounts_of(data: Path | None, *, may_be_new: bool = False) -> Iterator[None]:
    with using_office(data) as folder:
        from django.core.exceptions import ValidationError

        from barnsite.office import startup
        from barnsite.office.staff.safety import database

        if not may_be_new:
            database.of_office(folder)
        startup.join_office(folder)
        try:
            yield
        except ValidationError as error:
            raise InputError(Problem("", message) for message in error.messages) from None


def _ask_password(owner: "Account", from_stdin: bool) -> str:
    from django.contrib.auth.password_validation import validate_password

    if from_stdin:
        typed = sys.stdin.readline().rstrip("\r\n")
    else:
        typed = click.prompt(f"Password for {owner}", hide_input=True, confirmation_prompt="Type it again")
    validate_password(typed, owner)
    return typed
