"""A spreadsheet's facts against the office's. Every key of its plain data is walked, so that none is passed over."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from barnsite.core.facts import Nil, Unknown, known_or
from barnsite.core.messages import in_words
from barnsite.core.money import Money
from barnsite.core.parsers import is_blank
from barnsite.core.schema import Block
from barnsite.core.words import fold, listed, long_date, lower_first, quoted, spaced
from barnsite.costshare.documents.contract import Contract as Document
from barnsite.costshare.documents.event import Event as EventBlock
from barnsite.costshare.documents.event import are_one_check
from barnsite.costshare.documents.practice import Funding, Practice
from barnsite.costshare.sums import total
from barnsite.files.ledger.columns import LABELS, OTHER_MONEY
from barnsite.office.contracts.records import standing_of
from barnsite.office.paths import Data, items_at

_COMPARED_APART = ("format", "signed_on", "practices", "other_funding", "events", "untracked", "rate_schedule")
"""The rate schedule is the office's own, and `untracked` says only which columns a sheet has."""
_NAMING_AN_ENTRY = ("id", "note", "date", "type", "practice", "amount_usd")
"""Entries are matched by the last four. A note is kept as a remark."""
_TAKING_FACTS = ("payment", "installed", "certified")
"""These report what happened. A fact that is added to any other entry might move money."""


class Difference(NamedTuple):
    key: str
    question: str
    ours: object
    """None if the office lacks it."""
    theirs: object

    def told(self, subject: str) -> str:
        both = f"The office has {_shown(self.ours)}, and the spreadsheet has {_shown(self.theirs)}."
        return f"{subject}: {self.question} {both} The office's is kept."


def differences_in_terms(subject: str, ours: Document, theirs: Document, given: Data) -> Iterator[str]:
    """`given` is the plain data of `theirs`, which tells an answer from a default."""
    yield from (difference.told(subject) for difference in _differences(ours, theirs, given, _COMPARED_APART))
    kept = {practice.id: practice for practice in known_or(ours.practices, ())}
    for practice, row in zip(known_or(theirs.practices, ()), given["practices"], strict=True):
        if (own := kept.get(practice.id)) is None:
            name = quoted(lower_first(practice.name))
            yield f"{subject}: The spreadsheet has the practice {name}, which the office lacks."
            continue
        for difference in (*_differences(own, practice, row, _COMPARED_APART), *_in_other_money(own, practice)):
            yield difference.told(f"{subject}, {practice_in_words(own, ours)}")


def finished_costs(contract: Document) -> dict[str, Money]:
    """What the finished work of each practice cost, as the rules take it from the terms and the entries."""
    blocks: list[Practice | EventBlock] = [*known_or(contract.practices, ()), *known_or(contract.events, ())]
    if all(it.actual_cost_usd is None for it in blocks):
        return {}
    accounts = standing_of(contract).accounts.values()
    return {it.project: it.actual_cost for it in accounts if it.actual_cost is not None and not it.practice.tops_up}


def take_finished_costs(
    subject: str, terms: Data, ours: Document, theirs: Mapping[str, Money]
) -> tuple[Data, list[str]]:
    """The terms with each of `theirs` for which the office has no finished cost, and where it has another."""
    own, practices, differences = finished_costs(ours), [], []
    for practice, row in zip(known_or(ours.practices, ()), items_at(terms, "practices"), strict=True):
        kept, stated = own.get(practice.id), theirs.get(practice.id)
        practices.append(row | {"actual_cost_usd": str(stated.dollars)} if kept is None and stated else row)
        if kept is not None and stated not in (None, kept):
            difference = Difference("actual_cost_usd", "What did the finished work cost?", kept, stated)
            differences.append(difference.told(f"{subject}, {practice_in_words(practice, ours)}"))
    return terms | {"practices": practices}, differences


def practice_in_words(practice: Practice, contract: Document) -> str:
    """Its award tells it from another of its kind, since a clerk never sees the ids that the office makes up."""
    has_twin = sum(each.practice == practice.practice for each in known_or(contract.practices, ())) > 1
    award = f" for {practice.grant_usd}" if has_twin and isinstance(practice.grant_usd, Money) else ""
    return lower_first(practice.name) + award


def why_another(ours: Document, theirs: Document, passed_over: Mapping[str, Collection[str]]) -> str | None:
    """What shows that a signed row is not the office's contract as it stands, with what to do about it."""
    if ours.signing != theirs.signing:
        days = f"signed on {_shown(ours.signing)}. The spreadsheet has {_shown(theirs.signing)}"
        return f"{days}. Correct whichever is wrong"
    own, other = ({it.id: it for it in known_or(side.practices, ())} for side in (ours, theirs))
    if own.keys() != other.keys():
        here = listed(practice_in_words(it, ours) for it in own.values())
        there = listed(f"{practice_in_words(it, theirs)} ({quoted(it.id)})" for it in other.values())
        return (
            f"with {here}. The spreadsheet has {there}. Give the spreadsheet one row for each of the office's "
            f"practices, under the practice id {listed(map(quoted, own), 'or')}. A further practice needs a contract "
            "of its own"
        )
    for id_, practice in own.items():
        award, stated = practice.grant_usd, other[id_].grant_usd
        is_compared = isinstance(award, Money) and isinstance(stated, Money)
        if is_compared and award != stated and "grant_usd" not in passed_over.get(id_, ()):
            return (
                f"signed with an award of {award} for the {lower_first(practice.name)}. The spreadsheet has {stated}, "
                "which no change order here gives. If the award was changed, enter the change order there first"
            )
    return None


