"""The ranked list for the committee, and the county's scoring sheet."""

from django.contrib import messages
from django.db import transaction
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from barnsite.office.contracts import funds
from barnsite.office.web import download, whole_number
from barnsite.office.year import estimates
from barnsite.office.year.forms import CriterionForm
from barnsite.office.year.models import Criterion, Inquiry, InquiryStatus
from barnsite.office.year.views.shared import year_asked, years_to_offer
from barnsite.reports.papers.pdf import pdf_bytes
from barnsite.reports.year import inquiry_words
from barnsite.reports.year.ranking_paper import ranking_paper


def _year(request: HttpRequest) -> int:
    """This year unless all the open inquiries are for others, and then the nearest of those."""
    now, open_ = timezone.localdate().year, Inquiry.objects.filter(status=InquiryStatus.OPEN)
    waiting = sorted(open_.values_list("year", flat=True).distinct(), reverse=True)
    return year_asked(request, min(waiting, key=lambda year: abs(year - now), default=now))


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    ranking = estimates.ranking_of(_year(request))
    years = {*Inquiry.objects.values_list("year", flat=True), *(pot.year for pot in funds.allocations())}
    context = {
        "year": ranking.year,
        "years": years_to_offer(ranking.year, years),
        "ranking": ranking,
        "rows": [(row, inquiry_words.asked(row.applicant), *inquiry_words.reach(row)) for row in ranking.ranked],
        "unranked": [(applicant, inquiry_words.gaps(applicant)) for applicant in ranking.unranked],
        "approved": estimates.awaiting_signature().filter(year=ranking.year),
        "warnings": list(inquiry_words.warnings(ranking, timezone.localdate())),
        "method": inquiry_words.method(scored=Criterion.objects.exists()),
        "scored": Criterion.objects.exists(),
    }
    return render(request, "year/ranking.html", context)


@require_safe
def paper(request: HttpRequest) -> FileResponse:
    ranking, today = estimates.ranking_of(_year(request)), timezone.localdate()
    county = str(estimates.usual_county().get("county", ""))
    return download(pdf_bytes(ranking_paper(ranking, county, today), today), f"Ranked list {ranking.year}.pdf")


@require_http_methods(["GET", "HEAD", "POST"])
def scoring(request: HttpRequest) -> HttpResponse:
    if "remove" in request.POST:
        with transaction.atomic():
            Criterion.objects.filter(pk=whole_number(request.POST["remove"])).delete()
        messages.success(request, "The criterion is removed. Decided inquiries keep their scores.")
        return redirect("year:scoring")
    changing = Criterion.objects.filter(pk=whole_number(request.GET.get("change"))).first()
    initial = {name: getattr(changing, name) for name in CriterionForm.base_fields} if changing else {}
    form = CriterionForm(changing, request.POST or None, initial=initial)
    if request.POST and _saved(form, changing):
        messages.success(request, "The criterion is saved. It applies to every open inquiry.")
        return redirect("year:scoring")
    criteria = list(Criterion.objects.all())
    context = {"criteria": criteria, "most": sum(each.most for each in criteria), "form": form, "changing": changing}
    return render(request, "year/scoring.html", context, status=422 if request.POST else 200)


def _saved(form: CriterionForm, changing: Criterion | None) -> bool:
    with transaction.atomic():
        if not form.is_valid():
            return False
        if changing and form.has_changed():
            Criterion(pk=changing.pk, **form.cleaned_data).save()
        elif not changing:
            Criterion.objects.get_or_create(**form.cleaned_data)
        return True
