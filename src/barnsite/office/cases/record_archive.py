"""The whole record of a case as one archive, for DATCP, the review board or another office."""

import json
from typing import IO, TypeVar

from django.template.loader import render_to_string
from pydantic import BaseModel

from barnsite import __version__
from barnsite.core.errors import InputError
from barnsite.files.documents.archive import ArchiveWriter
from barnsite.office import store
from barnsite.office.assessing import Assessment
from barnsite.office.cases import manifest
from barnsite.office.cases.exchange import archive_of
from barnsite.office.cases.models import Case
from barnsite.office.cases.record import named_attachments, named_decisions, named_papers, record_of
from barnsite.reports.review.as_json import review_as_json

_Entry = TypeVar("_Entry", bound=BaseModel)


def record_archive(case: Case, assessment: Assessment) -> IO[bytes]:
    """It is an exchange archive too, so `barnsite check` reads it."""
    if assessment.problems:
        raise InputError(assessment.problems)
    return archive_of(assessment.data, lambda archive: _add_record(case, assessment, archive))


def _add_record(case: Case, assessment: Assessment, archive: ArchiveWriter) -> None:
    assert assessment.review, "every answer could be read"
    record, decisions = record_of(case, assessment), named_decisions(case, assessment)
    revisions = {f"revisions/{each.number}.json": each for each in case.revisions.order_by("number")}
    for exhibit in record.exhibits:
        archive.add(exhibit.name, exhibit.content)
    archive.add("review.json", _json(review_as_json(assessment.review)))
    for name, revision in revisions.items():
        archive.add_document(name, revision.data, store.folder())
    for folder, decision in decisions.items():
        archive.add_document(f"{folder}/application.yaml", decision.revision.data, store.folder())
        archive.add(f"{folder}/review.json", _json(decision.review))
    listed = manifest.Manifest(
        frozen=case.frozen,
        revisions=[_entry(manifest.ListedRevision, *each) for each in revisions.items()],
        decisions=[_entry(manifest.ListedDecision, *each) for each in decisions.items()],
        papers=[_entry(manifest.ListedPaper, *each) for each in named_papers(case).items()],
        attachments=[_entry(manifest.ListedAttachment, *each) for each in named_attachments(case).items()],
    )
    archive.add(manifest.MANIFEST, listed.model_dump_json(indent=1).encode())
    contents = {"record": record, "version": __version__, "decisions": decisions}
    archive.add("index.html", render_to_string("cases/record_index.html", contents).encode())


def _entry(kind: type[_Entry], path: str, row: object) -> _Entry:
    revision = getattr(row, "revision", None)
    places = {"path": path} | ({"revision_number": revision.number} if revision else {})
    return kind.model_validate(row).model_copy(update=places)


def _json(review: object) -> bytes:
    return json.dumps(review, indent=1).encode()
