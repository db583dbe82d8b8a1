"""The three plans of an application, as the applicant's answers.

Each choice has a sentence. A form offers that sentence and the plan prints it, so a plan promises only what was chosen.
"""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, ClassVar, TypeAlias

from barnsite.core.facts import Unknown
from barnsite.core.parsers import Choices
from barnsite.core.schema import Block, Maybe, Several, Text, ask, one_name

TRAINING_TOPICS = {
    "nutrients": "Nutrient management: where, when and how much manure may be spread.",
    "odor": "Odor: where it comes from on this farm, and how it is kept down.",
    "runoff": "Runoff: keeping manure and feed leachate out of wells, streams and lakes.",
    "waste_handling": "Waste handling: moving, storing and loading manure.",
    "safety": "Safety: working near machines, animals, pits and manure gas.",
    "incidents": "Incidents: what to do, and whom to call, under the incident response plan.",
}
METHODS = {
    "on_the_job": "Staff are shown each task on the job.",
    "meetings": "Staff attend training meetings.",
    "written": "Staff are given written instructions.",
    "video": "Staff watch videos or take courses online.",
    "outside_courses": "Staff attend courses or field days off the farm.",
    "own_language": "Each person is trained in a language that he or she understands.",
}
TIMES = {
    "yearly": "Everyone is trained at least once a year.",
    "at_hiring": "New staff are trained when they are hired.",
    "after_changes": "Staff are trained again when equipment or practices change.",
    "after_incidents": "Staff are trained again after an incident.",
}
ATTENDANCE = {
    "sign_in": "Those who attend sign a sheet that gives the date and the topics.",
    "staff_files": "Each person's training is noted in his or her file.",
    "shown_on_request": "The records are shown to the town or county on request.",
}
_CALL_DNR = "Report it to the Department of Natural Resources at once."
SPILLS = {
    "stop": "Stop the flow: shut off the pumps and close the valves.",
    "contain": "Hold the spill with earth or bales, and block any ditch, culvert or tile inlet in its path.",
    "report": _CALL_DNR,
    "lower": "Lower the level in the storage by pumping it to other storage or hauling it to suitable fields.",
    "clean_up": "Pick up the spilled manure, and store it or spread it on suitable fields.",
    "repair": "Repair what failed before it is used again.",
}
ROAD_SPILLS = {
    "stop": "Stop hauling, and stop the leak.",
    "warn": "Warn traffic, and call the sheriff if the road is unsafe.",
    "contain": "Keep the manure out of ditches, culverts and streams.",
    "report": _CALL_DNR,
    "clean_up": "Clean the road and the roadside.",
}
FIELD_RUNOFF = {
    "stop": "Stop spreading on that field.",
    "contain": "Till a strip or build a berm across the path of the manure.",
    "tile": "Check the tile outlets, and block any that run with manure.",
    "report": _CALL_DNR,
    "clean_up": "Pump up manure that has pooled.",
}
MASS_DEATHS = {
    "veterinarian": "Call the veterinarian to find the cause.",
    "report": "Tell the state veterinarian's office if disease is suspected.",
    "secure": "Keep the carcasses away from water, wild animals and other livestock.",
    "render": "Have a renderer or a landfill take the carcasses.",
    "compost": "Compost the carcasses on the farm, where the law allows it.",
}
COMPLAINTS = {
    "log": "Write down who complained, when, and what the weather was.",
    "inspect": "Look for the source of the odor.",
    "correct": "Correct the cause where that is practical.",
    "reply": "Tell the person who complained what was found and done.",
}
RECORDS = {
    "log": "Write down each incident: when it happened, its cause, its size and what was done.",
    "photos": "Take photos before and after the cleanup.",
    "tell_locality": "Tell the town or county of any incident that reaches water or another owner's land.",
    "review": "Go over this plan after each incident, and change what did not work.",
}
NEIGHBORS = {
    "contact": "Give the neighbors a number to call about odor.",
    "notice": "Tell the nearest neighbors before storage is agitated or emptied.",
    "holidays": "Avoid spreading near homes on weekends and holidays, where the weather allows.",
    "wind": "Check the wind before agitating or spreading.",
    "incorporate": "Inject manure, or work it into the soil, on fields next to homes.",
}
DUST = {
    "drives": "Water or treat the drives when they are dusty.",
    "fans": "Keep the fans and the barns clean of dust.",
    "feed": "Cover or enclose dry feed while it is moved.",
    "plants": "Keep grass or trees growing around the buildings.",
}
FEED = {
    "dry_only": "Store only dry feed, which gives off no leachate.",
    "cover": "Keep stored feed covered.",
    "collect": "Collect feed leachate, and send it to waste storage.",
    "spoiled": "Remove spilled and spoiled feed.",
}
WATER = {
    "leaks": "Check the waterers and water lines, and repair leaks.",
    "reuse": "Use cooling or wash water a second time.",
    "scrape": "Scrape floors before washing them.",
    "divert": "Keep clean rain water out of the manure.",
}
DEAD_ANIMALS = {
    "daily": "Remove dead animals from the barns every day.",
    "screen": "Keep dead animals covered and out of sight until they are disposed of.",
    "render": "Have a renderer take dead animals.",
    "compost": "Compost dead animals on the farm.",
}

