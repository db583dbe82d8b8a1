"""The words of the forms that only the packet needs."""

from dataclasses import replace

from barnsite.office.cases import layouts
from barnsite.office.forms.layout import Label
from barnsite.siting.documents.packet import PLAN_ANSWERS

PACKET = replace(
    layouts.APPLICATION,
    labels={
        **layouts.APPLICATION.labels,
        "applicant.name": "Legal name of the person or business",
        "plans.odor_management": Label(
            "Will the application include this plan?", "It is optional, and it raises the odor score."
        ),
    },
    choices={f"{part}.{key}": words for part, plan in PLAN_ANSWERS.items() for key, words in plan.SENTENCES.items()},
    long={"packet.owners", "packet.description", "responders", "own_words"},
)
