"""A form that is sent twice, as by a double click, is acted on once."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from threading import Lock
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase

from barnsite.office.recent import RecentResults, key_of
from barnsite.office.web import who

FIELD = "once"
"""A hidden field that differs each time that its page is drawn. See `cases/once.html`."""
_SECONDS = 10
"""After this, the same form is taken as meant again: somebody went back to its page."""


@dataclass(slots=True)
class _Sending:
    lock: Lock = field(default_factory=Lock)
    led_to: str = ""
    ended: float = 0


_sendings: RecentResults[_Sending] = RecentResults(256)
_finding = Lock()


def once(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """The second sending waits for the first, and is led to the same page."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if not request.POST.get(FIELD):
            return view(request, **arguments)
        files = [(upload.name, upload.size) for _, uploads in request.FILES.lists() for upload in uploads]
        with _finding:
            sending = _sendings.get(key_of(request.path, who(request), list(request.POST.lists()), files), _Sending)
        with sending.lock:
            if sending.led_to and time.monotonic() - sending.ended < _SECONDS:
                messages.info(request, "That form was sent twice, but it was saved only once.")
                return HttpResponseRedirect(sending.led_to)
            response = view(request, **arguments)
            sending.led_to, sending.ended = response.get("Location", ""), time.monotonic()
            return response

    return guarded
