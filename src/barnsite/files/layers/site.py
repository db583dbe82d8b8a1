"""Reading all the layers of an application into one site, with everything that is wrong told at once."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import shapely

from barnsite.core.accounts import InputAccount
from barnsite.core.errors import InputError, Problem
from barnsite.core.facts import NONE, Unknown, known_or
from barnsite.core.findings import Note
from barnsite.core.words import closest, listed, long_date, quoted, spaced
from barnsite.files.disk import Folder
from barnsite.files.layers.backdrop import read_backdrop
from barnsite.files.layers.coverage import by_the_farm, misplaced
from barnsite.files.layers.cropland import CroplandReader
from barnsite.files.layers.drawings import Recall, read_drawing
from barnsite.files.layers.features import read_features
from barnsite.files.layers.ground import read_ground, read_wet_ground
from barnsite.files.layers.opener import LayerOpener
from barnsite.files.layers.parcels import FarmLand, ParcelReader
from barnsite.files.layers.unpicked import read_unpicked
from barnsite.files.layers.unused import read_unused
from barnsite.geo.features import Feature, Features
from barnsite.geo.ground import OF_THE_GROUND, MappedGround
from barnsite.geo.mentions import layer_named
from barnsite.geo.parcels import Parcel
from barnsite.geo.place_names import PlaceNames
from barnsite.geo.site import Footprints, Misplaced, Site, UnusedLayer
from barnsite.geo.systems import Bounds, Shape, bounds_of, county_system, grown
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import TARGETS
from barnsite.siting.documents.site import FOR_FIELDS, LAYER_OF, FeatureLayer, Layer, PhotoLayer, SiteLayers


def read_site(
    application: Application,
    folder: Folder,
    margin_ft: float,
    field_reach_ft: Mapping[str, float] | None = None,
    *,
    all_drawn: bool = True,
    recall: Recall | None = None,
    with_unused: bool = True,
) -> Site:
    """The farm and what lies within a margin of its land, and the fields with what lies within each layer's reach.

    Without `field_reach_ft`, the margin serves for the fields too. `all_drawn` refuses a structure that cannot be
    measured. `recall` saves reading a drawing again. `with_unused` looks at the other layers of each file too.
    """
    with _reading(application, folder) as reader:
        given, opener = reader.given, reader.opener
        footprints = reader.footprints("structures", all_drawn, recall=recall)
        previous = reader.footprints("previous_structures", False, {**footprints, **footprints.as_drawn}, recall)
        drawn = bounds_of(list(footprints.values())) if footprints else None
        land = reader.land(drawn, margin_ft)
        bounds = land.window if land else drawn and grown(drawn, margin_ft)
        window, holding = shapely.box(*bounds) if bounds else None, land.holding if land else None
        reach_ft = field_reach_ft or dict.fromkeys(set(LAYER_OF.values()) - {"neighbors"}, margin_ft)
        fields = CroplandReader(opener, given, given.fields, reach_ft) if given.fields else None
        place_names = _place_names(land, footprints)
        layers = ({"property_line": land.lines} if land else {}) | reader.features(window, fields, place_names)
        if holding and isinstance(given.roads, FeatureLayer) and "road" in layers:
            layers["road"] = by_the_farm(layers["road"], given.roads, holding.shape)
        cropland = fields.finished(holding) if fields else None
        afield = fields.window if fields else lambda _: None
        ground = read_ground(opener, given, window, afield) if window else MappedGround()
        backdrop = read_backdrop(opener, given, folder, window)
        unused, unused_accounts = reader.unused(bounds, margin_ft, fields) if with_unused else ((), ())
        return Site(
            system=county_system(opener.county),
            window=window,
            footprints=footprints,
            previous_footprints=previous,
            footprint_accuracy_ft=reader.footprint_accuracy_ft,
            parcels=land.parcels if land else (),
            holding=holding,
            layers=layers,
            ground=ground,
            backdrop=backdrop,
            cropland=cropland,
            unused_layers=unused,
            misplaced=tuple(reader.misplaced(window, afield)),
            layer_accounts=(*opener.accounts, *unused_accounts),
            notes=tuple(map(Note, [*reader.notes, *_unused(given, window), *_credits(given)])),
        )


def read_county(application: Application, folder: Folder) -> Site:
    """The whole of every layer, with no holding picked out and no fields."""
    with _reading(application, folder) as reader:
        sound, broken = reader.parcels()
        return Site(
            system=county_system(reader.opener.county),
            footprints=reader.footprints("structures", False),
            parcels=sound,
            broken_parcels=broken,
            layers=reader.county_features(),
            ground=read_wet_ground(reader.opener, reader.given, None),
            layer_accounts=reader.opener.accounts,
            notes=tuple(map(Note, [*reader.notes, *_credits(reader.given)])),
        )


def _place_names(land: FarmLand | None, footprints: Mapping[str, Shape]) -> PlaceNames | None:
    if land:
        return PlaceNames(land.holding.shape, land.parcels)
    return PlaceNames(shapely.union_all(list(footprints.values()))) if footprints else None


def read_conduits(application: Application, folder: Folder, window: Shape | None) -> tuple[Feature, ...]:
    """The sinkholes and other conduits near the farmstead. No rule measures to them, but a site map shows them."""
    with _reading(application, folder) as reader:
        if isinstance(given := reader.given.conduits, FeatureLayer):
            with reader.opener.problems_of("conduits", given):
                return read_features(reader.opener.open("conduits", given), given, window).items
    return ()


def _unused(given: SiteLayers, window: Shape | None) -> Iterator[str]:
    """Tells of layers that nothing is measured to."""
    layers = {
        key: getattr(given, key)
        for key in (*FOR_FIELDS, *("wetlands", "conduits") * (window is None))
        if not given.fields
    }
    if idle := [spaced(key) for key, layer in layers.items() if isinstance(layer, Layer | tuple) and layer]:
        yield f"The map has no fields, so its {listed(idle)} are not used for spreading."


def _credits(given: SiteLayers) -> Iterator[str]:
    fetched: dict[str, list[str]] = {}
    for key, layer in given:
        if isinstance(layer, Layer | PhotoLayer) and layer.fetched:
            fetched.setdefault(f"{layer.fetched.credit}, on {long_date(layer.fetched.on)}", []).append(spaced(key))
    yield from (f"The {listed(layers)} came from {origin}." for origin, layers in fetched.items())


@contextmanager
def _reading(application: Application, folder: Folder) -> Iterator["_Reader"]:
    if isinstance(application.county, Unknown):
        reason = "Name the county, since each county has its own coordinate system for maps."
        raise InputError([Problem.at_key("county", reason, ("site",))])
    with TemporaryDirectory(prefix="barnsite-", ignore_cleanup_errors=True) as scratch:
        opener = LayerOpener(application.county, folder, Path(scratch))
        yield _Reader(application, opener)
    if opener.problems:
        raise InputError(opener.problems)


class _Reader:
    def __init__(self, application: Application, opener: LayerOpener) -> None:
        self.given, self.opener = application.site or SiteLayers(), opener
        self.footprint_accuracy_ft = 0.0
        self._structures = known_or(application.structures, ())
        self._drawing_notes: list[str] = []
        self._sharing: list[str] = []
        self._misplaced_drawings: list[Misplaced] = []

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys([*self._drawing_notes, *self.opener.notes]))

    def footprints(
        self, key: str, all_drawn: bool, today: Mapping[str, Shape] | None = None, recall: Recall | None = None
    ) -> Footprints:
        if given := getattr(self.given, key):
            with self.opener.problems_of(key, given):
                drawing = read_drawing(self.opener, key, given, [s.id for s in self._structures], today or {}, recall)
                if key == "structures":
                    self.footprint_accuracy_ft = drawing.accuracy_ft
                self._drawing_notes += drawing.notes
                self._misplaced_drawings += drawing.misplaced
                self._sharing += [key] * drawing.footprints.shares_its_file
                self.opener.problems += self._undrawn(drawing.footprints, drawing.others) if all_drawn else ()
                return drawing.footprints
        return Footprints()

    def land(self, near: Bounds | None, margin_ft: float) -> FarmLand | None:
        """None, too, if the parcels serve only to say who owns the fields."""
        if (given := self.given.parcels) and (given.facility or self.given.structures or not self.given.fields):
            with self.opener.problems_of("parcels", given):
                return ParcelReader(self.opener.open("parcels", given), given).land(near, margin_ft)
        return None

    def parcels(self) -> tuple[tuple[Parcel, ...], tuple[tuple[str, str], ...]]:
        if given := self.given.parcels:
            with self.opener.problems_of("parcels", given):
                return ParcelReader(self.opener.open("parcels", given), given).all()
        return (), ()

    def features(
        self, window: Shape | None, fields: CroplandReader | None, place_names: PlaceNames | None
    ) -> dict[str, Features]:
        """With no window and no fields, the layers are only opened for faults."""
        found: dict[str, Features] = {}
        for target, key in LAYER_OF.items():
            given, afield = getattr(self.given, key), fields.window(key) if fields else None
            if given is NONE:
                found[target] = Features()
                if fields and afield:
                    fields.take_none(key, window)
            elif isinstance(given, FeatureLayer):
                with self.opener.problems_of(key, given):
                    layer = self.opener.open(key, given)
                    if window or afield:
                        features = read_features(layer, given, window, afield, place_names)
                        if fields and afield:
                            fields.take(layer, given, features, window)
                        if window:
                            found[target] = features.within(window) if afield else features
        return found

    def unused(
        self, window: Bounds | None, margin_ft: float, fields: CroplandReader | None
    ) -> tuple[tuple[UnusedLayer, ...], tuple[InputAccount, ...]]:
        """Once all else is read. The outer half of the margin holds nothing that matters."""
        if self.opener.problems:
            return (), ()
        for key in self._sharing:
            with self.opener.problems_of(key, given := getattr(self.given, key)):
                self.opener.open(key, given)
        farm = shapely.box(*grown(window, -margin_ft / 2)) if window else None
        afield = fields.widest_window if fields else None
        both = afield and shapely.GeometryCollection([*shapely.get_parts(afield), *filter(None, [farm])])
        unused, accounts = read_unused(self.opener.layers, near := both or farm)
        return (*unused, *(read_unpicked(self.opener.layers, near) if near else ())), accounts

    def misplaced(self, window: Shape | None, afield: Callable[[str], Shape | None]) -> Iterator[Misplaced]:
        """Once all else is read. A layer of the ground is in its place if it is near the farm or the fields."""
        yield from self._misplaced_drawings
        for layer, _ in (each for each in self.opener.layers if each[0].key not in self._sharing):
            is_of_ground = window is not None and layer.key.partition(".")[0] in OF_THE_GROUND
            near = shapely.GeometryCollection([window, *filter(None, [afield(layer.key)])]) if is_of_ground else None
            yield from misplaced(layer, near)

    def county_features(self) -> dict[str, Features]:
        """Each layer whole, but for the neighbors: no setback runs to them."""
        found: dict[str, Features] = {}
        for target, key in LAYER_OF.items():
            if (given := getattr(self.given, key)) is NONE:
                found[target] = Features()
            elif isinstance(given, FeatureLayer) and target != "neighbor":
                with self.opener.problems_of(key, given):
                    found[target] = read_features(self.opener.open(key, given), given, None)
        return found

    def _undrawn(self, footprints: dict[str, Shape], others: Sequence[str]) -> Iterator[Problem]:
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
