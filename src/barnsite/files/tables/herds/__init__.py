"""A herd or a census from a CSV file or a workbook. Whatever might stand for more animals is refused.

reading     Reads the counts, and runs the checks in turn
layouts     Headers in two rows, or with a column for each animal
lists       Finds the lists in a file, and chooses those to read
periods     Census rows that worksheet 1 counts alike, such as milking and dry cows

What words mean:
headings    Which column is which, and which herd a count is of
breeds      Which species, or which kind of cattle, a text speaks of
mentions    Which animals a text speaks of
notes       Notes and titles that plainly leave the counts alone
remarks     Numbers around a list that may count animals

The checks:
accounts    Every row, column and note is used or explained
qualifiers  Nothing beside a row makes its animals count for more
classes     No word beside a row names a heavier class
growth      Young animals will not outgrow their row
figures     No unit, factor, yield, weight, stay, birth date, barn size or stray comma speaks against a row
species     A name such as Heifers agrees with all around it
dates       The list is not a past inventory
totals      Each total agrees with the rows, and each proposed count with what is added
unlisted    All the animals that are spoken of have a row
"""

from barnsite.files.tables.herds.reading import read_census, read_herd

__all__ = ["read_census", "read_herd"]
