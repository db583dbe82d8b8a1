"""An application's list of spreading fields: its rows, and what a spreadsheet or the map adds to it."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

from django.core.files.uploadedfile import UploadedFile

from barnsite.core.accounts import InputAccount
from barnsite.core.errors import InputError, refusal
from barnsite.core.parsers import ACRES, parse_number
from barnsite.core.words import name_words, number, spaced, upper_first
from barnsite.files.disk import SPREADSHEET_ENDINGS
from barnsite.files.documents.archive import ScratchFolder
from barnsite.files.documents.loading import load_data
from barnsite.office import store
from barnsite.office.cases.exchange import refuse_what_would_be_lost
from barnsite.office.forms.canonical import canonical
from barnsite.office.forms.fields import as_text
from barnsite.office.paths import Data, items_at, label_of, value_at, with_value
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.spreading import SAME_ACRES, field_key, owner_key

FIELDS, OWNERS = ("nutrients", "spreading_land"), ("nutrients", "landowners")


def fields_in(data: Data) -> list[Data]:
    return items_at(value_at(data, FIELDS[:1]) or {}, FIELDS[1])


def row_of(field: Data) -> dict[str, str]:
    crops = dict.fromkeys(spaced(crop["crop"]) for crop in items_at(field, "crops") if "crop" in crop)
    cells = {key: as_text(field.get(key)) for key in ("owner", "acres", "soil_p_ppm")}
    return cells | {"name": label_of(field), "crops": upper_first(", ".join(crops))}


def read_spreadsheet(upload: UploadedFile) -> tuple[list[Data], list[InputAccount]]:
    """Its fields as the forms hold them, and what became of its rows and columns. Raises `InputError`."""
    scratch, name = ScratchFolder.new(), store.safe_name(upload.name or "")
    if not name.lower().endswith(SPREADSHEET_ENDINGS):
        raise refusal(name, "Choose a CSV file or a workbook. Boundaries of fields are uploaded on the map.")
    with (scratch.path / name).open("wb") as file:
        file.writelines(upload.chunks())
    try:
        loaded = load_data(with_value({"format": Application.FORMAT}, FIELDS, name), scratch, name)
    except InputError as error:
        folder = str(scratch.path)
        problems = (
            replace(each, where=each.where.removeprefix(folder).lstrip("/\\"), key="") for each in error.problems
        )
        raise InputError(problems) from None
    refuse_what_would_be_lost(loaded, "upload the spreadsheet")
    return fields_in(canonical(loaded)), loaded.source.accounts


def with_fields(fields: Sequence[Data], data: Data) -> Data:
    """A field that is listed already takes the new answers, and keeps its name and its other answers."""
    new = {field_key(label_of(field)): field for field in fields}
    kept = [_updated(old, new.pop(field_key(label_of(old)), {})) for old in fields_in(data)]
    changed: Data = with_value(data, FIELDS, [*kept, *new.values()] or None)
    return changed


def with_only(keys: Collection[str], data: Data) -> Data:
    """Without any field but those that have these keys."""
    changed: Data = with_value(data, FIELDS, [f for f in fields_in(data) if field_key(label_of(f)) in keys] or None)
    return changed


def _updated(old: Data, new: Data) -> Data:
    """One owner's consent is not another's."""
    owners = [str(each["owner"]) for each in (old, new) if each.get("owner")]
    is_another = all(len(set(map(spelled, owners))) > 1 for spelled in (owner_key, name_words))
    gone = {"remarks", *["consent"] * is_another, *["whole_acres"] * ("acres" in new)}
    remarks = [remark for remark in items_at(old, "remarks") if not _is_given_again(remark, new)]
    remarks += (remark for remark in (*_fewer_acres(old, new), *items_at(new, "remarks")) if remark not in remarks)
    kept = {key: value for key, value in old.items() if key not in gone}
    return kept | _whole_acres(old, new) | new | _name_of(old) | ({"remarks": remarks} if remarks else {})


def _whole_acres(old: Data, new: Data) -> Data:
    """A sheet may give only the part that can take manure. The total for spreading may still count the rest."""
    with suppress(KeyError, ValueError):
        whole = old.get("whole_acres") or old["acres"]
        if parse_number(new["acres"], ACRES) < parse_number(whole, ACRES):
            return {"whole_acres": whole}
    return {}


def _fewer_acres(old: Data, new: Data) -> list[Data]:
    """A sheet of soil tests or crops may give the whole field, where the first gave the part that can take manure."""
    with suppress(KeyError, ValueError):
        acres, now = (parse_number(each["acres"], ACRES) for each in (old, new))
        if "whole_acres" not in new and acres < now * SAME_ACRES:
            return [_earlier_acres(acres)]
    return []


def _earlier_acres(acres: Decimal) -> Data:
    return {"text": f"Its acres were given earlier as {number(acres)}", "acres": str(acres)}


def _is_of_earlier_acres(remark: Data) -> bool:
    """Whether it is just as an upload made it, and not something that a spreadsheet said."""
    with suppress(KeyError, ValueError):
        return remark == _earlier_acres(parse_number(remark["acres"], ACRES))
    return False


def _is_given_again(remark: Data, new: Data) -> bool:
    """Earlier acres limit nothing once a sheet gives as few."""
    with suppress(KeyError, ValueError):
        return _is_of_earlier_acres(remark) and parse_number(new["acres"], ACRES) <= parse_number(
            remark["acres"], ACRES
        )
    return False


def with_earlier_acres(data: Data) -> list[Data]:
    """The fields that still hold fewer acres from an earlier sheet."""
    return [field for field in fields_in(data) if any(map(_is_of_earlier_acres, items_at(field, "remarks")))]


def without_acres(fields: Sequence[Data], data: Data) -> Data:
    """Without all that earlier sheets gave as the acres of those of these fields that give their own."""
    corrected = {field_key(label_of(field)) for field in fields if "acres" in field}
    for position, field in enumerate(fields_in(data)):
        if field_key(label_of(field)) in corrected:
            remarks = [remark for remark in items_at(field, "remarks") if not _is_of_earlier_acres(remark)]
            for key, value in (("acres", None), ("whole_acres", None), ("remarks", remarks or None)):
                data = with_value(data, (*FIELDS, position, key), value)
    return data


def _name_of(field: Data) -> Data:
    return {"id": field["id"]} if "id" in field else {}


def without_field(position: int, data: Data) -> Data:
    changed: Data = with_value(data, FIELDS, [f for at, f in enumerate(fields_in(data)) if at != position] or None)
    return changed


def unlisted_fields(names: Iterable[str], data: Data) -> list[Data]:
    listed = {field_key(label_of(field)) for field in fields_in(data)}
    return [{"id": name} for key, name in {field_key(name): name for name in names}.items() if key not in listed]


def unlisted_owners(names: Iterable[str], data: Data) -> list[Data]:
    listed = {"", *(owner_key(label_of(owner)) for owner in owners_in(data))}
    return [{"name": name} for key, name in {owner_key(name): name for name in names}.items() if key not in listed]


def with_owners(owners: Sequence[Data], data: Data) -> Data:
    changed: Data = with_value(data, OWNERS, [*owners_in(data), *owners])
    return changed


def owners_in(data: Data) -> list[Data]:
    return items_at(value_at(data, OWNERS[:1]) or {}, OWNERS[1])
