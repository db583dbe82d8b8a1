"""A backup for an administrator who has no command line at hand."""

from tempfile import TemporaryFile

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render

from barnsite.core.errors import InputError
from barnsite.office.staff import log
from barnsite.office.staff.models import LogAction
from barnsite.office.staff.safety import backups
from barnsite.office.web import download, refused


def backup(request: HttpRequest) -> HttpResponseBase:
    if request.method != "POST":
        return render(request, "staff/backup.html", {"folder": settings.DATA_DIR})
    file = TemporaryFile()  # noqa: SIM115
    try:
        backups.pack(settings.DATA_DIR, file)
    except InputError as error:
        file.close()
        return refused(request, "No backup could be made", *error.problems)
    log.record(LogAction.DOWNLOADED, "A backup of the whole office")
    file.seek(0)
    return download(file, backups.dated_name())
