"""The answers to the state's main form, in the order in which its questions are recalled."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from barnsite.core.facts import Unknown
from barnsite.core.findings import Evidence, Finding, Outcome, Topic
from barnsite.core.words import counted, number, upper_first
from barnsite.law.entries import link
from barnsite.reports.packet import facility
from barnsite.reports.packet.entries import Entry, PartStatus
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.parts import (
    bases_of,
    doubts,
    findings_table,
    joined,
    or_blank,
    result_on,
    size_applied_for,
)
from barnsite.reports.papers.tree import (
    Aside,
    Blank,
    Block,
    Callout,
    Column,
    Facts,
    Heading,
    Link,
    Paragraph,
    Table,
    Text,
    blanks_in,
)
from barnsite.reports.papers.worksheets import nearest
from barnsite.siting.documents.distances import Target
from barnsite.siting.documents.structure import Structure

_FORM = "ATCP 51 App. A"
_SETBACKS: dict[Target, str] = {
    "property_line": "Property line",
    "road": "Road right-of-way",
    "private_well": "Private well",
    "community_well": "Community well",
}
_OTHER_LAWS = (
    "Read the form's notice of other laws, and acknowledge it there. This application does not cover building, "
    "electrical, plumbing, shoreland, floodplain, erosion or stormwater permits."
)
_ENCLOSED = {
    PartStatus.PRESENT: "It is in the packet.",
    PartStatus.UNFINISHED: "It is in the packet, and is not finished.",
    PartStatus.MISSING: "It is missing from the packet.",
    PartStatus.NOT_NEEDED: "None is included. It is optional.",
}


def entry(dossier: Dossier, parts: Sequence[Entry]) -> Entry:
    """Its blanks hold up nothing once the state's own form is signed and attached."""
    statuses = {part.id: part.status for part in parts}
    answers = Facts(list(_answers(dossier, statuses)))
    blanks = len(list(blanks_in(answers)))
    remark = f"{counted(blanks, 'answer is', 'answers are')} left blank. " * bool(blanks)
    return Entry(
        "answers",
        "Answers for the state's form",
        PartStatus.UNFINISHED if blanks and statuses["form"] is not PartStatus.PRESENT else PartStatus.PRESENT,
        remark + "The form's questions are model-recalled.",
        lambda: [_warning(), answers, *_structures(dossier), *_setbacks(dossier)],
        editable=True,
    )


def _warning() -> Callout:
    text = (
        "Copy these answers onto the form in ",
        Link("ch. ATCP 51, Appendix A", link(_FORM)),
        ", sign it, and file that. barnsite has not seen the printed form. Its questions and their numbers are "
        "model-recalled, so go by the form's own wording.",
    )
    return Callout("open", "This is not the state's form", text)


def _answers(dossier: Dossier, statuses: Mapping[str, PartStatus]) -> Iterator[tuple[str, Text]]:
    application = dossier.application
    applicant, packet = application.applicant, application.packet
    ways = filter(None, [applicant.title, or_blank(applicant.phone, "telephone"), applicant.email])
    yield "1. Legal name", or_blank(applicant.name, "applicant's legal name", 44)
    yield "2. Kind of business", or_blank(packet.entity, "individual, partnership, corporation or LLC", 44)
    yield "3. Other names", _or_none(packet.other_names, "other names, or none")
    yield "4. Contact", joined(ways, "\n")
    yield "5. Address", or_blank(applicant.address, "mailing address", 44)
    yield "6. Owners or officers", or_blank(packet.owners, "names, titles and addresses", 44)
    yield "7. Description", joined(filter(None, [_project(dossier), packet.description]), "\n")
    yield "7. Premises ID", _or_none(packet.premises_id, "number under ch. ATCP 17")
    yield "7. Location", facility.location(dossier)
    yield "8. Total animal units", size_applied_for(dossier.review, None)
    yield "9. Area map", _ENCLOSED[statuses["area_map"]]
    yield "10. Site map", _ENCLOSED[statuses["site_map"]]
    yield "11. Setbacks", ("The applicant must certify that they are met. ", _setback_result(dossier))
    yield "12. Training plan", _ENCLOSED[statuses["training_plan"]]
    yield "13. Incident response plan", _ENCLOSED[statuses["incident_plan"]]
    yield "14. Odor management plan", _ENCLOSED[statuses["odor_plan"]]
    yield "15. Other laws", _OTHER_LAWS
    yield "16. Worksheets", "The figures for worksheets 1 to 5 are in the packet."
    yield "Signature", "The applicant signs and dates the state's form."


def _or_none(fact: object, prompt: str) -> Text:
    return fact if isinstance(fact, str) else Blank(prompt, 44) if isinstance(fact, Unknown) else "None"


def _project(dossier: Dossier) -> Text:
    kind, name = dossier.farm.kind, dossier.application.name
    what = Blank("new or expanded", 18) if isinstance(kind, Unknown) else upper_first(kind)
    return what, " livestock facility", "" if isinstance(name, Unknown) else f": {name}", "\n", facility.herd(dossier)


def _structures(dossier: Dossier) -> Iterator[Block]:
    yield Heading("For question 7: the structures")
    rows = [
        (
            each.id,
            facility.kind_of(each),
            facility.status_of(each),
            "" if isinstance(area := each.top_area_sqft, Unknown) else number(area, 0),
        )
        for each in dossier.farm.structures
    ]
    columns = [Column("Structure", 3), Column("Kind", 3), Column("Status", 2.5), Column("Area, sq ft", 1.5, True)]
    yield Table(columns, rows) if rows else Paragraph("The application lists none.")


def unsigned(findings: Sequence[Finding]) -> list[Finding]:
    """Those that are worth printing before anyone has signed: none that passes on a certification alone."""
    return [f.but(advice=()) for f in findings if not (f.outcome.ok and f.evidence is Evidence.CERTIFIED)]


def _on_location(dossier: Dossier) -> list[Finding]:
    return [finding for finding in dossier.review.findings if finding.topic is Topic.LOCATION]


def _setback_result(dossier: Dossier) -> Text:
    if not _on_location(dossier):
        return ""
    return "barnsite's result: ", result_on(Topic.LOCATION, dossier.review.findings), "."


def _distance(structure: Structure, target: Target, missed_ft: Decimal | None) -> Text:
    """With no blank, since many a distance is not needed. The findings ask for those that are."""
    words = nearest(structure.distances_ft.to(target), missed_ft)
    return Aside("Not given") if isinstance(words, Blank) else words


def _setbacks(dossier: Dossier) -> Iterator[Block]:
    standing, findings = (
        [each for each in dossier.farm.structures if each.is_livestock_structure],
        _on_location(dossier),
    )
    if not (standing and findings):
        return
    yield Heading("For question 11: the setbacks")
    yield Paragraph("Each distance is the shortest from the structure's edge.", introduces=True)
    missed = {(finding.subject, short.target): short.needed_ft for finding in findings for short in finding.shortfalls}
    rows = [
        (each.id, *(_distance(each, target, missed.get((each.id, target))) for target in _SETBACKS))
        for each in standing
    ]
    yield Table([Column("Structure"), *map(Column, _SETBACKS.values())], rows)
    if telling := [
        each for each in unsigned(findings) if each.outcome is not Outcome.NOT_APPLICABLE or not each.settled
    ]:
        yield findings_table(list({(each.cite, each.subject, each.message): each for each in telling}.values()))
    yield from doubts(bases_of(findings))
