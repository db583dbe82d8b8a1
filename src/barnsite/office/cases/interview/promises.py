"""The questions on what the application will hold besides figures: permits, certifications, plans and a signature."""

from collections.abc import Iterator

from barnsite.core.schema import KeyPath
from barnsite.core.words import listed, upper_first
from barnsite.law.confirmations import entries
from barnsite.office.cases.interview.questions import Option, Pick, Prompt
from barnsite.office.cases.interview.worksheets import name_of, storage_in
from barnsite.office.cases.outdating import Outdating
from barnsite.office.forms.fields import NONE
from barnsite.office.paths import Data, items_at

_NOT_YET = "I don\N{RIGHT SINGLE QUOTATION MARK}t know yet"
_DUTIES: dict[str, tuple[str, ...]] = {
    "The farm complies with any shoreland, wetland and floodplain zoning, and its wells with the well codes.": (),
    "Livestock have no free access to surface water that keeps the banks from holding adequate cover.": (),
    "Near a lake or a stream, runoff is diverted from lots, manure storage, feed storage and manure piles.": (
        *("animal_lot", "waste_storage", "feed_storage", "manure_pile"),
    ),
    "Manure storage will not overflow.": ("waste_storage",),
    "No runoff from a lot reaches a sinkhole or another direct way to groundwater.": ("animal_lot",),
    "A new or altered lot complies with NRCS standard 635.": ("animal_lot",),
    "No significant leachate or polluted runoff from feed storage reaches surface water or groundwater.": (
        "feed_storage",
    ),
    "Storage for wet feed diverts runoff and collects leachate where the rule says so. A new one also keeps its floor "
    "clear of groundwater and bedrock and, if large, has a drain system beneath it.": ("feed_storage",),
}
"""What the signature certifies, each with the kinds of structure that it concerns, if not every farm."""
_CERTIFIERS = {"engineer": "a professional engineer", "practitioner": "a certified engineering practitioner"}


def questions(data: Data) -> Iterator[Prompt]:
    yield _wpdes()
    yield _signature(data)
    yield _checklist()
    yield from _storage_certifications(data)
    yield _plans()


def _wpdes() -> Pick:
    path = ("facility", "wpdes")
    return Pick(
        id="wpdes",
        title="DNR's permit",
        ask="Does the farm hold a WPDES permit?",
        lead="That is DNR's permit for a large farm, or CAFO. One that is only applied for does not count.",
        paths=(path,),
        options={"no": Option("No", {path: NONE}), "yes": Option("Yes", {path: {}})},
    )


def _signature(data: Data) -> Pick:
    path = ("certified",)
    signature = "Your signature, which certifies that the farm meets the siting standards."
    return Pick(
        id="signature",
        title="Your certification",
        lead="By signing the application, you certify that the farm meets the siting standards. That includes these:",
        points=_duties(data),
        ask="Are all of these true, so that you will sign?",
        paths=(path,),
        options={
            "yes": Option("Yes, and I will sign", {path: True}, promise=signature),
            "no": Option("No, or I am not sure of each", {path: False}, "You are then asked about each.", signature),
        },
        skip="",
    )


def _duties(data: Data) -> list[str]:
    kinds = {structure.get("kind") for structure in items_at(data, "structures")}
    return [duty for duty, concerned in _DUTIES.items() if not concerned or kinds.intersection(concerned)]


def outgrown(before: Data, after: Data) -> Iterator[Outdating]:
    """A promise to sign covers only the duties that were shown with it."""
    if _signature(before).answer_in(before) and set(_duties(after)) - set(_duties(before)):
        yield ("certified",), "With these structures your signature certifies more, so you are asked about it again."


def _checklist() -> Pick:
    path = ("nutrients", "checklist")
    whole = {"all_answered": True, "planner_qualified": True, "planner_is_operator": False, "signed_by_both": True}
    return Pick(
        id="checklist",
        title="The nutrient management checklist",
        ask="Will the application include the checklist?",
        paths=(path,),
        options={
            "yes": Option(
                "Yes, from my nutrient planner",
                {path: whole},
                "A qualified planner, who is not the operator, answers every question, and both of you sign it.",
                "The nutrient management checklist, answered by a qualified planner and signed by you both.",
            ),
            "partly": Option("Yes, but not exactly as described", {path: {}}, "You are then asked about each point."),
            "no": Option("No", {path: NONE}),
        },
        skip=_NOT_YET,
    )


def _storage_certifications(data: Data) -> Iterator[Pick]:
    pits = {at: pit for at, pit in storage_in(data).items() if pit.get("status") in ("existing", "new", "altered")}
    if not pits:
        return
    names = listed(map(name_of, pits.values()))
    paths: tuple[KeyPath, ...] = tuple(("structures", at, "certification") for at in pits)
    designed = {at: pit for at, pit in pits.items() if pit["status"] != "existing"}
    designs: dict[KeyPath, object] = {("structures", at, "certification", "design_attached"): True for at in designed}
    design = f" The design of {listed(map(name_of, designed.values()))} goes in the application." if designed else ""
    certified = {
        by: Option(
            upper_first(who),
            {(*path, "by"): by for path in paths} | designs,
            design.strip(),
            f"The certification of {names} by {who}.{design}",
        )
        for by, who in _CERTIFIERS.items()
    }
    yield Pick(
        id="certifier",
        title="The certification of manure storage",
        ask=f"Who will certify {names}?",
        paths=paths,
        options={
            **certified,
            "each": Option(
                "It is not the same for each, or a design is left out", hint="You are then asked about each point."
            ),
            "nobody": Option("Nobody", dict.fromkeys(paths, NONE)),
        },
        skip=_NOT_YET,
    )
    for at in pits.keys() - designed.keys():
        path = ("structures", at, "certification", "basis")
        yield Pick(
            id=f"basis:{at}",
            title=f"{upper_first(name_of(pits[at]))}: what is certified",
            ask="Which of these will be certified?",
            lead="They are the paragraphs of ATCP 51.18(2). Whoever certifies it can tell you which one applies.",
            paths=(path,),
            options={
                letter: Option(f"Paragraph ({letter})", {path: letter}, entries()[f"ATCP 51.18(2)({letter})"].summary)
                for letter in "abcde"
            },
            skip=_NOT_YET,
        )


def _plans() -> Pick:
    paths: tuple[KeyPath, ...] = (("plans", "training"), ("plans", "incident_response"))
    return Pick(
        id="plans",
        title="The two required plans",
        ask="Will the application include an employee training plan and an incident response plan?",
        paths=paths,
        options={
            "yes": Option(
                "Yes, both",
                dict.fromkeys(paths, True),
                "barnsite can write them for the packet, from a few more answers.",
                "The employee training plan and the incident response plan.",
            ),
            "no": Option("No, or only one"),
        },
        skip=_NOT_YET,
    )
