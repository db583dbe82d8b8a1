from collections.abc import Iterable

from django.db.models import Model

from barnsite.core.words import spaced
from barnsite.office import sections

_MILESTONES = ("signed", "recorded", "installed", "certified", "inspected", "reversal", "closed")
"""The change log names these and the events with an amount. Naming all the others would tell of a hardship."""


class Contracts(sections.Section):
    default = True
    name = "barnsite.office.contracts"
    entries = (sections.MenuEntry("Cost-share", "contracts:overview"),)

    def opened(self) -> None:
        self.rebuild_copies(outdated_only=True)

    def fill_demo(self) -> None:
        from barnsite.office.contracts.demo import fill

        fill()

    def logged_models(self) -> Iterable[type[Model]]:
        from barnsite.office.contracts.models import CACHES, DraftVersion

        return [model for model in self.get_models() if model not in (*CACHES, DraftVersion)]

    def log_subject(self, row: Model, *, removed: bool) -> str:
        from barnsite.office.contracts import models

        match row:
            case models.Event() if row.type in _MILESTONES:
                return f"Entry on contract {row.contract.number}: {row.type}"
            case models.Event() if row.amount is not None:
                return f"{spaced(row.type).capitalize()} of {row.amount} on contract {row.contract.number}"
            case models.Import():
                return f"{row}: contracts {row.contracts:,}, events {row.events:,}, allocations {row.allocations:,}"
        return str(row)

    def rebuild_copies(self, *, outdated_only: bool = False) -> None:
        from barnsite.office.contracts import caches

        caches.rebuild(outdated_only=outdated_only)

    def problems(self) -> Iterable[str]:
        from barnsite.office.contracts import caches

        return caches.problems()

    def counts(self) -> dict[str, int]:
        from barnsite.office.contracts import models

        return {"contract": models.Contract.objects.count(), "ledger event": models.Event.objects.count()}
