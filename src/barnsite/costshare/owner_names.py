"""Whether a landowner's name leaves room for a local government. It only raises a question, or spares one."""

import re

_AN_ESTATE = re.compile(r"(?i)\b(estate|trust|trustees?|heirs|church) of\b")
_A_GOVERNMENT = re.compile(
    r"(?i)\b(town|village|city|county) of\b|\b(township|twp|district|dept|department|commission|authority)\b"
    r"|\b(of|county(?! line)|schools?)\b(?!.*\b(llc|inc|farms?|dairy|acres|cattle)\b)"
)
"""These are asked about even in a name that otherwise looks private."""
_A_PRIVATE_BODY = re.compile(
    r"(?i)\b(farm\w*|dairy|dairies|acres|ranch|orchards?|vineyards?|stables?|cattle|livestock|holsteins|jerseys|"
    r"angus|beef|grain|cranberry|family|brothers|bros|sons?|l\.?l\.?[cp]|lp|inc|incorporated|ltd|corp|corporation|"
    r"company|partners(hip)?|enterprises|holdings|properties|investments|trust|trustees?|estate|heirs|church|club)\b"
)
_BESIDE_A_NAME = re.compile(r"(?i)\([^()]*\)|(?<![\w'-])(\w|mrs?|ms|dr|jr|sr|ii|iii|iv|et (al|ux))(?![\w'-])\.?")
"""Nicknames, initials and titles."""
_WORD = r"(?!co\b)(?:(?:van|vande[nr]?|von|de[nr]?|la|le|mc|st\.?) ){0,2}[^\W\d]+(?:['-][^\W\d]+)*"
_GIVEN = rf"{_WORD}(?: (?:anne?|ellen|jane|jean|jo|kay|lee|lou|lynn|mae|marie|sue))?"
_FULL = rf"(?:{_GIVEN}(?:,| &) )*{_GIVEN} {_WORD}"
_PEOPLE = re.compile(rf"(?i){_WORD}|{_FULL}(?:(?:,| &) {_FULL})?|{_WORD}, {_GIVEN}(?: & {_GIVEN})*")
"""A surname, "Dale & Mary Kroll" or "Kroll, Dale & Mary"."""
_LONGEST = 100


def may_be_a_government(name: str) -> bool:
    """Unless the name is plainly a person's, a farm's or a company's."""
    if not name or _AN_ESTATE.search(name):
        return False
    return bool(_A_GOVERNMENT.search(name)) or not (_A_PRIVATE_BODY.search(name) or _names_people(name))


def _names_people(name: str) -> bool:
    bare = _BESIDE_A_NAME.sub(" ", name.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
    bare = " ".join(re.sub(r"(?i)\band\b|[&/+]", " & ", bare).split()).replace(" ,", ",").strip(" ,&")
    return not bare or (len(bare) <= _LONGEST and bool(_PEOPLE.fullmatch(bare)))
