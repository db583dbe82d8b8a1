"""What one contract of a spreadsheet adds to the office: itself, entries that are new, or facts that were missed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from django.db.models import Model

from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.facts import NONE, Unknown, known_or
from barnsite.core.parsers import is_blank
from barnsite.core.words import fold, listed, quoted
from barnsite.costshare.documents.contract import Contract as Document
from barnsite.costshare.documents.event import EVENT_NOUNS
from barnsite.costshare.documents.event import Event as EventBlock
from barnsite.files.documents.validating import Loaded
from barnsite.files.source import Source
from barnsite.office import store
from barnsite.office.contracts import caches
from barnsite.office.contracts.bulk import BulkRecord
from barnsite.office.contracts.models import Contract, Event, Terms
from barnsite.office.contracts.rates import with_rates
from barnsite.office.contracts.records import Record, free_key, row_for, standing_of
from barnsite.office.forms.canonical import canonical
from barnsite.office.paths import Data, items_at, with_value

_UNDATED = ("closed",)
"""A status gives no day, so any such entry in the ledger is the same one."""
_AGAINST = (
    ("certified_by", NONE, "the work was not certified"),
    ("landowner_paid", False, "the landowner had not paid"),
)
_OF_THE_POT = {"fund": "fund", "grant_year": "grant year"}
_OF_THE_WORK = {
    "eligible_cost_usd": "eligible cost",
    "actual_cost_usd": "actual cost",
    "low_bid_usd": "low bid",
    "acres": "acres",
    "units_installed": "units installed",
    "certified_on": "day of certification",
    "landowner_paid_on": "day of the landowner's payment",
}
_FINISHED = "The spreadsheet marks it as complete"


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
    differences: list[str] = field(default_factory=list)
    """Where the office keeps its own."""

    def change(self, ours: Record | None, key: int) -> ContractChange | None:
        """None if it adds nothing. `key` stands for a new contract's."""
        number = known_or(self.document.number, "")
        record = ours or Record(Contract(key, number), [], [])
        terms, draft = self._terms(ours), record.contract.draft
        version = None
        if terms and self.document.signing:
            reason = "Filled in from a later import" if record.signed else "As imported"
            version = Terms(contract=record.contract, data=terms, reason=reason, by=self.by)
        elif terms:
            record.contract.draft = terms
        events = self._new_events(record)
        versions = [*record.versions, version] if version else record.versions
        try:
            changed = BulkRecord(record.contract, versions, [*record.events, *events])
            if ours and ours.signed and (closings := list(self._closings(changed))):
                events += closings
                changed = BulkRecord(record.contract, versions, [*record.events, *events])
            if not (terms or events):
                return None
            copies = caches.cached(changed)
        except InputError as error:
            raise InputError(Problem(self._place, problem.reason) for problem in error.problems) from None
        return ContractChange(changed, ours is None, version, events, copies, draft if version else None)

    @property
    def _place(self) -> str:
        return self.source.where(("number",))

    def _terms(self, ours: Record | None) -> Data | None:
        """The terms to be stored, unless the office's stand as they are."""
        if ours is None:
            return self._their_terms()
        if not (ours.signed and self.document.signing):
            return self._terms_of_a_draft(ours)
        if not self._is_the_same(ours):
            raise refusal(
                self._place, f"{ours.contract} is in the office already, with another signing, practice or award."
            )
        for difference, to_check in self._other_facts(ours):
            self.differences.append(difference)
            self.remarks = [*self.remarks, {"text": difference, "to_check": True}] if to_check else self.remarks
        if (filled := self._filled_in(ours)) == ours.terms:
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

    def _terms_of_a_draft(self, ours: Record) -> Data | None:
        """A row that is not signed may have been worked on in the office since, so only its landowner must agree."""
        is_theirs = fold(ours.contract.summary.landowner) == fold(known_or(self.document.landowner.name, ""))
        is_untouched = ours.contract.version == 1 and all(event.imported for event in ours.events)
        if not is_theirs or (self.document.signing and not is_untouched):
            why = "as a draft that was worked on. Sign it there first" if is_theirs else "for another landowner"
            raise refusal(self._place, f"{ours.contract} is in the office already, {why}.")
        return self._their_terms() if self.document.signing else None

    def _is_the_same(self, ours: Record) -> bool:
        if ours.document.signing != self.document.signing:
            return False
        stated = {each.id: each.grant_usd for each in known_or(ours.document.practices, ())}
        theirs = {each.id: each.grant_usd for each in known_or(self.document.practices, ())}
        return stated.keys() == theirs.keys() and all(
            isinstance(award, Unknown) or isinstance(stated[id_], Unknown) or award == stated[id_]
            for id_, award in theirs.items()
        )

    def _filled_in(self, ours: Record) -> Data:
        """Whatever the office lacks is taken from the spreadsheet, and nothing that it has is replaced."""
        theirs, terms = self._their_terms(), ours.terms
        practices = {practice["id"]: practice for practice in items_at(theirs, "practices")}
        filled = theirs | _given(terms)
        filled["practices"] = [practices[each["id"]] | _given(each) for each in items_at(terms, "practices")]
        if landowner := theirs.get("landowner", {}) | _given(terms.get("landowner", {})):
            filled["landowner"] = landowner
        if remarks := items_at(terms, "remarks"):  # a payment counts those that were checked, so they keep their places
            filled["remarks"] = [*remarks, *(remark for remark in self.remarks if remark not in remarks)]
        for key in {"signed_on", "untracked"} - terms.keys():  # the office keeps these as events
            filled.pop(key, None)
        return terms if filled == _given(terms) else filled

    def _other_facts(self, ours: Record) -> Iterator[tuple[str, bool]]:
        """Where the two differ, each with whether the spreadsheet's could lower or stop a payment."""
        kept = {each.id: each for each in known_or(ours.document.practices, ())}
        for practice in known_or(self.document.practices, ()):
            for key, name in (_OF_THE_POT | _OF_THE_WORK).items():
                own, other = (known_or(getattr(each, key), None) for each in (kept[practice.id], practice))
                if None not in (own, other) and own != other:
                    both = f"{ours.contract} has the {name} {own} in the office, and {other} in the spreadsheet."
                    yield f"{both} The office's is kept.", key in _OF_THE_WORK

    def _new_events(self, record: Record) -> list[Event]:
        """The spreadsheet's events that the ledger lacks, whether the others were imported or typed."""
        blocks, ours = known_or(self.document.events, ()), {event.key for event in record.events}
        unmatched, taken = Counter(map(_substance, record.events)), ours | {block.id or "" for block in blocks}
        new: dict[int, Event] = {}
        for position, (block, typed) in enumerate(zip(blocks, self.source.data["events"], strict=True)):
            row = row_for(
                record.contract, block.id or free_key(block.type, taken), block, typed, imported=True, by=self.by
            )
            if ours and unmatched[_substance(row)]:
                unmatched[_substance(row)] -= 1
                self.differences += _later_facts(record, block)
            elif not (ours and block.type in _UNDATED and _is_closed(record, block)):
                new[position] = row
                taken.add(row.key)
        undone = {event.details.get("reverses") for event in record.events}
        gone = [old for old in record.events if old.key not in undone and unmatched[_substance(old)]]
        doubts = {position: doubt for position, row in new.items() if (doubt := next(_doubts(row, gone), None))}
        if doubts:
            raise InputError(Problem(self.source.where(("events", at)), doubt) for at, doubt in doubts.items())
        for row in (row for row in new.values() if row.key in ours):
            row.key = free_key(row.type, taken)
            taken.add(row.key)
        self.differences += (
            f"{record.contract} has a {EVENT_NOUNS[old.type]} of {old.amount} on {old.date} from an earlier import, "
            "which this spreadsheet lacks. It is kept: reverse it in the office if it is void."
            for old in gone
            if old.imported and old.cents
        )
        return list(new.values())

    def _closings(self, record: Record) -> Iterator[Event]:
        """A payment that is in the ledger cannot be made final, so the rest of its award is released instead."""
        finals = [event for event in known_or(self.document.events, ()) if event.type == "payment" and event.is_final]
        accounts, taken = standing_of(record.document).accounts if finals else {}, {each.key for each in record.events}
        for id_ in dict.fromkeys(event.practice or "" for event in finals):
            if accounts[id_].open and accounts[id_].paid != accounts[id_].award.known:
                day = max(each.date for each in record.events if (each.type, each.practice) == ("payment", id_))
                taken.add(key := free_key("closed", taken))
                closing = {"type": "closed", "date": day, "practice": id_, "details": {"note": _FINISHED}}
                yield Event(contract=record.contract, key=key, imported=True, by=self.by, **closing)


