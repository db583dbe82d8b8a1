"""ATCP 51.14: the odor standard, its exemptions, clusters and the band that a locality may accept."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

from barnsite.core.facts import NONE, UNKNOWN, Nil, Truth, Unknown, all_of, known_or, missing, one_of
from barnsite.core.findings import Cure, Doubt, Evidence, Finding, Highlight, Note, Outcome, Part, Remedy, Topic
from barnsite.core.spans import Span
from barnsite.core.words import feet, listed, number, quoted, sentence, spaced
from barnsite.law.in_force import Details, Rule
from barnsite.law.registry import Registry, Rules
from barnsite.siting.animal_units import earlier_size
from barnsite.siting.documents.distances import evidence_of
from barnsite.siting.documents.odor import OdorSource, Scoring
from barnsite.siting.documents.structure import Beside, Structure
from barnsite.siting.doubts import CONSISTENCY, doubted, newly_unmet
from barnsite.siting.farm import Farm
from barnsite.siting.logic import Answer, advising_a_survey, unless
from barnsite.siting.odor import exclusions, outside, rescoring, stated_inputs, stated_score
from barnsite.siting.odor.charts import WORKSHEET, emits
from barnsite.siting.odor.worksheet import (
    Worksheet,
    affected,
    newer_neighbors,
    shown,
    was_approved,
    workings,
    worksheet,
)
from barnsite.siting.outside_figures import unless_outdated

RULES = Rules[Farm]()
_EXEMPTIONS = Registry[[Farm], tuple[Answer, Finding]]()
"""Weakest first, so that a firm exemption replaces a recalled one."""
_SMALL_EXPANSION, _REMOTE = "ATCP 51.14(2)(b)", "ATCP 51.14(2)(c)"


def review(farm: Farm) -> Part:
    part = _standard(farm)
    asked = tuple(_earlier_approval(farm, part))
    return replace(part, findings=(*part.findings, *asked), notes=(*part.notes, *exclusions.notes(farm)))


def _earlier_approval(farm: Farm, part: Part) -> Iterator[Finding]:
    """It is asked for only where the neighbors that it would leave out could change a result."""
    if (names := newer_neighbors(farm)) and isinstance(approved := was_approved(farm), Unknown):
        never = farm.application.but(facility=farm.application.facility.but(approved_au=NONE))
        if newly_unmet(part.findings, _standard(replace(farm, application=never)).findings):
            message = (
                f"The odor standard leaves out {listed(map(quoted, sorted(names)))} only after an earlier approval."
            )
            yield farm.law.rule(exclusions.EARLIER_APPROVAL).needs(approved, message)


def _standard(farm: Farm) -> Part:
    part = _by_clusters(farm) or _scored(farm, list(farm.structures), farm.application.odor, None)
    doubts = [finding for finding in part.findings if finding.doubt]
    findings = [*(finding for finding in part.findings if not finding.doubt), *RULES.apply(farm.law, None, farm)]
    passes, grounds = all(finding.settled for finding in (*findings, *doubts)), list(exemptions(farm))
    for lifted, exemption in grounds:
        findings = unless(lifted, exemption, findings, "An exemption may lift this.")
    if newer_neighbors(farm):
        earlier = farm.law.provision(exclusions.EARLIER_APPROVAL)
        findings = [f if f.cite == _SMALL_EXPANSION else f.resting_on(earlier) for f in findings]
    if findings[0].outcome is Outcome.EXEMPT:
        exempt = Highlight("odor_score", "Odor score", "exempt", findings[0].provisional)
        relied_on = [exemption.cite for lifted, exemption in grounds if lifted.truth is True and not passes]
        doubts = [*stated_score.no_neighbor(farm), *stated_score.many_neighbors(farm)] if relied_on == [_REMOTE] else []
        doubts += _nothing_to_expand(farm) if relied_on == [_SMALL_EXPANSION] else ()
        return replace(part, findings=(*findings, *doubts), highlights=(exempt,))
    return replace(part, findings=(*findings, *doubts))


def _nothing_to_expand(farm: Farm) -> Iterator[Finding]:
    """A farm that began after 2006 has a baseline of 0 too, but it has structures."""
    facility = farm.application.facility
    is_bare = all(each.status == "new" for each in farm.structures)
    if is_bare and earlier_size(farm.law, facility).units == 0:
        message = (
            "The facility is exempt from the odor standard only as an expansion, but it kept no animals before and "
            "every structure is new."
        )
        yield doubted(
            farm.law.rule(CONSISTENCY).bearing_on(Topic.ODOR),
            farm.application,
            Doubt("kind of facility", "expanded", "new"),
            message,
        )


def exemptions(farm: Farm) -> Iterator[tuple[Answer, Finding]]:
    """Whether each exemption holds, and the finding that says so."""
    return _EXEMPTIONS.apply(farm.law, None, farm)


def turns_on_neighbors(farm: Farm) -> bool:
    """Whether the standard is in force, and the facility's size does not exempt it."""
    by_size = (lifted.truth is True for lifted, exemption in exemptions(farm) if exemption.cite != _REMOTE)
    return "ATCP 51.14" in farm.law and not any(by_size)


