"""Source Sans 3, unmodified and under its own licence, so that a paper is the same on every machine."""

import re
import unicodedata
from pathlib import Path

FOLDER = Path(__file__).parent
FAMILY = "Source Sans 3"

GLYPHS = (
    "\u0020-\u007e\u00a0-\u0181\u018f\u0192\u01a0\u01a1\u01af\u01b0\u01cd-\u01dd\u01e2-\u01e7\u01ea\u01eb"
    "\u0218-\u021f\u0250-\u027b\u0294\u02bb-\u02c1\u02c6-\u02cc\u02d8-\u02dd\u0300-\u030c\u0323-\u0328\u0331"
    "\u0386\u0388-\u038a\u038c\u038e-\u03a1\u03a3-\u03ce\u0400-\u045f\u0490\u0491\u1e0a-\u1e11\u1e1e-\u1e2b"
    "\u1e3e-\u1e49\u1e56-\u1e63\u1e7e-\u1e85\u1e9e-\u1ef9\u2009\u2010-\u201e\u2020-\u2023\u2026\u202f-\u2033"
    "\u2039\u203a\u2044\u2074-\u208e\u20ac\u2113\u2116\u2122\u2150-\u215e\u2190-\u2199\u2212\u2248\u2260\u2264"
    "\u2265\u2610\u2611\u2713"
)
"""The characters that are printed as they are, as the inside of a regular expression's class."""
_OTHER = re.compile(f"[^\n{GLYPHS}]")


def printable(text: str) -> str:
    """Text that the font can show. An archival PDF allows no missing glyph, so one is spelt out as `[U+5B57]`."""
    return _OTHER.sub(_stand_in, unicodedata.normalize("NFC", text))


def _stand_in(match: re.Match[str]) -> str:
    if match[0].isspace():
        return " "
    return "" if unicodedata.category(match[0]) in ("Cc", "Cf") else f"[U+{ord(match[0]):04X}]"
