"""The project's values as JSON holds them."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal

from barnsite.core.money import Money
from barnsite.core.words import plain


def jsonable(value: object) -> object:
    """Decimals and money as strings and dates as ISO, through any nesting."""
    match value:
        case Decimal():
            return plain(value)
        case Money():
            return str(value.dollars)
        case date():
            return value.isoformat()
        case Mapping():
            return {key: jsonable(item) for key, item in value.items()}
        case list() | tuple():
            return [jsonable(item) for item in value]
    return value