def compare_entry(
    ours: EventBlock, theirs: EventBlock, given: Data, ledger: Sequence[EventBlock]
) -> tuple[Data, list[Difference]]:
    """The facts that the office's entry can take from the spreadsheet's, and those on which the two differ.

    The `ledger` has the entries that stand. What one of them says of the work need not be said twice.
    """
    facts, differences = {}, []
    others = [it for it in ledger if it.practice == theirs.practice and it.type != theirs.type]
    others = [it for it in others if it.type != "payment" or it.is_final]
    for each in _differences(ours, theirs, given, _NAMING_AN_ENTRY):
        if _have_bills_grown(each, ours):
            if theirs.is_final and isinstance(ours.final, Unknown):
                facts[each.key] = given[each.key]
        elif each.ours is not None:
            differences += [] if each.key == "check" and are_one_check(each.ours, each.theirs) else [each]
        elif each.key == "check":
            if ours.type == "payment" and ours.amount == theirs.amount:  # a running total is no single check
                facts[each.key] = given[each.key]
        elif each.key != "final" and any(getattr(it, each.key) == each.theirs for it in others):
            continue
        elif ours.type in _TAKING_FACTS:
            facts[each.key] = given[each.key]
        else:
            differences.append(each)
    return facts, differences


def _have_bills_grown(difference: Difference, entry: EventBlock) -> bool:
    """Those of unfinished work do, so this is no conflict."""
    key, _, ours, theirs = difference
    if key == "actual_cost_usd" and isinstance(ours, Money) and isinstance(theirs, Money):
        return entry.type == "payment" and not entry.is_final and ours < theirs
    return False


def _differences(ours: Block, theirs: Block, given: Data, apart: Collection[str]) -> Iterator[Difference]:
    for key in given:
        if key in apart or (other := getattr(theirs, key)) is None or isinstance(other, Unknown):
            continue
        own = known_or(getattr(ours, key), None)
        if isinstance(own, Block) and isinstance(other, Block):
            yield from _differences(own, other, given[key], apart)
        elif own != other and not (isinstance(own, str) and isinstance(other, str) and fold(own) == fold(other)):
            yield Difference(key, in_words(theirs.mention(key)), own, other)


def _in_other_money(ours: Practice, theirs: Practice) -> Iterator[Difference]:
    """By the sum from each source. Where one of its cells is empty, a sheet gives only the least that it can be."""
    if isinstance(theirs.other_funding, Unknown):
        return
    for column, source in OTHER_MONEY.items():
        own, is_known = _sum_from(source, known_or(ours.other_funding, ()))
        other, is_whole = _sum_from(source, theirs.other_funding)
        is_known = is_known and not isinstance(ours.other_funding, Unknown)
        if other > own or (is_whole and (other != own or not is_known)):
            question = f"How much {LABELS[column].replace('Other', 'other')} goes toward it?"
            yield Difference(column, question, own if is_known or own else None, other)


def _sum_from(source: str, funding: Sequence[Funding]) -> tuple[Money, bool]:
    """With whether every part of it is known."""
    amounts = [each.amount_usd for each in funding if each.source == source]
    known = [amount for amount in amounts if isinstance(amount, Money)]
    return total(known), len(known) == len(amounts)


def _shown(value: object) -> str:
    match value:
        case None:
            return "no answer"
        case bool() | Block():
            return "no" if value is False else "yes"
        case Nil():
            return "none"
        case date():
            return long_date(value)
        case str():
            return quoted(spaced(value))
    return str(value)


def filled_in(ours: Data, theirs: Data) -> Data:
    """Whatever a block of terms lacks is taken from the spreadsheet's, and nothing that it has is replaced."""
    filled = ours.copy()
    for key, other in theirs.items():
        if is_blank(own := ours.get(key)):
            filled[key] = other
        elif isinstance(own, dict) and isinstance(other, dict) and key != "rate_schedule":
            filled[key] = filled_in(own, other)
        elif key == "practices":
            by_id = {practice["id"]: practice for practice in items_at(theirs, key)}
            filled[key] = [filled_in(practice, by_id[practice["id"]]) for practice in items_at(ours, key)]
        elif key == "other_funding" and isinstance(own, list):
            filled[key] = _with_amounts(own, items_at(theirs, key))
    return filled


def _with_amounts(ours: list[Data], theirs: list[Data]) -> list[Data] | str:
    """A source of which the office has only the name gives way to what the spreadsheet now says of it."""
    for source in OTHER_MONEY.values():
        own, other = ([each for each in side if each.get("source") == source] for side in (ours, theirs))
        if own and own != other and all(each.keys() == {"source"} for each in own):
            is_silent = other and not any("amount_usd" in each for each in other)
            ours = ours if is_silent else [*(each for each in ours if each not in own), *other]
    return ours or "none"
