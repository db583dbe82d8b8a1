"""Files that hold more than one herd, and the account of what was read from them."""

import random

import openpyxl
import pytest
from openpyxl.comments import Comment

from barnsite.core.errors import InputError
from barnsite.files.tables.herds import read_census, read_herd
from tests.files.support import refused, saved

HEADER = ["Animal", "Head"]
TODAY, PROPOSED = [["Milking cows", 200], ["Calves", 60]], [["Milking cows", 600], ["Calves", 100]]
READ = {"dairy_cow": 600, "dairy_calf": 100}


def file(folder, content):
    """Text as a CSV file, or a workbook with the rows under each sheet's name."""
    if isinstance(content, str):
        return saved(folder, content)
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in content.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(folder / "herd.xlsx")
    return folder / "herd.xlsx"


def told(source):
    return " ".join(
        f"{account.summary} {item.what}: {item.why}" for account in source.accounts for item in account.left_out
    )


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ({"Existing": [HEADER, *TODAY], "Proposed": [HEADER, *PROPOSED]}, 'sheet "Proposed"'),
        ({"After expansion": [HEADER, *PROPOSED], "Current": [["Cows", 200]]}, 'sheet "After expansion"'),
        ({"Herd": [["Existing"], HEADER, *TODAY, [], ["Proposed"], HEADER, *PROPOSED]}, 'list "Proposed"'),
        ({"Herd": [["Proposed"], HEADER, *PROPOSED, ["Total", 700], ["Existing"], HEADER, *TODAY]}, 'list "Proposed"'),
        ({"Herd": [HEADER, ["Current herd"], *TODAY, ["Planned herd"], *PROPOSED]}, 'list "Planned herd"'),
        ("Group,Current,Proposed\nMilking cows,200,600\nCalves,60,100\n", 'column "Proposed"'),
        ("Animal,Head,Proposed head\nMilking cows,200,600\nCalves,60,100\n", 'column "Proposed head"'),
        ("Animal,Average head,Maximum head\nMilking cows,200,600\nCalves,60,100\n", 'column "Maximum head"'),
        ("Type,Now,Increase,Future,Future AU\nMilk cows,200,400,600,840\nCalves,60,40,100,20\n", 'column "Future"'),
        ("Type,Existing,Expansion,Proposed\nMilk cows,200,400,600\nCalves,60,40,100\n", 'column "Proposed"'),
        (",Existing,,Proposed,\nAnimal,Head,AU,Head,AU\nMilk cows,200,280,600,840\nCalves,60,12,100,20\n", "Proposed"),
        (
            "Existing,,,Proposed,\nAnimal,Head,,Animal,Head\nDry cows,20,,Dairy cows,600\nCalves,60,,Calves,100\n"
            "Milk cows,180,,,\n",
            'under "Proposed"',
        ),
    ],
)
def test_the_proposed_herd_is_read_and_that_is_said(tmp_path, content, named):
    source = read_herd(file(tmp_path, content))
    assert source.data == READ
    assert named in source.accounts[0].summary
    assert "The proposed herd is read instead" in told(source)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"2025": [HEADER, *TODAY], "2027": [HEADER, *PROPOSED]}, "both count dairy cows"),
        ({"Herd": [HEADER, *TODAY, [], HEADER, *PROPOSED]}, "both count dairy cows"),
        ({"North site": [HEADER, *TODAY], "Proposed": [HEADER, *PROPOSED]}, "could both be the herd"),
        ({"Existing": [HEADER, *TODAY], "Sheet2": [HEADER, *PROPOSED]}, "could both be the herd"),
        ({"Herd": [HEADER, *TODAY], "Heifers": [["Heifers", 300]]}, "Heifers!A1: This sheet may count animals"),
        ({"Existing": [HEADER, *TODAY], "Proposed": [["Stock", "Size"], ["Milkng", 600]]}, "may count animals"),
        ({"Existing": [HEADER, *TODAY], "Proposed": [HEADER, PROPOSED[0]]}, "lacks the dairy calves"),
        ("Animal,Existing,Proposed\nDairy cows,300,100\n", "has fewer animals than"),
        ("Animal,Existing,Proposed,Total\nDairy cows,150,300,450\n", "could both be the herd"),
        ("Animal,Existing,Additional\nDairy cows,150,300\n", "could both be the herd"),
        ("Animal,2025,2027\nDairy cows,150,450\n", "could both be the herd"),
        ("Proposed additions\nAnimal,Head\nDairy cows,300\n", "only the animals that are added"),
        ("Expansion\nAnimal,Head\nDairy cows,300\n", "only the animals that are added"),
        ("Animal,New head\nDairy cows,300\n", "only the animals that are added"),
        ({"Proposed expansion": [HEADER, *PROPOSED]}, "only the animals that are added"),
        ("Animal,Head,Status\nDairy cows,150,Existing\nDairy cows,450,Proposed\n", "once for each time or plan"),
        ("Year,Animal,Head\n2025,Sows,150\n2026,Sows,450\n", "once for each time or plan"),
        ("Animal,Head\nDairy cows,300\n\nWe will add 200 more cows in May\n", ":4: This seems to count animals"),
        ("Animal,Head\nDairy cows,300\n\nNote: heifers 250\n", ":4: This seems to count animals"),
        ("Steers,250\nAnimal,Head\nDairy cows,300\n", ":1: This seems to count animals"),
        ("Animal,Head,Barn,\nDairy cows,300,,\n,,Steers,250\n", ":3: This"),
        ("Animal,Head\nBroilers,120\n\nAll counts are in thousands\n", "may be in thousands"),
        ("Animal,Head\nDairy cows,300\nTotal,900\n", "This total is 900, but the rows come to 300"),
        ("Animal,Head,Heifer site\nDairy cows,300,200\n", 'the column "Heifer site" may be more animals'),
        ("Animal,Head,Barns\nBroilers,30000,4\n", 'the column "Barns" may be more animals'),
        ("Animal,Head,Notes\nDairy cows,300,going to 600 in 2027\n", ":2: Something beside the list"),
        ({"Herd": [HEADER, ["Dairy cows", 300, None, "Steers", 200]]}, "A2: Something beside the list"),
        ("Animal,Head\nDairy cows,300\n\nExpanding to 600 next year\n", ":4: This seems to count animals"),
        ("Expansion to 900 cows\nAnimal,Head\nDairy cows,300\n", ":1: This seems to count animals"),
        ("Animal,Existing,Proposed new\nDairy cows,150,300\n", "could both be the herd"),
        ("Animal,Head x 1000\nBroilers,120\n", "on another scale"),
        ({"Dairy": [HEADER, PROPOSED[0]], "Beef": [HEADER, ["Calves", 90]]}, "needs its weight or its kind"),
        ("Animal,Head\nDairy cows,300\nHeiffers\n", ":3: animal"),
        ("Animal,Head,Weight\nDairy calves,300,550\n", "too heavy"),
        ("Animal,Head,Start weight (kg)\nDairy heifers,300,450\n", "needs its weight"),
        ("Animal,Head,Start weight\nPigs,3000,50\n", "needs its weight"),
    ],
)
def test_what_is_not_plain_is_refused_with_its_cause(tmp_path, content, cause):
    assert cause in refused(read_herd, file(tmp_path, content))


