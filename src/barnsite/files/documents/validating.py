"""From plain data to a validated document, with the files that it names read in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from barnsite.core.accounts import InputAccount, Tally
from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.messages import in_files
from barnsite.core.parsers import is_blank, is_none, parse_date
from barnsite.core.schema import Document, KeyPath, marks_of, name_unknowns, reason_of
from barnsite.core.words import fold, listed, quoted
from barnsite.files.disk import SPREADSHEET_ENDINGS, Folder
from barnsite.files.documents.formats import FORMATS, model_for
from barnsite.files.source import Source
from barnsite.files.yaml.reading import read_yaml


@dataclass(frozen=True, slots=True)
class Loaded:
    """A document with all that it names read in, except its map layers."""

    document: Document
    source: Source
    """The document as plain data, with the files that it names in place."""
    folder: Folder


def validate(source: Source, folder: Folder) -> Loaded:
    model = model_for(format_of(source))
    problems = list(_include_files(model, source, folder))
    try:
        document = model.model_validate(source.data)
    except ValidationError as error:
        raise source.located([*problems, *_problems(error, source.data)]) from None
    if problems:
        raise source.located(problems)
    _account_for_a_typed_herd(source)
    return Loaded(name_unknowns(document), source, folder)


def _account_for_a_typed_herd(source: Source) -> None:
    if isinstance(herd := _get(source.data, "herd"), dict):
        from barnsite.siting.documents.herd import chosen_rows

        if chosen := tuple(chosen_rows(herd)):
            source.accounts.append(InputAccount("The herd", "herd", "name", len(herd), len(herd), (), chosen))


def format_of(source: Source) -> str:
    """Which of `FORMATS` a file declares."""
    examples = listed([f"barnsite-{name}/1" for name in FORMATS], "or")
    if not isinstance(source.data, dict):
        what = "The file is empty." if source.data is None else "This is no barnsite file."
        raise refusal(source.where(()), what + in_files(" `barnsite new` writes one to start from."))
    declared = _declared(source)
    if is_blank(declared):
        raise refusal(source.where(()), f"The file does not say what it is. Start it with format: {examples}.")
    match = re.fullmatch(r"barnsite([a-z]+)(\d{1,4})", fold(str(declared)))
    if not match or match[1] not in FORMATS:
        raise refusal(source.where(("format",)), f"{quoted(declared)} is no format. Use {examples}.")
    if match[2] != "1":
        raise refusal(source.where(("format",)), f"{quoted(declared)} needs a newer version of barnsite.")
    return match[1]


def _declared(source: Source) -> object:
    return _get(source.data, "format")


def _include_fields(source: Source, folder: Folder) -> Iterator[Problem]:
    """Put the rows of a spreadsheet of fields in place of its path, the one that stands below a document's top."""
    block = next((key for key in source.data if fold(str(key)) == "nutrients"), None)
    if not isinstance(name := _get(source.data.get(block), "spreading_land"), str) or is_blank(name) or is_none(name):
        return
    from barnsite.files.tables.spreading_fields import read_fields

    key = next(key for key in source.data[block] if fold(str(key)) == "spreadingland")
    path, fields = (str(block), key), None
    try:
        fields = source.graft(path, read_fields(folder.file(name)))
    except InputError as error:
        yield from error.problems
    except ValueError as error:
        yield Problem.at_key("nutrients.spreading_land", str(error), path)
    source.data[block] = {**source.data[block], key: fields}


def _include_files(model: type[Document], source: Source, folder: Folder) -> Iterator[Problem]:
    """Put in place of each path the data of the file that it names."""
    if "nutrients" in marks_of(model):
        yield from _include_fields(source, folder)
    readers = {fold(key): (marks["file"], key) for key, marks in marks_of(model).items() if "file" in marks}
    for key, value in list(source.data.items()):
        if fold(key) not in readers:
            continue
        items = list(value) if isinstance(value, list) else [value]
        for position, item in enumerate(items):
            path = (key, position) if isinstance(value, list) else (key,)
            if isinstance(item, str) and not is_blank(item) and not is_none(item):
                try:
                    items[position] = source.graft(
                        path, _read(*readers[fold(key)], folder.file(item), _filed_on(source))
                    )
                except InputError as error:
                    yield from error.problems
                except ValueError as error:
                    yield Problem.at_key(key, str(error), path)
        unread = [item for item in items if isinstance(item, str) and not is_none(item)]
        source.data[key] = None if unread else items if isinstance(value, list) else items[0]


