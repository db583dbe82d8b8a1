"""Which papers there are, and the one way to their bytes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from importlib import import_module
from typing import TYPE_CHECKING

from barnsite.core.errors import InputError, Problem, refusal
from barnsite.core.words import listed

if TYPE_CHECKING:
    from barnsite.core.findings import Finding
    from barnsite.core.schema import Document
    from barnsite.files.documents.validating import Loaded
    from barnsite.geo.site import Site
    from barnsite.reports.papers.outgoing import Outgoing
    from barnsite.reports.papers.tree import Paper

_EDITABLE = ("pdf", "docx")


@dataclass(frozen=True, slots=True)
class Kind:
    """A paper. The module of its name builds it with `paper(dossier)` and, as a table, with `tab(dossier)`."""

    name: str
    title: str
    documents: tuple[str, ...]
    formats: tuple[str, ...] = ("pdf",)
    goes_out: bool = False
    """Whether it is mailed. Its module then has `outgoing(dossier)`, which keeps the clerk's sheet apart."""


KINDS = {
    kind.name: kind
    for kind in (
        Kind("review", "Review", ("application", "ordinance", "contract")),
        Kind("worksheets", "Companion to worksheets 1 to 5", ("application",)),
        Kind("packet", "Application packet", ("application",), (*_EDITABLE, "zip")),
        Kind("consent", "Consent letters to owners of spreading land", ("application",), _EDITABLE),
        Kind("completeness", "Letter of completeness or deficiency", ("application",), _EDITABLE, goes_out=True),
        Kind("notice", "Notice to adjacent owners", ("application",), _EDITABLE, goes_out=True),
        Kind("mailing-list", "Mailing list of adjacent owners", ("application",), (*_EDITABLE, "xlsx", "csv")),
        Kind("public", "Web page for neighbors", ("application",), ("html",)),
        Kind("brief", "Brief for the board", ("application",)),
        Kind("decision", "Draft findings of fact and decision", ("application",), _EDITABLE),
        Kind("appeal", "Notice of appeal rights", ("application",), _EDITABLE, goes_out=True),
        Kind("contract", "Contract", ("contract",), _EDITABLE),
        Kind("payments", "Payment record", ("contract",)),
        Kind("reimbursement", "Reimbursement request", ("contract",), _EDITABLE),
    )
}


def kinds_for(document: "Document") -> list[Kind]:
    return [kind for kind in KINDS.values() if document.FORMAT in (f"barnsite-{name}/1" for name in kind.documents)]


def render(
    loaded: "Loaded",
    as_of: date,
    name: str = "review",
    file_format: str = "pdf",
    *,
    authority: str | None = None,
    site: "Site | None" = None,
    further: Sequence["Finding"] = (),
) -> bytes:
    """One paper. `authority` picks one of several ordinances, and `site` saves reading the map layers again.

    `further` are findings that the document alone does not show.
    """
    from barnsite.reports.papers.dossier import Dossier

    _check(loaded, KINDS[name], file_format)
    dossier = Dossier.of(loaded, as_of, site, authority)
    if further:
        dossier = replace(dossier, review=dossier.review.adding(further))
    if name == "packet":  # by name, since these two packages stand on this one
        packet: bytes = import_module("barnsite.reports.packet.whole").packet_bytes(dossier, file_format)
        return packet
    if file_format == "html":
        page: bytes = import_module(f"barnsite.reports.{name}.page").html_bytes(dossier)
        return page
    module = import_module(f"{__package__}.{name.replace('-', '_')}")
    if file_format in _EDITABLE:
        return _typeset(module.paper(dossier), as_of, file_format)
    from barnsite.reports.mail_merge import sheet_bytes

    return sheet_bytes(module.tab(dossier), file_format)


def render_final(
    loaded: "Loaded", as_of: date, name: str, file_format: str, *, authority: str | None = None
) -> tuple[bytes, Sequence[str]]:
    """A letter as it goes out, and the points of the clerk's sheet. It is refused while it has a blank."""
    from barnsite.reports.papers.dossier import Dossier

    _check(loaded, KINDS[name], file_format)
    if not KINDS[name].goes_out:
        names = listed([kind.name for kind in KINDS.values() if kind.goes_out], "or")
        raise refusal("", f"Only a paper that is mailed has a final form: {names}.")
    outgoing: Outgoing = import_module(f"{__package__}.{name}").outgoing(Dossier.of(loaded, as_of, None, authority))
    if blanks := outgoing.blanks:
        reasons = (f"The paper still has a blank: {b.prompt}. Give it under {b.key or 'events'}." for b in blanks)
        raise InputError(Problem(loaded.source.name, reason) for reason in reasons)
    return _typeset(outgoing.paper, as_of, file_format), outgoing.points


def _typeset(paper: "Paper", as_of: date, file_format: str) -> bytes:
    if file_format == "pdf":
        from barnsite.reports.papers.pdf import pdf_bytes

        return pdf_bytes(paper, as_of)
    from barnsite.reports.papers.word import word_bytes

    return word_bytes(paper, as_of)


def _check(loaded: "Loaded", kind: Kind, file_format: str) -> None:
    offered = kinds_for(loaded.document)
    if offered and kind not in offered:
        names = listed([other.name for other in offered], "or")
        raise refusal(loaded.source.name, f"This kind of file has no {kind.name} paper. Use {names}.")
    if file_format not in kind.formats:
        endings = listed([f".{ending}" for ending in kind.formats], "or")
        raise refusal("", f"The {kind.name} paper comes as {endings}. End the file's name with that.")
