"""Whom the notice goes to: the adjacent owners of the parcel layer, and any that the file names."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from barnsite.core.errors import refusal
from barnsite.core.words import counted, fold, listed
from barnsite.geo.mentions import layer_named
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.letters import Sender, due, from_each, under
from barnsite.reports.papers.parts import doubts, or_blank
from barnsite.reports.papers.tree import Aside, Blank, Block, Callout, Column, Paper, Paragraph, Table, Text
from barnsite.reports.workbook import SheetColumn, Tab
from barnsite.siting.documents.application import Application

_NOBODY = (
    "The application names no adjacent owner. Add "
    + layer_named("parcels")
    + ", or list the owners under "
    + Application.mention("adjacent_owners")
    + "."
)


@dataclass(frozen=True, slots=True)
class Addressee:
    name: str = ""
    address: str = ""
    parcel_ids: tuple[str, ...] = ()
    adjacent: str = "named in the file"
    other_addresses: tuple[str, ...] = ()

    @property
    def shown_name(self) -> str:
        """How a letter is addressed, also where the parcel layer withholds the name."""
        return self.name or (f"Owner of parcel {self.parcel_ids[0]}" if self.parcel_ids else "")


def addressees(dossier: Dossier) -> list[Addressee]:
    """One for each owner. An address that the file gives replaces the layer's for an owner of the same name."""
    found = list(_from_the_layer(dossier))
    for contact in dossier.application.adjacent_owners:
        same = [at for at, known in enumerate(found) if contact.name and fold(known.shown_name) == fold(contact.name)]
        if same:
            found[same[0]] = replace(found[same[0]], address=contact.address or found[same[0]].address)
        else:
            found.append(Addressee(contact.name, contact.address))
    return found


def _from_the_layer(dossier: Dossier) -> Iterator[Addressee]:
    site, layers = dossier.site, dossier.application.site
    if site and site.holding and layers and layers.parcels:
        from barnsite.reports.papers.adjacent import adjacent_owners

        for owner in adjacent_owners(site, site.holding, float(layers.parcels.sliver_ft)):
            how = "touches" if owner.touches else "across a road or stream"
            yield Addressee(owner.name, next(iter(owner.addresses), ""), owner.parcel_ids, how, owner.addresses[1:])


def tab(dossier: Dossier) -> Tab:
    if not (found := addressees(dossier)):
        raise refusal(dossier.loaded.source.name, _NOBODY)
    widths = {"Owner": 34, "Address": 48, "Parcels": 30, "Adjacent": 24, "Other addresses": 30, "Source": 50}
    rows = [
        (a.name, a.address, "; ".join(a.parcel_ids), a.adjacent, "; ".join(a.other_addresses), dossier.stamp)
        for a in found
    ]
    return Tab("Adjacent owners", [SheetColumn(*column) for column in widths.items()], rows)


def paper(dossier: Dossier) -> Paper:
    found = addressees(dossier)
    blocks = from_each(dossier, lambda sender: _list(sender, found))
    return Paper(f"Mailing list: {dossier.review.title}", blocks, dossier.stamp)


def _list(sender: Sender, found: list[Addressee]) -> Iterator[Block]:
    dossier, deadline = sender.dossier, sender.deadline("neighbor_notice")
    when = ("by ", due(deadline)) if deadline else ("within ", sender.period("neighbor_notice_days"), " after it")
    yield sender.letterhead("Mailing list of adjacent owners")
    yield Paragraph(
        (
            f"Once the applicant has notice that the application for {dossier.review.title} is complete, ",
            ("send a notice by first class mail to each of these owners ", when, under("ATCP 51.30(6)"), "."),
        )
    )
    if not found:
        yield Callout("open", "Fill in the owners", _NOBODY)
    columns = [
        Column("No.", 6),
        Column("Owner", 27),
        Column("Address", 35),
        Column("Parcels", 18),
        Column("Adjacent", 17),
    ]
    yield Table(columns, [_row(*entry) for entry in enumerate(found or [Addressee(adjacent="")] * 8, 1)])
    yield from _method(dossier)
    mailed, to = (
        or_blank(sender.day_of("neighbors_notified"), "date"),
        f" ({counted(len(found), 'letter')})" * bool(found),
    )
    yield Paragraph(("I mailed the notice to each owner listed here", to, " on ", mailed, "."), introduces=True)
    yield sender.signature()
    yield from doubts(deadline.rests_on if deadline else [dossier.farm.law.number("neighbor_notice_days")])


def _method(dossier: Dossier) -> Iterator[Block]:
    if (site := dossier.site) and site.holding:
        from barnsite.reports.papers.adjacent import facility_parcels

        ids = dict.fromkeys(parcel.id for parcel in facility_parcels(site, site.holding))
        yield Paragraph(
            (
                f"The facility is on parcel{'s' * (len(ids) > 1)} {listed(ids)}. Another is adjacent if it touches ",
                ("that land, or if only a river, a stream or a right-of-way lies between", under("ATCP 51.01(1)")),
                ". The land of the facility's own owner is left out. A parcel layer can be out of date, so check the "
                "names against the tax roll.",
            )
        )


def _row(number: int, addressee: Addressee) -> tuple[Text, ...]:
    others = (Aside(f"\nAlso on record: {address}") for address in addressee.other_addresses)
    return (
        str(number),
        addressee.name or Blank("name, from the tax roll", 24),
        (addressee.address or Blank("address", 30), *others),
        "\n".join(addressee.parcel_ids),
        addressee.adjacent,
    )
