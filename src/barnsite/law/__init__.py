"""The law as data: provisions, dated values and readings, with their grades and citations."""
