"""Messages as a page shows them: each reference to a fact is its field's label, and a link if the field is known."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from barnsite.core.messages import Mention, parts_of
from barnsite.core.schema import KeyPath
from barnsite.office.paths import Data, path_of


@dataclass(frozen=True, slots=True)
class Reference:
    """A reference as it stands on a page."""

    words: str
    url: str = ""


@dataclass(frozen=True, slots=True)
class FieldLinks:
    """What a page knows of the fields in which one document is filled in."""

    data: Data
    url: Callable[[KeyPath], str]
    """The address of the field for a value; empty if there is none."""
    label: Callable[[KeyPath], str] = lambda _: ""
    """The field's label, where that is not the format's own question."""

    def reference(self, mention: Mention) -> Reference:
        if not (mention.key and mention.words):
            return Reference(mention.words)
        path = path_of(mention.key, self.data)
        label = self.label(path)
        words = in_quotes(label) if label else mention.words
        return Reference(words, self.url(path))


def worded(message: object, links: FieldLinks | None = None) -> SafeString:
    """A message, or an error that carries one, as HTML. A flash and a form's error take it as it is."""
    return SafeString("".join(_html(part, links) for part in parts_of(str(message))))


def _html(part: str | Mention, links: FieldLinks | None) -> str:
    if not isinstance(part, Mention):
        return escape(part)
    shown = links.reference(part) if links else Reference(part.words)
    return format_html('<a href="{}">{}</a>', shown.url, shown.words) if shown.url else escape(shown.words)


def in_quotes(label: str) -> str:
    return f"\N{LEFT DOUBLE QUOTATION MARK}{label}\N{RIGHT DOUBLE QUOTATION MARK}"
