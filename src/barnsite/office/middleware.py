"""What holds for every request."""

from collections.abc import Callable
from typing import TypeAlias

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from barnsite.core.limits import MEGABYTE
from barnsite.office import limits
from barnsite.office.web import refused

Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]
_HEADER = "Content-Security-Policy"


def allow_images_from(response: HttpResponseBase, *origins: str) -> None:
    """Give a response the office's policy, with other hosts from which its page may load pictures."""
    images = " ".join(["'self'", "data:", *origins])
    response[_HEADER] = (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; "
        f"img-src {images}; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    )


def content_security_policy(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if _HEADER not in response:
            allow_images_from(response)
        response.setdefault("Cache-Control", "no-store")  # so that Back never shows a stale form
        return response

    return middleware


def upload_limit(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if int(request.META.get("CONTENT_LENGTH") or 0) > limits.UPLOAD_BYTES:
            limit = f"The office takes up to {limits.UPLOAD_BYTES // MEGABYTE:,} MB at a time."
            return refused(request, "The upload is too large", limit, status=413)
        return respond(request)

    return middleware
