"""Messages as a page shows them: each reference to a fact is its field's label, and a link if the field is known."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString

from barnsite.core.errors import InputError, Problem
from barnsite.core.messages import Mention, parts_of, say
from barnsite.core.schema import KeyPath
from barnsite.office.paths import Data, path_of, place_in_words


def nothing_at(path: KeyPath) -> str:
    """For a page that knows no address, label or place of any field."""
    return ""


@dataclass(frozen=True, slots=True)
class Reference:
    """A stretch of a message as it stands on a page, and where it leads."""

    words: str
    url: str = ""


@dataclass(frozen=True, slots=True)
class FieldLinks:
    """What a page knows of the fields in which one document is filled in. Each answer is empty if there is none."""

    data: Data
    url: Callable[[KeyPath], str] = nothing_at
    """The address of the field for a value."""
    label: Callable[[KeyPath], str] = nothing_at
    """The field's label, where that is not the format's own question."""
    place: Callable[[KeyPath], str] = nothing_at
    """Where a value is given, if that is not in a form's field."""

    def reference(self, mention: Mention) -> Reference:
        if not (mention.key and mention.words):
            return Reference(mention.words)
        path = path_of(mention.key, self.data)
        label, place = self.label(path), self.place(path)
        words = in_quotes(label) if label else mention.words
        return Reference(f"{words} ({place})" if place else words, self.url(path))


def worded(message: object, links: FieldLinks | None = None) -> SafeString:
    """A message, a problem or an error as HTML. A flash and a form's error take it as it is."""
    link = '<a href="{}">{}</a>'
    return SafeString(
        "".join(
            format_html(link, each.url, each.words) if each.url else conditional_escape(each.words)
            for each in stretches(message, links)
        )
    )


def worded_plainly(message: object, links: FieldLinks | None = None) -> str:
    """The same words as text, for where no link can stand: in JSON, in a button, or inside another link."""
    return "".join(each.words for each in stretches(message, links))


def stretches(message: object, links: FieldLinks | None = None) -> Iterator[Reference]:
    for part in parts_of(_text_of(message, links.data if links else {})):
        if isinstance(part, Mention):
            yield links.reference(part) if links else Reference(part.words)
        else:
            yield Reference(part)


def _text_of(message: object, data: Data) -> str:
    """A problem keeps its file and line, and names its value's place in words where a terminal gives the key."""
    match message:
        case InputError():
            return say(*(_text_of(problem, data) for problem in message.problems), between=" ")
        case Problem():
            place = place_in_words(message.path, data) if message.key else ""
            return say(*filter(None, (message.where, place, message.reason)), between=": ")
    return str(message)


def in_quotes(label: str) -> str:
    return f"\N{LEFT DOUBLE QUOTATION MARK}{label}\N{RIGHT DOUBLE QUOTATION MARK}"
