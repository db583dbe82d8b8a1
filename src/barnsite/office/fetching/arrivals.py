"""What a service sent, with its file in the office's store."""

from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from barnsite.office import store
from barnsite.office.maps.layers.opening import scratch_folder
from barnsite.sources.directory import Service
from barnsite.sources.fetching import Area, Content
from barnsite.sources.saving import answer_from, summary


@dataclass(frozen=True, slots=True)
class Arrival:
    service: Service
    answer: Any
    """Plain data for its place in an application."""
    said: str
    is_empty: bool

    @property
    def key(self) -> str:
        return self.service.key


def stored(service: Service, content: Content, area: Area) -> Arrival:
    with scratch_folder() as scratch:
        answer = answer_from(
            service, content, area, scratch, lambda path: store.put(path.name, path), timezone.localdate()
        )
    return Arrival(service, answer, summary(service, content), content == [])
