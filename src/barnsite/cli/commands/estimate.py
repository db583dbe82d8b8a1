from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

import click

from barnsite.cli.shared import BAD_INPUT, exit_status, exiting_on_refusal, format_option, print_json, print_refusal
from barnsite.core.errors import InputError, Problem
from barnsite.core.facts import known_or
from barnsite.core.money import Money
from barnsite.core.parsers import parse_money
from barnsite.core.words import listed, sentence

_ID = "practice"
_OPTIONS = {
    "practice": "PRACTICE",
    "eligible_cost_usd": "--cost",
    "variant": "--variant",
    "acres": "--acres",
    "years": "--years",
    "silurian_area": "--silurian-area",
    "field_acres": "--field-acres",
    "soil_rental_usd": "--soil-rental",
    "old_site_fix_usd": "--old-site-fix",
    "transport_usd": "--transport",
    "signed_on": "--signed-on",
}
"""The option for each of a contract's keys."""
_SOURCES = {"dnr_runoff": "--dnr", "government": "--government", "private": "--private"}
_sum_option = partial(click.option, metavar="DOLLARS", multiple=True)
"""It keeps every value that is given, so that a second sum can be refused."""


@click.command()
@click.argument("practice")
@_sum_option("--cost", "eligible_cost_usd", help="The eligible cost.")
@click.option("--acres", metavar="NUMBER", help="For a flat rate or conservation cover: the acres.")
@click.option("--years", metavar="NUMBER", help="For a flat rate: how many years are paid for.")
@click.option(
    "--variant",
    metavar="KIND",
    help="A cover crop is single_terminated, single_not_terminated or multi_species; a nutrient plan is new_plan or "
    "silurian_update.",
)
@click.option(
    "--silurian-area/--no-silurian-area",
    default=None,
    help="For a Silurian update: whether s. NR 151.075 covers the land.",
)
@click.option("--field-acres", metavar="NUMBER", help="For conservation cover: the acres of the whole field.")
@click.option("--habitat-only", is_flag=True, help="For conservation cover: habitat is its only purpose.")
@click.option("--hardship", is_flag=True, help="The farmer has a certified and sworn economic hardship.")
@click.option("--local-government", is_flag=True, help="A local government owns the land.")
@click.option(
    "--required-for-compliance", is_flag=True, help="The practice is needed to comply with ss. NR 151.02 to 151.08."
)
@_sum_option("--dnr", "dnr_runoff", help="A runoff grant toward it from the Department of Natural Resources (DNR).")
@_sum_option("--government", help="Other government or state-program money toward it.")
@_sum_option("--private", help="Private money toward it.")
@_sum_option("--soil-rental", "soil_rental_usd", help="For a harvestable buffer: the soil rental rate, an acre a year.")
@_sum_option(
    "--old-site-fix", "old_site_fix_usd", help="For a relocation: what it would cost to fix the old site instead."
)
@_sum_option(
    "--transport", "transport_usd", help="For a relocation: the part of the cost that is for transporting livestock."
)
@click.option(
    "--signed-on", metavar="DATE", help="The day the contract is signed. The law of that day applies.  [default: today]"
)
@format_option
def estimate(output: str, **options: Any) -> None:
    """Work out the most that a county may pay for one practice.

    Give PRACTICE by its key, its name or its section, as in cover_crop, "Roof runoff system" or 50.64. The exit
    status is 3 if the maximum cannot be worked out without another option, or rests on recalled law, which has
    not been checked against the printed text.
    """
    from barnsite.costshare.documents.contract import Contract
    from barnsite.files.disk import Folder
    from barnsite.files.documents.loading import load_data
    from barnsite.reports.review.as_json import FORMAT, review_as_json
    from barnsite.reports.review.estimate import print_estimate
    from barnsite.review.contract import review_estimate

    with exiting_on_refusal(None, output, FORMAT):
        options = _with_single_sums(options)
    try:
        contract = load_data(_contract(options), Folder(Path())).document
    except InputError as error:
        print_refusal(InputError(_at_its_option(problem, options) for problem in error.problems), None, output, FORMAT)
        raise SystemExit(BAD_INPUT) from None
    assert isinstance(contract, Contract)
    review = review_estimate(contract, date.today())
    if output == "json":
        print_json(review_as_json(review))
    else:
        is_cover = any(each.practice == "conservation_cover" for each in known_or(contract.practices, ()))
        print_estimate(review, _by_whole_key(options), _assumed(options, is_cover=is_cover))
    raise SystemExit(exit_status([review.verdict]))


