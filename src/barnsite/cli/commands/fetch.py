"""`barnsite fetch`."""

import sys
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from barnsite.cli.shared import OPEN, ParsedOption
from barnsite.core.errors import refusal
from barnsite.core.parsers import Choices, parse_number, parse_text
from barnsite.core.words import counted, listed, quoted

if TYPE_CHECKING:
    from barnsite.sources.client import Client
    from barnsite.sources.directory import Directory
    from barnsite.sources.fetching import Area
    from barnsite.sources.folder import FarmFolder
    from barnsite.sources.locating import Candidate, Whereabouts


def _parse_county(raw: object) -> str:
    from barnsite.core.counties import parse_county

    return parse_county(raw)


def _parse_point(raw: object) -> tuple[float, ...]:
    parts = parse_text(raw).replace(",", " ").split()
    if len(parts) != 2:
        raise ValueError(
            f"{quoted(raw)} is not a point on the map. Give its latitude and longitude, as in 43.6571,-90.8563."
        )
    return tuple(float(parse_number(part, signed=True)) for part in parts)


@click.command()
@click.option("--out", type=click.Path(path_type=Path), help="A new folder, for farm.yaml and its layers.")
@click.option("--address", help="The farm's address, with its city.")
@click.option(
    "--at", type=ParsedOption("lat,lon", _parse_point), help="The latitude and longitude of a point on the farm."
)
@click.option("--parcel", help="The number of one of the farm's tax parcels. Give --county with it.")
@click.option(
    "--county",
    type=ParsedOption("name", _parse_county),
    help="The county of --parcel. Given alone, it fetches the whole county for `barnsite screen`.",
)
@click.option(
    "--station",
    default="",
    help="The weather station to use in place of the nearest. "
    "Give its id from the National Oceanic and Atmospheric Administration (NOAA).",
)
@click.option("--again", is_flag=True, help="Fetch whatever is still missing from the --out folder.")
@click.option(
    "--fields", is_flag=True, help="Fetch into the --out folder again, this time around the farm's fields too."
)
@click.option("--only", multiple=True, metavar="LAYER", help="Only this layer, such as roads. May be repeated.")
@click.option("--services", "services_file", type=click.Path(path_type=Path), help="A file that names other services.")
@click.option("--test", is_flag=True, help="Save nothing. Try every service, and say which ones do not answer.")
@click.option("--yes", is_flag=True, help="Ask no questions, and take the likeliest parcel.")
def fetch(
    out: Path | None,
    address: str | None,
    at: tuple[float, float] | None,
    parcel: str | None,
    county: str | None,
    station: str,
    again: bool,
    fields: bool,
    only: tuple[str, ...],
    services_file: Path | None,
    test: bool,
    yes: bool,
) -> None:
    """Map a farm from public services.

    Finds the farm's parcel, and saves the parcels, roads, waters, buildings, wells, floodplains, wetlands, soils,
    contours and aerial photo around it, with a farm.yaml that names them. It first says which services will be told
    where the farm is.

    The exit status is 2 if the farm was not found, 3 if a layer could not be fetched, and otherwise 0.
    """
    from barnsite.sources.catalog import FOR_FIELDS
    from barnsite.sources.client import Client
    from barnsite.sources.folder import FarmFolder
    from barnsite.sources.locating import Whereabouts

    services, asks = _services(services_file), sys.stdin.isatty() and not yes
    chosen, place = _chosen(services, only), Whereabouts(address, at, parcel, county)
    if test:
        sys.exit(_test(chosen))
    if out is None or not (place == Whereabouts() if again or fields else place.is_plain):
        raise click.UsageError(
            "Give --out, and one of --address, --at, --parcel with --county, --county, --again or --fields."
        )
    folder = FarmFolder(out, date.today())
    with Client() as client:
        if fields:
            area = folder.with_fields()
            wanted = {key: service for key, service in chosen.items() if key in FOR_FIELDS and not folder.has_own(key)}
            _tell(wanted, asks=asks)
        elif again:
            area = folder.area()
            area = replace(area, station=station or area.station)
            wanted = {key: s for key, s in _useful(chosen, area.is_county).items() if not folder.has(key)}
            _tell(wanted, asks=asks)
        else:
            folder.refuse_if_used()
            wanted = _useful(chosen, place.is_a_county)
            _tell({key: services[key] for key in place.found_through if key in services} | wanted, asks=asks)
            area = _start(client, services, folder, place, station, asks=asks)
        everything_came = _fetch(client, wanted, folder, area)
    click.echo(f"Wrote {folder.file}.")
    if not everything_came:
        retry = "--fields" if fields else "--again"
        click.echo(f'A layer marked "not checked" stays an open question in a review. To try once more, use {retry}.')
        sys.exit(OPEN)