def test_lists_of_different_animals_are_one_herd(tmp_path):
    content = {
        "Cattle": [HEADER, *PROPOSED],
        "Swine": [HEADER, ["Sows", 5]],
        "Factors": [["Steers", 1.0], ["Sows", 0.4]],
    }
    source = read_herd(file(tmp_path, content))
    assert source.data == READ | {"sow": 5}
    assert 'the sheet "Factors": It holds no list' in told(source)


@pytest.mark.parametrize(
    "note",
    ["Updated 3/2/2026", "Source: DHIA", "Heifers are raised off site", "* Calves leave at 400 lb", "Smith Dairy 2026"],
)
def test_a_note_is_left_out_and_named(tmp_path, note):
    source = read_herd(file(tmp_path, f"Animal,# of Head\nMilking cows,600\nCalves,100\n\n{note}\n"))
    assert source.data == READ
    assert note in told(source)


def test_a_title_or_a_remark_may_repeat_what_the_list_counts(tmp_path):
    content = "Expansion to 600 cows\nAnimal,Head,Notes\nDairy cows,600,includes 90 dry cows\nCalves,100,0-6 months\n"
    assert read_herd(file(tmp_path, content)).data == READ


def test_a_species_beside_a_name_says_which_animal_it_is(tmp_path):
    content = "Species,Type,Head\nDairy,Milking cows,300\nBeef,Calves,100\nTurkeys,Hens,9\n"
    assert read_herd(file(tmp_path, content)).data == {"dairy_cow": 300, "beef_calf": 100, "turkey": 9}


