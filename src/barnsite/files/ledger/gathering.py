"""A county's records, gathered from ledger files, folders of contracts and spreadsheets."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import chain
from pathlib import Path

from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.facts import Unknown, known_or
from barnsite.core.messages import choice
from barnsite.core.money import Money
from barnsite.core.parsers import Choices, is_none
from barnsite.core.schema import KeyPath
from barnsite.core.words import fold, quoted
from barnsite.costshare import limits
from barnsite.costshare.balances import Pot
from barnsite.costshare.documents.contract import Contract
from barnsite.costshare.documents.fund import CountyFund
from barnsite.costshare.documents.ledger import LedgerFile
from barnsite.costshare.ledger import ContractInLedger, Ledger, contract_in_ledger, contracts_in_ledger, ledger_of
from barnsite.costshare.split_projects import SPLIT_PROJECT, ProjectAward, awards_of, split_projects
from barnsite.files.disk import SPREADSHEET_ENDINGS, YAML_ENDINGS, Folder
from barnsite.files.documents.validating import Loaded, format_of, validate
from barnsite.files.ledger.assembling import assembled
from barnsite.files.ledger.columns import COLUMNS, LABELS
from barnsite.files.ledger.cores import first_passed, processes_for
from barnsite.files.ledger.headings import Glossary
from barnsite.files.ledger.layout import TableFinder
from barnsite.files.ledger.remarks import Remarks, first_few
from barnsite.files.ledger.sheets import Spreadsheet, read_spreadsheet
from barnsite.files.source import Source
from barnsite.files.yaml.reading import read_yaml

_NO_FOLDER = Folder(Path(), confined=True)
_COLUMNS = Choices(COLUMNS, {column.removesuffix("_usd"): column for column in COLUMNS})


@dataclass(slots=True)
class CountyRecords:
    """The contracts are read a few at a time, so that a large county takes little memory."""

    county: str
    allocations: dict[Pot, Money]
    files: list[Path]
    spreadsheet: Spreadsheet
    funds: Sequence[CountyFund] = ()
    """The terms that the ledger file sets. A contract's own file keeps to its own."""
    _without_terms: dict[str, None] = field(default_factory=dict)
    _numbers: dict[str, str] = field(default_factory=dict)
    """Where each contract of a file has its number. The spreadsheet's are apart already."""
    _awards: list[ProjectAward] = field(default_factory=list)
    """Kept only if there are files. The spreadsheet's rows were held against each other when they were read."""

    def __len__(self) -> int:
        """How many times `contracts` yields at most."""
        return len(self.files) + len(self.spreadsheet.rows)

    def contracts(self) -> Iterator[tuple[Contract, Source]]:
        """Every good contract, with its plain data. After the last, an `InputError` tells of all the bad ones."""
        problems: list[Problem] = []
        self._numbers.clear()
        self._awards.clear()
        for item in chain[Path | Source](self.files, self.spreadsheet.contracts()):
            yield from self._if_good(item, problems)
        self._refuse(problems)

    def replayed(self, as_of: date) -> Iterator[ContractInLedger]:
        """The `contracts` as the ledger keeps them."""
        if self.files or not (processes := processes_for(len(self))):
            yield from contracts_in_ledger((contract for contract, _ in self.contracts()), as_of)
            return
        problems: list[Problem] = []
        for item in first_passed(self.spreadsheet.contracts(), as_of, processes):
            if isinstance(item, ContractInLedger):
                yield item
            else:
                yield from (contract_in_ledger(contract, as_of) for contract, _ in self._if_good(item, problems))
        self._refuse(problems)

    def in_the_spreadsheet(self, number: str) -> tuple[Contract, Source]:
        """One of the `contracts` once more, by its number in lower case."""
        loaded = _load_contract(self.spreadsheet.contract(number))
        assert loaded
        assert isinstance(loaded.document, Contract)
        return loaded.document, loaded.source

    def ledger(self, replayed: Sequence[ContractInLedger], as_of: date, year: int | None = None) -> Ledger:
        """The ledger of its `contracts`, with all that there is to say of how they were read."""
        spreadsheet = self.spreadsheet
        ledger = ledger_of(
            replayed, self.allocations, as_of, county=self.county, year=year, notes=spreadsheet.remarks.notes
        )
        queries = (*spreadsheet.queries(ledger.funds), *self._split_projects(as_of), *self._terms_not_applied())
        return replace(ledger, accounts=tuple(spreadsheet.accounts), queries=queries)

    def _split_projects(self, as_of: date) -> Iterator[str]:
        for awards in split_projects(award for award in self._awards if award.project.signed_on <= as_of):
            numbers = list(dict.fromkeys(award.number for award in awards))
            if any(number.casefold() not in self.spreadsheet.rows for number in numbers):
                yield f"Contracts {first_few(numbers)}: " + SPLIT_PROJECT

    def _terms_not_applied(self) -> Iterator[str]:
        if self._without_terms:
            yield (
                f"Contracts {first_few(list(self._without_terms))}: The ledger file sets rates for their fund, but a "
                "contract's own file is checked only against its own rate schedule. List the fund there too."
            )

    def _lacks_terms(self, contract: Contract) -> bool:
        rated, schedule = {fold(fund.name) for fund in self.funds if fund.rates}, contract.rate_schedule
        named = (known_or(practice.fund, "") for practice in known_or(contract.practices, ()))
        return any(fold(name) in rated and not (schedule and schedule.fund_named(name)) for name in named)

    def _if_good(self, item: Path | Source, problems: list[Problem]) -> Iterator[tuple[Contract, Source]]:
        try:
            if loaded := _load_contract(item):
                contract = self._numbered(loaded)
                self._awards += awards_of(contract) if self.files else ()
                if isinstance(item, Path) and self._lacks_terms(contract):
                    self._without_terms[known_or(contract.number, "")] = None
                yield contract, loaded.source
        except InputError as error:
            problems += error.problems

    def _refuse(self, problems: list[Problem]) -> None:
        if problems or self.spreadsheet.remarks.problems:
            raise InputError([*self.spreadsheet.remarks.problems, *problems])

    def _numbered(self, loaded: Loaded) -> Contract:
        """The contract under a number that no other has: its file's name, if it gives none."""
        contract = loaded.document
        assert isinstance(contract, Contract)
        if not self.files:
            return contract
        where = loaded.source.where(("number",))
        number = known_or(contract.number, Path(loaded.source.name).stem)
        if (first := self._numbers.setdefault(number.casefold(), where)) != where:
            raise refusal(where, f"The contract number {quoted(number)} is used twice, first at {first}.")
        return contract.but(number=number) if isinstance(contract.number, Unknown) else contract


