"""A cell as a contract file would have it, with the county's words turned into barnsite's."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import lru_cache

from barnsite.core.money import Money
from barnsite.core.parsers import Choices, is_blank, is_none, parse_date, parse_flag, parse_money, parse_text
from barnsite.core.words import fold
from barnsite.costshare.documents.event import EVENT_TYPES
from barnsite.costshare.documents.fund import CountyFund
from barnsite.costshare.documents.values import FUNDS
from barnsite.files.ledger.captions import caption_of, is_only_a_caption
from barnsite.files.ledger.practice_names import find_practice, is_a_bare_code
from barnsite.files.ledger.statuses import STATUSES

_NOTHING = frozenset({"-", "--", "\N{EN DASH}", "\N{EM DASH}", "$-", "$ -", "n/a", "na"})
_CHOICES = frozenset({"practice", "fund", "type", "kind", "variant", "payee", "certified_by", "status"})
_READ_BY_THEIR_LETTERS = _CHOICES | {"cancelled", "final", "bond_usd", "seg_usd"}
"""A question mark would be lost in these columns. The parsers of the others refuse it."""
_OF_DUTIES = frozenset({"recorded_on", "bids_taken_on"})
_NOT_REQUIRED = re.compile(r"(?i)(not|none) (required|req'?d|needed|applicable)\.?")
"""Like an empty cell, it leaves the rules to say whether the duty applies."""
PAYMENT_TYPES = {
    kind + noun: final
    for kind, final in (("final", "yes"), ("partial", "no"), ("progress", "no"), ("interim", "no"))
    for noun in ("", "payment")
}
"""What a column of types may call a payment, folded, and whether it is then final."""
_SAME_TYPE = {"refund": "repayment", "check": "payment", "ach": "payment"}
_PLAIN_DOLLARS = re.compile(r"(\d{1,9})(?:\.(\d\d?))?", re.ASCII)
_REMEMBERED = 4096


def cell_text(cell: object) -> str | None:
    if isinstance(cell, date):
        return cell.isoformat()[:10]
    if isinstance(cell, float):
        return f"{cell:.15g}"
    try:
        text = parse_text(cell)
    except ValueError:
        return str(cell)  # whatever reads it next refuses it, at its own cell
    return None if is_blank(text) or " ".join(text.lower().split()) in _NOTHING else text


@lru_cache(maxsize=_REMEMBERED)
def day_in(text: str | None) -> date | None:
    try:
        return parse_date(text) if text else None
    except ValueError:
        return None


@lru_cache(maxsize=_REMEMBERED)
def dollars_in(text: str | None) -> Money | None:
    if text and (plain := _PLAIN_DOLLARS.fullmatch(text)):
        return Money(int(plain[1]) * 100 + int((plain[2] or "").ljust(2, "0")))
    try:
        return None if not text else Money() if is_none(text) else parse_money(text, signed=True)
    except ValueError:
        return None


@lru_cache(maxsize=_REMEMBERED)
def flag_in(text: str | None) -> bool | None:
    try:
        return not is_none(text) and parse_flag(text) if text else None
    except ValueError:
        return None


def is_not_required(text: str, column: str) -> bool:
    return column in _OF_DUTIES and _NOT_REQUIRED.fullmatch(text) is not None


def _find_fund(text: str) -> str | None:
    """A fund that comes with its year, as in "2025 bond", stays as it is, since the row takes both from it."""
    caption = caption_of(text)
    if caption.fund and is_only_a_caption(text) and not caption.status:
        return text if caption.year else caption.fund
    return FUNDS.find(text)


def _find_type(text: str) -> str | None:
    return EVENT_TYPES.find(text) or _SAME_TYPE.get(fold(text)) or (text if fold(text) in PAYMENT_TYPES else None)


_FINDERS: dict[str, Callable[[str], str | None]] = {
    "practice": find_practice,
    "fund": _find_fund,
    "status": STATUSES.find,
    "type": _find_type,
}


class Vocabulary:
    """The county's own `words`, and what else was met in its columns of practices, funds, statuses and types."""

    def __init__(self, words: Mapping[str, str], funds: Sequence[CountyFund]) -> None:
        self.funds: dict[str, CountyFund | None] = dict.fromkeys(FUNDS.names) | {fund.name: fund for fund in funds}
        """Under their names, with the county's terms for each."""
        self._fund_names = Choices(self.funds)
        self._finders = _FINDERS | {"fund": lambda text: self._fund_names.find(text) or _find_fund(text)}
        self._words = {fold(own): ours for own, ours in words.items()}
        self.unusual: dict[str, str] = {}
        """Each word that only the county can explain, or has explained, with its column."""
        self.codes: dict[str, str] = {}
        """The practices that were given by an NRCS code alone."""
        self.questioned: set[tuple[str, str]] = set()
        """Each column and word that was typed with a question mark."""

    def meaning(self, word: str, column: str) -> str | None:
        """Of one of the `unusual` words, if the county has given it one."""
        return self._finders[column](self._words.get(fold(word), ""))

    def parse_fund(self, text: object) -> str:
        return FUNDS.find(text) or self._fund_names(text)

    def reader(self, column: str, *, names_ids: bool = False) -> Callable[[object], str | None]:
        """A column repeats itself, so each of its values is worked out once. One that `names_ids` may hold any word."""

        def read(cell: object) -> str | None:
            if (text := cell_text(cell)) is None or is_not_required(text, column):
                return None
            if "?" in text and (column in _READ_BY_THEIR_LETTERS or is_none(text)):
                self.questioned.add((column, text))
            if column not in _CHOICES:
                return PAYMENT_TYPES.get(fold(text), text) if column == "final" else text
            own, find = self._words.get(fold(text)), self._finders.get(column)
            if names_ids or not find:
                return own or text
            found = find((own or text)[:200])
            if own or not found:
                self.unusual[text] = column
            elif column == "practice" and is_a_bare_code(text):
                self.codes[text] = found
            return found or own or text

        return lru_cache(maxsize=_REMEMBERED, typed=True)(read)
