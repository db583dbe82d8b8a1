"""Public services on the loopback address, around an invented farm in Vernon County. Each can be made to misbehave."""

import io
import json
import re
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import shapely
from PIL import Image, ImageDraw

from barnsite.geo.systems import reproject

X, Y = 451_000, 354_000
"""The southwest corner of the farm's home forty, in metres of EPSG:3071."""
FORTY = 400
ADDRESS = "E7410 Ridge Rd, Westby, WI"
STORM = """Point precipitation frequency estimates (inches)
by duration for ARI (years):, 1,2,5,10,25,50,100,200,500,1000
12-hr:, 2.2,2.6,3.3,3.9,4.8,5.6,6.4,7.3,8.5,9.5
24-hr:, 2.5,2.9,3.7,4.4,5.45,6.4,7.4,8.5,10.1,11.4
"""


def box(west, south, east, north):
    return shapely.box(X + west, Y + south, X + east, Y + north)


def degrees(east, north):
    point = reproject(shapely.Point(X + east, Y + north), "EPSG:3071", "EPSG:4326")
    return point.y, point.x


def drawing(id_, outline):
    drawn = json.loads(shapely.to_geojson(reproject(outline, "EPSG:3071", "EPSG:4326")))
    return {"geojson": {"type": "Feature", "properties": {"id": id_}, "geometry": drawn}}


def _parcel(column, row):
    owner = "RIDGE DAIRY LLC" if (column, row) in ((0, 0), (1, 0)) else f"NEIGHBOR {column} {row}"
    address = "E7410 RIDGE RD" if (column, row) == (0, 0) else ""
    cells = {"PARCELID": f"004{column + 20}{row + 20}", "OWNERNME1": owner, "SITEADRESS": address, "CONAME": "VERNON"}
    return box(column * FORTY, row * FORTY, (column + 1) * FORTY, (row + 1) * FORTY), cells


def landscape():
    """The farm is the parcels 0042020 and 0042120, with Ridge Rd along its south side."""
    return {
        "parcels": [_parcel(column, row) for column in range(-3, 5) for row in range(-3, 4)],
        "roads": [
            (shapely.LineString([(X - 9000, Y), (X + 9000, Y)]), {"NAME": "Ridge Rd", "MTFCC": "S1400"}),
            (shapely.LineString([(X + 190, Y), (X + 190, Y + 190)]), {"NAME": None, "MTFCC": "S1740"}),
        ],
        "navigable_lakes": [],
        "navigable_streams": [(shapely.LineString([(X - 900, Y + 900), (X + 900, Y + 900)]), {"NAME": "Unnamed"})],
        "neighbors": [
            (box(200, 200, 230, 215), {"OCC_CLS": "Agriculture", "PROP_ADDR": None}),
            (box(200, -300, 212, -290), {"OCC_CLS": "Residential", "PROP_ADDR": "E7401 RIDGE RD"}),
        ],
        "private_wells": [(shapely.Point(X + 20, Y + 380), {"WI_UNIQUE_WELL_NO": "AB123", "OWNER_ADDRESS": "Private"})],
        "floodplains": [
            (box(-900, -900, 700, 900), {"FLD_ZONE": "X", "SFHA_TF": "F"}),
            (box(700, -900, 900, 900), {"FLD_ZONE": "AE", "SFHA_TF": "T"}),
        ],
        "wetlands": [(box(600, 300, 680, 380).difference(box(620, 320, 660, 360)), {"NAME": "Marsh"})],
    }


def saved_as(picture, kind):
    picture.save(file := io.BytesIO(), kind)
    return file.getvalue()


def grid(edges, pixels):
    """Ground that is 1,000 ft high along the farm's south side, and rises northward by 1 ft in 10 m."""
    north = edges[3] - (np.arange(pixels) + 0.5) * (edges[3] - edges[1]) / pixels
    metres = np.tile((1000 + (north[:, None] - Y) / 10) * 0.3048, pixels)
    return saved_as(Image.fromarray(metres.astype(np.float32)), "TIFF")


def _normals(name, latitude, longitude, inches):
    station = {"STATION": name[:3], "NAME": name, "LATITUDE": str(latitude), "LONGITUDE": str(longitude)}
    return [station | {"DATE": f"{month:02}", "MLY-PRCP-NORMAL": f"    {inches}.00"} for month in range(1, 13)]


def _esri(shape):
    if shape is None:
        return None
    if isinstance(shape, shapely.Point):
        return {"x": shape.x, "y": shape.y}
    if isinstance(shape, shapely.LineString):
        return {"paths": [list(shape.coords)]}
    clockwise = shapely.orient_polygons(shape, exterior_cw=True)
    return {"rings": [list(ring.coords) for ring in (clockwise.exterior, *clockwise.interiors)]}


