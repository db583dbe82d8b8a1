"""Serves a parcel layer with Koop on the loopback address, fetches a farm from it, and compares property lines.

Each structure is measured twice: on the parcel file itself, and on what was fetched. It needs Node.js and npm.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pyogrio.raw
import shapely
from ruamel.yaml import YAML

from barnsite.geo.systems import LONGITUDE_LATITUDE, reproject

_HERE = Path(__file__).parent
_BARNSITE = [sys.executable, "-m", "barnsite"]
_A_METRE_FT = 1 / 0.3048


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.koop", description=__doc__)
    parser.add_argument("parcels", type=Path, help="a parcel layer in the statewide schema")
    parser.add_argument("structures", type=Path, help="the outlines of structures, with a column id")
    parser.add_argument("--county", required=True)
    parser.add_argument("--facility", nargs="+", required=True, metavar="PARCEL", help="the farm's parcel numbers")
    parser.add_argument("--modules", type=Path, help="a node_modules folder that has Koop, to spare installing it")
    given = parser.parse_args()
    with TemporaryDirectory() as name:
        scratch = Path(name)
        with _koop(given.parcels, given.modules or _installed(scratch), scratch) as address:
            fetched = _fetched(address, given.facility[0], given.county, scratch)
        direct, through = (
            _distances(layer | {"facility": given.facility}, given.structures, given.county, scratch)
            for layer in ({"file": str(given.parcels.resolve())}, fetched)
        )
    for id_, feet in direct.items():
        print(f"{id_}: {feet:.2f} ft on the file, {through[id_]:.2f} ft through Koop")
    worst = max(abs(feet - through[id_]) for id_, feet in direct.items())
    print(f"The largest difference is {worst:.2f} ft, which is {'within' if worst <= _A_METRE_FT else 'OVER'} a metre.")
    return int(worst > _A_METRE_FT)


def _installed(scratch: Path) -> Path:
    shutil.copy(_HERE / "package.json", scratch)
    subprocess.run([shutil.which("npm") or "npm", "install", "--ignore-scripts", "--silent"], cwd=scratch, check=True)
    return scratch / "node_modules"


@contextmanager
def _koop(parcels: Path, modules: Path, scratch: Path) -> Iterator[str]:
    (served := scratch / "parcels.geojson").write_text(_as_geojson(parcels))
    command, environment = ["node", _HERE / "server.js", served], os.environ | {"NODE_PATH": str(modules.resolve())}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            yield next(line.strip() for line in server.stdout if line.startswith("http://127.0.0.1:"))
        finally:
            server.terminate()


def _as_geojson(parcels: Path) -> str:
    about, _, shapes, columns = pyogrio.raw.read(parcels, datetime_as_string=True)
    in_degrees = reproject(shapely.from_wkb(shapes), about["crs"], LONGITUDE_LATITUDE)
    features = [
        {
            "type": "Feature",
            "properties": {name: str(cell or "") for name, cell in zip(about["fields"], cells, strict=True)}
            | {"OBJECTID": number},
            "geometry": shapely.geometry.mapping(shape),
        }
        for number, (shape, *cells) in enumerate(zip(in_degrees, *columns, strict=True), 1)
    ]
    return json.dumps({"type": "FeatureCollection", "features": features})


def _fetched(address: str, parcel: str, county: str, scratch: Path) -> dict[str, object]:
    services, farm = scratch / "services.yaml", scratch / "farm"
    services.write_text(json.dumps({"format": "barnsite-services/1", "defaults": "none", "parcels": address}))
    where = ["--parcel", parcel, "--county", county]
    subprocess.run([*_BARNSITE, "fetch", "--yes", "--services", services, "--out", farm, *where], check=True)
    return {"file": str(farm / YAML(typ="safe").load(farm / "farm.yaml")["site"]["parcels"]["file"])}


def _distances(parcels: dict[str, object], drawing: Path, county: str, scratch: Path) -> dict[str, float]:
    (ids,) = pyogrio.raw.read(drawing, columns=["id"])[3]
    application = {
        "format": "barnsite-application/1",
        "county": county,
        "structures": [{"id": id_, "kind": "housing", "status": "new"} for id_ in ids],
        "site": {"parcels": parcels, "structures": {"file": str(drawing.resolve()), "id_field": "id"}},
    }
    (file := scratch / "trial.yaml").write_text(json.dumps(application))
    review = subprocess.run([*_BARNSITE, "check", file, "--format", "json"], stdout=subprocess.PIPE, check=False)
    measured = json.loads(review.stdout)["figures"]["distances_ft"]
    return {id_: float(measured[id_]["property_line"]) for id_ in ids}


if __name__ == "__main__":
    raise SystemExit(main())
