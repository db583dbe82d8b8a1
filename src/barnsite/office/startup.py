"""Opening an office's data folder, and serving it."""

import os
from collections.abc import Callable
from pathlib import Path

import django
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import transaction
from waitress.server import BaseWSGIServer, create_server

from barnsite.core.errors import refusal
from barnsite.office import folders, limits
from barnsite.office.sections import sections

HOST = "127.0.0.1"


def open_office(folder: Path, *, demo: bool = False) -> None:
    """Make or migrate the office in `folder`. A new demo office is filled with samples."""
    is_new = not (folder / folders.DATABASE).exists()
    folders.prepare(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "barnsite.office.settings"
    os.environ["BARNSITE_DATA"] = str(folder.resolve())
    os.environ["BARNSITE_DEMO"] = "yes" if demo else ""
    django.setup()
    call_command("migrate", verbosity=0)
    for section in sections():
        with transaction.atomic():
            section.fill_demo() if demo and is_new else section.opened()


def serve(port: int, on_ready: Callable[[str], None]) -> None:
    """Answer requests until interrupted. `on_ready` is given the office's address."""
    try:
        server = create_server(
            get_wsgi_application(), host=HOST, port=port, ident="", max_request_body_size=2 * limits.UPLOAD_BYTES
        )
    except OSError as error:
        raise refusal("", f"Port {port} cannot be used: {error.strerror}. Choose another with --port.") from None
    assert isinstance(server, BaseWSGIServer), "there is one address"
    on_ready(f"http://{HOST}:{server.effective_port}/")
    server.run()
