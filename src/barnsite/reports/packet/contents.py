"""Every part that this application needs, in the order of the state's form, and how each stands."""

from collections.abc import Iterator
from dataclasses import replace

from barnsite.core.facts import Unknown, known_or
from barnsite.core.findings import Finding, Outcome, Topic
from barnsite.core.words import counted, listed
from barnsite.law.citations import is_within
from barnsite.reports.packet import form, maps, plans
from barnsite.reports.packet.attachments import file_name
from barnsite.reports.packet.entries import Entry, PartStatus
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.parts import findings_table
from barnsite.reports.papers.questions import Questions
from barnsite.reports.papers.tree import Aside, Heading, Items, Paragraph, blanks_in
from barnsite.reports.papers.worksheets import WORKSHEETS, WorksheetPage
from barnsite.siting.documents.facility import Wpdes
from barnsite.siting.documents.odor import OdorSource
from barnsite.siting.documents.packet import PARTS

_ENGINEER = "an engineer or a certified practitioner"
_SIGNERS = {
    "form": "the applicant",
    "worksheet_3": "the operator and the nutrient management planner",
    "checklist": "the operator and the nutrient management planner",
    "worksheet_4": _ENGINEER,
    "worksheet_5": f"the applicant and {_ENGINEER}",
}
_SMALL_WITH_LAND = "ATCP 51.16(1)(c)"
_LIFTED_BY = {
    "odor_spreadsheet": ("ATCP 51.14(2)",),
    "odor_approval": ("ATCP 51.14(2)",),
    "worksheet_3": ("ATCP 51.16(4)",),
    "checklist": ("ATCP 51.16(4)", _SMALL_WITH_LAND),
    "spreading_map": ("ATCP 51.16(4)",),
    "worksheet_4": ("ATCP 51.18(7)",),
    "drawings": ("ATCP 51.18(7)",),
    "closure_plan": ("ATCP 51.18(7)",),
    "worksheet_5": ("ATCP 51.20(10)",),
}
"""The exemptions under which a part is not needed."""
_COPY_THESE = "This is not the state's worksheet. Copy these figures onto it. Its lines may be in another order."


def contents_of(dossier: Dossier) -> list[Entry]:
    parts = [_as_attached(dossier, entry) for entry in _parts(dossier)]
    parts = [entry for entry in parts if entry.status is not PartStatus.NOT_NEEDED or entry.remark]
    signed = _as_attached(dossier, _to_be_signed(dossier, "form", "the answers and the figures"))
    others = (
        Entry(f"other_{position}", attachment.title or file_name(attachment), PartStatus.PRESENT, files=(position,))
        for position, attachment in enumerate(dossier.application.packet.attachments)
        if not attachment.holds
    )
    return [signed, form.entry(dossier, [signed, *parts]), *parts, *others]


def _parts(dossier: Dossier) -> Iterator[Entry]:
    farm, odor = dossier.farm, dossier.application.odor
    first, second, third, fourth, fifth = (_figures(dossier, sheet) for sheet in WORKSHEETS)
    yield from (maps.area_map(dossier), maps.site_map(dossier), *plans.entries(dossier), first, second)
    is_stated = any(not isinstance(each.spreadsheet_score, Unknown) for each in (odor, *odor.clusters))
    yield _to_be_attached("odor_spreadsheet", "The odor score is taken from it." * is_stated)
    sources = [structure.odor for structure in farm.structures if isinstance(structure.odor, OdorSource)]
    unlisted = [other.id for source in sources for other in source.other_practices if other.preapproved is not False]
    yield _to_be_attached("odor_approval", f"It is needed for {listed(dict.fromkeys(unlisted))}." * bool(unlisted))
    yield from (third, _to_be_signed(dossier, "worksheet_3"))
    yield _to_be_attached("checklist", "A qualified planner fills it in, and signs it with the operator.")
    yield from (maps.spreading_map(dossier), fourth, _to_be_signed(dossier, "worksheet_4"))
    yield from _engineering(dossier)
    yield from (fifth, _to_be_signed(dossier, "worksheet_5"))
    permit = dossier.application.facility.wpdes
    is_relied_on = isinstance(permit, Wpdes) and permit.copy_attached is not False
    yield _to_be_attached(
        "wpdes_permit", "Without it, the permit does not exempt the facility from anything." * is_relied_on
    )


