"""Opening a zip file whose table of contents, or whose packing, could cost more than its size suggests."""

import os
import zipfile
import zlib
from typing import IO

from barnsite.core.words import quoted

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)
"""What `zipfile` raises for a file that is damaged or has a password."""
_TAIL_BYTES = 70_000
_DIRECTORY_BYTES_A_MEMBER = 500


class UnfitZipError(Exception):
    """Why a sound zip file is not unpacked."""


def open_zip(file: IO[bytes], most_members: int) -> zipfile.ZipFile:
    too_many = UnfitZipError(f"The zip file holds more than the limit of {most_members:,} files.")
    if _directory_bytes(file) > most_members * _DIRECTORY_BYTES_A_MEMBER:
        raise too_many
    archive = zipfile.ZipFile(file)
    if len(archive.infolist()) > most_members:
        raise too_many
    return archive


def _directory_bytes(file: IO[bytes]) -> int:
    """The size of the table of contents, of which `zipfile` reads a million entries before it tells their number."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
    before, found, end = file.read().rpartition(b"PK\x05\x06")
    _, is_zip64, end64 = before[-76:].partition(b"PK\x06\x06")
    return int.from_bytes(end64[36:44] if is_zip64 else end[8:12], "little") if found else 0


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    """Only of ordinary compression does `zipfile` unpack no more than it is asked for."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        cure = "Zip it again with ordinary compression."
        raise UnfitZipError(f"{quoted(member.filename)} is packed in an unusual way. {cure}")
    return archive.open(member)
