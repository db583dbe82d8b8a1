"""What only the packet needs: the rest of the state's form, the plans' answers, and the files to bind in."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from barnsite.core.parsers import Choices
from barnsite.core.schema import Block, Flag, Maybe, OrNone, Several, Text, aliases, ask, one_name, require, section
from barnsite.siting.documents.promises import IncidentPlan, OdorPlan, PlanAnswers, TrainingPlan

ATTACHMENTS = 50
PARTS = {
    "form": "The state's application form, with worksheets 1 and 2",
    "area_map": "Area map",
    "site_map": "Site map",
    "training_plan": "Employee training plan",
    "incident_plan": "Environmental incident response plan",
    "odor_plan": "Odor management plan",
    "odor_spreadsheet": "Printout of DATCP's odor spreadsheet",
    "odor_approval": "DATCP's approval of an unlisted odor practice",
    "worksheet_3": "The state's worksheet 3",
    "checklist": "Nutrient management checklist",
    "spreading_map": "Map of where waste will be spread",
    "worksheet_4": "The state's worksheet 4",
    "drawings": "Engineer's drawings and design specifications",
    "closure_plan": "Closure plan for waste storage",
    "worksheet_5": "The state's worksheet 5",
    "wpdes_permit": "Copy of the WPDES permit",
}
"""The parts of an application that an attached file may hold, in the packet's order."""
_PART_ALIASES = aliases(
    form="application, application form, signed form",
    incident_plan="incident response plan",
    odor_plan="odor management plan",
    checklist="nutrient checklist, nutrient management checklist",
    drawings="design, design specifications, specifications",
    wpdes_permit="wpdes",
)
PLAN_PARTS = {"training": "training_plan", "incident_response": "incident_plan", "odor_management": "odor_plan"}
"""The part for each key of an application's `plans`."""
PLAN_ANSWERS: Mapping[str, type[PlanAnswers]] = {
    "training_plan": TrainingPlan,
    "incident_plan": IncidentPlan,
    "odor_plan": OdorPlan,
}


class BoundFile(Block):
    file: Text = require("Which file is to be bound in?", hint="A PDF, or a JPEG or PNG picture.")
    holds: Several[Annotated[str, one_name(Choices(PARTS, _PART_ALIASES))]] = ask(
        "Which parts of the application does it hold?", (), hint="It takes the place of a map or plan of barnsite's."
    )
    title: Text = ask("What is the file called on the cover list?", "")
    signed: Maybe[Flag] = ask("Has it been signed by everyone who must sign it?")


class Packet(Block):
    MOST: ClassVar[Mapping[str, int]] = {"attachments": ATTACHMENTS}

    entity: Maybe[Text] = ask(
        "What kind of business is the applicant?", hint="Such as an individual, a partnership, a corporation or an LLC."
    )
    other_names: OrNone[Text] = ask("Under what other names does it do business?")
    owners: Maybe[Text] = ask("Who are its owners or officers?", hint="Give each a line, with a title and an address.")
    premises_id: OrNone[Text] = ask("What is the facility's premises ID?", hint="It is its number under ch. ATCP 17.")
    description: Text = ask("What else should the description of the project say?", "")
    training_plan: TrainingPlan = section(TrainingPlan, "Employee training plan")
    incident_plan: IncidentPlan = section(IncidentPlan, "Environmental incident response plan")
    odor_plan: OdorPlan = section(OdorPlan, "Odor management plan")
    attachments: Several[BoundFile] = ask("The signed papers, drawings and other files to bind in.", ())

    def holding(self, part: str) -> list[BoundFile]:
        return [attachment for attachment in self.attachments if part in attachment.holds]

    @property
    def finished_plans(self) -> list[str]:
        """The keys, under `plans`, of those that are wholly answered or are attached."""
        answers: dict[str, PlanAnswers] = {part: getattr(self, part) for part in PLAN_PARTS.values()}
        return [key for key, part in PLAN_PARTS.items() if answers[part].is_whole or self.holding(part)]
