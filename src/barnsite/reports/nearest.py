"""Each structure's shortest distance to each kind of feature."""

from collections.abc import Iterable

from barnsite.review.measure.result import Measurement
from barnsite.siting.documents.distances import Target


def nearest_of_each(measurements: Iterable[Measurement]) -> dict[tuple[str, Target], Measurement]:
    """By the structure and the kind of feature. Those from an outline before an alteration do not count."""
    farthest_first = sorted((each for each in measurements if not each.previous), key=lambda each: -each.feet)
    return {(each.structure, each.target): each for each in farthest_first}
