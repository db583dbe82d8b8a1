"""A cover crop whose name also says what is planted, as in "Cover crop (rye)". That bears on its rate by the acre."""

import re

_COVER_CROP = re.compile(r"(?i)\bcover[ _-]?crop(s|ping)?\b")
_SPECIES = re.compile(r"(?i)\b(rye(grass)?|oats?|wheat|barley|triticale|clover|radish(es)?|turnips?|vetch|peas?)\b")
_SINGLE = re.compile(r"(?i)\bsingle\b")
_SEVERAL = re.compile(r"(?i)\b(multi(ple|species)?|mix(ed|ture)?)\b")
_HARMLESS = re.compile(r"(?i)(\W|\b(species|and|winter|spring|fall|cereal|annual|red|crimson|hairy|tillage)\b)*")


def is_a_cover_crop(text: str) -> bool:
    rest, found = _COVER_CROP.subn(" ", text)
    for known in (_SPECIES, _SINGLE, _SEVERAL):
        rest = known.sub(" ", rest)
    return found == 1 and _HARMLESS.fullmatch(rest) is not None


def seems_of_one_species(text: str) -> bool:
    return bool(_SINGLE.search(text)) or (len(_SPECIES.findall(text)) == 1 and not _SEVERAL.search(text))
