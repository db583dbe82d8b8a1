"""The year's end, from the office's contracts."""

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from barnsite.costshare.stages import Stage
from barnsite.costshare.year_dates import law_of_the_day
from barnsite.costshare.year_end import YearEnd, year_end
from barnsite.law.in_force import Law
from barnsite.office.checked_law import office_confirmations
from barnsite.office.contracts import funds
from barnsite.office.contracts.bulk import bulk_records
from barnsite.office.contracts.models import Contract, Event, PracticeBalance
from barnsite.office.jobs.exports import MadeFile, export
from barnsite.office.jobs.run import Progress
from barnsite.office.year import estimates
from barnsite.reports.workbook import workbook_bytes
from barnsite.reports.year.as_workbook import year_end_tabs


def todays_law() -> Law:
    return law_of_the_day(timezone.localdate(), office_confirmations())


def contracts_of(year: int) -> QuerySet[Contract]:
    """Only those need replaying that the year touched, or that are not yet settled."""
    drawing = PracticeBalance.objects.filter(
        Q(year=year) | ~Q(paid=F("claimed")) | ~Q(paid=F("reimbursed")) | ~Q(paid=F("committed"))
    )
    touched = Q(pk__in=drawing.values("contract")) | Q(pk__in=Event.objects.filter(date__year=year).values("contract"))
    contracts = Contract.objects.filter(touched | Q(summary__stage=Stage.OPEN), summary__signed_on__isnull=False)
    return contracts.order_by("number")


def end_of(year: int, progress: Progress) -> YearEnd:
    contracts, county = contracts_of(year), str(estimates.usual_county().get("county", ""))
    records = progress.through("Checking each contract", bulk_records(contracts), contracts.count())
    return year_end((record.document for record in records), funds.allocations(), year, todays_law(), county=county)


@export
def year_end_workbook(progress: Progress, year: int) -> MadeFile:
    end = end_of(year, progress)
    progress.step("Writing the workbook")
    return MadeFile(workbook_bytes(year_end_tabs(end)), f"Year's end {year}.xlsx")
