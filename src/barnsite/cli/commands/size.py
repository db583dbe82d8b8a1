from datetime import date
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from barnsite.cli.commands.plan import apply_fixes
from barnsite.cli.outputs import LAYERS, PICTURES, check_outputs, load_application
from barnsite.cli.shared import FAILS, ParsedOption, as_of_option, exiting_on_refusal, format_option, print_json
from barnsite.core import parsers
from barnsite.core.errors import refusal

if TYPE_CHECKING:
    from barnsite.planner.proposal import Proposal
    from barnsite.planner.sizing import Form, StorageDesign

_PATH = click.Path(readable=False, path_type=Path)
_FEET = ParsedOption("feet", partial(parsers.parse_number, unit=parsers.FEET))
_DAYS = ParsedOption("days", partial(parsers.parse_count, unit=parsers.DAYS))
_SLOPE = ParsedOption("run", partial(parsers.parse_number, unit=parsers.SLOPE))


@click.command()
@click.argument("file", type=_PATH, metavar="APPLICATION")
@click.option("--structure", required=True, metavar="ID", help="The new waste storage, as the application lists it.")
@click.option(
    "--as",
    "form",
    type=click.Choice(["pond", "tank", "pit"], case_sensitive=False),
    default="pond",
    help="A pond with sloping sides, a round tank, or a pit under a barn.  [default: pond]",
)
@click.option("--days", type=_DAYS, help="The days of storage.  [default: the application's]")
@click.option("--depth", type=_FEET, help="Its depth, in feet.  [default: 12]")
@click.option("--slope", type=_SLOPE, help="A pond's side slope, in feet across for each foot down.  [default: 2.5]")
@click.option(
    "--width", type=_FEET, help="The width of a pond or a pit, at the top.  [default: the same as its length]"
)
@click.option("--covered", is_flag=True, help="The pond or the tank is covered against the rain.")
@click.option(
    "--under",
    metavar="ID",
    help="The barn whose whole floor the pit lies under. barnsite then works out the pit's depth.",
)
@click.option(
    "--out",
    "outs",
    multiple=True,
    type=_PATH,
    help="A map to write: .png, .svg, .geojson, .gpkg or .kml. May be repeated.",
)
@click.option("--apply", "fixed", type=_PATH, help="Write the application, with this storage in it, to this new file.")
@format_option
@as_of_option
def size(
    file: Path,
    structure: str,
    form: "Form",
    days: int | None,
    depth: Decimal | None,
    slope: Decimal | None,
    width: Decimal | None,
    covered: bool,
    under: str | None,
    outs: tuple[Path, ...],
    fixed: Path | None,
    output: str,
    as_of: date,
) -> None:
    """Size new waste storage, and place it on the map.

    The exit status is 0 once it is sized, 1 if --apply leaves something failing, and 2 for bad input.
    """
    from barnsite.files.documents.reviewing import located_in, site_of
    from barnsite.planner.proposal import Proposal
    from barnsite.planner.scenarios import structure_named
    from barnsite.planner.sizing import Wish, design
    from barnsite.reports.plan.design import FORMAT, design_as_json, print_design
    from barnsite.reports.terminal import Page

    _check_options(form, {"--days": days, "--depth": depth, "--slope": slope, "--width": width, "--under": under})
    measures = {"depth_ft": depth, "side_slope": slope, "width_ft": width}
    with exiting_on_refusal(file, output, FORMAT):
        loaded, application = load_application(file)
        check_outputs(outs, (*PICTURES, *LAYERS), file)
        proposal = Proposal(application, as_of, site_of(loaded, as_of, all_drawn=False))
        with located_in(loaded):
            barn = structure_named(application, under) if under else None
            given = {name: measure for name, measure in measures.items() if measure is not None}
            wish = Wish(form, days, is_covered=covered, under=barn, **given)
            made = design(proposal, structure_named(application, structure).id, wish)
            _write_maps(proposal, made, outs)
        written, verdict = apply_fixes(file, fixed, proposal, [made.fix], "size") if fixed else ([], None)
    paths = [str(path) for path in (*outs, *written)]
    if output == "json":
        print_json(design_as_json(made, str(file)) | {"verdict": verdict, "written": paths})
    else:
        print_design(Page(), made, verdict)
        click.echo("".join(f"\nWrote {path}" for path in paths), nl=bool(paths))
    if verdict == "fails":
        raise SystemExit(FAILS)


def _check_options(form: str, options: dict[str, object]) -> None:
    of_no_use = {"pond": ["--under"], "tank": ["--slope", "--width", "--under"], "pit": ["--slope"]}[form]
    if form == "pit" and options["--under"]:
        of_no_use, form = [*of_no_use, "--depth", "--width"], "pit under the whole of a barn"
    for name, value in options.items():
        if value is not None and name in of_no_use:
            raise click.UsageError(f"{name} does not apply to a {form}.")
        if value == 0 and name != "--slope":
            raise click.UsageError(f"{name} must be above 0.")


def _write_maps(proposal: "Proposal", made: "StorageDesign", outs: tuple[Path, ...]) -> None:
    if not outs:
        return
    if not (proposal.site and made.place):
        raise refusal("", "A map needs a parcel layer and, for a pit, the drawn barn that --under names.")
    from barnsite.reports.plan.as_map import plan_map, write_picture, write_plan_layers

    for out in outs:
        if out.suffix.lower() in PICTURES:
            write_picture(out, plan_map(proposal.site, proposal.farm.structures, made.place, ()))
        else:
            write_plan_layers(out, proposal.site, [made.place], (), None)
