"""What one contract of a spreadsheet adds to the office: itself, entries that are new, or facts that were missed."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from django.db.models import Model

from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.facts import known_or
from barnsite.core.money import Money
from barnsite.core.words import fold, long_date, quoted
from barnsite.costshare.documents.contract import Contract as Document
from barnsite.costshare.documents.event import EVENT_NOUNS
from barnsite.costshare.yearly_costs import is_done_yearly
from barnsite.files.documents.validating import Loaded
from barnsite.files.ledger.sources import RowSource
from barnsite.files.source import Source
from barnsite.office import store
from barnsite.office.contracts import caches
from barnsite.office.contracts.bulk import BulkRecord
from barnsite.office.contracts.import_differences import (
    compare_entry,
    differences_in_terms,
    filled_in,
    finished_costs,
    take_finished_costs,
    why_another,
)
from barnsite.office.contracts.import_matching import Matching, claimed_by, match_entries
from barnsite.office.contracts.import_names import under_our_ids
from barnsite.office.contracts.import_orders import keys_in_entries, without_keys
from barnsite.office.contracts.models import Contract, Event, Terms
from barnsite.office.contracts.rates import with_rates
from barnsite.office.contracts.records import (
    ANSWERS,
    Record,
    answers_row,
    free_key,
    row_for,
    with_remarks,
    without_remarks,
)
from barnsite.office.forms.canonical import canonical
from barnsite.office.paths import Data, with_value

_DUTIES = ("recorded", "bids_taken")
"""A spreadsheet that has no column for one of these lists it as untracked."""
_ENTER_IT_AGAIN = " If the spreadsheet is right, reverse the entry and enter it again."


@dataclass(slots=True)
class ContractChange:
    record: Record
    """As it would be."""
    is_new: bool
    terms: Terms | None
    events: Sequence[Event]
    copies: caches.ContractCopies
    signed_draft: Data | None = None
    """The draft that the spreadsheet now has as signed."""
    remarks: Sequence[Data] = ()
    """Those that it adds to a contract that was there before."""

    @property
    def has_new_facts(self) -> bool:
        """A version of the terms may have been made only to keep a remark."""
        earlier = (without_remarks(version.data) for version in self.record.versions[-2:-1])
        in_terms = self.terms is not None and without_remarks(self.terms.data) not in earlier
        return in_terms or self.new_entries < len(self.events)

    @property
    def new_entries(self) -> int:
        return sum(event.type != ANSWERS for event in self.events)

    def rows(self) -> Iterator[Model]:
        yield from [self.record.contract] if self.is_new else []
        yield from [self.terms] if self.terms else []
        yield from (*self.events, self.copies.summary, *self.copies.balances)


@dataclass(slots=True)
class RowsAgainstOffice:
    """A contract as the spreadsheet has it, against the office's, if there is one."""

    document: Document
    source: Source
    county: str
    by: str
    remarks: Sequence[Data] = ()
    """What its rows hold that was not read, or was doubted."""
    not_done: Collection[str] = ()
    """The types of event of which its rows say no."""
    lists_payments: bool = False
    """Whether the spreadsheet has a place for payments, so that it speaks against one that it lacks."""
    differences: list[str] = field(default_factory=list)
    """Where the office keeps its own."""
    _in_entries: dict[str, set[str]] = field(default_factory=dict)
    _disputed_costs: set[str | None] = field(default_factory=set)
    """The practices with an entry whose cost is told of as a difference."""
    _matching: Matching = field(default_factory=Matching)

    def change(self, ours: Record | None, key: int) -> ContractChange | None:
        """None if it adds nothing. `key` stands for a new contract's."""
        number = known_or(self.document.number, "")
        record = ours or Record(Contract(key, number), [], [])
        if ours:
            with suppress(InputError):  # a draft with an unreadable answer says so on its own page
                self.document, self.source = under_our_ids(ours.document, self.document, self.source)
            finished = self.source.finished_practices() if isinstance(self.source, RowSource) else ()
            self._in_entries = keys_in_entries(ours.document, self.document, finished) if ours.signed else {}
            self._refuse_another(ours)
        events = self._new_events(record)
        events += self._answers(ours, events) if ours and ours.signed else []
        terms, draft = self._terms(ours, events), record.contract.draft
        version, remarks = None, [remark for remark in self.remarks if remark not in ours.remarks] if ours else []
        if terms and (self.document.signing or record.signed):
            reason = "Filled in from a later import" if record.signed else "As imported"
            version = Terms(contract=record.contract, data=terms, reason=reason, by=self.by)
        elif terms:
            record.contract.draft = terms
        versions = [*record.versions, version] if version else record.versions
        try:
            changed = BulkRecord(record.contract, versions, [*record.events, *events])
            if not (terms or events or remarks):
                return None
            copies = caches.cached(changed)
        except InputError as error:
            raise self._placed(error) from None
        return ContractChange(changed, ours is None, version, events, copies, draft if version else None, remarks)

    @property
    def _place(self) -> str:
        return self.source.where(("number",))

    def _placed(self, error: InputError) -> InputError:
        return InputError(Problem(self._place, problem.reason) for problem in error.problems)

    def _refuse_another(self, ours: Record) -> None:
        """A row that is not signed may have been worked on in the office since, so only its landowner must agree."""
        why = None
        if ours.signed and self.document.signing:
            why = why_another(ours.document, self.document, self._in_entries)
        elif fold(ours.contract.summary.landowner) != fold(known_or(self.document.landowner.name, "")):
            why = "for another landowner"
        elif self.document.signing and _was_worked_on(ours):
            why = "as a draft that was worked on. Sign it there first"
        if why:
            raise refusal(self._place, f"{ours.contract} is in the office already, {why}.")

    def _hold(self, differences: Iterable[str]) -> None:
        """They are told of now, and stay with the contract until somebody settles them."""
        for difference in differences:
            self.differences.append(difference)
            self.remarks = [*self.remarks, {"text": difference, "to_check": True, "is_difference": True}]

    def _terms(self, ours: Record | None, new: Sequence[Event]) -> Data | None:
        """The terms to be stored, unless the office's stand as they are."""
        if ours is None or (self.document.signing and not ours.signed):
            return self._their_terms()
        subject, given = str(ours.contract), without_keys(self.source.data, self._in_entries)
        if not ours.signed:
            with suppress(InputError):  # a draft with an unreadable answer says so on its own page
                self._hold(differences_in_terms(subject, ours.document, self.document, given))
            return None
        filled, found = ours.terms, list(differences_in_terms(subject, ours.document, self.document, given))
        if self.document.signing and (found or (self.county and "county" not in filled)):
            filled = self._filled_in(ours)
            found = list(differences_in_terms(subject, self._under(ours, filled), self.document, given))
        self._hold(found)
        if costs := self._costs_to_compare(ours):
            filled, found = take_finished_costs(subject, filled, self._under(ours, filled, new), costs)
            self._hold(found)
        self._hold(self._denied_entries(ours))
        if (filled := with_remarks(filled, self.remarks)) == ours.terms:
            return None
        if ours.contract.draft is not None:
            message = (
                f"{ours.contract} has a correction that is not entered yet. Enter or discard it, and import again."
            )
            raise refusal(self._place, message)
        return filled

    def _their_terms(self) -> Data:
        data = {key: value for key, value in self.source.data.items() if key not in ("events", "rate_schedule")}
        terms = canonical(Loaded(self.document, Source("", data), store.folder())) | {"kind": self.document.kind}
        terms = with_value(terms, ("county",), self.county or None)
        terms = with_value(terms, ("remarks",), list(self.remarks) or None)
        return _with_funds(terms) if self.document.rate_schedule and self.document.signing else terms

    def _filled_in(self, ours: Record) -> Data:
        apart = ("signed_on", "untracked", "remarks")  # the office keeps the first two as events
        theirs = without_keys(self._their_terms(), self._in_entries)
        return filled_in(ours.terms, {key: value for key, value in theirs.items() if key not in apart})

    def _costs_to_compare(self, ours: Record) -> dict[str, Money]:
        """The spreadsheet's finished costs, but for the bills of a part and those that are told of already."""
        if not self.document.signing:
            return {}
        apart = self._disputed_costs | {id_ for id_, keys in self._in_entries.items() if "actual_cost_usd" in keys}
        own = {it.id: it.actual_cost_usd for it in known_or(ours.document.practices, ())}
        stated = (it for it in known_or(self.document.practices, ()) if it.actual_cost_usd is not None)
        apart |= {it.id for it in stated if own.get(it.id) not in (None, it.actual_cost_usd)}
        return {id_: cost for id_, cost in finished_costs(self.document).items() if id_ not in apart}

    def _under(self, ours: Record, terms: Data, new: Sequence[Event] = ()) -> Document:
        if terms == ours.terms and not new:
            return ours.document
        try:
            return BulkRecord(ours.contract, [Terms(contract=ours.contract, data=terms)], [*ours.events, *new]).document
        except InputError as error:
            raise self._placed(error) from None

    def _denied_entries(self, ours: Record) -> Iterator[str]:
        for event in ours.document.unreversed_events:
            if event.type in self.not_done:
                yield (
                    f"{ours.contract}: The office has a {event.noun} on {long_date(event.date)}, and the spreadsheet "
                    "says that there was none. The office's is kept. If the spreadsheet is right, reverse the entry."
                )

    def _answers(self, ours: Record, new: Sequence[Event]) -> Iterator[Event]:
        """The facts that the ledger's entries lack. What they have cannot be changed, so a difference is held."""
        matching, ledger = self._matching, known_or(ours.document.events, ())
        blocks, taken = {it.id: it for it in ledger}, {event.key for event in (*ours.events, *new)}
        undone = {event.reverses for event in ledger}
        standing = [event for event in ledger if event.id not in undone]
        unsure = {event.practice for event in matching.unlisted if event.type == "payment"}
        for position, entry in (pair for pair in matching.held.items() if pair[1].key not in undone):
            theirs, given = known_or(self.document.events, ())[position], self.source.data["events"][position]
            facts, differences = compare_entry(blocks[entry.key], theirs, given, standing)
            subject = f"{ours.contract}, {theirs.noun} of {long_date(theirs.date)}"
            self._hold(each.told(subject) + _ENTER_IT_AGAIN for each in differences)
            self._disputed_costs.update(theirs.practice for each in differences if each.key == "actual_cost_usd")
            is_behind = entry.practice in unsure  # the last payment that the spreadsheet knows of may not be the last
            if is_behind or ("actual_cost_usd" in facts and _has_a_typed_cost(ours, entry)):
                facts.pop("final", None)
                if theirs.is_final:
                    facts.pop("actual_cost_usd", None)
            if facts:
                taken.add(key := free_key(ANSWERS, taken))
                yield answers_row(entry, key, facts, imported=True, by=self.by)

    def _new_events(self, record: Record) -> list[Event]:
        """The spreadsheet's events that the ledger surely lacks, whether the others were imported or typed."""
        blocks, ours = known_or(self.document.events, ()), {event.key for event in record.events}
        taken, rows = ours | {block.id or "" for block in blocks}, []
        for block, typed in zip(blocks, self.source.data["events"], strict=True):
            taken.add(key := block.id or free_key(block.type, taken))
            rows.append(row_for(record.contract, key, block, typed, imported=True, by=self.by))
        if not ours:
            return rows
        running = set[int]()
        if isinstance(self.source, RowSource):
            running = self.source.events_beside_practices()
            for row in (rows[at] for at in running & self.source.of_earlier_claims):
                if 0 < (claimed := claimed_by(record.entries, row.practice, row.date)) < (row.cents or 0):
                    row.cents = claimed
        yearly = (
            [it.id for it in known_or(record.document.practices, ()) if is_done_yearly(it)] if record.signed else []
        )
        matching = self._matching = match_entries(rows, record.entries, running, yearly)
        if edited := {at: _edited(rows[at], old) for at, old in matching.doubted.items() if old.imported}:
            raise InputError(Problem(self.source.where(("events", at)), reason) for at, reason in edited.items())
        for position, cents in matching.counted.items():
            rows[position].cents = (rows[position].cents or 0) - cents
        self._hold(_not_added(rows[at], old) for at, old in matching.doubted.items())
        self._hold(_still_listed(rows[at], reversal) for at, reversal in matching.reversed.items())
        self._tell_of_missing(old for old in matching.unlisted if old.imported)
        self._tell_of_typed((old for old in matching.unlisted if not old.imported), rows)
        new = [rows[position] for position in matching.new]
        for row in (row for row in new if row.key in ours):
            row.key = free_key(row.type, taken)
            taken.add(row.key)
        return new

    def _tell_of_missing(self, entries: Iterable[Event]) -> None:
        """It is a difference only if the spreadsheet has a place for such an entry."""
        places = {*_DUTIES}.difference(self.document.untracked, self.not_done)
        places |= {"payment"} if self.lists_payments else set()
        for old in entries:
            difference = (
                f"{old.contract} has a {_in_words(old)} from an earlier import, which this spreadsheet lacks. It is "
                "kept: reverse it in the office if it is void."
            )
            if old.type in places:
                self._hold([difference])
            elif old.cents:
                self.differences.append(difference)

    def _tell_of_typed(self, entries: Iterable[Event], rows: Sequence[Event]) -> None:
        """The spreadsheet may only be behind, unless it lists a payment that is as late."""
        last = max((row.date for row in rows if row.type == "payment"), default=date.min)
        for old in entries if self.lists_payments else ():
            if old.type == "payment" and old not in self._matching.doubted.values():
                difference = (
                    f"{old.contract} has a {_in_words(old)}, which this spreadsheet lacks. Add it to the spreadsheet, "
                    "or reverse it in the office if it is void or was entered twice."
                )
                if old.date <= last:
                    self._hold([difference])
                else:
                    self.differences.append(difference)


