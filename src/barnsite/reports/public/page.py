"""The page for neighbors, as one HTML file."""

import json
from pathlib import Path

from django.template import Context, Engine

from barnsite.core.words import long_date
from barnsite.law.entries import link
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.letters import senders
from barnsite.reports.public import words

_HERE = Path(__file__).parent
_INSIDE_A_SCRIPT = str.maketrans({"<": r"\u003c", ">": r"\u003e", "&": r"\u0026"})


def html_bytes(dossier: Dossier) -> bytes:
    law, found = dossier.farm.law, _lookup(dossier)
    distance, days = law.number("appeal_distance"), law.number("appeal_days")
    context = {
        "name": dossier.review.title,
        "case_number": dossier.application.case_number,
        "opening": words.opening(dossier),
        "proposed": list(words.proposed(dossier)),
        "deciders": [words.deciding(sender) for sender in senders(dossier)],
        "appeal": {"distance": distance.shown, "days": days.shown, "cite": days.cite, "url": link(days.cite)},
        "standards_url": link("ATCP 51.34"),
        "lookup": found,
        "data": found and json.dumps(found["data"], separators=(",", ":")).translate(_INSIDE_A_SCRIPT),
        "as_of": long_date(dossier.review.as_of),
        "stamp": dossier.stamp,
        "style": _text_of("page.css"),
        "script": _text_of("page.js"),
    }
    return Engine().from_string(_text_of("page.html")).render(Context(context, use_l10n=False)).encode()


def _lookup(dossier: Dossier) -> dict[str, object] | None:
    """The map's libraries are loaded only for a farm that has a map."""
    if dossier.site is None:
        return None
    from barnsite.reports.public.lookup import lookup

    return lookup(dossier)


def _text_of(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")
