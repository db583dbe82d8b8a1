"""What a landowner's name suggests. It only raises a question, or spares one."""

import re

from barnsite.core.words import name_words

_AN_ESTATE = re.compile(r"(?i)\b(estate|trust|trustees?|heirs|church) of\b")
_A_GOVERNMENT = re.compile(
    r"(?i)\b(town|village|city|county) of\b|\b(township|twp|dist(rict)?|dept|department|commission|authority)\b"
)
_PERHAPS_A_GOVERNMENT = re.compile(
    r"(?i)\b(of|(county|cn?ty)(?! line)|co|vlg|schools?|util(ity|ities)?|sanitary|sewer(age)?|waterworks|"
    r"rehab(ilitation)?|municipal|public|airport)\b"
)
_A_BUSINESS = re.compile(r"(?i)\b(llc|inc|farms?|dairy|acres|cattle|grain|cranberry|land co|co-op)\b")


def is_named_like_a_government(name: str) -> bool:
    if _AN_ESTATE.search(name):
        return False
    return bool(_A_GOVERNMENT.search(name) or (_PERHAPS_A_GOVERNMENT.search(name) and not _A_BUSINESS.search(name)))


def is_short_for(name: str, landowner: str) -> bool:
    """Whether each word of the name is one of the landowner's, or its initial."""
    own = name_words(landowner)
    return name_words(name) <= own | {word[0] for word in own}
