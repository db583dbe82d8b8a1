"""Small things that most views need."""

import io
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.module_loading import import_string

from barnsite.office import limits
from barnsite.office.references import FieldLinks, worded


def on_first_use(name: str) -> Callable[..., HttpResponseBase]:
    """A view that loads the GIS libraries, which starting or backing up an office should not wait for."""

    def view(request: HttpRequest, **arguments: object) -> HttpResponseBase:
        response: HttpResponseBase = import_string(name)(request, **arguments)
        return response

    return view


def who(request: HttpRequest) -> str:
    """The name under which a change is recorded; empty where nobody signs in."""
    user = getattr(request, "user", None)
    return str(user) if user is not None and user.is_authenticated else ""


def whole_number(typed: str | None) -> int:
    """A number from an address or a hidden field; 0, which no record has, if it is none."""
    return int(typed) if typed and typed.isascii() and typed.isdigit() and len(typed) < 10 else 0


def page_of(request: HttpRequest, rows: "QuerySet[Any] | Sequence[Any]") -> "Page[Any]":
    return Paginator(rows, limits.ROWS_PER_PAGE).get_page(request.GET.get("page"))


def download(content: bytes | Path | IO[bytes], name: str) -> FileResponse:
    """A file that the browser saves and never shows as a page of the office."""
    stream = io.BytesIO(content) if isinstance(content, bytes) else content
    name = " ".join(name.replace("/", " ").replace("\\", " ").split())
    return FileResponse(stream.open("rb") if isinstance(stream, Path) else stream, as_attachment=True, filename=name)


def refused(
    request: HttpRequest, title: str, *reasons: object, status: int = 422, links: FieldLinks | None = None
) -> HttpResponse:
    """A page that says why a request could not be met."""
    context = {"title": title, "reasons": [worded(reason, links) for reason in reasons]}
    return render(request, "office/refused.html", context, status=status)


def is_autosave(request: HttpRequest) -> bool:
    """Whether a form posted itself, and so wants its page drawn again rather than a redirect."""
    return "HX-Request" in request.headers


def anchor_after(request: HttpRequest) -> str:
    """Where in a form to return to after one of its lists was changed."""
    name = request.POST.get("add") or request.POST.get("none") or request.POST.get("remove", "").rpartition(".")[0]
    return f"#{quote(name)}" if name else ""


def way_back(request: HttpRequest, otherwise: str) -> str:
    """The page of this office from which a form was sent."""
    address = request.POST.get("back") or request.GET.get("back") or request.headers.get("Referer")
    return address if address and url_has_allowed_host_and_scheme(address, request.get_host()) else otherwise
