from collections.abc import Iterable

from django.db.models import Model

from barnsite.office import sections


class Fetching(sections.Section):
    default = True
    name = "barnsite.office.fetching"

    def logged_models(self) -> Iterable[type[Model]]:
        """A search changes no record."""
        return [self.get_model("ServiceAddresses")]
