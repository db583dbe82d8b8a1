"""Reading the office's pages as a browser would, without one."""

import re
from functools import cache
from html import unescape
from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile

from barnsite.files.documents.json_schema import schema_for

AUTOSAVE = {"HX-Request": "true"}


class Page(HTMLParser):
    """A page's ids, its links, and what its form `questions` would post."""

    def __init__(self, html):
        super().__init__()
        self.ids, self.links, self.fields = [], [], {}
        self._in_form, self._select, self._textarea = False, None, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.ids += filter(None, [given.get("id")])
        self.links += [given["href"]] if tag == "a" else []
        if tag == "form":
            self._in_form = given.get("id") == "questions"
        elif not self._in_form:
            return
        elif tag == "input" and (given.get("type") not in ("radio", "checkbox") or "checked" in given):
            self.fields.setdefault(given["name"], []).append(given["value"])
        elif tag == "select":
            self._select = given["name"]
        elif tag == "option" and "selected" in given:
            self.fields[self._select] = [given["value"]]
        elif tag == "textarea":
            self._textarea, self.fields[given["name"]] = given["name"], [""]

    def handle_data(self, data):
        if self._textarea:
            self.fields[self._textarea] = [data]

    def handle_endtag(self, tag):
        self._textarea = None
        self._in_form &= tag != "form"


def text_of(response):
    return unescape(response.content.decode())


def downloaded(response):
    assert response.status_code == 200
    assert response["Content-Disposition"].startswith("attachment")
    return response.getvalue()


def upload(name, content):
    return SimpleUploadedFile(name, content)


class _VisibleText(HTMLParser):
    """What a page says, with its tooltips and spoken labels, and without what stands typed in its fields."""

    _UNSEEN = ("script", "style", "textarea")
    _SPOKEN = ("title", "alt", "placeholder", "aria-label")
    _INLINE = ("a", "b", "code", "em", "strong")

    def __init__(self, html):
        super().__init__()
        self.pieces, self._unseen = [], False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self._unseen = tag in self._UNSEEN
        self.pieces += [f"\n{value}\n" for name, value in attributes if name in self._SPOKEN]
        self.pieces += [] if tag in self._INLINE else ["\n"]

    def handle_endtag(self, tag):
        self._unseen = False
        self.pieces += [] if tag in self._INLINE else ["\n"]

    def handle_data(self, data):
        self.pieces += [] if self._unseen else [data]


def _answers(schema):
    """Each `key: value` that a file could hold for a flag or a closed choice."""
    for key, inner in schema.get("properties", {}).items():
        values = {"flag": ["yes", "no", "true", "false"], "choice": inner.get("examples", [])}.get(inner.get("x-kind"))
        yield from (f"{key}: {value}" for value in [*(values or ()), *["none"] * inner.get("x-none", False)])
    for block in schema.get("$defs", {}).values():
        yield from _answers(block)


_NAMES_OF_THINGS = re.compile(
    r"https?://\S+|\S+@\S+|[\w.-]*\.(?:com|csv|db|gov|geojson|gpkg|ics|jpg|json|km[lz]|pdf|png|prj|shp|txt|xlsx|ya?ml|zip)\b"
)


@cache
def _raw_key():
    answers = {answer for name in ("application", "ordinance", "contract") for answer in _answers(schema_for(name))}
    kinds = (
        r"`[^`\n]+`",  # a command or a key in backticks
        r"(?<![\w-])--[a-z][a-z-]+",  # a command's flag
        r"\b[a-z]{2,}\w*(?:\.[A-Za-z]\w+)+",  # a dotted key, or the id of a legal value
        r"\b[a-z][a-z0-9]*(?:_[a-z0-9]+)+\b",  # a key or a choice in snake case
        rf"\b(?:{'|'.join(map(re.escape, sorted(answers)))})\b",
    )
    return re.compile("|".join(kinds))


def raw_keys(page, sparing=()):
    """Each raw key that a response or its HTML shows, with its line. `sparing` is text that a user wrote."""
    text = "".join(_VisibleText(page if isinstance(page, str) else page.content.decode()).pieces)
    for own in sorted(sparing, key=len, reverse=True):
        text = text.replace(own, "")
    lines = _NAMES_OF_THINGS.sub("", text).splitlines()
    return {key: line.strip() for line in lines for key in _raw_key().findall(line)}


def assert_no_raw_keys(page, sparing=()):
    found = raw_keys(page, sparing)
    assert not found, "\n".join(f"{key} in: {line}" for key, line in found.items())
