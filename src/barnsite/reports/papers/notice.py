"""The notice to adjacent owners, with the content of Appendix C: one letter an owner, and a map where there is one."""

from collections.abc import Iterator

from barnsite.core.words import counted, listed, long_date, number
from barnsite.reports.papers.appeal import who_may_appeal
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.letters import Sender, apart, dated, deadline_points, decision_day, senders, under
from barnsite.reports.papers.mailing_list import Addressee, addressees
from barnsite.reports.papers.outgoing import Outgoing
from barnsite.reports.papers.proposal import proposal, stated_units
from barnsite.reports.papers.tree import Aside, Blank, Block, Facts, Paper, Paragraph, Strong, Text
from barnsite.siting.case.deadline import Deadline

_PARCELS_NAMED = 4


def paper(dossier: Dossier) -> Paper:
    return outgoing(dossier).draft


def outgoing(dossier: Dossier) -> Outgoing:
    owners, everyone, map_page = addressees(dossier), senders(dossier), _map_page(dossier)
    bodies = [(sender, [*_body(sender, has_map=bool(map_page)), *map_page]) for sender in everyone]
    letters = ([*_opening(sender, owner), *body] for sender, body in bodies for owner in owners or [Addressee()])
    points = [*_owner_points(dossier, owners), *_size_points(dossier), *(p for each in everyone for p in _points(each))]
    return Outgoing.of(f"Notice to adjacent owners: {dossier.review.title}", dossier.stamp, apart(letters), points)


def _map_page(dossier: Dossier) -> list[Block]:
    if not (dossier.site and (dossier.site.footprints or dossier.site.holding)):
        return []
    from barnsite.reports.papers.notice_map import map_page

    return map_page(dossier, dossier.site)


def _opening(sender: Sender, owner: Addressee) -> Iterator[Block]:
    ids = owner.parcel_ids
    parcels = (
        f"parcel{'s' * (len(ids) > 1)} {', '.join(ids)}" if len(ids) <= _PARCELS_NAMED else counted(len(ids), "parcel")
    )
    name = owner.shown_name or Blank("adjacent owner's name", 40, "adjacent_owners")
    yield sender.letterhead("Notice to adjacent owners")
    yield from sender.heading(sender.day_of("neighbors_notified"), name, owner.address)
    yield Paragraph(
        (
            "You own land" + f" ({parcels})" * bool(ids) + " next to a livestock facility that has applied to ",
            (sender.in_a_sentence, " for approval. You may read the application and comment on it."),
        )
    )


def _body(sender: Sender, *, has_map: bool) -> Iterator[Block]:
    application, notice = sender.dossier.application, sender.notice
    comments_due = long_date(notice.comments_due_on) if notice.comments_due_on else ""
    hearing = sender.hearing_as_of(sender.day_of("neighbors_notified"))
    yield Facts(
        [
            ("Applicant", sender.applicant),
            ("Location of the facility", (sender.location, " (see the map on the next page)" * has_map)),
            ("Size applied for", _size(sender.dossier)),
            *proposal(application),
            ("Notice of completeness", dated(sender.day_of("declared_complete"), "date of completeness")),
            ("Read the application at", notice.inspect_at or sender.address),
            ("Send comments to", sender.address),
            ("Comments are due by", comments_due or Blank("last day for comments", 26, "notices")),
            ("Hearing", hearing or "One may be held. Ask us whether and when."),
        ]
    )
    yield Paragraph(
        (
            Strong("The decision. "),
            ("It is normally due within ", sender.period("decision_days"), " after the notice of completeness."),
            decision_day(_deadline(sender)),
            " Approval must be granted if the application credibly shows that the facility meets the siting "
            "standards, unless the record holds clear and convincing information that it does not",
            (under("ATCP 51.34"), "."),
        )
    )
    yield Paragraph((Strong("Appeal. "), who_may_appeal(sender)))
    yield Paragraph(Aside("This notice gives the content of ch. ATCP 51, Appendix C, Wis. Adm. Code, in other words."))
    yield sender.signature()


def _deadline(sender: Sender) -> Deadline | None:
    return sender.deadline("decision", sender.day_of("neighbors_notified"))


def _size(dossier: Dossier) -> Text:
    stated, counted_units = stated_units(dossier.application), dossier.review.figures["animal_units"]
    if stated is not None:
        return f"{number(stated, 4)} animal units"
    if counted_units is None:
        return Blank("number of animal units", 26, "herd"), " animal units"
    return f"{'About ' * _count_is_recalled(dossier)}{number(counted_units, 4)} animal units"


def _count_is_recalled(dossier: Dossier) -> bool:
    return any(highlight.provisional for highlight in dossier.review.highlighted("animal_units"))


def _size_points(dossier: Dossier) -> Iterator[str]:
    stated, units = stated_units(dossier.application), dossier.review.figures["animal_units"]
    if stated is None and units is not None and _count_is_recalled(dossier):
        yield "The count of animal units rests on a recalled factor. Compare it with the applicant's worksheet 1."
    elif stated is not None and units is not None and abs(stated - units) >= 1:
        yield f"The notice gives the {number(stated, 4)} animal units applied for, not the herd's {number(units, 4)}."


def _owner_points(dossier: Dossier, owners: list[Addressee]) -> Iterator[str]:
    if unaddressed := [owner.shown_name for owner in owners if owner.shown_name and not owner.address]:
        yield f"No address is known for {listed(unaddressed)}. Take it from the tax roll for the envelope."
    if any(owner.parcel_ids for owner in owners):
        yield "The owners come from a parcel layer, which can be out of date. Check them against the tax roll."


def _points(sender: Sender) -> Iterator[str]:
    mailed, due_on, deadline = sender.day_of("neighbors_notified"), sender.notice.comments_due_on, _deadline(sender)
    if mailed and due_on and due_on <= mailed:
        yield f"Comments are due by {long_date(due_on)}, which leaves the owners no time after this mailing."
    elif due_on and deadline and deadline.day and due_on > deadline.day:
        yield f"Comments are due by {long_date(due_on)}, which is after the decision is due."
    if mailed and (declared := sender.day_of("declared_complete")) and mailed < declared:
        yield "This mailing comes before the notice of completeness, so it does not count."
    yield from sender.hearing_points(mailed)
    yield from deadline_points("The day for the decision", deadline)
