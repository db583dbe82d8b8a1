"""Finding a cropping practice's rate by the acre, among the values of s. ATCP 50.42(2)."""

from decimal import Decimal

from barnsite.law.entries import Value
from barnsite.law.in_force import Law

_IS_YEARLY = {"dollars an acre": False, "dollars an acre a year": True}
"""The only two units that a flat rate may have."""


def flat_rate_for(practice: str, variant: str, law: Law) -> Value[Decimal] | None:
    """The rate for this kind of the practice or, if there is none, for the practice as a whole."""
    ids = (f"flat_rate.{practice}.{variant}", f"flat_rate.{practice}")
    return next((rate for id_ in ids if id_ in law and (rate := law.number(id_)).cite in law), None)


def is_yearly(rate: Value[Decimal]) -> bool:
    return _IS_YEARLY[rate.unit]
