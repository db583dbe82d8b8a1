"""The notice to adjacent owners, with the content of Appendix C: one letter an owner."""

from collections.abc import Iterator

from barnsite.core.words import counted
from barnsite.reports.papers.appeal import who_may_appeal
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.letters import Sender, apart, due, senders, under
from barnsite.reports.papers.mailing_list import Addressee, addressees
from barnsite.reports.papers.parts import animal_units, doubts, or_blank
from barnsite.reports.papers.proposal import proposal
from barnsite.reports.papers.tree import Aside, Block, Facts, Paper, Paragraph, Strong, Text
from barnsite.siting.documents.case import Contact

_PARCELS_NAMED = 4


def paper(dossier: Dossier) -> Paper:
    owners = addressees(dossier) or [Addressee()]
    bodies = [(sender, list(_body(sender))) for sender in senders(dossier)]
    letters = ([*_opening(sender, owner), *body] for sender, body in bodies for owner in owners)
    return Paper(f"Notice to adjacent owners: {dossier.review.title}", apart(letters), dossier.stamp, letters=True)


def _opening(sender: Sender, owner: Addressee) -> Iterator[Block]:
    ids = owner.parcel_ids
    parcels = (
        f"parcel{'s' * (len(ids) > 1)} {', '.join(ids)}" if len(ids) <= _PARCELS_NAMED else counted(len(ids), "parcel")
    )
    yield sender.letterhead("Notice to adjacent owners")
    yield from sender.heading(
        sender.day_of("neighbors_notified"), Contact.model_construct(name=owner.name, address=owner.address)
    )
    yield Paragraph(
        (
            "You own land" + f" ({parcels})" * bool(ids) + " next to a livestock facility that has applied to ",
            (sender.in_a_sentence, " for approval. You may read the application and comment on it."),
        )
    )


def _body(sender: Sender) -> Iterator[Block]:
    application, notice = sender.dossier.application, sender.notice
    office = or_blank(sender.contact.address, "address", 50)
    deadline = sender.deadline("decision", sender.day_of("neighbors_notified"))
    hearing: Text = notice.hearing or "One may be held. Ask us whether and when."
    yield Facts(
        [
            ("Applicant", or_blank(application.applicant.name, "name", 50)),
            ("Location of the facility", or_blank(application.location, "address or description", 50)),
            ("Size applied for", animal_units(sender.dossier.review)),
            *proposal(application),
            ("Notice of completeness", or_blank(sender.day_of("declared_complete"), "date")),
            ("Read the application at", notice.inspect_at or office),
            ("Send comments to", office),
            ("Comments are due by", or_blank(notice.comments_due_on, "date")),
            ("Hearing", hearing),
        ]
    )
    yield Paragraph(
        (
            Strong("The decision. "),
            ("It is normally due within ", sender.period("decision_days"), " after the notice of completeness"),
            (", and is now due by ", due(deadline)) if deadline else "",
            ". Approval must be granted if the application credibly shows that the facility meets the siting "
            "standards, unless the record holds clear and convincing information that it does not",
            (under("ATCP 51.34"), "."),
        )
    )
    yield Paragraph((Strong("Appeal. "), who_may_appeal(sender)))
    yield sender.signature()
    yield Paragraph(Aside("This notice gives the content of ch. ATCP 51, Appendix C, Wis. Adm. Code, in other words."))
    yield from doubts(deadline.rests_on if deadline else ())
