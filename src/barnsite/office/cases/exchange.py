"""Applications on their way into the office and out of it."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from barnsite.core.errors import refusal
from barnsite.files.documents.archive import (
    APPLICATION,
    ArchiveWriter,
    ScratchFolder,
    load_archive,
    load_from,
    with_layers_moved,
    writing_archive,
)
from barnsite.files.documents.reviewing import review_loaded
from barnsite.files.documents.validating import Loaded, format_of
from barnsite.office import store
from barnsite.office.cases.decisions import decisions_in, freeze, frozen_reviews
from barnsite.office.cases.models import Case
from barnsite.office.cases.revisions import assess_application, open_case
from barnsite.office.forms.canonical import canonical
from barnsite.office.paths import Data


def load_uploads(uploads: "list[UploadedFile]", format_name: str) -> Loaded:
    """An archive, or a document with the files that it names. It can read nothing else on this machine."""
    scratch, names = ScratchFolder.new(), [store.safe_name(upload.name or "") for upload in uploads]
    for name, upload in zip(names, uploads, strict=True):
        with (scratch.path / name).open("wb") as file:
            file.writelines(upload.chunks())
    if any(name.lower().endswith((".yaml", ".yml")) for name in names):
        loaded = load_from(scratch)
    elif len(names) == 1 and names[0].lower().endswith(".zip"):
        loaded = load_archive(scratch.path / names[0], names[0])
    else:
        raise refusal(", ".join(names), "Choose one .zip archive, or a .yaml file with the files that it names.")
    if (found := format_of(loaded.source)) != format_name:
        raise refusal(loaded.source.name, f"This is a barnsite {found}, and this page takes an {format_name}.")
    review_loaded(loaded, timezone.localdate())
    return loaded


def import_application(loaded: Loaded, *, note: str, by: str = "") -> Case:
    """Open a case for a file. If its events hold a decision, it is frozen as it came."""
    data = with_layers_moved(canonical(loaded), loaded.folder, _store_layer)
    decisions = frozen_reviews(data, decisions_in(assess_application(data)))
    with transaction.atomic():
        case = open_case(data, note=note, by=by)
        freeze(case, decisions)
    return case


def _store_layer(name: str, files: dict[str, Path]) -> str:
    return f"{store.put_together(files)}/{store.safe_name(name)}"


def exchange_archive(data: Data, add_more: Callable[[ArchiveWriter], None] | None = None) -> IO[bytes]:
    """An open scratch file, which goes when it is closed."""
    file = TemporaryFile()  # noqa: SIM115
    with writing_archive(file) as archive:
        archive.add_document(APPLICATION, data, store.folder())
        if add_more:
            add_more(archive)
    file.seek(0)
    return file
