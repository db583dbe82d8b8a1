"""Every figure that was worked out elsewhere, and the facts by which a change to the farm outdates it."""

from collections.abc import Iterator

from barnsite.siting.documents.changed_fact import ChangedFact
from barnsite.siting.farm import Farm
from barnsite.siting.odor import outside as odor
from barnsite.siting.outside_figures import OutsideFigure
from barnsite.siting.runoff import outside as runoff
from barnsite.siting.waste import outside as waste


def stated_figures(farm: Farm) -> list[OutsideFigure]:
    lots = farm.of_kind("animal_lot")
    return [*odor.figures(farm), *runoff.figures(farm, lots), *waste.need(farm), *waste.tons(farm)]


def newly_changed(before: Farm, after: Farm) -> Iterator[ChangedFact]:
    """What to add to `changed_since`: each fact that is now worse, under a figure that is still the same."""
    earlier = {(each.key, each.stated): each.facts for each in stated_figures(before)}
    for figure in stated_figures(after):
        noted = {(each.structure, each.fact) for each in after.application.changed_since if figure.is_that_of(each)}
        for (structure, name), old in earlier.get((figure.key, figure.stated), {}).items():
            now, was = figure.facts.get((structure, name)), str(old.value)
            if now and now.harm_since(was) and (structure, name) not in noted:
                yield ChangedFact.model_construct(
                    figure=figure.name, of=figure.of, stated=figure.stated, fact=name, structure=structure, was=was
                )