@_EXEMPTIONS.under("ATCP 51.14(2)(a)")
def small_new_facility(rule: Rule, farm: Farm) -> Iterator[tuple[Answer, Finding]]:
    """One that is this small would be exempt as an expansion too, so its kind need not be known."""
    yield _small(rule, farm, "new", farm.kind != "expanded")


@_EXEMPTIONS.under(_SMALL_EXPANSION)
def small_expanded_facility(rule: Rule, farm: Farm) -> Iterator[tuple[Answer, Finding]]:
    yield _small(rule, farm, "expanded", one_of(farm.kind, "expanded"))


def _small(rule: Rule, farm: Farm, kind: str, is_of_kind: Truth) -> tuple[Answer, Finding]:
    limit = farm.law.number(f"odor_exempt_{kind}")
    message = f"The facility is {kind} and has fewer than {limit.shown}, so it needs no odor score."
    exemption = rule.using(limit).on(Evidence.COMPUTED).exempt(message, limit=limit.shown)
    return Answer(is_of_kind) & farm.size.test(limit.holds_for), exemption


@_EXEMPTIONS.under(_REMOTE)
def remote_facility(rule: Rule, farm: Farm) -> Iterator[tuple[Answer, Finding]]:
    far, listing = farm.law.number("odor_exempt_distance"), farm.application.structures
    around = [affected(farm, structure) for structure in farm.structures if structure.is_livestock_structure]
    remote = all_of(*(nearby.all_clear(far.amount, far.holds_for) for nearby in around))
    rule = rule.using(far).on(evidence_of(around))
    rule = rule.read("neighbor_at_limit", when=any(nearby.nearest_known == far.amount for nearby in around))
    message = f"Every structure is at least {far.shown} from any affected neighbor, so no odor score is needed."
    close_call = any(nearby.close_to(far.amount) for nearby in around)
    exemption = advising_a_survey(rule.exempt(message, limit=far.shown), when=close_call)
    yield Answer(listing if isinstance(listing, Unknown) else remote if around else False), exemption


def _by_clusters(farm: Farm) -> Part | None:
    clusters = farm.application.odor.clusters
    if not clusters or "ATCP 51.14(3)" not in farm.law:
        return None
    apart = farm.law.number("cluster_separation")
    rule = farm.law.rule("ATCP 51.14(3)", None, apart)
    separate = all_of(*(apart.holds_for(cluster.separation_ft) for cluster in clusters))
    whole = _scored(farm, list(farm.structures), farm.application.odor, None)
    scored = {c.id: _scored(farm, [s for s in farm.structures if s.id in c.structures], c, c.id) for c in clusters}
    if separate is False:
        message = f"The clusters are less than {apart.shown} apart, so the facility is scored as a whole."
        near = Part((rule.not_applicable(message),), notes=(Note(message, rule.provision.cite),))
        return Part.join([near, whole, _set_aside(farm, whole, scored)])
    if isinstance(separate, Unknown):
        finding = rule.needs(separate, f"Clusters are scored apart only if they are {apart.shown} apart.")
    else:
        finding = rule.meets(f"The clusters are at least {apart.shown} apart, so each is scored on its own.")
    scores = {name: part.figures["odor_score"] for name, part in scored.items()}
    known = [score for score in scores.values() if score is not None]
    lowest = min(known) if separate is True and len(known) == len(scores) else None
    part = Part.join(
        [
            Part((finding, *_side_by_side(farm))),
            *scored.values(),
            Part(figures={"odor_score": lowest, "odor_scores": scores}),
        ]
    )
    # Scoring apart is the applicant's choice, so it never stands in the way of a facility that passes whole.
    if whole.findings[0].settled and not all(f.settled for f in part.findings):
        return Part.join([whole, _set_aside(farm, whole, scored)])
    return part


