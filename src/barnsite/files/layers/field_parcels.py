"""The parcels that are fields, and those that lie under fields and say who owns them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import shapely

from barnsite.core.words import listed, quoted
from barnsite.files.layers import limits
from barnsite.files.layers.corrections import record_corrections
from barnsite.files.layers.datasets import LayerError, LayerRow, check_count
from barnsite.files.layers.parcel_numbers import bare_number, unknown_number
from barnsite.files.layers.parcels import ParcelReader
from barnsite.files.layers.sifting import sift
from barnsite.geo.fields import SpreadingField
from barnsite.geo.overlay import polygons_of
from barnsite.geo.parcels import Parcel
from barnsite.geo.systems import Shape


class FieldParcels(ParcelReader):
    def by_number(self, numbers: Sequence[str]) -> dict[str, list[Parcel]]:
        """The pieces of each parcel that the layer has, under its number as it was typed."""
        wanted = set(map(bare_number, numbers)) - {""}
        cells = (cell for column in self._numbers for cell in self._layer.dataset.cells(column).items())
        found = {(number, bare) for number, cell in cells if (bare := bare_number(cell)) in wanted}
        check_count(len(found), limits.FEATURES, "parcels with these numbers")
        rows = {row.number: row for row in self._layer.numbered(self._columns, sorted({number for number, _ in found}))}
        alike: dict[str, list[LayerRow]] = {}
        for position, bare in sorted(found):
            alike.setdefault(bare, []).extend([rows[position]] if position in rows else [])
        matches = {number: self._matching(number, alike.get(bare_number(number), [])) for number in numbers}
        for number, own in matches.items():
            if len(counties := {row[self._county] for row in own}) > 1:
                raise LayerError(f"{listed(sorted(counties))} each have a parcel {quoted(number)}. Give its STATEID.")
        parcels = self._parcels(list(rows.values()))
        return {number: [parcels[r.number] for r in own if r.number in parcels] for number, own in matches.items()}

    def under(self, window: Shape, facility_owners: tuple[str, ...]) -> list[Parcel]:
        """With the user's corrections, and with all of its owners on a parcel that is listed under several."""
        sifted = sift(self._layer, self._columns, window, thorough=False)
        sifted.tally.source += ", under the fields"
        parcels = list(self._parcels(sifted.rows).values())
        self._account_for(sifted, len(parcels))
        stacks: dict[object, dict[str, None]] = {}
        for parcel in (parcel for parcel in parcels if parcel.stack and parcel.owner_key):
            stacks.setdefault(parcel.stack, {}).update(dict.fromkeys(parcel.owners))
        owners = {parcel: tuple(stacks[parcel.stack]) for parcel in parcels if parcel.stack in stacks}
        for override in self._given.overrides:
            corrected = facility_owners if override.treat_as == "same_owner" else ()
            owners |= dict.fromkeys(self._called(parcels, override), corrected)
        if not (given := self._given).facility:  # else the holding's reader has told of them
            record_corrections(
                self._layer, given.overrides, [o for o in given.overrides if not self._called(parcels, o)]
            )
        return [_owned_by(parcel, owners[parcel]) if parcel in owners else parcel for parcel in parcels]


def _owned_by(parcel: Parcel, owners: tuple[str, ...]) -> Parcel:
    address = parcel.mailing_address if set(parcel.owners) <= set(owners) else ""
    return replace(parcel, shape=polygons_of(parcel.shape), owners=owners, mailing_address=address, stack=None)


def whole_parcels(numbers: Sequence[str], found: Sequence[Mapping[str, Sequence[Parcel]]]) -> Iterator[SpreadingField]:
    """A field for each number, which just one of the layers must have."""
    if not found:
        raise LayerError("Fields are taken from parcels, and the map has no parcel layer. Add one.", "parcels")
    pieces = {number: [layer[number] for layer in found if layer[number]] for number in numbers}
    if unknown := [number for number, layers in pieces.items() if not layers]:
        hints = " ".join(unknown_number(number, []) for number in unknown[:10])
        raise LayerError(hints, "parcels", numbers.index(unknown[0]))
    for number, (own, *elsewhere) in pieces.items():
        ids = list(dict.fromkeys(parcel.id for parcel in own))
        if len(ids) > 1 or any(not other[0].shape.intersects(own[0].shape) for other in elsewhere):
            message = f"{quoted(number)} could be more than one parcel. Write it in full, or give its STATEID."
            raise LayerError(message, "parcels", numbers.index(number))
        yield SpreadingField(number, polygons_of(shapely.union_all([p.shape for p in own])), is_whole_parcel=True)
