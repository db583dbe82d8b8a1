"""A review as the JSON that programs may rely on."""

from dataclasses import asdict

from barnsite import __version__
from barnsite.core.findings import Basis, Finding, Review, Working
from barnsite.reports.json_values import jsonable

FORMAT = "barnsite-review/1"


def review_as_json(review: Review, file: str | None = None) -> dict[str, object]:
    return {
        "format": FORMAT,
        "file": file,
        "version": __version__,
        "kind": review.kind,
        "title": review.title,
        "as_of": review.as_of.isoformat(),
        "law_date": review.law_date.isoformat(),
        "verdict": review.verdict.value,
        "conditional_verdict": review.conditional_verdict.value,
        "assumptions": [asdict(assumption) for assumption in review.assumptions],
        "figures": jsonable(review.figures),
        "findings": [finding_as_json(finding) for finding in review.findings],
        "notes": [asdict(note) for note in review.notes],
        "workings": [_working_as_json(working) for working in review.workings],
        "accounts": [jsonable(asdict(account)) for account in review.accounts],
        "sources": [basis_as_json(basis) for basis in review.sources],
    }


def finding_as_json(finding: Finding) -> dict[str, object]:
    return {
        "cite": finding.cite,
        "subject": finding.subject,
        "outcome": finding.outcome.value,
        "provisional": finding.provisional,
        "assumed": finding.assumed,
        "message": finding.message,
        "topic": finding.topic.value,
        "evidence": finding.evidence.value,
        "cures": [{"remedy": cure.remedy.value, "what": cure.what} for cure in finding.cures],
        "doubt": asdict(finding.doubt) if finding.doubt else None,
        "needs": [need.key for need in finding.needs],
        "url": finding.url,
        "measured": finding.measured,
        "limit": finding.limit,
        "authority": finding.authority,
        "advice": list(finding.advice),
        "readings": list(finding.readings),
        "rests_on": [basis.id for basis in finding.rests_on],
        "recalled": [basis.id for basis in finding.rests_on if not basis.firm],
    }


def _working_as_json(working: Working) -> object:
    return jsonable({key: getattr(working, key) for key in ("id", "title", "cite", "columns", "rows", "subject")})


def basis_as_json(basis: Basis) -> dict[str, object]:
    return {
        "id": basis.id,
        "cite": basis.cite,
        "summary": basis.summary,
        "value": basis.shown,
        "grade": basis.grade.value,
        "url": basis.url,
        "confirmed": jsonable(asdict(basis.confirmed)) if basis.confirmed else None,
    }
