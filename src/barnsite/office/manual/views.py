from django.http import FileResponse, Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from barnsite.office.manual import pages


@require_safe
def show(request: HttpRequest, name: str) -> HttpResponseBase:
    if name not in pages.files():
        raise Http404
    if name.endswith(".md"):
        context = {"page": pages.page(name), "contents": None if name == pages.CONTENTS else _address(pages.CONTENTS)}
        return render(request, "manual/page.html", context)
    return FileResponse(pages.files()[name].open("rb"), content_type="image/png")


def frame(request: HttpRequest) -> dict[str, object]:
    """Where Help leads from this page: to the part of a guide that explains it, or else to the contents."""
    route = request.resolver_match.view_name if request.resolver_match else ""
    if route == "manual:page":
        return {}
    return {"help_address": _address(*pages.explanations().get(route, (pages.CONTENTS,)))}


def _address(name: str, anchor: str = "") -> str:
    return reverse("manual:page", args=[name]) + (f"#{anchor}" if anchor else "")
