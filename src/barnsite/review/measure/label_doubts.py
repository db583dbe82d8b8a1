"""ATCP 51.30: what a drawing says in words, set beside the structures that the application lists."""

from collections.abc import Iterator

from barnsite.core.findings import Doubt, Finding
from barnsite.core.words import fold, quoted, sentence
from barnsite.geo.features import Feature
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.review.measure.farmstead import Farmstead, PlacedStructure, named
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import CONSISTENCY
from barnsite.siting.setbacks.wells import WELLS
from barnsite.siting.structure_names import (
    KINDS_IN_WORDS,
    describes,
    is_drawn_as_unbuilt,
    kind_called,
    stricter_kind_called,
    words_of,
)

RULES = Rules[Farmstead]()

_CAPTION_FT = 100
"""The name of a structure is written no farther than this from it."""
_MARK_FT = 50


@RULES.under(CONSISTENCY)
def said_of_a_structure(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    rule = rule.read("doubted_structure")
    for each in farmstead.standing:
        it, said = each.structure, list(_own_words(each, farmstead))
        if text := next((text for text in said if _is_unbuilt(text, it)), None):
            message = sentence(f"{it.name} is listed as existing, but the structures layer says {quoted(text)} of it")
            doubt = Doubt(f"status of {it.id} on the drawing", "existing", "not built yet")
            cure = "If any of it is still to be built, list it as new or as altered."
            yield farmstead.asked(rule, doubt, message, cure)
        for text, kind in [(text, kind) for text in said if (kind := stricter_kind_called(text, it.kind))][:1]:
            doubt = Doubt(f"kind of {it.id} on the drawing", KINDS_IN_WORDS[it.kind], KINDS_IN_WORDS[kind])
            message = f"{it.name} is listed as {doubt.stated}, but the structures layer says {quoted(text)} of it"
            cure = f"If it is {doubt.found}, or holds some, list that."
            yield farmstead.asked(rule, doubt, sentence(message), cure)


def _own_words(each: PlacedStructure, farmstead: Farmstead) -> Iterator[str]:
    """A text in a barn may be of the pit under it. The structure's own id is doubted elsewhere."""
    said, drawn = farmstead.site.drawing.said_of, farmstead.site.drawing.as_drawn
    others = [it.structure for it in farmstead.standing if it is not each]
    for text in said.get(each.structure.id, ()):
        sharing = (
            it for it in others if text in said.get(it.id, ()) and _overlap(drawn[it.id], drawn[each.structure.id])
        )
        is_anothers = any(not (_is_unbuilt(text, it) or stricter_kind_called(text, it.kind)) for it in sharing)
        if not is_anothers and fold(text) != fold(each.structure.id):
            yield text


def _overlap(one: Shape, other: Shape) -> bool:
    return bool(one.intersection(other).area > min(one.area, other.area) / 2)


def _is_unbuilt(text: str, it: Structure) -> bool:
    return it.status == "existing" and is_drawn_as_unbuilt(text, it.id)


def stray_captions(farmstead: Farmstead) -> list[Feature]:
    """The texts that name a livestock structure, and fit no listed one beside them."""
    return [text for text in _unclaimed(farmstead) if kind_called(text.name)]


def _unclaimed(farmstead: Farmstead) -> Iterator[Feature]:
    site, listed = farmstead.site, farmstead.application.structures
    drawn = [it for it in listed if it.id in site.footprints] if isinstance(listed, tuple) else []
    outlines = {**site.footprints, **site.drawing.as_drawn}
    for text in site.drawing.captions:
        beside = (it for it in drawn if outlines[it.id].dwithin(text.shape, _CAPTION_FT))
        is_on_the_farm = not site.holding or site.holding.shape.intersects(text.shape)
        if is_on_the_farm and not any(describes(text.name, it) for it in beside):
            yield text


@RULES.under(CONSISTENCY)
def other_text(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    """Text may be all that marks a stack or a sinkhole, whatever the layer of the lines around it is called."""
    texts = [text for text in _unclaimed(farmstead) if not kind_called(text.name)]
    near = farmstead.near(texts, max(farmstead.reach[well] for well in WELLS))
    known = _mapped_words(farmstead) if near else set()
    if found := [it for it in near if not (words_of(it.name) <= known or _is_of_something(it, farmstead.site))]:
        message = (
            f"The structures layer has the text {named(found)} near a structure. If that marks manure, animals, feed "
            "or a sinkhole, it has not been checked."
        )
        cure = "List it if it is a livestock structure or a manure pile, and map it if it is a sinkhole."
        doubt = Doubt("text on the drawing", "nothing that matters", named(found))
        yield farmstead.asked(rule, doubt, message, cure + " If it is none of those, say what it is.")


def _mapped_words(farmstead: Farmstead) -> set[str]:
    """Those in the names of the farm, of the owners around it and of what the layers show."""
    site = farmstead.site
    features = (feature.name for layer in site.layers.values() for feature in layer)
    return words_of(" ".join([farmstead.application.shown_name, *(p.owner for p in site.parcels), *features]))


def _is_of_something(text: Feature, site: Site) -> bool:
    """Whether it labels a mapped conduit, or a line or an outline that is judged as such."""
    drawing = site.drawing
    lines = (*drawing.long_lines, *drawing.areas, *(line for each in drawing.lines.values() for line in each))
    outlines = (each for each in drawing.unlisted if not any(map(each.shape.contains, drawing.as_drawn.values())))
    return (
        any(text.name == each.name for each in lines)
        or any(text.name == each.name or each.shape.contains(text.shape) for each in outlines)
        or any(each.shape.dwithin(text.shape, _MARK_FT) for each in site.ground.conduits)
    )
