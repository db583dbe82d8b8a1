"""The three plans. They state the farm's own facts, and promise nothing but the sentences that the applicant chose."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from barnsite.core.facts import Unknown, known_or
from barnsite.core.words import counted, feet, listed, lower_first, number, spaced, upper_first
from barnsite.reports.packet import facility
from barnsite.reports.packet.entries import Entry, PartStatus
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.odor_details import practices_of
from barnsite.reports.papers.parts import or_blank
from barnsite.reports.papers.tree import Blank, Block, Facts, Heading, Items, Paragraph, Text, blanks_in
from barnsite.siting.documents.distances import FAR, Target
from barnsite.siting.documents.packet import PARTS, PLAN_PARTS
from barnsite.siting.documents.promises import TRAINING_TOPICS, OdorPlan, PlanAnswers, TrainingPlan

_Pairs = Iterator[tuple[str, Text]]
_AT_RISK: dict[Target, str] = {
    "navigable_stream": "Nearest navigable stream",
    "navigable_lake": "Nearest navigable lake",
    "private_well": "Nearest private well",
    "community_well": "Nearest community well",
}


@dataclass(frozen=True, slots=True)
class _Plan:
    key: str
    """Under the application's `plans`."""
    facts: Callable[[Dossier], _Pairs]
    sections: Mapping[str, str]
    """The heading for each answer, in order."""
    lead: str = ""
    """What introduces each list of chosen sentences."""
    optional: bool = False

    @property
    def part(self) -> str:
        return PLAN_PARTS[self.key]


def entries(dossier: Dossier) -> Iterator[Entry]:
    return (_entry(dossier, plan) for plan in _PLANS)


def _entry(dossier: Dossier, plan: _Plan) -> Entry:
    application, entry = dossier.application, partial(Entry, plan.part, PARTS[plan.part])
    answers: PlanAnswers = getattr(application.packet, plan.part)
    included = getattr(application.plans, plan.key)
    if answers.is_begun and included is False:
        remark = "It is left out, though its questions are answered: the application says that it has no such plan."
        return entry(PartStatus.NOT_NEEDED if plan.optional else PartStatus.MISSING, remark)
    if not answers.is_begun:
        if plan.optional and included is not True:
            return entry(PartStatus.NOT_NEEDED, "It is optional.")
        why = "It is optional, but the review counts on it." if plan.optional else "Every application needs one."
        return entry(PartStatus.MISSING, f"{why} Answer its questions, or attach a plan of your own.")
    unanswered = sum(isinstance(answer, Unknown) for _, answer in answers)
    remarks = [f"{counted(unanswered, 'question is', 'questions are')} not answered."] * bool(unanswered)
    if silent := list(_topics_left_out(plan, answers)):
        remarks.append(f"Nothing is chosen for {'; '.join(silent)}. Check whether the state's form requires it.")
    blocks = list(_blocks(dossier, plan, answers))
    flaws = list(_against_the_facts(dossier, answers))
    flaws += ["The operator, the location or the herd is left blank."] if any(blanks_in(blocks[0])) else []
    status = PartStatus.UNFINISHED if unanswered or flaws else PartStatus.PRESENT
    remark = " ".join([*remarks, *flaws, "Its topics are model-recalled."])
    return entry(status, remark, lambda: blocks, editable=True)


def _against_the_facts(dossier: Dossier, answers: PlanAnswers) -> Iterator[str]:
    if isinstance(answers, OdorPlan) and "dry_only" in known_or(answers.feed_leachate, ()):
        wet = dossier.farm.law.number("wet_feed")
        if names := [s.name for s in dossier.farm.of_kind("feed_storage") if wet.holds_for(s.moisture_pct) is True]:
            yield f"It promises only dry feed, but {listed(names)} may hold feed of {wet.shown} moisture or more."


def _topics_left_out(plan: _Plan, answers: PlanAnswers) -> Iterator[str]:
    if isinstance(answers, TrainingPlan):
        topics, times = answers.topics, answers.times
        if not isinstance(topics, Unknown) and topics:
            yield from (f"training on {spaced(topic)}" for topic in TRAINING_TOPICS if topic not in topics)
        if not isinstance(times, Unknown) and times and "yearly" not in times:
            yield "training every year"
    empty = (key for key in answers.SENTENCES if getattr(answers, key) == ())
    yield from (f'"{lower_first(plan.sections[key])}"' for key in empty)


