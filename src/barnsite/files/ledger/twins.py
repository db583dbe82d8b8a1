"""Rows under different contracts' numbers that may be the same work."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from barnsite.core.words import fold, name_words
from barnsite.costshare.documents.fund import CountyFund
from barnsite.costshare.split_projects import SPLIT_PROJECT, ProjectAward, ProjectKey, project_of, split_projects
from barnsite.costshare.sums import ZERO
from barnsite.files.ledger.cells import day_in, dollars_in, flag_in
from barnsite.files.ledger.remarks import first_few
from barnsite.files.ledger.statuses import RowStatus
from barnsite.files.ledger.tables import RecordRow, RecordTable

_OF_THE_WORK = ("landowner", "practice", "signed_on", "eligible_cost_usd", "grant_usd", "bond_usd", "seg_usd")
_TELLING_APART = ("practice_id", "address", "fund", "grant_year", "acres", "installed_on")
_A_PART = re.compile(r"\d+|[^\W\d_]+")
_CONTINUED = re.compile(r"\bcont(inued|.?d)?\b")
_AWARDS = ("revised_usd", "grant_usd", "bond_usd", "seg_usd")
"""The first of these that holds a sum is the row's award."""


def query_twins(tables: Sequence[RecordTable], funds: Mapping[str, CountyFund | None]) -> None:
    rows = [
        row
        for table in tables
        for row in table.rows
        if row.status is not RowStatus.CANCELLED and not flag_in(row.texts.get("separate_work"))
    ]
    _query_repeated(rows)
    _query_split(rows, funds)
    _query_respelled(rows)


def _query_respelled(every: Sequence[RecordRow]) -> None:
    """The limits for bids and for recording test a whole contract, so its rows must not be counted apart."""
    first: dict[tuple[str, ...], RecordRow] = {}
    for row in every:
        number = row.texts["contract"]
        earlier = first.setdefault(_bare(number), row)
        if earlier.texts["contract"].casefold() == number.casefold():
            continue
        if name_words(earlier.texts.get("landowner", "")) == name_words(row.texts.get("landowner", "")):
            message = (
                "Two contracts of one landowner have nearly the same number, and were counted apart. If they are one "
                "contract, give both rows the same number. If not, tell them apart by a letter or a figure at the end."
            )
            row.query("contract", message, f"contracts {earlier.texts['contract']} and {number}")


def _bare(number: str) -> tuple[str, ...]:
    """Without its punctuation, its leading zeros and any remark that it is continued."""
    return tuple(part.lstrip("0") for part in _A_PART.findall(_CONTINUED.sub("", number.casefold())))


def _query_repeated(every: Sequence[RecordRow]) -> None:
    alike = defaultdict[tuple[str | None, ...], list[RecordRow]](list)
    for row in every:
        landowner, practice, signed, *sums = work = tuple(map(row.texts.get, _OF_THE_WORK))
        if landowner and practice and signed and any(sums):
            alike[work].append(row)
    for rows in (rows for rows in alike.values() if len(rows) > 1):
        first: dict[tuple[str | None, ...], str] = {}
        for row in rows:
            number = row.texts["contract"]
            if (earlier := first.setdefault(_particulars(row), number)).casefold() != number.casefold():
                message = (
                    "Two contracts have the same landowner, practice, sums and day of signing, and both were counted. "
                    "Delete one, or tell them apart by a note."
                )
                row.query("contract", message, f"contracts {earlier} and {number}")


def _particulars(row: RecordRow) -> tuple[str | None, ...]:
    """With what the row has in the columns that are not read, such as a note or a parcel."""
    unread = (position for position in range(len(row.table.headings)) if position not in row.table.meanings)
    return *map(row.texts.get, _TELLING_APART), *filter(None, map(row.typed_at, unread))


def _query_split(every: Sequence[RecordRow], funds: Mapping[str, CountyFund | None]) -> None:
    """Rows with the same fund and the same award are left to `_query_repeated`."""
    for project, rows in _by_project(every).items():
        awards = [_award(row, project, funds) for row in rows]
        if len({(award.fund, award.amount) for award in awards}) > 1 and any(split_projects(awards)):
            numbers = first_few(list(dict.fromkeys(award.number for award in awards)))
            for row in rows:
                row.query("contract", SPLIT_PROJECT, f"contracts {numbers}")


def _by_project(every: Sequence[RecordRow]) -> dict[ProjectKey, list[RecordRow]]:
    """Only the few rows that agree in all else have their landowners' names compared."""
    alike = defaultdict[tuple[object, ...], list[RecordRow]](list)
    for row in every:
        get = row.texts.get
        alike[get("practice"), dollars_in(get("eligible_cost_usd")), day_in(get("signed_on"))].append(row)
    projects = defaultdict[ProjectKey, list[RecordRow]](list)
    for row in (row for rows in alike.values() if len(rows) > 1 for row in rows):
        get = row.texts.get
        cost, signed = dollars_in(get("eligible_cost_usd")), day_in(get("signed_on"))
        if (landowner := get("landowner")) and (practice := get("practice")) and cost and signed:
            projects[project_of(landowner, practice, cost, signed)].append(row)
    return {project: rows for project, rows in projects.items() if len(rows) > 1}


def _award(row: RecordRow, project: ProjectKey, funds: Mapping[str, CountyFund | None]) -> ProjectAward:
    get = row.texts.get
    amount = next(filter(None, (dollars_in(get(column)) for column in _AWARDS)), dollars_in(get("grant_usd")))
    change = ZERO if get("revised_usd") else dollars_in(get("change_usd")) or ZERO
    headed = (fund for fund in ("bond", "seg") if get(f"{fund}_usd") and dollars_in(get(f"{fund}_usd")) != ZERO)
    fund = get("fund") or next(headed, None)
    return ProjectAward(
        row.texts["contract"],
        project,
        None if amount is None else amount + change,
        fund,
        funds.get(fund or ""),
        (fold(get("variant", "")) or None, get("acres")),
        hardship=flag_in(get("hardship")) is True,
        local_government=flag_in(get("local_government")) is True,
        required=flag_in(get("required_for_compliance")) is True,
    )
