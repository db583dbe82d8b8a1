"""Opening an office's data folder, and serving it."""

import os
from collections.abc import Callable
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection, transaction
from waitress.server import BaseWSGIServer, create_server

from barnsite import __version__
from barnsite.core.errors import refusal
from barnsite.office import folders, limits
from barnsite.office.sections import sections
from barnsite.office.staff.safety import database
from barnsite.office.staff.safety.database import Age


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
    try:
        server = create_server(
            get_wsgi_application(),
            host=host,
            port=port,
            ident="",
            max_request_body_size=2 * limits.UPLOAD_BYTES,
            clear_untrusted_proxy_headers=bool(proxy),  # without one, the gate looks for them
            **({"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"} if proxy else {}),
        )
    except OSError as error:
        raise refusal(
            "", f"Port {port} of {host} cannot be used: {error.strerror}. Choose another with --port."
        ) from None
    assert isinstance(server, BaseWSGIServer), "there is one address"
    on_ready(f"http://{f'[{host}]' if ':' in host else host}:{server.effective_port}/")
    server.run()
