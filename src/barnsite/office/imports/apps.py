from django.db.models import Model

from barnsite.office import sections


class Imports(sections.Section):
    default = True
    name = "barnsite.office.imports"

    def ready(self) -> None:
        from barnsite.office.contracts.models import Import
        from barnsite.office.contracts.signals import imported
        from barnsite.office.imports.models import keep_batch

        imported.connect(keep_batch, Import)

    def log_subject(self, row: Model, *, removed: bool) -> str | None:
        from barnsite.office.imports.models import Batch

        return (
            f"{row.record} was undone, and all that it added was removed"
            if isinstance(row, Batch) and row.undone_at
            else None
        )
