"""The lists of animals in a file, whether they stand in sheets, blocks or columns, and which of them to read."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from barnsite.core import limits
from barnsite.core.errors import refusal
from barnsite.core.words import listed, quoted, upper_first
from barnsite.files.tables.herds.headings import (
    HerdStage,
    animal_columns,
    count_columns,
    is_a_herd_for_someone,
    is_head,
    is_the_most,
    period_columns,
    species_columns,
    stage_of,
    weight_columns,
    whose_whole_herd,
    words_of,
)
from barnsite.files.tables.herds.layouts import names_its_animals
from barnsite.files.tables.herds.remarks import has_animals_and_a_count
from barnsite.files.tables.rows import Sheet, SheetTable, headed
from barnsite.files.tables.sheets import HEADER_SEARCH_ROWS
from barnsite.siting.documents.animals import is_animal

OR_IGNORE = "If this sheet adds no animals, put the word Ignore in its name."
_MOST_LISTS = limits.CENSUS_GROUPS
_MAY_BE_PAST = re.compile(r"\b(after|post|with|expanded|build ?out)\b")
_OF_THE_WRONG_TIME = {
    HerdStage.PROPOSED: "seems to give today's animals. List all that will be kept, and call that Proposed.",
    HerdStage.EXISTING: "seems to give a plan. List the animals that were in fact kept, and call that Actual.",
}


@dataclass(frozen=True, slots=True, eq=False)
class HerdList:
    """Some rows of a sheet, with one column of counts or a column for each animal."""

    table: SheetTable
    rows: range
    stage: HerdStage | None
    name: str
    """Such as `the sheet "Proposed"`. Empty if nothing sets it apart."""
    titles: tuple[object, ...] = ()
    """Whatever stands over it on its sheet and says which herd it is."""

    @property
    def place(self) -> str:
        return self.table.sheet.place(self.rows.start - 1, self.table.columns.get("head", 0))

    @property
    def over(self) -> list[object]:
        """Every cell above its header, as far up as another list."""
        above = reversed(self.table.sheet.rows[: self.table.header])
        rows = takewhile(lambda cells: not has_animals_and_a_count(cells), above)
        return [cell for cells in rows for cell in cells if cell != ""]

    @property
    def shown(self) -> str:
        sheet, above = self.table.sheet, self.rows.start - 1
        if sheet.name is None:
            return self.name or f"the list under line {sheet.lines[above]}"
        return self.name or f"the list under row {above + 1} of the sheet {quoted(sheet.name)}"

    def shares_rows_with(self, other: "HerdList") -> bool:
        return self.table.sheet is other.table.sheet and self.rows == other.rows


def is_ignored(sheet: Sheet) -> bool:
    """Whether its name tells barnsite to leave it out."""
    return "ignore" in words_of(sheet.name or "").split()


def is_shown(sheet: Sheet) -> bool:
    return not (sheet.is_hidden or is_ignored(sheet))


def find_lists(sheet: Sheet, *, dated: bool, wide: bool = False) -> list[HerdList]:
    """`dated` asks for a census's lists, whose rows each have a first and a last day.

    `wide` asks for herds with a column for each animal.
    """
    is_header = _is_census_header if dated else names_its_animals if wide else _is_herd_header
    first = next((at for at, cells in enumerate(sheet.rows[:HEADER_SEARCH_ROWS]) if is_header(cells)), None)
    if first is None:
        return []
    headers = [first]
    for at in range(first + 1, len(sheet.rows)):
        if _is_words(sheet.rows[at]) and is_header(sheet.rows[at]):
            headers.append(at)
        if len(headers) > _MOST_LISTS:
            raise refusal(sheet.place(at), f"There are more than the limit of {_MOST_LISTS} headers.")
    return [
        each
        for header, stop in pairwise([*headers, len(sheet.rows)])
        for rows, title in _blocks(sheet, header, stop)
        for each in _side_by_side(sheet, header, rows, title, dated=dated)
    ]


def _is_herd_header(cells: Sequence[object]) -> bool:
    animals = animal_columns(cells)
    return bool(animals and set(count_columns(cells)) - set(animals))


def _is_census_header(cells: Sequence[object]) -> bool:
    return {"from", "to"} <= period_columns(cells).keys()


def _is_words(cells: Sequence[object]) -> bool:
    """Whether a row opens with words that name no animal, as a title or a header does."""
    first = next((cell for cell in cells if cell != ""), None)
    return isinstance(first, str) and first[0].isalpha() and not is_animal(first)


def _title(cells: Sequence[object]) -> str:
    filled = [cell for cell in cells if cell != ""]
    return str(filled[0]) if len(filled) == 1 and _is_words(cells) else ""


def _blocks(sheet: Sheet, header: int, stop: int) -> Iterator[tuple[range, str]]:
    """The runs of rows under a header, each with its title. A title such as "Proposed" may stand among the rows."""
    title = ""
    for cells in reversed(sheet.rows[max(0, header - HEADER_SEARCH_ROWS) : header]):
        if any(cell != "" for cell in cells) and not _title(cells):
            break
        if stage_of(title := _title(cells)):
            break
    start, waiting = header + 1, None
    for at in range(header + 1, stop):
        if stage_of(_title(sheet.rows[at])):
            waiting = at
        elif waiting and sum(cell != "" for cell in sheet.rows[at]) > 1:
            if any(cell != "" for cells in sheet.rows[start:waiting] for cell in cells):
                yield range(start, waiting), title
            start, title, waiting = waiting + 1, _title(sheet.rows[waiting]), None
    yield range(start, stop), title


def _side_by_side(sheet: Sheet, header: int, rows: range, title: str, *, dated: bool) -> Iterator[HerdList]:
    headings = sheet.rows[header]
    periods = period_columns(headings) if dated else {}
    animals = [at for at in animal_columns(headings) if [at] not in periods.values()]
    counts = [at for at in count_columns(headings) if animals and at not in animals]
    names = [(title, f"the list {quoted(title)}"), (sheet.name, f"the sheet {quoted(sheet.name)}")]
    if not counts:
        yield _named(headed(sheet, header, periods), rows, names)
    for count in counts:
        start = max((at for at in animals if at < count), default=0) if len(counts) > 1 else 0
        stop = min((at for at in animals if at > max(count, start)), default=0) if len(counts) > 1 else 0
        own = range(start, stop if stop > animals[0] else len(headings))
        columns = periods | {"animal": [at for at in animals if at in own], "head": [count]}
        if weights := [at for at in weight_columns(headings) if at in own]:
            columns["weight"] = [next((at for at in weights if at > count), weights[-1])]
        if species := [at for at in species_columns(headings) if [at] not in periods.values()]:
            columns["species"] = species[:1]
        table, heading = headed(sheet, header, columns), headings[count]
        if len(counts) == 1:
            yield _named(table, rows, [(heading, f"the column {quoted(heading)}"), *names])
        else:
            above = _above(sheet, header, count)
            name = f"the column {quoted(heading)}" + (f" under {quoted(above)}" if stage_of(above) else "")
            is_most = is_the_most(heading) and not any(map(stage_of, headings))
            stage = HerdStage.PROPOSED if is_most else stage_of(heading) or stage_of(above)
            yield HerdList(table, rows, stage, name, tuple(filter(stage_of, (heading, above))))


def _above(sheet: Sheet, header: int, column: int) -> object:
    """What stands over a column's heading, where the row above the header names the columns in groups."""
    cells = sheet.rows[header - 1] if header else ()
    if sum(cell != "" for cell in cells) < 2:
        return ""
    return next((cell for cell in reversed(cells[: column + 1]) if cell != ""), "")


