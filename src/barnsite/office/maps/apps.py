from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from barnsite.office import sections
from barnsite.office.forms.checks import ANSWER_CHECKS, HISTORY_CHECKS

if TYPE_CHECKING:
    from barnsite.office.paths import Data


def _sizes_agree_with_the_map(before: "Data", after: "Data") -> "Data":
    """The map's libraries are loaded only for a change to the structures of a farm that is drawn."""
    if not after.get("site") or before.get("structures") == after.get("structures"):
        return after
    from barnsite.office.maps.edits.typed_facts import holding_back_sizes

    return holding_back_sizes(before, after)


def _existing_sizes_are_noted(before: "Data", after: "Data") -> "Data":
    from barnsite.office.maps.edits.standing_sizes import noting_sizes

    return after if before.get("structures") == after.get("structures") else noting_sizes(before, after)


def _returns_are_noted(data: "Data", history: Callable[[], Iterable["Data"]]) -> "Data":
    """The map's libraries are loaded only for a structure that is listed as existing again."""
    from barnsite.office.maps.edits.standing_sizes import returned

    for position, earlier, earlier_position in returned(data, history):
        from barnsite.office.maps.edits.standing import noting_return

        data = noting_return(data, position, earlier, earlier_position)
    return data


class Maps(sections.Section):
    default = True
    name = "barnsite.office.maps"
    entries = (sections.MenuEntry("Maps", "maps:layers"),)

    def ready(self) -> None:
        ANSWER_CHECKS.extend((_sizes_agree_with_the_map, _existing_sizes_are_noted))
        HISTORY_CHECKS.append(_returns_are_noted)

    def office_copies(self, case: int, data: "Data") -> Iterable[sections.OfficeCopy]:
        if data.get("site"):
            from barnsite.office.maps.edits.newer_layers import as_an_office_copy

            yield from as_an_office_copy(case, data)

    def after_renaming(self, case: int, data: "Data", old: str, new: str) -> tuple["Data", Iterable[str]]:
        if not data.get("site"):
            return data, ()
        from barnsite.office.cases.models import Case
        from barnsite.office.maps.edits.revised_plans import after_renaming

        edited = after_renaming(Case.objects.get(pk=case), data, old, new)
        return edited.data, edited.remarks

    def fill_demo(self) -> None:
        from barnsite.office.maps.demo import fill_demo

        fill_demo()
