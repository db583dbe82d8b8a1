"""Ways to describe a case in a test."""

from datetime import date

import pytest

from barnsite.core.errors import InputError
from barnsite.files.disk import Folder
from barnsite.files.documents.loading import load_data
from barnsite.siting.docket import case_docket
from tests.support import FARM, ROOT, TODAY, TOWN, merged, review_of

BOTH = [TOWN, TOWN | {"name": "County"}]


def events(*lines):
    """Events from lines such as `2026-06-10 extended until=2026-08-14`."""
    rows = (line.split() for line in lines)
    return [{"date": day, "type": type_, **dict(pair.split("=") for pair in rest)} for day, type_, *rest in rows]


def application(*lines, **given):
    return load_data(merged(FARM, given | {"events": events(*lines)}), Folder(ROOT)).document


def case(*lines, as_of=TODAY, **given):
    return review_of(merged(FARM, given | {"events": events(*lines)}), as_of=_day(as_of))


def days(*lines, **given):
    """The review's deadlines, as ISO text."""
    return {name: day and str(day) for name, day in case(*lines, **given).figures["deadlines"].items()}


def deadline(name, *lines, as_of=TODAY, **given):
    """The latest deadline of a name."""
    return [d for d in case_docket(application(*lines, **given), _day(as_of)).deadlines if d.name == name][-1]


def refusal(*lines, **given):
    with pytest.raises(InputError) as caught:
        application(*lines, **given)
    return str(caught.value)


def _day(day):
    return date.fromisoformat(str(day))
