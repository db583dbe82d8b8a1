"""ATCP 51.30: what a drawing says in words, set beside the structures that the application lists."""

import re
from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import known_or
from barnsite.core.findings import Doubt, Finding
from barnsite.core.words import fold, listed, quoted, sentence, split_words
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
    is_drawn_as_planned,
    is_drawn_as_unbuilt,
    kind_called,
    speaks_of,
    stricter_kind_called,
    without_places,
    words_of,
)
from barnsite.siting.written_distances import without_distances

RULES = Rules[Farmstead]()

CAPTION_FT = 100
"""The name of a structure is written no farther than this from it."""
_MARK_FT = 50
_FROM_THERE = re.compile(r"(?i)\bfrom (the )?(ex\w*\.? )?\w+")
_IN_THE_GROUND = re.compile(r"(?i)(?<!as )\bwells?\b(?!.(graded|compacted|drained))|\b(sink ?holes?|karst)\b")
_OF_AN_ORDER = {"shall", "must", "should", "if", "any", "no", "protect"}
"""A general note says what to do about a well, and not where one is."""
_KINDS_OF_ROAD = (
    {"rd", "road"},
    {"st", "street"},
    {"ln", "lane"},
    {"ave", "avenue"},
    {"dr", "drive"},
    {"hwy", "highway"},
)
_SENTENCE_END = re.compile(r"(?i)(?<!\bex)(?<!\bexist)(?<!\bprop)(?<!\bft)[.;] ")


