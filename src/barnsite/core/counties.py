"""Wisconsin's 72 counties."""

from typing import Annotated, TypeAlias

from barnsite.core.parsers import Choices
from barnsite.core.schema import one_name

_NAMES = (
    "Adams, Ashland, Barron, Bayfield, Brown, Buffalo, Burnett, Calumet, Chippewa, Clark, Columbia, "
    "Crawford, Dane, Dodge, Door, Douglas, Dunn, Eau Claire, Florence, Fond du Lac, Forest, Grant, Green,"
    " Green Lake, Iowa, Iron, Jackson, Jefferson, Juneau, Kenosha, Kewaunee, La Crosse, Lafayette, "
    "Langlade, Lincoln, Manitowoc, Marathon, Marinette, Marquette, Menominee, Milwaukee, Monroe, Oconto, "
    "Oneida, Outagamie, Ozaukee, Pepin, Pierce, Polk, Portage, Price, Racine, Richland, Rock, Rusk, Sauk,"
    " Sawyer, Shawano, Sheboygan, St. Croix, Taylor, Trempealeau, Vernon, Vilas, Walworth, Washburn, "
    "Washington, Waukesha, Waupaca, Waushara, Winnebago, Wood"
)
COUNTIES = tuple(_NAMES.split(", "))
_FORMS = ("{}", "{} County", "{} Co.", "County of {}")
_ALIASES = {
    form.format(spelling): name
    for name in COUNTIES
    for spelling in {name, name.replace("St.", "Saint")}
    for form in _FORMS
}
parse_county = Choices(COUNTIES, _ALIASES)
County: TypeAlias = Annotated[str, one_name(parse_county)]
