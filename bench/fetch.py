"""From an address to a mapped farm, against stand-ins on the loopback address that take 200 ms for each reply."""

import json
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench._measure import BARNSITE, once, target
from tests.sources.stand_in import ADDRESS, serving


def run(peers: Path) -> bool:
    with serving() as server, TemporaryDirectory() as scratch:
        server.delay_seconds, server.page, server.photo_pixels = 0.2, 2_000, 3_000
        services = Path(scratch, "services.yaml")
        services.write_text(json.dumps(server.services()))
        command = [*BARNSITE, "fetch", "--yes", "--address", ADDRESS, "--services", services, "--out"]
        seconds = median(once([*command, Path(scratch, f"farm-{round_}")]).seconds for round_ in range(5))
    return target("seconds to map a farm", seconds, at_most=5)
