"""`record.json`: what a record's archive says of its files, so that another office can take the case in whole."""

from datetime import date
from typing import Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict

from barnsite.core.findings import Verdict

MANIFEST = "record.json"


class _Listed(BaseModel):
    """`path` is where the entry lies in the archive. The other keys are those of the office's own record of it."""

    model_config = ConfigDict(from_attributes=True, use_enum_values=True)

    path: str = ""

    def columns(self, *others: str) -> dict[str, object]:
        return self.model_dump(exclude={"path", *others})


class ListedRevision(_Listed):
    note: str
    verdict: Verdict | Literal["unreadable", ""]
    by: str
    saved_at: AwareDatetime


class ListedDecision(_Listed):
    revision_number: int = 0
    outcome: Literal["approved", "denied"]
    authority: str
    decided_on: date


class ListedPaper(_Listed):
    revision_number: int = 0
    title: str
    event: str
    authority: str
    dated: date
    accepted: list[str]
    by: str
    issued_at: AwareDatetime


class ListedAttachment(_Listed):
    name: str
    description: str
    by: str
    added_at: AwareDatetime
    removed_at: AwareDatetime | None = None
    removed_by: str = ""


class Manifest(BaseModel):
    format: Literal["barnsite-record/1"] = "barnsite-record/1"
    frozen: bool | None = None
    revisions: list[ListedRevision] = []
    """From the first to the last."""
    decisions: list[ListedDecision] = []
    papers: list[ListedPaper] = []
    attachments: list[ListedAttachment] = []