def _named(table: SheetTable, rows: range, names: Sequence[tuple[object, str]]) -> HerdList:
    """A list, going by the first of its heading, title and sheet that says which herd it is."""
    stage, name = next(((stage, name) for text, name in names if (stage := stage_of(text or ""))), (None, ""))
    return HerdList(table, rows, stage, name, tuple(text for text, _ in names if stage_of(text or "")))


def chosen(lists: Sequence[HerdList], wanted: HerdStage) -> list[HerdList]:
    """The lists to read. Every other is plainly of another time, or the file is refused."""
    read = [each for each in lists if each.stage is wanted] or list(lists)
    others = [each for each in lists if each not in read]
    rivals = [each for each in read[1:] if each.stage is not read[0].stage or each.shares_rows_with(read[0])]
    if rivals := rivals or [each for each in others if not _is_plainly_another(each, read[0])]:
        both = upper_first(listed([read[0].shown, rivals[0].shown]))
        cure = "Keep the one that gives all the animals, or call that one Proposed and the other Existing."
        raise refusal(rivals[0].place, f"{both} could both be the herd. {cure}")
    if read[0].stage is HerdStage.ADDED:
        message = f"{upper_first(read[0].shown)} may give only the animals that are added."
        raise refusal(read[0].place, f"{message} List all the animals, old and new, and call that Proposed.")
    return read