def test_a_weight_column_picks_the_row_of_the_worksheet(tmp_path):
    rows = "Lactating cows,950,1450\nBred heifers,260,1 050\nOpen heifers,240,500-700\nCalves,190,200\nPigs,9,40 lb\n"
    assert read_herd(file(tmp_path, "Group,Head,Avg weight lb\n" + rows)).data == {
        "dairy_cow": 950,
        "dairy_heifer_800_1200": 260,
        "dairy_heifer_400_800": 240,
        "dairy_calf": 190,
        "pig_under_55": 9,
    }


def test_a_census_reads_the_plan_before_approval_and_what_was_kept_after_it(tmp_path):
    header, days = ["From", "To", "Sows"], ["2026-01-01", "2026-12-31"]
    path = file(tmp_path, {"Actual": [header, [*days, 5]], "Proposed": [header, [*days, 9]]})
    assert [period["herd"] for period in read_census(path).data] == [{"sow": 9}]
    assert [period["herd"] for period in read_census(path, "later_census").data] == [{"sow": 5}]


@pytest.mark.parametrize("later", ["After", "Post-expansion", "Expanded"])
def test_what_was_kept_may_be_the_list_that_is_called_after(tmp_path, later):
    header = ["From", "To", "Sows"]
    sheets = {"Before": [header, ["2022-01-01", "2023-12-31", 5]], later: [header, ["2024-01-01", "2025-12-31", 9]]}
    assert "in fact kept" in refused(lambda path: read_census(path, "later_census"), file(tmp_path, sheets))


def test_a_census_may_have_a_sheet_for_each_year_and_a_note(tmp_path):
    years = {
        str(y): [["From", "To", "Sows"], [f"{y}-01-01", f"{y}-12-31", y], [], ["Counted by Pat"]] for y in (2024, 2025)
    }
    source = read_census(file(tmp_path, years))
    assert [period["herd"] for period in source.data] == [{"sow": 2024}, {"sow": 2025}]
    assert (source.accounts[0].given, source.accounts[0].used) == (6, 4)


@pytest.mark.parametrize("seed", range(30))
def test_what_is_read_and_what_is_left_out_add_up_to_what_was_given(tmp_path, seed):
    chance = random.Random(seed)
    herd = {animal: chance.randrange(100, 900) for animal in chance.sample(["sow", "boar", "goat", "layer"], 3)}

    def block(title, less):
        rows = [[animal, head - less] for animal, head in herd.items()]
        rows.insert(chance.randrange(4), [])
        extras = [["Total", 1]], [[], ["Updated 3/2/2026"]], [["Source: the herd book"]]
        return [[title], HEADER, *rows, *(row for extra in extras if chance.random() < 0.5 for row in extra)]

    blocks = [block("Proposed herd", 0), block("Existing herd", 50)][: chance.randint(1, 2)]
    chance.shuffle(blocks)
    apart = {f"Sheet{at}": rows for at, rows in enumerate(blocks)}
    sheets = chance.choice([apart, {"Herd": [row for rows in blocks for row in rows]}])
    sheets |= chance.choice([{}, {"Contacts": [["Pat", "608-555-0100"]]}])
    source = read_herd(file(tmp_path, sheets))
    [account] = source.accounts
    assert source.data == herd
    assert account.given == sum(bool(row) for rows in sheets.values() for row in rows)
    assert account.used == len([HEADER, *herd])
    assert account.used + sum(item.count for item in account.left_out) == account.given
    assert not any(item.could_matter for item in account.left_out)


