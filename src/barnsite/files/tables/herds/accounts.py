"""What became of every row and column of a herd list.

A herd decides whether approval is needed at all, so whatever might hold more animals is refused, not left out.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from pathlib import Path

from barnsite.core import limits
from barnsite.core.accounts import InputAccount, Tally
from barnsite.core.errors import InputError, Problem
from barnsite.core.parsers import is_blank
from barnsite.core.words import listed, quoted
from barnsite.files.tables.herds import remarks, totals
from barnsite.files.tables.herds.headings import (
    HerdStage,
    is_for_remarks,
    is_head,
    is_no_count,
    says_what_its_numbers_are,
    speaks_of_animals,
    stage_of,
    words_of,
)
from barnsite.files.tables.herds.lists import OR_IGNORE, HerdList, is_ignored
from barnsite.files.tables.herds.notes import leaves_the_count_alone, names_the_whole_herd, without_its_imprint
from barnsite.files.tables.herds.qualifiers import may_be_their_units
from barnsite.files.tables.rows import Row, Sheet, SheetTable
from barnsite.siting.documents.animals import is_animal

_UNCOUNTED = "This seems to count animals, but is not a row of the list. Put them in the list, or delete this."
_NAMED_REMARKS = 5


@dataclass(frozen=True, slots=True)
class HerdFile:
    path: Path
    sheets: Sequence[Sheet]
    lists: Sequence[HerdList]
    used: dict[HerdList, list[Row]]
    """The lists that were read, each with its rows."""
    head: int | None
    """How many animals those come to, if that is known."""

    def accounts(self, key: str) -> list[InputAccount]:
        """The account of the rows and, if any was passed over, those of the columns, comments and other notes."""
        names = listed(dict.fromkeys(each.name for each in self.used if each.name))
        rows = Tally(f"{self.path.name}, {names}" if names else self.path.name, key, "row", given=0)
        columns = Tally(self.path.name, key, "column", given=0)
        problems = [p for sheet in self.sheets for p in islice(self._tally_sheet(rows, sheet), limits.PROBLEMS)]
        problems += [p for each in self.used for p in islice(self._tally_columns(columns, each), limits.PROBLEMS)]
        comments = Tally(self.path.name, key, "comment", given=0)
        problems += [p for sheet in self.sheets for p in islice(self._tally_comments(comments, sheet), limits.PROBLEMS)]
        notes = Tally(self.path.name, key, "note", given=0)
        problems += [p for sheet in self.sheets for p in self._tally_notes(notes, sheet)]
        at_odds = (p for each in self.lists for p in totals.at_odds(each, self.head, is_read=each in self.used))
        problems += islice({p.where: p for p in at_odds}.values(), limits.PROBLEMS)
        short = (p for each, own in self.used.items() for p in totals.short_of_the_additions(each, own, self.lists))
        problems += islice(short, limits.PROBLEMS)
        if problems:
            raise InputError(problems)
        return [rows.close(), *(tally.close() for tally in (columns, comments, notes) if tally.left_out)]

    @property
    def _instead(self) -> str:
        stage = "proposed" if next(iter(self.used)).stage is HerdStage.PROPOSED else "existing"
        return f"The {stage} herd is read instead, from {listed(dict.fromkeys(each.shown for each in self.used))}."

    def _tally_sheet(self, tally: Tally, sheet: Sheet) -> Iterator[Problem]:
        filled = [at for at, cells in enumerate(sheet.rows) if any(cell != "" for cell in cells)]
        tally.given += len(filled)
        if not (lists := [each for each in self.lists if each.table.sheet is sheet]):
            yield from self._tally_sheet_without_a_list(tally, sheet, filled)
            return
        read = [each for each in lists if each in self.used]
        taken = {row.index for each in read for row in self.used[each]} | {each.table.header for each in read}
        tally.use(len(taken))
        rest = set(filled) - taken
        for other in (each for each in lists if not any(each.shares_rows_with(own) for own in read)):
            theirs = rest & {*other.rows, other.table.header} if read else set(rest)
            tally.leave_out(other.shown, self._instead, could_matter=False, where=other.place, count=len(theirs))
            rest -= theirs
        above = range(min((each.table.header for each in read), default=0))
        for at in remarks.rows_that_count([sheet.rows[at] if at in rest else () for at in above]):
            yield Problem(sheet.place(at), _UNCOUNTED)
            rest.remove(at)
        for title in dict.fromkeys(title for each in read for title in (sheet.name, *each.titles)):
            if problem := self._may_name_a_part([title]):
                yield Problem(read[0].place, problem)
        by_reason = defaultdict[str, list[int]](list)
        for at in sorted(rest):
            table = next((each.table for each in read if at in each.rows), None)
            try:
                by_reason[self._why_left_out(sheet, at, table)].append(at)
            except ValueError as error:
                yield Problem(sheet.place(at), str(error))
        for why, positions in by_reason.items():
            firsts = [quoted(next(cell for cell in sheet.rows[at] if cell != "")) for at in positions[:_NAMED_REMARKS]]
            what = listed(firsts if len(positions) == len(firsts) else [*firsts, "others"])
            tally.leave_out(what, why, could_matter=False, where=sheet.place(positions[0]), count=len(positions))

    def _why_left_out(self, sheet: Sheet, at: int, table: SheetTable | None) -> str:
        """Raises for a row that could matter. `table` is that of the list in or under which it stands."""
        cells = sheet.rows[at]
        if table and table.is_total(at, [cell for cell in cells if cell != ""]):
            if problem := self._in_doubt([cell for cell in _words_among(cells) if not table.is_total(at, [cell])]):
                raise ValueError(problem)
            return "A total is worked out afresh from the rows."
        if table and any(not is_blank(Row(each.table, at)["animal"]) for each in self._beside(table, at)):
            return self._instead
        repeated = () if table else self._counts  # a title may repeat the size of the herd
        if remarks.has_animals_and_a_count(cells) or remarks.counted_in_prose(cells) not in (0, *repeated):
            raise ValueError(_UNCOUNTED)
        if problem := self._unexplained(cells if table else _words_among(cells), repeated):
            raise ValueError(problem)
        if scale := remarks.other_scale(cells):
            raise ValueError(f"The counts may be {scale}. Give them in head, and delete this.")
        notes = (("", cell) for cell in cells if not any(cell in each.titles for each in self.lists))
        if problem := _may_change_the_count(notes) if table else self._may_name_a_part(_words_among(cells)):
            raise ValueError(problem)
        return "A title or a note counts no animals."

    @property
    def _counts(self) -> list[int | None]:
        return [self.head, *(remarks.count_in(row["head"]) for rows in self.used.values() for row in rows)]

    def _may_name_a_part(self, titles: Sequence[object]) -> str | None:
        """What to say of a row of titles. Lists that are added may each be called after a place."""
        if len(titles) > 1 and names_the_whole_herd(": ".join(map(str, titles))):  # a label and its answer
            return None
        for title in titles:
            if not (names_the_whole_herd(title) or (len(self.used) > 1 and leaves_the_count_alone(title))):
                return (
                    f"barnsite cannot tell whether {quoted(title)} names the whole herd or only a part. Check that "
                    "the rows give all the animals of the facility, old and new. Then change that name to Herd."
                )
        return None

    def _unexplained(self, cells: Sequence[object], known: Sequence[int | None] = ()) -> str | None:
        """What to say of a remark with a number that is neither the herd's nor one of those `known`."""
        for cell in cells:
            if any(each != self.head and each not in known for each in remarks.unexplained_numbers(cell)):
                return (
                    f"The number in {quoted(cell)} may be more animals. If it is, count them in the list, and delete "
                    "it here. If not, write its unit after it, or delete it."
                )
        return None

    def _in_doubt(self, notes: Sequence[object]) -> str | None:
        return self._unexplained(notes) or _may_change_the_count(("", note) for note in notes)

    def _tally_comments(self, tally: Tally, sheet: Sheet) -> Iterator[Problem]:
        is_read = any(each.table.sheet is sheet for each in self.used)
        tally.given += len(sheet.comments)
        for place, text in sheet.comments.items():
            if is_read and (problem := self._in_doubt([text])):
                yield Problem(sheet.place(*place), "This cell has a comment. " + problem)
            why = "A comment on a cell is not counted."
            tally.leave_out(quoted(text), why, could_matter=False, where=sheet.place(*place))

    def _tally_notes(self, tally: Tally, sheet: Sheet) -> Iterator[Problem]:
        """A text box is a note on the rows, and a printed header or footer is a title."""
        stages = {each.stage for each in self.lists if each.table.sheet is sheet}
        is_set_aside = is_ignored(sheet) or (stages and all(each.table.sheet is not sheet for each in self.used))
        tally.given += len(sheet.text_boxes) + len(sheet.printed)
        for text in sheet.text_boxes:
            is_a_note = stages or speaks_of_animals(text) or remarks.counted_in_prose([text])
            if is_a_note and not is_set_aside and (problem := self._in_doubt([text])):
                yield Problem(sheet.place(0), "This sheet has a text box. " + problem)
            tally.leave_out(quoted(text), "A text box is not counted.", could_matter=False, where=sheet.place(0))
        for text in sheet.printed:
            is_of_its_time = stage_of(text) in (None, HerdStage.PROPOSED, *stages) or len(stages) > 1
            title = without_its_imprint(text)
            is_plain = is_of_its_time and names_the_whole_herd(title) and not self._unexplained([title])
            if stages and not is_set_aside and not is_plain:
                yield Problem(
                    sheet.place(0),
                    f"This sheet is printed with the header or footer {quoted(text)}, which may change the count. "
                    "Check that the rows give all the animals, old and new. Then delete it under Page Setup.",
                )
            why = "A printed header or footer is not counted."
            tally.leave_out(quoted(text), why, could_matter=False, where=sheet.place(0))

    def _beside(self, table: SheetTable, at: int) -> Iterator[HerdList]:
        """The lists on the same row that name their animals in another column."""
        on_the_row = (each for each in self.lists if each.table.sheet is table.sheet and at in each.rows)
        return (each for each in on_the_row if each.table.columns.get("animal") != table.columns.get("animal"))

    def _tally_sheet_without_a_list(self, tally: Tally, sheet: Sheet, filled: list[int]) -> Iterator[Problem]:
        name, stage = f"the sheet {quoted(sheet.name)}", stage_of(sheet.name)
        if is_ignored(sheet):
            tally.leave_out(name, "Its name says to ignore it.", could_matter=False, count=len(filled))
            return
        in_words = (at for at in filled if _counts_in_words(sheet.rows[at]))
        by_its_name = filled if speaks_of_animals(sheet.name) else ()
        counting = next(chain(in_words, remarks.rows_that_count(sheet.rows), by_its_name), None)
        is_read = {each.stage for each in self.used} == {HerdStage.PROPOSED}
        may_count = stage is HerdStage.PROPOSED or (counting is not None and stage is not HerdStage.EXISTING)
        if filled and sheet.is_hidden and may_count:
            yield Problem(sheet.place(0), "This sheet is hidden. Show it if it counts, and delete it if it does not.")
        elif sheet.is_hidden:
            tally.leave_out(name, "It is hidden.", could_matter=False, count=len(filled))
        elif stage is HerdStage.EXISTING and is_read:
            tally.leave_out(name, self._instead, could_matter=False, count=len(filled))
        elif counting is not None or (filled and stage is HerdStage.PROPOSED and not is_read):
            cure = f"If it does, put them in the list. {OR_IGNORE}"
            message = f"This sheet may count animals too, but has no header that barnsite knows. {cure}"
            yield Problem(sheet.place(counting or filled[0]), message)
        else:
            tally.leave_out(name, "It holds no list of animals.", could_matter=False, count=len(filled))

    def _tally_columns(self, tally: Tally, read: HerdList) -> Iterator[Problem]:
        table, sheet, own = read.table, read.table.sheet, set(read.table.columns.values())
        listed_too = {at for each in self.lists if each.shares_rows_with(read) for at in each.table.columns.values()}
        if "head" in table.columns and (scale := remarks.other_scale([table.headings[table.columns["head"]]])):
            yield Problem(read.place, f"The counts may be on another scale ({scale}). Give them in head.")
        columns = defaultdict[int, list[object]](list)
        for index in (table.header, *(row.index for row in self.used[read])):
            rest = ["" if at in listed_too else cell for at, cell in enumerate(sheet.rows[index])]
            is_data = index != table.header
            if is_data and (described := Row(table, index)["species"]) and not is_animal(described):
                rest[table.columns["species"]] = described  # a description is a note like any other
            if remarks.has_a_count_after_animals(rest) or (is_data and remarks.counted_in_prose(rest)):
                cure = "Give the animals a row of their own, or delete the remark."
                yield Problem(sheet.place(index), f"Something beside the list seems to count more animals. {cure}")
            elif is_data and (problem := self._beside_a_count(Row(table, index), rest)):
                yield Problem(sheet.place(index), problem)
            for at, cell in enumerate(sheet.rows[index] if is_data else ()):
                if cell != "" and at not in own:
                    columns[at].append(cell)
        tally.given += len(own) + len(columns)
        tally.use(len(own))
        for at, cells in sorted(columns.items()):
            heading, place = table.headings[at] if at < len(table.headings) else "", sheet.place(table.header, at)
            what = f"the column {quoted(heading)}" if words_of(heading) else "a column without a heading"
            if at not in listed_too and self._may_count_animals(read, at, heading, cells):
                cure = (
                    "If they add to the herd, count them in its column, and delete this one. If not, put their unit "
                    "in the heading, or delete the column."
                )
                yield Problem(place, f"The numbers in {what} may be more animals. {cure}")
            why = self._instead if at in listed_too else "It holds no count of animals."
            tally.leave_out(what, why, could_matter=False, where=place)

    def _beside_a_count(self, row: Row, cells: Sequence[object]) -> str | None:
        unexplained = self._unexplained(_remarks_in(row.table, cells), [remarks.count_in(row["head"])])
        return unexplained or _may_change_the_count(zip_longest(row.table.headings, cells, fillvalue=""))

    def _may_count_animals(self, read: HerdList, at: int, heading: object, cells: Sequence[object]) -> bool:
        """Without a heading, a column may number the rows or work out their animal units, and no more."""
        rows = ((row, read.table.sheet.rows[row.index][at : at + 1]) for row in self.used[read])
        beside = [(remarks.count_in(row["head"]) or 0, cell) for row, own in rows for cell in own]
        if is_head(heading) and "per" in words_of(heading).split() and not is_no_count(heading):
            return any(remarks.figure_in(cell) >= head > 0 for head, cell in beside)  # else one barn's share
        if words_of(heading) == "total" and "head" not in read.table.columns:
            return not totals.is_the_sum_of_each_row(read, at)
        if words_of(heading) or "head" not in read.table.columns:
            return not is_no_count(heading) and any(remarks.figure_in(cell) not in (0, 1) for cell in cells)
        if at < min(read.table.columns.values()):
            return False
        counts = ((head, remarks.count_in(cell)) for head, cell in beside)
        return any(head and figure and not may_be_their_units(head, figure) for head, figure in counts)


