from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from barnsite.cli.outputs import LAYERS, PICTURES, check_outputs, load_application
from barnsite.cli.shared import FAILS, as_of_option, exiting_on_refusal, format_option, print_json
from barnsite.core.errors import refusal
from barnsite.core.messages import in_files

if TYPE_CHECKING:
    from barnsite.planner.fixes.proof import Fix
    from barnsite.planner.plan import Plan
    from barnsite.planner.proposal import Proposal

_PATH = click.Path(readable=False, path_type=Path)


@click.command()
@click.argument("file", type=_PATH, metavar="APPLICATION")
@click.option(
    "--out",
    "outs",
    multiple=True,
    type=_PATH,
    help="A map to write: .png, .svg, .geojson, .gpkg or .kml. May be repeated.",
)
@click.option("--structure", metavar="ID", help="The structure to map.  [default: the first that must move]")
@click.option("--odor", is_flag=True, help="Map the odor score over the buildable area.")
@click.option("--apply", "fixed", type=_PATH, help="Write the application, with the best fixes made, to this new file.")
@click.option(
    "--fix",
    "chosen",
    multiple=True,
    type=int,
    metavar="N",
    help="With --apply: make the fix that has this number in the plan. May be repeated.",
)
@format_option
@as_of_option
def plan(
    file: Path,
    outs: tuple[Path, ...],
    structure: str | None,
    odor: bool,
    fixed: Path | None,
    chosen: tuple[int, ...],
    output: str,
    as_of: date,
) -> None:
    """Find where to build, and the smallest changes that pass.

    The exit status is 0 once the plan is made, 1 if --apply leaves something failing, and 2 for bad input.
    """
    from barnsite.reports.plan.as_json import FORMAT, fix_as_json, plan_as_json

    if chosen and not fixed:
        raise click.UsageError("--fix picks the fixes for --apply, so give --apply too, with the name of a new file.")
    if odor and not outs:
        raise click.UsageError("--odor colors a map, so name one with --out.")
    with exiting_on_refusal(file, output, FORMAT):
        made = _plan_and_map(file, outs, structure, odor, as_of)
        fixes = _chosen_fixes(made, chosen, file) if fixed else []
        written, verdict = apply_fixes(file, fixed, made.proposal, fixes, "plan") if fixed and fixes else ([], None)
    if output == "json":
        applied = {"fixes": list(map(fix_as_json, fixes)), "verdict": verdict} if fixed else None
        more = {"applied": applied, "written": [str(path) for path in (*outs, *written)]}
        print_json(plan_as_json(made, str(file)) | more)
    else:
        _print(made, file, [*outs, *written], fixes if fixed else None, verdict)
    if fixed and (verdict or made.proposal.review.verdict) == "fails":
        raise SystemExit(FAILS)


def _plan_and_map(file: Path, outs: tuple[Path, ...], structure: str | None, odor: bool, as_of: date) -> "Plan":
    from barnsite.files.documents.reviewing import located_in, site_of
    from barnsite.planner.plan import plan_for
    from barnsite.planner.proposal import Proposal
    from barnsite.planner.scenarios import structure_named

    loaded, application = load_application(file)
    check_outputs(outs, (*PICTURES, *LAYERS), file)
    site = site_of(loaded, as_of, all_drawn=False)
    with located_in(loaded):
        id_ = structure and structure_named(application, structure).id
        made = plan_for(Proposal(application, as_of, site))
        if outs:
            _write_maps(made, outs, id_, odor)
    return made


def _write_maps(made: "Plan", outs: tuple[Path, ...], id_: str | None, odor: bool) -> None:
    from barnsite.planner.heat import odor_heat
    from barnsite.reports.plan.as_map import plan_map, write_picture, write_plan_layers

    proposal, fixes = made.proposal, made.remedies.fixes
    places = [place for place in made.places if id_ in (None, place.structure.id)]
    if not (proposal.site and places):
        raise refusal(
            "", "A map needs a parcel layer" + in_files(", as site.parcels,") + " and a structure to be placed."
        )
    main = min(places, key=lambda place: (place.structure.status != "new", place.fits_as_drawn, place.area.acres))
    heat = odor_heat(proposal, proposal.site, main) if odor else None
    for out in outs:
        if out.suffix.lower() in PICTURES:
            write_picture(out, plan_map(proposal.site, proposal.farm.structures, main, fixes, heat))
        else:
            write_plan_layers(out, proposal.site, places, fixes, heat)


def _chosen_fixes(made: "Plan", numbers: tuple[int, ...], file: Path) -> list["Fix"]:
    from barnsite.planner.fixes.ranking import best_fixes, clash

    offered = dict(enumerate(made.remedies.fixes, 1))
    if not numbers:
        return best_fixes(made.proposal)
    if unknown := [number for number in numbers if number not in offered]:
        raise refusal(file, f"There is no fix {unknown[0]}. The plan has {len(offered) or 'none'}.")
    fixes = [offered[number] for number in sorted(set(numbers))]
    if why := clash(made.proposal, fixes):
        raise refusal(file, f"These fixes do not go together. {why} Apply one, and plan again from the new file.")
    return fixes


def apply_fixes(
    file: Path, out: Path, proposal: "Proposal", fixes: list["Fix"], command: str
) -> tuple[list[Path], str]:
    """The files written, and the verdict on them as `check` reads them."""
    from barnsite.files.documents.loading import load
    from barnsite.files.documents.reviewing import review_loaded, site_of
    from barnsite.files.fixes.applying import write_fixed

    written = write_fixed(file, out, proposal, fixes, command)
    loaded, as_of = load(out), proposal.as_of
    return written, review_loaded(loaded, as_of, site_of(loaded, as_of, all_drawn=False)).verdict.value


def _print(made: "Plan", file: Path, written: list[Path], applied: list["Fix"] | None, verdict: str | None) -> None:
    from barnsite.reports.plan.as_text import print_applied, print_plan
    from barnsite.reports.terminal import Page

    page = Page()
    print_plan(page, made, str(file))
    if applied is not None:
        print_applied(page, applied, verdict)
    if written:
        click.echo("\n" + "\n".join(f"Wrote {path}" for path in written))
