"""A contract's rows, as the contract file that the rules read."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from django.db.models import QuerySet
from django.utils import timezone

from barnsite.core.money import Money
from barnsite.core.parsers import parse_count
from barnsite.costshare.documents import contract as documents
from barnsite.costshare.documents.event import Event as EventBlock
from barnsite.costshare.standing import Standing, law_for, replay
from barnsite.costshare.sums import total
from barnsite.files.documents.loading import load_data
from barnsite.files.documents.validating import Loaded
from barnsite.office import store
from barnsite.office.contracts.models import Contract, Event, Terms
from barnsite.office.contracts.rates import with_rates
from barnsite.office.paths import Data, items_at, with_value

HARDSHIP_EVENT = "hardship_invalidated"
SETTLING = "difference_settled"
ANSWERS = "answers"
"""The type of a row that is no event of its own. It gives facts that an earlier entry lacked.

It replaces only the imported bills so far of a payment, when a later import makes that payment the final one.
"""
CHECKING_REMARKS = ("payment", "claim", SETTLING)
_COLUMNS = ("id", "type", "date", "practice", "amount_usd", "change_usd")
_BATCH = 500


@dataclass(frozen=True)
class Record:
    contract: Contract
    versions: Sequence[Terms]
    """None while it is a draft."""
    events: Sequence[Event]

    @classmethod
    def of(cls, contract: Contract) -> "Record":
        return cls(contract, list(contract.terms.all()), list(contract.events.all()))

    @classmethod
    def latest(cls, contract: Contract) -> "Record":
        """The record as the database has it now, which is how a transaction must begin."""
        contract.refresh_from_db()
        return cls.of(contract)

    @property
    def signed(self) -> bool:
        return bool(self.versions)

    @property
    def has_pending_correction(self) -> bool:
        """Whether a change to the signed terms is typed, and is neither entered nor discarded."""
        return self.signed and self.contract.draft is not None

    @cached_property
    def terms(self) -> Data:
        """The terms that hold. A draft follows the county's present rates."""
        return self.versions[-1].data if self.signed else with_rates(self.contract.draft or {})

    @property
    def confidential(self) -> bool:
        """Whether a hardship is or was claimed, so that the review and the papers may tell of it."""
        ever = [version.data for version in self.versions] or [self.terms]
        claimed = any(isinstance(terms.get("hardship"), dict) for terms in ever)
        return claimed or any(event.type == HARDSHIP_EVENT for event in self.events)

    @property
    def remarks(self) -> list[Data]:
        return items_at(self.terms, "remarks")

    @property
    def unchecked_remarks(self) -> list[Data]:
        """Those that could bear on a payment, and that came after the last entry for which the clerk checked them."""
        return [remark for remark in self._remarks_since(unreversed(self.events)) if remark.get("to_check")]

    @property
    def unsettled_remarks(self) -> list[Data]:
        """The differences that a later import found, and that nobody has settled."""
        settlings = (event for event in unreversed(self.events) if event.type == SETTLING)
        return [remark for remark in self._remarks_since(settlings) if remark.get("is_difference")]

    def remarks_to_check(self, event_type: str) -> list[Data]:
        """Those for which the clerk must tick a box, to make an entry of this type."""
        if event_type == SETTLING:
            return self.unsettled_remarks
        return self.unchecked_remarks if event_type in CHECKING_REMARKS else []

    def _remarks_since(self, events: Iterable[Event]) -> list[Data]:
        counts = (event.details.get("remarks_checked", 0) for event in events)
        return self.remarks[max(map(parse_count, counts), default=0) :]

    @property
    def standing_payments(self) -> list[Event]:
        return [event for event in unreversed(self.events) if event.type == "payment"]

    @property
    def data(self) -> Data:
        return self.under(self.terms)

    def under(self, terms: Data) -> Data:
        """The contract file, were these its terms."""
        events = {event.key: plain(event) | _redated(event, terms) for event in self.entries}
        for row in (row for row in self.events if row.type == ANSWERS):
            events[row.details["about"]] |= row.details["facts"]
        return terms | {"events": list(events.values())}

    def check_of(self, entry: Event) -> str | None:
        """A later import may have given it."""
        later = (row.details["facts"] for row in self.events if row.details.get("about") == entry.key)
        return next((str(facts["check"]) for facts in (entry.details, *later) if "check" in facts), None)

    @property
    def entries(self) -> list[Event]:
        return [event for event in self.events if event.type != ANSWERS]

    @cached_property
    def document(self) -> documents.Contract:
        """Raises `InputError` for a draft that has an unreadable answer."""
        return read(self.data)

    def free_key(self, event_type: str) -> str:
        return free_key(event_type, {event.key for event in self.events})


