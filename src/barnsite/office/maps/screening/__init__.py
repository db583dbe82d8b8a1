"""The office's side of `barnsite screen`: every holding in a county, by its room for one structure."""