def _was_worked_on(draft: Record) -> bool:
    """Only a draft that a form began has a token."""
    return draft.contract.version > 1 or bool(draft.contract.token) or not all(it.imported for it in draft.events)


def _has_a_typed_cost(record: Record, entry: Event) -> bool:
    """An import may raise only the bills that an import gave."""
    answers = (it.details for it in record.events if it.type == ANSWERS and not it.imported)
    typed = [it["facts"] for it in answers if it["about"] == entry.key] + ([] if entry.imported else [entry.details])
    return any("actual_cost_usd" in facts for facts in typed)


def _with_funds(terms: Data) -> Data:
    """A signed contract keeps its own copy of the terms of the county's funds. Today's unit costs did not bind it."""
    schedule = with_rates(terms).get("rate_schedule") or {}
    return terms | {"rate_schedule": {"funds": schedule.get("funds", [])}}


def _in_words(entry: Event) -> str:
    amount = "" if entry.amount is None else f" of {entry.amount}"
    return f"{EVENT_NOUNS[entry.type]}{amount} on {entry.date}"


def _edited(row: Event, old: Event) -> str:
    """`old` came from the spreadsheet too, so somebody has changed its row since."""
    if old.key == row.key:
        return f"{quoted(row.key)} is in the ledger with other figures. Reverse it there, and import again."
    return (
        f"The {EVENT_NOUNS[old.type]} of {old.date} was imported before, and is no longer in the spreadsheet. If this "
        "row replaces it, reverse it in the office first; if not, put its row back."
    )


def _still_listed(row: Event, reversal: Event) -> str:
    if row.type == "closed":
        return (
            f"{row.contract}: The spreadsheet marks a practice as cancelled, but its closing was reversed in "
            "the office, so it stays open. If the spreadsheet is right, close it again."
        )
    return (
        f"{row.contract}: The spreadsheet still has the {_in_words(row)}, which was reversed in the office on "
        f"{reversal.date} and does not count. If it did happen, enter it again. If not, take it out of the spreadsheet."
    )


def _not_added(row: Event, old: Event) -> str:
    return (
        f"{old.contract}: The spreadsheet's {_in_words(row)} was not added, since it may be the office's "
        f"{_in_words(old)}. If the spreadsheet is right, reverse the office's entry and import again. If these are two "
        "entries, list both in the spreadsheet."
    )
