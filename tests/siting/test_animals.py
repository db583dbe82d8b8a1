"""Animals as people name them."""

import pytest
from pydantic import TypeAdapter, ValidationError

from barnsite.siting.documents.animals import ANIMAL_NAMES, parse_animal
from barnsite.siting.documents.herd import Herd

herd = TypeAdapter(Herd).validate_python


@pytest.mark.parametrize(("animal", "name"), ANIMAL_NAMES.items())
def test_each_name_that_barnsite_shows_can_be_typed(animal, name):
    assert {parse_animal(typed) for typed in (animal, name, name.replace(",", ""), animal.upper())} == {animal}


@pytest.mark.parametrize(
    ("typed", "animal"),
    [
        ("Milking & Dry Cows", "dairy_cow"),
        ("Holstein cows", "dairy_cow"),
        ("Heifers (800 lbs. to 1200 lbs.)", "dairy_heifer_800_1200"),
        ("Jersey heifers, 650 lb", "dairy_heifer_400_800"),
        ("dairy heifers under 400 lbs", "dairy_calf"),
        ("Dairy calves (0-6 months)", "dairy_calf"),
        ("Steers or Cows (600 lbs. to market)", "beef_steer_or_cow"),
        ("Holstein steers", "beef_steer_or_cow"),
        ("Calves (under 600 lbs.)", "beef_calf"),
        ("Replacement gilts", "pig_55_to_market"),
        ("hogs over 55 lb", "pig_55_to_market"),
        ("Pigs (up to 55 lbs.)", "pig_under_55"),
        ("Sows (each)", "sow"),
        ("Pullets", "pullet"),
        ("Layers or Broilers - liquid manure system", "chicken_liquid_manure"),
        ("Ducks - wet lot (each)", "duck_wet_lot"),
        ("Lambs", "sheep"),
    ],
)
def test_other_names(typed, animal):
    assert parse_animal(typed) == animal


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ({"milking cows": 5, "dry cows": 2, "calves": 3}, {"dairy_cow": 7, "dairy_calf": 3}),
        ({"dairy cows": 5, "young stock 500 lb": 3}, {"dairy_cow": 5, "dairy_heifer_400_800": 3}),
        ({"dairy cows": 5, "bulls": 1, "calves": 3}, {"dairy_cow": 5, "beef_bull": 1, "dairy_calf": 3}),
        ({"beef cows": 5, "heifers 1300 lb": 1}, {"beef_steer_or_cow": 6}),
        ({"beef cows": 5, "calves": 3, "heifers 900 lb": 1}, {"beef_steer_or_cow": 6, "beef_calf": 3}),
    ],
)
def test_young_stock_is_of_the_kind_of_the_other_cattle(typed, read):
    assert herd(typed) == read


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"dairy cows": 5, "steers": 2, "calves": 3}, 'Use "dairy calves" or "beef calves".'),
        ({"dairy cows": 5, "heifers": 3}, 'Use "dairy heifers 800 to 1200 lb" or "dairy heifers 400 to 800 lb".'),
        ({"dairy heifers 800 lb": 3}, "needs its weight or its kind"),
        ({"dairy heifers 600-1000 lb": 3}, "fits no one row"),
        ({"beef cows": 5, "heifers 400-800": 3}, "fits no one row"),
        ({"dairy calves 300-700 lb": 3}, "too heavy"),
        ({"springing heifers 1300 lb": 3}, "no row for dairy heifers over 1,200 lb"),
        ({"dairy heifers 1250 lb": 3}, "no row for dairy heifers over 1,200 lb"),
        ({"heifers 700-900 lb": 3}, "needs its weight or its kind"),
        ({"heifers over 800 lb": 3}, "needs its weight or its kind"),
        ({"bulls": 1, "bred heifers 1100 lb": 3}, "may be dairy or beef cattle"),
        ({"Holstein steers": 1, "bred heifers 1100 lb": 3}, "may be dairy or beef cattle"),
        ({"wean to finish pigs": 3}, "covers two rows of worksheet 1"),
        ({"pigs 2": 3}, "not an animal that barnsite knows"),
        ({"sow": 1, "sows": 2}, "again"),
        ({"turkies": 3}, 'Did you mean "turkeys" (turkey)?'),
        ({"yaks": 3}, "Name cattle, swine, poultry, sheep or goats."),
        ({"ponies": 3}, "not livestock"),
    ],
)
def test_what_is_unclear_is_offered_a_few_plain_names(typed, said):
    with pytest.raises(ValidationError) as caught:
        herd(typed)
    assert said in str(caught.value)
