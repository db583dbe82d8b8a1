"""A letter to each owner of spreading land, with a consent to sign and send back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from barnsite.core.facts import given, known_or
from barnsite.core.words import number
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.letters import apart, under
from barnsite.reports.papers.parts import joined, or_blank
from barnsite.reports.papers.tree import (
    Blank,
    Block,
    Column,
    Figure,
    Heading,
    Paper,
    Paragraph,
    Room,
    Signatures,
    Strong,
    Table,
    Text,
    Title,
)
from barnsite.siting.documents.spreading import owner_key
from barnsite.siting.waste.land import Tract, spreading_land
from barnsite.siting.waste.land_tables import acres_of


def paper(dossier: Dossier) -> Paper:
    """With no other owner's land listed, it is one letter to fill in by hand."""
    letters = (_letter(dossier, tracts) for tracts in list(_addressees(dossier)) or [[]])
    return Paper(f"Consent to spreading: {dossier.review.title}", apart(letters), dossier.stamp, letters=True)


def _addressees(dossier: Dossier) -> Iterator[list[Tract]]:
    """A field whose owner is not named gets a letter of its own, unless its consent is stated."""
    for tracts in spreading_land(dossier.application.nutrients).by_owner():
        if not tracts[0].owner:
            yield from ([tract] for tract in tracts if tract.consent is not True)
        elif not tracts[0].is_operators:
            yield tracts


def _address(dossier: Dossier, tract: Tract) -> str:
    """As it is typed, or else as the parcel layer has it, if that has only one for the owner."""
    if tract.listed_owner and tract.listed_owner.address:
        return tract.listed_owner.address
    cropland, key = dossier.site and dossier.site.cropland, owner_key(tract.owner)
    found = {field.mailing_address for field in cropland.fields if owner_key(field.owner) == key} if cropland else {""}
    return next(iter(found - {""})) if key and len(found - {""}) == 1 else ""


def _letter(dossier: Dossier, tracts: Sequence[Tract]) -> Iterator[Block]:
    application = dossier.application
    sender, farm = application.applicant, or_blank(application.name, "farm", 30)
    owner, address = (tracts[0].owner, _address(dossier, tracts[0])) if tracts else ("", "")
    ways = [or_blank(sender.address, "the farm's address", 40), *filter(None, [sender.phone, sender.email])]
    yield Title(
        "Consent to spreading manure",
        or_blank(sender.name or known_or(application.name, ""), "farm", 30),
        joined(ways, " · "),
    )
    yield Paragraph(Blank("date of mailing"))
    yield Paragraph((or_blank(owner, "owner's name", 40), "\n", or_blank(address, "address", 40)))
    yield Paragraph(
        (
            (farm, " is applying for local approval of a livestock facility. The application must show the land that "),
            ("is available for spreading its manure", under("ATCP 51.16(2)"), ". We ask your consent to list this "),
            "land of yours. Please mark your answer, sign, and send this letter back.",
        )
    )
    yield _fields(tracts)
    yield Heading("The owner's answer")
    choices = ("I own this land, and consent to the spreading of the farm's manure on it.", "I do not consent.")
    yield Room("Mark one. Write any conditions below, such as fields that are left out or a last year.", 2, choices)
    yield Signatures([owner or "Owner"])
    yield from _maps(dossier, tracts)


def _maps(dossier: Dossier, tracts: Sequence[Tract]) -> Iterator[Figure]:
    """An owner cannot know a field by the name that the farm gives it."""
    if not (tracts and dossier.site and dossier.measured and (fields := dossier.measured.fields)):
        return
    from barnsite.reports.maps.drawing import svg_of
    from barnsite.reports.maps.spreading import spreading_maps

    own = {(tract.mapped.id, tract.mapped.owner) for tract in tracts if tract.mapped}
    grounds = tuple(ground for ground in fields.grounds if (ground.field.id, ground.field.owner) in own)
    for map_ in spreading_maps(dossier.review.title, dossier.site, replace(fields, grounds=grounds)):
        yield Figure(svg_of(replace(map_, title="The fields that this letter lists")), map_.alt)


def _fields(tracts: Sequence[Tract]) -> Table:
    def acres(tract: Tract) -> Text:
        return or_blank(given(tract.acres, lambda known: number(known, 1)), "acres", 8)

    rows: list[tuple[Text, ...]] = [(tract.id, acres(tract)) for tract in tracts]
    whole = acres_of(tracts).exact
    totals = [(Strong("Total"), number(whole, 1))] if len(tracts) > 1 and isinstance(whole, Decimal) else []
    columns = [Column("Field", 60), Column("Acres that can take manure", 40, figures=True)]
    return Table(columns, rows or [(Blank("field", 30), Blank("acres", 8))], totals)
