"""The parcel layer: the facility's parcels found by their numbers, and the holding around them."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from barnsite.core.counties import parse_county
from barnsite.core.facts import missing
from barnsite.core.messages import in_files
from barnsite.core.words import closest, counted, listed, quoted
from barnsite.files.layers import limits
from barnsite.files.layers.corrections import SAME_PLACE_FT, record_corrections
from barnsite.files.layers.datasets import DRAWING_LAYER, LayerError, LayerRow, check_count
from barnsite.files.layers.disputes import disputes, joined_by_name_alone, perhaps_divided, perhaps_sold
from barnsite.files.layers.features import ACCURACY_FT
from barnsite.files.layers.layer import OpenLayer
from barnsite.files.layers.owner_columns import OWNERS, co_owners
from barnsite.files.layers.parcel_numbers import bare_number, unknown_number
from barnsite.files.layers.shapes import as_area, has_nested_outlines, mended
from barnsite.files.layers.sifting import Sifted, sift
from barnsite.geo.features import Features
from barnsite.geo.holding import Holding, holding_of, joined_to
from barnsite.geo.mentions import add_correction, setting
from barnsite.geo.parcels import Parcel, may_share_owner, restacked
from barnsite.geo.systems import Bounds, as_array, bounds_of, grown
from barnsite.siting.documents.site import Override, ParcelLayer

_NUMBERS = ("PARCELID", "TAXPARCELID", "STATEID", "PARCELNO", "PARCELNUM", "PIN", "PARCEL")
_LAST_RESORTS = ("id", "name", DRAWING_LAYER)
_OF_A_SUCCESSOR = re.compile(r"(?i)(new|cur+(ent)?|next)[ _]?own|sold[ _]?to|grantee|buyer|purchaser")
_POLYGONAL = (shapely.GeometryType.POLYGON, shapely.GeometryType.MULTIPOLYGON)
_ROUNDS = 4
"""How often the window is widened to follow one owner's land."""


@dataclass(frozen=True, slots=True)
class FarmLand:
    holding: Holding
    parcels: tuple[Parcel, ...]
    window: Bounds
    lines: Features


