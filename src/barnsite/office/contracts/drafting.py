"""Writing a contract's terms: freely in a draft, and after the signing only as a correction with a reason."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date

from django.db import transaction
from django.utils import timezone

from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.parsers import is_blank
from barnsite.core.words import long_date, quoted, spaced
from barnsite.costshare.balances import Balance, balances
from barnsite.costshare.documents.contract import ONLY_ONCE_SIGNED
from barnsite.costshare.documents.contract import Contract as Document
from barnsite.costshare.documents.event import EVENT_NOUNS
from barnsite.costshare.documents.fund import CountyFund
from barnsite.costshare.documents.values import fund_phrase
from barnsite.costshare.sums import ZERO
from barnsite.office.checked_law import withdraw_what_changed
from barnsite.office.contracts import caches, funds
from barnsite.office.contracts.models import Contract, DraftVersion, Terms
from barnsite.office.contracts.rates import in_the_schedule, with_source_of
from barnsite.office.contracts.records import Record, awards_at_signing, read
from barnsite.office.forms.restoring import with_blocks_restored
from barnsite.office.paths import Data, value_at, with_value

_NUMBER_LENGTH = 60
_USUAL = {"kind": "cost_share", "hardship": "none", "missing_terms": "none"}
_SET_ELSEWHERE = ("hardship", "confirmations", "signed_on")
"""Keys that have forms of their own, so that a pending correction must not bring back their old values."""


class StaleError(Exception):
    """Somebody else saved first. Nothing was written."""

    def __init__(self) -> None:
        super().__init__("Somebody else changed these terms while you were working on them, so yours were not saved.")


def start(terms: Data, *, token: str | None = None) -> Contract:
    """A new draft under the year's next number, or the draft that this form made before."""
    with transaction.atomic():
        if token and (made := Contract.objects.filter(token=token).first()):
            return made
        number = terms.get("number") or _next_number()
        usual = {"format": Document.FORMAT, "number": number} | _USUAL
        contract = Contract.objects.create(number=number, draft=usual | usual_county() | terms, token=token)
        caches.refresh(contract)
    return contract


def usual_county() -> Data:
    """The county of the last contract that names one."""
    county = Terms.objects.filter(data__has_key="county").values_list("data__county", flat=True).last()
    return {"county": county} if county else {}


def _next_number() -> str:
    prefix = f"{timezone.localdate().year}-"
    taken = Contract.objects.filter(number__startswith=prefix).values_list("number", flat=True)
    serials = [int(serial) for number in taken if (serial := number.removeprefix(prefix)).isdecimal()]
    return f"{prefix}{max(serials, default=0) + 1:03}"


def working_terms(record: Record) -> Data:
    """What the form of the terms shows: the draft, or the signed terms with any pending correction."""
    if not record.signed or record.contract.draft is None:
        return record.terms
    working: Data = record.contract.draft
    for key in _SET_ELSEWHERE:
        working = with_value(working, (key,), record.terms.get(key))
    return in_the_schedule(working, maintenance_years=value_at(record.terms, ("rate_schedule", "maintenance_years")))


def save_draft(contract: Contract, base: int, change: Callable[[Data], Data], *, by: str = "") -> list[Problem]:
    """Keep what was typed. A number that cannot be used is left as it was, and told of."""
    with transaction.atomic():
        record = Record.latest(contract)
        before = working_terms(record)
        draft = with_blocks_restored(before, change(before), _earlier(contract))
        problems = [] if record.signed else list(_number_problems(contract, draft.get("number")))
        draft = draft | {"number": before["number"]} if problems else draft
        if draft != before:
            if base != contract.version:
                raise StaleError
            if not record.signed:
                contract.number = draft["number"]
            _keep_in_history(contract, before, draft, by)
            _save(contract, None if record.signed and draft == record.terms else draft)
    return problems


def go_back(contract: Contract, base: int, version: DraftVersion, *, by: str = "") -> None:
    """Give a draft earlier terms again. It keeps its number, and what is not typed with the terms."""

    def earlier(terms: Data) -> Data:
        kept = ("number", "remarks", *_SET_ELSEWHERE)
        then = {key: value for key, value in version.data.items() if key not in kept}
        return then | {key: terms[key] for key in kept if key in terms}

    save_draft(contract, base, earlier, by=by)


def _earlier(contract: Contract) -> Callable[[], Iterator[Data]]:
    return contract.draft_versions.values_list("data", flat=True).iterator


def _keep_in_history(contract: Contract, before: Data, after: Data, by: str) -> None:
    before, after = (with_value(terms, ("rate_schedule",), None) for terms in (before, after))
    if before != after:
        if (last := contract.draft_versions.first()) is None or last.data != before:
            contract.draft_versions.create(data=before, saved_at=None)
        contract.draft_versions.create(data=after, by=by)