class StandIn(ThreadingHTTPServer):
    daemon_threads, request_queue_size = True, 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.layers, self.asked = landscape(), []
        self.faults = {}
        """By a service's key, a function of the handler and the query that gives a reply, or None to let it be."""
        self.page, self.delay_seconds, self.photo_pixels = 25, 0, 200

    def url(self, key):
        return f"http://127.0.0.1:{self.server_port}/{key}"

    def services(self, *keys):
        every = keys or (*self.layers, "soils", "imagery", "elevation", "geocoder", "design_storm", "precipitation")
        return {"format": "barnsite-services/1", "defaults": "none"} | {key: self.url(key) for key in every}

    def reply(self, key, rest, query):
        latitude, longitude = degrees(150, -5)
        if key in self.layers:
            return self._query(self.layers[key], query) if rest else self._description(self.layers[key])
        if key == "geocoder" and rest.startswith("locations"):
            found = [{"coordinates": {"x": longitude, "y": latitude}}] if "Ridge" in query["address"] else []
            return {"result": {"addressMatches": found}}
        if key in ("imagery", "elevation"):
            edges, pixels = list(map(float, query["bbox"].split(","))), int(query["size"].split(",")[0])
            return self._photo(edges, min(pixels, self.photo_pixels)) if key == "imagery" else grid(edges, pixels)
        soil = reproject(box(0, 0, 300, 400), "EPSG:3071", "EPSG:4326").wkt
        places = {"County Subdivisions": [{"NAME": "Christiana town"}], "Counties": [{"NAME": "Vernon County"}]}
        header = ["muname", "brockdepmin", "wtdepannmin", "slopegraddcp", "outline"]
        return {
            "geocoder": {"result": {"geographies": places}},
            "soils": {"Table": [header, ["Elbaville silt loam", "38", None, "12", soil]]},
            "design_storm": STORM.encode(),
            "precipitation": [
                *_normals("MADISON, WI US", 43.14, -89.35, 2),
                *_normals("LA CROSSE, WI US", 43.88, -91.25, 3),
            ],
        }[key]

    def _photo(self, edges, pixels):
        """Green fields, with the roads and the buildings just where the layers have them."""
        photo, scale = Image.new("RGB", (pixels, pixels), "#5b7446"), pixels / (edges[2] - edges[0])
        for shape, _ in (*self.layers["roads"], *self.layers["neighbors"]):
            if shape is not None:
                outline = shapely.get_coordinates(shape if shape.area else shape.buffer(4))
                corners = [((x - edges[0]) * scale, (edges[3] - y) * scale) for x, y in outline]
                ImageDraw.Draw(photo).polygon(corners, "#d8d5cc")
        return saved_as(photo, "JPEG")

    def _description(self, features):
        names = {name for _, cells in features for name in cells}
        fields = [{"name": "FID", "type": "esriFieldTypeOID"}, *({"name": name} for name in sorted(names))]
        return {"fields": fields, "maxRecordCount": 1000}

    def _query(self, features, query):
        """Sends no more than a page, of ids too, whatever its description says."""
        chosen = [(id_, *feature) for id_, feature in enumerate(features, 1) if _matches(id_, *feature, query)]
        start = int(query.get("resultOffset", 0))
        page, more = chosen[start : start + self.page], {"exceededTransferLimit": len(chosen) > start + self.page}
        if query.get("returnIdsOnly"):
            return {"objectIds": [id_ for id_, _, _ in page] or None} | more
        names = query["outFields"].split(",")
        sent = [
            {"attributes": {name: (cells | {"FID": id_})[name] for name in names}, "geometry": _esri(shape)}
            for id_, shape, cells in page
        ]
        return {"spatialReference": {"wkid": int(query["outSR"])}, "features": sent} | more


def _matches(id_, shape, cells, query):
    if "objectIds" in query:
        return str(id_) in query["objectIds"].split(",")
    if "geometry" in query:
        return shape is None or shape.intersects(shapely.box(*map(float, query["geometry"].split(","))))
    column, values = re.fullmatch(r"(\w+) IN \(((?:'(?:[^']|'')*'(?:, )?)+)\)", query["where"]).groups()
    return cells[column] in [text.replace("''", "'") for text in re.findall(r"'((?:[^']|'')*)'", values)]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, server = urlsplit(self.path), self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        query = json.loads(body) if body.startswith("{") else dict(parse_qsl(body or address.query))
        key, _, rest = address.path.strip("/").partition("/")
        server.asked.append((key, query))
        time.sleep(server.delay_seconds)
        with suppress(ConnectionError):
            reply = server.faults[key](self, query) if key in server.faults else None
            if reply is not True:
                self.send(server.reply(key, rest, query) if reply is None else reply)

    do_POST = do_GET  # noqa: N815

    def send(self, reply, status=200, **headers):
        content = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(content)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)
        return True

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with StandIn() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