def _with_single_sums(options: dict[str, Any]) -> dict[str, Any]:
    sums = {key: typed for key, typed in options.items() if isinstance(typed, tuple)}
    message = "This is given more than once, with different sums. Give it once, with the whole sum."
    if repeated := [key for key, typed in sums.items() if len(set(map(_sum_in, typed))) > 1]:
        raise InputError(Problem((_OPTIONS | _SOURCES)[key], message) for key in repeated)
    return options | {key: typed[-1] if typed else None for key, typed in sums.items()}


def _contract(options: dict[str, Any]) -> dict[str, Any]:
    practice = {
        key: options[key] for key in (*_OPTIONS, "required_for_compliance", "habitat_only") if key != "signed_on"
    }
    funding = [{"source": source, "amount_usd": options[source], "same_costs": False} for source in _paying(options)]
    only_rent = options["soil_rental_usd"] is not None and options["eligible_cost_usd"] is None
    return {
        "format": "barnsite-contract/1",
        "kind": "incentive" if only_rent else "cost_share",  # a buffer's rent is paid under s. ATCP 50.41
        "signed_on": options["signed_on"] or date.today(),
        "landowner": {"farmer": True, "local_government": options["local_government"]},
        "hardship": {"accountant_certified": True, "affidavit": True} if options["hardship"] else "none",
        "practices": [{"id": _ID, "other_funding": funding, **practice}],
    }


def _by_whole_key(options: dict[str, Any]) -> dict[str, str]:
    """The option that gives each fact for which a finding can ask."""
    funding = {f"other_funding.{n}.amount_usd": _SOURCES[source] for n, source in enumerate(_paying(options), 1)}
    return {f"practices.{_ID}.{key}": option for key, option in (_OPTIONS | funding).items()}


def _paying(options: dict[str, Any]) -> list[str]:
    """The sources of other money that were given, less any that was given as nothing."""
    return [source for source in _SOURCES if options[source] is not None and _sum_in(options[source]) != Money()]


def _sum_in(typed: str) -> Money | str:
    try:
        return parse_money(typed)
    except ValueError:  # the contract's model tells of it, along with the other bad options
        return typed


def _at_its_option(problem: Problem, options: dict[str, Any]) -> Problem:
    from barnsite.costshare.practices import NAMES

    key, message = str(problem.path[-1]), problem.reason
    if problem.path[2:3] == ("other_funding",):
        return Problem(_SOURCES[_paying(options)[int(problem.path[3])]], message)
    choices = f" The practices are {listed(sorted(NAMES))}." if key == "practice" else ""
    return Problem(_OPTIONS.get(key, ""), message + choices)


def _assumed(options: dict[str, Any], *, is_cover: bool) -> str:
    """What the options that were left out are taken to say."""
    absent = {
        "there is no hardship": not options["hardship"],
        "no local government owns the land": not options["local_government"],
        "compliance does not require the practice": not options["required_for_compliance"],
        "no other government pays": not {"dnr_runoff", "government"} & set(_paying(options)),
        "no other government pays the very same costs": bool({"dnr_runoff", "government"} & set(_paying(options))),
        "habitat is not the only purpose": is_cover and not options["habitat_only"],
    }
    taken = listed(words for words, is_absent in absent.items() if is_absent)
    return sentence(f"this assumes that {taken}") if taken else ""
