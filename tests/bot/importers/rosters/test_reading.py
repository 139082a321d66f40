import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.importers.rosters.duties import read_duty
from bot.importers.rosters.reading import read_roster
from bot.importers.rosters.writing import TEMPLATE, roster_csv, roster_text
from bot.importers.sheets.importer import decode
from rules.core.errors import RuleError
from rules.guards.example import EXAMPLE
from rules.guards.roster import Duty, Post, Shift, Stop

ROUNDS = "Gardens (1-4), Rear gate (5-8), Inner courtyard (9-10)"
ROWS = [
    ["Guard", "Day", "Night"],
    ["Guard dogs", "Gardens", "Kennel"],
    ["Guardian hydra", "Creature pen", "Gardens"],
    ["Patrol #1", "Front gate", "Barracks (asleep)"],
    ["Patrol #2", f"every hour: {ROUNDS}", "Barracks, asleep"],
    ["Vampire spawn", "Tower, 2nd floor (asleep)", "Front gate"],
    ["Ghouls", "Cellar (asleep)", f"every 30 min: {ROUNDS}"],
]


def saved(rows=ROWS, encoding="utf-8", **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue().encode(encoding)


def read(data):
    return read_roster(decode(data)).roster


@pytest.mark.parametrize(
    "data",
    [
        saved(),
        saved(delimiter=";"),
        saved(delimiter="\t", encoding="utf-16"),
        saved(encoding="utf-8-sig", quoting=csv.QUOTE_ALL, lineterminator="\r"),
        b"sep=;\n" + saved(delimiter=";"),
        saved([["Guards of the manor, day; night"], [], *ROWS]),
        saved([row for line in ROWS for row in (line, [], ["", " ", ""])]),
        saved([["GUARD", "day ", "NIGHT"], *ROWS[1:]]),
        saved([["", night, guard, day, ""] for guard, day, night in ROWS]),
        "\n".join(
            ["```", *(f"| {' | '.join(r)} |" for r in (ROWS[0], ["---"] * 3, *ROWS[1:])), "```"]
        ).encode(),
        saved([*ROWS[:3], ROWS[0], *ROWS[3:]]),
        saved().replace(b"(asleep)", b"(ASLEEP)").replace(b"pen,Gardens", b"pen,the gardens"),
        saved().decode().replace("-", "–").encode("cp1252"),
    ],
)
def test_a_roster_is_the_same_however_it_was_saved(data):
    assert read(data) == EXAMPLE


@pytest.mark.parametrize(
    "cell",
    [
        "every 30 min: Yard (1-3), Loft (asleep) (4-6)",
        "Half-hour rotation: Yard (1-3) Loft, asleep (4 to 6)",
        "rotation, every half hour (d6): 1-3 Yard, 4-6 Loft (asleep)",
        "EVERY 30M: Loft asleep (4-6); Yard (1-3)",
    ],
)
def test_a_rotation_can_be_written_several_ways(cell):
    stops = (Stop(1, 3, Post("Yard")), Stop(4, 6, Post("Loft", asleep=True)))
    assert read_duty(cell) == Duty(stops=stops, every=30, sides=6)


def test_places_that_differ_only_by_a_sign_stay_apart():
    assert read_roster("Guard,Day,Night\nBo,Level 1,Level -1").roster.places == ["Level 1", "Level -1"]


def test_an_address_is_not_a_rotation():
    assert read_duty("12 Mill Lane, 2 floors up") == Duty(Post("12 Mill Lane, 2 floors up"))


def test_places_without_numbers_have_even_odds():
    stops = (Stop(1, 1, Post("Tower, top")), Stop(2, 2, Post("Yard")))
    assert read_duty("hourly: Tower, top / Yard") == Duty(stops=stops, every=60, sides=2)


def test_a_column_can_be_set_hours_and_an_unknown_one_is_reported():
    roster, left_out = read_roster("Guard,Dog watch (10pm-2am),06:00-17:59,Notes\nBo,Yard,off,bribable")
    assert (roster.shifts, left_out) == ((Shift(hours=(1320, 120)), Shift(hours=(360, 1080))), ["Notes"])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Bo;every hour: A (1-3), B (5-6);A", "Row 4, Day: A roll of 4 gives no place"),
        ("Bo;A;every hour: A (1-4), B (4-6)", "Row 4, Night: A roll of 4 gives two places"),
        ("Bo;every hour, d10: A (1-4), B (5-8)", "Row 4, Day: A roll of 9 gives no place"),
        ("Bo;every hour, 2d6: A (1-4), B (5-12)", "Row 4, Day: 2d6 cannot roll 1-4"),
        ("Bo;every hour: A (1-4), B", "Row 4, Day: “B” has no numbers"),
        ("Bo;A (1-4), B (5-6)", "Row 4, Day: .* how often"),
        ("Bo;rotation, every hour", "Row 4, Day: .* its places"),
        ("Bo;every so often: A / B", "Row 4, Day: I cannot read"),
        ("Bo;A;B;many", "Row 4: Count is “many”"),
        ("Bo;A;B;1;C", "Row 4: It has more cells"),
        (";A;B", "Row 4: It needs a guard's name"),
        ("Bo", "Row 4: It needs"),
        ("al;A;B", "Row 4: al is listed twice"),
        (f"{'B' * 61};A;B", "Row 4: A name can be 60"),
        ("\n".join(f"G{n};A;B" for n in range(50)), "Row 53: a roster has 50 rows at most"),
        ('Bo;"A' + "\nx;y;z" * 500, "Row 4 is too large"),
    ],
    ids=lambda text: text[:30],
)
def test_a_wrong_roster_gets_a_message_that_names_the_row(row, cause):
    with pytest.raises(RuleError, match=cause):
        read_roster(f"Guard;Day;Night;Count\nAl;A;B\n\n{row}")


@pytest.mark.parametrize("text", ["", "Ann,12\nBob,14", "Guard,Day,Night", "Guard,Day\nBo,off"])
def test_a_file_with_no_roster_is_refused(text):
    with pytest.raises(RuleError, match="header"):
        read_roster(text)


ODD = 'Guard|Day|Listen\n=1+1|@home|-2\n"a|b"|-x (asleep)\n+Zoë "the Ox"|every 90 min, 2d4: +a (2-5), b (6-8)'


@pytest.mark.parametrize("roster", [EXAMPLE, read_roster(TEMPLATE).roster, read_roster(ODD).roster])
def test_what_is_written_reads_back_the_same(roster):
    assert read(roster_csv(roster)) == read_roster(roster_text(roster)).roster == roster


def test_no_cell_that_we_write_is_a_formula():
    rows = csv.reader(io.StringIO(roster_csv(read_roster(ODD).roster).decode("utf-8-sig")))
    assert [cell for row in rows for cell in row if cell.startswith(tuple("=+-@\t\r"))] == ["-2"]


PIECES = [
    *'|,;:"()-/ \n',
    "every ",
    "hour",
    "2d6",
    "d0",
    "(1-3)",
    "(4)",
    "0",
    "7",
    "Yard",
    "asleep",
    "\0",
    "é",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_row_gives_a_roster_or_a_refusal(row):
    with suppress(RuleError):
        assert read_roster(f"Guard|Day|Night\nBo|{row}").roster.places
