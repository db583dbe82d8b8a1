"""The review's pages on where a new structure may be built."""

from collections.abc import Iterator
from dataclasses import replace

from barnsite.core.messages import say
from barnsite.core.words import number, sentence
from barnsite.geo.site import Site
from barnsite.planner.fixes import moves
from barnsite.planner.fixes.proof import Fix
from barnsite.planner.places import place_for
from barnsite.planner.proposal import Proposal
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.map_pages import map_page
from barnsite.reports.papers.tree import Block, Items
from barnsite.reports.plan.as_map import plan_map
from barnsite.reports.plan.words import PROVISIONAL, fit_words, fix_words
from barnsite.siting.documents.application import Application

_MOST_PAGES = 3
_HEIGHT = 430


def plan_pages(dossier: Dossier, site: Site) -> Iterator[Block]:
    """A page for each new structure that is out of place or, if none is, for the one with the least room."""
    farm, application = dossier.farm, dossier.loaded.document
    assert isinstance(application, Application), "only an application has a site"
    places = [place_for(farm, site, s) for s in farm.structures if s.status == "new" and site.holding]
    misplaced = [place for place in places if not place.fits_as_drawn]
    attempts = moves.attempts(Proposal(application, dossier.review.as_of, site), site) if misplaced else ()
    fixes = [attempt for attempt in attempts if isinstance(attempt, Fix)]
    for place in misplaced[:_MOST_PAGES] or sorted(places, key=lambda place: place.area.acres)[:1]:
        map_, area = plan_map(site, farm.structures, place, fixes), place.area
        allowed = sentence(f"the mapped setbacks leave {number(area.acres, 1)} acres for {place.structure.name}")
        caption = say(allowed, fit_words(place), *area.caveats, *[PROVISIONAL] * area.provisional, between=" ")
        yield from map_page(map_.title, replace(map_, title="", height=_HEIGHT), caption)
        if own := [
            say(fix_words(fix), *_caveats_beyond(fix, area.caveats), between=" ")
            for fix in fixes
            if fix.subject == place.structure.id
        ]:
            yield Items(own)


def _caveats_beyond(fix: Fix, said: tuple[str, ...]) -> list[str]:
    return [caveat for caveat in fix.caveats if caveat not in said]
