from collections.abc import Iterable
from contextlib import AbstractContextManager

from django.conf import settings
from django.db.models import Model

from barnsite.office import sections


class Staff(sections.Section):
    default = True
    name = "barnsite.office.staff"

    def ready(self) -> None:
        from barnsite.office.staff import log

        log.watch()

    def opened(self) -> None:
        from django.contrib.sessions.backends.db import SessionStore

        SessionStore.clear_expired()

    def background(self) -> AbstractContextManager[object]:
        from barnsite.office.staff.safety import daily

        return daily.scheduled(settings.DATA_DIR)

    def logged_models(self) -> Iterable[type[Model]]:
        """None: `accounts.py` words the changes to accounts itself."""
        return ()

    def problems(self) -> Iterable[str]:
        from barnsite.office.staff import log

        return log.problems()

    def counts(self) -> dict[str, int]:
        from barnsite.office.staff.models import LoggedChange

        return {"logged change": LoggedChange.objects.count()}
