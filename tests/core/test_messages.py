import copy
import pickle

import pytest

from barnsite.core.errors import InputError
from barnsite.core.messages import Mention, choice, in_files, in_words, parts_of, say
from barnsite.core.words import listed, sentence
from barnsite.siting.documents.structure import Structure
from tests.support import farm, structure

OPEN = Structure.mention("built_on", "structures.pit")


def test_a_reference_is_a_key_in_the_terminal_and_a_label_elsewhere():
    message = "Answer " + OPEN + in_files(" in the file") + "."
    assert message == "Answer structures.pit.built_on in the file."
    assert in_words(message) == "Answer “When was it built?”."
    assert [part.key for part in parts_of(message) if isinstance(part, Mention)] == ["structures.pit.built_on", ""]


def test_references_outlast_being_listed_and_made_a_sentence():
    message = sentence(listed(map(choice, ["well_driller", "multi_party"]), "or"))
    assert (message, in_words(message)) == ("well_driller or multi_party.", "Well driller or multi party.")


def test_references_outlast_being_copied_and_raised():
    for kept in (copy.deepcopy(OPEN), pickle.loads(pickle.dumps(OPEN)), str(ValueError(OPEN))):
        assert in_words(kept) == "“When was it built?”"


def test_references_outlast_the_validation_of_nested_blocks():
    with pytest.raises(InputError) as refused:
        farm(structures=[structure("waste storag")])
    (problem,) = refused.value.problems
    assert (
        problem.message == 'structures.it.kind: "waste storag" is not one of the choices. Did you mean waste_storage?'
    )
    assert in_words(problem.message) == '"waste storag" is not one of the choices. Did you mean waste storage?'


def test_a_users_own_text_is_never_reworded():
    assert in_words(say("old_pit", choice("well_driller"), between=" ")) == "old_pit well driller"
