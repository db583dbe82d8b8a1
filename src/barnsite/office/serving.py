"""Answering requests on a port."""

import gc
import socket
import sys
from collections.abc import Callable
from threading import Event
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress import wasyncore
from waitress.server import create_server

from barnsite.core.errors import refusal
from barnsite.core.limits import MEGABYTE
from barnsite.office import limits, running

LOOPBACK = "127.0.0.1"
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
_UPLOAD_IN_MEMORY_BYTES = 20 * MEGABYTE
"""waitress spools a larger one to disk, and if that is full it can only drop the connection."""
_SECONDS_TO_NOTICE_CLOSING = 0.5


class _ExclusiveSocket(socket.socket):
    """waitress sets `SO_REUSEADDR` on whatever it is given. On Windows that would offer the port to other programs."""

    def setsockopt(self, level: int, option: int, *value: Any) -> None:
        if sys.platform != "win32" or (level, option) != (socket.SOL_SOCKET, socket.SO_REUSEADDR):
            super().setsockopt(level, option, *value)


def listen(host: str, port: int) -> socket.socket:
    """A port that no other program has, or can take while this one has it."""
    listener = _ExclusiveSocket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        if sys.platform == "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:  # here it only lets an office start again while its last connections linger
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if listener.family == socket.AF_INET6:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
        listener.bind((host, port))
        listener.listen()
    except OSError as error:
        listener.close()
        reason = str(error.strerror).rstrip(".")
        raise refusal("", f"Port {port} of {host} cannot be used: {reason}. Choose another with --port.") from None
    return listener


def serve(
    listener: socket.socket, on_ready: Callable[[str], None], *, proxy: str | None = None, closing: Event | None = None
) -> None:
    """Answer requests until Ctrl+C or `closing`. Only `proxy` is believed about who asks, and whether by HTTPS."""
    options: dict[str, Any] = {"ident": "", "max_request_body_size": 2 * limits.UPLOAD_BYTES}
    options["threads"] = 16  # a program that asks for a job's result holds one while it waits
    options["inbuf_overflow"] = _UPLOAD_IN_MEMORY_BYTES
    if proxy:
        options |= {"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
    else:
        options["clear_untrusted_proxy_headers"] = False  # the gate looks for them
    host, port = listener.getsockname()[:2]
    channels: dict[int, Any] = {}
    server: Any = create_server(get_wsgi_application(), channels, sockets=[listener], **options)
    gc.collect()
    gc.freeze()  # what is loaded by now stays, and walking it again would stall a request
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    connection.close()  # this thread has no more use for it
    with running.background_work():
        try:
            on_ready(f"http://{f'[{host}]' if ':' in host else host}:{port}/")
            while not (closing and closing.is_set()):
                wasyncore.loop(_SECONDS_TO_NOTICE_CLOSING, map=channels, count=1)
        except KeyboardInterrupt:
            pass
        finally:
            server.task_dispatcher.shutdown()
            wasyncore.close_all(channels)