def _side_by_side(farm: Farm) -> Iterator[Finding]:
    """Storage that is said to stand beside that of another cluster. A map is held against the clusters elsewhere."""
    apart, law = farm.law.number("cluster_separation"), farm.law
    cluster_of = {id_: cluster for cluster in farm.application.odor.clusters for id_ in cluster.structures}
    standing = {each.id: each for each in farm.of_kind("waste_storage") if each.status != "closing"}
    for it in standing.values() if CONSISTENCY in law else ():
        if not isinstance(beside := it.beside, Beside) or apart.holds_for(beside.distance_ft) is not False:
            continue
        own, other = cluster_of.get(it.id), cluster_of.get(beside.id) if beside.id in standing else None
        if own and other and own is not other and not (it.is_drawn and standing[beside.id].is_drawn):
            id_ = f"distance from {it.id} to the cluster {other.id}"
            doubt = Doubt(id_, f"at least {apart.shown}", feet(beside.distance_ft))
            message = (
                f"The clusters {own.id} and {other.id} are scored apart only if they are {apart.shown} apart, but "
                f"{it.name} in one is said to be {doubt.found} from {standing[beside.id].name} in the other."
            )
            yield doubted(law.rule(CONSISTENCY, own.id).bearing_on(Topic.ODOR), farm.application, doubt, message)


def _set_aside(farm: Farm, whole: Part, scored: Mapping[str, Part]) -> Part:
    """What is said of clusters that fall short, where the facility passes as a whole."""
    odor, standard = farm.application.odor, farm.law.number("odor_score")
    doubts, notes = list[Finding](), list[Note]()
    for cluster in odor.clusters if whole.findings[0].outcome.ok else ():
        score, overall = scored[cluster.id].figures["odor_score"], str(whole.findings[0].measured)
        if score is None or standard.holds_for(score):
            continue
        short = number(score, against=standard.amount)
        message = f"The whole facility's odor score is {overall}, but its cluster {cluster.id} scores {short}."
        if CONSISTENCY in farm.law and any(isinstance(each.spreadsheet_score, Decimal) for each in (odor, cluster)):
            doubt = Doubt(f"odor score beside that of {cluster.id}", overall, short)
            doubts.append(
                doubted(farm.law.rule(CONSISTENCY, cluster.id).bearing_on(Topic.ODOR), farm.application, doubt, message)
            )
        else:
            notes.append(Note(f"{message} The applicant need not score clusters apart.", "ATCP 51.14(3)", cluster.id))
    return Part(tuple(doubts), notes=tuple(notes))


def _scored(farm: Farm, structures: list[Structure], scoring: Scoring, cluster: str | None) -> Part:
    rule = farm.law.rule("ATCP 51.14(1)", cluster, farm.law.number("odor_score"))
    started = any(isinstance(structure.odor, OdorSource) for structure in structures)
    sheet = worksheet(farm, structures, scoring) if started else None
    notes = list(_notes(sheet, scoring, cluster)) if sheet else []
    if isinstance(scoring.spreadsheet_score, Decimal):
        score, source = Span.of(scoring.spreadsheet_score), "from DATCP's spreadsheet"
        finding = _judge(farm, rule, score, source)
    elif sheet is None:
        score, source = Span.of(scoring.spreadsheet_score), ""
        message = "There is no odor score yet. Give the spreadsheet's, or each structure's odor source."
        finding = rule.needs(scoring.spreadsheet_score, message)
    else:
        score, source = sheet.score, "by worksheet 2"
        rule = rule.using(*sheet.bases).on(Evidence.COMPUTED)
        finding = _judge(farm, rule.read("odor_score"), score, source)
        if isinstance(sheet.neighbors_complete, Unknown) and finding.outcome.ok:
            message = finding.message + " A nearer neighbor may have been missed."
            finding = rule.needs(sheet.neighbors_complete, message)
    finding = unless_outdated(farm, finding, outside.score(farm, scoring))
    is_stated = any(isinstance(typed, Decimal) for typed in (scoring.spreadsheet_score, scoring.separation_score))
    doubts = list(stated_score.doubts(farm, structures, scoring, score.low, cluster)) if sheet and is_stated else []
    source += "".join(f" (barnsite works out {each.limit})" for each in doubts)
    is_borne_out = sheet is not None and sheet.score.test(farm.law.number("odor_score").holds_for) is True
    if isinstance(scoring.spreadsheet_score, Decimal) and not (doubts or is_borne_out):
        doubts += stated_score.beyond_the_charts(farm, structures, scoring.spreadsheet_score, cluster)
        doubts += stated_score.without_a_neighbor(farm, scoring.spreadsheet_score, cluster)
    if sheet and isinstance(scoring.spreadsheet_score, Unknown):
        doubts += stated_inputs.doubts(farm, structures, scoring, cluster)
    elif sheet:
        notes += _said_to_have_no_odor(structures)
    raised = {each.doubt.id for each in doubts if each.doubt}
    rescored = rescoring.doubts(farm, structures, scoring, cluster) if sheet else ()
    doubts += (each for each in rescored if each.doubt and each.doubt.id not in raised)
    label = f"Odor score, {cluster}" if cluster else "Odor score"
    words = shown(score, farm.law.number("odor_score").amount)
    return Part(
        findings=(finding.cured_by(Cure(Remedy.REDUCE_ODOR)), *doubts),
        figures={"odor_score": known_or(score.exact, None)},
        highlights=(
            Highlight(
                "odor_score",
                label,
                f"{words}, {source}" if score.low == score.high or score.low > 0 else words,
                finding.provisional,
            ),
        ),
        notes=tuple(notes),
        workings=tuple(workings(sheet, cluster)) if sheet else (),
    )


