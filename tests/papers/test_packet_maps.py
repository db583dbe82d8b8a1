"""The packet's sheets: their scale on paper, and what lies under and around the farm."""

import base64
import io
import re
from dataclasses import replace
from decimal import Decimal

import pypdf
import pytest
import shapely
from PIL import Image

from barnsite.geo.backdrop import Backdrop, Contour, Photo
from barnsite.geo.site import Site
from barnsite.reports.maps.drawing import svg_of
from barnsite.reports.maps.model import Map
from barnsite.reports.maps.sheets import contour_layers
from barnsite.reports.packet.contents import contents_of
from barnsite.reports.papers.dossier import Dossier
from barnsite.reports.papers.kinds import render
from tests.papers.support import example
from tests.support import TODAY


@pytest.fixture(scope="module")
def dairy():
    reader = pypdf.PdfReader(io.BytesIO(render(example("dairy/farm"), TODAY, "packet")))
    return [(page, " ".join(page.extract_text().split())) for page in reader.pages]


def test_each_map_is_a_sheet_with_its_scale_and_its_caption(dairy):
    sheets = [words for _, words in dairy if "1 inch =" in words]
    headings = ["within 2 miles", "within 2,500 ft", "within 1,000 ft", "shortest distances", "All the fields"]
    assert all(heading in words and "not a survey" in words for heading, words in zip(headings, sheets, strict=True))
    assert "The parcel layer does not reach 2 miles on every side." in sheets[0]
    assert "Not counted for odor" in sheets[1]


def test_a_sheet_is_printed_at_its_true_size(dairy):
    """The typesetter shrinks a picture that does not fit, and its scale would then be false."""
    for page in (page for page, words in dairy if "1 inch =" in words):
        placings = []
        page.extract_text(visitor_operand_before=lambda op, _, cm, tm, seen=placings: seen.append((op, cm)))
        stretches = {round(abs(cm[0]), 4) for op, cm in placings if op in (b"Do", b"S", b"B")}
        assert stretches == {1}


def test_a_home_on_the_farms_own_land_is_listed_as_left_out(dairy):
    assert any("E4520 MAPLE RIDGE RD 260 ft It stands on the farm's own land" in words for _, words in dairy)


def test_the_cover_says_which_layers_and_structures_a_map_lacks():
    dossier = Dossier.of(example("dairy/farm"), TODAY)
    area_map = next(entry for entry in contents_of(dossier) if entry.id == "area_map")
    assert (area_map.status, "no layer of contours" in area_map.remark) == ("Present", True)
    drawn = {id_: outline for id_, outline in dossier.site.footprints.items() if id_ != "parlor"}
    lacking = replace(dossier, site=replace(dossier.site, footprints=drawn))
    site_map = next(entry for entry in contents_of(lacking) if entry.id == "site_map")
    assert (site_map.status, "does not show the parlor" in site_map.remark) == ("Unfinished", True)


def test_a_photo_that_is_turned_lies_on_its_own_ground():
    picture, content = Image.new("RGB", (100, 100), "blue"), io.BytesIO()
    picture.paste("red", (0, 0, 50, 50))
    picture.save(content, "PNG")
    its_top_to_the_east = ((100, 100), (100, -100), (-100, 100))
    photo = Photo(content.getvalue(), "image/png", 100, 100, its_top_to_the_east)
    svg = svg_of(Map("A photo", (-200, -200, 200, 200), [], width=320, height=320, photo=photo))
    drawn = Image.open(io.BytesIO(base64.b64decode(re.search(r'base64,([^"]+)', svg)[1])))

    def at(east, north):  # at 100 ft to the inch
        return drawn.getpixel(
            (round(drawn.width * (0.5 + east * 0.72 / 320)), round(drawn.height * (0.5 - north * 0.72 / 320)))
        )

    assert at(90, 90)[0] > 240 > at(90, 90)[2]
    assert all(at(*place)[2] > 240 > at(*place)[0] for place in [(-90, 90), (90, -90), (-90, -90)])
    assert min(at(110, 90)) > 240


@pytest.mark.parametrize(
    ("heights", "interval", "drawn", "legend"),
    [
        (range(900, 921, 2), 10, 3, "Contour, every 10 ft"),
        (range(900, 921, 2), 2, 11, "Contour, every 2 ft"),
        (range(900, 921, 10), 2, 3, "Contour, every 10 ft"),
        (range(900, 921, 5), 2, 5, "Contour, every 5 ft"),
        ((902.2, 905.5, 908.8), 10, 3, "Contour, every 3.3 ft"),
    ],
)
def test_contours_are_thinned_to_the_interval_and_the_legend_gives_the_true_one(heights, interval, drawn, legend):
    contours = tuple(Contour(float(feet), shapely.LineString([(0, feet), (1, feet)])) for feet in heights)
    layers = contour_layers(Site(system="EPSG:8112", backdrop=Backdrop(contours=contours)), Decimal(interval))
    assert sum(len(layer.shapes) for layer in layers) == drawn
    assert {layer.legend for layer in layers} == {legend}
