"""What a table or a layer says of a field, and how many of its acres that may leave to take manure.

Whatever is not plainly harmless is a remark. A remark decides nothing: it is asked about if a result could turn on it.
"""

import math
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from barnsite.core.parsers import flag_in
from barnsite.core.words import split_words

_GIVEN_UP = re.compile(
    r"\b(sold|expir\w*|dropped|removed|former|inactive|unavailable|refused|declin\w+|withdr\w+|pending)\b"
)
"""No owner is called any of these."""
_OTHER_COVER = re.compile(r"\b(timber|trees|solar|developed|open water|gravel pit)\b")
"""Places are named for these too, as Timber Coulee is."""
_OF_A_COVER = re.compile(r"the|old|lease|arrays?|panels?|lot|area|\d+")
_BARS = re.compile(
    r"\b(no(?! ?(till|\d|$))|not|non|never|don|cannot|avoid|(un|no)spr(ea)?d\w*|prohib\w*|restr\w*|exclu\w*|"
    r"setbacks?|buffers?|crp|crep|woods?|wooded|woodl\w+|forest\w*|swamp|marsh|wetl\w*|idle|end(ed|s)|lease end|"
    r"(farmed|cropped) by (a )?(neighbou?r|other|renter|tenant)s?|for (sale|development)|(an)?other plan|retired|"
    rf"deleted|farmstead|buildings?|lost|unusable|unsuitable|future)\b|{_GIVEN_UP.pattern}|{_OTHER_COVER.pattern}"
)
"""A field may be called anything, so its name is asked about only for these. They also tell what a column denies."""
_ALLOWS = re.compile(
    r"\b(manure|spr(ea)?d|consent|agree|permi|allow|avail|active|us(e|able)|nmp|signed|lease(?!d)|tillable|"
    r"crop(la?nd|ped)|farm(ed|able)|suitable|rate|in ?plan\b|includ|approv|eligib)"
)
_OF_ALLOWING = re.compile(
    r"is|has|can|be|ok|okay|to|for|in|on|of|the|and|with|this|our|current\w*|(land)?owners?|landlord|fields?|land|"
    r"plan|file|written|given|received|appl\w+|ac|acres?|status|flag|ind|year|yes|yn|[a-z]|\d+"
)
"""The words that may stand beside those in a heading, and leave its meaning plain."""
_DENIES_A_BAR = re.compile(rf"(no|not|non) (in )?(?!(un|no)spr)(?:{_BARS.pattern})")
_A_PLAIN_HEADING = re.compile(
    r"no ?till(ed)?|terrace[ds]?|(certified )?organic|strips?|strip cropp\w+|priority|years in \w+|residue( cover)?|"
    r"((land )?capability|erosion|hydrologic|use value)( (class|group|code))?"
)
_ONLY_DESCRIBES = re.compile(
    r"\b(id|[fg]id|objectid|name|label|(sub)?farm|tract|clu|field|fld|parcel\w*|pin|county|town\w*|twp|range|sec\w*|"
    r"state|operator|producer|grower|client|landowner|\w*add?ress|crop\w*|rotation|tillage|soil\w*|musym|slope|hel|"
    r"tiled?|irrig\w*|owned|rented|leased|year|yr|fsa|city|zip|phone|e ?mail|location|legal description|watershed|"
    r"group|planner|[xyz]|lat\w*|lon\w*|perimeter|no|num|number)"
    r"( ?(id|no|num|number|nbr|name?|code|cd|type|year|yr|symbol|series)){0,2}( ?\d+)?$"
)
_OF_FARMING = re.compile(
    r"\b(soils?|slope|distance|dist|miles|ph|om|organic matter|cec|ppm|[nptk]|p2o5|k2o|pi|sci|phosphorus|potassium|"
    r"nitrogen|lime|yields?|crops?|tillage|rotation|contour\w*|drainage|texture|samples?|sampled|lab|report|swqma|tons?|"
    r"gal|gallons|method|season)\b"
)
_OF_A_SEASON = re.compile(r"\b(winter|fall n|n (fld|field|restr\w*))\b")
"""Land that is barred for part of the year still takes manure."""
_A_PLAIN_NO = re.compile(r"((yes|no) ?)+|(not?|non) (hel|tiled?|irrigated|tested|sampled)")
_FREE_TEXT = re.compile(r"\b(notes?|comments?|remarks?|status)\b")
_OF_A_TERM = re.compile(r"\b(lease|contract|term|through|thru|until)\b(?! (signed|start\w*|no|number)\b)")
_FARMED = re.compile(
    r"yes|true|ok|signed|active|own|owned|rent|rented|leased|fields?|cropland|crops?|tillable|spreadable|corn|silage|"
    r"grain|soy|soybeans?|beans|alfalfa|hay|grass|wheat|oats|rye|barley|clover|pasture|rotation|and|in|of|ac|acres?|"
    r"north|south|east|west|tiled|silt|loam|sandy|clay|land|farm|home|on|file|written|spring|fall|injected"
)
_IN_ACRES = re.compile(r"(\bacs?|ac|acres?|acreage)\b")
_OF_ACRES = re.compile(rf"{_IN_ACRES.pattern}|\b(spread\w*|sprd|tillable|cropland|net|use?able|avail\w*|suitable)\b")
_OF_HECTARES = re.compile(r"((gis|field|area|size|in) )*(hectares?|ha)")
_ACRES_PER_HECTARE = 2.471
_A_RATE = re.compile(r"\b(per|lbs?|tons?|t|gal|gallons|bu|rate|rent|yields?)\b")
_OF_A_SHARE = re.compile(r"(?i)%|percent|pct")
_ACRES = re.compile(r"(\d[\d,]*\.?\d*) ?(?:(?:[a-z]+ )?ac(?:res?)?|spreadable|tillable)\b")
_NUMBER = re.compile(r"(\d[\d,]*\.?\d*) ?%?")
_WORD = re.compile(r"[^\W\d_]{2,}")
_AS_GOOD_AS_YES = re.compile(r"(?i)ok|signed|active|on file|written|[\u2713\u2714\u2611\u221a]")
_A_BIT = re.compile(r"(0|-?1)(\.0+)?")
"""A no or a yes, as a database writes it. Some write -1 for yes."""
_OF_CODES = re.compile(r"(class|cls|code|cd|type|use|cover|status)$")
_OF_A_LAND_UNITS_CLASS = re.compile(r"clu ?cl(s|ass).*")
_CROPLAND_CLASS = 2
"""Among the Farm Service Agency's classes of a common land unit."""
_A_SMALL_PART = 0.2
"""An unexplained number below this share of a field is a code or the acres taken out, and not the acres left."""


