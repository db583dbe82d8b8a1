"""Moves on the map of a seven-structure dairy, through the real server, in an office with 100,000 parcels."""

import json
import random
import secrets
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from bench._desk import ask, serving
from bench._measure import EXAMPLES, target
from bench.maps import CENTRE, SIDE_FT, SYSTEM, write_farm

PARCELS, POINTS, MOVES = 100_000, 20_000, 200
MAP, FORM = "/cases/1/map/", "application/x-www-form-urlencoded"
FARM = ("000500000500", "000502000500", "000500000502", "000502000502")
"""One parcel of each of four owners, whose land makes 160 acres."""
SIZES = {"old barn": "420 x 150", "new barn": "560 x 150", "parlor": "160 x 90", "old pit": "240 x 160"}
SIZES |= {"new pit": "360 x 240", "heifer lot": "220 x 160", "feed pad": "297 x 220"}


class Consultant:
    """Sends what the browser sends, to a new office."""

    def __init__(self, port: int) -> None:
        self._port, self._layers, self._state = port, 0, {}

    def upload(self, path: str, form: Mapping[str, str], field: str, *files: Path) -> None:
        boundary = secrets.token_hex()
        parts = [(f'name="{name}"', value.encode()) for name, value in form.items()]
        parts += [(f'name="{field}"; filename="{file.name}"', file.read_bytes()) for file in files]
        head = "--{}\r\nContent-Disposition: form-data; {}\r\n\r\n"
        body = [head.format(boundary, about).encode() + content for about, content in parts]
        kind = f"multipart/form-data; boundary={boundary}"
        status, page = ask(self._port, path, b"\r\n".join([*body, f"--{boundary}--".encode()]), kind)
        assert status == 302, page

    def put_layer(self, role: str, file: Path, **answers: str) -> None:
        self.upload("/maps/upload/", {"county": "Vernon", "role": role}, "upload", file)
        self._layers += 1
        status, page = ask(self._port, f"/maps/layers/{self._layers}/", urlencode(answers).encode(), FORM)
        assert status == 302, page

    def open_map(self, selected: str = "") -> None:
        self._state = self.look("state", selected=selected)

    def edit(self, edit: str, **fields: object) -> None:
        view = {key: self._state[key] for key in ("selected", "drawn")} | {"base": self._state["number"]}
        self._state = _state(*ask(self._port, f"{MAP}edit/", urlencode(view | fields | {"edit": edit}).encode(), FORM))

    def look(self, route: str, **fields: object) -> dict:
        return _state(*ask(self._port, f"{MAP}{route}/?{urlencode(fields)}"))

    def centre_of(self, id_: str) -> list[float]:
        return next(s["properties"]["centre"] for s in self._state["structures"] if s["properties"]["id"] == id_)


def _state(status: int, text: str) -> dict:
    assert status == 200, text[-400:]
    return json.loads(text)


def write_layers(folder: Path) -> None:
    """Homes and wells all over the county, and a road on every mile line. The parcels come zipped, with no index."""
    import pyogrio
    import shapely

    from tools.layer_files import write_layer, zip_folder

    write_farm(folder, PARCELS)
    about, _, shapes, cells = pyogrio.raw.read(folder / "parcels.gpkg")
    (folder / "parts").mkdir()
    pyogrio.raw.write(
        folder / "parts" / "parcels.shp", shapes, cells, about["fields"], crs=about["crs"], geometry_type="Polygon"
    )
    zip_folder(folder / "parts", folder / "parcels.zip")
    dice, (x, y), reach = random.Random(1), CENTRE, 176 * SIDE_FT
    homes = [shapely.Point(x + dice.uniform(-reach, reach), y + dice.uniform(-reach, reach)) for _ in range(POINTS)]
    write_layer(folder / "homes.gpkg", [(home, {"name": f"N{n}"}) for n, home in enumerate(homes)], SYSTEM)
    miles = range(-reach, reach + 1, 8 * SIDE_FT)
    lines = [
        ends
        for at in miles
        for ends in ([(x + at, y - reach), (x + at, y + reach)], [(x - reach, y + at), (x + reach, y + at)])
    ]
    write_layer(
        folder / "roads.gpkg",
        [(shapely.LineString(ends), {"name": f"Road {n}"}) for n, ends in enumerate(lines)],
        SYSTEM,
    )


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def set_up(consultant: Consultant, folder: Path) -> None:
    def step(what: str, work: Callable[[], object]) -> None:
        print(f"  {what}: {milliseconds(work) / 1000:.2f} s", flush=True)

    step(f"uploading {PARCELS:,} parcels", lambda: consultant.put_layer("parcels", folder / "parcels.zip"))
    consultant.put_layer("roads", folder / "roads.gpkg", right_of_way_ft="66")
    for role in ("neighbors", "private_wells"):
        consultant.put_layer(role, folder / "homes.gpkg", complete="yes")
    typed = [EXAMPLES / "dairy" / name for name in ("typed.yaml", "town.yaml", "herd.csv")]
    consultant.upload("/cases/import/", {}, "files", *typed)
    consultant.open_map()
    step("finding a parcel", lambda: consultant.look("state", search="owner 41 at 37"))
    step("picking the first parcel", lambda: consultant.edit("add_parcel", parcel=FARM[0]))
    for number in FARM[1:]:
        consultant.edit("add_parcel", parcel=number)
    for id_, size in SIZES.items():
        consultant.edit("place", id=id_, size=size)
        consultant.edit("trust_map", id=id_)
    consultant.open_map("structure|new barn")  # so that each answer holds its zones too


def run(peers: Path) -> bool:
    with TemporaryDirectory() as scratch, serving(Path(scratch, "office")) as (_, port):
        write_layers(Path(scratch))
        set_up(consultant := Consultant(port), Path(scratch))
        dice, (longitude, latitude) = random.Random(2), consultant.centre_of("new barn")

        def move() -> dict[str, str]:
            near = f"{latitude + dice.uniform(-3e-4, 3e-4):.8f}, {longitude + dice.uniform(-3e-4, 3e-4):.8f}"
            return {"edit": "shape", "id": "new barn", "centre": near}

        ways = {
            "while dragged": lambda: consultant.look("preview", **move())["review"],
            "dropped and saved": lambda: consultant.edit(**move()),
        }
        timings = {way: [milliseconds(work) for _ in range(MOVES)] for way, work in ways.items()}
    met = []
    for way, times in timings.items():
        print(f"  a move, {way}: {median(times):.0f} ms at the median")
        met.append(target("ms at the 95th percentile", quantiles(times, n=20)[-1], at_most=50))
    return all(met)
