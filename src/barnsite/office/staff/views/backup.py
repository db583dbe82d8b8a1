"""An administrator's pages for making backups."""

from pathlib import Path
from tempfile import TemporaryFile

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from barnsite.core.errors import InputError
from barnsite.core.limits import MEGABYTE
from barnsite.office import folders, limits
from barnsite.office.staff import log
from barnsite.office.staff.models import LogAction
from barnsite.office.staff.safety import backups, catalog, daily, places
from barnsite.office.staff.views import signed_paths
from barnsite.office.web import download, page_of, refused


def backup(request: HttpRequest) -> HttpResponseBase:
    if request.method == "POST":
        return _download(request)
    folder = settings.DATA_DIR
    place = daily.of(folder).place
    page = page_of(request, catalog.found_in(folder / folders.BACKUPS, *filter(None, [place])))
    context = {
        "folder": folder,
        "same_disk": place and places.shares_a_disk(place, folder),
        "kept": {"backups": daily.KEPT_BACKUPS, "months": daily.KEPT_MONTHS},
        "page": page,
        "found": [(found, signed_paths.query(found.file)) for found in page],
        "upload_megabytes": f"{limits.UPLOAD_BYTES // MEGABYTE:,}",
    }
    return render(request, "staff/backup.html", context)


def _download(request: HttpRequest) -> HttpResponseBase:
    file = TemporaryFile()  # noqa: SIM115
    try:
        backups.pack(settings.DATA_DIR, file)
    except InputError as error:
        file.close()
        return refused(request, "No backup could be made", *error.problems)
    log.record(LogAction.DOWNLOADED, "A backup of the whole office")
    file.seek(0)
    return download(file, backups.dated_name())


@require_POST
def now(request: HttpRequest) -> HttpResponse:
    state = daily.back_up(settings.DATA_DIR)
    if state.last and not state.failure:
        messages.success(request, f"The office was backed up to {state.last.file}")
    return redirect("staff:backup")


@require_POST
def turn_off(request: HttpRequest) -> HttpResponse:
    if daily.of(settings.DATA_DIR).place:
        daily.turn_off(settings.DATA_DIR)
        log.record(LogAction.CHANGED, "Daily backups were turned off")
    messages.success(request, "Daily backups are off. The backups that were made are still in their folder.")
    return redirect("staff:backup")


def choose_folder(request: HttpRequest) -> HttpResponse:
    here = signed_paths.asked_for(request) or daily.of(settings.DATA_DIR).place
    if request.method != "POST":
        return _chooser(request, here, str(here or ""))
    typed = request.POST.get("folder", "")
    try:
        place = places.typed_folder(typed)
        daily.choose(settings.DATA_DIR, place)
    except InputError as error:
        return _chooser(request, here, typed, error)
    log.record(LogAction.CHANGED, "The folder for daily backups")
    messages.success(request, f"The office was backed up to {place}, and will be each day that it is open.")
    return redirect("staff:backup")


def _chooser(request: HttpRequest, here: Path | None, typed: str, error: InputError | None = None) -> HttpResponse:
    inside = places.folders_in(here) if here else []
    context = {
        "typed": typed,
        "problems": error.problems if error else (),
        "here": here,
        "above": signed_paths.query(here.parent) if here and here.parent != here else "",
        "inside": [(each.name, signed_paths.query(each)) for each in inside[: places.MOST_SHOWN]],
        "not_shown": max(len(inside) - places.MOST_SHOWN, 0),
        "starts": [(each, signed_paths.query(each)) for each in places.starting_points()],
    }
    return render(request, "staff/backup_folder.html", context, status=422 if error else 200)
