"""What importing a spreadsheet would do. It keeps a line for each contract, and not the contract itself."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.utils import timezone

from barnsite.core.errors import Problem
from barnsite.core.facts import Unknown, known_or
from barnsite.core.findings import Finding
from barnsite.core.money import Money
from barnsite.core.words import counted
from barnsite.costshare.balances import Balance, Pot, summed
from barnsite.costshare.documents.contract import Contract as Document
from barnsite.costshare.ledger import FundYear, fund_years
from barnsite.costshare.sums import ZERO, total
from barnsite.files.ledger.gathering import CountyRecords
from barnsite.office.contracts import funds
from barnsite.office.contracts.import_changes import ContractChange
from barnsite.office.contracts.models import PracticeBalance
from barnsite.office.paths import Data

_SIGNS = {"payment": 1, "repayment": -1}


@dataclass(frozen=True, slots=True)
class PlannedContract:
    key: int = 0
    """In the office. It is negative for a new contract, and 0 for one to which nothing is added."""
    number: str = ""
    landowner: str = ""
    practices: str = ""
    is_signed: bool = False
    has_new_terms: bool = False
    events: int = 0
    balances: Sequence[tuple[Pot, Balance]] = ()
    flags: Sequence[Finding] = ()
    signed_draft: Data | None = None
    remarks: Sequence[Data] = ()
    """Those that it gains, if it was there before."""

    @property
    def adds(self) -> bool:
        return self.key != 0

    @property
    def is_new(self) -> bool:
        return self.key < 0

    @property
    def committed(self) -> Money:
        return total(balance.committed for _, balance in self.balances)

    @property
    def paid(self) -> Money:
        return total(balance.paid for _, balance in self.balances)


@dataclass(slots=True)
class AsWritten:
    """A fund's awards and payments, added up just as the spreadsheet's cells have them."""

    awards: Money = ZERO
    payments: Money = ZERO
    without_award: int = 0


@dataclass
class ImportPlan:
    read: CountyRecords | None = None
    """None if the files could not be read at all."""
    problems: list[Problem] = field(default_factory=list)
    lines: dict[str, PlannedContract] = field(default_factory=dict)
    allocations: dict[Pot, Money] = field(default_factory=dict)
    written: dict[Pot, AsWritten] = field(default_factory=lambda: defaultdict(AsWritten))
    _kept: dict[str, None] = field(default_factory=dict)

    def add(self, number: str, document: Document, change: ContractChange | None, differences: list[str]) -> None:
        if number not in self.lines:
            self._add_as_written(document)
        self.lines[number] = _planned(change) if change else PlannedContract()
        self.tell(differences)

    def tell(self, differences: Iterable[str]) -> None:
        self._kept |= dict.fromkeys(differences)

    def allocate(self, ours: dict[Pot, Money]) -> None:
        theirs = self.read.allocations if self.read is not None else {}
        self.allocations = {pot: amount for pot, amount in theirs.items() if pot not in ours}
        for pot in (pot for pot, amount in theirs.items() if ours.get(pot, amount) != amount):
            self._kept[f"The spreadsheet allocates {theirs[pot]} for {pot}. The office's {ours[pot]} is kept."] = None

    @property
    def additions(self) -> list[PlannedContract]:
        return [line for line in self.lines.values() if line.adds]

    @property
    def contracts(self) -> int:
        return sum(line.is_new for line in self.lines.values())

    @property
    def filled_in(self) -> int:
        return sum(line.has_new_terms and not line.is_new for line in self.lines.values())

    @property
    def to_check(self) -> int:
        return sum(any(remark["to_check"] for remark in line.remarks) for line in self.lines.values())

    @property
    def events(self) -> int:
        return sum(line.events for line in self.lines.values())

    @property
    def flagged(self) -> int:
        return sum(bool(line.flags) for line in self.lines.values())

    @property
    def unchanged(self) -> int:
        return len(self.lines) - len(self.additions)

    @property
    def is_empty(self) -> bool:
        return not (self.additions or self.allocations)

    @cached_property
    def funds_after(self) -> list[FundYear]:
        """The funds that the spreadsheet draws on, as the office would have them."""
        changed = {line.key for line in self.additions}
        held = PracticeBalance.objects.values_list("contract", "year", "fund", "committed", "paid")
        kept = (
            (Pot(year, fund), Balance(Money(committed), Money(paid)))
            for key, year, fund, committed, paid in held
            if key not in changed
        )
        totals = summed([*kept, *(pair for line in self.additions for pair in line.balances)])
        pots = {*self.written, *(self.read.allocations if self.read is not None else ())}
        every = fund_years(funds.allocations() | self.allocations, totals, timezone.localdate())
        return [fund for fund in every if fund.pot in pots]

    def queries(self) -> Iterator[str]:
        """What may make a total wrong. The import can go ahead all the same, since it records what happened."""
        if self.read is not None:
            yield from self.read.spreadsheet.queries(self.funds_after)
        yield from self._kept
        if unknown := sum(balance.unknown_awards for line in self.additions for _, balance in line.balances):
            yield (
                f"An award is missing from {counted(unknown, 'signed practice')}, so more is committed than is shown. "
                "If the spreadsheet has the awards, choose Award above their column."
            )
        for fund in self.funds_after:
            if not fund.pot.fund and fund.balance.committed:
                yield (
                    f"{fund.balance.committed} of {fund.pot.year} is on practices that name no fund. "
                    "Choose their fund below."
                )
            if fund.left is not None and fund.overcommitted and self.additions:
                yield f"The {fund.pot.named} would be overcommitted by {-fund.left}."

    def _add_as_written(self, document: Document) -> None:
        if not (signing := document.signing):
            return
        sums = {}
        for practice in known_or(document.practices, ()):
            pot = Pot(practice.year_of_funds(signing), known_or(practice.fund, ""))
            written = sums[practice.id] = self.written[pot]
            written.awards += known_or(practice.grant_usd, ZERO)
            written.without_award += isinstance(practice.grant_usd, Unknown)
        for event in (event for event in document.unreversed_events if event.type in _SIGNS):
            sums[event.practice or ""].payments += Money(_SIGNS[event.type] * event.amount.cents)


def _planned(change: ContractChange) -> PlannedContract:
    contract, summary = change.record.contract, change.copies.summary
    balances = [
        (
            Pot(held.year, held.fund),
            Balance(Money(held.committed), Money(held.paid), unknown_awards=held.unknown_awards),
        )
        for held in change.copies.balances
    ]
    return PlannedContract(
        contract.pk,
        contract.number,
        summary.landowner,
        summary.practices,
        change.record.signed,
        change.has_new_facts,
        change.new_entries,
        balances,
        change.copies.flags,
        change.signed_draft,
        change.remarks,
    )
