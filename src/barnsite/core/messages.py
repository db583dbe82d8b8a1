"""Messages that refer to a fact or a choice, and leave it to each surface to word the reference.

Somebody who types a file needs the key, such as `signed_on`. Somebody at a web page or with a paper needs the field's
label. So a message keeps each reference apart from its other text:

    "It is not signed. Fill in " + Contract.mention("signed_on") + "."

The result is a `str` that reads as the terminal and the JSON show it, and `in_words` gives it without keys. Put
messages together with `+` or `say`. An f-string or `str.join` would keep the keys and lose the references.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, slots=True)
class Mention:
    """A reference inside a message."""

    typed: str
    """As it is typed in a file or a terminal."""
    words: str
    """As it is put to somebody who sees no file."""
    key: str = ""
    """For a fact: its whole key, by which a page finds the field to link to."""


class Message(str):
    """Text with references in it."""

    parts: tuple[str | Mention, ...]

    def __new__(cls, *parts: str | Mention) -> Self:
        pieces = tuple(piece for part in parts for piece in parts_of(part))
        message = super().__new__(cls, "".join(p.typed if isinstance(p, Mention) else p for p in pieces))
        message.parts = pieces
        return message

    def __add__(self, other: str) -> str:
        return Message(self, other)

    def __radd__(self, other: str) -> str:
        return Message(other, self)

    def __str__(self) -> str:
        """Itself, so that `str(error)` keeps the references of the message that was raised."""
        return self


def parts_of(text: str | Mention) -> Iterator[str | Mention]:
    """Any text as its plain stretches and its references."""
    yield from text.parts if isinstance(text, Message) else [text] if text else []


def say(*texts: str, between: str = "") -> str:
    """The texts joined, with their references kept."""
    if not any(isinstance(text, Message) for text in texts):
        return between.join(texts)
    return Message(*[part for text in texts for part in (between, text)][1:])


def mention(typed: str, words: str, key: str = "") -> str:
    """Something that is said one way to people who type files, and another way to everybody else."""
    return Message(Mention(typed, words, key))


def choice(name: str, words: str = "") -> str:
    """One of a closed list's names, such as `well_driller`."""
    return mention(name, words or name.replace("_", " "))


def in_files(text: str) -> str:
    """Words that help only somebody who types a file or a command."""
    return mention(text, "")


def in_words(text: str) -> str:
    """A message for somebody who sees no file: with labels in place of keys."""
    return "".join(part.words if isinstance(part, Mention) else part for part in parts_of(text))
