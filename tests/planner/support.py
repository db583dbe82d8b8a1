"""Planning for an application that is described in a test."""

from barnsite.core.findings import Outcome
from barnsite.files.disk import Folder
from barnsite.files.documents.loading import load_data
from barnsite.files.documents.reviewing import site_of
from barnsite.files.fixes.edits import fixed_data
from barnsite.planner.fixes.ranking import remedies
from barnsite.planner.places import place_for
from barnsite.planner.proposal import Proposal
from tests.support import ROOT, TODAY, review_of

ACRE = 43_560
HILLSIDE = ROOT / "examples" / "hillside" / "farm.yaml"
HOGS = ROOT / "examples" / "hogs" / "farm.yaml"


def proposal_of(data):
    loaded = load_data(data, Folder(ROOT))
    return Proposal(loaded.document, TODAY, site_of(loaded, TODAY, all_drawn=False))


def place_of(data, id):
    proposal = proposal_of(data)
    return place_for(proposal.farm, proposal.site, next(s for s in proposal.farm.structures if s.id == id))


def fixes_of(data, kind):
    return [fix for fix in remedies(proposal_of(data)).fixes if fix.kind == kind]


def why_not(data, cite):
    return " ".join(each.why for each in remedies(proposal_of(data)).unfixed if each.finding.cite.startswith(cite))


def after(data, fix):
    """The review of the changed application, read afresh from its plain data."""
    return review_of(fixed_data(data, proposal_of(data), fix.change))


def failures(review):
    return sorted((f.cite, f.subject or "") for f in review.findings if f.outcome is Outcome.FAILS)