@dataclass(frozen=True, slots=True)
class Remark:
    text: str
    acres: float = 0
    """The most of the field that may take manure, if it means the worst."""


def suggests_no_manure(name: str) -> bool:
    words = spelled(name)
    rest = _OTHER_COVER.sub("", words)
    is_only_a_cover = all(_FARMED.fullmatch(word) or _OF_A_COVER.fullmatch(word) for word in rest.split())
    return bool(_BARS.search(words if is_only_a_cover else rest))


def of_an_owner(cell: str) -> Iterator[Remark]:
    if _GIVEN_UP.search(spelled(cell)):
        yield Remark(f"Owner: {cell}")


class UnreadColumn:
    """A column that is not read. Only all its cells together tell whether a 1 is a yes, a code or an acre."""

    def __init__(self, name: str = "", cells: Iterable[str] = ()) -> None:
        self._name, self._heading, distinct = name, spelled(name), set(cells)
        figures = {cell for cell in distinct if _NUMBER.fullmatch(cell)}
        is_of_codes = bool(_OF_CODES.search(self._heading)) and not _only_describes(self._heading)
        self._has_codes = is_of_codes and len(figures) > 1 and not _OF_ACRES.search(self._heading)
        self.has_bits = all(map(_A_BIT.fullmatch, figures)) and _may_ask(name, distinct)
        """Whether a 1 in it is a yes, and a 0 a no."""
        self._is_ticked = _is_ticked(self._heading, map(self._value, distinct))

    def remarks(self, cell: str, acres: float) -> Iterator[Remark]:
        """What a cell says of its field, whose `acres` are infinite if they are not known."""
        if cell and not _OF_A_SEASON.search(self._heading):
            text = f"{self._name}: {cell}" if self._name else cell
            yield from (Remark(text, max(left, 0)) for left in self._lefts(self._value(cell), acres) if left < acres)

    def of_a_blank(self) -> Iterator[Remark]:
        if self._is_ticked:
            yield Remark(f"{self._name or 'A column without a heading'}: blank, though other fields are marked")

    def _value(self, cell: str) -> str:
        if self.has_bits and _A_BIT.fullmatch(cell):
            return "yes" if float(cell) else "no"
        return cell.casefold()

    def _lefts(self, value: str, acres: float) -> list[float]:
        heading = self._heading
        if number := _NUMBER.fullmatch(value):
            figure = float(number[1].replace(",", ""))
            if _OF_A_LAND_UNITS_CLASS.fullmatch(heading):
                return [] if figure == _CROPLAND_CLASS else [0]
            is_a_share = bool(_OF_A_SHARE.search(self._name + value))
            return [0 if self._has_codes else _left_by(figure, heading, acres, is_a_share=is_a_share)]
        if not _is_harmless(heading, value):
            return [0]
        return [float(figure.replace(",", "")) for figure in _ACRES.findall(value) if not _A_RATE.search(heading)]


