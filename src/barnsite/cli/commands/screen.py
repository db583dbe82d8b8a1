import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from barnsite.cli.outputs import LAYERS, PICTURES, check_outputs, load_application
from barnsite.cli.shared import as_of_option
from barnsite.core.errors import InputError, Problem, refusal

if TYPE_CHECKING:
    from barnsite.siting.documents.ordinance import Ordinance

_PATH = click.Path(readable=False, path_type=Path)


@click.command()
@click.argument("file", type=_PATH, metavar="APPLICATION")
@click.option("--structure", metavar="ID", help="The application's structure that is to be placed.")
@click.option(
    "--out",
    "outs",
    multiple=True,
    required=True,
    type=_PATH,
    help="A table (.csv, .xlsx), a layer (.gpkg, .geojson, .kml) or a picture (.png, .svg). May be repeated.",
)
@click.option("--compare", type=_PATH, metavar="ORDINANCE", help="Screen under this ordinance too, side by side.")
@as_of_option
def screen(file: Path, structure: str | None, outs: tuple[Path, ...], compare: Path | None, as_of: date) -> None:
    """Rank a county's holdings by buildable acres.

    A holding is one owner's adjoining parcels. For every holding in the application's parcel layer, barnsite works
    out the acres on which one of the application's structures could stand.
    """
    from barnsite.files.documents.reviewing import located_in
    from barnsite.files.layers.site import read_county
    from barnsite.planner import screening
    from barnsite.planner.scenarios import scenario, structure_named
    from barnsite.reports.screening.answers import applied_countywide
    from barnsite.reports.screening.results import Screening
    from barnsite.reports.screening.writing import write_screening

    loaded, application = load_application(file)
    check_outputs(outs, (".csv", ".xlsx", *LAYERS, *PICTURES), file)
    ordinances = [None, _ordinance(compare)] if compare else [None]
    with located_in(loaded), _progress() as stage:
        if not (application.site and application.site.parcels):
            raise InputError(
                [Problem.at_key("site.parcels", "Name the parcel layer that is to be screened.", ("site",))]
            )
        placed, sliver_ft = structure_named(application, structure), float(application.site.parcels.sliver_ft)
        scenarios = [scenario(application, placed, as_of, ordinance) for ordinance in ordinances]
        stage("Reading the layers", None)
        site = screening.tax_parcels(read_county(application, loaded.folder))
        if not site.parcels:
            raise InputError([Problem.at_key("site.parcels", "The layer has no usable parcel.", ("site", "parcels"))])
        advance = stage("Screening", len(site.parcels))
        holdings = screening.screen(site, [each.setbacks for each in scenarios], sliver_ft, advance)
        result = Screening(site, scenarios, holdings, sliver_ft)
        for out in outs:
            stage(f"Writing {out.name}", None)
            write_screening(out, result)
    said = [*result.summary(), *applied_countywide(application.site), *result.skipped()]
    click.echo("\n".join([*said, "", *(f"Wrote {out}" for out in outs)]))


def _ordinance(file: Path) -> "Ordinance":
    from barnsite.files.documents.loading import load
    from barnsite.siting.documents.ordinance import Ordinance

    if not isinstance(document := load(file).document, Ordinance):
        raise refusal(file, f"This is a {document.FORMAT} file, and --compare takes an ordinance.")
    return document


@contextmanager
def _progress() -> Iterator[Callable[[str, int | None], Callable[[int], None]]]:
    """Starts each stage of the work, and gives the function that advances it. Only a terminal shows the bar."""
    if not sys.stderr.isatty():
        yield lambda words, total: lambda done: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:

        def stage(words: str, total: int | None) -> Callable[[int], None]:
            for earlier in bar.task_ids:
                bar.remove_task(earlier)
            task = bar.add_task(words, total=total)
            return lambda done: bar.advance(task, done)

        yield stage