def _judge(farm: Farm, rule: Rule, score: Span[Decimal], source: str) -> Finding:
    law, accepted = farm.law, farm.application.odor.approved_below_standard
    standard, floor = law.number("odor_score"), law.number("odor_score_floor")
    passes, in_band = score.test(standard.holds_for), score.test(floor.holds_for)
    words = shown(score, floor.amount if in_band is False else standard.amount)
    details: Details = {"measured": words, "limit": standard.shown}
    scores = f"The odor score {source} is {words}"
    if passes is True:
        return rule.meets(f"{scores}, and {standard.shown} is needed.", **details)
    if in_band is False:
        message = f"{scores}. It needs {standard.shown}, and no score under {floor.shown} may be accepted."
        return rule.using(floor).fails(message, **details)
    if isinstance(passes, Unknown) or isinstance(in_band, Unknown):
        return rule.needs(missing(passes, in_band), f"{scores}, and {standard.shown} is needed.", **details)
    band = law.rule("ATCP 51.14(4)", rule.subject, floor, *rule.bases).on(rule.evidence)
    under = f"{scores}, under {standard.shown} but not under {floor.shown}"
    if isinstance(accepted, Unknown):
        return band.needs_decision(f"{under}. The town or county may accept it, with written reasons.", **details)
    if accepted:
        return band.meets(f"{under}, and the town or county has accepted it with written reasons.", **details)
    return rule.fails(f"{under}, and the town or county has not accepted it.", **details)


def _said_to_have_no_odor(structures: list[Structure]) -> Iterator[Note]:
    for structure in structures:
        if isinstance(structure.odor, Nil) and emits(structure.but(odor=UNKNOWN)):
            message = f"{structure.name} is said to give off no odor, so worksheet 2 leaves it out. "
            cure = "If only its control practices are none, give its odor source"
            yield Note(sentence(message + cure), WORKSHEET, structure.id)


def _notes(sheet: Worksheet, scoring: Scoring, cluster: str | None) -> Iterator[Note]:
    for entry in sheet.emissions:
        if entry.uncounted:
            message = f"{entry.structure.name} gets no credit for {listed(map(spaced, entry.uncounted))}"
            why = "one practice counts for each letter of Chart 3, and some suit only swine"
            yield Note(sentence(f"{message}: {why}"), f"{WORKSHEET} method", entry.structure.id)
    theirs, ours = scoring.spreadsheet_score, sheet.score.exact
    if isinstance(theirs, Decimal) and isinstance(ours, Decimal) and abs(theirs - ours) >= 1:
        message = f"The spreadsheet's score of {number(theirs)} is used. The recalled charts give {number(ours)}."
        yield Note(message, WORKSHEET, cluster)


@RULES.under("ATCP 51.14(5)")
def other_practices(rule: Rule, farm: Farm) -> Iterator[Finding]:
    odor = farm.application.odor
    by_spreadsheet = any(isinstance(scoring.spreadsheet_score, Decimal) for scoring in (odor, *odor.clusters))
    for structure in farm.structures:
        for practice in structure.odor.other_practices if isinstance(structure.odor, OdorSource) else ():
            rule, it = rule.about(structure.id), f'"{practice.id}", which is not in Chart 3'
            if isinstance(practice.preapproved, Unknown):
                yield rule.needs(practice.preapproved, f"DATCP must approve {it}, before it counts.")
            elif practice.preapproved:
                yield rule.meets(f"DATCP has approved {it}.")
            elif by_spreadsheet:
                yield rule.needs_decision(f"DATCP has not approved {it}. The score must take no credit for it.")
            else:
                yield rule.not_applicable(f"DATCP has not approved {it}, so it earns no credit.")