def _blocks(dossier: Dossier, plan: _Plan, answers: PlanAnswers) -> Iterator[Block]:
    applicant = or_blank(dossier.application.applicant.name, "applicant's name", 44)
    farm: list[tuple[str, Text]] = [("Facility", dossier.review.title), ("Operator", applicant)]
    farm += [("Location", facility.location(dossier)), ("Animals", facility.herd(dossier))]
    yield Facts([*farm, *((label, text) for label, text in plan.facts(dossier) if text)])
    for key, heading in plan.sections.items():
        yield Heading(heading)
        if isinstance(answer := answers.chosen(key) if key in answers.SENTENCES else getattr(answers, key), Unknown):
            yield Paragraph(Blank("not answered yet", 60))
        elif isinstance(answer, str):
            yield Paragraph(answer)
        elif not answer:
            yield Paragraph("The plan makes no promise on this.")
        else:
            yield from [Paragraph(plan.lead, introduces=True)] if plan.lead else ()
            yield Items(answer)
    if own_words := dict(answers)["own_words"]:
        yield from (Heading("In the applicant's own words"), Paragraph(own_words))


def _waste(dossier: Dossier) -> _Pairs:
    farm, acres = dossier.farm, dossier.review.figures.get("spreading_acres")
    yield "Waste storage", facility.named(farm.of_kind("waste_storage"))
    yield "Animal lots", facility.named(farm.of_kind("animal_lot"))
    yield "Feed storage", facility.named(farm.of_kind("feed_storage"))
    yield "Land for spreading", f"{number(acres, 0)} acres" if isinstance(acres, Decimal) else ""


def _odor_practices(dossier: Dossier) -> _Pairs:
    lines = (f"{upper_first(s.id)}: {listed(used)}" for s in dossier.farm.structures if (used := practices_of(s)))
    yield "Odor practices on worksheet 2", "\n".join(lines)


def _for_training(dossier: Dossier) -> _Pairs:
    yield from _waste(dossier)
    yield from _odor_practices(dossier)


def _for_incidents(dossier: Dossier) -> _Pairs:
    """What a spill from storage could reach. A distance is left out unless it is known to be the shortest."""
    yield from _waste(dossier)
    storage = [each for each in dossier.farm.of_kind("waste_storage") if each.status != "closing"]
    for target, label in _AT_RISK.items():
        distances = [(each.distances_ft.to(target).nearest, each.name) for each in storage]
        known = [(distance, name) for distance, name in distances if isinstance(distance, Decimal)]
        if known and len(known) == len(distances) and (least := min(known))[0] < FAR:
            yield label, f"{feet(least[0])} from {least[1]}"


def _for_odor(dossier: Dossier) -> _Pairs:
    yield "Waste storage", facility.named(dossier.farm.of_kind("waste_storage"))
    yield from _odor_practices(dossier)


_PLANS = (
    _Plan(
        "training",
        _for_training,
        {
            "staff": "Who is trained",
            "topics": "What the training covers",
            "methods": "How it is given",
            "times": "When it is given",
            "presenters": "Who gives it",
            "attendance": "How attendance is recorded",
        },
    ),
    _Plan(
        "incident_response",
        _for_incidents,
        {
            "contact": "Whom the public may call",
            "responders": "Whom the farm calls first",
            "spills": "If storage overflows or leaks, or equipment fails",
            "road_spills": "If manure spills while it is hauled",
            "field_runoff": "If manure runs off a field",
            "mass_deaths": "If many animals die at once",
            "complaints": "If somebody complains of odor",
            "records": "Records and reports",
        },
        "The operator will:",
    ),
    _Plan(
        "odor_management",
        _for_odor,
        {
            "community": "Avoiding conflict with neighbors",
            "dust": "Dust",
            "feed_leachate": "Odor from stored feed",
            "water": "Saving water",
            "dead_animals": "Dead animals",
        },
        "The operator will:",
        optional=True,
    ),
)
