"""What a sheet's name, a title or a line across a table says of the rows beneath it."""

import re
from dataclasses import dataclass

from barnsite.costshare.documents.values import FUNDS
from barnsite.files.ledger.statuses import RowStatus, find_status, may_be_finished, may_be_unsigned

_WHEN_WRITTEN = re.compile(r"(?i)\b(updated|revised|printed|exported|as of|since|through|thru)\b.*")
_DATE = re.compile(r"(?i)\d+[-/.]\d\d?[-/.]\d+|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? [\d, ]+")
_YEAR = re.compile(r"(?i)(?<![\d$,.])(?<!\d[-/])(20\d\d)(?!\d|[-/,.]\d)|\bfy ?'?(\d\d)\b")
_WORD = re.compile(r"[^\W_]+")
_FILLER = re.compile(
    r"(?i)\b(fy|grant|year|fund(s|ing|ed)?|money|contracts?|projects?|practices?|checks?|payments?|cost.?share|"
    r"allocat\w+|amount|datcp|swrm|usd)\b"
)
_OF_THE_SHEET_ITSELF = re.compile(r"(?i)\b(final|done|paid|reimbursed|duplicate|approved|signed)\b")
"""As in "2026 final", which tells nothing of how any contract stands."""
_OF_ALLOCATIONS = re.compile(r"(?i)\ballocat|\bbudget")
_NOT_OF_PAYMENTS = re.compile(
    r"(?i)\b(reimb|claim|refund|repay|change order|amendment|invoice|receipts|deposit|pending)"
)


@dataclass(frozen=True, slots=True)
class Caption:
    year: int | None = None
    fund: str | None = None
    status: RowStatus | None = None
    of_allocations: bool = False
    of_other_entries: bool = False
    """Whether it speaks of claims, refunds or the like, whose rows look just like payments."""
    of_unfinished_work: bool = False
    of_unsigned_work: bool = False

    def under(self, outer: "Caption") -> "Caption":
        """With whatever it leaves unsaid taken from the caption above it."""
        return Caption(*(getattr(self, name) or getattr(outer, name) for name in self.__slots__))


def caption_of(text: str) -> Caption:
    """Two years or two funds say nothing, and nor does the day on which the sheet was written."""
    text = _DATE.sub(" ", _WHEN_WRITTEN.sub("", text[:200]))
    years = {int(whole or f"20{short}") for whole, short in _YEAR.findall(text)}
    funds = set(filter(None, map(FUNDS.find, _WORD.findall(text))))
    status = None if "?" in text or _OF_THE_SHEET_ITSELF.search(text) else find_status(_rest(text))
    return Caption(
        years.pop() if len(years) == 1 else None,
        funds.pop() if len(funds) == 1 else None,
        status,
        bool(_OF_ALLOCATIONS.search(text)),
        bool(_NOT_OF_PAYMENTS.search(text)),
        status is RowStatus.OPEN and not may_be_finished(_rest(text)),
        status is RowStatus.OPEN and may_be_unsigned(_rest(text)),
    )


def is_only_a_caption(text: str) -> bool:
    """Whether it says nothing but a year, a fund or a status, as "2026 SEG projects" does."""
    return not (rest := _rest(text[:200])) or find_status(rest) is not None


def _rest(text: str) -> str:
    return " ".join(word for word in _WORD.findall(_FILLER.sub(" ", _YEAR.sub(" ", text))) if not FUNDS.find(word))