class ParcelReader:
    def __init__(self, layer: OpenLayer, given: ParcelLayer) -> None:
        self._layer, self._given = layer, given
        named = layer.column(given.id_field, "id_field")
        self._numbers = [named] if named else layer.columns(_NUMBERS) or layer.columns(_LAST_RESORTS)[:1]
        if not self._numbers:
            cure = "Name the right one under " + setting(layer.key, "id_field") + "."
            raise LayerError("The layer has no PARCELID column of parcel numbers. " + cure, "id_field")
        owner = layer.column(given.owner_field, "owner_field", OWNERS)
        self._owners = [owner, *co_owners(layer, owner)] if owner else []
        self._mail = layer.column(given.address_field, "address_field", ["PSTLADRESS"])
        self._address, self._county = layer.column(None, "", ["SITEADRESS"]), layer.column(None, "", ["CONAME"])
        self._successor = next(filter(_OF_A_SUCCESSOR.match, layer.dataset.columns), None)
        self._columns = [*self._numbers, *self._owners, self._mail, self._address, self._county, self._successor]
        self._flaws: dict[Parcel, str] = {}
        if not owner and given.facility:
            cure = (
                "Name their column under " + setting(layer.key, "owner_field") + ", or list all of the farm's parcels."
            )
            layer.notes.append("The parcel layer names no owners, so only the facility's parcels are joined. " + cure)

    def all(self) -> tuple[tuple[Parcel, ...], tuple[tuple[str, str], ...]]:
        """Every sound parcel, and the number of each other one with what is wrong with it."""
        sifted = sift(self._layer, self._columns, None, thorough=False)
        rows = [*sifted.rows, *(row for row, _ in sifted.unplaced)]
        parcels = self._parcels(sifted.rows)
        self._account_for(sifted, len(parcels))
        broken = [(parcel.id, flaw) for parcel, flaw in self._flaws.items()]
        for row in (row for row in rows if row.number not in parcels):
            flaw = "it has no shape" if row.shape.is_empty else "it is drawn as a point or a line"
            broken.append((self._number(row), flaw))
        return tuple(parcel for parcel in parcels.values() if parcel not in self._flaws), tuple(broken)

    def _number(self, row: LayerRow) -> str:
        return next(filter(None, map(row.__getitem__, self._numbers)), "")

    def land(self, near: Bounds | None, margin_ft: float) -> FarmLand:
        """The holding, and every parcel within a margin of it. `near` is where to look for it first."""
        own = self._facility(near and grown(near, margin_ft))
        bounds, sliver = bounds_of(row.shape for row in own), float(self._given.sliver_ft)
        for _ in range(_ROUNDS):
            window = grown(bounds, margin_ft)
            sifted = sift(self._layer, self._columns, shapely.box(*window), thorough=False)
            parcels = self._parcels(sifted.rows)
            same, other = (self._overridden(parcels.values(), way) for way in ("same_owner", "other_owner"))
            pieces = [parcels[row.number] for row in own]
            facility = [piece for piece in pieces if piece not in other] or pieces
            joined = joined_to(facility, list(parcels.values()), sliver, same, other)
            bounds = bounds_of([parcel.shape for parcel in joined])
            if shapely.box(*window).contains(shapely.box(*grown(bounds, margin_ft / 2))):
                break
        self._check_sound(joined)
        others = [parcel for parcel in parcels.values() if parcel not in joined]
        holding = holding_of(facility, joined, others, sliver, same, other)
        disputed = list(disputes(holding, same))
        self._layer.notes += [*self._remarks(holding, others), *(dispute.note for dispute in disputed)]
        # These are asked about only where a setback turns on them.
        disputed += [*joined_by_name_alone(holding, same), *perhaps_sold(holding, same)]
        disputed += perhaps_divided(holding, joined_to(facility, joined, sliver, same, other, surely=True))
        self._account_for(sifted, len(parcels))
        overrides = self._given.overrides
        lost = [each for position, each in enumerate(overrides) if not self._named(parcels.values(), position)]
        question = record_corrections(self._layer, overrides, lost)
        features, accuracy = tuple(line.feature for line in holding.lines), self._layer.accuracy_ft(ACCURACY_FT)
        unsure = [shape for dispute in disputed for shape in dispute.ground]
        covers = shapely.box(*window).difference(shapely.union_all(unsure)) if unsure else None
        questions = missing(question, *(dispute.question for dispute in disputed))
        lines = Features(features, accuracy, covers if question is None else shapely.Polygon(), questions)
        return FarmLand(holding, tuple(parcels.values()), window, lines)

    def _account_for(self, sifted: Sifted, used: int) -> None:
        """A parcel that is missed is taken for another owner's, so that no distance comes out too long."""
        sifted.tally.use(used)
        sifted.leave_out_labels()
        rest = len(sifted.rows) + len(sifted.unplaced) - used
        why = "A parcel must be drawn as an area."
        sifted.tally.leave_out(counted(rest, sifted.tally.noun), why, could_matter=False, count=rest)
        self._layer.accounts.append(sifted.tally.close())

    def _parcels(self, rows: Sequence[LayerRow]) -> dict[int, Parcel]:
        parcels = {}
        shapes = as_array(row.shape for row in rows)
        sound = (shapely.is_valid(shapes) & np.isin(shapely.get_type_id(shapes), _POLYGONAL)).tolist()
        for row, is_sound, empty in zip(rows, sound, shapely.is_empty(shapes).tolist(), strict=True):
            if empty or (area := row.shape if is_sound else as_area(row.shape)) is None:
                continue
            shape, flaw = (area, None) if is_sound else mended(area)
            owners = tuple(dict.fromkeys(filter(None, map(row.__getitem__, self._owners))))
            parcels[row.number] = Parcel(
                self._number(row), shape, owners, row[self._mail], row[self._address], successor=row[self._successor]
            )
            if flaw:
                self._flaws[parcels[row.number]] = flaw
        numbers = [number for number, parcel in parcels.items() if parcel not in self._flaws]
        stacked = restacked([parcels[number] for number in numbers])
        return parcels | {numbers[position]: parcel for position, parcel in stacked.items()}

    def _facility(self, near: Bounds | None) -> list[LayerRow]:
        if not self._given.facility:
            example = in_files(', as in facility: ["004007650000"]')
            raise LayerError("List the numbers of the facility's parcels" + example + ".", "facility")
        rows = self._layer.rows(self._columns, near) if near else []
        if not all(self._matching(number, rows) for number in self._given.facility):
            wanted = set(map(bare_number, self._given.facility))
            cells = (cell for column in self._numbers for cell in self._layer.dataset.cells(column).items())
            afar = {number for number, cell in cells if bare_number(cell) in wanted} - {row.number for row in rows}
            check_count(len(afar), limits.FEATURES, "parcels with these numbers")
            rows += self._layer.numbered(self._columns, sorted(afar))
        if unknown := [number for number in self._given.facility if not self._matching(number, rows)]:
            hints = (unknown_number(number, [row[self._numbers[0]] for row in rows]) for number in unknown)
            raise LayerError(" ".join(hints), "facility", self._given.facility.index(unknown[0]))
        found = {
            row.number: row for position in range(len(self._given.facility)) for row in self._pieces_of(position, rows)
        }
        if any(row.shape.is_empty or as_area(row.shape) is None for row in found.values()):
            raise LayerError("A parcel of the facility is not drawn as an area. Ask the county for its polygon.")
        self._check_county(list(found.values()))
        return list(found.values())

    def _matching(self, number: str, rows: Sequence[LayerRow]) -> list[LayerRow]:
        """The rows with a number as it is typed or, failing that, but for punctuation and leading zeros."""
        exact = [row for row in rows if any(row[column] == number for column in self._numbers)]
        bare = bare_number(number)
        return exact or [
            row for row in rows if bare and any(bare_number(row[column]) == bare for column in self._numbers)
        ]

    def _pieces_of(self, position: int, rows: Sequence[LayerRow]) -> list[LayerRow]:
        """The pieces of one parcel."""
        number = self._given.facility[position]
        found = self._matching(number, rows)
        found = [row for row in found if parse_county.find(row[self._county]) == self._layer.county] or found
        numbers = list(dict.fromkeys(row[self._numbers[0]] for row in found))
        if len(numbers) > 1:
            message = f"{quoted(number)} could be parcel {listed(numbers[:5], 'or')}. Write it in full."
            raise LayerError(message, "facility", position)
        if len(found) > 1 and not re.search(r"\d", number):
            message = f"{quoted(number)} labels {len(found)} pieces of land and is not the number of a single parcel."
            raise LayerError(message, "facility", position)
        if has_nested_outlines(row.shape for row in found):
            message = f"Parcel {number} has one closed line inside another. Put the inner lot under its own number."
            raise LayerError(message, "facility", position)
        return found

    def _check_county(self, rows: Sequence[LayerRow]) -> None:
        self._layer.check_in_county((row.shape for row in rows), "The facility's parcels are")
        counties = {parse_county.find(row[self._county]) for row in rows}
        if not counties & {None, self._layer.county}:
            said = listed(sorted(map(str, counties)))
            raise LayerError(
                f"The layer has these parcels in {said} County, not {self._layer.county}. Correct the county."
            )

    def _overridden(self, parcels: Collection[Parcel], way: str) -> set[Parcel]:
        positions = (position for position, override in enumerate(self._given.overrides) if override.treat_as == way)
        return {parcel for position in positions for parcel in self._named(parcels, position)}

    def _named(self, parcels: Collection[Parcel], position: int) -> set[Parcel]:
        """The parcels of one override. One that is tied to a place has none if that place is now another's."""
        override = self._given.overrides[position]
        if not (named := self._called(parcels, override)) and not override.at:
            likely = closest(override.feature, {text for p in parcels for text in (p.id, p.owner)})
            hint = f"Did you mean {likely}?" if likely else "Check the spelling."
            message = f"No parcel near the farm has the number or the owner {quoted(override.feature)}. {hint}"
            raise LayerError(message, "overrides", position, "feature")
        return named

    def _called(self, parcels: Collection[Parcel], override: Override) -> set[Parcel]:
        name = bare_number(override.feature)
        named = {p for p in parcels if name in map(bare_number, (p.id, p.owner, *p.owners[:1]))}
        place = override.at and self._layer.place(override.at)
        there = {parcel for parcel in named if not place or parcel.shape.dwithin(place, SAME_PLACE_FT)}
        is_of_a_piece = override.treat_as == "other_owner" and name in map(bare_number, self._given.facility)
        return named if there and not is_of_a_piece else there

    def _check_sound(self, joined: Sequence[Parcel]) -> None:
        vertices = int(shapely.get_num_coordinates([parcel.shape for parcel in joined]).sum())
        check_count(vertices, limits.HOLDING_VERTICES, "vertices in the farm's parcels")
        if flawed := [f"parcel {p.id} is invalid: {self._flaws[p]}" for p in joined if p in self._flaws]:
            raise LayerError(f"The polygon of {listed(flawed)}. Ask the county to fix it, or type the distances.")

    def _remarks(self, holding: Holding, others: Sequence[Parcel]) -> Iterator[str]:
        if joined := [parcel.id for parcel in holding.parcels if parcel not in holding.facility]:
            yield f"The same owner's adjoining parcels are joined to the facility's: {listed(dict.fromkeys(joined))}."
        if stacked := [parcel for parcel in holding.parcels if parcel.stack not in (None, parcel.owner_key)]:
            named = listed(f"parcel {p.id} ({p.owner})" if p.owner else f"parcel {p.id}" for p in stacked)
            yield f"The layer draws {named} on the same land. It is taken to be owned jointly."
        adjoining = dict.fromkeys(parcel for line in holding.lines for parcel in line.beyond)
        decided = self._overridden([*others, *holding.parcels], "other_owner")
        alike = (
            p.owner
            for p in adjoining
            if p not in decided
            and p not in holding.parcels
            and any(may_share_owner(p, mine) for mine in holding.facility)
        )
        for owner in dict.fromkeys(alike):
            yield (
                f"{owner} is taken for another owner, though the name or the mailing address is like the facility's. "
                "If the owner is the same, " + add_correction(self._layer.key, "same_owner") + "."
            )
        for parcel in filter(self._flaws.__contains__, adjoining):
            yield f"The polygon of the adjoining parcel {parcel.id} is invalid: {self._flaws[parcel]}."
