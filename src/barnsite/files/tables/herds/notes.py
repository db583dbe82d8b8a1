"""Notes and titles that plainly leave a herd's counts as they are. Any other may change them, whatever it says."""

import re

from barnsite.files.tables.herds.breeds import BREEDS
from barnsite.files.tables.herds.headings import is_a_place, without_the_stage, words_of
from barnsite.siting.documents.animals import is_animal

_PLACE = (
    r"(barn|freestall|stall|parlor|shed|building|bldg|house|pen|lot|feedlot|site|farm|dairy|place|hutch|pasture|yard|"
    r"pack|coop|room|nursery|group|flock|rd|road|llc|inc)(e?s)?"
)
_HARMLESS = re.compile(
    rf"{_PLACE}|({'|'.join(BREEDS)})s?|"
    r"cross(es|bred|breds)?|mixed|breeds?|registered|grade|purebred|organic|red|black|white|brown|large|small|"
    r"north|south|east|west|main|home|upper|lower|old|big|free|tie|bedded|bedding|sand|straw|slatted|robots?|"
    r"milk(ed|ing)?|lactating|dry|fresh|bred|open|pregnant|springing|weaned|wet|young|mature|stock|replacements?|"
    r"grazed|grazing|housed|kept|confined|fed|raised|litter|liquid|solid|slurry|manure|overflow|watering|system|"
    r"lbs?|pounds?|kg|weight|wt|ages?|mos?|months?|wks?|weeks?|days?|yrs?|years?|round|ft|feet|sq|acres?|tons?|"
    r"gal|gallons|aus?|animals?|units?|head|hd|herd|counts?|numbers?|total|max|maximum|peak|proposed|planned|"
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?|"
    r"notes?|see|worksheet|page|table|atcp|factors?|yes|ok|none|all|the|and|or|of|in|at|as|is|are|to|by|under|over|"
    r"up|from|with|st|nd|th|wi|wisconsin|vet|records?|leaves?|stays?|per|dhia|"
    r"includ(es?|ing|ed)|incl|which|them|these|off|offsite|custom|[a-z]"
)
_A_NAME = re.compile(
    rf"\b([A-Z][a-z]+ )?(?!(?i:this|that|one|each|per|first) )[^\W\d_]+ (?=(?i:{_PLACE})\b)|\b\w+'s\b|"
    r"\b(at|by|from|per)( [A-Z]\w+)+"
)
_EXCUSED = re.compile(
    r"(?i)^\W*(notes?\W+)?((prepared|compiled|counted|checked|signed|revised|updated|printed|dated?|source|phone|"
    r"contact|no other)\b)"
)
_OF_THE_COUNT = re.compile(
    rf"(?i)(\bper |/ ?)({_PLACE})\b(?! records)|(?<!\w)(?<!\w )\+|"
    r"\b(add(ed|ing|itions?|itional)?|extra|more|increase|expansion|exist(ing)?|current(ly)?|only|not|excl\w*|"
    r"except|without|w/o|separate(ly)?|besides|plus|average|avg|minimum|initial(ly)?|each|ea|every|apiece)\b"
)
"""These spoil an excuse: a note that has one is more than a name or a signature."""
_A_MEAN_SIZE = re.compile(
    r"(?i)\b(average|avg)\.? (weight|wt|age|[\d,]+ ?(lb|pound))|(lbs?|pounds)\.? (average|avg|each)"
)
_SEASON = r"(spring|summer|fall|autumn|winter)"
_A_SEASONS_WORK = re.compile(
    rf"(?i)\b({_SEASON}[ -](calving|lambing|kidding|pasture|grazing)|"
    rf"((out )?on (pasture|grass)|pastured|grazed)( (in|during|all|for)( the)? {_SEASON})?)\b"
)
"""What the same animals do in a season. Any other mention of one may mean that there are more in the next."""
_OF_NAMES = re.compile(r"\b(breeds?|owner|name|id|tag|species|group|flock|feed|ration|bedding|manure|system)\b")
_A_SHARE = re.compile(r"(?i)%|\b(percent|pct)\b")
_OF_A_HARMLESS_SHARE = re.compile(r"(?i)\b(includ\w+|breeds?|manure|pasture|moisture|solids|\w*fat|protein)\b")
_OF_A_TITLE = re.compile(
    r"#|/|\d+|herds?|flock|animals?|livestock|stock|head|hd|headcount|counts?|numbers?|no|qty|quantity|size|inventory|"
    r"census|list|totals?|max|maximum|peak|all|whole|conditions?|operation|expansion|plan|(sheet|table)\d*|worksheet|"
    r"data|summary|calculations?|aus?|units?|facility|siting|application|permit|licen[sc]e|atcp|appendix|form|farm|"
    r"wisconsin|confidential|draft|the|an?|our|my|of|in|at|for|to|and|be|by|kept|type|"
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
)
_NAMING = r"(?:(?!(?i:phase|stage|site|per|each|only)\b)(?:[^\W\d_]|[&'\u2019.])+,? )"
_WHOSE = re.compile(
    rf"(?i:\b(?!(home|main|north|south|east|west|upper|lower|first|second|other) farm\b){_NAMING}{{1,3}}"
    r"(farms?|dairy|ranch|acres|llc|inc|county)\b)|"
    rf"\b(?i:for|town of) ((?!(?i:{_PLACE})\b)(?=[A-Z]){_NAMING}){{1,3}}$"
)
_A_LETTERHEAD = re.compile(
    r"(?i)^((farm|facility|business)( name)?|name|owner|operator|applicant|address|county|town|e-?mail) ?:|"
    r"\b(wi|wisconsin),? \d{5}\b|^[nsew]?\d+ (\w+ ){1,3}(rd|road|st|street|ave|ln|lane|dr)\b"
)
_A_NOTICE = re.compile(
    r"(?i)\b((strictly |company |business )?(confidential|private|proprietary)( information)?|"
    r"do not (copy|distribute|share)|not for distribution|(for )?(internal|office|official) use( only)?|"
    r"all rights reserved|copyright|page \d+( of \d+)?|www\.\S+|\S+@\S+)\b"
)
_A_FIRM = re.compile(
    rf"(?i)^[\W\d]*((?!(?!farm|dairy){_PLACE}\b){_NAMING}){{1,4}}(consult(ing|ants)|engineer(ing|s)|services?|associates|"
    r"agronomy|nutrition|genetics|solutions|co-?op(erative)?|co|company|corp(oration)?|llp|ltd|bank|financial|clinic|"
    rf"enterprises|partners(hip)?|brothers|bros|sons|family(?! farm)|meadows|{'|'.join(BREEDS)})s?\b(\W+(llc|inc)\b)?"
)


