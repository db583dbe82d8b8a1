"""Reading all the layers of an application into one site, with everything that is wrong told at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import shapely

from barnsite.core.accounts import InputAccount
from barnsite.core.errors import InputError, Problem
from barnsite.core.facts import NONE, Unknown, known_or
from barnsite.core.findings import Note
from barnsite.core.words import closest, listed, quoted, spaced
from barnsite.files.disk import Folder
from barnsite.files.layers.datasets import LayerError
from barnsite.files.layers.features import read_features
from barnsite.files.layers.footprints import read_footprints
from barnsite.files.layers.layer import OpenLayer
from barnsite.files.layers.parcels import FarmLand, ParcelReader
from barnsite.geo.features import Features
from barnsite.geo.mentions import layer_named
from barnsite.geo.parcels import Parcel
from barnsite.geo.site import Site
from barnsite.geo.systems import Bounds, Shape, bounds_of, county_system, grown
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import TARGETS
from barnsite.siting.documents.site import LAYER_OF, FeatureLayer, Layer, SiteLayers


def read_site(application: Application, folder: Folder, margin_ft: float, *, all_drawn: bool = True) -> Site:
    """The farm, and what lies within a margin of its land. `all_drawn` refuses a structure that cannot be measured."""
    with _reading(application, folder) as reader:
        footprints = reader.footprints("structures", all_drawn)
        previous = reader.footprints("previous_structures", False)
        drawn = bounds_of(list(footprints.values())) if footprints else None
        land = reader.land(drawn, margin_ft)
        window = land.window if land else drawn and grown(drawn, margin_ft)
        box = shapely.box(*window) if window else None
        layers = ({"property_line": land.lines} if land else {}) | reader.features(box, anywhere=False)
        return Site(
            system=county_system(reader.county),
            window=box,
            footprints=footprints,
            previous_footprints=previous,
            footprint_accuracy_ft=reader.footprint_accuracy_ft,
            parcels=land.parcels if land else (),
            holding=land.holding if land else None,
            layers=layers,
            layer_accounts=tuple(reader.accounts),
            notes=tuple(reader.notes),
        )


def read_county(application: Application, folder: Folder) -> Site:
    """The whole of every layer, with no holding picked out."""
    with _reading(application, folder) as reader:
        sound, broken = reader.parcels()
        return Site(
            system=county_system(reader.county),
            footprints=reader.footprints("structures", False),
            parcels=sound,
            broken_parcels=broken,
            layers=reader.features(None, anywhere=True),
            layer_accounts=tuple(reader.accounts),
            notes=tuple(reader.notes),
        )


@contextmanager
def _reading(application: Application, folder: Folder) -> Iterator["_Reader"]:
    if isinstance(application.county, Unknown):
        raise InputError(
            [
                Problem.at_key(
                    "county", "Name the county, since each county has its own coordinate system for maps.", ("site",)
                )
            ]
        )
    with TemporaryDirectory(prefix="barnsite-", ignore_cleanup_errors=True) as scratch:
        reader = _Reader(application, application.county, folder, Path(scratch))
        yield reader
    if reader.problems:
        raise InputError(reader.problems)


class _Reader:
    def __init__(self, application: Application, county: str, folder: Folder, scratch: Path) -> None:
        self.given, self.county = application.site or SiteLayers(), county
        self.notes: list[Note] = []
        self.accounts: list[InputAccount] = []
        self.footprint_accuracy_ft = 0.0
        self.problems: list[Problem] = []
        self._structures = known_or(application.structures, ())
        self._folder, self._scratch = folder, scratch

    def footprints(self, key: str, all_drawn: bool) -> dict[str, Shape]:
        if given := getattr(self.given, key):
            with self._problems_of(key), self._opened(key, given) as layer:
                footprints, others = read_footprints(layer, given, [s.id for s in self._structures])
                if key == "structures":
                    self.footprint_accuracy_ft = layer.accuracy_ft(0)
                if others:
                    layer.notes.append(
                        f"The {spaced(key)} layer also shows {listed(map(quoted, others[:10]))}, which the "
                        "application does not list. Add any that is a livestock structure."
                    )
                self.problems += self._undrawn(footprints, others) if all_drawn else ()
                return footprints
        return {}

    def land(self, near: Bounds | None, margin_ft: float) -> FarmLand | None:
        if given := self.given.parcels:
            with self._problems_of("parcels"), self._opened("parcels", given) as layer:
                return ParcelReader(layer, given).land(near, margin_ft)
        return None

    def parcels(self) -> tuple[tuple[Parcel, ...], tuple[tuple[str, str], ...]]:
        if given := self.given.parcels:
            with self._problems_of("parcels"), self._opened("parcels", given) as layer:
                return ParcelReader(layer, given).all()
        return (), ()

    def features(self, window: Shape | None, *, anywhere: bool) -> dict[str, Features]:
        """Without a window the layers are read whole if `anywhere`, and else only opened to find their faults."""
        found: dict[str, Features] = {}
        for target, key in LAYER_OF.items():
            given = getattr(self.given, key)
            if given is NONE:
                found[target] = Features()
            elif isinstance(given, FeatureLayer):
                with self._problems_of(key), self._opened(key, given) as layer:
                    if window or anywhere:
                        found[target] = read_features(layer, given, window)
        return found

    @contextmanager
    def _problems_of(self, key: str) -> Iterator[None]:
        try:
            yield
        except LayerError as error:
            file = getattr(self.given, key).file
            self.problems.append(
                Problem.at_key(
                    f"site.{key} ({file})" if file else f"site.{key}", str(error), ("site", key, *error.path)
                )
            )

    @contextmanager
    def _opened(self, key: str, given: Layer) -> Iterator[OpenLayer]:
        layer = OpenLayer(key, given, self.county, self._folder, self._scratch)
        yield layer
        self.notes += map(Note, layer.notes)
        self.accounts += layer.accounts

    def _undrawn(self, footprints: dict[str, Shape], others: list[str]) -> Iterator[Problem]:
        for position, structure in enumerate(self._structures):
            typed = any(not isinstance(getattr(structure.distances_ft, target), Unknown) for target in TARGETS)
            if structure.id not in footprints and not typed and structure.status != "closing":
                likely = closest(structure.id, others)
                hint = (
                    f"Is it {quoted(likely)} there? Use one id in both."
                    if likely
                    else "Draw it, or type its distances."
                )
                reason = "It is absent from the drawing in " + layer_named("structures") + f". {hint}"
                yield Problem.at_key(f"structures.{structure.id}", reason, ("structures", position, "id"))
