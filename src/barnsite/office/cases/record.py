"""The whole record of a case as one archive, for DATCP or the review board."""

import json
from collections.abc import Iterator
from functools import partial
from typing import IO

from django.template.loader import render_to_string
from django.utils import timezone

from barnsite import __version__
from barnsite.files.documents.archive import ArchiveWriter
from barnsite.office import store
from barnsite.office.assessing import Assessment
from barnsite.office.cases.exchange import exchange_archive
from barnsite.office.cases.listing import application_in
from barnsite.office.cases.models import Case
from barnsite.office.cases.revisions import assess_application
from barnsite.office.cases.sites import site_for
from barnsite.reports.papers.kinds import render
from barnsite.reports.review.as_json import review_as_json
from barnsite.siting.documents.proceedings import timeline


def record_archive(case: Case) -> IO[bytes]:
    """It is an exchange archive too, so `barnsite check` and another office read it."""
    return exchange_archive(case.latest.data, partial(_add_record, case))


def _add_record(case: Case, archive: ArchiveWriter) -> None:
    assessment = assess_application(case.latest.data)
    reviews = dict(_present_review(assessment))
    for name, content in reviews.items():
        archive.add(name, content)
    revisions = {f"revisions/{r.number}.json": r for r in case.revisions.order_by("number")}
    for name, revision in revisions.items():
        archive.add_document(name, revision.data, store.folder())
    decisions = {f"decisions/{n}": decision for n, decision in enumerate(case.decisions.select_related("revision"), 1)}
    for folder, decision in decisions.items():
        archive.add_document(f"{folder}/application.yaml", decision.revision.data, store.folder())
        archive.add(f"{folder}/review.json", _json(decision.review))
        archive.add(f"{folder}/review.pdf", store.existing(decision.file))
    attachments = {f"attachments/{n} {store.safe_name(a.name)}": a for n, a in enumerate(case.attachments.all(), 1)}
    for name, attachment in attachments.items():
        archive.add(name, store.existing(attachment.file))
    application = application_in(assessment)
    contents = {
        "case": case,
        "version": __version__,
        "today": timezone.localdate(),
        "has_review": bool(reviews),
        "events": [event for _, event in timeline(application.events)] if application else [],
        "revisions": revisions,
        "decisions": decisions,
        "attachments": attachments,
    }
    archive.add("index.html", render_to_string("cases/record_index.html", contents).encode())


def _present_review(assessment: Assessment) -> Iterator[tuple[str, bytes]]:
    if (loaded := assessment.loaded) and (review := assessment.review) and not assessment.problems:
        yield "review.json", _json(review_as_json(review))
        yield "review.pdf", render(loaded, review.as_of, site=site_for(loaded, review.as_of))


def _json(review: object) -> bytes:
    return json.dumps(review, indent=1).encode()
