"""Writing a file that the user will fill in, and so must never be written over."""

from pathlib import Path

from barnsite.core.errors import refusal
from barnsite.files.disk import write_bytes


def write_new(path: Path, content: bytes) -> None:
    if path.exists():
        raise refusal(path, "This exists already, and was left as it is. Give another name.")
    write_bytes(path, content)