def _useful(services: "Directory", is_county: bool) -> "Directory":
    """All but the parcels, which come first."""
    from barnsite.sources.catalog import FOR_SCREENING

    keys = FOR_SCREENING if is_county else services
    return {key: service for key, service in services.items() if key in keys and key != "parcels"}


def _services(file: Path | None) -> "Directory":
    from barnsite.files.documents.loading import load
    from barnsite.geo.services import Services
    from barnsite.sources.directory import directory

    named = load(file).document if file else Services()
    if not isinstance(named, Services):
        raise refusal(file, f"This is not a services file. A services file starts with format: {Services.FORMAT}.")
    return directory(named)


def _chosen(services: "Directory", only: tuple[str, ...]) -> "Directory":
    try:
        return {key: services[key] for key in map(Choices(services), only)} if only else services
    except ValueError as error:
        raise refusal("--only", str(error)) from None


def _tell(services: "Directory", *, asks: bool) -> None:
    from barnsite.sources.directory import who_learns_the_place

    if hosts := who_learns_the_place(services):
        click.echo("These services will learn the place that you ask about:")
    for host, titles in hosts.items():
        click.echo(f"  {host}, for {listed(title.lower() for title in titles)}")
    if hosts and asks:
        click.confirm("Ask them?", default=True, abort=True)


def _start(
    client: "Client", services: "Directory", folder: "FarmFolder", place: "Whereabouts", station: str, *, asks: bool
) -> "Area":
    from barnsite.sources.areas import around_farm, whole_county
    from barnsite.sources.locating import Locator

    locator = Locator(client, services)
    county: str | None
    if place.is_a_county and place.county:
        area, parcels = whole_county(client, locator.parcel_service, place.county, date.today())
        county, number = place.county, ""
    else:
        farm = _confirmed(locator.find(place), asks=asks)
        area, parcels = around_farm(client, locator.parcel_service, farm, date.today())
        county, number = farm.county, farm.number
    area = replace(area, station=station)
    folder.start(area, locator.parcel_service, parcels, county, number)
    click.echo(f"Parcels: {counted(len(parcels), 'feature')}")
    return area


def _confirmed(candidates: list["Candidate"], *, asks: bool) -> "Candidate":
    if asks:
        for position, candidate in enumerate(candidates, 1):
            click.echo(f"{position}. {candidate}")
        chosen: int = click.prompt(
            "Which is the farm's parcel? Type its number in this list",
            default=1,
            type=click.IntRange(1, len(candidates)),
        )
        return candidates[chosen - 1]
    click.echo(f"Taking this for the farm: {candidates[0]}. If it is not, fetch again with --parcel.")
    for other in candidates[1:]:
        click.echo(f"  Also near: {other}")
    return candidates[0]


def _fetch(client: "Client", services: "Directory", folder: "FarmFolder", area: "Area") -> bool:
    """Whether everything came."""
    from barnsite.sources.client import ServiceError
    from barnsite.sources.fetching import fetch_all

    failures = 0
    for fetched in fetch_all(client, services.values(), area):
        click.echo(f"{fetched.service.title}: {folder.add(fetched, area)}")
        failures += isinstance(fetched.content, ServiceError)
    return not failures


def _test(services: "Directory") -> int:
    from barnsite.sources.checking import PLACE, try_each
    from barnsite.sources.client import Client

    failures = 0
    click.echo(f"Asking each service about {PLACE}.")
    with Client() as client:
        for trial in try_each(client, services):
            click.echo(f"{services[trial.key].title}: {trial.verdict}\n  {trial.address}")
            failures += not trial.works
    return OPEN if failures else 0
