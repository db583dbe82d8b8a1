"""Opening an office's data folder, and serving it."""

import gc
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection, transaction
from waitress.server import create_server

from barnsite import __version__
from barnsite.core.errors import refusal
from barnsite.core.limits import MEGABYTE
from barnsite.office import folders, limits
from barnsite.office.sections import sections
from barnsite.office.staff.safety import database
from barnsite.office.staff.safety.database import Age

_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
_UPLOAD_IN_MEMORY_BYTES = 20 * MEGABYTE
"""waitress spools a larger one to disk, and if that is full it can only drop the connection."""


def configure(folder: Path, *, url: str = "") -> None:
    """Point Django at an office, without touching its folder. `url` is its address on a network."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "barnsite.office.settings"
    os.environ["BARNSITE_DATA"] = str(folder.resolve())
    os.environ["BARNSITE_URL"] = url
    django.setup()


def open_office(folder: Path, *, demo: bool = False) -> Path | None:
    """Make the office in `folder`, or bring it up to this version and give the backup that was made first."""
    if not settings.configured:
        configure(folder)
    age = database.age_of(folder / folders.DATABASE)
    is_new = age is Age.EMPTY
    if is_new and folders.has_files(folder):
        raise refusal(folder, f"This office has files, but its {folders.DATABASE} is gone or empty. Restore a backup.")
    if demo and not is_new and not (folder / folders.SAMPLE).exists():
        raise refusal(folder, "This is not a sample office. Leave out --demo, or name a new folder.")
    backup = _back_up(folder) if age is Age.OLDER else None
    folders.make(folder)
    (folder / folders.FILES).mkdir(exist_ok=True)
    folders.keep_secret_key(folder, settings.SECRET_KEY)
    if demo:
        (folder / folders.SAMPLE).touch()
    settings.DEMO = (folder / folders.SAMPLE).exists()
    if age is not Age.CURRENT:
        migrate()
    with transaction.atomic():
        for section in sections():
            section.fill_demo() if demo and is_new else section.opened()
    return backup


def join_office(folder: Path) -> None:
    """Make sure that the office is up to date, whether or not a server has it open."""
    if database.age_of(folder / folders.DATABASE) is not Age.CURRENT:
        with folders.held(folder):
            open_office(folder)


def _back_up(folder: Path) -> Path:
    from barnsite.office.staff.safety import backups

    target = folder / folders.BACKUPS / backups.dated_name(f"before-{__version__}")
    target.parent.mkdir(exist_ok=True)
    backups.write(folder, target)
    return target


def migrate() -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA application_id = {database.APPLICATION_ID}")
        cursor.execute(f"PRAGMA user_version = {database.VERSION_NUMBER}")
    call_command("migrate", verbosity=0)


def serve(host: str, port: int, proxy: str | None, on_ready: Callable[[str], None]) -> None:
    """Answer requests until interrupted. Only `proxy` is believed about who asks, and whether by HTTPS."""
    options: dict[str, Any] = {"ident": "", "max_request_body_size": 2 * limits.UPLOAD_BYTES}
    options["inbuf_overflow"] = _UPLOAD_IN_MEMORY_BYTES
    if proxy:
        options |= {"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
    else:
        options["clear_untrusted_proxy_headers"] = False  # the gate looks for them
    try:
        server: Any = create_server(get_wsgi_application(), host=host, port=port, **options)
    except OSError as error:
        raise refusal(
            "", f"Port {port} of {host} cannot be used: {error.strerror}. Choose another with --port."
        ) from None
    gc.collect()
    gc.freeze()  # what is loaded by now stays, and walking it again would stall a request
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    on_ready(f"http://{f'[{host}]' if ':' in host else host}:{server.effective_port}/")
    server.run()
