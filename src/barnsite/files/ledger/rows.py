"""The rows of one contract in a county's spreadsheet, as the plain data of a contract file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import count

from barnsite.core.messages import choice
from barnsite.core.money import Money
from barnsite.core.parsers import is_none, parse_flag, parse_money
from barnsite.core.words import fold, name_words, quoted, upper_first
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.documents.event import EVENT_NOUNS, KEYS, PAYEES, Event
from barnsite.costshare.documents.fund import CountyFund
from barnsite.costshare.documents.practice import Practice
from barnsite.costshare.owner_names import is_short_for
from barnsite.files.ledger.beside import add_claims, add_events_beside, as_repayment
from barnsite.files.ledger.cells import PAYMENT_TYPES, day_in, dollars_in
from barnsite.files.ledger.columns import CONTRACTS, EVENTS, OF_THE_FINISHED_WORK, mention_column
from barnsite.files.ledger.finished_work import add_finished_work, mark_partial_payments
from barnsite.files.ledger.practice_names import find_practice
from barnsite.files.ledger.row_doubts import query_row
from barnsite.files.ledger.sources import Item, RowSource
from barnsite.files.ledger.stated_figures import query_claims, query_stated_figures
from barnsite.files.ledger.tables import RecordRow

_OF_THE_CONTRACT: dict[str, tuple[str, ...]] = {
    "contract": ("number",),
    "signed_on": ("signed_on",),
    "kind": ("kind",),
    "landowner": ("landowner", "name"),
    **{key: ("landowner", key) for key in ("address", "farmer", "local_government", "owner_checked")},
}
_OF_A_PRACTICE = frozenset(CONTRACTS.keys() & Practice.model_fields.keys()).difference(OF_THE_FINISHED_WORK)
_OF_AN_EVENT = frozenset(EVENTS.keys() & Event.model_fields.keys())
_BY_FUND = {"bond_usd": "bond", "seg_usd": "seg"}
_IN_AN_EVENTS_ROW = {"": "date", "change_usd": "amount_usd"}
_practice_key = lru_cache(maxsize=1024)(find_practice)


@dataclass(slots=True)
class ContractRows:
    practices: list[RecordRow] = field(default_factory=list)
    events: list[RecordRow] = field(default_factory=list)


class ContractBuilder:
    """What is wrong with the rows as rows joins their table's problems. The contract's model checks the rest."""

    def __init__(self, rows: ContractRows, untracked: Sequence[str], funds: Mapping[str, CountyFund | None]) -> None:
        self._rows, self._funds = rows, funds
        self._data: Item = {"format": Contract.FORMAT, "landowner": {}, "practices": [], "events": []}
        self._source = RowSource("", self._data, origins={(): (rows.practices[0], {"": "contract"})})
        if untracked:
            self._data["untracked"] = list(untracked)

    def build(self) -> RowSource:
        for row in self._rows.practices:
            self._contract(row)
            self._practice(row)
        for row in self._rows.events:
            self._event(row)
        practices = self._data["practices"]
        has_notes = any(row.table.notes for row in (*self._rows.practices, *self._rows.events))
        for row, practice in zip(self._rows.practices, practices, strict=True):
            add_events_beside(self._source, row, practice["id"])
            add_finished_work(self._source, row, practice)
            query_stated_figures(self._source, row, practice)
            query_row(self._source, row, practice, has_notes=has_notes)
        mark_partial_payments(self._source)
        self._name_payments()
        if own := {fund.name: fund for practice in practices if (fund := self._funds.get(practice.get("fund")))}:
            self._data["rate_schedule"] = {"funds": list(own.values())}
        return self._source

    def _contract(self, row: RecordRow) -> None:
        for column, path in _OF_THE_CONTRACT.items():
            if (text := row.texts.get(column)) is None:
                continue
            block, key = self._data["landowner"] if len(path) > 1 else self._data, path[-1]
            if key not in block:
                block[key] = text
                self._source.origins[path] = row, {"": column}
            elif not _same(column, block[key], text):
                row.complain(
                    column, f"An earlier row of this contract has {quoted(block[key])}. Is its number repeated?"
                )
        if text := row.texts.get("hardship"):
            claimed = row.read("hardship", _claims_hardship)
            papers = {"accountant_certified": "yes", "affidavit": "yes"} if claimed else "none"
            if self._data.setdefault("hardship", papers) != papers:
                row.complain("hardship", "An earlier row of this contract says otherwise.")

    def _practice(self, row: RecordRow) -> None:
        texts = row.texts
        practice: Item = {column: text for column, text in texts.items() if column in _OF_A_PRACTICE}
        columns = {"": "practice", "id": "practice_id" if "practice_id" in texts else "practice"}
        if award := _award_elsewhere(row, practice):
            columns["grant_usd"] = award
        id_ = texts.get("practice_id") or texts.get("practice", "practice")
        if "practice_id" not in texts:
            id_ = self._id_of_its_own(row, practice, id_)
        if (others := _other_funding(row)) is not None:
            practice["other_funding"] = others
        self._source.add("practices", row, {"id": id_, **practice}, columns)

    def _id_of_its_own(self, row: RecordRow, practice: Item, id_: str) -> str:
        """A second row for the same practice is a second fund's part of it, or else a mistake."""
        earlier = self._data["practices"]
        if not any(id_ == other["id"] for other in earlier):
            return id_
        taken = {other.get("fund") for other in earlier if id_ in (other["id"], other.get("tops_up"))}
        if "fund" in practice and practice["fund"] not in taken and None not in taken:
            practice["tops_up"] = id_
            return f"{id_} {practice['fund']}"
        cure = "Delete a row, or give each a " + mention_column("practice_id") + "."
        row.complain("practice", upper_first(choice(id_)) + " is in this contract twice. " + cure)
        return f"{id_} {len(earlier) + 1}"

    def _event(self, row: RecordRow) -> None:
        event = row.texts.copy()
        for column in event.keys() - _OF_AN_EVENT:
            del event[column]
        type_ = event["type"] = event.get("type") or row.table.entry_type
        if type_ not in EVENT_NOUNS and (final := PAYMENT_TYPES.get(fold(type_))):
            type_ = event["type"] = "payment"
            event.setdefault("final", final)
        if type_ == "change_order" and "amount_usd" in event:
            event["change_usd"] = event.pop("amount_usd")
        required, optional = KEYS.get(type_, ((), ()))
        named = event.pop("practice", None)
        if ("practice" in required or (named and "practice" in optional)) and (id_ := self._practice_id(row, named)):
            event["practice"] = id_
        if self._is_the_landowner(event.get("payee")):
            event["payee"] = "landowner"
        if "check" in event and "check" not in optional:
            event.setdefault("id", event.pop("check"))
        self._source.add("events", row, event, _IN_AN_EVENTS_ROW)
        if type_ == "payment":
            as_repayment(self._source, row, event, "amount_usd")
            add_claims(self._source, row, event.get("practice"), [event])
        else:
            query_claims(row, [event])

    def _is_the_landowner(self, payee: str | None) -> bool:
        """A check register gives the payee by name."""
        landowner = self._data["landowner"].get("name")
        return bool(
            payee and landowner and not PAYEES.find(payee) and name_words(payee) and is_short_for(payee, landowner)
        )

    def _practice_id(self, row: RecordRow, named: str | None) -> str | None:
        """The practice that an event names by its id, or the only one that has its kind and its fund."""
        found, fund = self._data["practices"], row.texts.get("fund") or row.caption.fund
        if named:
            key = _practice_key(named) or named
            by_kind = [practice for practice in found if practice.get("practice") == key]
            by_id = [practice for practice in found if practice["id"].casefold() == named.casefold()]
            found = by_kind if key == named and len(by_kind) > 1 and fund else by_id or by_kind
        if fund and found and not (found := [each for each in found if each.get("fund", fund) == fund]):
            row.complain("fund", "This is paid from " + choice(fund) + ", but its practice draws on another fund.")
            return str(self._data["practices"][0]["id"])
        return found[0]["id"] if len(found) == 1 else named

    def _name_payments(self) -> None:
        """Ids that stay the same from one reading to the next. A check's number names the first payment that has it."""
        unnamed = [event for event in self._data["events"] if event["type"] == "payment" and "id" not in event]
        if not unnamed:
            return
        taken = {item.get("id", "").casefold() for item in (*self._data["events"], *self._data["practices"])}
        for event in unnamed:
            check, stem = event.get("check", ""), f"paid-{day_in(event.get('date')) or event.get('date', '')}"
            if any(map(str.isdigit, check)) and check.casefold() not in taken:
                event["id"] = check
            else:
                event["id"] = next(id_ for n in count(1) if (id_ := stem if n == 1 else f"{stem}-{n}") not in taken)
            taken.add(event["id"].casefold())


