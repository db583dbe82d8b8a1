"""Each change that can be made on the map: from a survey and what was typed, to new data and a note of it."""
