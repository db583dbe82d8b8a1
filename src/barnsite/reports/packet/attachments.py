"""The files that are bound into a packet, and how large they may be."""

from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from pypdf import PdfReader

from barnsite.core.errors import InputError, Problem
from barnsite.core.limits import MEGABYTE
from barnsite.files.disk import Folder
from barnsite.files.pictures import describe_photo
from barnsite.reports.papers.binding import DAMAGED, PRINT_IT, UnfitFileError, opened
from barnsite.siting.documents.packet import BoundFile

FILE_BYTES = 50 * MEGABYTE
PACKET_BYTES = 100 * MEGABYTE
PACKET_PAGES = 500
_PICTURES = (".jpg", ".jpeg", ".png")
_TAIL = 4_096
_SMALLER = "Scan it at a lower resolution, or hand it in separately from the packet."


def file_name(attachment: BoundFile) -> str:
    return PureWindowsPath(attachment.file).name


def check_size(size: int, before: int = 0) -> None:
    """`before` is the size of the packet's other attachments."""
    if not size:
        raise UnfitFileError("The file is empty.")
    if size > FILE_BYTES:
        raise UnfitFileError(f"The file is larger than the limit of {FILE_BYTES // MEGABYTE} MB. {_SMALLER}")
    if before + size > PACKET_BYTES:
        raise UnfitFileError(f"With it, the attachments pass their limit of {PACKET_BYTES // MEGABYTE} MB. {_SMALLER}")


def read_attachments(attachments: Sequence[BoundFile], folder: Folder) -> list[PdfReader]:
    """Each as a PDF, or an `InputError` that tells of every file that cannot be bound in."""
    readers, problems, size, pages = [], [], 0, 0
    for position, attachment in enumerate(attachments):
        try:
            path = folder.file(attachment.file)
            reader = read_attachment(path, size, pages)
        except (UnfitFileError, ValueError) as error:
            reason = f"{file_name(attachment)}: {error}"
            problems.append(Problem("", reason, ("packet", "attachments", position, "file")))
        else:
            readers.append(reader)
            size, pages = size + path.stat().st_size, pages + len(reader.pages)
    if problems:
        raise InputError(problems)
    return readers


def read_attachment(path: Path, bytes_before: int = 0, pages_before: int = 0) -> PdfReader:
    ending = path.suffix.lower()
    if ending not in (".pdf", *_PICTURES) or not path.is_file():
        raise UnfitFileError(
            "Only a PDF, or a JPEG or PNG picture, can be bound in. Save it as a PDF, and attach that."
        )
    try:
        check_size(path.stat().st_size, bytes_before)
        describe_photo(path.read_bytes()) if ending in _PICTURES else _check_whole(path)
    except ValueError as error:
        raise UnfitFileError(str(error)) from None
    except OSError as error:
        raise UnfitFileError(f"It cannot be read: {error.strerror}. Is it open in another program?") from None
    reader = opened(path, path.name, PACKET_PAGES)
    if reader.root_object.get("/NeedsRendering") or "/Collection" in reader.root_object:
        raise UnfitFileError(f"It is a kind of form or portfolio that only Adobe's programs show. {PRINT_IT}")
    if pages_before + len(reader.pages) > PACKET_PAGES:
        raise UnfitFileError(f"With it, the attachments pass their limit of {PACKET_PAGES} pages.")
    return reader


def _check_whole(path: Path) -> None:
    """A PDF that was cut short may still open, with pages blank or gone."""
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - _TAIL, 0))
        if b"%%EOF" not in file.read():
            raise UnfitFileError(DAMAGED)
