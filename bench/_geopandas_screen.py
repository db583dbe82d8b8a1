"""The screening as an analyst would write it in geopandas: dissolve by owner, buffer, one overlay.

It takes the county's folder, the CSV file to write, and the setbacks in feet as JSON.
"""

import json
import sys
from pathlib import Path

import geopandas
import pandas

folder, out, feet = Path(sys.argv[1]), sys.argv[2], json.loads(sys.argv[3])
parcels = geopandas.read_file(folder / "parcels.gpkg")
layers = {name: geopandas.read_file(folder / f"{name}.gpkg", columns=[]) for name in ("roads", "streams", "wells")}

holdings = parcels.dissolve("OWNERNME1", aggfunc={"PARCELID": ";".join}).reset_index()
inner = holdings.set_geometry(holdings.buffer(-feet["lines"]))
zones = geopandas.GeoDataFrame(geometry=pandas.concat([layer.buffer(feet[name]) for name, layer in layers.items()]))
buildable = inner[~inner.is_empty].overlay(zones, how="difference")
acres = buildable.set_index("OWNERNME1").area / 43_560
holdings["buildable_acres"] = holdings["OWNERNME1"].map(acres).fillna(0)
ranked = holdings.sort_values("buildable_acres", ascending=False)

ranked.rename(columns={"PARCELID": "parcel_ids"})[["parcel_ids", "buildable_acres"]].to_csv(out, index=False)
