"""Applications on their way into the office and out of it."""

import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.words import fold
from barnsite.files.documents.archive import (
    APPLICATION,
    ArchiveWriter,
    Move,
    ScratchFolder,
    load_archive,
    load_from,
    with_layers_moved,
    writing_archive,
)
from barnsite.files.documents.loading import load_data
from barnsite.files.documents.reviewing import review_loaded
from barnsite.files.documents.validating import Loaded, format_of
from barnsite.office import store
from barnsite.office.cases.decisions import decisions_in, frozen_review, is_decided
from barnsite.office.cases.listing import refresh_listing
from barnsite.office.cases.models import Case
from barnsite.office.cases.profiles import carry_ties
from barnsite.office.cases.record_import import History, history_in
from barnsite.office.cases.revisions import append_revision, assess_application
from barnsite.office.cases.sites import is_outline_question
from barnsite.office.forms.canonical import canonical
from barnsite.office.paths import Data
from barnsite.reports.papers.fingerprint import fingerprint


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
    try:
        review_loaded(loaded, timezone.localdate())
    except InputError as error:
        if not any(map(is_outline_question, error.problems)):  # only the case's map can answer one
            raise
    refuse_what_would_be_lost(loaded, "import the application")
    return loaded


def refuse_what_would_be_lost(loaded: Loaded, sending: str) -> None:
    """A case keeps only what was read of a table, so it could not go on asking about the rest."""
    cure = f"Correct it or remove it, and {sending} again."
    if problems := [
        Problem(account.source, f"barnsite cannot use {item.what}, which might change a result. {item.why} {cure}")
        for account in loaded.source.accounts
        for item in account.left_out
        if item.could_matter
    ]:
        raise InputError(problems)


def import_application(loaded: Loaded, *, note: str, by: str = "") -> Case:
    """Open a case for a file, with any record that lies beside it. A decision freezes it as it came."""
    move = _layer_store()
    history = history_in(loaded.folder, move) if loaded.folder.confined else History()
    data = with_layers_moved(canonical(loaded), loaded.folder, move)
    if history.revisions and _says_the_same(history.revisions[-1].data, loaded):
        data = history.revisions[-1].data
    assessment, kept = (
        assess_application(data),
        {(d.outcome, d.decided_on, fold(d.authority)) for d in history.decisions},
    )
    events = [e for e in decisions_in(assessment) if (e.type, e.date, fold(e.authority)) not in kept]
    decisions = [frozen_review(data, event) for event in events]
    with transaction.atomic():
        case = Case.objects.create(frozen=is_decided(assessment) and (bool(decisions) or history.frozen is not False))
        history.give_to(case)
        append_revision(case, data, note, assessment.verdict, by)
        carry_ties(None, case.latest)  # another office's revisions are tied to nothing here
        for decision in decisions:
            decision.case, decision.revision = case, case.latest
            decision.save()
        refresh_listing(case, assessment)
    return case


def _layer_store() -> Move:
    """Stores each layer once, however many revisions name it."""
    digests: dict[tuple[Path, ...], str] = {}

    def move(name: str, files: dict[str, Path]) -> str:
        if (paths := tuple(files.values())) not in digests:
            digests[paths] = store.put_together(files)
        return f"{digests[paths]}/{store.safe_name(name)}"

    return move


def _says_the_same(data: Data, loaded: Loaded) -> bool:
    try:
        return fingerprint(load_data(data, store.folder())) == fingerprint(loaded)
    except InputError:
        return False


def exchange_archive(data: Data) -> IO[bytes]:
    """Raises `InputError` rather than give an archive that another office would refuse."""
    if problems := assess_application(data).problems:
        raise InputError(problems)
    file, scratch = archive_of(data), ScratchFolder.new()
    with (trial := scratch.path / "trial.zip").open("wb") as copy:
        shutil.copyfileobj(file, copy)
    try:
        load_archive(trial, "The archive")
    except InputError:
        file.close()
        raise
    file.seek(0)
    return file


def archive_of(data: Data, add_more: Callable[[ArchiveWriter], None] | None = None) -> IO[bytes]:
    """An open scratch file, which goes when it is closed."""
    file = TemporaryFile()  # noqa: SIM115
    with writing_archive(file) as archive:
        archive.add_document(APPLICATION, data, store.folder())
        if add_more:
            add_more(archive)
    file.seek(0)
    return file