def _redated(event: Event, terms: Data) -> Data:
    """A correction of the signing's date is kept with the terms, since the entry itself cannot change."""
    return {"date": terms["signed_on"]} if event.type == "signed" and "signed_on" in terms else {}


def unreversed(ledger: Sequence[Event]) -> list[Event]:
    undone = {event.details.get("reverses") for event in ledger}
    return [event for event in ledger if event.key not in undone]


def without_remarks(data: Data) -> Data:
    """A county's notes may say anything of a landowner, so only staff see them."""
    return {key: value for key, value in data.items() if key != "remarks"}


def with_remarks_withheld(data: Data) -> Data:
    """Without their words, so that a difference still keeps the review of the file open."""
    remarks = items_at(data, "remarks")
    withheld = [remark | {"text": "Only staff can see this remark."} for remark in remarks]
    return data | {"remarks": withheld} if any(it.get("is_difference") for it in remarks) else without_remarks(data)


def with_remarks(terms: Data, remarks: Iterable[Data]) -> Data:
    """An entry counts the remarks that were checked, so the earlier ones keep their places."""
    kept = items_at(terms, "remarks")
    added = [remark for remark in remarks if remark not in kept]
    return terms | {"remarks": [*kept, *added]} if added else terms


def records(contracts: QuerySet[Contract]) -> Iterator[Record]:
    return map(Record.of, contracts.prefetch_related("terms", "events").iterator(_BATCH))


def load(data: Data) -> Loaded:
    return load_data(data, store.folder())


def read(data: Data) -> documents.Contract:
    document = load(data).document
    assert isinstance(document, documents.Contract)
    return document


def standing_of(document: documents.Contract) -> Standing:
    return replay(document, law_for(document, timezone.localdate())).now


def awards_at_signing(document: documents.Contract) -> dict[str, Money | None]:
    accounts = Standing.at_signing(document, law_for(document, timezone.localdate())).accounts
    return {id_: account.award.known for id_, account in accounts.items()}


def free_key(stem: str, taken: Container[str]) -> str:
    return next(key for n in count(1) if (key := f"{stem.replace('_', '-')}-{n}") not in taken)


def plain(event: Event) -> Data:
    """An event as a contract file has it."""
    data = {"date": event.date.isoformat(), "type": event.type, "id": event.key}
    data = with_value(data, ("practice",), event.practice or None)
    if event.amount is not None:
        data["change_usd" if event.type == "change_order" else "amount_usd"] = str(event.amount.dollars)
    return {**data, **event.details}


def answers_row(entry: Event, key: str, facts: Data, **stamp: object) -> Event:
    details = {"about": entry.key, "facts": facts}
    return Event(
        contract=entry.contract,
        key=key,
        type=ANSWERS,
        date=entry.date,
        practice=entry.practice,
        details=details,
        **stamp,
    )


def row_for(contract: Contract, key: str, event: EventBlock, typed: Data, **stamp: object) -> Event:
    """The unsaved row for an `event` that was read from `typed`."""
    amount = event.change_usd if event.amount_usd is None else event.amount_usd
    if event.lines:
        amount = total(line.amount_usd for line in event.lines)
    return Event(
        contract=contract,
        key=key,
        type=event.type,
        date=event.date,
        practice=event.practice or "",
        cents=None if amount is None else amount.cents,
        details={name: value for name, value in typed.items() if name not in _COLUMNS},
        **stamp,
    )