def without_its_imprint(printed: str) -> str:
    """What a printed header or footer says besides a firm's name and a notice such as Confidential."""
    text = _A_NOTICE.sub("", printed[:500])
    return text if _OF_THE_COUNT.search(text) else _A_FIRM.sub("", text)


def names_the_whole_herd(title: object) -> bool:
    """Only if it says no more than whose herd it is, what is kept, and who made the list when."""
    if not isinstance(title, str):
        return True
    if _A_SHARE.search(text := title[:500]):
        return False
    if (_EXCUSED.search(text) or _A_LETTERHEAD.search(text)) and not _OF_THE_COUNT.search(text):
        return True
    words = without_the_stage(_WHOSE.sub(" ", text + " ")).split()
    return all(_OF_A_TITLE.fullmatch(word) or is_animal(word) for word in words) or is_animal(title)


def has_only_plain_words(note: object) -> bool:
    """Those of a place, a breed, a size or a date. A barn's own name is none of them."""
    words = re.findall(r"[^\W\d_]+", str(note)[:2_000].lower())
    return all(_HARMLESS.fullmatch(word) or is_animal(word) for word in words)


def leaves_the_count_alone(note: object, heading: object = "") -> bool:
    """Only if each of its clauses gives a breed, a place, a size, a date, an author or what the count includes."""
    if not isinstance(note, str):
        return True
    text = _A_SEASONS_WORK.sub("", _A_MEAN_SIZE.sub("", note[:2_000]))
    if _OF_THE_COUNT.search(text) or (_A_SHARE.search(text) and not _OF_A_HARMLESS_SHARE.search(f"{heading} {text}")):
        return False
    if is_a_place(heading) or _OF_NAMES.search(words_of(heading)):
        return True
    clauses = re.split(r";|(?<=\w{5})\. |\bbut\b", text)
    return all(_EXCUSED.search(clause) or has_only_plain_words(_A_NAME.sub(" ", clause)) for clause in clauses)
