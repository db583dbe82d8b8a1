"""A docket as the JSON that `barnsite deadlines --format json` prints."""

from barnsite import __version__
from barnsite.reports.json_values import jsonable
from barnsite.siting.case.deadline import Deadline
from barnsite.siting.docket import Docket

FORMAT = "barnsite-deadlines/1"
_KEYS = (
    *("name", "title", "who", "what", "status", "since", "day", "safe_day", "done_on"),
    *("cite", "url", "grade", "provisional", "authority", "advice", "readings"),
)


def docket_as_json(docket: Docket, file: str) -> dict[str, object]:
    return {
        "format": FORMAT,
        "file": file,
        "version": __version__,
        "title": docket.title,
        "as_of": docket.as_of.isoformat(),
        "deadlines": [_deadline_as_json(deadline) for deadline in docket.deadlines],
        "notes": list(docket.notes),
    }


def _deadline_as_json(deadline: Deadline) -> dict[str, object]:
    recalled = [basis.id for basis in deadline.rests_on if not basis.firm]
    return {key: jsonable(getattr(deadline, key)) for key in _KEYS} | {"recalled": recalled}
