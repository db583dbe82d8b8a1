"""The ways in which an account changes. Each is logged, and none leaves the office without an administrator."""

from django.core.exceptions import ValidationError
from django.db import transaction

from barnsite.office.staff import log, throttle
from barnsite.office.staff.models import Account, LogAction, Role


def add(account: Account) -> None:
    """Save a new account, whose password is set."""
    with transaction.atomic():
        account.full_clean()
        account.save()
        _require_an_administrator()
        log.record(LogAction.ADDED, f"Account {account}, as {account.role}")


def set_standing(account: Account, role: str, *, active: bool) -> None:
    with transaction.atomic():
        account.refresh_from_db()
        before = account.standing
        account.times_switched += active != account.is_active
        account.role, account.is_active = role, active
        if account.standing != before:
            account.save(update_fields=["role", "is_active", "times_switched"])
            _require_an_administrator()
            log.record(LogAction.CHANGED, f"Account {account}, from {before} to {account.standing}")


def set_password(account: Account, password: str, *, temporary: bool = False) -> None:
    """It also ends the account's sessions, and lifts a pause on its sign-in."""
    account.set_password(password)
    account.password_is_temporary = temporary
    with transaction.atomic():
        account.save(update_fields=["password", "password_is_temporary"])
        throttle.forgive(account.username)
        log.record(LogAction.CHANGED, f"Password of {account}")


def _require_an_administrator() -> None:
    if not Account.objects.filter(role=Role.ADMINISTRATOR, is_active=True).exists():
        raise ValidationError("The office must have an administrator who can sign in.")