def _load_contract(item: Path | Source) -> Loaded | None:
    if isinstance(item, Source):
        try:
            contract = assembled(Contract, item.data)
            return Loaded(contract, item, _NO_FOLDER) if contract else validate(item, _NO_FOLDER)
        except InputError as error:
            raise InputError(map(_without_its_path, error.problems)) from None
    source = read_yaml(item)
    return validate(source, Folder(item.parent)) if format_of(source) == "contract" else None


def _without_its_path(problem: Problem) -> Problem:
    """The cell says where a value is, so of `events.3.date` only `date` is worth telling."""
    key = next((step for step in reversed(problem.path[1:] or problem.path) if isinstance(step, str)), "id")
    return Problem(problem.where, choice(key, LABELS.get(key, "")) + ": " + problem.reason, problem.path)


def read_records(paths: Iterable[Path], settings: LedgerFile | None = None, today: date = date.max) -> CountyRecords:
    """Each path is a ledger file, a contract, a folder of contracts, a workbook or a CSV file.

    `settings` stand in for a ledger file, for a caller that keeps its own. A row dated after `today` is refused.
    """
    paths, source = list(paths), Source("", None)
    if not settings and (loaded := _ledger_file(paths)):
        assert isinstance(loaded.document, LedgerFile)
        settings, source = loaded.document, loaded.source
        others = [path for path in paths if path not in (Path(source.name), loaded.folder.path)]
        paths = others + _named(settings, loaded, paths)
    settings = settings or LedgerFile()
    named = {file.resolve(): file for path in paths for file in _files(path)}
    files = named.values()
    tables = [file for file in files if file.suffix.lower() not in YAML_ENDINGS]
    spreadsheet = read_spreadsheet(tables, _layout(settings, source), settings.words, settings.funds, today)
    if source.name and spreadsheet.unused:
        raise source.located(
            Problem("", f"There is no such table in {quoted(each.sheet)}.", ("tables", settings.tables.index(each)))
            for each in spreadsheet.unused
        )
    allocations = {Pot(given.year, given.fund): given.amount_usd for given in settings.allocations}
    for pot, amount in spreadsheet.allocations.amounts.items():
        if allocations.setdefault(pot, amount) != amount:
            message = f"The spreadsheet has {amount} for {pot}, and this file {allocations[pot]}. Keep one."
            raise source.located([Problem("", message, ("allocations",))])
    if unread := first_few([file.name for file in _spreadsheets_in(paths) if file.resolve() not in named]):
        spreadsheet.remarks.note(f"A folder also holds {unread}. A spreadsheet is read only if its own file is named.")
    county = known_or(settings.county, "")
    own_files = [file for file in files if file.suffix.lower() in YAML_ENDINGS]
    records = CountyRecords(county, allocations, own_files, spreadsheet, settings.funds)
    if len(records) > limits.CONTRACTS:
        raise refusal(paths[0], f"There are more than the limit of {limits.CONTRACTS:,} contracts.")
    return records


