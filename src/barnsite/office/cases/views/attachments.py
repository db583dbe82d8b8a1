"""The files that belong to a case's record."""

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from barnsite.core.limits import MEGABYTE
from barnsite.core.words import counted
from barnsite.office import limits, store
from barnsite.office.cases.models import Attachment, Case
from barnsite.office.cases.views.downloads import stored_file
from barnsite.office.web import page_of, who


def attachments(request: HttpRequest, pk: int) -> HttpResponse:
    case, description = get_object_or_404(Case, pk=pk), request.POST.get("description", "").strip()
    uploads, problems = request.FILES.getlist("files"), []
    if request.method == "POST":
        problems = [fault for upload in uploads if (fault := _fault(upload))] if uploads else ["Choose a file."]
        if not problems:
            stored = [store.put(upload.name or "", upload) for upload in uploads]
            with transaction.atomic():
                held = set(case.attachments.filter(removed_at=None).values_list("file", flat=True))
                new = {file: upload for file, upload in zip(stored, uploads, strict=True) if file not in held}
                for file, upload in new.items():
                    details = {"name": upload.name or "", "description": description, "size": upload.size or 0}
                    case.attachments.create(file=file, by=who(request), **details)
            again = len(uploads) - len(new)
            told = [f"Attached {counted(len(new), 'file')}."] * bool(new)
            told += [f"{counted(again, 'file was', 'files were')} attached already."] * bool(again)
            messages.success(request, " ".join(told))
            return redirect("cases:attachments", pk)
    context = {
        "case": case,
        "tab": "attachments",
        "page": page_of(request, case.attachments.all()),
        "description": description,
        "problems": problems,
        "limit": limits.ATTACHMENT_BYTES // MEGABYTE,
    }
    return render(request, "cases/attachments.html", context, status=422 if problems else 200)


def _fault(upload: UploadedFile) -> str | None:
    if not upload.size:
        return f"{upload.name}: The file is empty."
    if upload.size > limits.ATTACHMENT_BYTES:
        return f"{upload.name}: The file is larger than the limit of {limits.ATTACHMENT_BYTES // MEGABYTE} MB."
    return None


@require_safe
def attachment(request: HttpRequest, pk: int, attachment: int) -> HttpResponseBase:
    found = get_object_or_404(Attachment, case=pk, pk=attachment)
    return stored_file(request, found.file, found.name)


@require_POST
def remove_attachment(request: HttpRequest, pk: int, attachment: int) -> HttpResponse:
    found = get_object_or_404(Attachment, case=pk, pk=attachment)
    if found.case.can_be_deleted:
        found.delete()
        messages.success(request, f"{found} was removed.")
    elif not found.removed_at:
        with transaction.atomic():  # the change log tells of a removal, and the marked entry takes its place
            found.delete()
            found.pk, found.removed_at, found.removed_by = attachment, timezone.now(), who(request)
            found.save()
        messages.success(request, f"{found} is marked as removed. The record keeps it.")
    return redirect("cases:attachments", pk)
