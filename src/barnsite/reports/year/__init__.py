"""An estimate, a ranking and a year's end, as people and programs read them."""
