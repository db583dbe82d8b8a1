from django.db.models import Model

from barnsite.office import sections


class Shared(sections.Section):
    default = True
    name = "barnsite.office"

    def log_subject(self, row: Model, *, removed: bool) -> str:
        return f"Confirmation of the law: {row}"
