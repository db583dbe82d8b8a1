"""Opening the layers of one application, and gathering what each has to say and all that is wrong with them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from barnsite.core.accounts import InputAccount
from barnsite.core.errors import Problem
from barnsite.files.disk import Folder
from barnsite.files.layers.datasets import LayerError
from barnsite.files.layers.layer import OpenLayer
from barnsite.siting.documents.site import Layer, PhotoLayer


class LayerOpener:
    """A layer's `key` is its key under `site` and, for one of a list, its position: `restrictions.0`."""

    def __init__(self, county: str, folder: Folder, scratch: Path) -> None:
        self.county, self._folder, self._scratch = county, folder, scratch
        self.problems: list[Problem] = []
        self._open: dict[str, OpenLayer] = {}
        self._given: dict[str, Layer] = {}

    def open(self, key: str, given: Layer) -> OpenLayer:
        """Raises `LayerError`."""
        if key not in self._open:
            self._open[key], self._given[key] = self.apart(key, given), given
        return self._open[key]

    def apart(self, key: str, given: Layer) -> OpenLayer:
        """A layer whose notes and accounts the caller gathers. Raises `LayerError`."""
        return OpenLayer(key, given, self.county, self._folder, self._scratch)

    @contextmanager
    def problems_of(self, key: str, given: Layer | PhotoLayer) -> Iterator[None]:
        """Keeps a `LayerError` as a problem at that layer, and goes on."""
        try:
            yield
        except LayerError as error:
            steps = (int(step) if step.isdigit() else step for step in key.split("."))
            where = f"site.{key} ({given.file})" if given.file else f"site.{key}"
            if (problem := Problem.at_key(where, str(error), ("site", *steps, *error.path))) not in self.problems:
                self.problems.append(problem)

    @property
    def layers(self) -> list[tuple[OpenLayer, Layer]]:
        return [(layer, self._given[key]) for key, layer in self._open.items()]

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(note for layer in self._open.values() for note in layer.notes))

    @property
    def accounts(self) -> tuple[InputAccount, ...]:
        return tuple(account for layer in self._open.values() for account in layer.accounts)
