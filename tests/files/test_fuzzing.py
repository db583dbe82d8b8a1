import pytest

from tests.files.fuzzing import TARGETS, prepared, survives


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return prepared(tmp_path_factory.mktemp("examples"))


def test_a_damaged_file_is_read_or_refused_and_never_a_fault(folder):
    runs = [(name, seed) for position, name in enumerate(TARGETS) for seed in range(position * 3, position * 3 + 3)]
    assert {survives(folder, name, seed) for name, seed in runs} == {True, False}