def _other_funding(row: RecordRow) -> list[Item] | None:
    """None if the row says nothing of it. A source of which it says nothing has an unknown amount."""
    others: list[Item] = []
    is_given = False
    for column, source in row.table.other_money.items():
        is_given = is_given or column in row.texts
        amount = _dollars(row, column) if column in row.texts else None
        if amount is None or amount:
            others.append({"source": source, "amount_usd": None if amount is None else str(amount.dollars)})
    return others if is_given else None


def _award_elsewhere(row: RecordRow, practice: Item) -> str | None:
    """Takes an award that stands under its fund's heading, or was changed in the row. Gives its column."""
    texts, column = row.texts, None
    funds = [each for each in _BY_FUND if each in texts and dollars_in(texts[each]) != Money()]
    if len(funds) > 1:
        row.complain(funds[1], "This practice draws on two funds. Give each fund a row of its own.")
    elif funds:
        fund, text = _BY_FUND[funds[0]], texts[funds[0]]
        if practice.setdefault("fund", fund) != fund:
            row.complain(funds[0], f"The row's fund is {quoted(practice['fund'])}. Correct one of the two.")
        if fold(text) not in ("x", "y", "yes"):
            column = funds[0]
            if dollars_in(practice.setdefault("grant_usd", text)) != dollars_in(text):
                row.complain(column, f"The row's award is {practice['grant_usd']}. Give each fund a row of its own.")
    first = dollars_in(practice.get("grant_usd"))
    if "revised_usd" in texts:
        practice["grant_usd"], column = texts["revised_usd"], "revised_usd"
    elif change := row.read("change_usd", partial(parse_money, signed=True)):
        if first is None:
            row.complain("change_usd", "Give the award that this changes.")
        else:
            practice["grant_usd"] = str((first + change).dollars)
            row.table.remarks.note("The change was added to the award in the same row.", row.short_place("change_usd"))
    if first and (award := dollars_in(practice["grant_usd"])) is not None and award < first:
        practice["first_grant_usd"] = str(first.dollars)
    return column


@lru_cache(maxsize=64)
def _claims_hardship(text: object) -> bool:
    return not is_none(text) and parse_flag(text)


def _dollars(row: RecordRow, column: str) -> Money | None:
    amount = dollars_in(row.texts[column])
    return amount if amount is not None and amount.cents >= 0 else row.read(column, parse_money)


def _same(column: str, first: str, second: str) -> bool:
    if column == "signed_on":
        return (day_in(first) or first) == (day_in(second) or second)
    return fold(first) == fold(second)
