"""The manual's Markdown pages as HTML, and which part of a guide explains each page of the office.

A guide names the routes that a section explains in a comment under its heading: `<!-- explains cases:timeline -->`.
"""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

from barnsite.files.examples import EXAMPLES

MANUAL = EXAMPLES.with_name("docs")
"""The manual ships beside the examples."""
CONTENTS = "README.md"
_EXPLAINS = re.compile(r"<!-- explains (.*?) -->\s*", re.DOTALL)
_MARKDOWN = MarkdownIt("commonmark").enable("table")


@dataclass(frozen=True, slots=True)
class ManualHeading:
    level: int
    words: str
    anchor: str


@dataclass(frozen=True, slots=True)
class ManualPage:
    headings: tuple[ManualHeading, ...]
    html: str
    explains: dict[str, str]
    """The anchor of the section for each route."""

    @property
    def title(self) -> str:
        return self.headings[0].words

    @property
    def sections(self) -> list[ManualHeading]:
        return [heading for heading in self.headings if heading.level == 2]


@cache
def files() -> dict[str, Path]:
    """Every page and picture, under its place in the manual. Nothing else is ever served."""
    return {path.relative_to(MANUAL).as_posix(): path for end in ("md", "png") for path in MANUAL.rglob(f"*.{end}")}


@cache
def page(name: str) -> ManualPage:
    tokens = _MARKDOWN.parse(files()[name].read_text("utf-8"))
    headings: list[ManualHeading] = []
    explains: dict[str, str] = {}
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            headings.append(_heading(int(token.tag[1]), following))
            token.attrSet("id", headings[-1].anchor)
        elif token.type == "html_block" and (routes := _EXPLAINS.fullmatch(token.content)):
            explains |= dict.fromkeys(routes[1].split(), headings[-1].anchor)
    for token in tokens:
        token.children = token.children and list(_without_links_that_leave(token.children, name))
    html = _MARKDOWN.renderer.render([token for token in tokens if token.type != "html_block"], _MARKDOWN.options, {})
    return ManualPage(tuple(headings), _scrollable(html), explains)


@cache
def explanations() -> dict[str, tuple[str, str]]:
    """For each route, its guide and the anchor there."""
    guides = sorted(name for name in files() if name.startswith("guides/") and name.endswith(".md"))
    return {route: (name, anchor) for name in guides for route, anchor in page(name).explains.items()}


def _heading(level: int, inline: Token) -> ManualHeading:
    """Its anchor is the one that GitHub gives, so that one link serves in both places."""
    words = "".join(child.content for child in inline.children or ())
    return ManualHeading(level, words, re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-"))


def _without_links_that_leave(inline: list[Token], name: str) -> Iterator[Token]:
    """A link to a file of the source, such as an example, leads nowhere in an office. Its words stay."""
    leaves = False
    for token in inline:
        if token.type == "link_open":
            link = urlsplit(str(token.attrs["href"]))
            place = posixpath.normpath(posixpath.join(posixpath.dirname(name), link.path))
            leaves = bool(link.path) and not link.scheme and place not in files()
        if not (leaves and token.type in ("link_open", "link_close")):
            yield token


def _scrollable(html: str) -> str:
    """A wide table or example scrolls by itself on a phone, and can be scrolled from the keyboard."""
    return html.replace("<table>", '<table tabindex="0">').replace("<pre>", '<pre tabindex="0">')
