"""A line of the cover list."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum

from barnsite.reports.papers.tree import Block, Tone


class PartStatus(StrEnum):
    MISSING = "Missing"
    UNFINISHED = "Unfinished"
    UNSIGNED = "Awaiting a signature"
    PRESENT = "Present"
    NOT_NEEDED = "Not needed"

    @property
    def tone(self) -> Tone:
        return _TONES[self]


_TONES: dict[PartStatus, Tone] = {
    PartStatus.MISSING: "bad",
    PartStatus.UNFINISHED: "open",
    PartStatus.UNSIGNED: "open",
    PartStatus.PRESENT: "good",
    PartStatus.NOT_NEEDED: "quiet",
}


@dataclass(frozen=True, slots=True)
class Entry:
    """One part of the application. Its pages are barnsite's own, or those of attached files, or there are none."""

    id: str
    title: str
    status: PartStatus
    remark: str = ""
    pages: Callable[[], Iterable[Block]] | None = None
    """Writes all of it but its title. A map is drawn only when this is called."""
    editable: bool = False
    """Whether it also comes as a Word file."""
    files: tuple[int, ...] = ()
    """The positions of the attachments that hold it."""
