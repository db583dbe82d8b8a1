"""The page of the change log."""

from datetime import datetime, time

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from barnsite.office.staff.forms import LogFilter
from barnsite.office.staff.models import LoggedChange
from barnsite.office.web import page_of


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    form = LogFilter(request.GET)
    return render(request, "staff/changes.html", {"form": form, "page": page_of(request, matching(form))})


def matching(form: LogFilter) -> QuerySet[LoggedChange]:
    changes = LoggedChange.objects.all()
    if not form.is_valid():
        return changes.none()
    for word in form.cleaned_data["q"].split():
        changes = changes.filter(Q(subject__icontains=word) | Q(by__icontains=word) | Q(action__iexact=word))
    since, until, zone = form.cleaned_data["since"], form.cleaned_data["until"], timezone.get_current_timezone()
    if since:
        changes = changes.filter(at__gte=datetime.combine(since, time.min, zone))
    if until and until < timezone.localdate():
        changes = changes.filter(at__lte=datetime.combine(until, time.max, zone))
    return changes