def _number_problems(contract: Contract, number: object) -> Iterator[Problem]:
    still = f"It is still {contract.number}."
    if is_blank(number) or len(str(number)) > _NUMBER_LENGTH:
        yield Problem("", f"A contract needs a number of at most {_NUMBER_LENGTH} characters. {still}", ("number",))
    elif Contract.objects.filter(number=number).exclude(pk=contract.pk).exists():
        yield Problem("", f"Another contract has the number {quoted(number)}. {still}", ("number",))


def _save(contract: Contract, draft: Data | None) -> None:
    contract.draft, contract.version = draft, contract.version + 1
    contract.save()
    caches.refresh(contract)


def amend(contract: Contract, base: int, change: Callable[[Data], Data], *, reason: str, by: str = "") -> None:
    """Change the terms that hold, at once. Raises `InputError` if a signed contract cannot take the change."""
    with transaction.atomic():
        record = Record.latest(contract)
        terms = with_blocks_restored(record.terms, change(record.terms), _earlier(contract))
        if terms == record.terms:
            return
        if base != contract.version:
            raise StaleError
        withdraw_what_changed(record.terms, terms)
        _keep_in_history(contract, record.terms, terms, by)
        if record.signed:
            _add_version(record, terms, reason, by)
        _save(contract, contract.draft if record.signed else terms)


def correct_signing(contract: Contract, base: int, day: date, *, reason: str, by: str = "") -> None:
    """The date picks the law, so the contract is judged anew. Raises `InputError` if an entry would precede it."""
    if day > timezone.localdate():
        raise refusal("", "This day has not come yet.")
    if first := contract.events.filter(type__in=ONLY_ONCE_SIGNED, date__lt=day).order_by("date").first():
        entry = f"{EVENT_NOUNS[first.type]} of {long_date(first.date)}"
        raise refusal("", f"The signing cannot come after the {entry}.")
    amend(contract, base, lambda terms: terms | {"signed_on": day.isoformat()}, reason=reason, by=by)


def adopt_period(years: int, *, by: str = "") -> int:
    """Give the county's maintenance period to each signed contract that lacks one, and count them."""
    adopted, reason = 0, "The county set its own maintenance period"
    for contract in list(Contract.objects.filter(practice_balances__lacks_period=True).distinct()):
        with suppress(InputError), transaction.atomic():  # an unreadable one stays in the list of those that lack it
            contract.refresh_from_db()
            amend(
                contract,
                contract.version,
                lambda terms: in_the_schedule(terms, maintenance_years=years),
                reason=reason,
                by=by,
            )
            adopted += 1
    return adopted


def adopt_source(fund: CountyFund, *, by: str = "") -> list[Contract]:
    """Whose money a fund is holds for signed contracts too. Returns those that cannot take the answer."""
    refused, reason = [], f"The county entered whose money the {fund_phrase(fund.name)} is"
    for contract in list(Contract.objects.filter(practice_balances__fund=fund.name).distinct()):
        try:
            with transaction.atomic():
                contract.refresh_from_db()
                amend(contract, contract.version, lambda terms: with_source_of(terms, fund), reason=reason, by=by)
        except InputError:
            refused.append(contract)
    return refused


def enter_correction(contract: Contract, base: int, *, reason: str, by: str = "") -> None:
    """Make the pending correction the terms that hold."""
    with transaction.atomic():
        record = Record.latest(contract)
        if not record.has_pending_correction:
            return
        if base != contract.version:
            raise StaleError
        if is_blank(reason):
            raise refusal("", "Give the reason for the correction.")
        _add_version(record, working_terms(record), reason, by)
        _save(contract, None)


def discard(contract: Contract) -> bool:
    """Drop a pending correction, or delete a draft that has no events. Says whether the contract is gone."""
    with transaction.atomic():
        record = Record.latest(contract)
        if not record.signed and not record.events:
            contract.delete()
            return True
        if record.has_pending_correction:
            _save(contract, None)
        return False


def _add_version(record: Record, terms: Data, reason: str, by: str) -> None:
    corrected = read(record.under(terms))
    messages = [*_changed_awards(record.document, corrected), *_overdrawn_funds(record.document, corrected)]
    if messages:
        raise InputError(Problem("", message) for message in messages)
    record.contract.terms.create(data=terms, reason=reason, by=by)


def _changed_awards(signed: Document, corrected: Document) -> Iterator[str]:
    before, after = awards_at_signing(signed), awards_at_signing(corrected)
    if before.keys() != after.keys():
        yield "A correction cannot add, rename or remove a practice. Close one, or write a new contract for another."
        return
    for id_, award in before.items():
        if award is not None and after[id_] != award:
            yield f"The award for {spaced(id_)} was signed as {award}. Only a change order can change it."


def _overdrawn_funds(signed: Document, corrected: Document) -> Iterator[str]:
    before, left = balances(signed), funds.left()
    for pot, balance in balances(corrected).items():
        more, room = balance.committed - before.get(pot, Balance()).committed, max(ZERO, left.get(pot, ZERO))
        if more > room:
            has = f"only {room} left" if pot in left else "no allocation"
            yield f"It would put {more} more on the {pot.named}, which has {has}."
