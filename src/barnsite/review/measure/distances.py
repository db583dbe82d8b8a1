"""From a structure to the features around it, as the facts that the rules read."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from barnsite.core.facts import NONE, Unknown, missing, unknown
from barnsite.core.spans import AtLeast
from barnsite.core.words import feet, fold, quoted, spaced
from barnsite.geo.features import Feature, gap
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.review.measure.approaches import UNMOVED_FT, closings
from barnsite.review.measure.result import Measurement, hundredths
from barnsite.siting.documents.distances import COMPARED, FAR, Distance, Nearby, Target
from barnsite.siting.documents.site import LAYER_OF, SiteLayers

_WELLS = ("private_well", "community_well")


class Ruler:
    """Measures to the features of one layer."""

    def __init__(self, target: Target, site: Site, given: SiteLayers, reach: Decimal) -> None:
        self.target, self.reach, self._site = target, reach, site
        self._layer, self._window = site.layers[target], site.window
        described = getattr(given, LAYER_OF[target])
        checked_to: Decimal | None = getattr(described, "complete_to_ft", None)
        self._checked_to = FAR if checked_to is None else checked_to
        self._is_mapped = described is not NONE
        """Where the application says that there is none, that is somebody's word and no measurement."""
        self._is_rough = target in _WELLS and getattr(described, "fetched", None) is not None
        self._accuracy = hundredths(self._layer.accuracy_ft + site.footprint_accuracy_ft)
        self._seen: dict[int, dict[str, tuple[float, Feature]]] = {}

    def around(self, footprint: Shape) -> Mapping[str, tuple[float, Feature]]:
        if id(footprint) not in self._seen:
            self._seen[id(footprint)] = self._layer.around(footprint)
        return self._seen[id(footprint)]

    def near(self, footprint: Shape) -> list[str]:
        """The features that are near enough to matter or, if none is, the nearest."""
        around, reach = self.around(footprint), float(self.reach + self._accuracy)
        if within := [name for name, (distance, _) in around.items() if distance <= reach]:
            return within
        seen_to = self._window.boundary.distance(footprint) if self._window else float("inf")
        return [name for name in list(around)[:1] if around[name][0] <= seen_to]

    def named(self, footprint: Shape, typed: Distance | Unknown) -> list[str]:
        """For each name that is typed, the nearest feature that answers to it, even if it is too far to matter."""
        if not isinstance(typed, dict):
            return []
        around = [feature for _, feature in self.around(footprint).values()]
        answering = {fold(name): f.name for f in reversed(around) for name in (f.faces, *f.other_names, f.name) if name}
        return [answering[fold(name)] for name in typed if fold(name) in answering]

    def measure(self, structure: str, footprint: Shape, names: Collection[str]) -> list[Measurement]:
        gaps = (gap(footprint, feature) for name, (_, feature) in self.around(footprint).items() if name in names)
        return [Measurement(structure, self.target, g.feature, hundredths(g.feet), g.start, g.end) for g in gaps]

    def complete_to(self, footprint: Shape) -> Decimal:
        return min(hundredths(self._layer.complete_to(footprint)), self._checked_to)

    def nearby(self, footprint: Shape, measurements: Iterable[Measurement]) -> Nearby:
        features = {measurement.feature.name: measurement.feet for measurement in measurements}
        complete_to = self.complete_to(footprint)
        if complete_to >= self.reach and (unseen := self.unconfirmed(footprint)):
            return Nearby(features, Decimal(0), self._where_are(unseen), self._accuracy)
        if complete_to >= self.reach and (self.target != "neighbor" or not features):
            complete_to = FAR
        return Nearby(features, complete_to, self.doubt(complete_to), self._accuracy if self._is_mapped else None)

    def along(self, footprint: Shape, later: Sequence[Shape]) -> dict[str, Decimal]:
        """The distance with which later work is compared, for each feature to which some of it comes closer.

        Where it is unclear whether it does, that is its own distance, and `bend_doubts` puts the matter to the board.
        """
        found: dict[str, Decimal] = {}
        for now in later if self.target in COMPARED else ():
            for way in closings(self._site, self.target, footprint, now, float(self.reach)):
                before = way.now if way.unclear else way.before
                found[way.name] = max(before, found.get(way.name, before))
        return found

    def unconfirmed(self, footprint: Shape) -> list[str]:
        """The fetched wells that may be near enough to matter, and that nobody has yet found on the photo."""
        reach, around = float(self.reach + self._accuracy), self.around(footprint) if self._is_rough else {}
        return [
            name for name, (distance, well) in around.items() if distance <= reach and well.number and not well.seen
        ]

    def _where_are(self, wells: Iterable[str]) -> Unknown:
        key, hint = f"site.{LAYER_OF[self.target]}.overrides", "Confirm it, move it or leave it out, with a correction."
        return missing(
            *(unknown(key, f"Is the well {quoted(name)} where the public map shows it?", hint) for name in wells)
        )

    def doubt(self, complete_to: Decimal) -> Unknown:
        """What would settle whether there are features that the layer does not show."""
        if self._layer.question.needs:
            return self._layer.question
        key, thing = LAYER_OF[self.target], spaced(self.target)
        question = f"Does the {spaced(key)} layer show every {thing} within {feet(self.reach)} of the structures?"
        if self._checked_to < self.reach:
            short = f"The {spaced(key)} layer stops short: it is checked to only {feet(self._checked_to)}."
            cure = f"Check it to {feet(self.reach)}, or type the distances."
            return unknown(f"site.{key}.complete_to_ft", f"{short} {question}", cure)
        if complete_to or (self.target == "road" and self._layer.items):
            question = f"The {spaced(key)} layer may stop short of the distance that matters. {question}"
        return unknown(f"site.{key}.complete", question, "If not, get one that does or type the distances.")


