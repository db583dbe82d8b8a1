"""One layer of the site block: opened, checked for where it lies, and read in the county's feet."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import shapely
from pyproj import CRS
from pyproj.exceptions import ProjError

from barnsite.core.accounts import InputAccount
from barnsite.core.messages import in_files
from barnsite.core.words import fold, listed, quoted, spaced, suggestion
from barnsite.files.disk import Folder
from barnsite.files.layers.cut_names import SHAPEFILE_NAME_LENGTH
from barnsite.files.layers.datasets import DRAWING_LAYER, Dataset, LayerError, LayerRow
from barnsite.files.layers.excuses import is_a_folder_of_other_things, names_its_kind
from barnsite.files.layers.flags import spellings
from barnsite.files.layers.formats import Picked, open_dataset
from barnsite.files.layers.geojson import read_geojson
from barnsite.files.layers.plain_values import is_rightly_left_out
from barnsite.geo import systems
from barnsite.geo.mentions import setting
from barnsite.geo.systems import Bounds, Shape, as_array, bounds_of, reproject, reproject_bounds
from barnsite.siting.documents.site import Layer, RestrictionLayer, Selection

_EMPTY = {"type": "FeatureCollection", "features": ()}
_OFF_THE_EARTH_FT = 1e9
_DIMENSIONS = {"roads": 1, "navigable_streams": 1, "navigable_lakes": 2}
_MIDWEST = (-105, 35, -75, 55)
_NAMES_A_FILE = re.compile(r"grids\b|\+init|\+file|PARAMETERFILE|GEOIDMODEL", re.IGNORECASE)


class OpenLayer:
    def __init__(
        self, key: str, given: Layer, county: str, folder: Folder, scratch: Path, picked: Picked | None = None
    ) -> None:
        self.key, self.county, self.system = key, county, systems.county_system(county)
        self.title = given.title if isinstance(given, RestrictionLayer) else spaced(key.partition(".")[0])
        self.notes: list[str] = []
        self.accounts: list[InputAccount] = []
        self._folder, self._scratch, self._accuracy_ft = folder, scratch, given.accuracy_ft
        picked = picked or (
            open_dataset(given.file, given.layer, key, folder, scratch)
            if given.file
            else Picked(read_geojson(given.geojson or _EMPTY))
        )
        self.dataset, self.address, self.rest_of_file = picked.dataset, picked.address, picked.rest
        self._typed_system, self.own_system = given.crs, self._own_system(given.crs)
        self._check_place()
        self._only = self.selection(given.only, "only") if given.only else None
        self._kept = [self._only] if self._only else []
        if self._kept and self.dataset.count and not self.has(self._kept[0]):
            raise LayerError("Nothing in the layer has these values, so nothing would be left. Check them.", "only")
        self._dropped = self.selection(given.exclude, "exclude")
        self._picked: Match | None = None
        if given.layer and self.dataset.is_drawing and self.dataset.count:
            self._picked = self._drawing_layer(given.layer)
            self._kept.append(self._picked)

    def in_place(self, geojson: object) -> "OpenLayer":
        """Another layer of the same kind."""
        return OpenLayer(self.key, Layer.model_construct(geojson=geojson), self.county, self._folder, self._scratch)

    def alongside(self, dataset: Dataset) -> "OpenLayer":
        """Another layer of the same file. One that does not say its coordinate system is taken to share this one's."""
        given = Layer.model_construct(crs=None if _is_usable(dataset.system) else self._typed_system)
        return OpenLayer(self.key, given, self.county, self._folder, self._scratch, Picked(dataset))

    def column(self, named: str | None, key: str, usual: Iterable[str] = ()) -> str | None:
        """The column that the user names at `key`, else the first of the usual ones that the layer has."""
        found = self.columns([named] if named else usual)
        if named and not found and self.dataset.count:
            hint = suggestion(named, self.dataset.columns) if self.dataset.columns else "It has no columns at all."
            raise LayerError(f"The layer has no column {quoted(named)}. {hint}", key)
        return found[0] if found else None

    def columns(self, names: Iterable[str]) -> list[str]:
        """Those of some columns that the layer has, whatever their case, even as a Shapefile cuts them short."""
        own = {fold(column): column for column in self.dataset.columns} | {c: c for c in self.dataset.columns}
        found = (own.get(name) or own.get(fold(name)) or own.get(fold(name[:SHAPEFILE_NAME_LENGTH])) for name in names)
        return list(dict.fromkeys(filter(None, found)))

    def selection(self, given: Selection | None, key: str) -> "Match":
        return Match({self.column(name, key) or name: values for name, values in (given or {}).items()})

    def has(self, match: "Match") -> bool:
        """Whether any feature of the whole layer matches."""
        if self.dataset.is_drawing:
            return any(map(match, self.dataset.rows(())))
        present = (column for column in match.columns if column in self.dataset.columns)
        return any(match.columns[c] & set(map(fold, set(self.dataset.cells(c).values()))) for c in present)

    def rows(self, columns: Iterable[str | None], window: Bounds | None = None) -> list[LayerRow]:
        """The features that count, in a window or everywhere, with no account. Only the latter has the shapeless."""
        box = window and shapely.box(*window)
        return self.within(self._counting(self.as_saved(self.needed(columns), box)), box)

    def numbered(self, columns: Iterable[str | None], numbers: Sequence[int]) -> list[LayerRow]:
        return self._counting(self.dataset.numbered(self.needed(columns), numbers))

    def _counting(self, rows: Sequence[LayerRow]) -> list[LayerRow]:
        return self.in_feet([row for row in rows if self.keeps(row) and not row.is_annotation])

    def needed(self, columns: Iterable[str | None]) -> list[str]:
        """Some columns, with those that say which features are kept."""
        selecting = (column for match in (*self._kept, self._dropped) for column in match.columns)
        return list(dict.fromkeys(filter(None, (*columns, *selecting))))

    def keeps(self, row: LayerRow) -> bool:
        """Whether `layer`, `only` and `exclude` let a feature count. Another drawing may have any layer in it."""
        if not (self._kept or self._dropped.columns):
            return True
        return (bool(row.reference) or all(match(row) for match in self._kept)) and not self._dropped(row)

    def passes_over(self, row: LayerRow) -> bool:
        """Whether `layer` or `only` leaves a feature out, which is less deliberate than naming it under `exclude`."""
        return not (self.keeps(row) or self._dropped(row) or row.is_annotation)

    def asides(self) -> list[LayerRow]:
        """All of a drawing's words, but for those that the application excludes by name."""
        return self.in_feet([row for row in self.dataset.asides if not (row.shape.length or self._dropped(row))])

    def endless_lines(self) -> list[LayerRow]:
        """A long stretch of each construction line of a drawing, under the number of its row."""
        return self.in_feet([row for row in self.dataset.asides if row.shape.length and not self._dropped(row)])

    def lacks_a_value(self, row: LayerRow) -> bool:
        """Whether `only` leaves a feature out for a blank cell, and not for what the cell says."""
        if self._only is None or self._only(row) or self._dropped(row) or row.is_annotation:
            return False
        return not any(row[column] for column in self._only.columns)

    def unpicked_for(self, row: LayerRow) -> str:
        """The value for which `only` or `layer` leaves a feature out, unless it is plainly a reason."""
        if self._picked and not (self._picked(row) or self._dropped(row) or row.is_annotation or row.label):
            return self._unpicked_folder(row)
        if self._only is None or self._only(row) or self._dropped(row) or row.is_annotation:
            return ""
        cells = (row[column] for column in self._only.columns if column != DRAWING_LAYER)
        return "" if self.is_plainly_left_out(row) else next(filter(None, cells), "")

    def is_half_excluded(self, row: LayerRow) -> bool:
        """Whether it would count if all the columns under `exclude` had to match, and has no plain value there."""
        matching, kind = self._dropped.matching(row), self.key.partition(".")[0]
        if not 0 < len(matching) < len(self._dropped.columns) or row.is_annotation:
            return False
        is_plain = any(is_rightly_left_out(kind, row[column], column) for column in matching)
        return not is_plain and all(match(row) for match in self._kept)

    def is_half_kept(self, row: LayerRow) -> bool:
        """Whether it would be left out if all the columns under `only` had to match."""
        return self._only is not None and len(self._only.matching(row)) < len(self._only.columns)

    def is_in_its_folder(self, row: LayerRow) -> bool:
        return self._picked is None or self._picked(row)

    def left_out_as(self, row: LayerRow) -> str:
        """The folder or the value for which a feature does not count."""
        return next(filter(None, map(row.__getitem__, self._deciding_columns(row))), "")

    def is_plainly_left_out(self, row: LayerRow) -> bool:
        """Whether that folder or value shows that it should not."""
        kind = self.key.partition(".")[0]
        return any(is_rightly_left_out(kind, row[column], column) for column in self._deciding_columns(row))

    def _deciding_columns(self, row: LayerRow) -> Iterable[str]:
        match = self._dropped if self._dropped(row) else self._only if self.is_in_its_folder(row) else self._picked
        return match.columns if match else ()

    def _unpicked_folder(self, row: LayerRow) -> str:
        """A CAD drawing has layers for everything, so there only one that is named for this kind is asked about."""
        folder = row[DRAWING_LAYER]
        if is_rightly_left_out(self.key, folder):
            return ""
        if names_its_kind(self.key, folder):
            return folder
        is_alike = shapely.get_dimensions(row.shape) == _DIMENSIONS.get(self.key, 0)
        is_asked = is_alike and not self.dataset.is_cad and not is_a_folder_of_other_things(self.key, folder)
        return (folder or "in no folder") if is_asked else ""

    def as_saved(self, columns: Sequence[str], window: Shape | None) -> list[LayerRow]:
        """At least the features that touch a window, in the file's own coordinates."""
        if not self.dataset.count:
            return []
        if isinstance(window, shapely.GeometryCollection):  # a box for each field, and each too small to bend
            window = reproject(window, self.system, self.own_system)
        elif window is not None:
            window = shapely.box(*reproject_bounds(window.bounds, self.system, self.own_system))
        return self.dataset.rows(columns, window)

    def in_feet(self, rows: Sequence[LayerRow]) -> list[LayerRow]:
        shapes = reproject(as_array(row.shape for row in rows), self.own_system, self.system)
        if not (np.abs(shapely.get_coordinates(shapes)) < _OFF_THE_EARTH_FT).all():
            raise LayerError(f"The layer has coordinates that are not valid in {self._system_name}. Export it again.")
        if self.own_system == self.system:
            return list(rows)
        return [row.with_shape(shape) for row, shape in zip(rows, shapes, strict=True)]

    @staticmethod
    def within(rows: list[LayerRow], window: Shape | None) -> list[LayerRow]:
        if window is None:
            return rows
        _, inside = shapely.STRtree(as_array(row.shape for row in rows)).query(shapely.get_parts(window))
        return [rows[index] for index in np.unique(inside)]

    def place(self, pair: Sequence[float]) -> Shape:
        """A typed point. In Wisconsin the longitude is the negative one, so degrees may come in either order."""
        if max(map(abs, pair)) <= 180:
            return reproject(shapely.Point(sorted(pair)), systems.LONGITUDE_LATITUDE, self.system)
        return reproject(shapely.Point(pair), self.own_system, self.system)

    def accuracy_ft(self, usual: float) -> float:
        """How far off its features may be, with the change of datum. The usual figures allow for WGS 84 already."""
        if self._accuracy_ft is None and systems.is_wgs84(self.own_system):
            return usual
        drawn = usual if self._accuracy_ft is None else float(self._accuracy_ft)
        return drawn + systems.datum_accuracy_ft(self.own_system, self.county)

    def shifted_from(self) -> tuple[str, float] | None:
        """The file's own system, if a typed one overrides it though it fits the county, and how far that moves it."""
        declared, bounds = self._overridden_system(self._typed_system), self.dataset.bounds
        if not (declared and bounds and systems.reaches(bounds, declared, self.county)):
            return None
        middle = shapely.box(*bounds).centroid
        own, read = (reproject(middle, system, self.system) for system in (declared, self.own_system))
        return CRS(declared).name, own.distance(read)

    def _overridden_system(self, typed: str | None) -> str | None:
        """Longitude and latitude is what some formats are taken to be in, whatever they hold."""
        declared = self.dataset.system
        is_overridden = typed and _is_usable(declared) and declared not in (typed, systems.LONGITUDE_LATITUDE)
        return declared if is_overridden else None

    @property
    def extent(self) -> Shape | None:
        """The box around the whole layer."""
        if not self.dataset.bounds:
            return None
        bounds = self.dataset.bounds
        if CRS(self.own_system).is_geographic:  # a stray feature may lie where no projection reaches
            bounds = tuple(np.clip(bounds, _MIDWEST[:2] * 2, _MIDWEST[2:] * 2))
        box = shapely.box(*bounds)
        return reproject(box.segmentize(box.length / 100) if box.area else box, self.own_system, self.system)

    def check_in_county(self, shapes: Iterable[Shape], what: str) -> None:
        bounds = bounds_of(list(shapes))
        if not systems.reaches(bounds, self.system, self.county):
            likely = systems.counties_at(bounds, self.system)
            instead = f", but in or near {listed(likely, 'or')} County" if likely else ""
            cure = f"Correct the county or, if the layer is not in {self._system_name}, give its system under "
            raise LayerError(f"{what} not in {self.county} County{instead}. " + cure + setting(self.key, "crs") + ".")

    @property
    def _system_name(self) -> str:
        return CRS(self.own_system).name

    def _drawing_layer(self, name: str) -> "Match":
        layers = dict.fromkeys(each for row in self.dataset.rows(()) for each in (row[DRAWING_LAYER], *row.folders))
        if fold(name) not in map(fold, layers):
            raise LayerError(f"The file has no layer {quoted(name)}. {suggestion(name, layers)}", "layer")
        return Match({DRAWING_LAYER: (name,)})

    def _own_system(self, typed: str | None) -> str:
        declared = self.dataset.system if _is_usable(self.dataset.system) else None
        if typed and not _is_usable(typed):
            raise LayerError(f"{typed} is not a coordinate system for maps. Check the code.", "crs")
        if own := self._overridden_system(typed):
            self.notes.append(f"The {self.title} layer says that it is in {CRS(own).name}; it is read as {typed}.")
        if not (typed or declared) and self.dataset.count:
            raise LayerError(
                "The layer does not say what coordinate system it is in. Ask its maker, and give that under "
                + setting(self.key, "crs")
                + f". {self.county} County's own, in US survey feet, is "
                + in_files("crs: ")
                + f"{self.system}."
            )
        return typed or declared or self.system

    def _check_place(self) -> None:
        if not (bounds := self.dataset.bounds):
            return
        try:
            if systems.reaches(bounds, self.own_system, self.county):
                return
            if systems.reaches((bounds[1], bounds[0], bounds[3], bounds[2]), self.own_system, self.county):
                cure = "Export it with x (east, or longitude) first and y (north, or latitude) second."
                raise LayerError(f"The layer's axes are swapped. {cure}")
            if systems.reaches(bounds, self.own_system):
                return
        except ProjError:
            pass
        raise LayerError(
            f"Read as {self._system_name}, the layer lies outside {self.county} County and all Wisconsin, near "
            f"x {bounds[0]:,.1f}, y {bounds[1]:,.1f}. Ask its maker for its coordinate system, and give that under "
            + setting(self.key, "crs")
            + "."
        )


class Match:
    """Whether a row has, in any of some columns, one of that column's values. A folder holds its subfolders."""

    def __init__(self, selection: Selection) -> None:
        self.columns = {
            column: {each for value in values for each in spellings(fold(value))}
            for column, values in selection.items()
        }

    def __call__(self, row: LayerRow) -> bool:
        return bool(self.matching(row))

    def matching(self, row: LayerRow) -> list[str]:
        """The columns in which it has one."""
        return [
            column
            for column, values in self.columns.items()
            if fold(row[column]) in values
            or (column == DRAWING_LAYER and not values.isdisjoint(map(fold, row.folders)))
        ]


def _is_usable(system: str | None) -> bool:
    """Whether a system places its coordinates on the earth, and needs no further file for that."""
    if not system or _NAMES_A_FILE.search(system) or not re.match(r"\s*[A-Z_]+[:\[]", system):
        return False
    try:
        crs = CRS(system)
    except ProjError:
        return False
    return (crs.is_projected or crs.is_geographic) and not crs.name.startswith("Undefined")