COWS, MORE_COWS = [HEADER, ["Milking cows", 300]], [HEADER, ["Milking cows", 550]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"Existing barns": COWS, "Proposed barn": MORE_COWS}, "only a part"),
        ({"Existing home farm": COWS, "Proposed Olson farm": MORE_COWS}, "only a part"),
        ({"Existing": COWS, "Proposed north site": MORE_COWS}, "only a part"),
        ({"Existing barns": [["Cows", 300]], "Proposed": MORE_COWS}, "only a part"),
        ({"Home place": [["Existing"], *COWS], "Olson place": [["Proposed"], *MORE_COWS]}, "only a part"),
        ({"Herd": [["Existing barn"], *COWS, [], ["Proposed barn"], *MORE_COWS]}, "only a part"),
        ("Animal,Existing freestall,Proposed freestall\nMilking cows,300,550\n", "only a part"),
        ("Animal,Head,Proposed barn\nMilking cows,300,550\n", "only a part"),
        ("Animal,Head,Location\nMilking cows,400,Barns 1 and 2 (each)\n", "more animals than the count"),
        ("Animal,Existing,Proposed\nMilking cows,300,+550\n", "seems to be an increase"),
        ({"Herd": COWS, "Calves": [["Pen", "Count"], ["Hutches", 500]]}, "Calves!A2: This sheet may count"),
        ({"Herd": COWS, "Calves": [["Hutches", 500]]}, "may count animals"),
        ({"Herd": COWS, "Site 2": [["Pen", "Count"], ["North", 500]]}, "may count animals"),
        ({"Herd": COWS, "Site 2": [["Where", "Heifers"], ["North", 500]]}, "may count animals"),
        ({"Herd": COWS, "Site 2": [["Steers on the Olson place", 500]]}, "may count animals"),
        ({"Herd": [["Pen", "Count"], ["Hutches", 500], [], *COWS]}, "A2: This seems to count animals"),
    ],
)
def test_animals_that_may_be_kept_besides_are_never_dropped(tmp_path, content, cause):
    assert cause in refused(read_herd, file(tmp_path, content))


@pytest.mark.parametrize(
    "others",
    [
        {"Existing herd (2025)": COWS},
        {"Fields": [["Field", "Acres"], ["North", 80]]},
        {"Contacts": [["Name", "Zip"], ["Pat", 54665]]},
    ],
)
def test_a_sheet_that_plainly_holds_no_more_animals_is_passed_over(tmp_path, others):
    assert read_herd(file(tmp_path, {"Proposed animal numbers": MORE_COWS} | others)).data == {"dairy_cow": 550}


def test_the_two_herds_may_bear_the_name_of_one_farm(tmp_path):
    content = {"Smith Dairy - existing": COWS, "Smith Dairy - proposed": MORE_COWS}
    assert read_herd(file(tmp_path, content)).data == {"dairy_cow": 550}


def noted(note):
    return f'Animal,Head,Notes\nMilking cows,600,"{note}"\n'


