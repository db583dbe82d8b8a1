"""An office's data folder: where it is, and what lies in it."""

import secrets
from pathlib import Path

from platformdirs import user_data_path

from barnsite.core.errors import refusal
from barnsite.files.disk import replacing

DATABASE = "office.sqlite3"
FILES = "files"
SECRET = "secret.key"


def default(*, demo: bool = False) -> Path:
    return user_data_path("barnsite", appauthor=False) / ("demo" if demo else "office")


def prepare(folder: Path) -> None:
    """Make the folder and its secret key, if this is the first start."""
    try:
        (folder / FILES).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise refusal(folder, f"The office cannot keep its data here: {error.strerror}. Name another folder.") from None
    if not secret_key(folder):
        with replacing(folder / SECRET) as scratch:
            scratch.chmod(0o600)
            scratch.write_text(secrets.token_urlsafe(50), encoding="ascii")


def secret_key(folder: Path) -> str:
    path = folder / SECRET
    return path.read_text(encoding="ascii").strip() if path.is_file() else ""
