"""Adding a filled workbook of checked law to a confirmations file."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TypeAlias, TypeVar

from barnsite.core.errors import Problem, refusal
from barnsite.core.facts import Unknown
from barnsite.core.messages import in_files
from barnsite.core.words import long_date, number, quoted
from barnsite.files.disk import YAML_ENDINGS, Folder, check_ending
from barnsite.files.documents.validating import read_confirmations, validate
from barnsite.files.source import Source
from barnsite.law.confirmations import (
    NOT_YET,
    ChartRow,
    Confirmation,
    Confirmations,
    Signed,
    entries,
    entry_named,
    span_in_words,
)

Checked: TypeAlias = Confirmation | ChartRow
_Checked = TypeVar("_Checked", bound=Checked)

_COMMENT = """Recalled law, checked against the printed text. `barnsite law import` writes and adds to this file.
Name it under `confirmations:` in each application or contract that is to use it."""


@dataclass(frozen=True, slots=True)
class Imported:
    """What an import did."""

    added: list[Checked]
    replaced: list[Checked]
    """Earlier entries that gave way."""
    whole: Confirmations


def import_confirmations(filled: Path, out: Path, *, replace: bool = False, today: date = date.max) -> Imported:
    """Add what `filled` confirms to the file `out`. An earlier entry that it contradicts stays unless `replace`."""
    from barnsite.files.yaml.writing import write_yaml

    check_ending(out, YAML_ENDINGS)
    source = read_confirmations(filled)
    new = _validated(source)
    if ahead := next((item.on for item in _all(new) if item.on > today), None):
        raise refusal(filled, f"It says that it was checked on {long_date(ahead)}. {NOT_YET}")
    earlier = _validated(read_confirmations(out)) if out.exists() else Confirmations()
    if not replace and (disputes := _disputes(earlier, new, out)):
        raise source.located(disputes)
    whole = Confirmations(
        confirmed=_merged(earlier.confirmed, new.confirmed), chart_rows=_merged(earlier.chart_rows, new.chart_rows)
    )
    before, after = _all(earlier), _all(whole)
    if after != before:
        lists = {key: [_as_data(item) for item in getattr(whole, key)] for key in ("confirmed", "chart_rows")}
        write_yaml(
            out, {"format": Confirmations.FORMAT} | {key: items for key, items in lists.items() if items}, _COMMENT
        )
    return Imported(
        [item for item in after if item not in before], [item for item in before if item not in after], whole
    )


def as_found(item: Checked) -> str:
    """What was found in print."""
    if isinstance(item, ChartRow):
        return f"Chart 1, {item.density} density, {span_in_words(item.span)}: {number(item.score)}"
    printed = item.applied_to(entries()[item.id])
    return entry_named(printed) + f": {printed.shown or (quoted(printed.summary) if item.corrects else 'as recalled')}"


def _validated(source: Source) -> Confirmations:
    document = validate(source, Folder(Path())).document
    assert isinstance(document, Confirmations), "read_confirmations has checked the format"
    return document


def _all(confirmations: Confirmations) -> list[Checked]:
    return [*confirmations.confirmed, *confirmations.chart_rows]


def _as_data(item: Checked) -> dict[str, object]:
    return _claim(item) | {"by": item.by, "on": item.on}


def _claim(item: Checked) -> dict[str, object]:
    """What an entry says, whoever said it."""
    return {key: value for key, value in item if key not in Signed.model_fields and not isinstance(value, Unknown)}


def _contradicts(one: Checked, other: Checked) -> bool:
    if isinstance(one, ChartRow) and isinstance(other, ChartRow):
        same_subject = one.density == other.density and one.overlaps(other.span)
    else:
        same_subject = one.label() == other.label()
    return same_subject and _claim(one) != _claim(other)


def _merged(earlier: Sequence[_Checked], new: Sequence[_Checked]) -> tuple[_Checked, ...]:
    """Where both say the same, the earlier name and date stay."""
    kept = [old for old in earlier if not any(_contradicts(old, item) for item in new)]
    claims = [_claim(old) for old in kept]
    return (*kept, *(item for item in new if _claim(item) not in claims))


def _disputes(earlier: Confirmations, new: Confirmations, out: Path) -> list[Problem]:
    return [
        Problem(
            "",
            f"This differs from what {old.by} found on {long_date(old.on)} ("
            + as_found(old)
            + f"). {out.name} is unchanged"
            + in_files("; --replace lets this take its place")
            + ".",
            (key, position),
        )
        for key in ("confirmed", "chart_rows")
        for position, item in enumerate(getattr(new, key))
        for old in getattr(earlier, key)
        if _contradicts(old, item)
    ]
