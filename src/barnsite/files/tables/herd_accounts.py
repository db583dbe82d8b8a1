"""What became of every row and column of a herd list.

A herd decides whether approval is needed at all, so whatever might hold more animals is refused, not left out.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from barnsite.core import limits
from barnsite.core.accounts import InputAccount, Tally
from barnsite.core.errors import InputError, Problem
from barnsite.core.parsers import is_blank
from barnsite.core.words import listed, quoted
from barnsite.files.tables.herd_headings import Stage, stage_of, words_of
from barnsite.files.tables.herd_lists import HerdList
from barnsite.files.tables.rows import Row, Sheet, SheetTable
from barnsite.siting.documents.animals import is_animal

_COUNT = re.compile(r"(?!1(\.0)?$)[1-9][\d,]*(\.0)?( head| hd)?")
"""A factor such as 1.0 or 1.4 is no count."""
_NUMBER = r"(?<![\d/.,-])\d[\d,]*(?![\d,]*(?:[/.-]\d| ?(?:lb|pound|to\b|-|%|month|day|week|year)))"
_COUNT_THEN_WORDS = re.compile(rf"(?!(?:19|20)\d\d\b){_NUMBER}(?=((?: [a-z]+){{1,3}}))")
_WORD_THEN_COUNT = re.compile(rf"([a-z]+) ?(?:[:=-]|to\b|at\b|by\b)? ?(?!(?:19|20)\d\d\b){_NUMBER}")
_SCALE = re.compile(r"(?i)\b(in (thousands|hundreds)|per (barn|house|pen)|x ?1,?000)\b")
_UNCOUNTED = "This seems to count animals, but is no row of the list. Put them in the list, or delete this."


def _counts_animals(cells: Sequence[object], *, in_prose: bool) -> bool:
    """Whether a row holds an animal and a number of them: in cells of their own or, if `in_prose`, in a remark."""
    texts = [str(cell)[:500].lower() for cell in cells if cell != ""]
    if any(map(_COUNT.fullmatch, texts)) and any(map(is_animal, cells)):
        return True
    remark = " ".join(texts) if in_prose else ""
    words = [*" ".join(_COUNT_THEN_WORDS.findall(remark)).split(), *_WORD_THEN_COUNT.findall(remark)]
    return "head" in words or speaks_of_animals(" ".join(words))


def speaks_of_animals(text: str) -> bool:
    """A farm or a person may be called Dairy or Tom."""
    return any(is_animal(word) for word in words_of(text).split() if word not in ("dairy", "tom"))


def accounts(
    path: Path, key: str, sheets: Sequence[Sheet], lists: Sequence[HerdList], used: dict[HerdList, list[Row]]
) -> list[InputAccount]:
    """The account of the rows and, if any was passed over, that of the columns."""
    names = listed(dict.fromkeys(each.name for each in used if each.name))
    filled = [[at for at, cells in enumerate(sheet.rows) if any(cell != "" for cell in cells)] for sheet in sheets]
    rows = Tally(f"{path.name}, {names}" if names else path.name, key, "row", given=sum(map(len, filled)))
    problems = [
        problem
        for sheet, positions in zip(sheets, filled, strict=True)
        for problem in _tally_sheet(rows, sheet, positions, [e for e in lists if e.table.sheet is sheet], used)
    ]
    if problems:
        raise InputError(problems[: limits.PROBLEMS])
    columns = _tally_columns(Tally(path.name, key, "column", given=0), lists, used)
    return [rows.close(), *([columns.close()] if columns.left_out else [])]


def _instead(read: Collection[HerdList]) -> str:
    stage = "proposed" if next(iter(read)).stage is Stage.PROPOSED else "existing"
    return f"The {stage} herd is read instead, from {listed(dict.fromkeys(each.shown for each in read))}."


def _tally_sheet(
    tally: Tally, sheet: Sheet, filled: list[int], lists: list[HerdList], used: dict[HerdList, list[Row]]
) -> Iterator[Problem]:
    if not lists:
        yield from _tally_other_sheet(tally, sheet, filled, used)
        return
    read = [each for each in lists if each in used]
    taken = {row.index for each in read for row in used[each]} | {each.table.header for each in read}
    tally.use(len(taken))
    rest = set(filled) - taken
    for other in (each for each in lists if not any(each.shares_rows_with(own) for own in read)):
        theirs = rest & {*other.rows, other.table.header} if read else set(rest)
        tally.leave_out(other.shown, _instead(used), could_matter=False, where=other.place, count=len(theirs))
        rest -= theirs
    remarks = defaultdict[str, list[int]](list)
    for at in sorted(rest):
        cells, table = sheet.rows[at], next((each.table for each in read if at in each.rows), None)
        if table and table.is_total(at, [cell for cell in cells if cell != ""]):
            remarks["A total is worked out afresh from the rows."].append(at)
        elif table and _is_of_a_list_beside(at, table, lists):
            remarks[_instead(used)].append(at)
        elif _counts_animals(cells, in_prose=table is not None):
            yield Problem(sheet.place(at), _UNCOUNTED)
        elif scale := _SCALE.search(" ".join(map(str, cells))):
            yield Problem(sheet.place(at), f"The counts may be {scale[0]}. Give them in head, and delete this.")
        else:
            remarks["A title or a note counts no animals."].append(at)
    for why, positions in remarks.items():
        firsts = [quoted(next(cell for cell in sheet.rows[at] if cell != "")) for at in positions[:5]]
        what = listed(firsts if len(positions) == len(firsts) else [*firsts, "others"])
        tally.leave_out(what, why, could_matter=False, where=sheet.place(positions[0]), count=len(positions))


def _is_of_a_list_beside(at: int, table: SheetTable, lists: list[HerdList]) -> bool:
    beside = (e.table for e in lists if at in e.rows and e.table.columns.get("animal") != table.columns.get("animal"))
    return any(not is_blank(Row(other, at)["animal"]) for other in beside)


def _tally_other_sheet(tally: Tally, sheet: Sheet, filled: list[int], read: Collection[HerdList]) -> Iterator[Problem]:
    name, stage = f"the sheet {quoted(sheet.name)}", stage_of(sheet.name)
    counting = next((at for at in filled if _counts_animals(sheet.rows[at], in_prose=False)), None)
    if filled and sheet.is_hidden and stage is Stage.PROPOSED:
        yield Problem(sheet.place(0), "This sheet is hidden. Show it if it counts, and delete it if it does not.")
    elif sheet.is_hidden:
        tally.leave_out(name, "It is hidden.", could_matter=False, count=len(filled))
    elif stage is Stage.EXISTING and all(each.stage is Stage.PROPOSED for each in read):
        tally.leave_out(name, _instead(read), could_matter=False, count=len(filled))
    elif counting is not None or (filled and stage is Stage.PROPOSED and all(each.stage is not stage for each in read)):
        cure = "Give it the same header as the other list, or save the herd in a file of its own."
        message = f"This sheet may count animals too, but has no header that barnsite knows. {cure}"
        yield Problem(sheet.place(counting or filled[0]), message)
    else:
        tally.leave_out(name, "It holds no list of animals.", could_matter=False, count=len(filled))


def _tally_columns(tally: Tally, lists: Sequence[HerdList], used: dict[HerdList, list[Row]]) -> Tally:
    for read, rows in used.items():
        table, sheet = read.table, read.table.sheet
        rivals = {each.table.columns.get("head") for each in lists if each.shares_rows_with(read)}
        filled = {at for row in rows for at, cell in enumerate(sheet.rows[row.index]) if cell != ""}
        tally.given += len(filled | set(table.columns.values()))
        tally.use(len(set(table.columns.values())))
        for at in sorted(filled - set(table.columns.values())):
            heading = table.headings[at] if at < len(table.headings) else ""
            what = f"the column {quoted(heading)}" if words_of(heading) else "a column without a heading"
            why = _instead([read]) if at in rivals else "Its heading names no count of animals."
            tally.leave_out(what, why, could_matter=False, where=sheet.place(table.header, at))
    return tally
