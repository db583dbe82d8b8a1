"""Ways to describe a document in a test, review it and read the result."""

from datetime import date
from pathlib import Path

from barnsite.core.findings import Outcome
from barnsite.files.disk import Folder
from barnsite.files.documents.loading import load_data
from barnsite.files.documents.reviewing import review_loaded

ROOT = Path(__file__).parent.parent
TODAY = date(2026, 12, 1)

SETBACKS = {
    "effective_on": "2007-01-01",
    "property_line_ft": 100,
    "road_ft": 100,
    "property_line_1000au_ft": 200,
    "road_1000au_ft": 150,
    "waste_storage_ft": "none",
}
TOWN = {
    "name": "Town",
    "kind": "zoning",
    "effective_on": "2007-01-01",
    "incorporates_state_standards": True,
    "threshold_au": 500,
    "threshold_adopted_on": "2007-01-01",
    "stricter_standards": "none",
    "setbacks": SETBACKS,
}
FARM = {
    "format": "barnsite-application/1",
    "name": "Test farm",
    "county": "Vernon",
    "filed_on": "2026-03-02",
    "ordinance": TOWN,
    "facility": {"kind": "new", "wpdes": "none"},
    "plans": {"training": True, "incident_response": True, "odor_management": False},
    "herd": {"beef_steer_or_cow": 700},
}


def merged(base, given):
    """Mappings merge and anything else replaces, so None makes a fact unknown. A herd replaces too."""
    if not (isinstance(base, dict) and isinstance(given, dict)):
        return given
    return base | {key: value if key == "herd" else merged(base.get(key), value) for key, value in given.items()}


def review_of(data, *, folder=ROOT, as_of=TODAY):
    return review_loaded(load_data(data, Folder(folder)), as_of)


def farm(**given):
    """The review of a new 700-unit beef farm under a town's ordinance at the state's caps, with these changes."""
    return review_of(merged(FARM, given))


def under(review, cite, subject="*"):
    """The findings at or below a citation."""
    return [f for f in review.findings if f.cite.startswith(cite) and subject in ("*", f.subject)]


def worst(review, cite, subject="*"):
    found = under(review, cite, subject)
    assert found, f"no finding under {cite} for {subject}"
    return min(found, key=lambda finding: list(Outcome).index(finding.outcome))


def needs(finding):
    return {need.key for need in finding.needs}


def outcome(review, cite, subject="*"):
    """The worst outcome at or below a citation."""
    return worst(review, cite, subject).outcome


def steers(units):
    """A herd of exactly so many animal units, to a tenth."""
    whole, tenths = divmod(round(units * 10), 10)
    return {"beef_steer_or_cow": whole, "pig_under_55": tenths}


def structure(kind, status="new", id="it", **facts):
    return {"id": id, "kind": kind, "status": status, **facts}


def highlights(review):
    return {highlight.label: highlight.words for highlight in review.highlights}
