"""A county's holdings, shaded by their buildable acres or by what another ordinance would change."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.geo.systems import Shape, bounds_of
from barnsite.reports.maps.model import Map, MapLayer, Style
from barnsite.reports.screening.results import Screening

_BY_ACRES = (
    (Decimal("0.01"), "No buildable land", "#F1F0EC"),
    (Decimal(5), "Under 5 acres", "#DDF0D5"),
    (Decimal(20), "5 to 20 acres", "#A9DBA3"),
    (Decimal(80), "20 to 80 acres", "#5DB06B"),
    (Decimal("Infinity"), "80 acres or more", "#1B6B3A"),
)
_BY_CHANGE = {
    "No room under either": "#F1F0EC",
    "No change": "#C9D3CC",
    "Gains room": "#4393C3",
    "Loses under a quarter": "#FDE0C5",
    "Loses a quarter to a half": "#F6A56F",
    "Loses over half": "#D9602E",
    "Loses all": "#7F1D1D",
}
_CROWDED = 3000
"""With more holdings than this, their outlines would hide the shading."""


def screening_map(screening: Screening) -> Map:
    own, name = screening.scenarios[0], screening.scenarios[0].structure.name
    if len(screening.scenarios) > 1:
        title = f"Room for {name} under the compared ordinance"
        colors, classes = _BY_CHANGE, list(map(_change, *screening.acres))
    else:
        title = f"Buildable acres for {name}, by holding"
        colors = {words: color for _, words, color in _BY_ACRES}
        classes = [next(words for under, words, _ in _BY_ACRES if acres < under) for acres in screening.acres[0]]
    shapes: dict[str, list[Shape]] = {words: [] for words in reversed(colors)}
    for words, shape in zip(classes, screening.outlines, strict=True):
        shapes[words].append(shape)
    edge, width = ("#FFFFFF", 0.1) if len(classes) > _CROWDED else ("#8A948D", 0.3)
    layers = [MapLayer(words, Style(colors[words], edge, width), each) for words, each in shapes.items()]
    alt = f"{title}. The holdings were screened under {own.name}."
    return Map(
        alt, bounds_of(screening.outlines), [*layers, *_landmarks(screening)], title=title, width=640, height=640
    )


def _change(old: Decimal, new: Decimal) -> str:
    neither, same, gains, little, some, most, everything = _BY_CHANGE
    if new >= old:
        return gains if new > old else same if new else neither
    return everything if not new else most if new < old / 2 else some if new <= old * 3 / 4 else little


def _landmarks(screening: Screening) -> Iterator[MapLayer]:
    for target, legend, style in (
        ("navigable_lake", "Lake", Style("#CFE5F5", "#2F77AE", 0.3)),
        ("navigable_stream", "Stream", Style("#CFE5F5", "#2F77AE", 0.4)),
        ("road", "Road", Style("#3B3934", "#3B3934", 0.5)),
    ):
        yield MapLayer(legend, style, [feature.shape for feature in screening.site.layers.get(target, ())])