def _words_among(cells: Sequence[object]) -> list[object]:
    """Bare numbers are judged by their headings and labels."""
    return [cell for cell in cells if cell != "" and not remarks.figure_in(cell)]


def _counts_in_words(cells: Sequence[object]) -> bool:
    words = _words_among(cells)
    return bool(remarks.counted_in_prose(words) or any(map(remarks.unexplained_numbers, words)))


def _may_change_the_count(notes: Iterable[tuple[object, object]]) -> str | None:
    """What to say of the first of some cells, each with its heading, that is not plainly harmless."""
    for heading, cell in notes:
        if not leaves_the_count_alone(cell, heading):
            return (
                f"barnsite cannot tell whether the note {quoted(cell)} changes the count. Check that the rows give "
                "the most animals that are kept at once, old and new together. Then delete the note."
            )
    return None


def _remarks_in(table: SheetTable, cells: Sequence[object]) -> list[object]:
    """The cells of a row that no heading explains. Bare numbers outside the notes are judged by the column."""
    found = []
    for heading, cell in zip_longest(table.headings, cells, fillvalue=""):
        is_judged = remarks.count_in(cell) and not is_for_remarks(heading)
        if cell != "" and not is_judged and not says_what_its_numbers_are(heading):
            found.append(cell)
    return found