def _with_funds(terms: Data) -> Data:
    """A signed contract keeps its own copy of the terms of the county's funds. Today's unit costs did not bind it."""
    schedule = with_rates(terms).get("rate_schedule") or {}
    return terms | {"rate_schedule": {"funds": schedule.get("funds", [])}}


def _given(block: Data) -> Data:
    return {key: value for key, value in block.items() if not is_blank(value)}


def _substance(event: Event) -> tuple[str, str, date, int | None]:
    return event.type, event.practice, event.date, event.cents


def _later_facts(record: Record, theirs: EventBlock) -> Iterator[str]:
    """An entry in the ledger cannot be changed, so what the spreadsheet has since added against it is told of."""
    facts = [(key, fact, words) for key, fact, words in _AGAINST if getattr(theirs, key) is fact]
    if not (facts or theirs.actual_cost_usd):
        return
    alike = (theirs.type, theirs.practice, theirs.date, theirs.amount_usd)
    events = [it for it in known_or(record.document.events, ()) if it.practice == theirs.practice]
    ours = [it for it in events if (it.type, it.practice, it.date, it.amount_usd) == alike]
    lacks = [words for key, fact, words in facts if not any(getattr(it, key) is fact for it in ours)]
    if (cost := theirs.actual_cost_usd) and not any(it.actual_cost_usd == cost for it in events):
        lacks.append(f"the actual cost was {cost}")
    if lacks:
        yield (
            f"The spreadsheet says of the {theirs.noun} of {theirs.date} on {record.contract} that {listed(lacks)}. "
            "The office's entry does not, and is kept. To have it checked, reverse it and enter it again."
        )


def _is_closed(record: Record, block: EventBlock) -> bool:
    return any(event.type == block.type and event.practice in ("", block.practice) for event in record.events)


def _doubts(row: Event, gone: list[Event]) -> Iterator[str]:
    """Signs that a row is in the ledger in another form, so that adding it would count its money twice."""
    if any(old.key == row.key for old in gone):
        yield f"{quoted(row.key)} is in the ledger with other figures. Reverse it there, and import again."
    for old in (old for old in gone if old.type == row.type and old.practice in ("", row.practice)):
        it = f"The {EVENT_NOUNS[old.type]} of {old.date}"
        if old.imported:
            was = f"{it} was imported before, and is no longer in the spreadsheet."
            yield f"{was} If this row replaces it, reverse it in the office first; if not, put its row back."
        elif old.cents and (old.cents == row.cents or not old.practice):
            was = f"{it} was entered in the office for the same amount, or for several practices at once."
            yield f"{was} If this row is the same one, give it that date or delete it; if not, list both."
