"""What `plan` and `screen` check before they start on their work."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from barnsite.core.errors import refusal
from barnsite.files.disk import check_ending

if TYPE_CHECKING:
    from barnsite.files.documents.validating import Loaded
    from barnsite.siting.documents.application import Application

PICTURES = (".png", ".svg")
LAYERS = (".geojson", ".gpkg", ".kml")


def load_application(file: Path) -> tuple["Loaded", "Application"]:
    from barnsite.files.documents.loading import load
    from barnsite.siting.documents.application import Application

    loaded = load(file)
    if not isinstance(loaded.document, Application):
        raise refusal(file, f"This is a {loaded.document.FORMAT} file, and the command takes an application.")
    return loaded, loaded.document


def check_outputs(outs: Sequence[Path], endings: Sequence[str], application: Path) -> None:
    from barnsite.files.fixes.named_paths import check_not_an_input

    for out in outs:
        check_ending(out, endings)
        if not out.parent.is_dir():
            raise refusal(out, "Its folder does not exist. Make the folder first, or name another.")
        check_not_an_input(out, application)
