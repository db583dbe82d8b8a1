"""Writing one structure's outline into a drawing."""

from barnsite.files.fixes.edits import with_edits
from barnsite.files.fixes.outlines import redrawing
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape
from barnsite.office.maps.edits.request import EditError
from barnsite.office.maps.survey import Survey
from barnsite.office.paths import Data, value_at
from barnsite.planner.proposal import Proposal


def with_outline(survey: Survey, data: Data, key: str, id_: str, outline: Shape) -> Data:
    proposal = Proposal(survey.application, survey.as_of, readable_site(survey, key))
    return with_edits(data, redrawing(proposal, {id_: outline}, key))


def readable_site(survey: Survey, key: str = "structures") -> Site:
    """Refuses to go on if writing to the drawing would lose an outline that could not be read."""
    block, structures = value_at(survey.data, ("site", key)), survey.data.get("structures")
    given = getattr(survey.application.site, key, None) if survey.site else None
    unread = block and (not given or (value_at(block, ("redrawn",)) and not given.redrawn))
    if unread or (isinstance(structures, list) and len(structures) != len(survey.structures)):
        raise EditError("First correct the answers that the review lists under To correct.")
    return survey.site or Site(system=survey.system)
