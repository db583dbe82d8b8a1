"""The rows of one contract in a county's spreadsheet, as the plain data of a contract file."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from typing import Any

from barnsite.core.messages import choice
from barnsite.core.money import Money
from barnsite.core.parsers import is_blank, is_none, parse_date, parse_flag, parse_money, parse_text
from barnsite.core.schema import KeyPath
from barnsite.core.words import fold, quoted, upper_first
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.documents.event import EVENT_TYPES, KEYS, Event
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.practices import parse_practice
from barnsite.files.ledger.columns import CONTRACTS, EVENTS, mention_column
from barnsite.files.source import Source, folded
from barnsite.files.tables.rows import Row

_OF_THE_CONTRACT: dict[str, tuple[str, ...]] = {
    "contract": ("number",),
    "signed_on": ("signed_on",),
    "kind": ("kind",),
    "landowner": ("landowner", "name"),
    **{key: ("landowner", key) for key in ("address", "farmer", "local_government")},
}
_OF_A_PRACTICE = [column for column in CONTRACTS if column in Practice.model_fields]
_OF_AN_EVENT = [column for column in EVENTS if column in Event.model_fields]
_CHOICES = frozenset({"practice", "fund", "type", "kind", "variant", "payee", "certified_by"})
_OTHER_FUNDING = {"dnr_usd": "dnr_runoff", "government_usd": "government"}
_DATED_DUTIES = {"bids_taken_on": "bids_taken", "recorded_on": "recorded"}
_CLAIM_DAYS = ("claimed_on", "reimbursed_on")
_NOTHING = frozenset({"-", "\N{EN DASH}", "$-", "$ -", "n/a", "na"})


@dataclass(slots=True)
class ContractRows:
    practices: list[Row] = field(default_factory=list)
    events: list[Row] = field(default_factory=list)


def cell_text(row: Row, column: str, words: Mapping[str, str]) -> str | None:
    """A cell as a contract file would have it, with the county's own `words` turned into barnsite's."""
    if isinstance(cell := row[column], date):
        return cell.isoformat()[:10]
    if isinstance(cell, float):
        return f"{cell:.15g}"
    text = row.read(column, parse_text)
    if text is None or text.lower() in _NOTHING:
        return None
    return words.get(fold(text), text) if column in _CHOICES else text


class ContractBuilder:
    """What is wrong with the rows as rows joins their table's problems. The contract's model checks the rest."""

    def __init__(self, rows: ContractRows, words: Mapping[str, str], untracked: Iterable[str]) -> None:
        self._rows, self._words = rows, words
        self._data: dict[str, Any] = {"format": Contract.FORMAT, "landowner": {}, "practices": [], "events": []}
        self._places: dict[KeyPath, str] = {(): rows.practices[0].place("contract")}
        if untracked := list(untracked):
            self._data["untracked"] = untracked

    def build(self) -> Source:
        for row in self._rows.practices:
            self._contract(row)
            self._practice(row)
        for row in self._rows.events:
            self._event(row)
        for row, practice in zip(self._rows.practices, self._data["practices"], strict=True):
            self._dates_beside(row, practice["id"])
        self._name_payments()
        return Source(self._places[()], self._data, self._places)

    def _text(self, row: Row, column: str) -> str | None:
        return cell_text(row, column, self._words)

    def _cells(self, row: Row, columns: Iterable[str]) -> Iterator[tuple[str, str]]:
        return (
            (column, text) for column in columns if column in row.table.columns and (text := self._text(row, column))
        )

    def _add(self, key: str, row: Row, item: dict[str, Any], columns: Mapping[str, str]) -> None:
        """Append an item to a list. Each of its keys is in the column of that name, or the one in `columns`."""
        path = (key, len(self._data[key]))
        self._data[key].append(item)
        self._places[key,] = self._places[path] = row.place(columns.get("id", "id"))
        for name in {*item, *columns}:
            self._places[folded((*path, name))] = row.place(columns.get(name, name))

    def _contract(self, row: Row) -> None:
        for column, text in self._cells(row, _OF_THE_CONTRACT):
            *outer, key = path = _OF_THE_CONTRACT[column]
            block = self._data[outer[0]] if outer else self._data
            if key not in block:
                block[key] = text
                self._places[folded(path[:1])] = self._places[folded(path)] = row.place(column)
            elif not _same(column, block[key], text):
                row.complain(
                    column, f"An earlier row of this contract has {quoted(block[key])}. Is its number repeated?"
                )
        if self._text(row, "hardship"):
            claimed = not is_none(row["hardship"]) and row.read("hardship", parse_flag)
            papers = {"accountant_certified": "yes", "affidavit": "yes"} if claimed else "none"
            if self._data.setdefault("hardship", papers) != papers:
                row.complain("hardship", "An earlier row of this contract says otherwise.")

    def _practice(self, row: Row) -> None:
        practice: dict[str, Any] = dict(self._cells(row, _OF_A_PRACTICE))
        own_id = self._text(row, "practice_id")
        id_ = own_id or _practice_key(practice.get("practice", "practice"))
        if not own_id and any(id_ == earlier["id"] for earlier in self._data["practices"]):
            cure = "Delete a row, or give each a " + mention_column("practice_id") + "."
            row.complain("practice", upper_first(choice(id_)) + " is in this contract twice. " + cure)
            id_ = f"{id_} {len(self._data['practices']) + 1}"
        if amounts := {column: _dollars(row, column) for column, _ in self._cells(row, _OTHER_FUNDING)}:
            practice["other_funding"] = [
                {"source": source, "amount_usd": None if amount is None else str(amount.dollars)}
                for column, source in _OTHER_FUNDING.items()
                if (amount := amounts.get(column)) != Money()
            ]
        self._add("practices", row, {"id": id_, **practice}, {"id": "practice_id" if own_id else "practice"})

    def _event(self, row: Row) -> None:
        event = dict(self._cells(row, _OF_AN_EVENT))
        type_ = event["type"] = EVENT_TYPES.find(event.get("type", "payment")) or event["type"]
        if type_ == "change_order" and "amount_usd" in event:
            event["change_usd"] = event.pop("amount_usd")
        required, optional = KEYS.get(type_, ((), ()))
        named, practices = event.pop("practice", None), self._data["practices"]
        if named and "practice" in (*required, *optional):
            event["practice"] = self._practice_id(named)
        elif "practice" in required and len(practices) == 1:
            event["practice"] = practices[0]["id"]
        self._add("events", row, event, {"change_usd": "amount_usd"} | {key: key for key in (*required, "date")})
        if type_ == "payment":
            self._claims_beside(row, event.get("practice"), event.get("amount_usd"), "amount_usd")

    def _practice_id(self, named: str) -> str:
        """The practice that an event names by its id or, if the contract has one of that kind, by its name."""
        practices, key = self._data["practices"], _practice_key(named)
        by_id = [practice["id"] for practice in practices if practice["id"].casefold() == named.casefold()]
        by_kind = [practice["id"] for practice in practices if _practice_key(practice.get("practice", "")) == key]
        found: list[str] = by_id or by_kind
        return found[0] if len(found) == 1 else named

    def _dates_beside(self, row: Row, practice: str) -> None:
        """The events that a county keeps in the practice's own row."""
        for column, done in self._cells(row, _DATED_DUTIES):
            if fold(done) not in ("no", "none") and _is_day(row, column, done):
                self._add("events", row, {"date": done, "type": _DATED_DUTIES[column]}, {"date": column})
        paid, day = _dollars(row, "paid_usd") if self._text(row, "paid_usd") else None, self._text(row, "paid_on")
        listed = [event for event in self._data["events"] if event.get("practice") == practice]
        if any(event["type"] == "payment" for event in listed):
            if paid is not None and paid != (net := self._net_paid(listed)):
                row.complain("paid_usd", f"This is {paid}, but the practice's listed payments come to {net}.")
        elif paid and not day:
            row.complain("paid_on", f"Give the day on which the {paid} was paid.")
        elif day and not self._text(row, "paid_usd"):
            row.complain("paid_usd", "The row has the day of a payment. Give its amount.")
        elif paid and day and _is_day(row, "paid_on", day):
            payment = {"date": day, "type": "payment", "practice": practice, "amount_usd": str(paid.dollars)}
            self._add("events", row, payment, {"date": "paid_on", "amount_usd": "paid_usd"})
        if any(event["type"] == "claim" for event in listed):
            return
        if paid:
            self._claims_beside(row, practice, str(paid.dollars), "paid_usd")
        elif any(self._cells(row, _CLAIM_DAYS)):
            row.complain("paid_usd", "The row has the day of a claim or a reimbursement. Give the amount paid.")

    def _net_paid(self, events: list[dict[str, Any]]) -> Money:
        reversed_ = {event["reverses"] for event in self._data["events"] if "reverses" in event}
        net = Money()
        for event in events:
            if event["type"] in ("payment", "repayment") and event.get("id") not in reversed_:
                with suppress(ValueError):  # the model tells of a bad amount, at its own cell
                    amount = parse_money(event.get("amount_usd"))
                    net += amount if event["type"] == "payment" else -amount
        return net

    def _claims_beside(self, row: Row, practice: str | None, amount: str | None, amount_column: str) -> None:
        """A payment's claim and reimbursement. One that was reimbursed was claimed by then."""
        days = {column: day for column, day in self._cells(row, _CLAIM_DAYS) if _is_day(row, column, day)}
        columns = {"claim": next(iter(days), ""), "reimbursement": "reimbursed_on"}
        for type_, column in columns.items():
            if column in days:
                event = {"date": days[column], "type": type_, "practice": practice, "amount_usd": amount}
                self._add("events", row, event, {"date": column, "amount_usd": amount_column})

    def _name_payments(self) -> None:
        """Ids that stay the same from one reading of the spreadsheet to the next."""
        events = self._data["events"]
        taken = {event.get("id") for event in events}
        for event in events:
            if event["type"] == "payment" and "id" not in event:
                stem = f"paid-{_iso(event.get('date'))}"
                event["id"] = next(id_ for n in count(1) if (id_ := stem if n == 1 else f"{stem}-{n}") not in taken)
                taken.add(event["id"])


def _is_day(row: Row, column: str, text: str) -> bool:
    """If not, the row is told so under this column, which the contract's model would call `date`."""
    return row.read(column, lambda _: parse_date(text)) is not None


def _dollars(row: Row, column: str) -> Money | None:
    return Money() if is_none(row[column]) else row.read(column, parse_money)


def _practice_key(text: str) -> str:
    try:
        return parse_practice(text)
    except ValueError:
        return text


def _iso(day: str | None) -> str:
    try:
        return "" if is_blank(day) else parse_date(day).isoformat()
    except ValueError:
        return str(day)


def _same(column: str, first: str, second: str) -> bool:
    return _iso(first) == _iso(second) if column == "signed_on" else fold(first) == fold(second)
