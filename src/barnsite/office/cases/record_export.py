"""The record of a case as a download."""

from django.db.models import Sum

from barnsite.core.errors import refusal
from barnsite.core.limits import MEGABYTE
from barnsite.office.cases.models import Case
from barnsite.office.cases.record import record_of
from barnsite.office.cases.record_archive import record_archive
from barnsite.office.cases.revisions import assess_application
from barnsite.office.jobs.exports import MadeFile, export
from barnsite.office.jobs.run import Progress
from barnsite.reports.papers.record import record_pdf

_QUICK_BYTES, _QUICK_REVISIONS = 10 * MEGABYTE, 100


def is_small(case: Case) -> bool:
    attached: int = case.attachments.aggregate(all=Sum("size", default=0))["all"]
    return attached <= _QUICK_BYTES and case.number <= _QUICK_REVISIONS


@export
def case_record(progress: Progress, case_id: int, ending: str) -> MadeFile:
    if not (case := Case.objects.filter(pk=case_id).first()):
        raise refusal("", "The case has been deleted.")
    progress.step("Putting the record together")
    assessment = assess_application(case.latest.data)
    content = record_pdf(record_of(case, assessment)) if ending == "pdf" else record_archive(case, assessment)
    return MadeFile(content, f"{case} - Record.{ending}")
