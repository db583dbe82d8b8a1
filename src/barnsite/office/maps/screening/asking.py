"""What a screening is asked for, and whether one that was made earlier would still come out the same."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from django.utils import timezone

from barnsite.core.errors import InputError, refusal
from barnsite.core.facts import Unknown
from barnsite.office.assessing import load_answers
from barnsite.office.cases.models import Case, Profile
from barnsite.office.maps.models import LayerRole
from barnsite.office.maps.screening.layers import county_layers, names_of
from barnsite.office.paths import Data
from barnsite.office.references import in_quotes
from barnsite.planner.scenarios import Scenario, scenario, structure_named
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.ordinance import Ordinance

_NO_PARCELS = "There is no parcel layer to screen. Give the farm its county, and upload that county's parcels."


@dataclass(frozen=True, slots=True)
class Asked:
    case: Case
    structure: str
    compared: Profile | None

    @property
    def title(self) -> str:
        comparing = f", compared with {self.compared}" if self.compared else ""
        return f"Screening {self.case.county} County for {in_quotes(self.structure)} of {self.case}{comparing}"

    def arguments(self) -> Data:
        """For the job. The `basis` is all that decides the result, so no other change to the case asks for new work.

        Raises `InputError`.
        """
        answers, today = self.case.latest.data, timezone.localdate()
        layers = county_layers(answers, self.case.county)
        if LayerRole.PARCELS not in layers.site:
            raise refusal("", _NO_PARCELS)
        inputs = {
            "answers": answers | {"site": layers.site},
            "structure": self.structure,
            "instead": self.compared.data if self.compared else None,
            "sources": layers.sources,
            "as_of": today.isoformat(),
        }
        basis = {
            "case": self.case.pk,
            "structure": self.structure,
            "compared": self.compared.pk if self.compared else None,
            "county": self.case.county,
            "layers": layers.site,
            "setbacks": [_essence(each) for each in scenarios_of(inputs)[1]],
        }
        return {"basis": basis, "inputs": inputs}

    @classmethod
    def again(cls, basis: Data) -> "Asked | None":
        """None if its case, or the ordinance that it compared, is gone."""
        case, compared = (
            Case.objects.filter(pk=basis["case"]).first(),
            Profile.objects.filter(pk=basis["compared"]).first(),
        )
        return cls(case, basis["structure"], compared) if case and (compared or not basis["compared"]) else None


def scenarios_of(inputs: Data) -> tuple[Application, list[Scenario]]:
    application = load_answers(inputs["answers"]).document
    instead = load_answers(inputs["instead"]).document if inputs["instead"] else None
    assert isinstance(application, Application)
    assert isinstance(instead, Ordinance | None)
    structure, as_of = structure_named(application, inputs["structure"]), date.fromisoformat(inputs["as_of"])
    return application, [
        scenario(application, structure, as_of, each) for each in ([None, instead] if instead else [None])
    ]


def changes_since(basis: Data, asked: Asked | None) -> Iterator[str]:
    """Why a screening on this basis is out of date, if it is."""
    if not asked:
        yield "Its case, or the ordinance that it compares, has been deleted."
        return
    try:
        now = asked.arguments()["basis"]
    except InputError:
        yield "The case or its layers have changed, and the county cannot be screened with them as they now stand."
        return
    if now["county"] != basis["county"]:
        yield f"The case is now in {now['county']} County."
    elif changed := [role for role in LayerRole.values if now["layers"].get(role) != basis["layers"].get(role)]:
        yield f"These layers have changed: {names_of(changed)}."
    if now["setbacks"] != basis["setbacks"]:
        yield "The structure, the herd, an ordinance or the law has changed in a way that bears on the setbacks."


def _essence(scenario: Scenario) -> Data:
    """All that a screening uses or says of a scenario."""
    setbacks = {
        each.target: [float(each.feet), each.cite, each.provisional, _questions(each.doubt)]
        for each in scenario.setbacks
    }
    return {"names": [scenario.name, scenario.structure.name], "notes": list(scenario.notes), "setbacks": setbacks}


def _questions(doubt: Unknown | None) -> list[str]:
    return [] if doubt is None else sorted(need.label for need in doubt.needs)