def refuse_parts(sheets: Sequence[Sheet], lists: Sequence[HerdList]) -> None:
    """A proposed list takes the place of an existing one only if each is a whole herd, and not a barn's or a site's."""
    titles = list(_titles(sheets, lists))
    stages = {each.stage for each in lists} | {stage for stage, _, _ in titles}
    if HerdStage.PROPOSED not in stages:
        return
    is_alone = not stages & {HerdStage.EXISTING, None}
    if is_alone and len(lists) > 1:  # the parts are added
        return
    farms = {(stage, whose_whole_herd(title)) for stage, title, _ in titles}
    for _, title, place in titles:
        farm = whose_whole_herd(title)
        if is_alone and farm is None and not is_a_herd_for_someone(title):
            cure = "List all the animals that will be kept, old and new, and call the list Proposed herd."
            raise refusal(place, f"{quoted(title)} may name only a part of the herd. {cure}")
        if not is_alone and (farm is None or (farm and any((s, farm) not in farms for s in _OF_THE_WRONG_TIME))):
            message = (
                f"{quoted(title)} may name only a part of the herd. If all these animals will be kept, make one list "
                "of them. If the proposed list has them all, call the two simply Existing and Proposed."
            )
            raise refusal(place, message)


def _titles(sheets: Sequence[Sheet], lists: Sequence[HerdList]) -> Iterator[tuple[HerdStage | None, object, str]]:
    """Whatever names the existing or the proposed herd, with its place. So does a sheet that holds only one of them."""
    staged = [each for each in lists if each.stage in _OF_THE_WRONG_TIME]
    yield from ((each.stage, title, each.place) for each in staged for title in each.titles)
    for sheet in (sheet for sheet in sheets if sheet.name and is_shown(sheet) and len(sheets) > 1):
        stages = {each.stage for each in lists if each.table.sheet is sheet} or {stage_of(sheet.name)}
        if len(stages) == 1 and (stage := stages.pop()) in _OF_THE_WRONG_TIME:
            yield stage, sheet.name, sheet.place(0)


def refuse_the_wrong_time(read: HerdList, wanted: HerdStage) -> None:
    """A list that stands alone is read only if it does not call itself the other herd."""
    if read.stage in {HerdStage.EXISTING, HerdStage.PROPOSED} - {wanted}:
        raise refusal(read.place, f"{upper_first(read.shown)} {_OF_THE_WRONG_TIME[wanted]}")


def refuse_what_may_have_come_about(lists: Sequence[HerdList]) -> None:
    """Once an expansion is built, the list that is called After holds the animals that were in fact kept."""
    for each in (each for each in lists if each.stage is HerdStage.PROPOSED):
        if any(_MAY_BE_PAST.search(words_of(title)) for title in (each.table.sheet.name, each.name, *each.titles)):
            cure = "If they were, name each list by its years. If it is only a plan, call it Proposed."
            raise refusal(each.place, f"{upper_first(each.shown)} may give animals that were in fact kept. {cure}")


def _is_plainly_another(other: HerdList, read: HerdList) -> bool:
    if other.stage is None:
        return other.shares_rows_with(read) and is_head(other.table.headings[other.table.columns["head"]])
    return other.stage is not HerdStage.MIXED and (other.stage is not HerdStage.ADDED or other.shares_rows_with(read))