def _engineering(dossier: Dossier) -> Iterator[Entry]:
    storage = dossier.farm.of_kind("waste_storage")
    built = [each.name for each in storage if each.status in ("new", "altered")]
    undecided = [each.name for each in storage if isinstance(each.status, Unknown)]
    reasons = [f"They are needed for {listed(built)}."] * bool(built)
    reasons += [f"They are needed if {listed(undecided, 'or')} is new or substantially altered."] * bool(undecided)
    yield _to_be_attached("drawings", " ".join(reasons))
    closing = [each.name for each in storage if each.status == "closing"]
    yield _to_be_attached("closure_plan", f"It is needed for {listed(closing)}." * bool(closing))


def _to_be_attached(part: str, why_needed: str) -> Entry:
    """A part that only somebody else can write. Without a reason to need it, it is listed only if it is attached."""
    return Entry(part, PARTS[part], PartStatus.MISSING if why_needed else PartStatus.NOT_NEEDED, why_needed)


def _to_be_signed(dossier: Dossier, part: str, what: str = "the figures") -> Entry:
    remark = f"It is not bound in yet. Copy {what} onto it, have {_signers(dossier, part)} sign it, and attach it."
    return Entry(part, PARTS[part], PartStatus.UNSIGNED, remark)


def _signers(dossier: Dossier, part: str) -> str:
    needs_no_planner = part == "worksheet_3" and _exemption(dossier, _SMALL_WITH_LAND)
    return "the operator" if needs_no_planner else _SIGNERS[part]


def _exemption(dossier: Dossier, *cites: str) -> Finding | None:
    exempt = (f for f in dossier.review.findings if f.outcome is Outcome.EXEMPT and f.subject is None)
    return next((finding for finding in exempt if any(is_within(finding.cite, cite) for cite in cites)), None)


def _as_attached(dossier: Dossier, entry: Entry) -> Entry:
    """An attached file takes the place of barnsite's pages. Without one, an exemption may lift the part."""
    attachments = dossier.application.packet.attachments
    if files := tuple(position for position, each in enumerate(attachments) if entry.id in each.holds):
        names = listed(attachments[position].title or file_name(attachments[position]) for position in files)
        answers = {known_or(attachments[position].signed, None) for position in files}
        if entry.id not in _SIGNERS or answers == {True}:
            remark = f"Attached{', and said to be signed' * (entry.id in _SIGNERS)}: {names}."
            return Entry(entry.id, entry.title, PartStatus.PRESENT, remark, files=files)
        doubt = "It is not yet signed" if False in answers else "Nobody has said that it is signed"
        remark = f"Attached: {names}. {doubt} by {_signers(dossier, entry.id)}."
        return Entry(entry.id, entry.title, PartStatus.UNSIGNED, remark, files=files)
    lifted = _exemption(dossier, *_LIFTED_BY.get(entry.id, ()))
    if lifted and entry.remark and not entry.pages:
        remark = f"The facility is exempt under s. {lifted.cite}" + ", provisionally" * lifted.provisional + "."
        return replace(entry, status=PartStatus.NOT_NEEDED, remark=remark)
    return entry


def _figures(dossier: Dossier, sheet: WorksheetPage) -> Entry:
    findings, blocks = sheet.findings(dossier.review), list(sheet.blocks(dossier))
    needs = list(dict.fromkeys(need for finding in findings for need in finding.needs))
    blanks = len(list(blanks_in(blocks)))
    remarks = [f"The review still needs {counted(len(needs), 'answer')} here."] * bool(needs)
    remarks += [f"{counted(blanks, 'line is', 'lines are')} left blank."] * bool(blanks)
    failures = sum(finding.outcome is Outcome.FAILS for finding in findings)
    remarks += [f"{counted(failures, 'finding fails', 'findings fail')} here."] * bool(failures)
    blocks = [Paragraph(Aside(_COPY_THESE)), *(replace(b, level=1) if isinstance(b, Heading) else b for b in blocks)]
    met = [f for f in form.unsigned(findings) if f.settled and f.outcome is Outcome.MEETS and f.topic is not Topic.SIZE]
    blocks += [Heading("The standards that these figures meet"), findings_table(met)] if met else []
    if needs:
        questions = Questions(dossier.application)
        blocks += [Heading("Still to be answered"), Items([(questions.about(need), need.label) for need in needs])]
    title = f"Figures for worksheet {sheet.number}: {sheet.subject}"
    status = PartStatus.UNFINISHED if needs else PartStatus.PRESENT
    return Entry(f"figures_{sheet.number}", title, status, " ".join(remarks), lambda: blocks)
