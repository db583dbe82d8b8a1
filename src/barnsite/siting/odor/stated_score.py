"""ATCP 51.30: an odor score that the application states, beside the one that barnsite works out."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import UNKNOWN
from barnsite.core.findings import Doubt, Evidence, Finding, Topic
from barnsite.core.words import feet, listed, number, quoted
from barnsite.siting.documents.odor import Scoring
from barnsite.siting.documents.structure import Structure
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.farm import Farm
from barnsite.siting.odor.ceiling import UNMEASURED_FT, highest_score
from barnsite.siting.odor.charts import emits, kindest_wind, limits_reached, most_separation
from barnsite.siting.odor.exclusions import counted_after_all
from barnsite.siting.odor.worksheet import affected, worksheet

_WELL_ABOVE = Decimal("1.25")
"""Room for the charts being recalled, and for the distances being rough."""


def doubts(
    farm: Farm, structures: list[Structure], scoring: Scoring, stated: Decimal, cluster: str | None
) -> Iterator[Finding]:
    """The doubt on a score that reaches a limit which barnsite's own cannot, whatever facts are missing."""
    if CONSISTENCY not in farm.law:
        return
    own = worksheet(farm, structures, scoring.but(separation_score=UNKNOWN))
    most = highest_score(farm, structures, scoring)
    if missed := [each for each in limits_reached(farm.law, stated) if not each.holds_for(most)]:
        limit, whose = missed[0], f" of {cluster}" if cluster else ""
        found = ("" if own.score.low == own.score.high else "at most ") + number(most, against=limit.amount)
        message = (
            f"The application's figures give an odor score{whose} of {number(stated)}, but barnsite works out {found} "
            f"from its structures and distances, which is under {limit.shown}."
        )
        rule = farm.law.rule(CONSISTENCY, cluster, limit, *own.bases).bearing_on(Topic.ODOR).on(Evidence.COMPUTED)
        yield doubted(rule, farm.application, Doubt(f"odor score{whose}", number(stated), found), message)


def beyond_the_charts(
    farm: Farm, structures: list[Structure], stated: Decimal, cluster: str | None
) -> Iterator[Finding]:
    """The doubt on a score that a facility so near its neighbor could not reach even if it gave off no odor."""
    law = farm.law
    if CONSISTENCY not in law:
        return
    around = (affected(farm, each) for each in structures if emits(each.but(odor=UNKNOWN)))
    each_ft = (max(nearby.known.values(), default=UNMEASURED_FT) for nearby in around)
    farthest = max(each_ft, default=UNMEASURED_FT)
    wind = kindest_wind(law)
    separation, row = most_separation(law, farthest * wind.amount)
    most = separation + law.number("required_plans_credit").amount + law.number("odor_plan_credit").amount
    if stated > most * _WELL_ABOVE:
        whose, found = f" of {cluster}" if cluster else "", f"at most {number(most, 0)}"
        message = (
            f"The odor score{whose} is given as {number(stated)}, but worksheet 2 gives {found}, even "
            f"with no odor and a neighbor as far off as {feet(farthest)}."
        )
        rule = (
            law.rule(CONSISTENCY, cluster, wind, row)
            .bearing_on(Topic.ODOR)
            .read("doubted_odor_score")
            .on(Evidence.COMPUTED)
        )
        yield doubted(rule, farm.application, Doubt(f"odor score{whose}", number(stated), found), message)


def without_a_neighbor(farm: Farm, stated: Decimal, cluster: str | None) -> Iterator[Finding]:
    """The doubt on a spreadsheet's score that may have passed over a neighbor who counts."""
    if CONSISTENCY in farm.law and limits_reached(farm.law, stated) and (names := counted_after_all(farm)):
        whose, who = f" of {cluster}" if cluster else "", listed(map(quoted, names))
        message = (
            f"The odor score{whose} may leave out {who}, said to have come after an earlier approval. But the "
            "facility is listed as new or as never approved, so the score must count every affected neighbor."
        )
        doubt = Doubt(f"neighbors in the odor score{whose}", f"without {who}", "no earlier approval")
        yield doubted(farm.law.rule(CONSISTENCY, cluster).bearing_on(Topic.ODOR), farm.application, doubt, message)


def many_neighbors(farm: Farm) -> Iterator[Finding]:
    """The doubt where a facility is exempt as remote, and its own worksheet has neighbors close by."""
    if farm.application.odor.density == "high" and CONSISTENCY in farm.law:
        far, near = farm.law.number("odor_exempt_distance"), farm.law.number("density_radius")
        message = (
            f"Every structure is said to be at least {far.shown} from a neighbor, which exempts the facility. But the "
            f"density of neighbors is given as high, which means that some are within {near.shown}."
        )
        rule = farm.law.rule(CONSISTENCY, None, far, near).bearing_on(Topic.ODOR)
        yield doubted(rule, farm.application, Doubt("distance to the neighbors", "remote", "high density"), message)


def no_neighbor(farm: Farm) -> Iterator[Finding]:
    """The doubt where `none` is typed for a distance on which the exemption for a remote facility rests."""
    unmeasured = [s.name for s in farm.structures if s.is_livestock_structure and s.distances_ft.says_none("neighbor")]
    if unmeasured and CONSISTENCY in farm.law:
        far = farm.law.number("odor_exempt_distance")
        message = (
            f"No neighbor is said to be near {listed(unmeasured)}. That exempts the facility from the odor "
            f"standard only if none is within {far.shown}, so give the distance, however far it is."
        )
        rule = farm.law.rule(CONSISTENCY, None, far).bearing_on(Topic.ODOR).read("doubted_none")
        yield doubted(rule, farm.application, Doubt("distance to a neighbor", "none", "some distance"), message)
