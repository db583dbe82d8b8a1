"""ATCP 51.30: a distance that the drawing gives in words, where a setback that is kept as measured would fail by it."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from barnsite.core.facts import known_or
from barnsite.core.findings import Doubt, Finding
from barnsite.core.words import feet, listed, quoted, sentence
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.review.measure.doubts import LEAST_GAP_FT
from barnsite.review.measure.farmstead import Farmstead, PlacedStructure
from barnsite.review.measure.label_doubts import CAPTION_FT, names
from barnsite.review.measure.result import hundredths
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import FAR, NOUNS, Distances, Target
from barnsite.siting.doubts import CONSISTENCY, TURNS_ON
from barnsite.siting.structure_names import speaks_of, words_of
from barnsite.siting.written_distances import WrittenDistance, distances_in, with_its_unit, without_distances

RULES = Rules[Farmstead, Application]()
"""Each takes the application with its measured facts."""

_OF_A_LIMIT = {"setback", "offset", "buffer", "min", "minimum", "required"}
_OF_NOTHING_ELSE = {"note", "the", "is", "of", "ex", "existing", "new", "proposed", "structure", "facility", "building"}


@RULES.under(CONSISTENCY)
def written_distances(rule: Rule, farmstead: Farmstead, measured: Application) -> Iterator[Finding]:
    distances = {it.id: it.distances_ft for it in known_or(measured.structures, ())}
    for each in (each for each in farmstead.standing if each.structure.id in farmstead.site.drawing.as_drawn):
        it, short = each.structure, dict[Target, dict[float, str]]()
        for written in (w for w in _written_of(each, farmstead, distances) if _runs_to_a_feature(w, farmstead)):
            for target in written.targets:
                now = float(distances[it.id].to(target).nearest_known)
                if each.turns_on(target, written.feet + _moved_away_ft(each, target, farmstead), now):
                    short.setdefault(target, {}).setdefault(written.feet, written.clause)
                    break
        for target, clauses in short.items():
            now_ft = distances[it.id].to(target).nearest_known
            stated = "none near" if now_ft == FAR else feet(now_ft)
            message = (
                f"the structures layer says {listed(map(quoted, clauses.values()))}, but the review has {stated} from "
                f"{it.name} to the {NOUNS[target]}. If the drawing's figure is right, {it.name} is too near"
            )
            found = listed(feet(hundredths(far)) for far in clauses)
            doubt = Doubt(f"{NOUNS[target]} distance of {it.id} on the drawing", stated, found)
            cure = "If that figure was surveyed, type it as the distance. If it is of something else, say so."
            yield farmstead.asked(rule.bearing_on(*TURNS_ON[target]), doubt, sentence(message), cure)


def _written_of(
    each: PlacedStructure, farmstead: Farmstead, distances: Mapping[str, Distances]
) -> Iterator[WrittenDistance]:
    """Those of its own, and those beside it, of its kind or of no place that are not plainly another structure's."""
    it, drawing = each.structure, farmstead.site.drawing
    others = [other.structure for other in farmstead.standing if other is not each]
    for column, cell in drawing.remarks_on.get(it.id, ()):
        yield from distances_in(with_its_unit(column, cell))
    for text in drawing.measures:
        for written in distances_in(text.name):
            is_beside = drawing.as_drawn[it.id].dwithin(text.shape, max(written.feet, CAPTION_FT))
            is_anothers = any(names(written.clause, other) or _fits(written, distances[other.id]) for other in others)
            is_of_any = text.shape.is_empty and words_of(without_distances(written.clause)) <= _OF_NOTHING_ELSE
            may_be_its = is_beside or is_of_any or speaks_of(written.clause.replace(written.to, ""), it.kind)
            if names(written.clause, it) or (may_be_its and not is_anothers):
                yield written


def _fits(written: WrittenDistance, distances: Distances) -> bool:
    known = (far for target in written.targets for far in distances.to(target).known.values())
    return any(abs(far - Decimal(written.feet)) <= LEAST_GAP_FT for far in known)


def _runs_to_a_feature(written: WrittenDistance, farmstead: Farmstead) -> bool:
    """Not if it runs to another structure, or only repeats what the law requires."""
    limits = {far for each in farmstead.standing for _, far in each.setbacks}
    if written.feet in limits and words_of(written.clause) & _OF_A_LIMIT:
        return False
    structures = (each.structure for each in farmstead.standing)
    return not any(names(written.to, it) or speaks_of(written.to, it.kind) for it in structures)


def _moved_away_ft(each: PlacedStructure, target: Target, farmstead: Farmstead) -> float:
    """How much farther from the nearest feature a structure stands than the drawing shows it."""
    layer, drawn = farmstead.site.layers.get(target), farmstead.site.drawing.as_drawn[each.structure.id]
    if not (layer and layer.items):
        return 0
    now, then = (min(far for far, _ in layer.around(shape).values()) for shape in (each.shape, drawn))
    return now - then
