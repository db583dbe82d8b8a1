"""A large layer is read a slice at a time: all of it, once, and no further than its limit."""

import struct

import pytest
from shapely import LineString, box

from barnsite.files.layers import gdal, limits
from barnsite.files.layers.datasets import LayerError
from tests.maps.support import VERNON
from tools.layer_files import write_layer

COUNT = 25


@pytest.fixture(autouse=True)
def small_slices(monkeypatch):
    monkeypatch.setattr(gdal, "_FIRST_SLICE", 5)
    monkeypatch.setattr(gdal, "_GROWTH", 1)


def streams(path):
    lines = (LineString([(700_000 + 100 * n, 160_000 + step) for step in range(100)]) for n in range(COUNT))
    return write_layer(path, [(line, {"NAME": str(n)}) for n, line in enumerate(lines)], VERNON)


def names(rows):
    return [int(row["NAME"]) for row in rows]


@pytest.mark.parametrize("name", ["water.gpkg", "water.shp", "water.gdb"])
def test_every_feature_is_read_once(tmp_path, name):
    layer = gdal.Indexed(streams(tmp_path / name))
    assert names(layer.rows(["NAME"])) == list(range(COUNT))
    assert names(layer.rows(["NAME"], box(700_250, 0, 701_950, 200_000))) == list(range(3, 20))
    assert names(layer.numbered(["NAME"], range(1, 11))) == list(range(10))


def test_a_shapefile_with_deleted_records_loses_and_repeats_nothing(tmp_path):
    table = streams(tmp_path / "water.shp").with_suffix(".dbf")
    content = bytearray(table.read_bytes())
    header, record = struct.unpack_from("<HH", content, 8)
    for deleted in (1, 2, 8):
        content[header + deleted * record] = ord("*")
    table.write_bytes(content)
    found = names(gdal.Indexed(tmp_path / "water.shp").rows(["NAME"]))
    assert found == [n for n in range(COUNT) if n not in (1, 2, 8)]


def test_reading_stops_at_the_slice_that_passes_the_limit(tmp_path, monkeypatch):
    layer, starts = gdal.Indexed(streams(tmp_path / "water.gpkg")), []
    read = layer._read
    monkeypatch.setattr(layer, "_read", lambda **options: starts.append(options["skip_features"]) or read(**options))
    monkeypatch.setattr(limits, "COUNTY_VERTICES", 700)
    with pytest.raises(LayerError, match="than the limit of"):
        layer.rows([])
    assert starts == [0, 5]
