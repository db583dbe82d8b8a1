"""Saying what a question is about, for a reader who does not see its key."""

from collections.abc import Iterator

from barnsite.core.facts import Need
from barnsite.core.schema import Block, Document, marks_of
from barnsite.core.words import lower_first, spaced, upper_first
from barnsite.reports.papers.tree import Strong, Text


class Questions:
    """The same question is asked of every structure or practice, so each is put with the name of its own."""

    def __init__(self, document: Document) -> None:
        self._names = dict(_named_items(document, ()))

    def about(self, need: Need) -> Text:
        """What stands before a question: `pit: ` for `structures.pit.open`, and nothing for a fact of the whole."""
        steps = need.key.split(".")
        keys = (".".join(steps[:length]) for length in range(1, len(steps) + 1))
        names = [self._names[key] for key in keys if key in self._names]
        return Strong(f"{', '.join(names)}: ") if names else ""


def _named_items(value: object, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """The dotted key and the name of everything that shares its questions with another of its kind.

    That is an item of a list, a value under a name of the user's, or the second of two blocks that are alike, such
    as a structure's distances from before an alteration.
    """
    if isinstance(value, Block):
        earlier: set[type] = set()
        for name, inner in value:
            own = (*path, str(type(value).model_fields[name].validation_alias or name))
            if isinstance(inner, Block) and type(inner) in earlier:
                yield ".".join(own), lower_first(marks_of(type(value))[name]["label"]).removesuffix(".")
            earlier.add(type(inner))
            yield from _named_items(inner, own)
    elif isinstance(value, tuple):
        for position, item in enumerate(value, 1):
            if isinstance(item, Block):
                own = (*path, item.label() or str(position))
                yield ".".join(own), item.label() or f"{upper_first(spaced(path[-1]))}, no. {position}"
                yield from _named_items(item, own)
    elif isinstance(value, dict):
        yield from ((".".join((*path, name)), spaced(name)) for name in value)
