"""The jobs that screen a county, and write its holdings as a file."""

import json
from dataclasses import replace

from django.urls import reverse

from barnsite.core.errors import refusal
from barnsite.core.findings import Note
from barnsite.files.layers.site import read_county
from barnsite.office import store
from barnsite.office.jobs.kinds import job
from barnsite.office.jobs.run import Run
from barnsite.office.maps.layers.opening import scratch_folder
from barnsite.office.maps.screening.asking import scenarios_of
from barnsite.office.paths import Data
from barnsite.office.recent import RecentResults, key_of
from barnsite.office.references import worded_plainly
from barnsite.planner.screening import Screener, tax_parcels
from barnsite.reports.screening.results import Screening
from barnsite.reports.screening.writing import write_screening
from barnsite.siting.documents.application import Application

FINDINGS = "findings.json"
KEPT_ENDINGS = ("csv", "xlsx", "png")
"""Files of the holdings' shapes are large and seldom wanted, so each is made by a job of its own when it is."""
_counties: RecentResults[Screener] = RecentResults(1)
"""While its worker lives, the last county is screened again without being read again."""


def kept_name(ending: str) -> str:
    return f"holdings.{ending}"


def saved_name(basis: Data, ending: str) -> str:
    return f"{basis['county']} County - room for {basis['structure']}.{ending}"


@job("screening", for_staff=False, decided_by=["basis"], kept_days=90)
def screening(run: Run, basis: Data, inputs: Data) -> Data:
    screened = _screened(run, basis, inputs)
    findings = {
        "summary": [worded_plainly(line) for line in screened.summary()],
        "skipped": [worded_plainly(line) for line in screened.skipped()],
        "columns": screened.columns,
        "rows": screened.rows,
    }
    run.step("Writing the tables and drawing the map")
    run.keep(FINDINGS, json.dumps(findings, default=str).encode())
    for ending in KEPT_ENDINGS:
        run.keep(kept_name(ending), _written(screened, ending))
    return {"page": reverse("maps:screening", args=[run.job.pk])}


@job("screening", for_staff=False, decided_by=["basis", "ending"])
def holdings_file(run: Run, basis: Data, inputs: Data, ending: str) -> Data:
    screened = _screened(run, basis, inputs)
    run.step("Writing the file")
    return run.download(_written(screened, ending), saved_name(basis, ending))


def _screened(run: Run, basis: Data, inputs: Data) -> Screening:
    run.step("Reading the layers")
    application, scenarios = scenarios_of(inputs)
    county = _counties.get(key_of(basis["county"], basis["layers"]), lambda: _county_of(application))
    run.step("Screening the parcels", len(county.site.parcels))
    holdings = county.screen([each.setbacks for each in scenarios], run.advance)
    site = replace(county.site, notes=(*county.site.notes, *map(Note, inputs["sources"])))
    return Screening(site, scenarios, holdings, county.sliver_ft)


def _county_of(application: Application) -> Screener:
    assert application.site
    assert application.site.parcels
    site = tax_parcels(read_county(application, store.folder()))
    if not site.parcels:
        raise refusal("", "The parcel layer has no usable parcel.")
    return Screener(site, float(application.site.parcels.sliver_ft))


def _written(screened: Screening, ending: str) -> bytes:
    with scratch_folder() as scratch:
        write_screening(path := scratch / kept_name(ending), screened)
        return path.read_bytes()
