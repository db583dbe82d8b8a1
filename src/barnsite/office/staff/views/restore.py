"""Putting a backup in the place of the running office."""

import secrets
from pathlib import Path

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.views.decorators.http import require_POST

from barnsite.core.errors import InputError, refusal
from barnsite.files.disk import replacing
from barnsite.office import running
from barnsite.office.staff import log
from barnsite.office.staff.models import LogAction
from barnsite.office.staff.safety import backups, catalog, restoring
from barnsite.office.staff.safety.failures import BUSY, as_refusals
from barnsite.office.staff.views import signed_paths
from barnsite.office.web import refused

_NOT_RESTORED = "Nothing was restored"
_replaced: dict[str, Path | None] = {}
"""Where the earlier office went, by the token of the form that was acted on. So a double click restores once."""


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    if not (file := request.FILES.get("file")):
        return refused(request, _NOT_RESTORED, "Choose the backup's file first.")
    target = backups.own_name(settings.DATA_DIR, catalog.UPLOADED)
    try:
        with replacing(target) as scratch:
            with scratch.open("wb") as copy:
                copy.writelines(file.chunks())
            backups.check(scratch, Path(str(file.name)))
    except InputError as error:
        return refused(request, _NOT_RESTORED, *error.problems)
    return redirect(reverse("staff:restore") + signed_paths.query(target))


def restore(request: HttpRequest) -> HttpResponse:
    if not (archive := signed_paths.asked_for(request)):
        return redirect("staff:backup")
    try:
        with as_refusals(archive):
            manifest, held = catalog.preview(archive)
            if settings.PUBLIC_URL and not held.accounts:
                reason = "This backup has no accounts, so nobody could sign in. Restore it on the office's computer."
                raise refusal(archive.name, reason)
            if request.method == "POST":
                return _restore(request, archive, date_format(localtime(manifest.made_at), "DATETIME_FORMAT"))
    except InputError as error:
        return refused(request, _NOT_RESTORED, *error.problems)
    except running.StillBusyError:
        return refused(request, _NOT_RESTORED, BUSY.cure, status=BUSY.status)
    context = {"archive": archive, "manifest": manifest, "held": held, "token": secrets.token_hex(16)}
    return render(request, "staff/restore.html", context | {"present": catalog.present(settings.DATA_DIR)})


def _restore(request: HttpRequest, archive: Path, made: str) -> HttpResponse:
    backups.check(archive, archive)
    token = request.POST.get("token") or secrets.token_hex(16)
    with running.standstill():
        if token not in _replaced:
            _replaced[token] = restoring.restore_running(archive, settings.DATA_DIR)
            log.record(LogAction.CHANGED, f"The whole office, restored from the backup of {made}")
    messages.success(request, f"The backup of {made} is restored. What the office held before is in {_replaced[token]}")
    return redirect("staff:backup")
