"""Slowing down whoever guesses at passwords."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from barnsite.office.staff.models import Account, Attempt

MINUTES = 15
TRIES = 5
"""For one name from one address, so that a stranger's few guesses do not lock its owner out."""
TRIES_IN_ALL = 25
"""For one name from anywhere, and for one address under any names."""


def admit(name: str, address: str) -> bool:
    """Count a try before its password is checked, so that simultaneous tries all count. False past the limit."""
    name_hash = _hashed(name)
    with transaction.atomic():
        Attempt.objects.filter(at__lte=timezone.now() - timedelta(minutes=MINUTES)).delete()
        of_name, of_address = Attempt.objects.filter(name_hash=name_hash), Attempt.objects.filter(address=address)
        if (of_name & of_address).count() >= TRIES or max(of_name.count(), of_address.count()) >= TRIES_IN_ALL:
            return False
        Attempt.objects.create(name_hash=name_hash, address=address)
    return True


def forgive(name: str) -> None:
    Attempt.objects.filter(name_hash=_hashed(name)).delete()


def _hashed(name: str) -> str:
    return salted_hmac("sign-in", Account.normalize_username(name).casefold(), algorithm="sha256").hexdigest()
