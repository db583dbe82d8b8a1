"""A message calls a correction what the map's own menu calls it."""

import pytest

from barnsite.core.messages import in_words
from barnsite.geo.mentions import CORRECTION_WORDS, add_correction
from barnsite.office.maps.edits.corrections import TREATMENTS
from barnsite.siting.documents.site import Override


@pytest.mark.parametrize("typed", CORRECTION_WORDS)
def test_a_correction_is_one_that_a_file_takes_and_is_called_as_on_the_map(typed):
    override = Override.model_validate({"feature": "Mill Creek", "treat_as": typed, "reason": "Seen"})
    advice = add_correction("neighbors", typed)
    assert f"treat_as: {typed}" in advice
    assert TREATMENTS[override.treat_as] in in_words(advice)