def _ledger_file(paths: list[Path]) -> Loaded | None:
    """The ledger file among the paths, or the one called ledger.yaml in a folder among them."""
    candidates = (path / "ledger.yaml" if path.is_dir() else path for path in paths)
    sources = {
        path.resolve(): read_yaml(path) for path in candidates if path.suffix.lower() in YAML_ENDINGS and path.exists()
    }
    ledgers = [source for source in sources.values() if format_of(source) == "ledger"]
    if len(ledgers) > 1:
        raise refusal(ledgers[1].name, f"Give one ledger file. {ledgers[0].name} is one too.")
    return validate(ledgers[0], Folder(Path(ledgers[0].name).parent)) if ledgers else None


def _named(settings: LedgerFile, loaded: Loaded, given: list[Path]) -> list[Path]:
    """The paths that a ledger file names or, if neither it nor the user names any, its folder."""
    if not settings.contracts:
        return [loaded.folder.path] if len(given) == 1 or loaded.folder.path in given else []
    paths, problems = [], []
    for position, name in enumerate(settings.contracts):
        try:
            paths.append(loaded.folder.file(name))
        except ValueError as error:
            problems.append(Problem.at_key("contracts", str(error), ("contracts", position)))
    if problems:
        raise loaded.source.located(problems)
    return paths


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = (file for file in path.rglob("*") if file.suffix.lower() in YAML_ENDINGS and file.is_file())
    visible = sorted(file for file in found if not any(part.startswith(".") for part in file.relative_to(path).parts))
    if not visible:
        raise refusal(path, "This folder holds no YAML file of a contract. To read a spreadsheet, name its file.")
    return visible


def _spreadsheets_in(paths: Iterable[Path]) -> list[Path]:
    found = (file for path in paths if path.is_dir() for file in path.iterdir())
    return sorted(
        file for file in found if file.suffix.lower() in SPREADSHEET_ENDINGS and not file.name.startswith((".", "~"))
    )


def _layout(settings: LedgerFile, source: Source) -> TableFinder:
    problems = []

    def column(typed: str, path: KeyPath, order: str) -> str | None:
        try:
            return _COLUMNS(typed)
        except ValueError as error:
            problems.append(Problem.at_key(str(path[0]), str(error) + f" Write {order}.", path))
            return None

    own = {
        found: headings
        for typed, headings in settings.columns.items()
        if (found := column(typed, ("columns", typed), "barnsite's name first, and then the county's"))
    }
    chosen = {
        typed: None
        if is_none(typed)
        else column(typed, ("tables", position, "columns", heading), "the sheet's heading first, and then barnsite's")
        for position, choices in enumerate(settings.tables)
        for heading, typed in choices.columns.items()
    }
    if problems:
        raise source.located(problems)
    return TableFinder(Glossary(own), settings.tables, chosen, Remarks())
