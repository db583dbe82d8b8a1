"""An application as the map sees it: reviewed even while some structures have no place yet."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from functools import cached_property, partial

from django.utils import timezone

from barnsite.core.errors import InputError, Problem
from barnsite.core.facts import known_or
from barnsite.core.findings import Finding
from barnsite.files.documents.validating import Loaded
from barnsite.geo.holding import Holding
from barnsite.geo.site import Site
from barnsite.geo.systems import Shape, county_system
from barnsite.law.in_force import Law
from barnsite.office.assessing import Assessment, assess
from barnsite.office.cases.sites import site_for, surroundings_key
from barnsite.office.paths import Data
from barnsite.office.recent import RecentResults, key_of
from barnsite.planner.area import Buildable, buildable
from barnsite.planner.proposal import Proposal
from barnsite.planner.setbacks import setbacks_for
from barnsite.reports.nearest import nearest_of_each
from barnsite.review.measure.placement import check_placement
from barnsite.review.measure.reach import reach_of
from barnsite.review.measure.result import Measured
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.distances import Target
from barnsite.siting.documents.structure import Structure
from barnsite.siting.farm import law_for
from barnsite.siting.review import farm_of


@dataclass(frozen=True)
class Survey:
    assessment: Assessment
    as_of: date
    site: Site | None
    strays: frozenset[str]
    """The structures that are drawn off the farm's land. They are shown, but not measured."""
    unplaced: tuple[Problem, ...]
    """Those of the assessment's problems that are of a stray, or of a structure that is not drawn."""

    @property
    def data(self) -> Data:
        return self.assessment.data

    @property
    def measured(self) -> Measured | None:
        return self.assessment.measured

    @cached_property
    def application(self) -> Application:
        document = self.assessment.loaded.document if self.assessment.loaded else None
        return document if isinstance(document, Application) else Application()

    @property
    def county(self) -> str:
        return known_or(self.application.county, "")

    @property
    def system(self) -> str:
        return county_system(self.county)

    @property
    def structures(self) -> dict[str, Structure]:
        return {structure.id: structure for structure in known_or(self.application.structures, ())}

    @property
    def footprints(self) -> dict[str, Shape]:
        return dict(self.site.footprints) if self.site else {}

    @property
    def holding(self) -> Holding | None:
        return self.site.holding if self.site else None

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.assessment.review.findings if self.assessment.review else ()

    @cached_property
    def nearest_ft(self) -> dict[tuple[str, Target], Decimal]:
        """As the map measures it, by the structure and the kind of feature."""
        nearest = nearest_of_each(self.measured.measurements if self.measured else ())
        return {key: each.feet for key, each in nearest.items()}

    @cached_property
    def law(self) -> Law:
        return law_for(self.application, self.as_of)

    @cached_property
    def reach(self) -> Mapping[Target, Decimal]:
        return reach_of(self.application, self.law)

    @cached_property
    def proposal(self) -> Proposal:
        return Proposal(self.application, self.as_of, self.site)

    def buildable(self, id_: str) -> Buildable | None:
        """None until the farm's land is known."""
        if not (self.site and self.site.holding and self.measured):
            return None
        farm = farm_of(self.measured.application, self.law)[0]
        structure = next(structure for structure in farm.structures if structure.id == id_)
        key = key_of(self.surroundings_key, id_, repr(setbacks_for(farm, structure)))  # no move changes these
        return _areas.get(key, partial(buildable, farm, self.site, structure))

    @cached_property
    def surroundings_key(self) -> str:
        loaded = self.assessment.loaded
        return surroundings_key(loaded, self.as_of) if loaded and self.site else self.county


_surveys: RecentResults[Survey] = RecentResults(4)
_areas: RecentResults[Buildable] = RecentResults(16)


def survey_of(data: Data) -> Survey:
    """The last few are kept, since each change on the map starts from the one before."""
    today = timezone.localdate()
    return _surveys.get(key_of(data, today), lambda: _survey(data, today))


def _survey(data: Data, today: date) -> Survey:
    reader = _LenientSiteReader()
    assessment = assess(data, today, reader)
    if not assessment.loaded:
        return Survey(assessment, today, None, frozenset(), ())
    assessment = replace(assessment, problems=(*assessment.problems, *reader.problems))
    return Survey(assessment, today, reader.site, frozenset(reader.strays), tuple(reader.problems))


class _LenientSiteReader:
    """Reads a site, and keeps aside each structure that `barnsite check` would refuse for where it is drawn."""

    def __init__(self) -> None:
        self.site: Site | None = None
        self.problems: list[Problem] = []
        self.strays: set[str] = set()

    def __call__(self, loaded: Loaded, as_of: date) -> Site | None:
        assert isinstance(loaded.document, Application)
        structures = known_or(loaded.document.structures, ())
        self.problems, self.strays = [], set()
        try:
            self.site = site_for(loaded, as_of)
        except InputError as undrawn:
            self.site = site_for(loaded, as_of, all_drawn=False)
            self.problems += undrawn.problems
        if not self.site:
            return None
        try:
            list(check_placement(structures, self.site))
        except InputError as astray:
            self.problems += astray.problems
            self.strays = {structures[int(problem.path[1])].id for problem in astray.problems}
        return _without(self.site, self.strays) if self.strays else self.site


def _without(site: Site, ids: set[str] | frozenset[str]) -> Site:
    kept = {id_: shape for id_, shape in site.footprints.items() if id_ not in ids}
    return replace(site, footprints=site.drawing.with_outlines(kept))
