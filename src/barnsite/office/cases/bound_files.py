"""The files that a case's packet binds in. The application names them, so each revision keeps its own."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from django.core.files.uploadedfile import UploadedFile

from barnsite.core.words import listed, lower_first, upper_first
from barnsite.files.documents.archive import ScratchFolder
from barnsite.office import store
from barnsite.office.paths import Data, items_at, with_value
from barnsite.reports.packet.attachments import check_size, read_attachment
from barnsite.reports.papers.binding import UnfitFileError
from barnsite.siting.documents.packet import ATTACHMENTS, PARTS

_KEY = ("packet", "attachments")


@dataclass(frozen=True, slots=True)
class BoundRow:
    name: str
    holds: str
    signed: bool | None


def _attachments(data: Data) -> list[Data]:
    return items_at(data.get("packet") or {}, "attachments")


def bound_files(data: Data) -> list[BoundRow]:
    return [BoundRow(PurePosixPath(a["file"]).name, _what(a), a.get("signed")) for a in _attachments(data)]


def _what(attachment: Data) -> str:
    parts = [lower_first(title) for part, title in PARTS.items() if part in attachment.get("holds", ())]
    return upper_first(listed(parts)) or attachment.get("title", "")


def faults_of(upload: UploadedFile, data: Data) -> list[str]:
    """Why a file cannot join those that the packet has. It is tried before the office keeps it."""
    scratch, others = ScratchFolder.new(), _attachments(data)
    trial, size, pages = scratch.path / store.safe_name(upload.name or ""), 0, 0
    if len(others) >= ATTACHMENTS:
        return [f"The packet holds its limit of {ATTACHMENTS} files. Join some into one PDF."]
    for other in others:
        try:
            path = store.path(other["file"])
            size, pages = size + path.stat().st_size, pages + len(read_attachment(path).pages)
        except (UnfitFileError, ValueError):
            continue  # the packet's download tells of it
    try:
        check_size(upload.size or 0, size)
        with trial.open("wb") as file:
            file.writelines(upload.chunks())
        read_attachment(trial, size, pages)
    except UnfitFileError as error:
        return [f"{upload.name}: {error}"]
    return []


def with_bound_file(data: Data, attachment: Data) -> Data:
    """A file that is sent again takes its own place, which is how its answers are corrected."""
    attachments = {each["file"]: each for each in [*_attachments(data), attachment]}
    changed: Data = with_value(data, _KEY, list(attachments.values()))
    return changed


def without_bound_file(data: Data, position: int) -> Data:
    changed: Data = with_value(data, _KEY, [a for at, a in enumerate(_attachments(data)) if at != position] or None)
    return changed
