"""Messages about map layers give keys to the terminal, and words to everybody else."""

import pytest

from barnsite.core.messages import in_words
from barnsite.core.schema import keys_of
from barnsite.geo.mentions import CORRECTION_WORDS, SETTING_WORDS, add_correction, setting
from barnsite.office.maps.edits.corrections import TREATMENTS
from barnsite.siting.documents.site import NeighborLayer, Override, ParcelLayer, RoadLayer


def test_every_setting_is_a_key_of_some_layer():
    assert set(SETTING_WORDS) <= {
        key for layer in (ParcelLayer, RoadLayer, NeighborLayer) for key in keys_of(layer).values()
    }


@pytest.mark.parametrize("typed", CORRECTION_WORDS)
def test_a_correction_is_one_that_a_file_takes_and_is_called_as_on_the_map(typed):
    override = Override.model_validate({"feature": "Mill Creek", "treat_as": typed, "reason": "Seen"})
    advice = add_correction("neighbors", typed)
    assert f"treat_as: {typed}" in advice
    assert TREATMENTS[override.treat_as] in in_words(advice)


def test_a_setting_carries_its_whole_key():
    (reference,) = setting("roads", "right_of_way_ft").parts
    assert (reference.typed, reference.key) == ("right_of_way_ft", "site.roads.right_of_way_ft")
    assert "_" not in reference.words
