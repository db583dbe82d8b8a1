"""A review with a doubt and a reader's account, whichever rules and readers give them."""

from barnsite.core.accounts import Tally
from barnsite.core.findings import Doubt, Part
from barnsite.files.disk import Folder
from barnsite.files.documents.loading import load_data
from barnsite.law.in_force import Law
from barnsite.siting.doubts import CONSISTENCY, doubted
from tests.support import FARM, ROOT, TODAY, farm

EXPLANATION = {"about": "odor score", "text": "The cover was left out of the charts", "by": "J. Lee"}


def with_a_doubt(*explanations):
    """It has one other finding, which is met and computed."""
    application = load_data(FARM | {"explanations": list(explanations)}, Folder(ROOT)).document
    rule, review = Law("siting", TODAY).rule(CONSISTENCY), farm()
    doubt = doubted(rule, application, Doubt("odor score", "900", "458"), "The two odor scores are far apart.")
    tally = Tally("herd.xlsx", "herd", "sheet", 2, used=1)
    tally.leave_out('the sheet "Existing"', "It is the herd of today.", could_matter=False)
    size = next(finding for finding in review.findings if finding.cite == "ATCP 51.04")
    return review.but(findings=(size,), accounts=()).joined(Part((doubt,), accounts=(tally.close(),)))
