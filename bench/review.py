"""A typed review: from a cold start against OpenFisca's first answer, and warm with 20 structures."""

import timeit
from datetime import date
from pathlib import Path
from statistics import median

from barnsite.files.documents.loading import load, load_data
from barnsite.files.documents.reviewing import review_loaded
from bench._measure import BARNSITE, EXAMPLES, side_by_side, target

FARM = EXAMPLES / "dairy" / "typed.yaml"
OPENFISCA = """
from openfisca_core.simulation_builder import SimulationBuilder
from openfisca_country_template import CountryTaxBenefitSystem
situation = {"persons": {"a": {"salary": {"2017-01": 3000}}}, "households": {"h": {"adults": ["a"]}}}
print(SimulationBuilder().build_from_entities(CountryTaxBenefitSystem(), situation).calculate("income_tax", "2017-01"))
"""


def warm_milliseconds(count: int) -> float:
    farm = load(FARM)
    models = farm.source.data["structures"]
    structures = [models[n % len(models)] | {"id": f"structure {n}"} for n in range(count)]
    loaded = load_data(farm.source.data | {"structures": structures}, farm.folder)
    return 1000 * median(timeit.repeat(lambda: review_loaded(loaded, date.today()), number=1, repeat=51))


def run(peers: Path) -> bool:
    commands = {"barnsite": [*BARNSITE, "check", "--format", "json", FARM], "OpenFisca": [peers, "-c", OPENFISCA]}
    ours, theirs = side_by_side(commands, rounds=21).values()
    results = [
        target("cold start, times OpenFisca's", ours.seconds / theirs.seconds, at_most=0.8),
        target("peak memory, MB", ours.megabytes, at_most=100),
        target("20 structures, warm, ms", warm_milliseconds(20), at_most=20),
    ]
    return all(results)