def of_a_note(text: str, acres: float = math.inf) -> Iterator[Remark]:
    return UnreadColumn().remarks(text, acres)


def _may_ask(column: str, cells: Collection[str]) -> bool:
    """Whether a column has no unit, and either its name asks something of a field or its cells tell fields apart."""
    heading = spelled(column)
    if any(each.search(heading) for each in (_IN_ACRES, _A_RATE, _OF_A_LAND_UNITS_CLASS)) or _OF_A_SHARE.search(column):
        return False
    return len(cells) > 1 or bool(_BARS.search(heading) or _ALLOWS.search(heading))


def _is_ticked(heading: str, values: Iterable[str]) -> bool:
    """Whether a column says yes of some fields, and a no in it would raise a question."""
    says_yes = any(flag_in(value) or _AS_GOOD_AS_YES.fullmatch(value) for value in values if value != "1")
    return says_yes and not (_FREE_TEXT.search(heading) or _OF_A_SEASON.search(heading) or _is_harmless(heading, "no"))


def _left_by(figure: float, heading: str, acres: float, *, is_a_share: bool) -> float:
    of_acres, is_known = _OF_ACRES.search(heading) and not _A_RATE.search(heading), math.isfinite(acres)
    if _BARS.search(heading):
        return acres if not figure else acres - figure if of_acres and is_known and not is_a_share else 0
    if _OF_HECTARES.fullmatch(heading):
        return figure * _ACRES_PER_HECTARE
    if of_acres and not is_a_share:
        return figure
    if not figure:
        return 0 if of_acres or _ALLOWS.search(heading) else acres
    if not of_acres and (_only_describes(heading) or _A_RATE.search(heading)):
        return acres
    if is_a_share:
        return acres * figure / 100 if is_known or figure >= 100 else 0
    if _OF_A_TERM.search(heading):
        return 0
    return acres - figure if figure < _A_SMALL_PART * acres else figure


def _is_harmless(heading: str, value: str) -> bool:
    flag = False if value == "none" else flag_in(value)
    if _BARS.search(heading):
        return flag is bool(_DENIES_A_BAR.fullmatch(heading))
    if _only_describes(heading):
        bars = _BARS.search(spelled(value)) if _OF_FARMING.search(heading) else suggests_no_manure(value)
        return bool(_A_PLAIN_NO.fullmatch(spelled(value))) or not bars
    if flag is not None:
        return flag if _plainly_allows(heading) else value == "none" and bool(_FREE_TEXT.search(heading))
    words = _WORD.findall(value)
    return all(map(_FARMED.fullmatch, words)) and (bool(words) or not _OF_A_TERM.search(heading))


def _plainly_allows(heading: str) -> bool:
    """Only the whole heading tells, since land that is approved may be approved for anything."""
    is_plain = all(_ALLOWS.match(word) or _OF_ALLOWING.fullmatch(word) for word in heading.split())
    return is_plain and bool(_ALLOWS.search(heading))


def _only_describes(heading: str) -> bool:
    if _A_PLAIN_HEADING.fullmatch(heading):
        return True
    if _FREE_TEXT.search(heading) or (_ALLOWS.search(heading) and not _A_RATE.search(heading)):
        return False
    return bool(_ONLY_DESCRIBES.search(heading) or _OF_FARMING.search(heading))


def spelled(name: str) -> str:
    """`NoSpread_AC` is `no spread ac`."""
    return " ".join(split_words(re.sub(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[a-z])(?=[A-Z]\w)", " ", name)))
