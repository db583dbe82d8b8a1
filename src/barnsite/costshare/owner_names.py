"""Whether a landowner's name suggests a local government. It only raises a question."""

import re

_AN_ESTATE = re.compile(r"(?i)\b(estate|trust|trustees?|heirs|church) of\b")
_A_GOVERNMENT = re.compile(
    r"(?i)\b(town|village|city|county) of\b|\b(township|twp|dist(rict)?|dept|department|commission|authority)\b"
)
_PERHAPS_A_GOVERNMENT = re.compile(
    r"(?i)\b(of|county(?! line)|co|schools?|util(ity|ities)?|sanitary|sewer(age)?|waterworks|rehab(ilitation)?|"
    r"municipal|public|airport)\b"
)
_A_BUSINESS = re.compile(r"(?i)\b(llc|inc|farms?|dairy|acres|cattle|grain|cranberry|land co|co-op)\b")


def is_named_like_a_government(name: str) -> bool:
    if _AN_ESTATE.search(name):
        return False
    return bool(_A_GOVERNMENT.search(name) or (_PERHAPS_A_GOVERNMENT.search(name) and not _A_BUSINESS.search(name)))
