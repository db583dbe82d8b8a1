"""ATCP 51.30: entries of the odor worksheet that help the score, and that the map contradicts."""

from collections.abc import Iterator
from decimal import Decimal

from barnsite.core.facts import known_or
from barnsite.core.findings import Doubt, Evidence, Finding, Topic
from barnsite.core.messages import say
from barnsite.core.words import counted, feet, quoted
from barnsite.geo.compass import POINTS, turn
from barnsite.geo.mentions import add_correction
from barnsite.law.in_force import Rule
from barnsite.law.registry import Rules
from barnsite.review.measure.doubts import LEAST_GAP_FT
from barnsite.review.measure.farmstead import named
from barnsite.review.measure.neighbors import Outlook
from barnsite.siting.documents.application import Application
from barnsite.siting.documents.odor import Cluster, Scoring
from barnsite.siting.doubts import CONSISTENCY, doubted
from barnsite.siting.odor.section import turns_on_neighbors
from barnsite.siting.review import farm_of

_WIDEST_POINT_DEGREES = 30
"""A neighbor that lies about between two points of the compass may be given either."""

RULES = Rules[Application, Scoring, Outlook](Topic.ODOR)
"""Each is applied to what is typed of the whole facility, and of each cluster."""
OF_A_CLUSTER = Rules[Application, Cluster, Decimal](Topic.ODOR)
"""Each is given a cluster as it is typed, and its distance from the others on the map."""


@RULES.under(CONSISTENCY)
def typed_direction(rule: Rule, application: Application, typed: Scoring, outlook: Outlook) -> Iterator[Finding]:
    stated, mapped = typed.direction, outlook.direction
    if not (outlook.nearest and isinstance(stated, str) and isinstance(mapped, str)):
        return
    wind = rule.law.number(f"wind.{stated}").amount
    helps = min(wind, known_or(typed.wind_multiplier, wind)) > rule.law.number(f"wind.{mapped}").amount
    if helps and turn(outlook.heading, 45 * list(POINTS).index(stated)) > _WIDEST_POINT_DEGREES:
        doubt = Doubt(f"direction to the neighbor{_whose(rule)}", POINTS[stated], POINTS[mapped])
        message = (
            f"The {doubt.id} is typed as {doubt.stated}, which helps the odor score, "
            f"but the map shows {quoted(outlook.nearest.name)} to the {doubt.found}."
        )
        yield doubted(rule.on(Evidence.MEASURED), application, doubt, message)


@RULES.under(CONSISTENCY)
def typed_density(rule: Rule, application: Application, typed: Scoring, outlook: Outlook) -> Iterator[Finding]:
    if typed.density == "low" and outlook.density == "high":
        doubt = Doubt(f"density of neighbors{_whose(rule)}", "low", "high")
        message = (
            f"The {doubt.id} is typed as low, which helps the odor score, but the map shows "
            f"{counted(outlook.residences, 'residence')} and {counted(outlook.high_use, 'high-use building')} "
            f"within {feet(rule.law.number('density_radius').amount)}, which is high."
        )
        yield doubted(rule.on(Evidence.MEASURED), application, doubt, message)


@RULES.under(CONSISTENCY)
def more_than_a_home(rule: Rule, application: Application, typed: Scoring, outlook: Outlook) -> Iterator[Finding]:
    if outlook.perhaps_more and typed.density != "high" and turns_on_neighbors(farm_of(application, rule.law)[0]):
        doubt = Doubt(f"kinds of neighbor{_whose(rule)}", "one residence each", named(outlook.perhaps_more))
        message = (
            "By its columns or its outlines, the neighbors layer may show several homes or a high-use building at "
            f"{doubt.found}, where one residence is counted. That would make the density of neighbors high."
        )
        cure = say(
            "If it is a high-use building, ",
            add_correction("neighbors", "high use"),
            ". If it is one home, ",
            add_correction("neighbors", "residence"),
            ". If it is several, add the others by hand.",
        )
        yield doubted(rule.read("doubted_neighbors").on(Evidence.MEASURED), application, doubt, message, cure)


@OF_A_CLUSTER.under(CONSISTENCY)
def typed_separation(rule: Rule, application: Application, typed: Cluster, mapped: Decimal) -> Iterator[Finding]:
    least = rule.law.number("cluster_separation")
    if (
        isinstance(stated := typed.separation_ft, Decimal)
        and stated - mapped > LEAST_GAP_FT
        and not least.holds_for(mapped)
    ):
        doubt = Doubt(f"separation of {typed.id}", feet(stated), feet(mapped))
        message = (
            f"The cluster {typed.id} is typed as {doubt.stated} from the others, but is drawn {doubt.found} from them."
        )
        yield doubted(rule.on(Evidence.MEASURED), application, doubt, message)


def _whose(rule: Rule) -> str:
    return f" of {rule.subject}" if rule.subject else ""
