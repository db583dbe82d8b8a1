from collections.abc import Iterable
from contextlib import AbstractContextManager

from django.db.models import Model

from barnsite.office import sections


class BackgroundJobs(sections.Section):
    default = True
    name = "barnsite.office.jobs"

    def background(self) -> AbstractContextManager[None]:
        from barnsite.office.jobs.workers import working

        return working()

    def logged_models(self) -> Iterable[type[Model]]:
        """None: what a job changes is logged, under the name of whoever started it."""
        return ()