_Topic: TypeAlias = Annotated[str, one_name(Choices(TRAINING_TOPICS))]
_Method: TypeAlias = Annotated[str, one_name(Choices(METHODS))]
_Time: TypeAlias = Annotated[str, one_name(Choices(TIMES))]
_Attendance: TypeAlias = Annotated[str, one_name(Choices(ATTENDANCE))]
_Spill: TypeAlias = Annotated[str, one_name(Choices(SPILLS))]
_RoadSpill: TypeAlias = Annotated[str, one_name(Choices(ROAD_SPILLS))]
_FieldRunoff: TypeAlias = Annotated[str, one_name(Choices(FIELD_RUNOFF))]
_MassDeath: TypeAlias = Annotated[str, one_name(Choices(MASS_DEATHS))]
_Complaint: TypeAlias = Annotated[str, one_name(Choices(COMPLAINTS))]
_Record: TypeAlias = Annotated[str, one_name(Choices(RECORDS))]
_Neighbor: TypeAlias = Annotated[str, one_name(Choices(NEIGHBORS))]
_Dust: TypeAlias = Annotated[str, one_name(Choices(DUST))]
_Feed: TypeAlias = Annotated[str, one_name(Choices(FEED))]
_Water: TypeAlias = Annotated[str, one_name(Choices(WATER))]
_DeadAnimal: TypeAlias = Annotated[str, one_name(Choices(DEAD_ANIMALS))]

_own_words = partial(ask, "What else should the plan say?", "", hint="It is printed as you write it.")


class PlanAnswers(Block):
    SENTENCES: ClassVar[Mapping[str, Mapping[str, str]]]
    """For each key that takes choices, the sentence of each choice."""

    @property
    def is_begun(self) -> bool:
        """Whether it says anything at all."""
        return any(not isinstance(answer, Unknown) and answer for _, answer in self)

    @property
    def is_whole(self) -> bool:
        return self.is_begun and not any(isinstance(answer, Unknown) for _, answer in self)

    def chosen(self, key: str) -> list[str] | Unknown:
        """The sentences that were chosen, in the order in which they are offered."""
        answer = getattr(self, key)
        return answer if isinstance(answer, Unknown) else [s for id_, s in self.SENTENCES[key].items() if id_ in answer]


class TrainingPlan(PlanAnswers):
    SENTENCES: ClassVar = {"topics": TRAINING_TOPICS, "methods": METHODS, "times": TIMES, "attendance": ATTENDANCE}

    staff: Maybe[Text] = ask("How many people will be trained, in which jobs?", hint="Such as 1 manager and 4 milkers.")
    presenters: Maybe[Text] = ask("Who will give the training?", hint="Give their names or their jobs.")
    topics: Maybe[Several[_Topic]] = ask(
        "Which topics will the training cover?", hint="The state's form is recalled to require all six."
    )
    methods: Maybe[Several[_Method]] = ask("How will the training be given?")
    times: Maybe[Several[_Time]] = ask(
        "When will the training be given?", hint="The state's form is recalled to require it at least once a year."
    )
    attendance: Maybe[Several[_Attendance]] = ask("How will attendance be recorded?")
    own_words: Text = _own_words()


class IncidentPlan(PlanAnswers):
    SENTENCES: ClassVar = {
        "spills": SPILLS,
        "road_spills": ROAD_SPILLS,
        "field_runoff": FIELD_RUNOFF,
        "mass_deaths": MASS_DEATHS,
        "complaints": COMPLAINTS,
        "records": RECORDS,
    }

    contact: Maybe[Text] = ask(
        "Whom may the public call about an incident?", hint="Give a name and a telephone number."
    )
    responders: Maybe[Text] = ask(
        "Whom will the farm call first?",
        hint="Give each a line, with a telephone number: such as the manager, a manure hauler, an excavator, the "
        "veterinarian and DNR's spill hotline.",
    )
    spills: Maybe[Several[_Spill]] = ask(
        "What will the farm do if storage overflows or leaks, or a pump or pipe fails?"
    )
    road_spills: Maybe[Several[_RoadSpill]] = ask("What will it do if manure spills while it is being hauled?")
    field_runoff: Maybe[Several[_FieldRunoff]] = ask("What will it do if manure runs off a field after spreading?")
    mass_deaths: Maybe[Several[_MassDeath]] = ask("What will it do if many animals die at once?")
    complaints: Maybe[Several[_Complaint]] = ask("What will it do when somebody complains of odor?")
    records: Maybe[Several[_Record]] = ask("How will it record and report incidents?")
    own_words: Text = _own_words()


class OdorPlan(PlanAnswers):
    SENTENCES: ClassVar = {
        "community": NEIGHBORS,
        "dust": DUST,
        "feed_leachate": FEED,
        "water": WATER,
        "dead_animals": DEAD_ANIMALS,
    }

    community: Maybe[Several[_Neighbor]] = ask("What will the farm do to avoid conflict with its neighbors?")
    dust: Maybe[Several[_Dust]] = ask("What will it do to keep down dust?")
    feed_leachate: Maybe[Several[_Feed]] = ask("What will it do about odor from stored feed?")
    water: Maybe[Several[_Water]] = ask("What will it do to save water?")
    dead_animals: Maybe[Several[_DeadAnimal]] = ask("What will it do about odor from dead animals?")
    own_words: Text = _own_words()
