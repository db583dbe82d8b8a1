"""A spreadsheet's facts against the office's. Every key of its plain data is walked, so that none is passed over."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from barnsite.core.facts import Nil, Unknown, known_or
from barnsite.core.messages import in_words
from barnsite.core.money import Money
from barnsite.core.parsers import is_blank
from barnsite.core.schema import Block
from barnsite.core.words import fold, long_date, quoted, spaced
from barnsite.costshare.documents.contract import Contract as Document
from barnsite.costshare.documents.event import Event as EventBlock
from barnsite.costshare.documents.practice import Funding, Practice
from barnsite.costshare.sums import total
from barnsite.files.ledger.columns import LABELS, OTHER_MONEY
from barnsite.office.paths import Data, items_at

_COMPARED_APART = ("format", "signed_on", "practices", "other_funding", "events", "untracked", "rate_schedule")
"""The rate schedule is the office's own, and `untracked` says only which columns a sheet has."""
_NAMING_AN_ENTRY = ("id", "note", "date", "type", "practice", "amount_usd")
"""Entries are matched by the last four. A note is kept as a remark."""
_NOT_MISSED = ("check", "final")
"""No rule needs a check's number, and a payment that turns out to be final closes its practice."""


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
            name = quoted(in_words(practice.short_name))
            yield f"{subject}: The spreadsheet has the practice {name}, which the office lacks."
            continue
        for difference in (*_differences(own, practice, row, _COMPARED_APART), *_in_other_money(own, practice)):
            yield difference.told(f"{subject}, {in_words(practice.short_name)}")


def differences_in_entry(
    subject: str, alike: Sequence[EventBlock], theirs: EventBlock, given: Data, ledger: Sequence[EventBlock]
) -> Iterator[str]:
    """Against the nearest of the entries that are `alike`. What it lacks may stand in an entry of another type."""

    def counts(difference: Difference) -> bool:
        others = (it for it in ledger if it.practice == theirs.practice and it.type != theirs.type)
        return difference.ours is not None or not (
            difference.key in _NOT_MISSED or any(getattr(it, difference.key) == difference.theirs for it in others)
        )

    found = (list(filter(counts, _differences(it, theirs, given, _NAMING_AN_ENTRY))) for it in alike)
    for difference in min(found, key=len):
        told = difference.told(f"{subject}, {theirs.noun} of {long_date(theirs.date)}")
        yield told + " If the spreadsheet is right, reverse the entry and enter it again."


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
