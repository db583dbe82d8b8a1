"""A farm and its surroundings, read once and then measured as often as wanted."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from types import MappingProxyType

from barnsite.core.accounts import InputAccount
from barnsite.core.findings import Note
from barnsite.geo.backdrop import Backdrop
from barnsite.geo.features import Feature, Features
from barnsite.geo.fields import Cropland
from barnsite.geo.ground import MappedGround
from barnsite.geo.holding import Holding
from barnsite.geo.parcels import Parcel
from barnsite.geo.systems import Shape, Shapes


@dataclass(frozen=True, slots=True)
class LabelledLine:
    line: Feature
    """Under its label's text."""
    label_at: Shape
    proper_words: frozenset[str]
    """Those of the label that tell one road or water from another."""


@dataclass(frozen=True, slots=True)
class Misplaced:
    """A sign that a layer is read in the wrong coordinate system."""

    key: str
    title: str
    sign: str
    """In words that follow the layer's name."""


class Footprints(dict[str, Shape]):
    """Outlines by their ids, as a layer gave them. They are read apart from the rest, and keep their account."""

    accounts: tuple[InputAccount, ...] = ()
    unlisted: tuple[Feature, ...] = ()
    """The outlines and marks that it shows besides, unless plainly harmless. A community well is `marked`."""
    captions: tuple[Feature, ...] = ()
    """The texts outside the structures, but for those that are plainly harmless. A long note is `marked`.

    One on a sheet or in a table may have no place, and then has an empty shape.
    """
    said_of: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    """By a structure's id, the texts within its outline, and what its layers and its columns call it."""
    remarks_on: Mapping[str, tuple[tuple[str, str], ...]] = MappingProxyType({})
    """By a structure's id, its cells with their columns, and the texts within its outline with none."""
    measures: tuple[Feature, ...] = ()
    """The texts outside the structures that have a figure in them, which may be a distance."""
    shapeless: tuple[str, ...] = ()
    """The names of the unlisted features that have no shape, but for those that are plainly harmless."""
    references: tuple[str, ...] = ()
    """The names of other drawings that the layer places, and that its file does not hold."""
    shares_its_file: bool = False
    """Whether the file holds other layers."""
    long_lines: tuple[Feature, ...] = ()
    """Whatever they are called, but for those that are plainly no boundary, road or water."""
    labelled_lines: tuple[LabelledLine, ...] = ()
    """Those that are named as harmless, and have the label of a road, a water or wet ground beside them."""
    areas: tuple[Feature, ...] = ()
    """The outlines that may be of a floodplain or a wetland."""
    lines: Mapping[str, tuple[Feature, ...]] = MappingProxyType({})
    """By kind of feature, the property lines, rights-of-way and waters that it shows."""
    homes: tuple[Feature, ...] = ()
    """Whatever may be somebody's home."""
    outlines: tuple[Feature, ...] = ()
    """Those besides the listed structures that something may stand on. One that is called a building is `marked`."""
    as_drawn: Mapping[str, Shape] = MappingProxyType({})
    """The layer's own outlines, wherever their structures have been moved since."""
    redrawn: tuple[str, ...] = ()
    """The ids of the structures whose outlines the application gives apart from the layer."""
    drawn_with: Mapping[str, frozenset[int]] = MappingProxyType({})
    """By the layer's name for a structure, the numbers of the features that make its outline."""
    searched: Shape | None = None
    """The ground on which the folders that were not picked were looked at, if they have more beyond it."""

    @property
    def buildings(self) -> tuple[Feature, ...]:
        return tuple(outline for outline in self.outlines if outline.marked)

    @property
    def is_bare(self) -> bool:
        """Whether the file holds nothing but these outlines."""
        has_more = self.shares_its_file or any(self.remarks_on.values())
        return not (has_more or any(account.left_out for account in self.accounts))

    def with_outlines(self, outlines: Mapping[str, Shape]) -> "Footprints":
        """These outlines alone, with all else that the layer shows."""
        changed = copy(self)
        changed.clear()
        changed.update(outlines)
        return changed


@dataclass(frozen=True, slots=True, eq=False)
class UnusedLayer:
    """A layer that lies in one of the application's files, and that nothing is measured to."""

    name: str
    serves: frozenset[str]
    """The keys of the layers that are read from its file."""
    called: frozenset[str]
    """The keys of the layers whose kind its name speaks of."""
    shapes: Shapes | None
    """Those near the farm and its fields. None if it cannot be read."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Site:
    system: str
    """The coordinate system of every shape here, such as `EPSG:8112`."""
    window: Shape | None = None
    """The part of the layers that was read. None is all of them."""
    footprints: Mapping[str, Shape] = field(default_factory=dict)
    previous_footprints: Mapping[str, Shape] = field(default_factory=dict)
    footprint_accuracy_ft: float = 0
    parcels: tuple[Parcel, ...] = ()
    """All that were read, whoever owns them."""
    broken_parcels: tuple[tuple[str, str], ...] = ()
    """Of a whole county: the number of each parcel that is left out, and what is wrong with it."""
    holding: Holding | None = None
    layers: Mapping[str, Features] = field(default_factory=dict)
    """By kind of feature. A kind for which no layer was given is absent."""
    ground: MappedGround = field(default_factory=MappedGround)
    backdrop: Backdrop = field(default_factory=Backdrop)
    cropland: Cropland | None = None
    """The spreading fields, which may lie far outside the window."""
    unused_layers: tuple[UnusedLayer, ...] = ()
    misplaced: tuple[Misplaced, ...] = ()
    notes: tuple[Note, ...] = ()
    """What reading the layers turned up."""
    layer_accounts: tuple[InputAccount, ...] = ()
    """Those of all layers but the drawings."""

    @property
    def drawing(self) -> Footprints:
        """With all else that the structures layer shows."""
        return self.drawing_at("structures")

    def drawing_at(self, key: str) -> Footprints:
        """By its layer's key."""
        outlines = self.footprints if key == "structures" else self.previous_footprints
        return outlines if isinstance(outlines, Footprints) else Footprints(outlines)

    @property
    def accounts(self) -> tuple[InputAccount, ...]:
        """What became of each layer's features."""
        drawings = [each for each in (self.footprints, self.previous_footprints) if isinstance(each, Footprints)]
        return (*(account for drawing in drawings for account in drawing.accounts), *self.layer_accounts)

    def with_footprints(self, footprints: Mapping[str, Shape]) -> "Site":
        """The same site, with these structures moved or added."""
        return replace(self, footprints=self.drawing.with_outlines({**self.footprints, **footprints}))
