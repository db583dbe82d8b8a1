"""The history, papers and attachments that lie beside an application in a record's archive."""

import json
import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from django.utils import timezone
from pydantic import ValidationError

from barnsite.core.errors import refusal
from barnsite.core.findings import Verdict
from barnsite.core.limits import DOCUMENT_BYTES
from barnsite.core.parsers import is_none
from barnsite.files.disk import Folder, read_bytes
from barnsite.files.documents.archive import Move, with_layers_moved
from barnsite.office import store
from barnsite.office.cases.manifest import MANIFEST, ListedAttachment, ListedRevision, Manifest
from barnsite.office.cases.models import PAPER_FILE, Attachment, Case, Decision, IssuedPaper, Revision
from barnsite.office.paths import Data, with_value
from barnsite.office.schemas import Schema, keys_in, schema_at
from barnsite.siting.documents.application import Application

_LARGEST_JSON = 10 * DOCUMENT_BYTES


@dataclass(frozen=True, slots=True)
class History:
    """Records that belong to no case yet. Their files are in the store already."""

    frozen: bool | None = None
    revisions: list[Revision] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    papers: list[IssuedPaper] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)

    def give_to(self, case: Case) -> None:
        rows: list[Revision | Decision | IssuedPaper | Attachment]
        rows = [*self.revisions, *self.decisions, *self.papers, *self.attachments]
        for row in rows:
            row.case = case
            row.save()
        case.number = len(self.revisions)


def history_in(folder: Folder, move: Move) -> History:
    """Raises `InputError` if any of it is missing or damaged."""
    with _reading(MANIFEST):
        path = folder.path / MANIFEST
        listed = Manifest.model_validate_json(read_bytes(path, _LARGEST_JSON)) if path.is_file() else _unlisted(folder)
        history = History(listed.frozen)
    for number, revision in enumerate(listed.revisions, 1):
        with _reading(revision.path):
            data = _revision(folder, revision.path, move)
            history.revisions.append(Revision(number=number, data=data, **revision.columns()))
    numbered = {revision.number: revision for revision in history.revisions}
    for decision in listed.decisions:
        with _reading(decision.path):
            review = _json(folder, f"{decision.path}/review.json")
            Verdict(review["verdict"])
            file = store.put("review.pdf", folder.file(f"{decision.path}/review.pdf"))
            own = {"revision": numbered[decision.revision_number], "review": review, "file": file}
            history.decisions.append(Decision(**decision.columns("revision_number"), **own))
    for paper in listed.papers:
        with _reading(paper.path):
            own = {"revision": numbered[paper.revision_number], "file": store.put(PAPER_FILE, folder.file(paper.path))}
            history.papers.append(IssuedPaper(**paper.columns("revision_number"), **own))
    for attachment in listed.attachments:
        with _reading(attachment.path):
            source = folder.file(attachment.path)
            own = {"file": store.put(attachment.name, source), "size": source.stat().st_size}
            history.attachments.append(Attachment(**attachment.columns(), **own))
    return history


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except (ValidationError, ValueError, KeyError, TypeError, OSError, RecursionError):
        advice = "Ask for the record to be exported again. If it comes from a newer barnsite, update this one."
        raise refusal(name, f"This part of the record is missing or damaged. {advice}") from None


def _unlisted(folder: Folder) -> Manifest:
    """Release 0.1.0 wrote no manifest, so its revisions and attachments are known only by their files."""
    now, listed = timezone.now(), Manifest()
    while (folder.path / (name := f"revisions/{len(listed.revisions) + 1}.json")).is_file():
        note = "From the imported record, which gives no day or author"
        listed.revisions.append(ListedRevision(path=name, note=note, verdict="", by="", saved_at=now))
    files = (file for file in (folder.path / "attachments").glob("*") if file.is_file())
    for file in sorted(files if listed.revisions else (), key=lambda file: file.name.partition(" ")[0].zfill(9)):
        path, name = f"attachments/{file.name}", file.name.partition(" ")[2] or file.name
        listed.attachments.append(ListedAttachment(path=path, name=name, description="", by="", added_at=now))
    return listed


def _json(folder: Folder, name: str) -> Data:
    data = json.loads(read_bytes(folder.file(name), _LARGEST_JSON), parse_constant=int)
    if not isinstance(data, dict):
        raise TypeError(name)
    json.dumps(data, ensure_ascii=False).encode()  # a lone surrogate could never be shown
    return data


def _revision(folder: Folder, name: str, move: Move) -> Data:
    """An earlier revision may hold answers that cannot be read, so it is checked only for its shape."""
    data = {key: value for key, value in _json(folder, name).items() if key != "format"}
    if not _has_shape(data, {**schema_at("application", ()), "x-kind": "block"}):
        raise ValueError(name)
    site = data.get("site")
    for key, layer in site.items() if isinstance(site, dict) else ():
        if isinstance(layer, dict) and "file" in layer:
            from_the_top = posixpath.normpath(posixpath.join(Path(name).parent.as_posix(), layer["file"]))
            data = with_value(data, ("site", key, "file"), from_the_top)
    return {"format": Application.FORMAT} | with_layers_moved(data, folder, move)


def _has_shape(value: object, schema: Schema) -> bool:
    """Whether blocks and their lists are as the forms hold them. Text in place of one would name a file."""
    kind, inner = schema["x-kind"], schema.get("items") or schema.get("additionalProperties")
    holds_blocks = isinstance(inner, dict) and inner.get("x-kind") == "block"
    if not (kind in ("block", "animals") or holds_blocks):
        return True
    if isinstance(value, str):
        return is_none(value)
    if kind == "list":
        return isinstance(value, list) and all(_has_shape(item, schema["items"]) for item in value)
    if not isinstance(value, dict):
        return False
    if kind == "block":
        keys = keys_in("application", schema)
        return all(key in keys and _has_shape(item, keys[key]) for key, item in value.items() if key != "format")
    return kind == "animals" or all(_has_shape(item, schema["additionalProperties"]) for item in value.values())