def as_previous(before: Iterable[Measurement], now: Iterable[Measurement]) -> Iterator[Measurement]:
    """The earlier distances, of which any that differs from today's only by the noise of drawing is today's."""
    today = {measurement.feature.name: measurement.feet for measurement in now}
    for earlier in before:
        current = today[earlier.feature.name]
        unmoved = abs(current - earlier.feet) < UNMOVED_FT
        yield replace(earlier, previous=True, feet=current if unmoved else earlier.feet)


def like_with_like(before: Nearby, mapped: Nearby, today: Nearby, key: str) -> Nearby:
    """The earlier distances. One is asked for if only a survey of today's makes the structure seem to come closer."""
    stood = {**before.features, **before.along}
    asked = {
        name: unknown(f"{key}.{name}", f"How far from {quoted(name)} was it before, by the same survey?")
        for name in today.typed
        if isinstance(far := stood.get(name), Decimal) and today.known[name] < far <= mapped.known[name]
    }
    return replace(before, along={**before.along, **asked})


def surveyed(typed: Distance | Unknown, measurements: Sequence[Measurement]) -> dict[str, Decimal] | None:
    """The typed distances under the map's names, or None if they stand for the whole layer.

    `north` will do for the line `north, with J. Olson`, if no other line that was measured faces north.
    """
    if isinstance(typed, Unknown | AtLeast):  # the map's own figure says more than a least one
        return {}
    features = [measurement.feature for measurement in measurements]
    facing = Counter(feature.faces for feature in features)
    names = {fold(f.faces): f.name for f in features if f.faces and facing[f.faces] == 1}
    names |= {fold(name): feature.name for feature in features for name in feature.other_names}
    names |= {fold(feature.name): feature.name for feature in features}
    if isinstance(typed, dict) and typed and all(fold(name) in names for name in typed):
        return {names[fold(name)]: feet for name, feet in typed.items() if isinstance(feet, Decimal)}
    return None


def overridden(typed: Distance | Unknown, measured: Nearby, measurements: Sequence[Measurement]) -> Distance | Unknown:
    """What the map shows, with each typed distance in place of the measured one."""
    if (corrections := surveyed(typed, measurements)) is None:
        return typed
    all_surveyed = bool(corrections) and corrections.keys() == measured.features.keys()
    accuracy = None if all_surveyed else measured.accuracy_ft
    features = {**measured.features, **corrections}
    along = {name: far for name, far in measured.along.items() if name not in corrections}
    return replace(measured, features=features, accuracy_ft=accuracy, typed=frozenset(corrections), along=along)