def in_barns(today, proposed):
    return {
        "Existing": [["Where", *HEADER], [today, "Milking cows", 300]],
        "Proposed": [["Where", *HEADER], [proposed, "Milking cows", 600]],
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (in_barns("Old barn", "New freestall"), 'marked "Old barn"'),
        ({"Proposed barn": MORE_COWS}, "only a part"),
        *((noted(note), "may be more animals") for note in ("650-750 in winter", "peak 780", "+130", "~700")),
        (noted("130 at Olson's"), "may be more animals"),
        (noted("peak: 780"), "may be more animals"),
        (noted("peak:780"), "may be more animals"),
        ("Animal,Head\nMilking cows,600\n\nDry cows and heifers are on the next tab\n", "cannot tell"),
        ("Animal,Head\nMilking cows,600\n\nMilking string only\n", "cannot tell"),
        (noted("600/780"), "may be more animals"),
        (noted("barn holds 780"), "may be more animals"),
        ("Animal,Head,Season\nMilking cows,600,780 in winter\n", "may be more animals"),
        ({"Herd": [HEADER, ["Milking cows", 600, 780]]}, "may be more animals"),
        ({"Herd": [[*HEADER, "Notes"], ["Milking cows", 600, 780]]}, "may be more animals"),
        ({**in_barns("", "Freestall 2"), "Existing": COWS}, "does not say where"),
        ("Animal,Head\nMilking cows,600\n\nNote: winter peak is 780\n", "may be more animals"),
        ("Animal,Head,Age\nMilking cows,500,\nHeifer calves,600,6-12 months\n", "may weigh too much"),
        ("Animal,Head,Age (months)\nMilking cows,500,\nCalves,600,7\n", "may weigh too much"),
        ("Animal,Head\nMilking cows,500\nCalves over 6 months,600\n", "may weigh too much"),
    ],
)
def test_what_may_be_more_animals_is_refused_in_any_words(tmp_path, content, cause):
    assert cause in refused(read_herd, file(tmp_path, content))


@pytest.mark.parametrize(
    "content",
    [
        in_barns("Freestall", "freestall"),
        *map(noted, ("Barns 1 and 2", "1,400 lb", "as of June 15, 2026", "includes 90 dry", "milked 3x", "6/15/26")),
        {"Herd": [HEADER, ["Milking cows", 600, 840]]},
        "Animal,Head\nMilking cows,600\n\nPrepared by: Pat at 1234 Elm Rd; WI 54665; 608-555-0100\n",
        "Proposed herd for Birch Hollow\nAnimal,Head\nMilking cows,600\n",
    ],
)
def test_what_explains_itself_is_read(tmp_path, content):
    assert read_herd(file(tmp_path, content)).data == {"dairy_cow": 600}


def commented(folder, words):
    book = openpyxl.load_workbook(path := file(folder, {"Herd": COWS}))
    book.active["B2"].comment = Comment(words, "Pat")
    book.save(path)
    return path


def test_a_comment_on_a_cell_is_refused_or_listed(tmp_path):
    assert "Herd!B2: This cell has a comment" in refused(read_herd, commented(tmp_path, "plus 130 dry cows"))
    assert '"From the vet": A comment' in told(read_herd(commented(tmp_path, "From the vet")))


@pytest.mark.parametrize(
    "note",
    [
        *("additional", "new", "Expansion Only", "in addition to the existing herd", "annual average", "to start"),
        *("excl. dry cows", "w/o dry cows", "new barn only", "Holsteins; we hope for twice that", "first stage"),
        *("includes dry cows, will grow later", "Year One Target", "this barn"),
    ],
)
def test_a_note_that_may_change_the_count_whatever_it_says(tmp_path, note):
    with pytest.raises(InputError, match="changes the count"):
        read_herd(file(tmp_path, noted(note)))


def test_a_footnote_that_may_change_the_count(tmp_path):
    with pytest.raises(InputError, match="changes the count"):
        read_herd(file(tmp_path, "Animal,Head\nMilking cows,600\nAll numbers are in addition to the current herd\n"))


@pytest.mark.parametrize("note", ["Holstein", "Brown Swiss x Jersey", "Olson barn", "new freestall", "avg 1,400 lb"])
def test_a_breed_or_a_barn_changes_no_count(tmp_path, note):
    assert read_herd(file(tmp_path, noted(note))).data == {"dairy_cow": 600}