@RULES.under(CONSISTENCY)
def said_of_a_structure(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    rule = rule.read("doubted_structure")
    for each in farmstead.standing:
        it, said = each.structure, list(_own_words(each, farmstead))
        if text := next((text for text in (*said, *_notes_on(each, farmstead)) if _is_unbuilt(text, it)), None):
            message = sentence(f"{it.name} is listed as existing, but the structures layer says {quoted(text)} of it")
            doubt = Doubt(f"status of {it.id} on the drawing", "existing", "not built yet")
            cure = "If any of it is still to be built, list it as new or as altered."
            yield farmstead.asked(rule, doubt, message, cure)
        called: dict[str, str] = {}
        for text in said:
            if kind := stricter_kind_called(without_places(text), it.kind):
                called.setdefault(KINDS_IN_WORDS[kind], quoted(text))
        if called:
            doubt = Doubt(f"kind of {it.id} on the drawing", KINDS_IN_WORDS[it.kind], listed(called, "or"))
            texts = listed(called.values())
            message = f"{it.name} is listed as {doubt.stated}, but the structures layer says {texts} of it"
            cure = f"If it is {doubt.found}, or holds some, list that."
            yield farmstead.asked(rule, doubt, sentence(message), cure)


def said_of_each(farmstead: Farmstead) -> dict[str, list[str]]:
    """By a structure's id, all that is written in it, beside it or in a note on it, and is not doubted already."""
    said = {}
    margins = [text.name for text in _in_the_margins(farmstead)]
    for each in farmstead.standing:
        captions = (text for text in farmstead.site.drawing.captions if not text.marked)
        beside = (it.name for it in captions if describes(it.name, each.structure) and _is_beside(it, each, farmstead))
        written = (
            *_own_words(each, farmstead),
            *beside,
            *_notes_on(each, farmstead),
            *_titles_of(each.structure, margins, farmstead),
        )
        if texts := [text for text in written if not _is_unbuilt(text, each.structure)]:
            said[each.structure.id] = texts
    return said


def _notes_on(each: PlacedStructure, farmstead: Farmstead) -> Iterator[str]:
    """The sentences of notes that name a structure or, right beside it, speak of its kind."""
    it = each.structure
    for note in (text for text in farmstead.site.drawing.captions if text.marked):
        for said in _SENTENCE_END.split(note.name):
            own = _subject_of(said)
            if names(own, it) or (speaks_of(own, it.kind) and _is_beside(note, each, farmstead)):
                yield said


def _subject_of(said: str) -> str:
    """A new pipe `from the barn` does not make the barn new."""
    return _FROM_THERE.sub("", without_places(said))


def _titles_of(it: Structure, margins: list[str], farmstead: Farmstead) -> Iterator[str]:
    """What is said of a structure or of its kind in the margins, unless it only fits another."""
    for said in (said for said in margins if _tells_of(_subject_of(said), it)):
        if describes(said, it) or not any(describes(said, other.structure) for other in farmstead.standing):
            yield said


def _tells_of(said: str, it: Structure) -> bool:
    return names(said, it) or speaks_of(said, it.kind)


def _in_the_margins(farmstead: Farmstead) -> Iterator[Feature]:
    for text in (text for text in farmstead.site.drawing.captions if _is_marginal(text, farmstead)):
        yield from (Feature(said, text.shape) for said in _SENTENCE_END.split(text.name))


def _is_marginal(text: Feature, farmstead: Farmstead) -> bool:
    """Whether it is off the farm, on a sheet beside the map, or too far from a structure to be its label."""
    if not _is_on_the_farm(text, farmstead.site):
        return True
    far = Decimal(CAPTION_FT) if text.marked else max(farmstead.reach[well] for well in WELLS)
    return (text.marked or not kind_called(text.name)) and not farmstead.near([text], far)


def _is_on_the_farm(text: Feature, site: Site) -> bool:
    return not text.shape.is_empty and (not site.holding or site.holding.shape.intersects(text.shape))


def names(text: str, it: Structure) -> bool:
    return bool(re.search(r"(?i)\b" + r"\W*".join(split_words(it.id) or ["$^"]) + r"\b", text))


def _is_beside(text: Feature, each: PlacedStructure, farmstead: Farmstead) -> bool:
    """Whether no other structure of its kind is drawn nearer."""
    drawn = farmstead.site.drawing.as_drawn
    alike = (it.structure.id for it in farmstead.standing if it.structure.kind == each.structure.kind)
    feet = {id_: float(drawn[id_].distance(text.shape)) for id_ in alike if id_ in drawn}
    return each.structure.id in feet and feet[each.structure.id] <= min(CAPTION_FT, *feet.values())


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
    return [*(text for text in _unclaimed(farmstead) if kind_called(text.name)), *_notes_of_other_work(farmstead)]


def _notes_of_other_work(farmstead: Farmstead) -> Iterator[Feature]:
    """The sentences that speak of work on a kind of structure, where the application lists no such work."""
    notes = [it for it in farmstead.site.drawing.captions if it.marked or _is_marginal(it, farmstead)]
    listed = known_or(farmstead.application.structures, ())
    unworked = KINDS_IN_WORDS.keys() - {it.kind for it in listed if it.status != "existing"}
    told = {said for each in farmstead.standing for said in _notes_on(each, farmstead)}
    for note in notes:
        for said in (said for said in _SENTENCE_END.split(note.name) if said not in told):
            if is_drawn_as_planned(said) and any(speaks_of(_subject_of(said), kind) for kind in unworked):
                yield Feature(said, note.shape)


def _unclaimed(farmstead: Farmstead) -> Iterator[Feature]:
    site, listed = farmstead.site, farmstead.application.structures
    drawn = [it for it in listed if it.id in site.footprints] if isinstance(listed, tuple) else []
    outlines = {**site.footprints, **site.drawing.as_drawn}
    for text in (text for text in site.drawing.captions if not text.marked):
        beside = (it for it in drawn if outlines[it.id].dwithin(text.shape, CAPTION_FT))
        if not any(describes(text.name, it) for it in beside) and _may_be_the_farms(text, drawn, farmstead):
            yield text


def _may_be_the_farms(text: Feature, listed: list[Structure], farmstead: Farmstead) -> bool:
    """Off the farm, a text that fits a listed structure is the sheet's title or its legend."""
    if _is_on_the_farm(text, farmstead.site):
        return True
    is_unlisted = bool(kind_called(text.name)) and not any(describes(text.name, it) for it in listed)
    return is_unlisted and (is_drawn_as_planned(text.name) or farmstead.is_on_the_operators_land(text.shape))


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


@RULES.under(CONSISTENCY)
def placed_in_words(rule: Rule, farmstead: Farmstead) -> Iterator[Finding]:
    """A well that is given a distance is judged by that."""
    told = (it for it in _in_the_margins(farmstead) if _IN_THE_GROUND.search(without_distances(it.name)))
    facts = (it for it in told if words_of(it.name).isdisjoint(_OF_AN_ORDER))
    if found := [it for it in facts if any(_tells_of(it.name, each.structure) for each in farmstead.standing)]:
        message = (
            f"The structures layer has the note {named(found)}, which may tell of a well or a sinkhole near a "
            "structure."
        )
        cure = "If the map lacks that well or sinkhole, add it. If not, say so."
        yield farmstead.asked(rule, Doubt("notes on the drawing", "nothing unmapped", named(found)), message, cure)


def _mapped_words(farmstead: Farmstead) -> set[str]:
    """Those in the names of the farm, of the owners around it and of what the layers show."""
    site = farmstead.site
    features = (feature.name for layer in site.layers.values() for feature in layer)
    words = words_of(" ".join([farmstead.application.shown_name, *(p.owner for p in site.parcels), *features]))
    return words.union(*(spellings for spellings in _KINDS_OF_ROAD if spellings & words))


def _is_of_something(text: Feature, site: Site) -> bool:
    """Whether it labels a mapped conduit, or a line or an outline that is judged as such."""
    drawing = site.drawing
    called = (line for each in drawing.lines.values() for line in each)
    lines = (*drawing.long_lines, *drawing.areas, *called)
    outlines = (each for each in drawing.unlisted if not any(map(each.shape.contains, drawing.as_drawn.values())))
    return (
        any(text.name == each.name for each in lines)
        or any(text.name == each.name or each.shape.contains(text.shape) for each in outlines)
        or any(each.shape.dwithin(text.shape, _MARK_FT) for each in site.ground.conduits)
    )
