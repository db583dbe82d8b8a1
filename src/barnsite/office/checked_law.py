"""The office's own record of checked law. It is offered to each document, and serves the pages that store none."""

from collections.abc import Iterable
from contextlib import suppress

from django.utils import timezone
from pydantic import ValidationError

from barnsite.core.parsers import parse_date
from barnsite.law.confirmations import NOT_YET, Confirmation, Confirmations, recalled
from barnsite.office.models import CheckedLaw
from barnsite.office.paths import Data, HeldAnswer, label_of, value_at, with_value

CHECKS = ("confirmations", "confirmed")
_USE_THE_SHEET = "If the printed law does say so, remove this check and record it on the sheet of recalled law."


def checks_in(data: Data) -> list[Data]:
    checks = value_at(data, CHECKS)
    return checks if isinstance(checks, list) else []


def read_check(check: Data) -> Confirmation | None:
    """None if it cannot be read."""
    try:
        return Confirmation.model_validate(check)
    except ValidationError:
        return None


def office_checks() -> dict[str, Data]:
    """Each under the id of the law that was checked."""
    return {id_: check for id_, check in CheckedLaw.objects.values_list("entry", "data") if id_ in recalled()}


def office_confirmations() -> Confirmations:
    return Confirmations(confirmed=tuple(filter(None, map(read_check, office_checks().values()))))


def with_office_checks(data: Data) -> Data:
    checked: Data = with_value(data, CHECKS, list(office_checks().values()))
    return checked


def remember(checks: Iterable[Data]) -> None:
    for check in checks:
        CheckedLaw.objects.update_or_create(entry=check["id"], defaults={"data": check})


def withdraw_what_changed(before: Data, after: Data) -> None:
    """A check that was mended or removed in one document is no longer offered to the others."""
    kept = list(map(_claim, checks_in(after)))
    gone = [claim for claim in map(_claim, checks_in(before)) if claim not in kept]
    for row in CheckedLaw.objects.all() if gone else ():
        if _claim(row.data) in gone:
            row.delete()


def _claim(check: Data) -> tuple[object, ...]:
    """What a check says, whoever signed it."""
    return label_of(check), check.get("value"), check.get("wording")


def holding_back_slips(before: Data, after: Data) -> Data:
    """A check that is changed in a document's own form is queried as it would be on the sheet."""
    claims = list(map(_claim, checks_in(before)))
    for position, check in enumerate(checks_in(after)):
        if _claim(check) not in claims and (query := query_on(check)):
            held = HeldAnswer(str(check["value"]), f"{query} {_USE_THE_SHEET}")
            after = with_value(after, (*CHECKS, position, "value"), held.stored)
    for key in ("confirmed", "chart_rows"):
        signed = value_at(after, ("confirmations", key))
        for position, check in enumerate(signed if isinstance(signed, list) else ()):
            if is_to_come(check.get("on")):
                held = HeldAnswer(str(check["on"]), NOT_YET)
                after = with_value(after, ("confirmations", key, position, "on"), held.stored)
    return after


def query_on(check: Data) -> str:
    """Why its figure may be mistyped, whether or not it is signed yet."""
    found = read_check(check | {"by": "somebody", "on": timezone.localdate()})
    return found.query if found else ""


def is_to_come(typed: object) -> bool:
    with suppress(ValueError):
        return parse_date(typed) > timezone.localdate()
    return False