def _filed_on(source: Source) -> date | None:
    """A date that cannot be read is refused with the rest of the document."""
    try:
        return parse_date(_get(source.data, "filed_on"))
    except ValueError:
        return None


def _read(reader: str, key: str, path: Path, filed_on: date | None) -> Source:
    if reader in ("herd", "census"):
        from barnsite.files.tables.herds import read_census, read_herd

        return read_herd(path, filed_on) if reader == "herd" else read_census(path, key)
    if reader == "confirmations":
        return read_confirmations(path)
    source = read_yaml(path)
    if isinstance(source.data, dict) and _declared(source) and format_of(source) != reader:
        raise ValueError(f"{path.name} is in the format {_declared(source)}, which does not belong here.")
    _leave_out_answers_for_a_farm(source)
    _leave_out_checks_for_the_audit(source)
    return source


def _leave_out_answers_for_a_farm(ordinance: Source) -> None:
    """An ordinance's own file serves every farm, so what it says of meeting a standard may be about another one."""
    from barnsite.siting.documents.local_standard import is_for_the_application

    standards = _get(ordinance.data, "stricter_standards")
    standards = standards if isinstance(standards, list) else [standards]
    answered = [standard for standard in standards if not is_blank(_get(standard, "met"))]
    tally = Tally(Path(ordinance.name).name, "ordinance", "answer", given=len(answered))
    for standard in answered:
        why = is_for_the_application(str(_get(standard, "covers")))
        tally.leave_out("whether a standard is met", why, could_matter=False)  # the application is asked instead
        for key in [key for key in standard if fold(str(key)) == "met"]:
            del standard[key]
    ordinance.accounts += [tally.close()] if answered else []


def _leave_out_checks_for_the_audit(ordinance: Source) -> None:
    if not is_blank(_get(ordinance.data, "confirmations")):
        tally = Tally(Path(ordinance.name).name, "ordinance", "answer", given=1)
        why = "It serves the ordinance's audit. An application uses the checked law that it names itself."
        tally.leave_out("its checked law", why, could_matter=False)
        ordinance.data = {key: value for key, value in ordinance.data.items() if fold(str(key)) != "confirmations"}
        ordinance.accounts.append(tally.close())


def read_confirmations(path: Path) -> Source:
    """A confirmations file, or a filled workbook in its place."""
    if path.suffix.lower() in SPREADSHEET_ENDINGS:
        from barnsite.files.tables.checked_law import read_checked_workbook

        return read_checked_workbook(path)
    source = read_yaml(path)
    if (found := format_of(source)) != "confirmations":
        raise refusal(source.where(("format",)), f"This is a barnsite {found}, not a file of confirmations.")
    return source


def _problems(error: ValidationError, data: Any) -> Iterator[Problem]:
    for detail in error.errors(include_url=False):
        path = tuple(step for step in detail["loc"] if step != "[key]")
        message = reason_of(detail)
        if detail["type"] == "missing":
            message = "This must be given."
        elif detail["type"] == "dict_type":
            message = "This takes names, each with its value, as in review: 750."
        yield Problem.at_key(dotted(path, data), message, path)


def dotted(path: KeyPath, data: Any) -> str:
    """A path as the review's keys spell it: an item of a list goes by its id, or counts from 1."""
    steps = []
    for step in path:
        if isinstance(step, str):
            steps.append(step[:60])
            data = _get(data, step)
        elif isinstance(data, list) and step < len(data):
            data = data[step]
            steps.append(str(_get(data, "id") or step + 1)[:60])
    return ".".join(steps)


def _get(data: Any, key: str) -> Any:
    items = data.items() if isinstance(data, dict) else ()
    return next((value for typed, value in items if fold(str(typed)) == fold(key)), None)
