from tests.support import farm, worst


def advice(pounds):
    water = {"navigable_lake": "none", "navigable_stream": "none"}
    lot = {"id": "lot", "kind": "animal_lot", "status": "existing", "barny_p_lb": pounds, "distances_ft": water}
    return " ".join(worst(farm(structures=[lot]), "ATCP 51.20(2)(a)", "lot").advice)


def test_a_failed_lot_points_to_the_practice_that_would_mend_it():
    assert all(words in advice(15) for words in ("ATCP 50.64", "need not offer", "WPDES"))


def test_a_lot_that_meets_the_standard_does_not():
    assert "ATCP 50" not in advice(14)
