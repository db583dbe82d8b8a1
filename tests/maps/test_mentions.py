"""Messages about map layers give keys to the terminal, and words to everybody else."""

from barnsite.core.schema import keys_of
from barnsite.geo.mentions import SETTING_WORDS, setting
from barnsite.siting.documents.site import NeighborLayer, ParcelLayer, RoadLayer


def test_every_setting_is_a_key_of_some_layer():
    assert set(SETTING_WORDS) <= {
        key for layer in (ParcelLayer, RoadLayer, NeighborLayer) for key in keys_of(layer).values()
    }


def test_a_setting_carries_its_whole_key():
    (reference,) = setting("roads", "right_of_way_ft").parts
    assert (reference.typed, reference.key) == ("right_of_way_ft", "site.roads.right_of_way_ft")
    assert "_" not in reference.words
