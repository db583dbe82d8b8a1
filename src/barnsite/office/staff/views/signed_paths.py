"""Paths in the office's own links. They are signed, since a mere look at a Windows network path contacts its host."""

from pathlib import Path

from django.core import signing
from django.http import HttpRequest


def query(path: Path) -> str:
    return f"?at={signing.dumps(str(path), salt=__name__)}"


def asked_for(request: HttpRequest) -> Path | None:
    try:
        return Path(signing.loads(request.GET.get("at", ""), salt=__name__))
    except signing.BadSignature:
        return None
