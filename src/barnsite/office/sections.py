"""What each part of the office adds to the whole: its menu, its samples, its lines in the log and its checks."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

from django.apps import AppConfig, apps
from django.conf import settings
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse

from barnsite import __version__


@dataclass(frozen=True, slots=True)
class MenuEntry:
    """A link in the top bar. It is the current one on every page whose address starts with its own."""

    label: str
    route: str


@dataclass(frozen=True, slots=True)
class OfficeCopy:
    """Something of the office's own, in place of which an application uses another."""

    text: str
    link: str
    url: str
    data: dict[str, Any]
    """The application as it would be with the office's."""


class Section(AppConfig):
    """One of the office's apps. Start-up, the change log and `barnsite verify` reach an app only through this."""

    default = False
    entries: tuple[MenuEntry, ...] = ()

    def entries_for(self, request: HttpRequest) -> tuple[MenuEntry, ...]:
        return self.entries

    def contract_tabs(self, contract: int) -> Iterable[tuple[str, str]]:
        """The label and the address of each page that this part adds to a cost-share contract."""
        return ()

    def office_copies(self, case: int, data: dict[str, Any]) -> Iterable[OfficeCopy]:
        """What this part holds that the application does not use."""
        return ()

    def after_renaming(
        self, case: int, data: dict[str, Any], old: str, new: str
    ) -> tuple[dict[str, Any], Iterable[str]]:
        """An application in which a structure is about to be renamed, with what follows from that, and remarks."""
        return data, ()

    def opened(self) -> None:
        """Runs at each start, once the database is up to date."""

    def background(self) -> AbstractContextManager[object]:
        """Work that goes on beside the pages while the office is served. A restore leaves it and enters it anew."""
        return nullcontext()

    def fill_demo(self) -> None:
        """Add this part's samples to a new demo office."""

    def logged_models(self) -> Iterable[type[Model]]:
        """The models of which each saved or deleted record gets a line in the change log."""
        return self.get_models()

    def log_subject(self, row: Model, *, removed: bool) -> str | None:
        """What the change log calls a record of one of those models. None gives this change no line."""
        return str(row)

    def rebuild_copies(self, *, outdated_only: bool = False) -> None:
        """Work out anew what is stored only as a copy of other records."""

    def problems(self) -> Iterable[str]:
        """What is wrong with this part's records."""
        return ()

    def counts(self) -> dict[str, int]:
        """How many records `problems` looks at, under the noun for one of them."""
        return {}


def sections() -> list[Section]:
    return [config for config in apps.get_app_configs() if isinstance(config, Section)]


def navigation(request: HttpRequest) -> dict[str, object]:
    links = [(entry.label, reverse(entry.route)) for section in sections() for entry in section.entries_for(request)]
    around = (url for _, url in links if request.path == url or (url != "/" and request.path.startswith(url)))
    current = max(around, key=len, default=None)
    return {"navigation": links, "current_section": current, "is_demo": settings.DEMO, "version": __version__}
